// The one table of the members of Shot and Motion. Saves, the pattern language's properties, the C conversions and the
// editor's glossary all follow from it. docs/code-map.md says how to add a member.
//
// FIELD(member, version, unit, range) stands for each member, in the order of the struct, which is the saved order.
//
//     version   the version of the saved formats that added it
//     unit      a Unit
//     range     the Range that a pool stores it in, and that a save must keep to
//
// WORD(id, word, part, holder, change, example, help) follows it for each property that the language has for it.
//
//     id        what compiled patterns and saves call it. A new word takes the next, and none ever changes.
//     part      the member, or the part of it that the word sets
//     holder    what can have it: any `body`, only a `shot`, or a shot that thereby becomes a `beam`
//     change    whether it `eases` over time, changes only `at_once`, or `toggles` between true and false
//     example   what follows the word in the editor's example
//
// Code reads a table by passing it a macro for each of the two, or SALVO_SKIP.
#pragma once

#include "../../motion.hpp"
#include "../../shot.hpp"
#include "../core/arithmetic.hpp"

#define SALVO_SKIP(...)

#define SALVO_SHOT_FIELDS(FIELD, WORD) SALVO_SHOT_ENTRY_FIELDS(FIELD, WORD) SALVO_SHOT_ANNEX_FIELDS(FIELD, WORD)

// clang-format off
// Every saved shot has these, so the list is closed.
#define SALVO_SHOT_ENTRY_FIELDS(FIELD, WORD)                                                                           \
    FIELD(pos, 1, length, any)                                                                                         \
    FIELD(vel, 1, speed, any)                                                                                          \
    FIELD(half, 1, length, any)                                                                                        \
    FIELD(life, 1, ticks, any)                                                                                         \
        WORD(6, life, life, shot, at_once, "120", "It ends this many moves after this line.")                          \
    FIELD(pierce, 1, number, any)                                                                                      \
        WORD(7, pierce, pierce, shot, at_once, "1", "How many hits it survives.")                                      \
    FIELD(tag, 1, number, any)                                                                                         \
        WORD(2, look, tag, body, at_once, "\"rose\"", "The shot's sprite.")

// These are saved only for a shot that sets one of them.
#define SALVO_SHOT_ANNEX_FIELDS(FIELD, WORD)                                                                           \
    FIELD(radius, 1, length, from_0)                                                                                   \
        WORD(1, radius, radius, body, eases, "4", "The shot's size, in pixels. What a body fires starts with it.")     \
    FIELD(layers, 1, number, any)                                                                                      \
        WORD(9, layers, layers, shot, at_once, "1", "The layers that it is on, as bits. -1 is all.")                   \
        WORD(10, harmless, layers, shot, toggles, "", "It is on no layer, and so strikes nothing.")                    \
    FIELD(once, 1, number, any)                                                                                        \
        WORD(37, once, once, shot, toggles, "", "It strikes each target only once. All but a beam start so.")          \
    FIELD(alarm, 1, ticks, any)                                                                                        \
    FIELD(length, 2, length, from_0)                                                                                   \
        WORD(5, length, length, shot, eases, "14", "Makes the shot long, like a knife.")                               \
        WORD(13, beam, length, beam, at_once, "400", "Makes it a beam of this length. It needs speed 0 to stay put.")  \
    FIELD(trail, 2, number, any)                                                                                       \
        WORD(12, trail, trail, shot, at_once, "30", "This many of its last places hurt: a number, or a ranged param.") \
    FIELD(beam, 2, ticks, any)                                                                                         \
        WORD(14, warn, beam->warn, beam, at_once, "40", "The ticks in which a beam is only a warning.")                \
        WORD(15, grow, beam->grow, beam, at_once, "10", "The ticks in which a beam widens, after its warning.")        \
        WORD(16, fade, beam->fade, beam, at_once, "16", "The ticks in which a beam narrows, as its life ends.")        \
        WORD(38, stops_at_walls, beam->stops_at_walls, beam, toggles, "", "The beam ends at the first wall.")          \
    FIELD(owner, 3, number, any)                                                                                       \
    FIELD(rehit, 3, ticks, any)                                                                                        \
        WORD(8, rehit, rehit, shot, at_once, "30", "The ticks after which it may strike a target again.")              \
    FIELD(muzzle, 3, length, any)                                                                                      \
    FIELD(pace, 3, number, to_max_pace)                                                                                \
        WORD(11, pace, pace, shot, eases, "0.5", "How fast time passes for it. 0 freezes it.")                       \
    FIELD(data, 4, number, any)                                                                                        \
    FIELD(pattern, 4, number, any)

#define SALVO_MOTION_FIELDS(FIELD, WORD)                                                                               \
    FIELD(accel, 1, speed, any)                                                                                        \
        WORD(29, gravity, accel[1], shot, eases, "0.02", "An acceleration downward.")                                  \
        WORD(30, wind, accel[0], shot, eases, "0.02", "An acceleration to the right.")                                 \
    FIELD(thrust, 1, speed, any)                                                                                       \
        WORD(18, thrust, thrust, shot, eases, "0.03", "The speed that it gains in each tick.")                         \
    FIELD(keep, 1, number, from_0)                                                                                     \
        WORD(19, keep, keep, shot, eases, "0.97", "The share of its speed that it keeps in each tick.")                \
    FIELD(min_speed, 1, speed, any)                                                                                    \
        WORD(21, min_speed, min_speed, shot, eases, "0", "Its least speed. Braking flies backward unless this is 0.")  \
    FIELD(max_speed, 1, speed, from_0)                                                                                 \
        WORD(22, max_speed, max_speed, shot, eases, "5", "Its greatest speed.")                                        \
    FIELD(turn, 1, signed_angle, any)                                                                                  \
        WORD(23, curve, turn, shot, eases, "0.5", "The degrees that it turns in each tick.")                           \
    FIELD(seek, 1, angle, from_0)                                                                                      \
        WORD(24, seek, seek, shot, eases, "2", "The most degrees that it turns toward its goal in each tick.")         \
    FIELD(goal, 1, number, any)                                                                                        \
        WORD(26, goal, goal, shot, at_once, "0", "Which of the game's goals it homes on.")                             \
    FIELD(delay, 1, ticks, any)                                                                                        \
        WORD(28, delay, delay, shot, at_once, "30", "It first waits this many ticks, still and harmless.")             \
    FIELD(bounces, 1, number, any)                                                                                     \
        WORD(33, bounces, bounces, shot, at_once, "2", "How many times it bounces.")                                   \
    FIELD(vel, 1, speed, any)                                                                                          \
    FIELD(heading, 1, direction, any)                                                                                  \
    FIELD(axis, 1, direction, any)                                                                                     \
    FIELD(restitution, 3, number, to_1)                                                                                \
        WORD(34, restitution, restitution, shot, at_once, "0.8", "The share of its speed into a wall that it keeps.")  \
    FIELD(friction, 3, number, from_0)                                                                                 \
        WORD(35, friction, friction, shot, at_once, "0.1", "Its grip on a wall, in a bounce.")                         \
    FIELD(edge, 3, number, any)                                                                                        \
        WORD(36, edges, edge, shot, at_once, "wrap", "What it does at the bounds: leave, wrap, or bounce if it can.")  \
    FIELD(drift, 3, speed, any)                                                                                        \
        WORD(31, drift_x, drift.x, shot, eases, "1", "A velocity to the right, on top of its own.")                    \
        WORD(32, drift_y, drift.y, shot, eases, "1", "A velocity downward, on top of its own.")                        \
    FIELD(drag, 3, per_length, from_0)                                                                                 \
        WORD(20, drag, drag, shot, eases, "0.01", "Slows it by the square of its speed, as air does.")                 \
    FIELD(pull, 3, speed, any)                                                                                         \
        WORD(25, pull, pull, shot, eases, "0.05", "An acceleration toward its goal.")                                  \
    FIELD(reach, 3, length, from_0)                                                                                    \
        WORD(27, reach, reach, shot, at_once, "200", "Its goal is the scene's nearest body within this distance.")     \
    FIELD(arrive, 3, number, any)                                                                                      \
        WORD(39, arrive, arrive, shot, toggles, "", "It turns faster near its goal, so that it cannot circle it.")     \
    FIELD(lead, 3, number, any)                                                                                        \
        WORD(40, lead, lead, shot, toggles, "", "It seeks the point at which it will meet a goal that moves.")         \
    FIELD(attached, 3, number, any)                                                                                    \
    FIELD(ricochet, 4, number, any)

// The properties that are no member of either.
#define SALVO_OTHER_WORDS(WORD)                                                                                        \
    WORD(0, heading, , body, eases, "90", "The body's direction: 0 is right and 90 is down.")                          \
    WORD(4, speed, , shot, eases, "to 0 over 40", "Pixels a tick. It may be negative.")                                \
    WORD(17, orbit, , shot, eases, "0.6", "The degrees that an attached shot swings round its parent in each tick.") \
    WORD(41, velocity, , shot, eases, "(1, 2)", "Its velocity, to the right and downward.")                            \
    WORD(42, target, , body, at_once, "parent", "What it aims at and seeks: parent, or one of the game's targets.")    \
    WORD(43, tint, , shot, eases, "rgb(255, 128, 0)", "The colour that its sprite is multiplied by.")                  \
    WORD(44, opacity, , shot, eases, "to 0 over 30", "How solid it is drawn, from 0 to 1.")                            \
    WORD(45, scale, , shot, eases, "2", "How many times its size it is drawn. Its hitbox stays as it is.")             \
    WORD(46, spin, , shot, eases, "6", "The degrees that its sprite turns in each tick.")
// clang-format on

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The latest version of the saved formats. See saves/versions.hpp.
inline constexpr u32 latest_version = 5;
/// The last of them that added anything to a pool.
inline constexpr u32 latest_pool_version = 4;

/// What a number measures. `speed` covers accelerations too, and a mirror image reverses a `signed_angle`.
enum class Unit : u8 { number, ticks, length, speed, per_length, angle, signed_angle, direction };

/// The values that a member can have. Each range but `any` starts at 0.
enum class Range { any, from_0, to_1, to_max_pace };

// A struct takes one more initialiser than its table has lines only if a line is missing.
#define SALVO_BRACES(...) {},
template <class T>
concept HasUnlistedShotMember = requires { T{SALVO_SHOT_FIELDS(SALVO_BRACES, SALVO_SKIP){}}; };
template <class T>
concept HasUnlistedMotionMember = requires { T{SALVO_MOTION_FIELDS(SALVO_BRACES, SALVO_SKIP){}}; };
#undef SALVO_BRACES

static_assert(!HasUnlistedShotMember<Shot<2>>,
              "salvo: give the new member of Shot a FIELD line at the end of SALVO_SHOT_ANNEX_FIELDS");
static_assert(!HasUnlistedMotionMember<Motion<2>>,
              "salvo: give the new member of Motion a FIELD line at the end of SALVO_MOTION_FIELDS");

// Saves take the members by their order, so one that is out of place would be saved under another's name.
#define SALVO_FOLLOWS(member, version, ...)                                                                            \
    if (offsetof(Struct, member) < end || (version) < last_version) return false;                                      \
    end = offsetof(Struct, member) + 1;                                                                                \
    last_version = (version);
#define SALVO_IN_ORDER(Type, TABLE)                                                                                    \
    [] {                                                                                                               \
        using Struct = Type;                                                                                           \
        std::size_t end = 0;                                                                                           \
        u32 last_version = 1;                                                                                          \
        TABLE(SALVO_FOLLOWS, SALVO_SKIP)                                                                               \
        return true;                                                                                                   \
    }()
static_assert(SALVO_IN_ORDER(Shot<2>, SALVO_SHOT_FIELDS) && SALVO_IN_ORDER(Motion<2>, SALVO_MOTION_FIELDS),
              "salvo: a new member goes at the end of its struct and of its table, with a new version");
#undef SALVO_IN_ORDER
#undef SALVO_FOLLOWS

#define SALVO_IS_KNOWN(member, version, ...)                                                                           \
    static_assert((version) <= latest_pool_version, "salvo: raise latest_pool_version to that of " #member);
SALVO_SHOT_FIELDS(SALVO_IS_KNOWN, SALVO_SKIP)
SALVO_MOTION_FIELDS(SALVO_IS_KNOWN, SALVO_SKIP)
#undef SALVO_IS_KNOWN

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
