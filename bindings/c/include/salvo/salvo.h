// salvo for C99, and for any language that can call C. docs/c.md has the rules that every call follows:
//
// - A call gives SALVO_OK, or an error that salvo_error() explains. A call that is refused changes nothing.
// - A pointer may be null only if its count is 0, or its comment says so.
// - A struct that begins with `size` may gain members. Start each from its defaults, which set that.
// - A list that a call gives belongs to the handle, and lasts until the next call that gives the same list.
// - Lengths are whole units, angles are thousandths of a degree, and times are ticks. In 2D every z must be 0.
//
// A member or a call has the rules of the C++ one of the same name, which docs/reference.md gives. Most games need only
// a world, which is near the end, and none of the calls of pools, scenes and players.
#ifndef SALVO_SALVO_H
#define SALVO_SALVO_H

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// No value, in a `uint32_t` that may lack one.
#define SALVO_NONE 0xffffffffU
/// A mask that meets every layer.
#define SALVO_ALL_LAYERS 0xffffffffU

// BEGIN DECLARATIONS. From here to the matching end there are no macros, so an FFI can read the text as it is.

// ---------------------------------------------------------------------------------------------------------------------
// Errors and handles

typedef enum salvo_status {
    SALVO_OK = 0,
    SALVO_ERROR_ARGUMENT = 1,  ///< A null, a value out of range, or something that the pool was not made for.
    SALVO_ERROR_HANDLE = 2,    ///< A handle that is 0, has been destroyed, or is of another kind.
    SALVO_ERROR_BUFFER = 3,    ///< A buffer is too short. The size or count that it needs has been written.
    SALVO_ERROR_MEMORY = 4,    ///< An allocation failed. A tick may be left half played.
    SALVO_ERROR_INPUT = 5      ///< A file, a snapshot or a packed shot was refused.
} salvo_status;

/// Says why this thread's last failed call failed, in UTF-8. The text lasts until its next one.
const char* salvo_error(void);

/// The library's version, such as "0.2.0".
const char* salvo_version(void);

/// Plays the pinned scenes, and gives SALVO_OK if this build has the published bits.
salvo_status salvo_self_test(void);

/// Names an object until it is destroyed. 0 names nothing.
typedef uint32_t salvo_handle;
typedef salvo_handle salvo_pool;
typedef salvo_handle salvo_scene;
typedef salvo_handle salvo_rng;
typedef salvo_handle salvo_emitter;
typedef salvo_handle salvo_program;
typedef salvo_handle salvo_player;

/// Frees any object, or does nothing with 0. A player or a world keeps its own copy of a program.
salvo_status salvo_destroy(salvo_handle object);
/// Makes a copy of any object.
salvo_status salvo_clone(salvo_handle object, salvo_handle* copy);
/// Makes one object equal to another of its kind. This is the quickest way to roll back.
salvo_status salvo_assign(salvo_handle to, salvo_handle from);

// ---------------------------------------------------------------------------------------------------------------------
// Values

typedef struct salvo_vec {
    int32_t x, y, z;
} salvo_vec;

/// A vector with fractions. Every `double` that goes in is rounded to the nearest 2^-32, and is at most 2^31.
typedef struct salvo_fine_vec {
    double x, y, z;
} salvo_fine_vec;

/// From `min`, up to but not including `max`.
typedef struct salvo_box {
    salvo_vec min, max;
} salvo_box;

/// Names a shot in its pool, or a started pattern in its player. It is no error to use one that has ended: a call that
/// takes a list of them passes it by, and says in `live`, which may be null, whether each named something.
/// An id of all zeros names nothing, and nor does one whose index is SALVO_NONE.
typedef struct salvo_id {
    uint32_t index, generation;
} salvo_id;

salvo_status salvo_rng_create(uint64_t seed, salvo_rng* rng);
/// Draws `count` numbers from `lo` up to but not including `hi`.
salvo_status salvo_rng_range(salvo_rng rng, int32_t lo, int32_t hi, int32_t* numbers, uint32_t count);

// ---------------------------------------------------------------------------------------------------------------------
// Shots

/// One projectile. A member whose comment gives no default has 0.
typedef struct salvo_shot {
    uint32_t size;
    salvo_vec pos, vel;         ///< Its centre, and the units that it moves in each tick.
    salvo_vec half;             ///< Half its size on each axis.
    int32_t radius;             ///< Above 0, it is round.
    int32_t length;             ///< Above 0, it is long, like an arrow.
    uint32_t life;              ///< The moves that it has left. The default, SALVO_NONE, is no limit.
    uint32_t pierce;            ///< The strikes on bodies that it survives.
    uint32_t tag;               ///< The game's own number, such as a sprite's.
    uint32_t layers;            ///< It meets the targets that share a bit with these. The default is all.
    uint32_t alarm;             ///< The moves until its alarm rings. The default is SALVO_NONE.
    uint32_t trail;             ///< This many of its last positions hurt too.
    uint32_t owner;             ///< The key of the targets that it passes through. The default is SALVO_NONE.
    uint32_t rehit;             ///< Above 0, it strikes the same key again after this many ticks, and no sooner.
    salvo_vec muzzle;           ///< Its first move is swept from this far behind `pos`.
    uint32_t warn, grow, fade;  ///< The ticks for which a beam is harmless, widens, and at last narrows.
    bool once;                  ///< Whether it strikes each key only once.
    /// Whether it is a beam, which runs from `pos` for `length` along its heading. A `vel` moves `pos`, so point a
    /// still one with its motion's `heading`.
    bool beam;
    bool stops_at_walls;  ///< Whether a wall cuts a beam short.
    double pace;          ///< How fast time passes for it. The default is 1.
    uint32_t pattern;     ///< The pattern that fired it in a world.
    uint64_t data;        ///< The game's own. A world gives it back in every event.
} salvo_shot;
salvo_status salvo_shot_defaults(salvo_shot* shot, size_t size);

enum salvo_edge { SALVO_EDGE_LEAVE = 0, SALVO_EDGE_WRAP = 1, SALVO_EDGE_BOUNCE = 2 };

/// Makes a shot fall, speed up, curve, home, wait or bounce. By default `keep` is 1, and the rest are 0.
typedef struct salvo_motion {
    uint32_t size;
    int32_t turn;       ///< How far it turns in each tick.
    int32_t seek;       ///< The most that it turns toward its goal in each tick. Homing needs this.
    uint32_t goal;      ///< An index into the goals or the scene that a step is given. In a world, a body's id.
    uint32_t delay;     ///< The ticks that it first spends still and harmless.
    uint32_t bounces;   ///< How many times it rebounds. At 0, a restitution or a bouncing edge means no limit.
    uint32_t edge;      ///< A `salvo_edge`.
    int32_t reach;      ///< Above 0, its goal is instead the nearest body within this distance.
    salvo_vec heading;  ///< Where it points while it is still, at any length.
    salvo_vec axis;     ///< In 3D, what it turns about. Zero means +z.
    salvo_vec drift;    ///< The part of its velocity that the rest leave alone.
    bool arrive;        ///< Whether it turns faster near its goal, so that it cannot circle it.
    bool lead;          ///< Whether it seeks the place where it will meet a goal that moves.
    bool attached;      ///< Whether its goal carries it along.
    bool has_vel, has_max_speed, has_restitution;  ///< Whether the member of that name counts.
    salvo_fine_vec accel;                          ///< Added to its velocity in each tick.
    salvo_fine_vec vel;                            ///< A velocity with fractions, in place of the shot's.
    double thrust, keep;  ///< What its speed gains in each tick, and the share of it that is kept.
    double min_speed, max_speed;
    double restitution, friction;  ///< The share of its speed into a wall that it keeps, and its grip on that wall.
    double drag;                   ///< Drag by the square of its speed.
    double pull;                   ///< An acceleration toward its goal.
    bool ricochet;                 ///< Whether it also bounces off bodies.
    uint8_t padding[7];            ///< Unused. A struct must end where its last member does.
} salvo_motion;
salvo_status salvo_motion_defaults(salvo_motion* motion, size_t size);

// ---------------------------------------------------------------------------------------------------------------------
// Scenes

enum salvo_role { SALVO_ROLE_BODY = 0, SALVO_ROLE_WALL = 1, SALVO_ROLE_SENSOR = 2, SALVO_ROLE_SHIELD = 3 };

enum salvo_shape {
    SALVO_SHAPE_BOX = 0,         ///< `pos` and `half`. With no `half` and a `radius`, it is a ball.
    SALVO_SHAPE_TURNED_BOX = 1,  ///< The same, turned by `angle`; or along `points[0]` with `points[1]` up, if given.
    SALVO_SHAPE_CAPSULE = 2,     ///< The line from `points[0]` to `points[1]`, which are measured from `pos`.
    SALVO_SHAPE_POLYGON = 3      ///< In 2D, the first `corners` of `points`, which are measured from `pos`.
};

/// Something that shots can strike.
typedef struct salvo_target {
    uint32_t size;
    salvo_vec pos, half;
    int32_t radius;   ///< It rounds any shape.
    salvo_vec moved;  ///< How far it came in this tick.
    uint32_t layers;
    uint32_t key;    ///< Who it is, to `once` and `owner`. With SALVO_NONE, its index is used.
    uint32_t role;   ///< A `salvo_role`.
    uint32_t shape;  ///< A `salvo_shape`.
    int32_t angle;
    uint32_t corners;
    salvo_vec points[8];
    bool has_gives_layers;  ///< Whether `gives_layers` counts.
    salvo_vec one_way;      ///< Unless this is zero, a target is met only on the faces that point this way.
    uint32_t gives_layers;  ///< The `layers` that a shot takes when it bounces off.
    uint32_t material;      ///< What it is made of, from 0 to 255. A world's strikes give it back.
} salvo_target;
salvo_status salvo_target_defaults(salvo_target* target, size_t size);

/// A shot's strike on a target.
typedef struct salvo_strike {
    salvo_id shot;
    uint32_t target;  ///< An index into the scene: its targets, then its fixed targets, then its cells.
    uint32_t role;    ///< The target's `salvo_role`.
    uint32_t tag;
    bool gone;  ///< Whether it ended the shot.
    salvo_vec pos, contact, vel;
    double time;
    salvo_fine_vec normal;
} salvo_strike;

/// Makes an empty scene of 2 or 3 dimensions.
salvo_status salvo_scene_create(uint32_t dimensions, salvo_scene* scene);
/// Replaces the things that move. Call it once a tick.
salvo_status salvo_scene_set_targets(salvo_scene scene, const salvo_target* targets, uint32_t count);
/// Replaces the things that stay.
salvo_status salvo_scene_set_fixed(salvo_scene scene, const salvo_target* targets, uint32_t count);
/// Replaces the map. `kinds` has a byte for each cell, with x changing fastest, and 0 is empty. In 2D the z of
/// `cells` is 0 too.
salvo_status salvo_scene_set_tiles(salvo_scene scene, const salvo_vec* origin, const salvo_vec* tile_size,
                                   const salvo_vec* cells, const uint8_t* kinds, size_t size);
/// Changes one cell to a kind from 0 to 255.
salvo_status salvo_scene_set_tile(salvo_scene scene, const salvo_vec* cell, uint32_t kind);
/// Says what the tiles of a kind from 1 to 255 are. Until then each is a wall on every layer.
salvo_status salvo_scene_set_kind(salvo_scene scene, uint32_t kind, uint32_t role, uint32_t layers);
/// Puts the fixed targets and the map `offset` away from where they were given. They came `moved` in this tick.
salvo_status salvo_scene_scroll(salvo_scene scene, const salvo_vec* offset, const salvo_vec* moved);
/// Gives the cell that each index names, or (-1, -1, -1).
salvo_status salvo_scene_cells(salvo_scene scene, const uint32_t* indices, uint32_t count, salvo_vec* cells);

// These three give the same list, of indices.

/// Lists up to `most` bodies within `reach` of a point, nearest first.
salvo_status salvo_scene_nearest(salvo_scene scene, const salvo_vec* point, int32_t reach, uint32_t layers,
                                 uint32_t most, const uint32_t** found, uint32_t* count);
/// Lists all that overlaps an area.
salvo_status salvo_scene_within(salvo_scene scene, const salvo_target* area, const uint32_t** found, uint32_t* count);
/// Lists the bodies within `radius` of a point that no wall shields.
salvo_status salvo_scene_blast(salvo_scene scene, const salvo_vec* center, int32_t radius, uint32_t layers,
                               const uint32_t** found, uint32_t* count);

/// Says for each pair of points whether no wall lies between them.
salvo_status salvo_scene_sees(salvo_scene scene, const salvo_vec* from, const salvo_vec* to, uint32_t count,
                              uint32_t layers, bool* clear);
/// Hitscan: lists the strikes of one step of each ray, which is in no pool. A strike's `shot.index` is its ray's index.
salvo_status salvo_scene_cast(salvo_scene scene, const salvo_shot* rays, uint32_t ray_count,
                              const salvo_strike** strikes, uint32_t* count);

// ---------------------------------------------------------------------------------------------------------------------
// Pools

typedef struct salvo_pool_def {
    uint32_t size;
    uint32_t dimensions;  ///< 2, which is the default, or 3.
    uint32_t capacity;    ///< Up to 2^24. The default is 4,096.
    bool motion;          ///< Whether shots may have a motion.
    bool fly_in;          ///< Whether a shot outside the bounds lives on while it moves toward them.
    bool beams;           ///< Whether shots may be beams.
    bool ages;            ///< Whether it counts ages, for salvo_pool_draw_details.
    uint32_t keys;        ///< How many struck keys to reserve room for in each slot, up to 256.
    uint32_t trail;       ///< The longest trail, up to 1,024.
} salvo_pool_def;
salvo_status salvo_pool_def_defaults(salvo_pool_def* def, size_t size);

/// A shot that a step ended.
typedef struct salvo_ended {
    salvo_id id;
    uint32_t tag;
    bool expired;  ///< Whether it had no life left. If not, it left the bounds.
    salvo_vec pos, vel;
} salvo_ended;

/// A shot that was found in an area.
typedef struct salvo_found {
    salvo_id id;
    uint32_t tag;
    salvo_vec pos, vel;
} salvo_found;

/// A meeting of two shots.
typedef struct salvo_clash {
    salvo_id shot, other;
    uint32_t tag, other_tag;
    bool gone, other_gone;
    salvo_vec contact, other_contact;
    double time;
} salvo_clash;

/// Where to point: at an angle, or at a target.
typedef struct salvo_aim {
    uint32_t size;
    bool at_target;     ///< Whether it leads `target`, which moves by `target_vel` in each tick.
    int32_t angle;      ///< In 2D, where it points otherwise.
    salvo_vec forward;  ///< In 3D, where it points otherwise. Zero means +x.
    salvo_vec up;       ///< In 3D. Zero means +z.
    salvo_vec target, target_vel;
} salvo_aim;
salvo_status salvo_aim_defaults(salvo_aim* aim, size_t size);

salvo_status salvo_pool_create(const salvo_pool_def* def, salvo_pool* pool);
/// Gives the number of live shots.
salvo_status salvo_pool_size(salvo_pool pool, uint32_t* size);
salvo_status salvo_pool_clear(salvo_pool pool);

/// Adds shots, each with its motion unless `motions` is null. `ids` may be null. A shot for which the pool has no room
/// is refused, and its id has the index SALVO_NONE. `spawned`, which may be null, counts the others.
salvo_status salvo_pool_spawn(salvo_pool pool, const salvo_shot* shots, const salvo_motion* motions, uint32_t count,
                              salvo_id* ids, uint32_t* spawned);
salvo_status salvo_pool_despawn(salvo_pool pool, const salvo_id* ids, uint32_t count, bool* live);
/// Reads shots and their motions. Either list may be null, and the `size` of its first item must be set. A shot with no
/// motion gives the default one, in which `has_vel` is false.
salvo_status salvo_pool_get(salvo_pool pool, const salvo_id* ids, uint32_t count, salvo_shot* shots,
                            salvo_motion* motions, bool* live);
/// Replaces shots and their motions. Either list may be null. If a shot's `vel` has changed, its motion's is not used.
salvo_status salvo_pool_set(salvo_pool pool, const salvo_id* ids, uint32_t count, const salvo_shot* shots,
                            const salvo_motion* motions, bool* live);
/// Points shots as `aim` says, each from where it is. If `speed` is null, each keeps its own.
salvo_status salvo_pool_steer(salvo_pool pool, const salvo_id* ids, uint32_t count, const salvo_aim* aim,
                              const int32_t* speed, bool* live);
/// Sets how fast time passes for the shots in an area or, if that is null, for all.
salvo_status salvo_pool_set_pace(salvo_pool pool, const salvo_target* area, double pace);

/// Plays one tick, in which shots home on `goals`, and end if they leave `bounds`.
salvo_status salvo_pool_step(salvo_pool pool, const salvo_box* bounds, const salvo_vec* goals, uint32_t count);
/// Plays one tick, in which shots home on the targets of a scene.
salvo_status salvo_pool_step_in(salvo_pool pool, const salvo_box* bounds, salvo_scene scene);
/// Lists the shots that the last step ended.
salvo_status salvo_pool_ended(salvo_pool pool, const salvo_ended** ended, uint32_t* count);
/// Lists the shots whose alarm rang in the last step.
salvo_status salvo_pool_alarms(salvo_pool pool, const salvo_id** alarms, uint32_t* count);
/// Strikes each shot against what its last step crossed.
salvo_status salvo_pool_collide(salvo_pool pool, salvo_scene scene, const salvo_strike** strikes, uint32_t* count);
/// Strikes its shots on `layers` against those of `other` on `other_layers`. `other` may be the same pool.
salvo_status salvo_pool_clash(salvo_pool pool, salvo_pool other, uint32_t layers, uint32_t other_layers,
                              const salvo_clash** clashes, uint32_t* count);
/// Lists the shots that overlap an area and share a layer with it.
salvo_status salvo_pool_within(salvo_pool pool, const salvo_target* area, const salvo_found** found, uint32_t* count);
/// Frees those shots, and gives them in the same list.
salvo_status salvo_pool_cancel(salvo_pool pool, const salvo_target* area, const salvo_found** found, uint32_t* count);

// ---------------------------------------------------------------------------------------------------------------------
// Drawing. These floats may differ between platforms, so never feed them back into the game.

/// A shot is drawn at `(position - origin) * scale`.
typedef struct salvo_view {
    uint32_t size;
    float alpha;  ///< How far through its last step to draw each shot. The default is 1.
    float scale;  ///< The default is 1.
    salvo_vec origin;
} salvo_view;
salvo_status salvo_view_defaults(salvo_view* view, size_t size);

typedef struct salvo_sprite2 {
    float pos[2], heading[2];
    uint32_t tag;
} salvo_sprite2;

typedef struct salvo_sprite3 {
    float pos[3], heading[3];
    uint32_t tag;
} salvo_sprite3;

typedef struct salvo_detail2 {
    float half[2], radius, length;
    uint32_t age;
    salvo_id id;
} salvo_detail2;

typedef struct salvo_detail3 {
    float half[3], radius, length;
    uint32_t age;
    salvo_id id;
} salvo_detail3;

typedef struct salvo_segment2 {
    float from[2], to[2], radius, start, end;
    uint32_t tag;
    salvo_id id;
} salvo_segment2;

typedef struct salvo_segment3 {
    float from[3], to[3], radius, start, end;
    uint32_t tag;
    salvo_id id;
} salvo_segment3;

// Each of these fills a buffer of `size` bytes with the struct of the pool's dimensions, and gives the number of items.

/// Writes a `salvo_sprite2` or `salvo_sprite3` for each shot.
salvo_status salvo_pool_draw(salvo_pool pool, const salvo_view* view, void* buffer, size_t size, uint32_t* count);
/// Writes a `salvo_detail2` or `salvo_detail3` for each shot, in the same order.
salvo_status salvo_pool_draw_details(salvo_pool pool, const salvo_view* view, void* buffer, size_t size,
                                     uint32_t* count);
/// Writes a `salvo_segment2` or `salvo_segment3` for each beam, and for each piece of a trail.
salvo_status salvo_pool_draw_lasers(salvo_pool pool, const salvo_view* view, void* buffer, size_t size,
                                    uint32_t* count);

// ---------------------------------------------------------------------------------------------------------------------
// Emitters

enum salvo_volley {
    SALVO_VOLLEY_SINGLE = 0,
    SALVO_VOLLEY_FAN = 1,     ///< `count` shots, with `angle` from the first to the last.
    SALVO_VOLLEY_RING = 2,    ///< `count` shots.
    SALVO_VOLLEY_SPIRAL = 3,  ///< `count` arms, which turn by `angle` after each volley.
    SALVO_VOLLEY_CROWN = 4,   ///< `count` shots, each at `angle` to the aim.
    SALVO_VOLLEY_SPHERE = 5,  ///< `count` shots, spread evenly over every direction.
    SALVO_VOLLEY_CONE = 6     ///< `count` shots, which evenly fill a cone whose side is at `angle` to the aim.
};

/// What a weapon fires, and when.
typedef struct salvo_fire {
    uint32_t size;
    uint32_t volley;  ///< A `salvo_volley`.
    uint32_t count;
    int32_t angle;
    uint32_t charge, cost;                            ///< It attacks `charge` times in `cost` ticks.
    uint32_t burst_count, burst_gap, burst_cooldown;  ///< If all are 0, an attack is one volley.
    uint32_t windup;                                  ///< The ticks from the start of an attack to its first volley.
    int32_t speed;                                    ///< Of each shot, in units a tick. The default is 0.
    int32_t spread;                                   ///< The largest random turn of a shot.
    int32_t muzzle;                                   ///< How far from the origin each shot starts.
    bool swept;                                       ///< Whether a shot strikes what lies between the two.
    uint32_t stack_count;  ///< Each shot is fired this many times, at speeds that are `stack_step` apart.
    int32_t stack_step;
    uint32_t magazine, reload;  ///< Above 0, it fires `magazine` volleys and then waits for `reload` ticks.
} salvo_fire;
salvo_status salvo_fire_defaults(salvo_fire* fire, size_t size);

/// What a tick of emitters or of a player did.
typedef struct salvo_report {
    uint32_t fired;     ///< The shots that the pool took.
    uint32_t refused;   ///< The shots, scripts and signals for which there was no room.
    uint32_t stopped;   ///< The patterns that went past a limit.
    uint32_t line;      ///< The line of its pattern file that the first of those had reached, or 0.
    const char* cause;  ///< The limit that it went past, or "". The text lasts for ever.
} salvo_report;

enum salvo_phase { SALVO_PHASE_READY = 0, SALVO_PHASE_WINDING = 1, SALVO_PHASE_BURSTING = 2, SALVO_PHASE_COOLING = 3 };

/// Where an emitter is in an attack.
typedef struct salvo_emitter_state {
    uint32_t phase;  ///< A `salvo_phase`.
    uint32_t left, total, wait, charge, rounds, reloading;
    int32_t spin;
} salvo_emitter_state;

/// Makes an emitter with a head start of `charge`. With `cost - 1`, it fires in its first tick.
salvo_status salvo_emitter_create(const salvo_fire* fire, uint32_t charge, salvo_emitter* emitter);
salvo_status salvo_emitter_set_fire(salvo_emitter emitter, const salvo_fire* fire);
/// Begins to reload, if it has a magazine that is not full.
salvo_status salvo_emitter_reload(salvo_emitter emitter);
salvo_status salvo_emitter_states(const salvo_emitter* emitters, uint32_t count, salvo_emitter_state* states);
/// Plays a tick of each emitter in turn. Each fires copies of its own shot from that shot's `pos`, with its own aim.
/// `motions` may be null for none, `triggers` for all pulled, and `report` if it is not wanted.
salvo_status salvo_pool_shoot(salvo_pool pool, salvo_rng rng, const salvo_emitter* emitters, uint32_t count,
                              const salvo_shot* shots, const salvo_motion* motions, const salvo_aim* aims,
                              const bool* triggers, salvo_report* report);

// ---------------------------------------------------------------------------------------------------------------------
// Pattern files and BulletML. Both play on a 2D pool that has `motion`.

/// Compiles a pattern file of `size` bytes, which leaves out any closing NUL. With `looks`, which are the names of the
/// game's sprites, a look's tag is its index there. The message of a mistake begins with its line and column.
salvo_status salvo_program_read(const char* text, size_t size, const char* const* looks, uint32_t count,
                                salvo_program* program);

/// A file that a pattern file may import. Its path is from that one's folder, with `/` between folders.
typedef struct salvo_file {
    const char* path;
    const char* text;
    size_t length;  ///< In bytes.
} salvo_file;
/// The same, for a file that imports some of `files`. If it needs others, it fails and lists their paths in `missing`,
/// which lasts until this thread's next such call. Copy those paths, add their files, and call it again.
salvo_status salvo_program_read_files(const char* text, size_t size, const salvo_file* files, uint32_t file_count,
                                      const char* const* looks, uint32_t count, const char* const** missing,
                                      uint32_t* missing_count, salvo_program* program);
/// Compiles a BulletML file. It fails in a library that was built without BulletML.
salvo_status salvo_program_read_bulletml(const char* xml, size_t size, salvo_program* program);
/// Adds to `def` whatever the program's shots need.
salvo_status salvo_program_needs(salvo_program program, salvo_pool_def* def);

enum salvo_names {
    SALVO_NAMES_PATTERNS = 0,  ///< The patterns that a game can start.
    SALVO_NAMES_LOOKS = 1,     ///< A shot's tag is an index into these. In a world, see salvo_world_looks.
    SALVO_NAMES_SIGNALS = 2,
    SALVO_NAMES_WARNINGS = 3,  ///< What the file is unlikely to mean, or is ignored, each with its line.
    SALVO_NAMES_VALUES = 4,
    SALVO_NAMES_IMPORTS = 5  ///< The paths of the files that it has imported.
};
/// Gives one of the `salvo_names`, as a list of texts.
salvo_status salvo_program_names(salvo_program program, uint32_t which, const char* const** names, uint32_t* count);

/// A `param` of a pattern file.
typedef struct salvo_parameter {
    double value, least, most, step;
    const char* name;
    const char* unit;
    uint32_t line;
} salvo_parameter;
salvo_status salvo_program_parameters(salvo_program program, const salvo_parameter** parameters, uint32_t* count);

/// How to play a pattern.
typedef struct salvo_pattern_def {
    uint32_t size;
    salvo_vec origin;
    int32_t scale;    ///< The units in one pixel. The default is 1,000.
    int32_t facing;   ///< The default is 90,000, which is down the screen.
    salvo_box field;  ///< If it is all 0, it is 480 by 640 pixels round `origin`. BulletML has none.
    uint32_t aim;     ///< An index into the points that each tick is given.
    uint32_t layers;
    uint32_t owner;  ///< The `owner` of each shot, or SALVO_NONE.
    double rank;     ///< The difficulty, usually from 0 to 1. The default is 0.
} salvo_pattern_def;
salvo_status salvo_pattern_def_defaults(salvo_pattern_def* def, size_t size);

/// A `signal` that a pattern has sent.
typedef struct salvo_signal {
    salvo_id pattern;
    salvo_vec pos;
    const char* name;  ///< It lasts until the player's program changes.
} salvo_signal;

/// A bullet that BulletML has fired.
typedef struct salvo_fired {
    salvo_id shot, pattern;
    const char* label;  ///< It may be empty, and lasts until the player's program changes.
} salvo_fired;

/// Makes a player of one program, of either kind, with room for `capacity` scripts.
salvo_status salvo_player_create(salvo_program program, uint32_t capacity, salvo_player* player);
/// Starts a pattern of a pattern file, with a value for each of `count` named parameters. `pattern` may be null.
salvo_status salvo_player_start(salvo_player player, const char* name, const salvo_pattern_def* def,
                                const char* const* parameters, const double* values, uint32_t count, salvo_id* pattern);
/// Starts a BulletML file, whose bullets begin as copies of `shot`, on the layers that it shares with `def`.
salvo_status salvo_player_start_bulletml(salvo_player player, const salvo_pattern_def* def, const salvo_shot* shot,
                                         salvo_id* pattern);
salvo_status salvo_player_stop(salvo_player player, const salvo_id* patterns, uint32_t count, bool* live);
/// Puts the emitters of patterns at `origins`. `facings` may be null, and must be for BulletML.
salvo_status salvo_player_move(salvo_player player, const salvo_id* patterns, uint32_t count, const salvo_vec* origins,
                               const int32_t* facings, bool* live);
/// Says where the emitters of patterns are, and in `live` whether each is still running. `origins` may be null.
salvo_status salvo_player_positions(salvo_player player, const salvo_id* patterns, uint32_t count, salvo_vec* origins,
                                    bool* live);
salvo_status salvo_player_set_rank(salvo_player player, const salvo_id* patterns, uint32_t count, double rank,
                                   bool* live);
/// Limits the steps that all its patterns together may take in a tick. SALVO_NONE is the usual 10,000,000.
salvo_status salvo_player_set_budget(salvo_player player, uint32_t steps);
/// Plays one tick, before the pool's step. Always pass the same pool. `report` may be null.
salvo_status salvo_player_tick(salvo_player player, salvo_pool pool, salvo_rng rng, const salvo_vec* aims,
                               uint32_t count, salvo_report* report);
/// Lists the bullets that the last tick of a BulletML file fired.
salvo_status salvo_player_fired(salvo_player player, const salvo_fired** fired, uint32_t* count);

// The rest are for pattern files alone.

salvo_status salvo_player_set_field(salvo_player player, const salvo_id* patterns, uint32_t count,
                                    const salvo_box* field, bool* live);
/// Changes a `param` for a pattern and its shots. A value outside its range counts as the nearer end.
salvo_status salvo_player_set_parameter(salvo_player player, const salvo_id* pattern, const char* name, double value,
                                        bool* live);
/// Sends one of the file's signals to a pattern or, if that is null, to all. They hear it in the next tick.
salvo_status salvo_player_signal(salvo_player player, const salvo_id* pattern, const char* name, bool* live);
/// Lists the signals that the last tick sent.
salvo_status salvo_player_sent_signals(salvo_player player, const salvo_signal** sent, uint32_t* count);
/// Passes on the strikes of the pool's last collide, for `on hit` and `on wall`. Call it before the scene changes.
salvo_status salvo_player_report_strikes(salvo_player player, salvo_pool pool, salvo_scene scene);
/// Changes to a new version of its file. Each running pattern begins again, with the same id.
salvo_status salvo_player_reload(salvo_player player, salvo_program program, salvo_pool pool);

// ---------------------------------------------------------------------------------------------------------------------
// Worlds. One holds a game's shots, bodies, level and patterns. docs/world.md says how they behave.

typedef salvo_handle salvo_world;
typedef salvo_handle salvo_trigger;

/// Names a body, and is what a shot's `owner` and a motion's `goal` take. 0 names none. A call that would change a body
/// which has been removed is refused.
typedef uint32_t salvo_body_id;
/// Names a pattern that a world has played, and is the `pattern` of its shots. 0 names none.
typedef uint32_t salvo_pattern_id;

/// Names an emitter that a pattern has started. It names none if its `serial` is 0.
typedef struct salvo_emitter_id {
    uint32_t index, serial;
    salvo_pattern_id pattern;
} salvo_emitter_id;

/// The `value`s that a pattern file has given a shot, such as its damage.
typedef struct salvo_values {
    uint32_t keys[8];  ///< Hashes of their names, and then zeros.
    int32_t thousandths[8];
} salvo_values;
/// Gives the value of this name, or 0 if there is none.
salvo_status salvo_values_get(const salvo_values* values, const char* name, double* value);

typedef struct salvo_world_def {
    uint32_t size;
    uint32_t dimensions;  ///< 2, which is the default, or 3.
    uint32_t capacity;    ///< The most shots at once, up to 2^24. The default is 16,384.
    int32_t scale;        ///< The units in one pixel of a pattern file. The default is 256.
    salvo_box bounds;     ///< Shots end once they have left these. If they are all 0, they reach 2^21 each way.
    salvo_box field;      ///< What pattern files take for the screen. If it is all 0, it is the bounds.
    uint32_t clash_layers, clash_other_layers;  ///< Shots on the first strike shots on the second.
    uint32_t history;                           ///< How many past ticks of its bodies it keeps, up to 1,024.
    uint64_t seed;
} salvo_world_def;
salvo_status salvo_world_def_defaults(salvo_world_def* def, size_t size);

typedef struct salvo_world_state {
    uint32_t size;
    uint32_t shots, capacity;
    uint32_t ticks_due;  ///< How many times to shoot an emitter before the next tick, to slow it with the world.
    salvo_box bounds;
    double pace;
    uint64_t ticks;          ///< The ticks that it has played.
    uint64_t earliest_tick;  ///< The earliest that its `history` has kept.
} salvo_world_state;
salvo_status salvo_world_state_defaults(salvo_world_state* state, size_t size);

/// A shot as it was when something happened to it.
typedef struct salvo_shot_event {
    salvo_id id;
    uint64_t data;
    salvo_body_id owner;       ///< It is 0 if the shot had none.
    salvo_pattern_id pattern;  ///< The pattern that fired it, or 0.
    uint32_t look, age;        ///< Its `tag`, and the ticks since it was spawned.
    salvo_vec pos, vel;
    salvo_values values;
} salvo_shot_event;

/// A shot's contact with a body or the level.
typedef struct salvo_strike_event {
    salvo_shot_event shot;
    uint32_t role;       ///< The `salvo_role` of what it struck. A graze is a sensor.
    salvo_body_id body;  ///< It is 0 if that is no body.
    uint64_t body_data;
    uint32_t part;  ///< The index of the body's part, the fixed target or the triangle, or else the tile's kind.
    bool gone;      ///< Whether it ended the shot.
    bool has_cell;  ///< Whether it struck a tile, which is at `cell`.
    bool has_exit;  ///< Whether its material has rules, and the shot would come out on the far side, at `exit`.
    bool has_cost;  ///< Whether each material on the way there has a resistance.
    salvo_vec cell, exit;
    int32_t thickness;  ///< How much solid it would cross on its way to `exit`.
    int32_t cost;       ///< The speed that going there would take.
    uint32_t mesh;      ///< The number of the mesh or height map that it struck, or SALVO_NONE.
    uint32_t material;
    uint32_t late;  ///< For a shot that was catching up, how many ticks before this one it struck.
    double time;
    salvo_fine_vec normal;
} salvo_strike_event;

typedef struct salvo_clash_event {
    salvo_shot_event shot, other;
    bool gone, other_gone;
    double time;
} salvo_clash_event;

enum salvo_cause {
    SALVO_CAUSE_EXPIRED = 0,    ///< It had no life left.
    SALVO_CAUSE_LEFT = 1,       ///< It left the bounds.
    SALVO_CAUSE_STRUCK = 2,     ///< A strike ended it.
    SALVO_CAUSE_CLASHED = 3,    ///< Another shot did.
    SALVO_CAUSE_VANISHED = 4,   ///< Its pattern did, or the body to which it was attached has been removed.
    SALVO_CAUSE_CANCELLED = 5,  ///< The game did.
    SALVO_CAUSE_CAUGHT = 6      ///< It sought its owner with `arrive`, and got there.
};

typedef struct salvo_end_event {
    salvo_shot_event shot;
    uint32_t cause;  ///< A `salvo_cause`.
} salvo_end_event;

/// A `signal` that a pattern has sent, with the `owner` and the `data` of its shots.
typedef struct salvo_signal_event {
    uint64_t data;
    salvo_pattern_id pattern;
    salvo_body_id owner;
    salvo_vec pos;
    salvo_emitter_id emitter;  ///< Its sender, if that is an emitter which the pattern has started.
    double value;              ///< What it was sent `with`.
    const char* name;          ///< It lasts as long as the world.
} salvo_signal_event;

/// A pattern that was stopped, because it went past a limit.
typedef struct salvo_overrun_event {
    salvo_pattern_id pattern;
    uint32_t line;      ///< The line of its file that it had reached, or 0.
    const char* cause;  ///< The text lasts for ever.
    const char* file;   ///< The imported file that has that line, or "". It lasts as long as the world.
} salvo_overrun_event;

/// A shot as a few bytes, for salvo_world_unpack.
typedef struct salvo_packed {
    const uint8_t* bytes;
    size_t length;
} salvo_packed;

/// A shot that has entered or left the region that a body watches.
typedef struct salvo_region_event {
    salvo_id shot;
    salvo_body_id body;
    uint64_t body_data;
    salvo_packed packed;  ///< One that has entered, as it was just before it moved. It lasts as long as the list.
} salvo_region_event;

/// All that happened in a tick. The lists last until the world's next, so a game may change it while it reads them.
typedef struct salvo_events {
    uint32_t size;
    uint32_t refused;  ///< The shots, scripts and signals for which there has been no room since the tick before.
    uint32_t strike_count, clash_count, ending_count, alarm_count, sent_signal_count, overrun_count, departed_count;
    uint32_t entered_count, exited_count;
    const salvo_strike_event* strikes;  ///< Every contact of any role, the earliest first.
    const salvo_clash_event* clashes;
    const salvo_end_event* endings;  ///< Every shot that has ended since the tick before.
    const salvo_shot_event* alarms;
    const salvo_signal_event* sent_signals;
    const salvo_overrun_event* overruns;
    const salvo_body_id* departed;      ///< The bodies that have been removed because their emitters ended.
    const salvo_region_event* entered;  ///< The shots that have come into a region, or are about to.
    const salvo_region_event* exited;   ///< Those that have left one, or ended in it. A shot may be in both.
} salvo_events;
salvo_status salvo_events_defaults(salvo_events* events, size_t size);

salvo_status salvo_world_create(const salvo_world_def* def, salvo_world* world);
/// Plays one tick. `events` may be null, and otherwise its `size` must be set.
salvo_status salvo_world_tick(salvo_world world, salvo_events* events);
/// The `size` of `state` must be set.
salvo_status salvo_world_get_state(salvo_world world, salvo_world_state* state);
/// Sets how fast time passes for all shots and patterns, from 0 to 64.
salvo_status salvo_world_set_pace(salvo_world world, double pace);
/// If `field` is null, it is the bounds.
salvo_status salvo_world_set_bounds(salvo_world world, const salvo_box* bounds, const salvo_box* field);
/// Does what salvo_rng_range does, with the world's own generator.
salvo_status salvo_world_rng_range(salvo_world world, int32_t lo, int32_t hi, int32_t* numbers, uint32_t count);

// Its shots. Each of the first eight is like the pool's call of that name, and any shot works in any world.

salvo_status salvo_world_spawn(salvo_world world, const salvo_shot* shots, const salvo_motion* motions, uint32_t count,
                               salvo_id* ids, uint32_t* spawned);
salvo_status salvo_world_despawn(salvo_world world, const salvo_id* ids, uint32_t count, bool* live);
salvo_status salvo_world_get(salvo_world world, const salvo_id* ids, uint32_t count, salvo_shot* shots,
                             salvo_motion* motions, bool* live);
salvo_status salvo_world_set(salvo_world world, const salvo_id* ids, uint32_t count, const salvo_shot* shots,
                             const salvo_motion* motions, bool* live);
salvo_status salvo_world_steer(salvo_world world, const salvo_id* ids, uint32_t count, const salvo_aim* aim,
                               const int32_t* speed, bool* live);
salvo_status salvo_world_within(salvo_world world, const salvo_target* area, const salvo_found** found,
                                uint32_t* count);
salvo_status salvo_world_cancel(salvo_world world, const salvo_target* area, const salvo_found** found,
                                uint32_t* count);
salvo_status salvo_world_clear(salvo_world world);
/// Does what salvo_pool_shoot does, with the world's own generator.
salvo_status salvo_world_shoot(salvo_world world, const salvo_emitter* emitters, uint32_t count,
                               const salvo_shot* shots, const salvo_motion* motions, const salvo_aim* aims,
                               const bool* triggers, salvo_report* report);
/// Lists the shots that the last salvo_world_shoot added.
salvo_status salvo_world_fired(salvo_world world, const salvo_id** ids, uint32_t* count);
/// Gives the values of a shot, which are none if it has ended.
salvo_status salvo_world_values(salvo_world world, const salvo_id* shot, salvo_values* values);
/// Lists the bodies that a shot has struck and would now pass through, the earliest first.
salvo_status salvo_world_struck(salvo_world world, const salvo_id* shot, const salvo_body_id** bodies, uint32_t* count);
/// Replaces those. With none, it may strike everything again.
salvo_status salvo_world_set_struck(salvo_world world, const salvo_id* shot, const salvo_body_id* bodies,
                                    uint32_t count, bool* live);

/// Makes a button for an emitter, which remembers a click until that is ready for it.
salvo_status salvo_trigger_create(salvo_trigger* trigger);
/// Gives what to pass as the emitter's trigger in this tick, when the button is `down` or not.
salvo_status salvo_trigger_pulls(salvo_trigger trigger, salvo_emitter emitter, bool down, bool* pulled);

// Its bodies. The `key` and `moved` of a part are ignored.

/// What a new body is, apart from its parts.
typedef struct salvo_body_def {
    uint32_t size;
    int32_t graze;             ///< Above 0, a shot that comes this near also makes a strike as on a sensor.
    salvo_vec pivot;           ///< What it is placed by and turns about. By default, the middle of its first part.
    salvo_vec axis;            ///< In 3D, what it turns about. Zero means +z.
    bool invulnerable;         ///< Whether shots and blasts pass through it. It is still grazed and aimed at.
    bool has_pivot, has_pace;  ///< Whether the member of that name counts.
    double pace;               ///< With this it is a zone: nothing strikes it, and the shots in it have this pace.
    uint64_t data;             ///< The game's own. Each strike gives it back.
} salvo_body_def;
salvo_status salvo_body_def_defaults(salvo_body_def* def, size_t size);

/// A body as it now is. The members that have no comment are those of `salvo_body_def`.
typedef struct salvo_body {
    uint32_t size;
    salvo_vec pos;    ///< Where its pivot is.
    salvo_vec moved;  ///< How far it has been moved since the last tick. It cannot be set.
    int32_t angle;    ///< How far it is turned from the way that its parts were given.
    int32_t graze;
    salvo_vec axis;
    bool invulnerable, has_pace;
    double pace;
    uint64_t data;
} salvo_body;
salvo_status salvo_body_defaults(salvo_body* body, size_t size);

/// Adds a body of one or more parts, which move and turn as one. `def` may be null.
salvo_status salvo_world_add(salvo_world world, const salvo_target* parts, uint32_t count, const salvo_body_def* def,
                             salvo_body_id* body);
/// Removes a body, and stops the patterns that ride it.
salvo_status salvo_world_remove(salvo_world world, salvo_body_id body);
/// Puts each body at its place. In the next tick it slides there, and meets what is in its way.
salvo_status salvo_world_move(salvo_world world, const salvo_body_id* bodies, uint32_t count, const salvo_vec* places);
/// Puts a body somewhere, with all that rides it. Nothing is met on the way.
salvo_status salvo_world_teleport(salvo_world world, salvo_body_id body, const salvo_vec* to);
/// Gives a body an angle. In the next tick it swings there the short way, and meets what is in its way.
salvo_status salvo_world_turn(salvo_world world, salvo_body_id body, int32_t angle);
/// Reads a body into `state`, whose `size` must be set. It says in `live` whether there is one, and gives the defaults
/// if not. Either may be null.
salvo_status salvo_world_get_body(salvo_world world, salvo_body_id body, salvo_body* state, bool* live);
/// A new `pos` or `angle` is a teleport.
salvo_status salvo_world_set_body(salvo_world world, salvo_body_id body, const salvo_body* state);
/// Gives a body other parts. They are given where they are to be, as if it were not turned.
salvo_status salvo_world_set_parts(salvo_world world, salvo_body_id body, const salvo_target* parts, uint32_t count);

// Its level. Each of the first four is like the scene's call of that name.

salvo_status salvo_world_set_fixed(salvo_world world, const salvo_target* targets, uint32_t count);
salvo_status salvo_world_set_tiles(salvo_world world, const salvo_vec* origin, const salvo_vec* tile_size,
                                   const salvo_vec* cells, const uint8_t* kinds, size_t size);
salvo_status salvo_world_set_tile(salvo_world world, const salvo_vec* cell, uint32_t kind);
salvo_status salvo_world_set_kind(salvo_world world, uint32_t kind, uint32_t role, uint32_t layers);
/// Makes the tiles of a kind copies of `tile`, such as a slope, which is measured from the least corner of a cell.
salvo_status salvo_world_set_kind_shape(salvo_world world, uint32_t kind, const salvo_target* tile);
/// Gives the kind of a cell, or 0 if it is outside the map.
salvo_status salvo_world_tile(salvo_world world, const salvo_vec* cell, uint32_t* kind);
/// Gives the cell that holds a point, or (-1, -1, -1).
salvo_status salvo_world_cell_at(salvo_world world, const salvo_vec* point, salvo_vec* cell);
/// Puts the whole level `offset` away from where it was given. In the next tick it slides there.
salvo_status salvo_world_scroll(salvo_world world, const salvo_vec* offset);

/// What the triangles of a mesh or a height map are. By default they are walls on every layer.
typedef struct salvo_mesh_def {
    uint32_t size;
    uint32_t layers, material;
    uint32_t role;                                           ///< A `salvo_role`.
    uint32_t triangle_layer_count, triangle_material_count;  ///< Each is 0, or the number of triangles.
    const uint32_t* triangle_layers;                         ///< Those of each triangle, in place of `layers`.
    const uint8_t* triangle_materials;                       ///< That of each triangle, in place of `material`.
} salvo_mesh_def;
salvo_status salvo_mesh_def_defaults(salvo_mesh_def* def, size_t size);

/// Adds a mesh to a 3D world, with three `indices` into `corners` for each triangle. It gives the mesh's number, and in
/// `warnings` a line for each thing that it has skipped, or "". That text lasts until the next mesh. The last three may
/// be null. A snapshot does not hold meshes, and opens only in a world that has the same ones.
salvo_status salvo_world_add_mesh(salvo_world world, const salvo_vec* corners, uint32_t corner_count,
                                  const uint32_t* indices, uint32_t index_count, const salvo_mesh_def* def,
                                  uint32_t* mesh, const char** warnings);
/// The same for a grid of `count` points along each axis, which are `spacing` apart. The z of both is 0. `heights` has
/// one for each point, with x changing fastest. They are along z, or with `y_up` along y.
salvo_status salvo_world_add_height_map(salvo_world world, const salvo_vec* origin, const salvo_vec* spacing,
                                        const salvo_vec* count, const int32_t* heights, uint32_t height_count,
                                        bool y_up, const salvo_mesh_def* def, uint32_t* mesh, const char** warnings);

/// What a material does to the shots that strike it. With the defaults it does nothing, and its strikes are measured.
typedef struct salvo_material_def {
    uint32_t size;
    int32_t glance;       ///< A shot whose path makes less than this angle with the surface is turned away.
    int32_t sheet;        ///< Above 0, each triangle of it is a sheet this thick, and not the face of a solid.
    bool has_resistance;  ///< Whether shots go through it.
    double resistance;    ///< The speed that they lose for each unit of thickness.
    double glance_keep;   ///< The share of its speed that a glancing shot keeps. The default is 0.5.
} salvo_material_def;
salvo_status salvo_material_def_defaults(salvo_material_def* def, size_t size);

/// Gives rules to every target and triangle of a material from 0 to 255.
salvo_status salvo_world_set_material(salvo_world world, uint32_t material, const salvo_material_def* def);

// Its queries, which are like those of a scene. The first three give the same list.

salvo_status salvo_world_nearest(salvo_world world, const salvo_vec* point, int32_t reach, uint32_t layers,
                                 uint32_t most, const salvo_body_id** found, uint32_t* count);
salvo_status salvo_world_bodies_within(salvo_world world, const salvo_target* area, const salvo_body_id** found,
                                       uint32_t* count);
salvo_status salvo_world_blast(salvo_world world, const salvo_vec* center, int32_t radius, uint32_t layers,
                               const salvo_body_id** found, uint32_t* count);
salvo_status salvo_world_sees(salvo_world world, const salvo_vec* from, const salvo_vec* to, uint32_t count,
                              uint32_t layers, bool* clear);
/// A strike's `shot.id.index` is its ray's index. This list is not that of a tick.
salvo_status salvo_world_cast(salvo_world world, const salvo_shot* rays, uint32_t ray_count,
                              const salvo_strike_event** strikes, uint32_t* count);

/// A body that a blast reaches.
typedef struct salvo_exposure {
    salvo_body_id body;
    int32_t distance;  ///< About how far the nearest exposed point of it is.
    double share;      ///< How much of its outline is not behind cover: above 0, and at most 1.
} salvo_exposure;

/// Lists the bodies that salvo_world_blast does, with how exposed each is. It tries up to 256 rays on each.
salvo_status salvo_world_blast_exposure(salvo_world world, const salvo_vec* center, int32_t radius, uint32_t layers,
                                        const salvo_exposure** found, uint32_t* count);

// For servers; see docs/servers.md. A `tick` is what `ticks` was when a player saw the world. One that is before
// `earliest_tick`, or after `ticks`, is refused.

/// Adds a shot as if it had been spawned at an earlier tick, and the next tick first brings it up to now. It is refused
/// if there is no room. `motion` and `id` may be null.
salvo_status salvo_world_spawn_as_of(salvo_world world, uint64_t tick, const salvo_shot* shot,
                                     const salvo_motion* motion, salvo_id* id);
/// Does that for a live shot which has just been added, such as one that salvo_world_fired lists.
salvo_status salvo_world_backdate(salvo_world world, const salvo_id* shot, uint64_t tick);
/// Does what salvo_world_cast does, against the bodies as they stood then. It gives the same list.
salvo_status salvo_world_cast_as_of(salvo_world world, uint64_t tick, const salvo_shot* rays, uint32_t ray_count,
                                    const salvo_strike_event** strikes, uint32_t* count);
/// Gives a body a region, which is measured from its pivot. From then on, `entered` and `exited` list the shots whose
/// straight path meets that in this tick or the `ahead` that follow, which are at most 1,024.
salvo_status salvo_world_watch(salvo_world world, salvo_body_id body, const salvo_target* area, uint32_t ahead);
/// Takes a body's region away. `watched`, which may be null, says whether it had one.
salvo_status salvo_world_unwatch(salvo_world world, salvo_body_id body, bool* watched);
/// Gives a shot's bytes, which last until the next such call. There are none if it has ended.
salvo_status salvo_world_pack(salvo_world world, const salvo_id* shot, salvo_packed* packed);
/// Adds the shot that another world has packed. The bytes may be untrusted. `id` may be null.
salvo_status salvo_world_unpack(salvo_world world, const void* bytes, size_t size, salvo_id* id);

// Its patterns, of either language. A call that would change one that has ended is refused.

/// Which way a pattern's plane lies in a 3D world. It passes through the emitter.
typedef struct salvo_plane {
    salvo_vec right, down;  ///< The file's +x and +y, at any length. By default they are the world's.
} salvo_plane;

/// How to play a pattern in a world.
typedef struct salvo_play_def {
    uint32_t size;
    salvo_body_id body;              ///< The body that it moves and turns with.
    salvo_body_id owner;             ///< That of its shots. With 0, it is `body`.
    salvo_body_id target;            ///< What it aims at. With 0, it is the nearest body that its shots can strike.
    uint32_t layers;                 ///< Those of its shots. The default is all.
    int32_t facing;                  ///< Its heading at the start. The default is 90,000, which is down the screen.
    int32_t radius;                  ///< That of BulletML's bullets, which is otherwise 4 pixels.
    bool has_radius;                 ///< Whether `radius` counts.
    bool held;                       ///< Its trigger. The default is true.
    bool paused;                     ///< Whether time stands still for its emitter.
    double rank;                     ///< The difficulty, usually from 0 to 1.
    uint64_t data;                   ///< That of its shots.
    salvo_body_id other_targets[3];  ///< What the file's `target 1`, `target 2` and `target 3` mean.
    salvo_plane plane;
    uint32_t padding;  ///< Unused.
} salvo_play_def;
salvo_status salvo_play_def_defaults(salvo_play_def* def, size_t size);

/// Starts a pattern, with a value for each of `count` named parameters. For BulletML any name will do. If `origin` is
/// null, its emitter is at the pivot of the `body` of `def`. `pattern` may be null.
salvo_status salvo_world_play(salvo_world world, salvo_program program, const char* name, const salvo_vec* origin,
                              const salvo_play_def* def, const char* const* parameters, const double* values,
                              uint32_t count, salvo_pattern_id* pattern);
/// Gives it a program that a snapshot may need. Snapshots from now on call that by `name`, which may be empty.
salvo_status salvo_world_add_program(salvo_world world, salvo_program program, const char* name);
/// Changes from `program` to `fresh`, a new version of its file, and then makes `program` equal to that. Each running
/// pattern begins again, with the same id. If `fresh` lacks one, it is refused and the old file plays on.
salvo_status salvo_world_reload(salvo_world world, salvo_program program, salvo_program fresh);
/// Reads a pattern's settings into `def`, whose `size` must be set. It says in `live` whether any script of it or its
/// shots is left, and gives the defaults if not. Either may be null.
salvo_status salvo_world_get_pattern(salvo_world world, salvo_pattern_id pattern, salvo_play_def* def, bool* live);
salvo_status salvo_world_set_pattern(salvo_world world, salvo_pattern_id pattern, const salvo_play_def* def);
/// Says where a pattern's emitter is, and whether it is still running. Either may be null.
salvo_status salvo_world_pattern_position(salvo_world world, salvo_pattern_id pattern, salvo_vec* origin,
                                          bool* running);
salvo_status salvo_world_move_pattern(salvo_world world, salvo_pattern_id pattern, const salvo_vec* to);
salvo_status salvo_world_turn_pattern(salvo_world world, salvo_pattern_id pattern, int32_t facing);
/// Ends a pattern's emitter. It is no error if that had ended: `running`, which may be null, says whether it had not.
salvo_status salvo_world_stop(salvo_world world, salvo_pattern_id pattern, bool* running);
/// From now on the emitter that a signal named moves this body, and either ends the other.
salvo_status salvo_world_give_body(salvo_world world, const salvo_emitter_id* emitter, salvo_body_id body);
/// Changes a `param` for a pattern and its shots. A value outside its range counts as the nearer end.
salvo_status salvo_world_set_parameter(salvo_world world, salvo_pattern_id pattern, const char* name, double value);
/// Sends a signal to a pattern whose file has it or, if that is null, to all. They hear it and its value in the
/// next tick. `known`, which may be null, says whether the file of any has it.
salvo_status salvo_world_signal(salvo_world world, const salvo_pattern_id* pattern, const char* name, double value,
                                bool* known);

// Drawing it.

/// `harmless` and `laser` are 0 or 1.
typedef struct salvo_drawn2 {
    float pos[2], heading[2], half[2], radius, length;
    uint32_t age, harmless, laser;
    salvo_id id;
} salvo_drawn2;

typedef struct salvo_drawn3 {
    float pos[3], heading[3], half[3], radius, length;
    uint32_t age, harmless, laser;
    salvo_id id;
} salvo_drawn3;

/// How a pattern file wants a shot drawn.
typedef struct salvo_style {
    float color[4];  ///< Its tint and its opacity, each from 0 to 1.
    float scale;
    float angle;  ///< How far it has spun from its heading, in radians.
} salvo_style;

/// The shots that have one look, for one draw call.
typedef struct salvo_batch {
    const void* shots;          ///< Each is a `salvo_drawn2` or `salvo_drawn3`. Those of the next batch follow them.
    const void* lasers;         ///< Each is a `salvo_segment2` or `salvo_segment3`.
    const salvo_style* styles;  ///< One for each shot, or null while no shot has been given a style.
    uint32_t look, shot_count, laser_count;
} salvo_batch;

/// Gives the `tag` of a look, whichever file fires it. A new name takes the next, so name the game's sprites first.
salvo_status salvo_world_look(salvo_world world, const char* name, uint32_t* tag);
/// Lists the name of each look, by its tag.
salvo_status salvo_world_looks(salvo_world world, const char* const** names, uint32_t* count);
/// Does what salvo_pool_draw does.
salvo_status salvo_world_draw(salvo_world world, const salvo_view* view, void* buffer, size_t size, uint32_t* count);
/// Lists a batch for each look that is in use, in order of look.
salvo_status salvo_world_draw_batches(salvo_world world, const salvo_view* view, const salvo_batch** batches,
                                      uint32_t* count);

// ---------------------------------------------------------------------------------------------------------------------
// Saves. A part is any object but a program. The bytes and the hash are those that C++ gives for the same parts in the
// same order.

/// Writes a snapshot to a buffer of `size` bytes, and gives its length. To learn that first, pass a size of 0, which
/// gives SALVO_ERROR_BUFFER.
salvo_status salvo_snapshot(const salvo_handle* parts, uint32_t count, void* buffer, size_t size, size_t* length);
/// Loads a snapshot, which may be untrusted, into parts of the same kinds. A player must have the same program,
/// and a world each that was playing. A pool or a world takes the saved capacity and settings.
salvo_status salvo_restore(const salvo_handle* parts, uint32_t count, const void* bytes, size_t size);
salvo_status salvo_checksum(const salvo_handle* parts, uint32_t count, uint64_t* checksum);

// END DECLARATIONS

// Each gives a struct that holds its defaults.
#define SALVO_DEFAULT(name)                                                                                            \
    static inline salvo_##name salvo_default_##name(void) {                                                            \
        salvo_##name value;                                                                                            \
        salvo_##name##_defaults(&value, sizeof value);                                                                 \
        return value;                                                                                                  \
    }
SALVO_DEFAULT(shot)          // salvo_default_shot()
SALVO_DEFAULT(motion)        // salvo_default_motion()
SALVO_DEFAULT(target)        // salvo_default_target()
SALVO_DEFAULT(pool_def)      // salvo_default_pool_def()
SALVO_DEFAULT(aim)           // salvo_default_aim()
SALVO_DEFAULT(view)          // salvo_default_view()
SALVO_DEFAULT(fire)          // salvo_default_fire()
SALVO_DEFAULT(pattern_def)   // salvo_default_pattern_def()
SALVO_DEFAULT(world_def)     // salvo_default_world_def()
SALVO_DEFAULT(body_def)      // salvo_default_body_def()
SALVO_DEFAULT(body)          // salvo_default_body()
SALVO_DEFAULT(play_def)      // salvo_default_play_def()
SALVO_DEFAULT(world_state)   // salvo_default_world_state()
SALVO_DEFAULT(events)        // salvo_default_events()
SALVO_DEFAULT(mesh_def)      // salvo_default_mesh_def()
SALVO_DEFAULT(material_def)  // salvo_default_material_def()
#undef SALVO_DEFAULT

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
