// The rules of a pool's motions. Shots with the same rules share one copy, which stays in cache.
#pragma once

#include "../core/change_stamps.hpp"
#include "rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Which shots share is not state: rules that are equal may be held twice.
template <std::size_t N>
class SharedRules {
public:
    struct Entry {
        MotionRules<N> rules;
        u32 users;
        u32 next_free;
    };

    SharedRules() = default;
    /// A shot holds its old rules while it takes new ones, so there is one to spare.
    explicit SharedRules(u32 capacity) : entries_(capacity + (capacity != 0)), changes_(capacity + (capacity != 0)) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const SharedRules& other) noexcept {
        changes_.copy_from(other.changes_, [&](u32 index) { entries_[index] = other.entries_[index]; });
        used_ = other.used_;
        may_be_rare_ = other.may_be_rare_;
        first_free_ = other.first_free_;
        std::memcpy(recent_, other.recent_, sizeof recent_);
    }

    void clear() noexcept {
        changes_.mark_first(0);
        used_ = 0;
        first_free_ = none;
        may_be_rare_ = false;
    }

    [[nodiscard]] bool may_be_rare() const noexcept { return may_be_rare_; }
    [[nodiscard]] const Entry* data() const noexcept { return entries_.data(); }
    [[nodiscard]] const MotionRules<N>& operator[](u32 index) const noexcept { return entries_[index].rules; }

    /// Gives the index of the rules of `motion`, which are kept until they are dropped.
    u32 take(const Motion<N>& motion) noexcept {
        const Motion<N> lasting = lasting_part(motion);
        u32& index = recent_[hash(lasting) >> (64 - recent_bits)];
        if (index >= used_ || entries_[index].users == 0 || entries_[index].rules.given != lasting) {
            index = first_free_ != none ? std::exchange(first_free_, entries_[first_free_].next_free) : used_++;
            entries_[index] = {MotionRules<N>::of(lasting), 0, none};
            may_be_rare_ |= entries_[index].rules.rare;
        }
        share(index);
        return index;
    }

    SALVO_INLINE void share(u32 index) noexcept {
        ++entries_[index].users;
        changes_.use(index);
    }

    void drop(u32 index) noexcept {
        if (--entries_[index].users == 0) entries_[index].next_free = std::exchange(first_free_, index);
        changes_.mark(index);
    }

private:
    static constexpr u32 none = UINT32_MAX, recent_bits = 9;

    [[nodiscard]] static u64 hash(const Motion<N>& motion) noexcept {
        u64 sum = 0;
        SALVO_UNROLL
        for (const i64 number : {motion.accel[0].raw() ^ motion.turn, motion.accel[N - 1].raw() ^ motion.seek,
                                 motion.thrust.raw() ^ (motion.min_speed.raw() >> 7), motion.keep.raw() ^ motion.goal,
                                 motion.max_speed.value_or(Fixed{}).raw() ^ motion.pull.raw() ^ motion.drag.raw() ^
                                     motion.drift[0] ^ motion.reach ^ motion.restitution.value_or(Fixed{}).raw()})
            sum = (std::rotl(sum, 29) + static_cast<u64>(number)) * 0x9e37'79b9'7f4a'7c15;
        return sum;
    }

    Buffer<Entry> entries_;
    ChangeStamps changes_;
    u32 used_ = 0, first_free_ = none;
    bool may_be_rare_ = false;
    u32 recent_[1 << recent_bits]{};  ///< By hash, the last rules that were taken.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
