// Motions of one kind, in rows that a kernel can move.
#pragma once

#include "../storage/wake_times.hpp"
#include "batch_rows.hpp"
#include "homing.hpp"

#define SALVO_KERNELS "../motion/batch.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A batch only makes things faster. A member's row holds the numbers that change, and each step either gives exactly
/// what `MotionState::advance` would, or leaves the row alone and wakes the shot. The order of rows is not state.
///
/// A member among many of its kind is kept *in place*, in the row of its own slot, so that rows and tracks stream
/// through the lanes together. The others are *packed* into the rows after those, however scattered their slots are.
template <std::size_t N, class Rows>
class MotionBatch {
public:
    MotionBatch() = default;
    explicit MotionBatch(u32 capacity)
        : first_packed_(blocks_for(capacity) * block_size), most_packed_(capacity / 2), in_place_(capacity),
          groups_(capacity == 0 ? 0 : groups_for(first_packed_ + most_packed_ + rows_ahead)), slots_(most_packed_) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const MotionBatch& other) noexcept {
        counts_ = other.counts_;
        in_place_.copy_from(other.in_place_);
        slots_.copy_from(other.slots_, counts_.packed);
        in_place_.each_block([&](u32 block, u64 /*members*/) {
            groups_.copy_from(other.groups_, groups_for(block * block_size), groups_for(block_size));
        });
        groups_.copy_from(other.groups_, groups_for(first_packed_), groups_for(counts_.packed));
    }

    [[nodiscard]] u32 size() const noexcept { return counts_.all; }

    void clear() noexcept {
        counts_ = {};
        in_place_.clear();
    }

    [[nodiscard]] SALVO_INLINE Row<N, const Rows> operator[](u32 row) const noexcept { return {groups_.data(), row}; }

    /// Calls `take(bit, way)` for each member that is kept in place in a block, and gives those members.
    template <class Take>
    SALVO_INLINE u64 each_way(u32 block, Take take) const noexcept {
        const u64 members = in_place_.in_block(block);
        for (u64 rest = members; rest != 0;) {
            const u32 first = take_run<rows_a_group>(rest);
            const Rows* const group = &groups_[groups_for(block * block_size + first)];
            prefetch(group[rows_ahead / rows_a_group].way);
            SALVO_UNROLL
            for (u32 i = 0; i < rows_a_group; ++i)
                if ((members & bit_of(first + i)) != 0) take(first + i, Row<N, const Rows>(group, i).way());
        }
        return members;
    }

    /// Takes a state that has just advanced, and for which `can_batch` holds. Gives its row.
    u32 join(u32 slot, const MotionState<N>& state, u32 until, bool among_many) noexcept {
        u32 row = slot;
        if (among_many || counts_.packed == most_packed_) {
            if (!in_place_.has_near<rows_a_group>(slot)) groups_.zero(row / rows_a_group, 1);
            in_place_.add(slot);
        } else {
            row = first_packed_ + counts_.packed;
            slots_[counts_.packed++] = slot;
            if (row % rows_a_group == 0) groups_.zero(row / rows_a_group, 1);
        }
        at(row).write(state, until);
        ++counts_.all;
        counts_.turning += at(row).turns();
        counts_.dragging += at(row).drags();
        return row;
    }

    /// Gives up a row. The last packed member moves into a packed one, so this gives the slot that the row is now for.
    u32 leave(u32 row) noexcept {
        --counts_.all;
        counts_.turning -= at(row).turns();
        counts_.dragging -= at(row).drags();
        if (row < first_packed_) {
            in_place_.remove(row);
            return row;
        }
        at(row).take(at(first_packed_ + --counts_.packed));
        return slots_[row - first_packed_] = slots_[counts_.packed];
    }

    /// Takes the coming step of each member, in its track too, or else wakes it.
    void advance(BatchStep<N>& step, std::span<const Vec<N>> goals, Tracks<N>* tracks, WakeTimes& wake_times) noexcept {
        if (size() == 0) return;
        step.turning = counts_.turning != 0;
        step.dragging = counts_.dragging != 0;
        in_place_.trim();
        in_place_.each_block([&](u32 block, u64 members) {
            for (const Tracks<N>& group : std::span(tracks + block * groups_a_block, groups_a_block))
                fetch_lines(group);
            const u64 moved = advance_rows(block * block_size, members, step, goals);
            SALVO_DISPATCH(extend_tracks(tracks + block * groups_a_block, moved, step));
            for (const u32 bit : SetBits{members ^ moved}) wake_times.wake_at(block * block_size + bit, step.now);
        });
        for (u32 first = 0; first < counts_.packed; first += block_size) {
            const std::span<const u32> members(&slots_[first], lesser(counts_.packed - first, block_size));
            const u64 all = first_bits(members.size()), moved = advance_rows(first_packed_ + first, all, step, goals);
            for (const u32 i : SetBits{moved}) {
                const auto lane = [i](const auto& columns) {
                    return make_vec<N>([&](std::size_t k) { return static_cast<i32>(columns[k][i]); });
                };
                tracks[members[i] / group_size].set_step(members[i], lane(step.from), lane(step.to), step.now + 1);
            }
            for (const u32 i : SetBits{all ^ moved}) wake_times.wake_at(members[i], step.now);
        }
    }

private:
    [[nodiscard]] static constexpr u32 groups_for(u32 rows) noexcept {
        return (rows + rows_a_group - 1) / rows_a_group;
    }

    [[nodiscard]] SALVO_INLINE Row<N, Rows> at(u32 row) noexcept { return {groups_.data(), row}; }

    /// Steps some of the 64 rows from `first`, and gives those that it could.
    u64 advance_rows(u32 first, u64 rows, BatchStep<N>& step, [[maybe_unused]] std::span<const Vec<N>> goals) noexcept {
        Rows* const groups = &groups_[first / rows_a_group];
        if constexpr (Rows::seeking) Homing<N>(groups, goals, step).steer(rows);
        step.scattered = first >= first_packed_;
        return SALVO_DISPATCH(step_rows(groups, rows, step));
    }

    struct Counts {
        u32 all = 0, packed = 0, turning = 0, dragging = 0;
    };

    u32 first_packed_ = 0, most_packed_ = 0;
    SlotSet in_place_;
    Buffer<Rows> groups_;
    Buffer<u32> slots_;  ///< The slot of each packed row.
    Counts counts_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
