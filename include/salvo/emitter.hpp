// A weapon: it keeps time, and turns a pattern and an aim into velocities.
#pragma once

#include "aim.hpp"
#include "config.hpp"
#include "detail/access.hpp"
#include "detail/barrel.hpp"
#include "detail/layout.hpp"
#include "detail/schedule.hpp"
#include "fire.hpp"
#include "pattern.hpp"
#include "sim/rng.hpp"
#include "telegraph.hpp"

namespace salvo::inline v1 {

namespace detail {

template <class Out, std::size_t N>
concept VelocityList = requires(Out& out, Vec<N> vel) {
    out.push_back(vel);
};

/// Where velocities go: a container with `push_back(Vec<N>)`, or a callable that takes each.
template <class Out, std::size_t N>
concept VelocitySink = VelocityList<Out, N> || requires(Out& out, Vec<N> vel) {
    out(vel);
};

}  // namespace detail

/// Fires volleys on a schedule. It knows nothing of pools: it hands each velocity to `out`, which is a container with
/// `push_back` or a callable. It allocates nothing, and a copy is a complete save.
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
        make_volleys(1, origin, aim, rng, out);
    }

    /// As `volley2`, in 3D.
    constexpr void volley3(Vec<3> origin, const Aim3& aim, Rng& rng, detail::VelocitySink<3> auto&& out) {
        make_volleys(1, origin, aim, rng, out);
    }

    /// `tick`, then `volley2` for each volley due; gives the number made. Volleys that would take the call past
    /// `max_volley` shots trip SALVO_ASSERT and are dropped. An empty volley counts as one shot.
    SALVO_INLINE constexpr u32 tick2(Vec<2> origin, const Aim2& aim, bool trigger, Rng& rng,
                                     detail::VelocitySink<2> auto&& out) {
        const u32 due = schedule_.tick(fire, trigger);
        return due == 0 ? 0 : make_volleys(due, origin, aim, rng, out);
    }

    /// As `tick2`, in 3D.
    SALVO_INLINE constexpr u32 tick3(Vec<3> origin, const Aim3& aim, bool trigger, Rng& rng,
                                     detail::VelocitySink<3> auto&& out) {
        const u32 due = schedule_.tick(fire, trigger);
        return due == 0 ? 0 : make_volleys(due, origin, aim, rng, out);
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
    constexpr void reset() noexcept { schedule_ = {}, spin_ = 0; }

    friend constexpr bool operator==(const Emitter&, const Emitter&) = default;

private:
    friend struct detail::Access;

    template <std::size_t N, class Aim, class Out>
    SALVO_NOINLINE constexpr u32 make_volleys(u32 due, Vec<N> origin, const Aim& aim, Rng& rng, Out& out) {
        const detail::Layout layout = detail::lay_out<N>(fire.pattern);
        const detail::Barrel<N> barrel(fire, origin, aim);

        const bool fits = u64{due} * detail::greater<u32>(layout.count, 1) <= max_volley;
        SALVO_ASSERT(fits, "salvo: one tick fires at most 65,536 shots");
        const u32 made = fits ? due : max_volley / detail::greater<u32>(layout.count, 1);

        const auto take = [&out](Vec<N> vel) {
            if constexpr (detail::VelocityList<Out, N>)
                static_cast<void>(out.push_back(vel));
            else
                static_cast<void>(out(vel));
        };
        for (u32 i = 0; i < made; ++i)
            barrel.volley(layout, layout.spins ? advance_spin(layout.spin_step) : 0, rng, take);
        return made;
    }

    // Gives the spin before the step.
    constexpr detail::Turn advance_spin(Angle step) noexcept {
        const Angle before = spin_;
        spin_ = (before + step % full_turn + full_turn) % full_turn;
        return detail::to_turn(before);
    }

    detail::Schedule schedule_{};
    Angle spin_ = 0;
};

}  // namespace salvo::inline v1
