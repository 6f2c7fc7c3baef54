// A set of numbers for the work of one call.
#pragma once

#include "buffer.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds any key but UINT64_MAX. Unlike `std::unordered_set`, it keeps its memory when it is cleared.
class KeySet {
public:
    void clear() noexcept {
        table_.clear();
        count_ = 0;
    }

    [[nodiscard]] bool has(u64 key) const noexcept { return count_ != 0 && table_[place(key)] != 0; }

    /// Says whether it is new.
    bool add(u64 key) {
        if (2 * count_ >= table_.size()) grow();
        const bool is_new = std::exchange(table_[place(key)], key + 1) == 0;
        count_ += is_new;
        return is_new;
    }

private:
    /// Where a key is, or would go. An entry is its key plus 1, so that 0 is empty.
    [[nodiscard]] std::size_t place(u64 key) const noexcept {
        const std::size_t mask = table_.size() - 1;
        auto at = static_cast<std::size_t>(key * 0x9e37'79b9'7f4a'7c15 >> 32) & mask;
        while (table_[at] != 0 && table_[at] != key + 1) at = (at + 1) & mask;
        return at;
    }

    SALVO_COLD void grow() {
        old_.clear();
        for (const u64 entry : table_.all())
            if (entry != 0) old_.push(entry);
        table_.remake_zeroed(greater<std::size_t>(16, 2 * table_.size()));
        for (const u64 entry : old_.all()) table_[place(entry - 1)] = entry;
    }

    Scratch<u64> table_, old_;
    std::size_t count_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
