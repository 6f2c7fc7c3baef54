// One step of a pool, at the cost of the shots that something happens to.
#pragma once

#include "simd/dispatch.hpp"
#include "store.hpp"

namespace salvo::inline v1::detail {

/// Advancing the clock moves every shot along its track. What is left is to find those that expire, leave or were
/// edited, and each shot's `due` tick says when that can first be: a step compares one column with the clock.
///
/// Those ticks are planned against the bounds. When the bounds change, every block goes stale, and a stale block has
/// its positions tested each step instead. While the bounds then hold still, a few blocks are planned again each step.
template <std::size_t N>
class Stepper {
public:
    /// Appends the shots that end to `ended`.
    void step(Store<N>& store, const Span<N>& bounds, Scratch<Ended<N>>& ended) noexcept {
        store.slots().trim();
        const u32 blocks = store.slots().blocks();
        u32 planned = lesser(stale_, blocks);  // the first block whose plans hold
        if (bounds_ && bounds != *bounds_)
            stale_ = planned = blocks;
        else
            stale_ = planned - lesser(planned, blocks / steps_to_plan + 1);
        bounds_ = bounds;

        Ended<N>* out = ended.room(store.slots().size());
        // Shots wait in line, so that each is fetched from memory while those before it are dealt with.
        u32 line[wait], joined = 0;
        const auto join = [&](u32 slot) {
            store.fetch(slot);
            if (joined >= wait) look(store, line[joined % wait], out);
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
                for (const u32 bit : SetBits{store.slots().live()[block]}) join(block * block_size + bit);
            store.scan(
                planned, blocks, [](const Blocks<N>& in, Marks& marks) { Kernels::due(in, marks); }, take);
        });
        for (u32 i = joined - lesser(joined, wait); i < joined; ++i) look(store, line[i % wait], out);
        ended.end_at(out);
        store.tick();
    }

    /// Makes every block stale, for shots whose due ticks allow for nothing but their lives.
    void forget_plans() noexcept { stale_ = UINT32_MAX; }

private:
    static constexpr u32 steps_to_plan = 64, wait = 8;

    /// The whole rule of a step, for one shot.
    SALVO_NOINLINE void look(Store<N>& store, u32 slot, Ended<N>*& out) const noexcept {
        const Record<N>& record = store.record(slot);
        const Vec<N> from = store.pos(slot), to = from + record.vel;
        const u32 life = record.mortal ? record.expiry - store.now() : UINT32_MAX;

        const bool inside = bounds_->contains(to);
        if (life == 0 || !(inside || Path<N>{from, to, store.half(slot)}.swept().overlaps(*bounds_))) {
            *out++ = {store.slots().id(slot), life == 0 ? End::expired : End::left, life == 0 ? from : to, record.vel,
                      record.tag};
            store.slots().release(slot);
            return;
        }

        const bool on_course = on_all_axes<N>([&](std::size_t k) { return i64{to[k]} - from[k] == record.vel[k]; });
        u32 calm = inside && on_course ? life - 1 : 0;
        if (calm != 0 && slot / block_size >= stale_) calm = lesser(calm, steps_inside(to, record.vel));
        store.launch(slot, from, to, calm);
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

}  // namespace salvo::inline v1::detail
