// What a pattern file is compiled to. A save holds places in this code, so a released file must compile as it did.
//
// The values of the enums here are in saves and in a program's fingerprint. A new name takes the next free value,
// wherever it is listed, and no code may read a meaning into their order.
#pragma once

#include "../../script/settings.hpp"
#include "../../values.hpp"
#include "../core/parameters.hpp"
#include "../math/easing.hpp"
#include "properties.hpp"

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

// clang-format off
/// A term pops its arguments and pushes a value.
enum class Function : u8 {
    number = 0, local = 1, global = 2, local_item = 3, global_item = 4, property = 5, heard = 6,
    x = 7, y = 8, age = 9, rank = 10, aim = 11, distance = 12, target_x = 13, target_y = 14, left = 15, right = 16,
    top = 17, bottom = 18, angle_to = 19, distance_to = 20, random = 21, chance = 22,
    negate = 23, is_false = 24, abs = 25, floor = 26, round = 27, sqrt = 28, sin = 29, cos = 30, wrap = 31,
    ease_in = 32, ease_out = 33, ease_in_out = 34,
    add = 35, subtract = 36, multiply = 37, divide = 38, modulo = 39, less = 40, at_most = 41, more = 42,
    at_least = 43, equal = 44, unequal = 45, both = 46, either = 47,
    least = 48, most = 49, angle = 50, clamp = 51, mix = 52, item = 53,
    power = 54, rgb = 55,
    argument = 56,  ///< Copies the number that is `index` down the stack.
    result = 57,    ///< Gives the last of its arguments, which a function has worked out from the others.
    value = 58, heard_value = 59, parent_x = 60, parent_y = 61, parent_heading = 62, velocity_x = 63, velocity_y = 64,
};

/// Whether its value depends on nothing but its arguments.
[[nodiscard]] constexpr bool is_pure(Function function) noexcept {
    using enum Function;
    switch (function) {
    case number: case local: case global: case local_item: case global_item: case property: case heard: case x:
    case y: case age: case rank: case aim: case distance: case target_x: case target_y: case left: case right:
    case top: case bottom: case angle_to: case distance_to: case random: case chance: case argument:
    case value: case heard_value: case parent_x: case parent_y: case parent_heading: case velocity_x: case velocity_y:
        return false;
    case negate: case is_false: case abs: case floor: case round: case sqrt: case sin: case cos: case wrap:
    case ease_in: case ease_out: case ease_in_out: case add: case subtract: case multiply: case divide: case modulo:
    case less: case at_most: case more: case at_least: case equal: case unequal: case both: case either: case least:
    case most: case angle: case clamp: case mix: case item: case power: case rgb: case result:
        break;
    }
    return true;
}
// clang-format on

struct Term {
    Function function = Function::number;
    u16 arguments = 0;
    u16 index = 0, count = 0;  ///< A cell or a property, and the length of a list.
    Fixed value{};
};

using detail::Curve;

/// How one frame follows from another.
enum class Shape : u8 {
    same = 0,
    turned = 1,
    facing = 2,
    aimed = 3,
    toward = 4,
    offset = 5,
    at = 6,
    flipped = 7,
    ring = 8,
    fan = 9,
    stack = 10,
    line = 11,
    polygon = 12,
    mirror = 13
};

/// Whether it runs its block several times side by side, each in a frame of its own.
[[nodiscard]] constexpr bool repeats_in_space(Shape shape) noexcept {
    using enum Shape;
    return shape == ring || shape == fan || shape == stack || shape == line || shape == polygon || shape == mirror;
}

/// What a script is waiting for. `entry` is the first half of `edge`, for a body that is outside. A `race` ends with
/// the first of several things, and is a `last_lap` for the tick after its body has gone.
enum class Wait : u8 {
    time = 0,
    change = 1,
    entry = 2,
    edge = 3,
    death = 4,
    hit = 5,
    wall = 6,
    signal = 7,
    race = 8,
    last_lap = 9
};

/// Why a body has died, as a file reads it.
enum class Fate : u8 { unknown = 0, expired = 1, struck = 2, vanished = 3, stopped = 4 };

[[nodiscard]] constexpr bool is_racing(Wait wait) noexcept { return wait == Wait::race || wait == Wait::last_lap; }

/// Whether it ends at a tick that is known when it begins.
[[nodiscard]] constexpr bool is_timed(Wait wait) noexcept { return wait == Wait::time || wait == Wait::change; }
/// Whether only the game or another script can end it.
[[nodiscard]] constexpr bool is_reported(Wait wait) noexcept {
    return wait == Wait::hit || wait == Wait::wall || wait == Wait::signal;
}
/// Whether a strike may end it.
[[nodiscard]] constexpr bool needs_strikes(Wait wait) noexcept {
    return wait == Wait::death || wait == Wait::hit || wait == Wait::wall;
}

/// A save may hold any byte in the place of one.
[[nodiscard]] constexpr bool is_known(Wait wait) noexcept {
    using enum Wait;
    // clang-format off
    switch (wait) {
    case time: case change: case entry: case edge: case death: case hit: case wall: case signal: case race: case last_lap:
        return true;
    }
    // clang-format on
    return false;
}

enum class Op : u8 {
    end = 0,
    enter = 1,       ///< Goes to the pattern that was started.
    jump = 2,        ///< Goes to `target`.
    branch = 3,      ///< Goes to `target` if its operand is 0.
    set_local = 4,   ///< Writes its operands from `cell` on.
    set_global = 5,  ///< The same, in the pattern's cells.
    frame = 6,       ///< Writes the frame of a Shape at `cell`.
    pass = 7,        ///< Begins a pass of the loop at `cell`, and writes its frame; or else goes to `target`.
    split = 8,       ///< Unless this is the last pass, leaves it to a new script and goes to `target`.
    rejoin = 9,      ///< Ends such a script.
    again = 10,      ///< Counts a pass, waits for its operand if it has one, and goes to `target`.
    fork = 11,       ///< Leaves what follows to a new script, and goes to `target`.
    mark = 12,       ///< Writes its own slot at `cell`, for the scripts that it goes on to start.
    cut = 13,        ///< Ends those, and what they have attached, and goes to `target`.
    fire = 14,  ///< Fires the routine `target`, attached if `flag`. Its operands are that one's cells and the speed.
                ///< See Launcher.
    wait = 15,
    wait_until = 16,  ///< Waits until its operand is true or, with `flag`, false. With `which`, it is a race.
    wait_for = 17,    ///< Waits for an event, which may be the signal `target`.
    signal =
        18,  ///< Sends the signal `target`, within its operand if it has one. With `flag`, a last operand is its value.
    change = 19,  ///< Changes a Property to its operand or, with `flag`, by it. Another operand is a time.
    move = 20,    ///< The same for a point. See Moved.
    detach = 21,
    vanish = 22,
    win = 23,        ///< Ends this script, and the race at `target` of the script whose mark is at `cell`.
    stages = 24,     ///< Starts a routine as a script of this body. It takes what `fire` does, but for the speed.
    set_value = 25,  ///< Sets the value `target` to its operand or, with `flag`, adds that.
    trace = 26,      ///< Puts the point of the shot's trail that is counted at `cell`.
};

/// The `which` of a `fire`. One that is `chosen` has its routine as the operand before the speed.
enum class Launcher : u8 { shot = 0, emitter = 1, chosen = 2 };
/// The `which` of a `move`.
enum class Moved : u8 { place = 0, own_axes = 1, velocity = 2 };

/// The straight pieces of a traced laser. Its trail has room for its head, and for the point that each step adds.
inline constexpr u32 trace_points = 32, trace_trail = trace_points + 2;

/// A kind of shot is a number that no sum is likely to come to.
inline constexpr i64 first_kind = 0x5a17'0000'0000'0000;
/// The operand of `target parent`, and what a body keeps of that.
inline constexpr u32 parent_target = INT32_MAX;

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
    u32 phase = none;  ///< The `cut` of the innermost phase that it is in.
    u32 file = 0;      ///< That of its line.
};

/// Gives the text of a file that is imported, or nothing if there is none.
using Loader = FunctionRef<std::optional<std::string>(std::string_view path)>;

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
    std::vector<u32>
        arities;  ///< For each shot that can be chosen, by its routine, the values that it takes. Else `none`.
    std::vector<std::string> files{""};  ///< The first is the one that was read, and the rest are imported.
    std::vector<std::string> warnings, value_names;
    Values values;                               ///< What each shot starts with.
    bool has_kin = false, reads_parent = false;  ///< See Kin.
    u32 cells = 1, globals = 0;
    Options options{.motion = true, .fly_in = true};
    bool sets_pace = false;
    u64 fingerprint = 0;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
