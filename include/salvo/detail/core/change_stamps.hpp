// Lets a copy skip the parts that it has already. A rollback copies a pool many times, and little of it has changed.
#pragma once

#include "bitset.hpp"

#include <atomic>
#include <memory>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A stamp for each part of some memory. Owners that have been copied from one another are a family, in which no stamp
/// is given out twice. So where two of a family have the same stamp, they have the same part.
class ChangeStamps {
public:
    ChangeStamps() = default;
    explicit ChangeStamps(u32 parts) : stamps_(parts), family_(parts == 0 ? nullptr : std::make_shared<Family>(0)) {}

    /// Records that a part which is in use has changed.
    SALVO_INLINE void mark(u32 part) noexcept {
        if (next_ % run == 0) [[unlikely]]
            take_run_of_stamps();
        stamps_[part] = next_++;
    }

    /// The same, for a part that may be the next to come into use.
    SALVO_INLINE void use(u32 part) noexcept {
        mark(part);
        used_ = greater(used_, part + 1);
    }

    /// Records that the first `count` have changed, and that no others are in use.
    void mark_first(u32 count) noexcept {
        used_ = count;
        for (u32 part = 0; part < count; ++part) mark(part);
    }

    /// Records that only the first `count` are still in use.
    void keep_first(u32 count) noexcept { used_ = lesser(used_, count); }

    /// Calls `copy(part)` for each part that may differ from the other's, and takes its stamps.
    template <class Copy>
    SALVO_INLINE void copy_from(const ChangeStamps& other, Copy copy) noexcept {
        const u32 known = family_ == other.family_ ? lesser(used_, other.used_) : 0;
        if (family_ != other.family_) {
            family_ = other.family_;
            next_ = 0;
        }
        used_ = other.used_;
        for (u32 first = 0; first < used_; first += block_size) {
            const u32 count = lesser(used_ - first, block_size),
                      compared = clamped(known, first, first + count) - first;
            const u64 *const ours = &stamps_[first], *const theirs = &other.stamps_[first];
            if (compared == count && std::memcmp(ours, theirs, count * sizeof(u64)) == 0) continue;
            u64 same = 0;
            for (u32 i = 0; i < compared; ++i) same |= u64{ours[i] == theirs[i]} << i;
            for (const u32 i : SetBits{first_bits(count) ^ same}) copy(first + i);
            stamps_.copy_from(other.stamps_, first, count);
        }
    }

private:
    using Family = std::atomic<std::size_t>;  ///< The runs that it has given out. Its members may be on any threads.
    static constexpr u64 run = u64{1} << (sizeof(std::size_t) == 8 ? 16 : 32);

    SALVO_NOINLINE void take_run_of_stamps() noexcept {
        next_ = run * family_->fetch_add(1, std::memory_order_relaxed);
    }

    Buffer<u64> stamps_;
    std::shared_ptr<Family> family_;
    u64 next_ = 0;
    u32 used_ = 0;
};

/// One stamp for a whole thing, which its copies take along.
class Revision {
public:
    /// Records a change. Only the first allocates.
    void renew() {
        if (!family_) family_ = std::make_shared<std::atomic<std::size_t>>(0);
        number_ = family_->fetch_add(1, std::memory_order_relaxed);
    }

    /// Whether it is certain that the two things are the same.
    [[nodiscard]] bool matches(const Revision& other) const noexcept {
        return family_ && family_ == other.family_ && number_ == other.number_;
    }

private:
    std::shared_ptr<std::atomic<std::size_t>> family_;
    std::size_t number_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
