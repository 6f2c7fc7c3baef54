// What a pattern file is compiled to. A save holds places in this code, so a released file must compile as it did.
#pragma once

#include "../../script/settings.hpp"

#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

inline constexpr u32 none = UINT32_MAX;

inline constexpr u32 most_bytes = 1 << 20;
inline constexpr u32 most_code = 1 << 20;  ///< Instructions and terms, once every call is written out in place.
inline constexpr u32 most_nesting = 100;   ///< Of blocks, calls and brackets.
inline constexpr u32 most_cells = 256;     ///< The numbers that a script holds, and those that a whole pattern does.
inline constexpr u32 most_operands = most_cells + 1;
inline constexpr u32 most_parameters = 64;

/// What a statement can set. Those from `speed` on belong only to shots, and those from `once` on are true or false.
// clang-format off
enum class Property : u8 {
    heading, radius, look, place,
    speed, length, life, pierce, rehit, layers, harmless, pace, trail, beam, warn, grow, fade, orbit,
    thrust, keep, drag, min_speed, max_speed, curve, seek, pull, goal, reach, delay, gravity, wind, drift_x, drift_y,
    bounces, restitution, friction, edges,
    once, stops_at_walls, arrive, lead
};

/// A term pops its arguments and pushes a value. Those from `negate` on depend on nothing else.
enum class Function : u8 {
    number, local, global, local_item, global_item, property, heard,
    x, y, age, rank, aim, distance, target_x, target_y, left, right, top, bottom, angle_to, distance_to, random, chance,
    negate, is_false, abs, floor, round, sqrt, sin, cos, wrap, ease_in, ease_out, ease_in_out,
    add, subtract, multiply, divide, modulo, less, at_most, more, at_least, equal, unequal, both, either,
    least, most, angle, clamp, mix, item
};
// clang-format on

/// Whether setting it makes a shot a beam.
[[nodiscard]] constexpr bool is_of_beam(Property property) noexcept {
    return (property >= Property::beam && property <= Property::fade) || property == Property::stops_at_walls;
}

struct Term {
    Function function = Function::number;
    u16 arguments = 0;
    u16 index = 0, count = 0;  ///< A cell or a property, and the length of a list.
    Fixed value{};
};

enum class Curve : u8 { linear, in, out, in_out };

/// How one frame follows from another. Those from `ring` on are the repeats in space.
enum class Shape : u8 {
    same,
    turned,
    facing,
    aimed,
    toward,
    offset,
    at,
    flipped,
    ring,
    fan,
    stack,
    line,
    polygon,
    mirror
};

/// What a script is waiting for. `entry` is the first half of `edge`, for a body that is outside.
enum class Wait : u8 { time, change, entry, edge, death, hit, wall, signal };

enum class Op : u8 {
    end,
    enter,       ///< Goes to the pattern that was started.
    jump,        ///< Goes to `target`.
    branch,      ///< Goes to `target` if its operand is 0.
    set_local,   ///< Writes its operands from `cell` on.
    set_global,  ///< The same, in the pattern's cells.
    frame,       ///< Writes the frame of a Shape at `cell`.
    pass,        ///< Begins a pass of the loop at `cell`, and writes its frame; or else goes to `target`.
    split,       ///< Unless this is the last pass, leaves it to a new script and goes to `target`.
    rejoin,      ///< Ends such a script.
    again,       ///< Counts a pass, waits for its operand if it has one, and goes to `target`.
    fork,        ///< Leaves what follows to a new script, and goes to `target`.
    mark,        ///< Writes its own slot at `cell`, for the scripts that it goes on to start.
    cut,         ///< Ends those that have that mark and are between here and `target`, and goes there.
    fire,        ///< Fires the routine `target`, attached if `flag`. Its operands are that one's cells and the speed.
    wait,
    wait_until,  ///< Waits until its operand is true or, with `flag`, false.
    wait_for,    ///< Waits for an event, which may be the signal `target`.
    signal,      ///< Sends the signal `target`, within its operand if it has one.
    change,      ///< Changes a Property to its operand or, with `flag`, by it. Another operand is a time.
    move,        ///< The same for the place. With `which`, it is along the body's own axes.
    detach,
    vanish
};

/// The cells of a loop. One in space has its frame after them.
enum LoopCell : u32 { loop_index, loop_count, loop_size, loop_sides, loop_step, loop_cells };
inline constexpr u32 frame_cells = 6;
inline constexpr u16 no_frame = UINT16_MAX;

struct Instruction {
    Op op = Op::end;
    u8 which = 0;  ///< A Shape, a Wait or a Property.
    bool flag = false;
    Curve curve = Curve::linear;
    u16 cell = 0;
    u16 frame = no_frame;  ///< The cell of the frame that it is in. With none, that is the body's own.
    u32 target = 0;
    u32 first_term = 0, terms = 0;  ///< They push its operands.
    u32 depth = 0;                  ///< The cells that are in use when a script comes to it.
    u32 line = 0;
};

struct Code {
    std::vector<Term> terms;
    std::vector<Instruction> instructions;  ///< An emitter starts at the first, and sets the file's `let`s.
    std::vector<u32> routines;              ///< The first instruction of each pattern and each kind of shot.
    std::vector<std::string> patterns;      ///< Those that a game can start.
    std::vector<u32> entries;               ///< The first instruction of each of those.
    std::vector<script::Parameter> parameters;
    std::vector<u32> parameter_cells;
    std::vector<std::string> looks, signal_names;
    std::vector<u32> waits;  ///< For each signal, the number of instructions that wait for it.
    u32 cells = 1, globals = 0;
    Options options{.motion = true, .fly_in = true};
    u64 fingerprint = 0;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
