// The plain data that goes into a pool of shots and comes out of it.
#pragma once

#include "sim/fixed.hpp"
#include "span.hpp"

#include <array>
#include <compare>
#include <optional>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {

/// A `layers` mask with every bit set, which meets every layer.
inline constexpr u32 all_layers = UINT32_MAX;

/// The greatest `Shot::pace`.
inline constexpr Fixed max_pace{64};

/// Makes a shot a beam, and says how the beam begins and ends. Times are in ticks.
struct BeamRules {
    u32 warn = 0;                 ///< For this many steps at first, it strikes nothing.
    u32 grow = 0;                 ///< For this many steps after those, it is still widening to its full `Shot::radius`.
    u32 fade = 0;                 ///< For this many steps at the end of its `Shot::life`, it narrows.
    bool stops_at_walls = false;  ///< Whether the first wall cuts it short. If not, it ignores walls.

    friend constexpr bool operator==(const BeamRules&, const BeamRules&) = default;
};

/// One projectile, as it is given to `Shots::spawn` and read back. Lengths are in the game's own whole units.
template <std::size_t N>
struct Shot {
    Vec<N> pos{};  ///< Its centre.
    Vec<N> vel{};  ///< Its velocity, in units per tick.
    /// Half its size on each axis. A half of 0 is still one unit wide, and a negative one is stored as 0.
    Vec<N> half{};
    std::optional<u32> life{};  ///< How many more moves it makes. With no value, it has no limit.
    u32 pierce = 0;             ///< How many strikes on bodies it survives. With 0, the first one ends it.
    u32 tag = 0;                ///< A number for the game's own use, such as a sprite or a weapon.
    /// Above 0, the shot is round: the box from `pos - half` to `pos + half`, grown by this radius. A negative one is
    /// stored as 0.
    i32 radius = 0;
    u32 layers = all_layers;     ///< It meets only targets whose `layers` share a bit with these.
    bool once = false;           ///< Whether it strikes each `Target::key` only once.
    std::optional<u32> alarm{};  ///< After this many moves, `Shots::alarms` lists it. A value of 0 is stored as 1.
    /// Above 0, the shot is long: a line of this length along its heading, centred on `pos`, is grown by `half` and
    /// `radius`. A negative one is stored as 0.
    i32 length = 0;
    /// Above 0, this many of its last positions all hurt, and so do the lines between them. It can be at most
    /// `Options::trail`. For a beam it is stored as 0.
    u32 trail = 0;
    /// With a value, the shot is a beam that starts at `pos` and runs for `length` along its heading. It strikes all
    /// that it sweeps over, and no strike ends it. This needs `Options::beams`.
    std::optional<BeamRules> beam{};
    /// It passes through every target whose `Target::key` is this, until it first bounces after getting that owner.
    std::optional<u32> owner{};
    /// Above 0, it strikes the same key again this many ticks later, and never sooner, whatever `once` says.
    u32 rehit = 0;
    /// How far it has already come from its weapon. Its first move is swept from `pos - muzzle`, and clears this.
    Vec<N> muzzle{};
    /// How fast time passes for it, from 0 to `max_pace`. Any other value is stored as the nearer of those.
    Fixed pace{1};
    u64 data = 0;     ///< The game's own, such as its damage. A `World` gives it back in every event.
    u32 pattern = 0;  ///< The `PatternId::key` of the pattern that fired it in a `World`, or 0.

    friend constexpr bool operator==(const Shot&, const Shot&) = default;
};

/// Names a shot for as long as it lives, and nothing afterwards. `ShotId{}` names no shot. Ids are ordered by index and
/// then generation, and `std::hash` takes them.
struct ShotId {
    u32 index = UINT32_MAX;  ///< Its slot, which is below the pool's capacity.
    u32 generation = 0;      ///< How many times that slot had been freed before. It wraps at 2^32.

    friend constexpr auto operator<=>(const ShotId&, const ShotId&) = default;
};

/// A shot with its id, as a loop over a pool, `Shots::within` and `Shots::cancel` give it.
template <std::size_t N>
struct LiveShot {
    ShotId id{};     ///< The shot's id.
    Shot<N> shot{};  ///< A copy of the shot. Use `Shots::update` to change the real one.

    friend constexpr bool operator==(const LiveShot&, const LiveShot&) = default;
};

/// Why a step ended a shot: it had no life left (`expired`), or its step was outside the bounds (`left`).
enum class End { expired, left };

/// A shot that a step ended, as it was at its end.
template <std::size_t N>
struct Ended {
    ShotId id{};             ///< The id that it had, which now names nothing.
    End end = End::expired;  ///< Why it ended.
    Vec<N> pos{}, vel{};     ///< Its last position and velocity.
    u32 tag = 0;             ///< Its `Shot::tag`.

    friend constexpr bool operator==(const Ended&, const Ended&) = default;
};

/// A shot's strike on a target.
///
/// `Shots::collide` on a list of `Target`, and `cast` on any list, fill in every member. `Shots::collide` on plain
/// boxes and `Shots::resolve` leave `time`, `contact`, `vel` and `normal` zero.
template <std::size_t N>
struct Strike {
    ShotId shot{};      ///< The shot that struck. If `gone` is set, this id now names nothing.
    u32 target = 0;     ///< The target's index in the list that was given.
    bool gone = false;  ///< Whether this strike ended the shot.
    Vec<N> pos{};       ///< Where the shot was after its whole step, which may be well past the target.
    u32 tag = 0;        ///< The shot's `Shot::tag`.

    Fixed time{};  ///< The fraction of the step at which the two met, from 0 to 1.
    /// The shot's centre at that time, to the nearest unit. At a wall or a shield it is the nearest free place, where a
    /// blast or a shot that is no larger is outside.
    Vec<N> contact{};
    Vec<N> vel{};  ///< How far a tick was really taking the shot as it came in: at its pace, and with what carried it.
    std::array<Fixed, N> normal{};  ///< The unit normal of the target's surface, pointing toward the shot.

    friend constexpr bool operator==(const Strike&, const Strike&) = default;
};

/// What a game wants of a strike that is pending. An `accept` may give one in place of a `bool`.
template <std::size_t N>
struct Answer {
    /// Which answer it is.
    enum class Kind {
        usual,     ///< The target's role decides.
        pass,      ///< See `pass()`.
        stop,      ///< See `stop()`.
        bounce,    ///< See `bounce()`.
        redirect,  ///< See `redirect()`.
    };

    Kind kind = Kind::usual;       ///< Which it is.
    Vec<N> vel{};                  ///< For `redirect`.
    std::optional<Vec<N>> from{};  ///< For `redirect`.

    /// There is no strike, and the shot flies on as if nothing were there.
    [[nodiscard]] static constexpr Answer pass() noexcept { return {Kind::pass}; }
    /// The strike ends the shot, whatever its pierce or bounces. A beam is cut there instead.
    [[nodiscard]] static constexpr Answer stop() noexcept { return {Kind::stop}; }
    /// The shot bounces off the target, at no cost.
    [[nodiscard]] static constexpr Answer bounce() noexcept { return {Kind::bounce}; }
    /// The shot flies the rest of its step at a new velocity, at no cost. It starts from the contact, or else from
    /// `place`, such as the far side of a wall or of a portal. In a `World` it also lets go of the body that it was
    /// attached to, or seeking.
    [[nodiscard]] static constexpr Answer redirect(Vec<N> new_vel, std::optional<Vec<N>> place = {}) noexcept {
        return {Kind::redirect, new_vel, place};
    }

    friend constexpr bool operator==(const Answer&, const Answer&) = default;
};

/// What became of a shot in the tick that `Shots::catch_up` played.
template <std::size_t N>
struct CaughtUp {
    std::optional<Ended<N>> ended{};       ///< It has a value if the step ended the shot.
    bool alarm = false;                    ///< Whether its alarm rang.
    std::span<const Strike<N>> strikes{};  ///< Its strikes. The list is valid until the next `catch_up`.
};

/// A meeting of two shots, as `Shots::clash` gives it. The first of each pair of members is for the shot of the pool
/// that was called, and the second is for the other.
template <std::size_t N>
struct ShotClash {
    ShotId shot{}, other{};                 ///< The two shots.
    bool gone = false, other_gone = false;  ///< Whether the clash ended each.
    u32 tag = 0, other_tag = 0;             ///< Their `Shot::tag`.
    Fixed time{};                           ///< The fraction of the step at which they met. For a beam it is 0.
    Vec<N> contact{}, other_contact{};      ///< Where each was then, as in `Strike::contact`.

    friend constexpr bool operator==(const ShotClash&, const ShotClash&) = default;
};

/// What a moving shot strikes. It makes no difference if the shot or the target is round.
enum class Sweep {
    path,  ///< It strikes only what its box passes over.
    box,   ///< It strikes everything in the box around its whole step, even in the corners.
};

/// The type of `every`, the default `accept`, which refuses no strike.
inline constexpr struct Every {
    /// Gives `true` for any shot and target.
    constexpr bool operator()(ShotId /*shot*/, u32 /*target*/) const noexcept { return true; }
} every{};

/// What a pool allows beyond straight shots. It is fixed when the pool is made.
struct Options {
    bool motion = false;  ///< Whether shots may have a `Motion`. This reserves room for one in every slot.
    /// How many struck keys to reserve room for in every slot, up to 256. A shot that strikes more allocates.
    u32 keys = 0;
    bool fly_in = false;  ///< Whether a shot outside the bounds lives on for as long as it moves toward them.
    u32 trail = 0;        ///< The longest `Shot::trail`, up to 1,024. This reserves room for one in every slot.
    bool beams = false;   ///< Whether shots may have a `Shot::beam`.
    bool ages = false;    ///< Whether the pool counts each shot's age, for `Shots::draw_details`.

    friend constexpr bool operator==(const Options&, const Options&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo

template <>
struct std::hash<salvo::ShotId> {
    constexpr std::size_t operator()(salvo::ShotId id) const noexcept {
        const salvo::u64 mixed = ((salvo::u64{id.generation} << 32) | id.index) * 0x9e3779b97f4a7c15;
        return static_cast<std::size_t>(mixed ^ (mixed >> 32));
    }
};
