// One object for all of a game's shots, and one call that plays a tick. Start here.
#pragma once

#include "checksum.hpp"
#include "detail/collide/mesh/mesh_set.hpp"
#include "detail/collide/scene/exposure.hpp"
#include "detail/core/sort.hpp"
#include "detail/world/batches.hpp"
#include "detail/world/saved_world.hpp"
#include "emitter.hpp"
#include "toward.hpp"
#include "trigger.hpp"

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {
/// An `answer` may give an Answer, a bool that is false to pass through, or nothing.
template <std::size_t N, class Answering>
[[nodiscard]] auto as_answerer(Answering& answer) noexcept {
    return [&answer](const StrikeEvent<N>& strike) {
        if constexpr (std::is_void_v<decltype(answer(strike))>) {
            answer(strike);
            return Answer<N>{};
        } else {
            return answer_of<N>(answer(strike));
        }
    };
}
}  // namespace detail

/// Shots, the bodies and the level that they strike, and the patterns that fire them, in 2 or 3 dimensions. In each
/// tick, `move` the bodies, `spawn` some shots, call `tick`, and read its events.
///
/// A copy is a complete save, and `snapshot`, `restore`, `checksum` and `write_json` all take a world. Any shot and any
/// program works in any world. It allocates only while it grows, unless a function says more. Input that it cannot use
/// is refused with the cause, and changes nothing. The `const` functions may run on several threads at once, except for
/// the queries.
template <std::size_t N>
class World {
    static_assert(N == 2 || N == 3, "salvo::World has 2 or 3 dimensions");

public:
    /// Makes a world with the default settings.
    World() : World(WorldSettings<N>{}) {}
    /// Makes an empty world. Bounds or a field that are empty, or a scale that is not positive, fail `SALVO_ASSERT` and
    /// then have their defaults. So does too long a history, which is then cut down.
    explicit World(const WorldSettings<N>& settings) : state_(settings) {
        detail::WorldBasics<N>& basics = state_.basics;
        SALVO_ASSERT(!basics.bounds.empty() && !basics.field.value_or(basics.bounds).empty(),
                     "salvo: a world's bounds and field must not be empty");
        SALVO_ASSERT(basics.scale > 0, "salvo: a world's scale must be positive");
        SALVO_ASSERT(settings.history <= detail::longest_history, "salvo: a world's history is at most 1,024 ticks");
        if (basics.bounds.empty()) basics.bounds = WorldSettings<N>{}.bounds;
        if (basics.field && basics.field->empty()) basics.field.reset();
        if (basics.scale <= 0) basics.scale = WorldSettings<N>{}.scale;
    }

    /// Makes room for this many bodies, counting each part and graze, and for this many events of each kind in a tick.
    void reserve(u32 bodies, u32 events) {
        state_.bodies.reserve(bodies);
        state_.reserve_events(events);
    }

    /// Plays one tick, and gives what happened. Patterns fire, shots move, and their strikes and clashes are settled in
    /// order of time.
    Events<N> tick() { return play_tick({}); }

    /// The same, where `answer(const StrikeEvent<N>&)` runs just before each strike, in order of time. It gives an
    /// `Answer`, or `false` to pass through, or nothing. It may spawn, change and remove shots, bodies and tiles, and
    /// what it removes is not struck again. It may not tick, assign or restore the world.
    template <std::invocable<const StrikeEvent<N>&> Answering>
    Events<N> tick(Answering&& answer) {
        const auto ask = detail::as_answerer<N>(answer);
        return play_tick(detail::Answerer<N>(&ask));
    }

    /// The ticks that it has played.
    [[nodiscard]] u64 ticks() const noexcept { return state_.basics.ticks; }
    /// The generator that its patterns draw from. It is saved with the world, so a game may use it too.
    [[nodiscard]] Rng& rng() noexcept { return state_.basics.rng; }

    /// Sets how fast time passes for all shots and patterns, from 0 to `max_pace`. It multiplies the pace of each zone
    /// and each shot.
    void set_pace(Fixed pace) noexcept { state_.set_pace(pace); }
    /// How fast time passes.
    [[nodiscard]] Fixed pace() const noexcept { return state_.basics.pace; }
    /// The ticks of its own time that begin in the next `tick`, which is 1 at a pace of 1. Tick a gun this many times
    /// to slow it with the world.
    [[nodiscard]] u32 ticks_due() const noexcept { return state_.ticks_due(); }

    /// Changes `WorldSettings::bounds` and `WorldSettings::field`, as when the screen scrolls. Neither may be empty.
    Outcome set_bounds(Span<N> bounds, std::optional<Span<N>> field = {}) {
        if (bounds.empty() || field.value_or(bounds).empty()) return Error{"the bounds or the field are empty"};
        state_.basics.bounds = bounds;
        state_.basics.field = field;
        state_.patterns.configure_all(shared_settings());
        return {};
    }
    /// Its bounds.
    [[nodiscard]] Span<N> bounds() const noexcept { return state_.basics.bounds; }

    /// @name Shots
    /// These do what those of `Shots` do, and each end of a shot is also among the next events.
    /// @{

    /// The most shots that it can hold.
    [[nodiscard]] u32 capacity() const noexcept { return state_.shots.capacity(); }
    /// The number of live shots.
    [[nodiscard]] u32 size() const noexcept { return state_.shots.size(); }

    /// Adds a shot, which first moves in the next `tick`. Unless it is a beam, it becomes `Shot::once`. If the world is
    /// full, it gives nothing and is counted in `Events::refused`.
    std::optional<ShotId> spawn(Shot<N> shot) {
        if (!admit(shot)) return std::nullopt;
        return state_.pool().add(shot);
    }

    /// Adds a shot that follows `motion`, whose `goal` is a body's key. One that seeks, and has no goal that it can
    /// strike, takes the nearest body that it can.
    std::optional<ShotId> spawn(Shot<N> shot, const Motion<N>& motion) {
        // The coming tick carries it as far as its goal has just been moved.
        if (motion.attached && contains(BodyId{motion.goal})) shot.pos -= state_.bodies.carried(head_of({motion.goal}));
        if (!admit(shot)) return std::nullopt;
        return state_.pool().add(shot, motion);
    }

    /// Whether `id` names a live shot.
    [[nodiscard]] bool contains(ShotId id) const noexcept { return state_.shots.contains(id); }
    /// Gives a copy of a shot, or nothing if `id` names none.
    [[nodiscard]] std::optional<Shot<N>> get(ShotId id) const noexcept { return state_.shots.get(id); }
    /// Gives the values that a pattern file has given a shot.
    [[nodiscard]] Values values(ShotId id) const noexcept { return state_.shots.values(id); }
    /// Gives a shot's `Motion` as it is now, or nothing if it has none.
    [[nodiscard]] std::optional<Motion<N>> motion(ShotId id) const noexcept { return state_.shots.motion(id); }

    /// Calls `edit(Shot<N>&)` to change a shot, and says whether it did. A new `pos` is a teleport.
    template <class Edit>
    bool update(ShotId id, Edit&& edit) {
        detail::expect_reference<Edit, Shot<N>>();
        state_.note_edit();
        return state_.shots.update(id, [&](Shot<N>& shot) {
            edit(shot);
            allow_trail(shot);
        });
    }
    /// Gives a shot a `Motion`, in place of any that it had, and says whether `id` names one.
    bool set_motion(ShotId id, const Motion<N>& motion) noexcept {
        state_.note_edit();
        return state_.shots.set_motion(id, motion);
    }
    /// Points a shot where an `Aim2` or `Aim3` says, and says whether `id` names one. With no `speed` it keeps its own.
    bool steer(ShotId id, const detail::AimIn<N>& aim, std::optional<i32> speed = {}) noexcept {
        state_.note_edit();
        return state_.shots.steer(id, aim, speed);
    }

    /// The bodies that a shot has struck and would now pass through, the earliest first. The list is valid until the
    /// next `struck`.
    std::span<const BodyId> struck(ShotId id) {
        struck_.clear();
        if (!contains(id)) return {};
        for (const detail::Key key : state_.pool().columns().struck[id.index].keys)
            if (key >> 32 == detail::key_is_given >> 32) struck_.push({static_cast<u32>(key)});
        return struck_.all();
    }
    /// Replaces all that a shot remembers with these bodies, and says whether `id` names one. `{}` lets it strike
    /// everything again, and `struck(parent)` hands a parent's memory to its child.
    bool set_struck(ShotId id, detail::Items<BodyId> bodies) {
        if (!contains(id)) return false;
        detail::PoolState<N>& pool = state_.pool();
        pool.forget(id.index);
        for (const BodyId body : bodies)
            if (const detail::Key key = detail::key_of(body.key, 0);
                body && !pool.columns().struck[id.index].covers(key))
                pool.remember(id.index, key);
        return true;
    }

    /// Ends a shot and gives a copy of it, or gives nothing if `id` names none.
    std::optional<Shot<N>> despawn(ShotId id) {
        if (contains(id)) state_.note_cancel(id.index);
        return state_.shots.despawn(id);
    }
    /// Lists the shots that overlap `area` and share a layer with it. The list is valid until the next `within` or
    /// `cancel`.
    std::span<const LiveShot<N>> within(const Target<N>& area) { return state_.shots.within(area); }
    /// Ends the shots that `within(area)` lists, and gives that list.
    std::span<const LiveShot<N>> cancel(const Target<N>& area) {
        const std::span<const LiveShot<N>> found = within(area);
        for (const LiveShot<N>& live : found) despawn(live.id);
        return found;
    }
    /// Ends every shot. Bodies and patterns stay.
    void clear() {
        state_.pool().ids().live().each([&](u32 slot) { state_.note_cancel(slot); });
        state_.shots.clear();
    }

    /// Starts a loop, as in `for (auto [id, shot] : world)`. Its body may change the world.
    [[nodiscard]] auto begin() const noexcept { return state_.shots.begin(); }
    /// The end of that loop.
    [[nodiscard]] auto end() const noexcept { return state_.shots.end(); }

    /// @}
    /// @name Bodies
    /// @{

    /// Adds a body, which stays until it is removed. The target's `key` and `moved` are ignored.
    BodyId add(const Target<N>& target, const BodySettings<N>& settings = {}) {
        return add(std::span(&target, 1), settings);
    }

    /// Adds a body of several parts, which move and turn as one. Each has its own shape, role and layers, and a shot
    /// strikes only the first that it meets. With no part, or past 2^20 in the world, it fails `SALVO_ASSERT` and gives
    /// `BodyId{}`.
    template <class = void>  // so that `{.box = box}` means one target
    BodyId add(detail::Items<Target<N>> parts, const BodySettings<N>& settings = {}) {
        SALVO_ASSERT(!parts.empty(), "salvo: a body needs a part");
        if (parts.empty()) return {};
        const Vec<N> pivot = settings.pivot.value_or(detail::middle_of(parts[0].box.min, parts[0].box.max));
        const Body<N> body{pivot,         {},           0, settings.data, settings.graze, settings.invulnerable,
                           settings.pace, settings.axis};
        const bool fits = state_.bodies.has_room(state_.bodies.slots_for(parts, body));
        SALVO_ASSERT(fits, "salvo: a world's bodies have under 2^20 parts and grazes");
        return fits ? state_.bodies.add(parts, body) : BodyId{};
    }

    /// Removes a body, and stops the patterns that ride it. The shots that are attached to it vanish, and its others
    /// fly on.
    Outcome remove(BodyId id) {
        if (!contains(id)) return no_body(id);
        state_.patterns.catch_up_with(id, state_.bodies);
        state_.bodies.remove(head_of(id));
        return {};
    }

    /// Whether `id` names a body of this world.
    [[nodiscard]] bool contains(BodyId id) const noexcept { return state_.bodies.has(id); }
    /// Gives a body as it now is, or nothing if `id` names none.
    [[nodiscard]] std::optional<Body<N>> get(BodyId id) const noexcept {
        return contains(id) ? std::optional(state_.bodies.body(head_of(id))) : std::nullopt;
    }

    /// Puts a body at `to`. In the next `tick` it slides there, and meets what is in its way.
    Outcome move(BodyId id, Vec<N> to) {
        if (!contains(id)) return no_body(id);
        state_.bodies.move(&id, &to, 1);
        return {};
    }
    /// Moves each body to its place. If the lists differ in length, or one is no body, none moves.
    Outcome move(detail::Items<BodyId> ids, detail::Items<Vec<N>> places) {
        if (ids.size() != places.size())
            return Error{detail::words("there are ", ids.size(), " bodies and ", places.size(), " places")};
        for (const BodyId id : ids)
            if (!contains(id)) return no_body(id);
        state_.bodies.move(ids.data(), places.data(), ids.size());
        return {};
    }
    /// Puts a body at `to`, with its patterns and the shots that are attached to it. Nothing is met on the way.
    Outcome teleport(BodyId id, Vec<N> to) {
        if (!contains(id)) return no_body(id);
        state_.bodies.teleport(head_of(id), to);
        return {};
    }
    /// Turns a body about its pivot, to `angle` from the way that its parts were given. In the next `tick` it swings
    /// there the short way, and meets what is in its way.
    Outcome turn(BodyId id, Angle angle) {
        if (!contains(id)) return no_body(id);
        state_.bodies.turn(head_of(id), angle, true);
        return {};
    }

    /// Calls `edit(Body<N>&)` to change a body. A new `pos` or `angle` is a teleport.
    template <class Edit>
    Outcome update(BodyId id, Edit&& edit) {
        detail::expect_reference<Edit, Body<N>>();
        std::optional<Body<N>> body = get(id);
        if (body) edit(*body);
        if (!contains(id)) return no_body(id);
        return state_.bodies.rewrite(head_of(id), state_.bodies.parts(head_of(id)), *body);
    }
    /// Gives a body other parts. They are given where they are to be, as if it were not turned. Its pivot stays.
    Outcome set_parts(BodyId id, detail::Items<Target<N>> parts) {
        if (!contains(id)) return no_body(id);
        return state_.bodies.rewrite(head_of(id), parts, *get(id));
    }

    /// @}
    /// @name The level
    /// Tiles, fixed targets and terrain are as in a `Scene`. Only `set_tile`, `set_kind` and `set_material` may be
    /// called from an `answer`.
    /// @{

    /// Replaces the map with `count` cells along each axis, each `tile_size` large, from the corner `origin`. `kinds`
    /// has a byte for each, with x changing fastest. 0 is empty, and the rest are walls unless `set_kind` says
    /// otherwise.
    Result<void> set_tiles(Vec<N> origin, Vec<N> tile_size, Vec<N> count, detail::Items<std::uint8_t> kinds) {
        return state_.in_tick() ? not_in_tick() : level().set_tiles(origin, tile_size, count, kinds);
    }
    /// Changes one cell, in constant time.
    Outcome set_tile(Vec<N> cell, std::uint8_t kind) { return level().set_tile(cell, kind); }
    /// Gives the tiles of one kind a role and layers.
    Outcome set_kind(std::uint8_t kind, Role role, u32 layers = all_layers) {
        return level().set_kind(kind, role, layers);
    }
    /// Gives the tiles of one kind a shape, such as a slope, which is measured from the least corner of a cell.
    Result<void> set_kind(std::uint8_t kind, const Target<N>& tile) { return level().set_kind(kind, tile); }
    /// The kind of a cell, or 0 if it is outside the map.
    [[nodiscard]] std::uint8_t tile(Vec<N> cell) const noexcept { return level().tile(cell); }
    /// The cell that holds a point, or nothing if the point is outside the map.
    [[nodiscard]] std::optional<Vec<N>> cell_at(Vec<N> point) const noexcept { return level().cell_at(point); }

    /// Replaces the targets that stay for a whole level, such as its walls. They are no bodies and their keys are
    /// ignored. Copies of the world share them. It allocates.
    Outcome set_fixed(detail::Items<Target<N>> targets) {
        if (state_.in_tick()) return not_in_tick();
        std::vector<Target<N>> unkeyed(targets.begin(), targets.end());
        for (Target<N>& target : unkeyed) target.key.reset();
        level().set_fixed(unkeyed);
        return {};
    }
    /// Adds a mesh, and gives its number, counted from 0. `triangles` has three indices into `corners` for each. Both
    /// sides of a triangle stop shots, and one of no area is skipped with a warning. It refuses a bad index, a triangle
    /// that is 2^28 units wide, and over 2^24 triangles in all. It allocates.
    ///
    /// Copies of the world share its meshes. A save does not hold them, and opens only in a world with the same ones.
    template <class = void>
        requires(N == 3)
    Result<u32> add_mesh(detail::Items<Vec<3>> corners, detail::Items<u32> triangles,
                         const MeshSettings& settings = {}) {
        return add_triangles(settings, corners, triangles);
    }
    /// Adds the mesh of a height map, in the same way.
    template <class = void>
        requires(N == 3)
    Result<u32> add_height_map(const HeightMap& map, const MeshSettings& settings = {}) {
        return add_triangles(settings, map);
    }

    /// Gives rules to every target and triangle of a material. From then on a strike on one has its `exit` and
    /// `thickness`. A rule that is out of range is refused.
    Outcome set_material(std::uint8_t material, const MaterialRules& rules) {
        return detail::Materials<N>::set(state_, material, rules);
    }

    /// Puts the map, the fixed targets and the meshes `offset` away from where they were given. In the next `tick` they
    /// slide there.
    Outcome scroll(Vec<N> offset) {
        const detail::SceneState<N>& now = state_.bodies.targets();
        return state_.in_tick() ? not_in_tick() : level().scroll(offset, now.moved() + (offset - now.offset()));
    }
    /// Adds a wall of the game's own geometry, as `Scene::set_terrain` does. It is not saved.
    template <std::invocable<Vec<N>, Vec<N>, i32> Find>
    Outcome set_terrain(Find find, u32 layers = all_layers) {
        if (state_.in_tick()) return not_in_tick();
        level().set_terrain(std::move(find), layers);
        return {};
    }

    /// @}
    /// @name Queries
    /// Things count as standing where they are now. Each query is for one thread at a time.
    /// @{

    /// Fills the start of `out` with the nearest bodies within `reach` that share a bit with `layers`, nearest first,
    /// and gives that part. It measures to the `box` of a body's first part of `Role::body`. `accept(BodyId)` may
    /// return `false` to leave one out.
    template <std::predicate<BodyId> Accept = detail::AnyBody>
    std::span<BodyId> nearest(std::span<BodyId> out, Vec<N> point, i32 reach, u32 layers = all_layers,
                              Accept&& accept = {}) const {
        u32 few[32];
        std::vector<u32> many(out.size() > std::size(few) ? out.size() : 0);
        const std::span<u32> found = detail::nearest_bodies(
            state_.indexed_bodies(), {many.empty() ? few : many.data(), out.size()}, point, reach, layers, accept);
        for (std::size_t i = 0; i < found.size(); ++i) out[i] = state_.bodies.id(found[i]);
        return out.first(found.size());
    }
    /// The one nearest body by the same rules, or `BodyId{}` if none is in reach.
    template <std::predicate<BodyId> Accept = detail::AnyBody>
    [[nodiscard]] BodyId nearest(Vec<N> point, i32 reach, u32 layers = all_layers, Accept&& accept = {}) const {
        BodyId found[1];
        nearest(found, point, reach, layers, accept);
        return found[0];
    }

    /// Replaces `out` with each body that a shot of the shape and layers of `area` would touch, in order of id.
    template <class Allocator>
    std::span<BodyId> bodies_within(std::vector<BodyId, Allocator>& out, const Target<N>& area) const {
        return list(out, [&](const auto& scene, auto add) { detail::find_within(scene, area, add); });
    }
    /// Replaces `out` with each vulnerable body that has any part within `radius` of `center` and not behind a wall or
    /// a shield, in order of id.
    template <class Allocator>
    std::span<BodyId> blast(std::vector<BodyId, Allocator>& out, Vec<N> center, i32 radius,
                            u32 layers = all_layers) const {
        return list(out,
                    [&](const auto& scene, auto add) { detail::find_in_blast(scene, center, radius, layers, add); });
    }
    /// The same, with how much of each is exposed, and how near. It tries 256 rays on each body in 3D, and 64 in 2D. It
    /// allocates.
    template <class Allocator>
    std::span<Exposure> blast(std::vector<Exposure, Allocator>& out, Vec<N> center, i32 radius,
                              u32 layers = all_layers) const {
        std::vector<BodyId> reached;
        std::vector<detail::TargetView<N>> parts;
        out.clear();
        for (const BodyId id : blast(reached, center, radius, layers)) {
            parts.clear();
            state_.bodies.each_slot(head_of(id), [&](u32 slot) {
                const detail::TargetView<N> part = state_.bodies.index()[slot];
                if (part.role == Role::body && (part.layers & layers) != 0)
                    parts.push_back({.box = part.box, .radius = part.radius, .shape = part.shape});
            });
            const detail::Sighting seen = detail::sight<N>(state_.bodies.targets(), parts, center, radius, layers);
            out.push_back({id, seen.share, seen.distance});
        }
        return out;
    }
    /// Whether no wall or shield on these layers lies between two points.
    [[nodiscard]] bool sees(Vec<N> from, Vec<N> to, u32 layers = all_layers) const {
        return state_.indexed_bodies().scene.sees(from, to, layers);
    }

    /// Appends to `out` the strikes of a shot that flies all of its `vel` at once, the earliest first, and gives their
    /// number. This is hitscan, so a material neither slows nor turns it. `out` is a container of `StrikeEvent<N>`, or
    /// a function that takes each, and must not change the world.
    u32 cast(const Shot<N>& shot, detail::Sink<StrikeEvent<N>> auto&& out) const { return cast_into(shot, out, {}); }
    /// The same, where `accept(const StrikeEvent<N>&)` may return `false` to pass through. It must not change the
    /// world.
    template <std::predicate<const StrikeEvent<N>&> Accept>
    u32 cast(const Shot<N>& shot, detail::Sink<StrikeEvent<N>> auto&& out, Accept&& accept) const {
        const auto ask = detail::as_answerer<N>(accept);
        return cast_into(shot, out, detail::Answerer<N>(&ask));
    }

    /// @}
    /// @name Servers
    /// A `tick` here is what `ticks()` was when a player saw the world. One that is before `earliest_tick()`, or after
    /// `ticks()`, is refused.
    /// @{

    /// The earliest tick that it has kept. See `WorldSettings::history`.
    [[nodiscard]] u64 earliest_tick() const noexcept { return state_.earliest_tick(); }

    /// Adds a shot as if it had been spawned at an earlier tick. The next `tick` first brings it up to now, against the
    /// bodies as they were and the level as it is. It passes through bodies that have since been removed.
    Result<ShotId> spawn_as_of(u64 tick, const Shot<N>& shot, const std::optional<Motion<N>>& motion = {}) {
        const Result<u32> late = detail::Rewind<N>::ticks_since(state_, tick);
        if (!late) return late.error();
        const std::optional<ShotId> id = motion ? spawn(shot, *motion) : spawn(shot);
        if (!id) return no_room();
        detail::Rewind<N>::backdate(state_, *id, *late);
        return *id;
    }
    /// Does that for a shot which has just been added, as by an `Emitter` or `unpack`. It adds to any ticks that the
    /// shot has to catch up on already, up to 1,024.
    Outcome backdate(ShotId id, u64 tick) {
        const Result<u32> late = detail::Rewind<N>::ticks_since(state_, tick);
        if (!late) return late.error();
        if (!contains(id)) return no_shot();
        detail::Rewind<N>::backdate(state_, id, *late);
        return {};
    }
    /// `cast`, against the bodies as they stood at an earlier tick.
    Result<u32> cast_as_of(u64 tick, const Shot<N>& shot, detail::Sink<StrikeEvent<N>> auto&& out) const {
        const Result<u32> late = detail::Rewind<N>::ticks_since(state_, tick);
        if (!late) return late.error();
        const auto take = [&](const StrikeEvent<N>& strike) { detail::put(out, strike); };
        return detail::Rewind<N>::cast(state_, *late, shot, detail::FunctionRef<void(const StrikeEvent<N>&)>(&take));
    }

    /// Gives a body a region, in place of any that it had. From then on, `Events::entered` and `Events::exited` list
    /// the shots whose straight path meets that in this tick or the `ahead` that follow, which are at most 1,024.
    /// `area` is measured from the body's pivot, and only its shape and layers count.
    Outcome watch(BodyId id, const Target<N>& area, u32 ahead = 0) {
        if (!contains(id)) return no_body(id);
        if (ahead > detail::longest_history) return Error{"a region looks at most 1,024 ticks ahead"};
        detail::Regions<N>::watch(state_, id, area, ahead);
        return {};
    }
    /// Takes a body's region away, with no events, and says whether it had one. Removing the body does so too.
    bool unwatch(BodyId id) {
        return std::erase_if(state_.parts.regions,
                             [&](const detail::Region<N>& region) { return region.body == id; }) != 0;
    }

    /// Gives a shot as a few bytes, or none if `id` names no shot. They have no script, values or style. It allocates.
    [[nodiscard]] std::vector<std::byte> pack(ShotId id) const {
        std::vector<std::byte> bytes;
        if (contains(id)) detail::ShotPacker<N>::pack(state_.pool(), id.index, state_.parts.lateness(id), bytes);
        return bytes;
    }
    /// Adds the shot that another world has packed, which then flies the same path. `bytes` must be exactly one, and
    /// may be untrusted.
    Result<ShotId> unpack(std::span<const std::byte> bytes) {
        detail::PackedShot<N> packed;
        if (detail::Fault fault; !detail::ShotPacker<N>::read(bytes, packed, fault)) return Error{fault.text()};
        if (packed.late > detail::longest_history) return Error{"late: it is past the limit of 1,024 ticks"};
        if (state_.shots.full()) return no_room();
        allow_trail(packed.shot);
        const ShotId id = detail::ShotPacker<N>::add(state_.pool(), packed);
        detail::Rewind<N>::backdate(state_, id, packed.late);
        return id;
    }

    /// @}
    /// @name Patterns
    /// In 3D, each plays on its `PlaySettings::plane`. `Program` is a `script::Program` or a `bulletml::Program`. A
    /// world keeps each that it has been given, and two that play alike are the same to it.
    /// @{

    /// Starts the pattern of this name with its emitter at `origin`. It begins in the next `tick`. BulletML has only
    /// one pattern, so there any name will do. It fails if there is no such pattern, body or `param`. The first `play`
    /// of a program allocates room for its scripts.
    template <detail::Playable Program>
    Result<PatternId> play(const Program& program, std::string_view name, Vec<N> origin,
                           const PlaySettings& settings = {}, detail::Items<script::Argument> arguments = {}) {
        if (const BodyId stale = stale_body(settings)) return no_body(stale);
        Result<PatternId> id = state_.play(state_.patterns.add(program), name, origin, settings, arguments);
        if constexpr (N == 3) detail::Planes<N>::bring(state_);
        return id;
    }
    /// Starts a pattern that rides a body, with its emitter at that one's pivot.
    template <detail::Playable Program>
    Result<PatternId> play(const Program& program, std::string_view name, std::same_as<BodyId> auto body,
                           PlaySettings settings = {}, detail::Items<script::Argument> arguments = {}) {
        if (!contains(body)) return no_body(body);
        settings.body = body;
        return play(program, name, state_.bodies.pos(head_of(body)), settings, arguments);
    }

    /// Gives it a program that a save may need, since a save does not hold those. A save made from now on calls it by
    /// `name`, such as that of its file. `play` gives a program too.
    template <detail::Playable Program>
    void add_program(const Program& program, std::string_view name = {}) {
        state_.patterns.add(program).given_name = name;
    }

    /// Changes from `program` to a new version of its file, as `read` gave that, and then makes `program` the new one.
    /// Each running pattern begins again with the same id and settings, and the shots that its scripts drove are
    /// cancelled. If the file has a mistake or lacks a running pattern, it gives that cause and the old one plays on.
    template <detail::Playable Program>
    Result<void> reload(Program& program, const Result<std::type_identity_t<Program>>& fresh) {
        if (!fresh) return fresh.error();
        if (state_.in_tick()) return not_in_tick();
        Result<void> result = state_.reload(detail::Hosted<Program>::identity(program),
                                            detail::Hosted<Program>::identity(*fresh), detail::make_hosted(*fresh));
        if (result) program = *fresh;
        return result;
    }

    /// Whether a pattern's emitter, or one that it has started, is still going. Its shots may outlast that.
    [[nodiscard]] bool running(PatternId id) const noexcept { return position(id).has_value(); }
    /// Where a pattern's emitter is, or nothing if it is not running.
    [[nodiscard]] std::optional<Vec<N>> position(PatternId id) const noexcept {
        return state_.patterns.position(id, state_.bodies);
    }
    /// Gives a pattern's settings, or nothing if no script of it or its shots is left.
    [[nodiscard]] std::optional<PlaySettings> get(PatternId id) const noexcept {
        const detail::FoundPlay found = state_.patterns.find(id);
        return found ? std::optional(found.play->settings) : std::nullopt;
    }

    /// Calls `edit(PlaySettings&)` to pause a pattern, pull its trigger, or change its target or any other setting.
    template <class Edit>
    Outcome update(PatternId id, Edit&& edit) {
        detail::expect_reference<Edit, PlaySettings>();
        const std::optional<PlaySettings> old = get(id);
        std::optional<PlaySettings> settings = old;
        if (settings) edit(*settings);
        const detail::FoundPlay found = state_.patterns.find(id);
        if (!found) return no_pattern(id);
        if (const BodyId stale = stale_body(*settings, *old)) return no_body(stale);
        state_.patterns.configure(found, *settings, state_.bodies, shared_settings());
        return {};
    }
    /// Puts a running pattern's emitter at `to`. If it rides a body, it does so from there.
    Outcome move(PatternId id, Vec<N> to) {
        return state_.patterns.place(id, state_.bodies, to, {}) ? Outcome{} : no_pattern(id);
    }
    /// Points a running pattern's emitter.
    Outcome turn(PatternId id, Angle facing) {
        return state_.patterns.place(id, state_.bodies, {}, facing) ? Outcome{} : no_pattern(id);
    }
    /// Ends a pattern's emitter and those that it has started, and says whether it was running. The shots that are
    /// attached to them vanish, and the others carry on.
    bool stop(PatternId id) noexcept {
        const bool was_running = running(id);
        if (const detail::FoundPlay found = state_.patterns.find(id)) found.player->stop(*found.play);
        return was_running;
    }

    /// Gives a body to an emitter that a pattern has started, as a signal names it. From then on the emitter moves the
    /// body, and the shots that it fires have that owner. Removing the body stops the emitter. If the emitter ends
    /// first, the body is removed, and listed in `Events::departed`.
    Outcome give_body(EmitterId emitter, BodyId body) {
        if (!contains(body)) return no_body(body);
        const detail::FoundPlay found = state_.patterns.find(emitter.pattern);
        if (found && found.player->give_body(emitter, body)) return {};
        return Error{"that emitter has ended or has a body, or the signal was not from one that a pattern had started"};
    }

    /// Changes a `param` for a pattern and its shots. A value outside its range counts as the nearer end.
    Outcome set_parameter(PatternId id, std::string_view name, Fixed value) {
        const detail::FoundPlay found = state_.patterns.find(id);
        return found ? found.player->set_parameter(*found.play, name, value) : no_pattern(id);
    }
    /// Sends a signal to one pattern and its shots, which hear it and its value in the next `tick`.
    Outcome signal(PatternId id, std::string_view name, Fixed value = {}) {
        const detail::FoundPlay found = state_.patterns.find(id);
        if (!found) return no_pattern(id);
        if (!found.player->signal(found.play, name, value))
            return Error{detail::words("that pattern's file has no signal \"", detail::excerpt(name), "\"")};
        return {};
    }
    /// Sends a signal to every pattern, and says whether the file of any has a signal of that name.
    bool signal(std::string_view name, Fixed value = {}) {
        bool known = false;
        for (detail::KnownProgram& program : state_.patterns.programs)
            known |= !program.plays.empty() && program.player->signal(nullptr, name, value);
        return known;
    }

    /// @}
    /// @name Drawing
    /// The order is salvo's to choose. Two shots keep theirs from frame to frame, unless one changes how it moves.
    /// @{

    /// The `Shot::tag` of the look of this name, in any letter case. A new name is added to the end of `looks()`.
    u32 look(std::string_view name) { return detail::tag_of_look(state_.looks, name); }
    /// The name of each look, by its tag. The list is valid until one is added, as `play` may do.
    [[nodiscard]] std::span<const std::string> looks() const noexcept { return state_.looks; }

    /// Resizes `out` to `size()`, and writes a sprite for each shot.
    template <class Allocator>
    std::span<Sprite<N>> draw(std::vector<Sprite<N>, Allocator>& out, const View<N>& view = {}) const {
        out.resize(size());
        return draw(std::span(out), view);
    }
    /// The same into a list that has room for them all, such as a mapped buffer. It gives the part that it wrote.
    std::span<Sprite<N>> draw(std::span<Sprite<N>> out, const View<N>& view = {}) const noexcept {
        return state_.shots.draw(out, view);
    }
    /// Writes all that a renderer needs into `out`, and gives a batch for each look that is in use.
    std::span<const Batch<N>> draw(Drawing<N>& out, const View<N>& view = {}) const {
        detail::Batcher<N>::draw(state_.pool(), view, out);
        return out.batches();
    }

    /// @}

    /// Whether two worlds have the same state, and so play on identically. It allocates.
    friend bool operator==(const World& a, const World& b) { return a.equals(b); }

private:
    friend struct detail::Access;

    [[nodiscard]] bool equals(const World& other) const;
    [[nodiscard]] static u32 head_of(BodyId id) noexcept { return detail::Bodies<N>::head_of(id); }
    [[nodiscard]] Scene<N>& level() const noexcept { return state_.bodies.scene; }

    [[nodiscard]] SALVO_COLD static Error no_body(BodyId id) {
        return {id ? detail::words("there is no body ", id.key, ": it has been removed, or is of another world")
                   : "BodyId{} names no body"};
    }
    [[nodiscard]] SALVO_COLD static Error no_pattern(PatternId id) {
        return {detail::words("pattern ", id.key, " has ended, or is of another world")};
    }
    [[nodiscard]] SALVO_COLD static Error no_shot() { return {"that shot has ended, or is of another world"}; }
    [[nodiscard]] SALVO_COLD static Error no_room() { return {"the world has no room for that shot"}; }
    [[nodiscard]] SALVO_COLD static Error not_in_tick() { return {"an answer cannot do that; do it after the tick"}; }

    /// A body that the settings have just come to name, and that is not there. An owner need not be.
    [[nodiscard]] BodyId stale_body(const PlaySettings& now, const PlaySettings& before = {}) const noexcept {
        if (now.body && now.body != before.body && !contains(now.body)) return now.body;
        return now.target != before.target && !contains(now.target) ? now.target : BodyId{};
    }

    [[nodiscard]] auto shared_settings() const noexcept {
        return [this](const detail::Play& play) { return state_.shared_settings(play); };
    }

    Result<u32> add_triangles(const MeshSettings& settings, const auto&... source) {
        if (state_.in_tick()) return not_in_tick();
        detail::SceneState<N>& scene = state_.bodies.targets();
        return detail::MeshSet::add(scene.edit_meshes(), scene.offset(), settings, source...);
    }

    Events<N> play_tick(detail::Answerer<N> answer) {
        SALVO_ASSERT(!state_.in_tick(), "salvo: an answer may not tick its own world");
        return state_.in_tick() ? Events<N>{} : state_.tick(answer);
    }

    SALVO_INLINE bool allow_trail(const Shot<N>& shot) {
        if (shot.trail <= detail::world_options.trail || shot.beam) return true;
        SALVO_ASSERT(shot.trail <= detail::longest_trail, "salvo: a shot's trail is at most 1,024");
        if (shot.trail <= detail::longest_trail) state_.pool().allow_trail(shot.trail);
        return shot.trail <= detail::longest_trail;
    }

    SALVO_INLINE bool admit(Shot<N>& shot) {
        shot.once |= !shot.beam;
        if (!state_.shots.full() && allow_trail(shot)) return true;
        state_.basics.refused += state_.basics.refused != UINT32_MAX;
        return false;
    }

    std::span<BodyId> list(auto& out, auto find) const {
        const detail::Bodies<N>& bodies = state_.indexed_bodies();
        out.clear();
        const auto add = [&](u32 slot) {
            if (slot < bodies.slot_count() && !bodies.is_graze(slot)) out.push_back(bodies.id(slot));
        };
        find(bodies.targets(), detail::FunctionRef<void(u32)>(&add));
        detail::sort_long(std::span(out));
        out.erase(std::unique(out.begin(), out.end()), out.end());
        return out;
    }

    u32 cast_into(const Shot<N>& shot, auto& out, detail::Answerer<N> answer) const {
        const auto take = [&](const StrikeEvent<N>& strike) { detail::put(out, strike); };
        return state_.cast(state_.indexed_bodies(), shot, answer,
                           detail::FunctionRef<void(const StrikeEvent<N>&)>(&take));
    }

    detail::WorldState<N> state_;
    detail::Scratch<BodyId> struck_;
};

template <std::size_t N>
bool World<N>::equals(const World& other) const {
    using Rest = detail::RestWriter<N>;
    return state_.shots == other.state_.shots && level() == other.level() &&
           Rest(state_).bytes() == Rest(other.state_).bytes();
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template bool World<2>::equals(const World&) const;
SALVO_INSTANTIATE template bool World<3>::equals(const World&) const;
SALVO_INSTANTIATE template struct detail::Binary<World<2>>;
SALVO_INSTANTIATE template struct detail::Binary<World<3>>;
#endif

}  // namespace SALVO_ABI
}  // namespace salvo
