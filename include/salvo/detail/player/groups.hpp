// Slots that can be found by a key, so that an event costs only the scripts that it concerns.
#pragma once

#include "../core/bitset.hpp"

#include <bit>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A hash table in which a slot has at most one key, and a key any number of slots. Their order is not state.
class Groups {
public:
    Groups() = default;
    SALVO_COLD explicit Groups(u32 capacity)
        : members_(capacity), nodes_(capacity), first_(std::bit_ceil(capacity), SlotSet::none) {}

    /// Becomes a copy of one of the same capacity.
    SALVO_NOINLINE void copy_from(const Groups& other) noexcept {
        members_.each([&](u32 slot) { first_[bucket(nodes_[slot].key)] = SlotSet::none; });
        members_.copy_from(other.members_);
        members_.each([&](u32 slot) {
            nodes_[slot] = other.nodes_[slot];
            if (nodes_[slot].previous == SlotSet::none) first_[bucket(nodes_[slot].key)] = slot;
        });
    }

    [[nodiscard]] const SlotSet& members() const noexcept { return members_; }
    void trim() noexcept { members_.trim(); }

    /// The slot must not be a member.
    void add(u32 slot, u64 key) noexcept {
        u32& first = first_[bucket(key)];
        if (first != SlotSet::none) nodes_[first].previous = slot;
        nodes_[slot] = {key, SlotSet::none, std::exchange(first, slot)};
        members_.add(slot);
    }

    SALVO_INLINE void remove(u32 slot) noexcept {
        if (members_.has(slot)) unlink(slot);
    }

    /// Calls `visit(slot)` for each that has this key. It may remove that one, and no other.
    template <class Visit>
    SALVO_INLINE void each(u64 key, Visit visit) const {
        for (u32 next = first_[bucket(key)]; next != SlotSet::none;) {
            const u32 slot = std::exchange(next, nodes_[next].following);
            if (nodes_[slot].key == key) visit(slot);
        }
    }

private:
    struct Node {
        u64 key;
        u32 previous, following;
    };

    /// Keys that differ only in their lower halves, and by less than the capacity, never share a bucket.
    [[nodiscard]] std::size_t bucket(u64 key) const noexcept {
        return static_cast<std::size_t>(key + (key >> 32) * 0x9e37'79b9) & (first_.size() - 1);
    }

    SALVO_NOINLINE void unlink(u32 slot) noexcept {
        const Node& node = nodes_[slot];
        if (node.following != SlotSet::none) nodes_[node.following].previous = node.previous;
        (node.previous != SlotSet::none ? nodes_[node.previous].following : first_[bucket(node.key)]) = node.following;
        members_.remove(slot);
    }

    SlotSet members_;
    Buffer<Node> nodes_;
    std::vector<u32> first_;  ///< For each bucket.
};

[[nodiscard]] constexpr u64 group_key(u32 upper, u32 lower) noexcept { return u64{upper} << 32 | lower; }

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
