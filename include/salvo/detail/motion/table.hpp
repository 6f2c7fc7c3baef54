// Where a pool keeps its shots' motions, and which batch moves each.
#pragma once

#include "ballistic_batch.hpp"
#include "batch.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A state that is in a batch is out of date here, since the batch holds the numbers that change.
template <std::size_t N>
class MotionTable {
public:
    MotionTable() = default;
    explicit MotionTable(u32 capacity)
        : states_(capacity), places_(capacity), members_(capacity), ballistic_(capacity), free_(capacity),
          steered_(capacity), seeking_(capacity) {}

    /// About how much memory it reserves for each slot. A MotionBatch has half as many rows again as slots.
    static constexpr std::size_t bytes_a_slot =
        sizeof(MotionState<N>) + 8 + (sizeof(BallisticGroup<N>) + sizeof(SplitColumns<N>)) / group_size +
        (sizeof(FreeRows<N>) + sizeof(SteeredRows<N>) + sizeof(SeekingRows<N>)) * 3 / 2 / rows_a_group + 6;

    /// Becomes a copy of one of the same capacity.
    void copy_from(const MotionTable& other) noexcept {
        members_.copy_from(other.members_);
        members_.each([&](u32 slot) {
            states_[slot] = other.states_[slot];
            places_[slot] = other.places_[slot];
        });
        ballistic_.copy_from(other.ballistic_);
        free_.copy_from(other.free_);
        steered_.copy_from(other.steered_);
        seeking_.copy_from(other.seeking_);
    }

    void clear() noexcept {
        members_.clear();
        ballistic_.clear();
        free_.clear();
        steered_.clear();
        seeking_.clear();
    }

    /// Whether it is certain that no shot has a motion.
    [[nodiscard]] bool unused() const noexcept { return members_.blocks() == 0; }
    /// The slots of a block that have one.
    [[nodiscard]] u64 in_block(u32 block) const noexcept { return members_.in_block(block); }

    SALVO_INLINE void fetch(u32 slot) const noexcept {
        if (!members_.has(slot)) return;
        fetch_lines(states_[slot]);
        prefetch(&places_[slot]);
    }

    SALVO_INLINE void add(u32 slot, const MotionState<N>& state) noexcept {
        members_.add(slot);
        places_[slot] = {0, Batch::none};
        states_[slot] = state;
    }

    void remove(u32 slot) noexcept;

    [[nodiscard]] const Motion<N>& rules(u32 slot) const noexcept { return states_[slot].rules; }
    [[nodiscard]] bool harmless(u32 slot) const noexcept { return states_[slot].harmless(); }

    [[nodiscard]] MotionState<N> get(u32 slot) const noexcept {
        MotionState<N> state = states_[slot];
        read_batch(slot, state);
        return state;
    }

    [[nodiscard]] Fine<N> vel(u32 slot) const noexcept;
    [[nodiscard]] Fine<N> heading(u32 slot) const noexcept { return get(slot).pointing(); }

    /// Calls `take(bit, way)` for each motion of a block, with a vector of any length along its heading.
    template <class Take>
    SALVO_INLINE void each_way(u32 block, Take take) const noexcept {
        const u64 in_place =
            free_.each_way(block, take) | steered_.each_way(block, take) | seeking_.each_way(block, take);
        for (const u32 bit : SetBits{in_block(block) ^ in_place}) take(bit, way(block * block_size + bit));
    }

    /// Takes a motion out of its batch, and gives its state. From then on only the general step moves it.
    MotionState<N>& unbatch(u32 slot) noexcept {
        read_batch(slot, states_[slot]);
        leave(slot);
        return states_[slot];
    }

    /// `MotionState::set_velocity` for a motion that can stay in the ballistic batch. Says whether this one could.
    SALVO_INLINE bool set_ballistic_velocity(u32 slot, const Fine<N>& vel, const Fine<N>& if_still) noexcept {
        if (!is_ballistic(slot) || ballistic_.falling(slot) || !BallisticBatch<N>::overflow_safe({}, vel)) return false;
        if (is_zero(vel)) states_[slot].heading = if_still;
        ballistic_.set_vel(slot, vel);
        return true;
    }

    /// Has a batch take the steps of a motion that is in none, up to the tick `until`. Says whether one could.
    bool batch(u32 slot, u32 until) noexcept {
        const MotionState<N>& state = states_[slot];
        const Fine<N> accel = MotionState<N>::raw(state.rules.accel);
        Place& place = places_[slot];
        if (!state.steered && BallisticBatch<N>::overflow_safe(state.pos, state.vel) &&
            (is_zero(accel) || (neighbours(slot) >= block_size / 4 && BallisticBatch<N>::only_falls(state)))) {
            place.batch = Batch::ballistic;
            ballistic_.join(slot, state.pos, state.vel, until);
            if (!is_zero(accel)) ballistic_.set_accel(slot, accel);
            return true;
        }
        if (!can_batch(state)) return false;
        place.batch = !state.steered ? Batch::free : state.rules.seek == 0 ? Batch::steered : Batch::seeking;
        place.row = with_batch(*this, slot, [&](auto& chosen, u32) {
            // Keeping members in place pays if about half of a block is.
            const u32 others = free_.size() + steered_.size() + seeking_.size() - chosen.size();
            return chosen.join(slot, state, until, neighbours(slot) >= 44 && chosen.size() >= 3 * others);
        });
        return true;
    }

    /// Takes the coming step of each motion that is in a batch, in its track too, or else wakes it.
    void advance(BatchStep<N>& step, std::span<const Vec<N>> goals, Tracks<N>* tracks, WakeTimes& wake_times) noexcept {
        members_.trim();
        ballistic_.advance(step, tracks, wake_times);
        free_.advance(step, goals, tracks, wake_times);
        steered_.advance(step, goals, tracks, wake_times);
        seeking_.advance(step, goals, tracks, wake_times);
    }

private:
    enum class Batch : u32 { none, ballistic, free, steered, seeking };
    struct Place {
        u32 row;
        Batch batch;
    };

    [[nodiscard]] bool is_ballistic(u32 slot) const noexcept { return places_[slot].batch == Batch::ballistic; }
    /// Whether it is in one of the three MotionBatch.
    [[nodiscard]] bool has_row(u32 slot) const noexcept { return places_[slot].batch > Batch::ballistic; }
    /// The number of motions in its block.
    [[nodiscard]] u32 neighbours(u32 slot) const noexcept { return count_bits(in_block(slot / block_size)); }

    /// Calls `work(batch, row)` for a motion that has a row.
    template <class Self, class Work>
    SALVO_INLINE static auto with_batch(Self& self, u32 slot, Work work) {
        const Place place = self.places_[slot];
        if (place.batch == Batch::free) return work(self.free_, place.row);
        if (place.batch == Batch::steered) return work(self.steered_, place.row);
        return work(self.seeking_, place.row);
    }

    [[nodiscard]] SALVO_INLINE Fine<N> way(u32 slot) const noexcept {
        if (is_ballistic(slot)) return is_zero(ballistic_.vel(slot)) ? still_heading(slot) : ballistic_.vel(slot);
        if (has_row(slot)) return with_batch(*this, slot, [](auto& batch, u32 row) { return batch[row].way(); });
        return is_zero(states_[slot].heading) ? states_[slot].vel : states_[slot].heading;
    }

    /// The heading of a ballistic motion whose velocity is zero. One that falls came to a stop against its `accel`.
    [[nodiscard]] SALVO_NOINLINE Fine<N> still_heading(u32 slot) const noexcept {
        if (!ballistic_.falling(slot)) return states_[slot].heading;
        const Fine<N> accel = ballistic_.accel(slot);
        return heading_of(make_axes<N>([&](std::size_t k) { return -accel[k]; }));
    }

    /// Brings a state up to date with its batch.
    void read_batch(u32 slot, MotionState<N>& state) const noexcept;

    void leave(u32 slot) noexcept {
        if (is_ballistic(slot)) ballistic_.leave(slot);
        if (has_row(slot)) with_batch(*this, slot, [&](auto& batch, u32 row) { places_[batch.leave(row)].row = row; });
        places_[slot].batch = Batch::none;
    }

    Buffer<MotionState<N>> states_;
    Buffer<Place> places_;
    SlotSet members_;
    BallisticBatch<N> ballistic_;
    MotionBatch<N, FreeRows<N>> free_;
    MotionBatch<N, SteeredRows<N>> steered_;
    MotionBatch<N, SeekingRows<N>> seeking_;
};

template <std::size_t N>
void MotionTable<N>::remove(u32 slot) noexcept {
    leave(slot);
    members_.remove(slot);
}

template <std::size_t N>
Fine<N> MotionTable<N>::vel(u32 slot) const noexcept {
    if (is_ballistic(slot)) return ballistic_.vel(slot);
    if (!has_row(slot)) return states_[slot].vel;
    return with_batch(*this, slot, [](auto& batch, u32 row) { return batch[row].vel(); });
}

template <std::size_t N>
void MotionTable<N>::read_batch(u32 slot, MotionState<N>& state) const noexcept {
    if (is_ballistic(slot)) {
        state.pos = ballistic_.pos(slot);
        state.vel = ballistic_.vel(slot);
        state.heading = is_zero(state.vel) ? still_heading(slot) : Fine<N>{};
    }
    if (has_row(slot)) with_batch(*this, slot, [&](auto& batch, u32 row) { batch[row].read(state); });
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class MotionTable<2>;
SALVO_INSTANTIATE template class MotionTable<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
