// Motions that only add: they keep their fractions, and perhaps fall. They are common, so they have their own kernel.
#pragma once

#include "../storage/wake_times.hpp"
#include "batch_rows.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// 64-bit numbers for eight slots, cut up for 32-bit lanes.
template <std::size_t N>
struct SplitColumns {
    Columns<N> high, low;
};

/// The members among eight slots. The low half of a position counts as signed, so its high half is rounded.
template <std::size_t N>
struct BallisticGroup {
    SplitColumns<N> pos, vel;
    u32 until[group_size];  ///< The tick whose step is not the kernel's to take.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../motion/ballistic_batch.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Like a MotionBatch, this only makes things faster, and each step gives exactly what `MotionState::advance` would.
/// A member stays in its slot's lane, beside its track, so joining and leaving move no other.
template <std::size_t N>
class BallisticBatch {
public:
    BallisticBatch() = default;
    explicit BallisticBatch(u32 capacity)
        : groups_(blocks_for(capacity) * groups_a_block), accels_(blocks_for(capacity) * groups_a_block),
          members_(capacity), falling_(capacity) {}

    /// Whether these numbers are small enough that the next step cannot overflow.
    [[nodiscard]] SALVO_INLINE static bool overflow_safe(const Fine<N>& pos, const Fine<N>& vel) noexcept {
        return on_all_axes<N>(
            [&](std::size_t k) { return magnitude(pos[k]) <= safe_position && magnitude(vel[k]) <= safe_speed; });
    }

    /// Whether a motion has no rule but an `accel`, and one too weak to overflow in the 2^16 ticks that it may sleep.
    [[nodiscard]] static bool only_falls(const MotionState<N>& state) noexcept {
        const Motion<N>& rules = state.rules;
        return rules.turn == 0 && rules.seek == 0 && rules.thrust == Fixed{} && rules.keep == Fixed{1} &&
               !state.limited() && !is_zero(state.vel) &&
               on_all_axes<N>([&](std::size_t k) { return magnitude(rules.accel[k].raw()) <= safe_speed >> 16; });
    }

    /// Becomes a copy of one of the same capacity.
    void copy_from(const BallisticBatch& other) noexcept {
        members_.copy_from(other.members_);
        falling_.copy_from(other.falling_);
        groups_.copy_from(other.groups_, members_.blocks() * groups_a_block);
        accels_.copy_from(other.accels_, falling_.blocks() * groups_a_block);
    }

    void clear() noexcept {
        members_.clear();
        falling_.clear();
    }

    SALVO_INLINE void join(u32 slot, const Fine<N>& pos, const Fine<N>& vel, u32 until) noexcept {
        if (!members_.has_near<group_size>(slot)) groups_.zero(slot / group_size, 1);
        members_.add(slot);
        groups_[slot / group_size].until[slot % group_size] = until;
        set_pos(slot, pos);
        set_vel(slot, vel);
    }

    /// Gives one that has just joined an `accel`.
    void set_accel(u32 slot, const Fine<N>& accel) noexcept {
        if (!falling_.has_near<block_size>(slot)) accels_.zero(slot / block_size * groups_a_block, groups_a_block);
        falling_.add(slot);
        put(accels_[slot / group_size], slot, accel);
    }

    void leave(u32 slot) noexcept {
        members_.remove(slot);
        if (falling(slot)) {
            falling_.remove(slot);
            put(accels_[slot / group_size], slot, {});
        }
    }

    [[nodiscard]] bool falling(u32 slot) const noexcept { return falling_.has(slot); }

    [[nodiscard]] SALVO_INLINE Fine<N> pos(u32 slot) const noexcept {
        const Vec<N> high = groups_[slot / group_size].pos.high.get(slot),
                     low = groups_[slot / group_size].pos.low.get(slot);
        return make_axes<N>([&](std::size_t k) { return high[k] * fine_one + low[k]; });
    }
    [[nodiscard]] SALVO_INLINE Fine<N> vel(u32 slot) const noexcept {
        return get(groups_[slot / group_size].vel, slot);
    }
    [[nodiscard]] Fine<N> accel(u32 slot) const noexcept {
        return falling(slot) ? get(accels_[slot / group_size], slot) : Fine<N>{};
    }

    SALVO_INLINE void set_vel(u32 slot, const Fine<N>& vel) noexcept { put(groups_[slot / group_size].vel, slot, vel); }

    /// Takes the coming step of each member, in its track too, or else wakes it.
    void advance(const BatchStep<N>& step, Tracks<N>* tracks, WakeTimes& wake_times) noexcept {
        members_.trim();
        falling_.trim();
        members_.each_block([&](u32 block, u64 members) {
            const u32 first = block * groups_a_block;
            const u64 over =
                falling_.in_block(block) == 0
                    ? SALVO_DISPATCH(step_ballistic(&groups_[first], nullptr, tracks + first, members, step))
                    : SALVO_DISPATCH(step_ballistic(&groups_[first], &accels_[first], tracks + first, members, step));
            for (const u32 bit : SetBits{over}) {
                step_back(block * block_size + bit, tracks, step.now);
                wake_times.wake_at(block * block_size + bit, step.now);
            }
        });
    }

private:
    [[nodiscard]] SALVO_INLINE static Fine<N> get(const SplitColumns<N>& from, u32 slot) noexcept {
        const Vec<N> high = from.high.get(slot), low = from.low.get(slot);
        return make_axes<N>([&](std::size_t k) { return high[k] * fine_one + static_cast<u32>(low[k]); });
    }

    SALVO_INLINE static void put(SplitColumns<N>& to, u32 slot, const Fine<N>& v, i64 rounding = 0) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            to.high.axis[k][slot % group_size] = static_cast<u32>((v[k] + rounding) >> 32);
            to.low.axis[k][slot % group_size] = static_cast<u32>(v[k]);
        }
    }

    SALVO_INLINE void set_pos(u32 slot, const Fine<N>& pos) noexcept {
        put(groups_[slot / group_size].pos, slot, pos, fine_one / 2);
    }

    /// Undoes a member's step. The kernel moves them all, since that costs less than holding one back.
    void step_back(u32 slot, Tracks<N>* tracks, u32 now) noexcept {
        const auto less = [](const Fine<N>& a, const Fine<N>& b) {
            return make_axes<N>([&](std::size_t k) { return a[k] - b[k]; });
        };
        const Fine<N> was = less(pos(slot), vel(slot));
        set_pos(slot, was);
        set_vel(slot, less(vel(slot), accel(slot)));
        tracks[slot / group_size].set_step(slot, whole(was), whole(was), now);
    }

    Buffer<BallisticGroup<N>> groups_;
    Buffer<SplitColumns<N>> accels_;  ///< Whole blocks, where any member falls. Zero for the others there.
    SlotSet members_, falling_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
