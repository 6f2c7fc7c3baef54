// Which targets each shot has struck, for `once` and `rehit`. It is exact in any crowd.
#pragma once

#include "../../target.hpp"
#include "../core/bitset.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The most that `Options::keys` can reserve.
inline constexpr u32 most_keys = 256;

/// Who a target is to a shot: its key with `key_is_given` set, or else its index.
using Key = u64;
inline constexpr Key key_is_given = Key{1} << 32, key_is_grazed = Key{1} << 33;

[[nodiscard]] constexpr Key key_of(std::optional<u32> key, u32 index) noexcept {
    return key ? key_is_given | *key : index;
}

/// What a shot remembers of a strike. A sensor often has its body's key, and grazing it must not spare the body.
[[nodiscard]] constexpr Key key_to_remember(Key key, Role role) noexcept {
    return role == Role::sensor && (key & key_is_given) != 0 ? key | key_is_grazed : key;
}

/// A view of what one shot remembers.
struct Struck {
    std::span<const Key> keys{};  ///< The oldest first.
    /// For a long list, a hash table of places in it, counted from 1.
    std::span<const u32> index{};

    /// Whether the shot passes through such a target.
    [[nodiscard]] SALVO_INLINE bool covers(Key key, Role role = Role::body) const noexcept {
        if (keys.empty()) return false;
        const Key grazed = key_to_remember(key, role);
        if (!index.empty()) return index[bucket(key)] != 0 || index[bucket(grazed)] != 0;
        bool found = false;
        for (const Key known : keys) found |= known == key || known == grazed;
        return found;
    }

    /// Where a key is in the index, or would go.
    [[nodiscard]] SALVO_NOINLINE std::size_t bucket(Key key) const noexcept {
        auto at = static_cast<std::size_t>((key * 0x9e37'79b9'7f4a'7c15 >> 32) * index.size() >> 32);
        while (index[at] != 0 && keys[index[at] - 1] != key) at = at + 1 == index.size() ? 0 : at + 1;
        return at;
    }
};

/// Each shot that remembers anything has a run of one shared array. A full run is exchanged for one twice as long, and
/// a freed one waits for the next shot that needs its size. Where the runs lie is not state.
class StrikeMemory {
public:
    StrikeMemory() = default;
    SALVO_COLD StrikeMemory(u32 capacity, u32 reserved) : holders_(capacity), runs_(capacity), reserved_(reserved) {
        const auto all = static_cast<std::size_t>(lesser<u64>(u64{capacity} * reserved, SIZE_MAX));
        keys_.room(all);
        waits_.room(all);
    }

    /// With `copy_slot` for each holder that may differ, it becomes a copy of one of the same capacity.
    void copy_from(const StrikeMemory& other) noexcept {
        holders_.each_block([&](u32 block, u64 ours) {
            for (const u32 bit : SetBits{ours & ~other.holders_.in_block(block)}) free_run(block * block_size + bit);
        });
    }
    void copy_slot(const StrikeMemory& other, u32 slot) {
        const Run& theirs = other.runs_[slot];
        forget(slot);
        take_run(slot, theirs.doublings, &other.keys_[theirs.first], &other.waits_[theirs.first], theirs.count);
    }

    void clear() noexcept {
        holders_.clear();
        keys_.clear();
        waits_.clear();
        index_.clear();
        free_ = {};
        unreserved_ = 0;
    }

    /// The slots that remember anything.
    [[nodiscard]] const SlotSet& holders() const noexcept { return holders_; }
    /// At least as many as the keys that are past what was reserved.
    [[nodiscard]] std::size_t unreserved() const noexcept { return unreserved_; }

    [[nodiscard]] SALVO_INLINE Struck operator[](u32 slot) const noexcept {
        return holders_.has(slot) ? view_of(runs_[slot]) : Struck{};
    }
    SALVO_INLINE void fetch(u32 slot) const noexcept {
        if (holders_.has(slot)) prefetch(&runs_[slot]);
    }
    /// The ticks until each key is forgotten. They mean something only while the shot has a `rehit`.
    [[nodiscard]] std::span<const u32> waits(u32 slot) const noexcept {
        if (!holders_.has(slot)) return {};
        return {&waits_[runs_[slot].first], runs_[slot].count};
    }
    void set_wait(u32 slot, std::size_t which, u32 ticks) noexcept { waits_[runs_[slot].first + which] = ticks; }

    /// The shot must not remember the key already.
    void remember(u32 slot, Key key, u32 wait) {
        Run& run = runs_[slot];
        if (!holders_.has(slot))
            take_run(slot, 0, nullptr, nullptr, 0);
        else if (run.count == room(run.doublings))
            double_run(slot);
        keys_[run.first + run.count] = key;
        waits_[run.first + run.count] = wait;
        if (++run.count; is_indexed(run.doublings)) add_to_index(run, run.count);
    }

    SALVO_INLINE void forget(u32 slot) noexcept {
        if (holders_.has(slot)) free_run(slot);
    }

    /// Takes a tick from each of a holder's waits, and forgets the keys whose waits are over.
    void count_down(u32 slot) noexcept {
        Run& run = runs_[slot];
        std::size_t kept = run.first;
        for (std::size_t i = run.first; i < run.first + run.count; ++i) {
            keys_[kept] = keys_[i];
            waits_[kept] = waits_[i] - 1;
            kept += waits_[kept] != 0;
        }
        if (kept == run.first) return free_run(slot);
        if (std::exchange(run.count, static_cast<u32>(kept - run.first)) != run.count) write_index(run);
    }

private:
    struct Run {
        std::size_t first;
        u32 count, doublings;
    };

    [[nodiscard]] std::size_t room(u32 doublings) const noexcept {
        return std::size_t{reserved_ != 0 ? reserved_ : 2} << doublings;
    }
    /// A run that was reserved has no index, since that would have to be allocated.
    [[nodiscard]] bool is_indexed(u32 doublings) const noexcept { return doublings != 0 && room(doublings) > 16; }
    [[nodiscard]] std::size_t unreserved_in(u32 doublings) const noexcept { return room(doublings) - reserved_; }

    [[nodiscard]] SALVO_INLINE Struck view_of(const Run& run) const noexcept {
        Struck view{{&keys_[run.first], run.count}};
        if (is_indexed(run.doublings)) view.index = {&index_[2 * run.first], 2 * room(run.doublings)};
        return view;
    }

    void add_to_index(const Run& run, u32 place) noexcept {
        index_[2 * run.first + view_of(run).bucket(keys_[run.first + place - 1])] = place;
    }

    SALVO_NOINLINE void write_index(const Run& run) noexcept {
        if (!is_indexed(run.doublings)) return;
        std::memset(&index_[2 * run.first], 0, 2 * room(run.doublings) * sizeof(u32));
        for (u32 place = 1; place <= run.count; ++place) add_to_index(run, place);
    }

    /// Makes sure that there is a free run of this size. If that throws, nothing has changed.
    SALVO_INLINE void stock(u32 doublings) {
        if (free_[doublings] == 0) add_free_run(doublings);
    }

    SALVO_NOINLINE void add_free_run(u32 doublings) {
        const std::size_t first = keys_.size(), size = room(doublings);
        keys_.room(size);
        waits_.room(size);
        if (is_indexed(doublings)) index_.extend(2 * (first + size) - index_.size());
        waits_.extend(size);
        *keys_.extend(size) = 0;
        free_[doublings] = first + 1;
    }

    SALVO_NOINLINE void take_run(u32 slot, u32 doublings, const Key* keys, const u32* waits, u32 count) {
        stock(doublings);
        const std::size_t first = free_[doublings] - 1;
        free_[doublings] = static_cast<std::size_t>(keys_[first]);
        for (u32 i = 0; i < count; ++i) {
            keys_[first + i] = keys[i];
            waits_[first + i] = waits[i];
        }
        write_index(runs_[slot] = {first, count, doublings});
        holders_.add(slot);
        unreserved_ += unreserved_in(doublings);
    }

    SALVO_COLD void double_run(u32 slot) {
        const Run old = runs_[slot];
        stock(old.doublings + 1);
        take_run(slot, old.doublings + 1, &keys_[old.first], &waits_[old.first], old.count);
        put_back(old);
    }

    SALVO_NOINLINE void free_run(u32 slot) noexcept {
        put_back(runs_[slot]);
        holders_.remove(slot);
    }

    void put_back(const Run& run) noexcept {
        keys_[run.first] = std::exchange(free_[run.doublings], run.first + 1);
        unreserved_ -= unreserved_in(run.doublings);
    }

    SlotSet holders_;
    Buffer<Run> runs_;
    Scratch<Key> keys_;
    Scratch<u32> waits_;
    Scratch<u32> index_;  ///< Two buckets for each key, as far as the last run that has an index.
    /// For each size, the first free run, counted from 1. The first key of that gives the next.
    std::array<std::size_t, 32> free_{};
    std::size_t unreserved_ = 0;
    u32 reserved_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
