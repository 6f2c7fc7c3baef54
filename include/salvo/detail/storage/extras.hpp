// The fields that most shots leave at their defaults, in memory that is touched only for those that do not.
#pragma once

#include "../../shot.hpp"
#include "../core/bitset.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 most_keys = 256;

/// Who a target is to a `once` shot: its key with bit 32 set, or else its index.
using Key = u64;

[[nodiscard]] constexpr Key key_of(std::optional<u32> key, u32 index) noexcept {
    return key ? Key{1} << 32 | *key : index;
}

[[nodiscard]] SALVO_INLINE bool holds(std::span<const Key> keys, Key key) noexcept {
    bool found = false;
    for (const Key known : keys) found |= known == key;
    return found;
}

template <std::size_t N>
struct Extra {
    Vec<N> half;  ///< The pool's column of halves holds this plus all that reaches beyond it.
    i32 radius, length;
    u32 layers;
    u32 alarm;  ///< The tick that its alarm's step ends at, if it is armed.
    u16 remembered;
    bool once : 1, armed : 1;
    bool laser : 1;  ///< Whether it is a beam or has a trail.

    /// A shot whose alarm has rung may have nothing else here.
    [[nodiscard]] bool only_defaults() const noexcept {
        return radius == 0 && layers == all_layers && !once && !armed && length == 0 && !laser;
    }
};

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool is_laser(const Shot<N>& shot) noexcept {
    return shot.trail != 0 || shot.beam;
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool has_extras(const Shot<N>& shot) noexcept {
    return shot.radius > 0 || shot.layers != all_layers || shot.once || shot.alarm || shot.length > 0 || is_laser(shot);
}

template <std::size_t N>
class Extras {
public:
    Extras() = default;
    Extras(u32 capacity, u32 keys)
        : extras_(blocks_for(capacity) * block_size),
          keys_(static_cast<std::size_t>(lesser<u64>(u64{capacity} * keys, SIZE_MAX))), room_(keys) {}

    /// With `copy_slots` and `copy_keys`, it becomes a copy of one of the same capacity and keys.
    void copy_from(const Extras& other) noexcept {
        used_ = other.used_;
        may_be_long_ = other.may_be_long_;
    }
    SALVO_INLINE void copy_slots(const Extras& other, u32 first, u32 count) noexcept {
        extras_.copy_from(other.extras_, first, count);
    }
    /// For a slot that has an Extra.
    SALVO_INLINE void copy_keys(const Extras& other, u32 slot) noexcept {
        keys_.copy_from(other.keys_, std::size_t{slot} * room_, other.extras_[slot].remembered);
    }

    [[nodiscard]] bool unused() const noexcept { return used_ == 0; }
    /// If not, no shot has a length.
    [[nodiscard]] bool may_be_long() const noexcept { return may_be_long_; }

    void clear() noexcept {
        used_ = 0;
        may_be_long_ = false;
    }

    [[nodiscard]] const Extra<N>* data() const noexcept { return extras_.data(); }
    [[nodiscard]] Extra<N>& operator[](u32 slot) noexcept { return extras_[slot]; }
    [[nodiscard]] const Extra<N>& operator[](u32 slot) const noexcept { return extras_[slot]; }

    /// It remembers the first `remembered` of the keys that its slot holds.
    void write(u32 slot, const Shot<N>& shot, u32 now, u16 remembered) noexcept {
        used_ = greater(used_, slot + 1);
        may_be_long_ |= shot.length > 0;
        extras_[slot] = {make_vec<N>([&](std::size_t k) { return greater(shot.half[k], 0); }),
                         greater(shot.radius, 0),
                         greater(shot.length, 0),
                         shot.layers,
                         now + greater(shot.alarm.value_or(0), u32{1}),
                         shot.once ? remembered : u16{0},
                         shot.once,
                         shot.alarm.has_value(),
                         is_laser(shot)};
    }

    void read(u32 slot, u32 now, Shot<N>& shot) const noexcept {
        const Extra<N>& extra = extras_[slot];
        shot.half = extra.half;
        shot.radius = extra.radius;
        shot.length = extra.length;
        shot.layers = extra.layers;
        shot.once = extra.once;
        if (extra.armed) shot.alarm = extra.alarm - now;
    }

    /// What a shot remembers, the oldest first.
    [[nodiscard]] std::span<const Key> keys(u32 slot) const noexcept {
        return {keys_.data() + std::size_t{slot} * room_, extras_[slot].remembered};
    }

    /// Those that it will still remember after this many more strikes.
    [[nodiscard]] std::span<const Key> keys_kept_after(u32 slot, std::size_t strikes) const noexcept {
        return keys(slot).last(
            lesser<std::size_t>(extras_[slot].remembered, room_ - lesser<std::size_t>(strikes, room_)));
    }

    SALVO_INLINE void fetch(u32 slot) const noexcept {
        if (slot >= used_) return;
        prefetch(&extras_[slot]);
        prefetch(keys_.data() + std::size_t{slot} * room_);
    }

    /// For a `once` shot. If it has no more room, it forgets its oldest.
    void remember(u32 slot, Key key) noexcept {
        Key* const known = &keys_[std::size_t{slot} * room_];
        u16& count = extras_[slot].remembered;
        if (count == room_) std::memmove(known, known + 1, --count * sizeof(Key));
        known[count++] = key;
    }

private:
    Buffer<Extra<N>> extras_;
    Buffer<Key> keys_;
    u32 room_ = 0;  ///< Keys a slot.
    u32 used_ = 0;  ///< No slot from here on has been written.
    bool may_be_long_ = false;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
