// Flights with no rules, which only keep their fractions. They are many, so they have a kernel of their own.
#pragma once

#include "buffer.hpp"
#include "flight.hpp"
#include "simd/dispatch.hpp"

namespace salvo::inline SALVO_ABI::detail {

/// As with a Convoy, this only makes things faster, and each step gives exactly what `Flight::advance` would. A flight
/// stays in its slot's lane, beside its track, so joining and leaving move no other.
template <std::size_t N>
class Coasters {
public:
    Coasters() = default;
    explicit Coasters(u32 capacity) : groups_(blocks_for(capacity) * groups_a_block), members_(blocks_for(capacity)) {}

    /// Whether these numbers are small enough that the next step cannot overflow.
    [[nodiscard]] SALVO_INLINE static bool tame(const Fine<N>& pos, const Fine<N>& vel) noexcept {
        return on_all_axes<N>(
            [&](std::size_t k) { return magnitude(pos[k]) <= tame_place && magnitude(vel[k]) <= tame_speed; });
    }

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Coasters& other) noexcept {
        blocks_ = other.blocks_;
        members_.copy_from(other.members_, blocks_), groups_.copy_from(other.groups_, blocks_ * groups_a_block);
    }

    void clear() noexcept { blocks_ = 0; }

    SALVO_INLINE void join(u32 slot, const Fine<N>& pos, const Fine<N>& vel, u32 until) noexcept {
        for (; blocks_ <= slot / block_size; ++blocks_) members_[blocks_] = 0;
        u64& members = members_[slot / block_size];
        const u32 lane = slot % group_size;
        if (static_cast<std::uint8_t>(members >> (slot - lane) % block_size) == 0) groups_.zero(slot / group_size, 1);
        members |= bit_of(slot);

        CoastingGroup<N>& group = groups_[slot / group_size];
        group.member[lane] = UINT32_MAX, group.until[lane] = until;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            group.units.axis[k][lane] = static_cast<u32>((pos[k] + fine_one / 2) >> 32);
            group.rest.axis[k][lane] = static_cast<u32>(pos[k]);
        }
        set_vel(slot, vel);
    }

    void leave(u32 slot) noexcept {
        members_[slot / block_size] &= ~bit_of(slot);
        groups_[slot / group_size].member[slot % group_size] = 0;
    }

    [[nodiscard]] SALVO_INLINE Fine<N> pos(u32 slot) const noexcept {
        const Vec<N> units = groups_[slot / group_size].units.get(slot),
                     rest = groups_[slot / group_size].rest.get(slot);
        return make_axes<N>([&](std::size_t k) { return units[k] * fine_one + rest[k]; });
    }

    [[nodiscard]] SALVO_INLINE Fine<N> vel(u32 slot) const noexcept {
        const CoastingGroup<N>& group = groups_[slot / group_size];
        const Vec<N> high = group.vel_high.get(slot), low = group.vel_low.get(slot);
        return make_axes<N>([&](std::size_t k) { return high[k] * fine_one + static_cast<u32>(low[k]); });
    }

    SALVO_INLINE void set_vel(u32 slot, const Fine<N>& vel) noexcept {
        CoastingGroup<N>& group = groups_[slot / group_size];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            group.vel_high.axis[k][slot % group_size] = static_cast<u32>(vel[k] >> 32);
            group.vel_low.axis[k][slot % group_size] = static_cast<u32>(vel[k]);
        }
    }

    /// Takes the coming step, in the tracks too. Calls `overshot(slot)` for each flight whose step was not the
    /// kernel's to take, which must then leave.
    template <class Overshot>
    SALVO_INLINE void fly(const Sortie<N>& sortie, Tracks<N>* tracks, Overshot overshot) noexcept {
        while (blocks_ != 0 && members_[blocks_ - 1] == 0) --blocks_;
        for (u32 block = 0; block < blocks_; ++block) {
            if (members_[block] == 0) continue;
            const u32 first = block * groups_a_block;
            const u64 over = with_kernels([&]<class Kernels>(Kernels) {
                return Kernels::coast(&groups_[first], tracks + first, members_[block], sortie);
            });
            for (const u32 bit : SetBits{over}) overshot(block * block_size + bit);
        }
    }

private:
    Buffer<CoastingGroup<N>> groups_;
    Buffer<u64> members_;
    u32 blocks_ = 0;  ///< Those of `members_` that are initialised.
};

}  // namespace salvo::inline SALVO_ABI::detail
