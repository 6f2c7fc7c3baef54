// What a BulletML file is compiled to.
//
// The values of the enums here are in a program's fingerprint, so a new name takes the next free value.
#pragma once

#include "../../sim/fixed.hpp"
#include "../saves/old_saves.hpp"

#include <string>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

inline constexpr u32 none = UINT32_MAX;

inline constexpr std::size_t most_bytes = std::size_t{16} << 20;
inline constexpr u32 most_nesting = 256, most_parameters = 64, most_cells = 1024;

/// A run of items in one of the lists of a Code.
struct Slice {
    u32 first = 0, count = 0;
};

/// One step of a formula in postfix order.
struct Term {
    enum Kind : u32 {
        number = 0,
        rank = 1,
        random = 2,
        parameter = 3,
        negate = 4,
        add = 5,
        subtract = 6,
        multiply = 7,
        divide = 8,
        remainder = 9
    };

    Kind kind = number;
    u32 index = 0;  ///< Of a parameter, from 0.
    Fixed value{};  ///< Of a number.
};

using Formula = Slice;

/// What a direction, speed or acceleration is measured from.
enum class Mode : u32 { absent = 0, aim = 1, absolute = 2, relative = 3, sequence = 4 };

struct Amount {
    Mode mode = Mode::absent;
    Formula formula{};
};

/// The use of a routine, a firing or a bullet.
struct Use {
    u32 target = none;
    Slice arguments{};
    bool in_place = false;  ///< Whether the target is written where it is used, and so sees its user's parameters.
};

/// An action that has a label, all the actions of a bullet, or a fire with the commands that follow its bullet. Here
/// and in Bullet and Firing, `arity` is the highest `$n` that it uses.
struct Routine {
    u32 arity = 0;
    Slice body{};
};

struct Bullet {
    u32 arity = 0;
    Amount direction{}, speed{};
    u32 routine = none;
    std::string label{};
};

struct Firing {
    u32 arity = 0;
    Amount direction{}, speed{};
    Use bullet{};
};

enum class Op : u32 {
    fire = 0,
    wait = 1,
    vanish = 2,
    change_direction = 3,
    change_speed = 4,
    accel = 5,
    repeat = 6,  ///< Opens a counter.
    again = 7,   ///< Counts it down, and goes back by `use.target` instructions.
    call = 8,
    jump = 9,    ///< A call that never comes back, and so needs no stack.
    leave = 10,  ///< Ends a routine.
    pause = 11,  ///< Stands between two actions of a bullet.
};

/// A script's stack is a row of cells. A routine's frame holds its parameters and then a counter for each open repeat,
/// and the cell before a frame holds the place of the call that made it.
struct Instruction {
    Op op = Op::leave;
    Formula count{};           ///< A wait, times or term.
    Amount first{}, second{};  ///< Only `accel` has two: x and y.
    Use use{};
    u32 routine = 0;
    u32 depth = 0;  ///< The cells of its frame that are in use when it is reached.
};

struct Code {
    std::vector<Term> terms;
    std::vector<Formula> arguments;
    std::vector<Instruction> instructions;
    std::vector<Routine> routines;
    std::vector<Bullet> bullets;
    std::vector<Firing> firings;
    std::vector<u32> tops;  ///< Routines.
    bool horizontal = false;

    u32 cells = 0;               ///< The most that a script's stack can need.
    u64 fingerprint = 0;         ///< A hash of the lists and `horizontal`.
    u64 former_fingerprint = 0;  ///< The one that older snapshots may hold. See `former_label`.

    std::vector<std::string> warnings;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
