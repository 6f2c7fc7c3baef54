// A weapon: it keeps time, and turns a pattern and an aim into velocities.
#pragma once

#include "aim.hpp"
#include "config.hpp"
#include "detail/emit/schedule.hpp"
#include "detail/emit/volley.hpp"
#include "fire.hpp"
#include "pattern.hpp"
#include "sim/rng.hpp"
#include "telegraph.hpp"

namespace salvo {
inline namespace SALVO_ABI {

/// Fires volleys on a schedule, into a pool with `shoot` or to an `out` of yours. That is a container with `push_back`
/// or a callable, and takes each velocity; a callable of two arguments also takes the shot's offset from the origin.
/// An emitter allocates nothing, and a copy is a complete save.
class Emitter {
public:
    /// May be changed between ticks. A wind-up, gap or cooldown that is running keeps its length; all else takes effect
    /// at once, and a burst that is running has no more volleys to come than the new count.
    Fire fire{};

    /// Ready and uncharged, with the default Fire.
    constexpr Emitter() noexcept = default;

    /// Ready and uncharged.
    constexpr explicit Emitter(const Fire& settings) noexcept : fire(settings) {}

    /// Ready, with a head start: to stagger a row of guns, or to fire on the first tick.
    [[nodiscard]] static constexpr Emitter with_charge(const Fire& settings, u32 charge) noexcept {
        Emitter emitter(settings);
        emitter.schedule_.charge = charge;
        return emitter;
    }

    /// Advances one tick, and gives the number of volleys due. Make each with `volley2` or `volley3`.
    constexpr u32 tick(bool trigger) noexcept { return schedule_.tick(fire, trigger); }

    /// Appends the velocities of one volley to `out`, due or not, and advances a spiral's spin.
    constexpr void volley2(Vec<2> origin, const Aim2& aim, Rng& rng, detail::VelocitySink<2> auto&& out) {
        give_volleys(1, origin, aim, rng, out);
    }

    /// As `volley2`, in 3D.
    constexpr void volley3(Vec<3> origin, const Aim3& aim, Rng& rng, detail::VelocitySink<3> auto&& out) {
        give_volleys(1, origin, aim, rng, out);
    }

    /// `tick`, then `volley2` for each volley due; gives the number made. Volleys that would take the call past
    /// `max_volley` shots trip SALVO_ASSERT and are dropped. An empty volley counts as one shot.
    SALVO_INLINE constexpr u32 tick2(Vec<2> origin, const Aim2& aim, bool trigger, Rng& rng,
                                     detail::VelocitySink<2> auto&& out) {
        const u32 due = schedule_.tick(fire, trigger);
        return due == 0 ? 0 : give_volleys(due, origin, aim, rng, out);
    }

    /// As `tick2`, in 3D.
    SALVO_INLINE constexpr u32 tick3(Vec<3> origin, const Aim3& aim, bool trigger, Rng& rng,
                                     detail::VelocitySink<3> auto&& out) {
        const u32 due = schedule_.tick(fire, trigger);
        return due == 0 ? 0 : give_volleys(due, origin, aim, rng, out);
    }

    /// As `tick2` or `tick3` from `prototype.pos`, and spawns each shot as a copy of `prototype` with its offset added
    /// to `pos` and its velocity to `vel`. A refused shot costs the same charge, spin and draws as any other.
    template <detail::AnyAim Aim, detail::Spawner<Shot<detail::axes_of<Aim>>> Pool>
    constexpr Firing shoot(Pool& shots, const Shot<detail::axes_of<Aim>>& prototype, const Aim& aim, bool trigger,
                           Rng& rng) {
        Firing fired;
        const auto spawn = [&](const auto& launch) {
            auto shot = prototype;
            launch.add_to(shot.pos, shot.vel);
            ++(shots.spawn(shot) ? fired.spawned : fired.refused);
        };
        if (const u32 due = tick(trigger)) fired.volleys = make_volleys(due, prototype.pos, aim, false, rng, spawn);
        return fired;
    }

    /// The same, each with a copy of `motion` whose `heading` is the shot's direction. If `motion.vel` is set it stands
    /// in for `prototype.vel`, and each velocity is added to it unrounded.
    template <detail::AnyAim Aim, detail::Spawner<Shot<detail::axes_of<Aim>>, Motion<detail::axes_of<Aim>>> Pool>
    constexpr Firing shoot(Pool& shots, const Shot<detail::axes_of<Aim>>& prototype, const Aim& aim, bool trigger,
                           Rng& rng, const Motion<detail::axes_of<Aim>>& motion) {
        Firing fired;
        const auto spawn = [&](const auto& launch) {
            auto shot = prototype;
            launch.add_to(shot.pos, shot.vel);
            auto own = motion;
            own.heading = launch.heading();
            for (std::size_t k = 0; own.vel && k < detail::axes_of<Aim>; ++k) (*own.vel)[k] += launch.fine_vel(k);
            ++(shots.spawn(shot, own) ? fired.spawned : fired.refused);
        };
        if (const u32 due = tick(trigger)) fired.volleys = make_volleys(due, prototype.pos, aim, true, rng, spawn);
        return fired;
    }

    /// One or the other, for a weapon that is data.
    template <class Aim, class Pool, std::size_t N>
    constexpr Firing shoot(Pool& shots, const Shot<detail::axes_of<Aim>>& prototype, const Aim& aim, bool trigger,
                           Rng& rng, const std::optional<Motion<N>>& motion) {
        return motion ? shoot(shots, prototype, aim, trigger, rng, *motion)
                      : shoot(shots, prototype, aim, trigger, rng);
    }

    /// The phase in which the next tick begins.
    [[nodiscard]] constexpr Phase phase() const noexcept { return schedule_.phase; }

    /// What it has gathered toward `fire.rate.cost`.
    [[nodiscard]] constexpr u32 charge() const noexcept { return schedule_.charge; }

    /// How far a spiral has turned, in [0, full_turn). Other patterns neither use nor change it.
    [[nodiscard]] constexpr Angle spin() const noexcept { return spin_; }

    /// Drops a wind-up, with no refund, and says whether there was one. A burst or a cooldown runs on.
    constexpr bool cancel() noexcept {
        if (schedule_.phase.kind != Phase::winding) return false;
        schedule_.phase = {};
        return true;
    }

    /// Makes it equal to `Emitter(fire)`.
    constexpr void reset() noexcept {
        schedule_ = {};
        spin_ = 0;
    }

    friend constexpr bool operator==(const Emitter&, const Emitter&) = default;

private:
    friend struct detail::Access;

    template <std::size_t N, class Out>
    SALVO_INLINE constexpr u32 give_volleys(u32 due, Vec<N> origin, const detail::AimIn<N>& aim, Rng& rng, Out& out) {
        const auto give = [&out](const detail::Launch<N>& launch) {
            detail::hand_over(out, launch.vel, launch.offset);
        };
        return make_volleys(due, origin, aim, false, rng, give);
    }

    // Every volley is made here. It calls `take(Launch)` for each shot, and gives the number of volleys.
    template <std::size_t N, class Take>
    SALVO_NOINLINE constexpr u32 make_volleys(u32 due, Vec<N> origin, const detail::AimIn<N>& aim,
                                              bool wants_directions, Rng& rng, Take take) {
        detail::Volley<N> volley(fire, origin, aim, wants_directions);
        SALVO_ASSERT(detail::count_of(fire.pattern) <= max_volley, "salvo: a pattern has at most 65,536 shots");
        SALVO_ASSERT(fire.stack.count <= volley.layers(), "salvo: a stacked volley has at most 65,536 shots");
        const u32 size = volley.size(), made = volleys_that_fit(due, size);
        for (u32 i = 0; i < made; ++i) {
            volley.start(advance_spin(volley.layout()));
            for (u32 shot = 0; shot < size; ++shot) take(volley.next(rng));
        }
        return made;
    }

    SALVO_INLINE static constexpr u32 volleys_that_fit(u32 due, u32 shots_a_volley) {
        const u32 each = detail::greater<u32>(shots_a_volley, 1);
        const bool fits = u64{due} * each <= max_volley;
        SALVO_ASSERT(fits, "salvo: one tick fires at most 65,536 shots");
        return fits ? due : max_volley / each;
    }

    // Gives the spin before the step, or 0 for a pattern that has none.
    SALVO_INLINE constexpr detail::Turn advance_spin(const detail::Layout& layout) noexcept {
        if (!layout.spins) return 0;
        const Angle before = spin_;
        spin_ = (before + layout.spin_step % full_turn + full_turn) % full_turn;
        return detail::to_turn(before);
    }

    detail::Schedule schedule_{};
    Angle spin_ = 0;
};

}  // namespace SALVO_ABI
}  // namespace salvo
