// The plain data that goes into a player of pattern files and comes out of it.
#pragma once

#include "../shot.hpp"
#include "../sim/math.hpp"
#include "../world/ids.hpp"

#include <string>
#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace script {

/// The steps that one pattern, with all its shots, may take in one tick. A step is a statement, a number, name or
/// operator in it, or a script that its signal or the end of its phase concerns.
inline constexpr u32 tick_budget = 1'000'000;

/// A `param` of a pattern file, as a tool needs it for a slider.
struct Parameter {
    std::string name{};     ///< As the file spells it.
    Fixed value{};          ///< What it is unless the game sets it.
    Fixed least{}, most{};  ///< Its range, with both ends. With no `from`, that is the whole range of `Fixed`.
    Fixed step{};           ///< The step that a slider should take, or 0 if the file gives none.
    std::string unit{};     ///< A word to show beside it, which may be empty.
    u32 line = 0;           ///< The line that declares it, from 1.

    friend bool operator==(const Parameter&, const Parameter&) = default;
};

/// A value for a `param`, as `Player::start` takes it.
struct Argument {
    std::string_view name{};  ///< The parameter's name, in any letter case.
    Fixed value{};            ///< It must be within the parameter's range.
};

/// How to play a pattern.
struct Settings {
    i32 scale = 1000;  ///< How many game units make one pixel. It must be positive.
    /// The playing field in game units, for `on edge`, and whose middle is the file's `(0, 0)`. With no value, it is
    /// 480 by 640 pixels round the place where the pattern starts.
    std::optional<Span<2>> field{};
    Angle facing = full_turn / 4;  ///< The emitter's heading at the start. The default is down the screen.
    Fixed rank{};                  ///< The difficulty, which the file reads as `rank`. It is usually from 0 to 1.
    /// An index into the points that `tick` is given, and the `Motion::goal` of its shots. If there is no such point,
    /// it aims at the middle of the field's bottom edge.
    u32 aim = 0;
    u32 layers = all_layers;     ///< The `Shot::layers` that each shot starts with.
    std::optional<u32> owner{};  ///< The `Shot::owner` of each shot.
    u64 data = 0;                ///< Its `Shot::data`.
    u32 pattern = 0;             ///< Its `Shot::pattern`.

    friend constexpr bool operator==(const Settings&, const Settings&) = default;
};

/// Names one pattern that was started, and never a later one. `Handle{}` names no pattern.
struct Handle {
    u32 index = UINT32_MAX;  ///< It is below the player's capacity, so it can index the game's own tables.
    u32 generation = 0;      ///< How many patterns had been started before it.

    friend constexpr auto operator<=>(const Handle&, const Handle&) = default;
};

/// A `signal` that a pattern has sent to the game.
struct Signal {
    Handle handle{};          ///< The pattern that sent it.
    std::string_view name{};  ///< One of `Program::signal_names`. The text lasts as long as any copy of the `Program`.
    Vec<2> pos{};             ///< The place of the frame from which it was sent.
    Fixed value{};            ///< What it was sent `with`.
    EmitterId emitter{};      ///< Its sender, if that is an emitter which the pattern has started.

    friend constexpr bool operator==(const Signal&, const Signal&) = default;
};

/// A pattern that went past a limit. Its scripts have ended, and its shots fly on.
struct Overrun {
    Handle handle{};           ///< The pattern.
    u32 line = 0;              ///< The line of its file that it had reached.
    std::string_view cause{};  ///< The limit, for a person to read. Its wording may change.
    std::string_view file{};   ///< The imported file that has that line, if any.

    friend constexpr bool operator==(const Overrun&, const Overrun&) = default;
};

/// What a tick did.
struct Report {
    u32 fired = 0;                     ///< The shots that it added to the pool.
    u32 refused = 0;                   ///< The shots, scripts and signals that lacked room, or an option of the pool.
    u32 stopped = 0;                   ///< The patterns that went past a limit.
    std::optional<Overrun> overrun{};  ///< The first of those.

    friend constexpr bool operator==(const Report&, const Report&) = default;
};

}  // namespace script
}  // namespace SALVO_ABI
}  // namespace salvo
