// What a wall, a shield or an edge does to a shot of a pool.
#pragma once

#include "../motion/rebound.hpp"
#include "pool_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Like those of PoolState, each edit wakes the shot if it has to.
template <std::size_t N>
class Bouncer {
public:
    explicit Bouncer(PoolState<N>& pool) noexcept : pool_(pool), columns_(pool.columns_) {}

    /// Whether a wall that it meets gently holds it up, and does not end it.
    [[nodiscard]] bool can_rest(u32 slot) const noexcept {
        if (!pool_.has_motion(slot)) return false;
        const Motion<N>& motion = pool_.motions_.rules(slot).given;
        return pool_.bounces(slot) != 0 || motion.restitution || motion.friction != Fixed{};
    }
    /// What a bounce off a surface would do to it.
    [[nodiscard]] Rebound<N> against(u32 slot, const Surface<N>& surface) const noexcept {
        return against(slot, surface, pool_.fine_vel(slot));
    }
    [[nodiscard]] Rebound<N> against(u32 slot, const Surface<N>& surface, const Fine<N>& vel) const noexcept;

    /// Ends a shot's last step early, at `pos`.
    void hold_back(u32 slot, Vec<N> pos) noexcept;

    /// A bounce, which moves the shot on from `rest` for the share of the tick that remains. With no `rest` it
    /// stays where it is. Unless it only `rests`, a wall takes a bounce that it must have, and a shield may become its
    /// owner.
    void rebound(u32 slot, const Surface<N>& surface, std::optional<Vec<N>> rest, Fixed remaining, bool rests) noexcept;

    /// Stops a trail's head at `pos`, where it ends once its tail has caught up.
    SALVO_NOINLINE void park(u32 slot, Vec<N> pos) noexcept {
        hold_back(slot, pos);
        if (pool_.has_motion(slot)) pool_.drop_motion(slot);
        Shot<N> parked = pool_.shot(slot);
        parked.vel = {};
        parked.life = lesser(columns_.life(slot), columns_.lasers[slot].count);
        pool_.overwrite(slot, parked, columns_.prev(slot));
    }

    /// See `Lasers::reflect_beam`.
    bool reflect_beam(u32 slot, Vec<N> end) noexcept {
        if (!columns_.lasers.reflect_beam(slot, end)) return false;
        columns_.measure(slot, columns_.pos(slot));
        return true;
    }

    /// Has a trail pass through the place of a bounce.
    void bend_trail(u32 slot, Vec<N> place) noexcept {
        if (!columns_.is_laser(slot)) return;
        columns_.lasers.extend_trail(slot, place);
        columns_.measure(slot, columns_.pos(slot));
    }

    /// See `Lasers::cut_beam`.
    void cut_beam(u32 slot, Vec<N> tip) noexcept {
        columns_.lasers.cut_beam(slot, tip);
        if (columns_.is_laser(slot)) columns_.measure(slot, columns_.pos(slot));
        pool_.mark(slot);
    }

    /// Takes one of a shot's bounces, after which it may strike its owner.
    void spend_bounce(u32 slot) noexcept {
        if (--pool_.motions_.counters(slot).bounces == 0 && !is_bouncy(pool_.motions_.rules(slot).given))
            columns_.make_rare(slot).progress.spent = true;
        if (columns_.rare(slot).given.owner) columns_.make_rare(slot).progress.bounced = true;
        pool_.mark(slot);
    }

private:
    /// Moves the end of a shot's last step, which still begins where it did.
    void end_step_at(u32 slot, Vec<N> pos) noexcept {
        // A moving wall may have carried it farther than a step can be.
        const Vec<N> prev = columns_.prev(slot);
        columns_.set_step(slot, fits_one_step(prev, pos) ? prev : pos, pos, columns_.now);
        if (columns_.is_laser(slot)) columns_.measure(slot, pos);
        pool_.wake(slot);
    }

    PoolState<N>& pool_;
    ShotColumns<N>& columns_;
};

template <std::size_t N>
void Bouncer<N>::hold_back(u32 slot, Vec<N> pos) noexcept {
    if (pool_.has_motion(slot))
        pool_.edit_motion(slot, [&](MotionState<N>& state, const MotionRules<N>& /*rules*/) { state.pos = fine(pos); });
    end_step_at(slot, pos);
}

template <std::size_t N>
Rebound<N> Bouncer<N>::against(u32 slot, const Surface<N>& surface, const Fine<N>& vel) const noexcept {
    static constexpr Motion<N> straight{};
    return {vel, pool_.has_motion(slot) ? pool_.motions_.rules(slot).given : straight, columns_.rare(slot).pace(),
            surface};
}

template <std::size_t N>
void Bouncer<N>::rebound(u32 slot, const Surface<N>& surface, std::optional<Vec<N>> rest, Fixed remaining,
                         bool rests) noexcept {
    pool_.settle(slot);
    const Rare<N>& rare = columns_.rare(slot);
    const Rebound<N> meeting = against(slot, surface);
    const Fixed since = rest ? meeting.overrun(pool_.fine_pos(slot), *rest, remaining) : remaining;
    const Fixed met = rare.own_time() - rare.pace() * since;
    Fine<N> vel = surface.new_vel ? plus({}, fine(*surface.new_vel)) : meeting.velocity(met, met);
    if (!pool_.has_motion(slot)) vel = fine(whole(vel));
    Fine<N> pos = pool_.fine_pos(slot);
    if (rest)
        pos = surface.new_vel ? plus(fine(*rest), times(vel, rare.pace() * remaining))
                              : meeting.place(pos, vel, *rest, remaining, since);
    if (pool_.has_motion(slot)) {
        pool_.edit_motion(slot, [&](MotionState<N>& state, const MotionRules<N>& rules) {
            state.pos = pos;
            rules.redirect(state, vel);
        });
    }

    if (!rests && !surface.shield) {
        if (!surface.is_free) spend_bounce(slot);
    } else if (!rests && (surface.key || rare.given.owner)) {
        Rare<N>& reflected = columns_.make_rare(slot);
        reflected.progress.bounced = !surface.key;
        if (surface.key) reflected.given.owner = surface.key;
    }
    columns_.records[slot].vel = whole(vel);
    end_step_at(slot, whole(pos));
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class Bouncer<2>;
SALVO_INSTANTIATE template class Bouncer<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
