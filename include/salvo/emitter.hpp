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

/// A weapon, which fires volleys on a schedule. `shoot` spawns them in a pool, and `tick2` and `tick3` hand their
/// velocities to the game. An emitter allocates nothing, and a copy of it is a complete save.
class Emitter {
public:
    /// Its settings, which may be changed between ticks. A wind-up, gap or cooldown that is running keeps its length,
    /// and everything else takes effect at once. A burst that is running can be cut short, but not made longer.
    Fire fire{};

    /// Makes an emitter with the default `Fire`. It is ready, and has no charge.
    constexpr Emitter() noexcept = default;

    /// Makes an emitter that is ready, and has no charge and no spin.
    constexpr explicit Emitter(const Fire& settings) noexcept : fire(settings) {}

    /// Makes an emitter with a head start. Use it to stagger a row of guns, or pass `settings.rate.cost - 1` to fire on
    /// the first tick. Guns whose triggers are off all fill up, and so lose their stagger.
    [[nodiscard]] static constexpr Emitter with_charge(const Fire& settings, u32 charge) noexcept {
        Emitter emitter(settings);
        emitter.schedule_.charge = charge;
        return emitter;
    }

    /// Advances one tick, and gives the number of volleys that are due. Make each with `volley2` or `volley3`.
    constexpr u32 tick(bool trigger) noexcept { return schedule_.tick(fire, trigger); }

    /// Appends the velocities of one volley to `out`, whether or not one is due, and advances a spiral's spin.
    /// Velocities are in units per tick.
    constexpr void volley2(Vec<2> origin, const Aim2& aim, Rng& rng, detail::VelocitySink<2> auto&& out) {
        give_volleys(1, origin, aim, rng, out);
    }

    /// Does what `volley2` does, in 3D.
    constexpr void volley3(Vec<3> origin, const Aim3& aim, Rng& rng, detail::VelocitySink<3> auto&& out) {
        give_volleys(1, origin, aim, rng, out);
    }

    /// Calls `tick`, and then `volley2` for each volley that is due, and gives the number that it made. Volleys that
    /// would take the call past `max_volley` shots fail `SALVO_ASSERT` and are dropped. An empty volley counts as one
    /// shot toward that limit.
    SALVO_INLINE constexpr u32 tick2(Vec<2> origin, const Aim2& aim, bool trigger, Rng& rng,
                                     detail::VelocitySink<2> auto&& out) {
        const u32 due = schedule_.tick(fire, trigger);
        return due == 0 ? 0 : give_volleys(due, origin, aim, rng, out);
    }

    /// Does what `tick2` does, in 3D.
    SALVO_INLINE constexpr u32 tick3(Vec<3> origin, const Aim3& aim, bool trigger, Rng& rng,
                                     detail::VelocitySink<3> auto&& out) {
        const u32 due = schedule_.tick(fire, trigger);
        return due == 0 ? 0 : give_volleys(due, origin, aim, rng, out);
    }

    /// Advances one tick, and spawns in `shots` the volleys that are due, fired from `prototype.pos`. Each shot is a
    /// copy of `prototype`, with its muzzle offset added to `pos` and its velocity added to `vel`. A shot that the pool
    /// refuses is lost, and uses the same charge, spin and random draws as any other.
    template <detail::AnyAim Aim, detail::Spawner<Shot<detail::axes_of<Aim>>> Pool>
    constexpr Firing shoot(Pool& shots, const Shot<detail::axes_of<Aim>>& prototype, const Aim& aim, bool trigger,
                           Rng& rng) {
        return shoot(shots, prototype, aim, trigger, rng, detail::IgnoreSpawns{});
    }

    /// Also calls `each(ShotId, u32 place)` just after each shot is spawned. `place` counts from 0 in each volley, and
    /// counts refused shots too.
    template <detail::AnyAim Aim, detail::Spawner<Shot<detail::axes_of<Aim>>> Pool, detail::SpawnCallback Each>
    constexpr Firing shoot(Pool& shots, const Shot<detail::axes_of<Aim>>& prototype, const Aim& aim, bool trigger,
                           Rng& rng, Each&& each) {
        detail::VolleySpawner<Pool, std::remove_reference_t<Each>> out{shots, each};
        const auto spawn = [&](const auto& launch, u32 place) { out.spawn(launch, place, fire.swept, prototype); };
        const u32 due = tick(trigger),
                  volleys = due == 0 ? 0 : make_volleys(due, prototype.pos, aim, false, rng, spawn);
        return {volleys, out.spawned, out.refused};
    }

    /// Also gives each shot a copy of `motion`, whose `heading` is the shot's direction. If `motion.vel` is set, it is
    /// used in place of `prototype.vel`, and each shot's velocity is added to it with its fraction.
    template <detail::AnyAim Aim, detail::Spawner<Shot<detail::axes_of<Aim>>, Motion<detail::axes_of<Aim>>> Pool,
              detail::SpawnCallback Each = detail::IgnoreSpawns>
    constexpr Firing shoot(Pool& shots, const Shot<detail::axes_of<Aim>>& prototype, const Aim& aim, bool trigger,
                           Rng& rng, const Motion<detail::axes_of<Aim>>& motion, Each&& each = {}) {
        detail::VolleySpawner<Pool, std::remove_reference_t<Each>> out{shots, each};
        const bool aims = out.needs_headings(fire, prototype, motion);
        const auto spawn = [&](const auto& launch, u32 place) {
            if (!aims) return out.spawn(launch, place, fire.swept, prototype, motion);
            auto own = motion;
            own.heading = launch.heading();
            for (std::size_t k = 0; own.vel && k < detail::axes_of<Aim>; ++k) (*own.vel)[k] += launch.fine_vel(k);
            out.spawn(launch, place, fire.swept, prototype, own);
        };
        const u32 due = tick(trigger), volleys = due == 0 ? 0 : make_volleys(due, prototype.pos, aim, aims, rng, spawn);
        return {volleys, out.spawned, out.refused};
    }

    /// Shoots with the motion if there is one, and otherwise without. This suits a weapon that is read from a file.
    template <class Aim, class Pool, std::size_t N, detail::SpawnCallback Each = detail::IgnoreSpawns>
    constexpr Firing shoot(Pool& shots, const Shot<detail::axes_of<Aim>>& prototype, const Aim& aim, bool trigger,
                           Rng& rng, const std::optional<Motion<N>>& motion, Each&& each = {}) {
        return motion ? shoot(shots, prototype, aim, trigger, rng, *motion, each)
                      : shoot(shots, prototype, aim, trigger, rng, each);
    }

    /// The volleys that are left in the magazine. It is 0 if `fire.magazine` is.
    [[nodiscard]] constexpr u32 rounds() const noexcept { return schedule_.rounds(fire); }

    /// The idle ticks until a reload has filled the magazine, or 0 if it is not reloading.
    [[nodiscard]] constexpr u32 reloading() const noexcept { return schedule_.reloading; }

    /// Begins to reload, as a trigger on an empty magazine does, and drops a wind-up or the rest of a burst. It does
    /// nothing, and gives `false`, if there is no magazine, if that is full, or if it is already reloading.
    constexpr bool reload() noexcept { return schedule_.reload(fire); }

    /// The phase in which the next tick begins.
    [[nodiscard]] constexpr Phase phase() const noexcept { return schedule_.phase; }

    /// The charge that it has gathered toward `fire.rate.cost`.
    [[nodiscard]] constexpr u32 charge() const noexcept { return schedule_.charge; }

    /// How far a spiral has turned, from 0 up to but not including `full_turn`. Other patterns neither use nor change
    /// it.
    [[nodiscard]] constexpr Angle spin() const noexcept { return spin_; }

    /// Abandons a wind-up, and says whether there was one. The cost stays paid. A burst or a cooldown runs on.
    constexpr bool cancel() noexcept {
        if (schedule_.phase.kind != Phase::winding) return false;
        schedule_.phase = {};
        return true;
    }

    /// Clears its charge, phase and spin and fills its magazine, which makes it equal to `Emitter(fire)`.
    constexpr void reset() noexcept {
        schedule_ = {};
        spin_ = 0;
    }

    friend constexpr bool operator==(const Emitter&, const Emitter&) = default;

private:
    friend struct detail::Access;

    template <std::size_t N, class Out>
    SALVO_INLINE constexpr u32 give_volleys(u32 due, Vec<N> origin, const detail::AimIn<N>& aim, Rng& rng, Out& out) {
        const auto give = [&out](const detail::Launch<N>& launch, u32 /*place*/) {
            detail::hand_over(out, launch.vel, launch.offset);
        };
        return make_volleys(due, origin, aim, false, rng, give);
    }

    // Every volley is made here. It calls `take(Launch, place)` for each shot, and gives the number of volleys.
    template <std::size_t N, class Take>
    SALVO_NOINLINE constexpr u32 make_volleys(u32 due, Vec<N> origin, const detail::AimIn<N>& aim,
                                              bool wants_directions, Rng& rng, Take take) {
        detail::Volley<N> volley(fire, origin, aim, wants_directions);
        SALVO_ASSERT(detail::count_of(fire.pattern) <= max_volley, "salvo: a pattern has at most 65,536 shots");
        SALVO_ASSERT(fire.stack.count <= volley.layers(), "salvo: a stacked volley has at most 65,536 shots");
        const u32 size = volley.size(), made = volleys_that_fit(due, size);
        for (u32 i = 0; i < made; ++i) {
            volley.start(advance_spin(volley.layout()));
            for (u32 shot = 0; shot < size; ++shot) take(volley.next(rng), shot);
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
