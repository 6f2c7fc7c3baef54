// One step of a pool, at the cost of the shots that something happens to.
#pragma once

#include "../simd/dispatch.hpp"
#include "pool_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Advancing the clock moves every shot along its track. What is left is to find those that expire, leave or were
/// edited, and each shot's `due` tick says when that can first be: a step compares one column with the clock.
///
/// Those ticks are planned against the bounds. When the bounds change, every block goes stale, and a stale block has
/// its positions tested each step instead. While the bounds then hold still, a few blocks are planned again each step.
template <std::size_t N>
class Stepper {
public:
    /// Where a step writes its events, with room for every shot. It moves these along.
    struct Events {
        Ended<N>* ended;
        ShotId* alarms;
    };

    void step(Store<N>& store, const Span<N>& bounds, std::span<const Vec<N>> goals, Events& out) noexcept {
        store.roster().trim();
        const u32 blocks = store.roster().blocks();
        u32 planned = lesser(stale_, blocks);  // the first block whose plans hold
        if (bounds_ && bounds != *bounds_)
            stale_ = planned = blocks;
        else
            stale_ = planned - lesser(planned, blocks / steps_to_plan + 1);
        bounds_ = bounds;

        if (!store.flights().unused()) fly(store, goals);
        const auto visit = [&](u32 slot) {
            const Record<N>& record = store.record(slot);
            record.extra || record.moving ? look_closely(store, slot, goals, out) : look(store, slot, out);
        };
        // Shots wait in line, so that each is fetched from memory while those before it are dealt with.
        u32 line[wait], joined = 0;
        const auto join = [&](u32 slot) {
            store.fetch(slot);
            if (joined >= wait) visit(line[joined % wait]);
            line[joined++ % wait] = slot;
        };
        const auto take = [&](u32 first, const Marks& marks) {
            u32 marked[Marks::most_slots + list_slack];
            for (const u32 slot : std::span(marked, marks.list(first, marked))) join(slot);
        };
        with_kernels([&]<class Kernels>(Kernels) {
            store.scan(
                0, stale_, [&](const Blocks<N>& in, Marks& marks) { Kernels::due_or_out(in, bounds, marks); }, take);
            for (u32 block = stale_; block < planned; ++block)
                for (const u32 bit : SetBits{store.roster().live()[block]}) join(block * block_size + bit);
            store.scan(planned, blocks, [](const Blocks<N>& in, Marks& marks) { Kernels::due(in, marks); }, take);
        });
        for (u32 i = joined - lesser(joined, wait); i < joined; ++i) visit(line[i % wait]);
        store.tick();
    }

    /// Makes every block stale, for shots whose due ticks allow for nothing but their lives.
    void forget_plans() noexcept { stale_ = UINT32_MAX; }

private:
    static constexpr u32 steps_to_plan = 64, wait = 8;

    void fly(Store<N>& store, std::span<const Vec<N>> goals) const noexcept {
        Sortie<N> sortie;
        sortie.now = store.now();
        for (std::size_t k = 0; k < N; ++k) {
            sortie.low[k] = clamped(bounds_->min[k] * fine_one, -tame_place, tame_place + 1);
            sortie.high[k] = clamped(saturate(i64{bounds_->max[k]} - 1) * fine_one, -tame_place - 1, tame_place);
            if (bounds_->empty() || sortie.high[k] < sortie.low[k]) sortie.low[k] = 1, sortie.high[k] = 0;
        }
        store.fly(sortie, goals);
    }

    /// The whole rule of a step, for a plain shot.
    SALVO_NOINLINE void look(Store<N>& store, u32 slot, Events& out) const noexcept {
        const Vec<N> from = store.pos(slot), vel = store.record(slot).vel, to = from + vel;
        if (ends(store, slot, from, to, fine(vel), out)) return;
        store.launch(slot, from, to, calm_steps(store, slot, from, to));
    }

    /// The same for a shot with an alarm, perhaps, or a flight.
    SALVO_NOINLINE void look_closely(Store<N>& store, u32 slot, std::span<const Vec<N>> goals,
                                     Events& out) const noexcept {
        Record<N>& record = store.record(slot);
        if (record.moving && !store.due(slot)) return;  // its convoy has moved it
        Extra<N>* const alarmed = record.extra && store.extras()[slot].armed ? &store.extras()[slot] : nullptr;
        const Vec<N> from = store.pos(slot);
        Vec<N> to = from + record.vel;
        Fine<N> vel = fine(record.vel);

        if (record.moving) {
            Flight<N>& flight = store.flights().edit(slot);
            flight.waited = flight.rules.delay != 0;
            store.wake(slot);
            if (flight.waited) {
                --flight.rules.delay, ++record.expiry;
                if (alarmed != nullptr) ++alarmed->alarm;
                return store.launch(slot, from, from, 0);
            }
            if (life(store, slot) != 0) flight.advance(goals);
            to = whole(flight.pos), vel = flight.vel;
        }
        if (ends(store, slot, from, to, vel, out)) return;

        const u32 next = store.now() + 1;
        u32 calm =
            record.moving ? lesser(life(store, slot) - 1, Store<N>::most_calm) : calm_steps(store, slot, from, to);
        if (alarmed != nullptr && alarmed->alarm == next)
            *out.alarms++ = store.roster().id(slot), alarmed->armed = false;
        else if (alarmed != nullptr)
            calm = lesser(calm, alarmed->alarm - next - 1);
        if (record.moving && !(calm != 0 && bounds_->contains(to) && store.flights().board(slot, next + calm)))
            calm = 0;
        store.launch(slot, from, to, calm);
    }

    [[nodiscard]] SALVO_INLINE static u32 life(const Store<N>& store, u32 slot) noexcept {
        return store.record(slot).mortal ? store.record(slot).expiry - store.now() : UINT32_MAX;
    }

    /// Ends the shot if it has no life for this step, or the step leaves the bounds, and says whether it did.
    SALVO_INLINE bool ends(Store<N>& store, u32 slot, Vec<N> from, Vec<N> to, const Fine<N>& vel,
                           Events& out) const noexcept {
        const bool expired = life(store, slot) == 0;
        if (!expired) {
            if (bounds_->contains(to)) return false;
            const Span<N> swept = Path<N>{from, to, store.half(slot)}.swept();
            if (swept.overlaps(*bounds_) || (store.options().fly_in && flying_in(swept, vel))) return false;
        }
        *out.ended++ = {store.roster().id(slot), expired ? End::expired : End::left, expired ? from : to, whole(vel),
                        store.tag(slot)};
        store.release(slot);
        return true;
    }

    /// Whether it moves toward the bounds along every axis on which it is outside them.
    [[nodiscard]] bool flying_in(const Span<N>& swept, const Fine<N>& vel) const noexcept {
        return !bounds_->empty() && on_all_axes<N>([&](std::size_t k) {
            return (swept.max[k] > bounds_->min[k] || vel[k] > 0) && (swept.min[k] < bounds_->max[k] || vel[k] < 0);
        });
    }

    /// How many steps after this one a straight shot can take with no look.
    [[nodiscard]] SALVO_INLINE u32 calm_steps(const Store<N>& store, u32 slot, Vec<N> from, Vec<N> to) const noexcept {
        const Vec<N> vel = store.record(slot).vel;
        if (!bounds_->contains(to) || !on_all_axes<N>([&](std::size_t k) { return i64{to[k]} - from[k] == vel[k]; }))
            return 0;
        return lesser(life(store, slot) - 1, slot / block_size >= stale_ ? steps_inside(to, vel) : UINT32_MAX);
    }

    /// How many steps keep a point that is inside the bounds there.
    [[nodiscard]] u32 steps_inside(Vec<N> pos, Vec<N> vel) const noexcept {
        u32 steps = UINT32_MAX;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            // Flipping every bit mirrors the axis, which spares a branch on the direction.
            const auto flip = static_cast<u32>(vel[k] >> 31), speed = (static_cast<u32>(vel[k]) ^ flip) - flip;
            const u32 wall =
                (static_cast<u32>(bounds_->min[k]) & flip) | (static_cast<u32>(bounds_->max[k] - 1) & ~flip);
            if (speed != 0) steps = lesser(steps, ((wall ^ flip) - (static_cast<u32>(pos[k]) ^ flip)) / speed);
        }
        return steps;
    }

    std::optional<Span<N>> bounds_;  ///< Those of the last step.
    u32 stale_ = 0;                  ///< The leading blocks whose due ticks do not allow for `bounds_`.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
