// The fields that most shots leave at their defaults, in memory that is touched only for those that do not.
#pragma once

#include "../../shot.hpp"
#include "../core/buffer.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 most_keys = 256;

/// Who a target is to a `once` shot: its key with bit 32 set, or else its index.
using Key = u64;

[[nodiscard]] constexpr Key key_of(std::optional<u32> key, u32 index) noexcept {
    return key ? Key{1} << 32 | *key : index;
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
        : extras_(capacity), keys_(static_cast<std::size_t>(lesser<u64>(u64{capacity} * keys, SIZE_MAX))), room_(keys) {
    }

    /// Becomes a copy of one of the same capacity and keys.
    void copy_from(const Extras& other) noexcept {
        used_ = other.used_;
        may_be_long_ = other.may_be_long_;
        extras_.copy_from(other.extras_, used_);
        keys_.copy_from(other.keys_, std::size_t{used_} * room_);
    }

    [[nodiscard]] bool unused() const noexcept { return used_ == 0; }
    /// If not, no shot has a length.
    [[nodiscard]] bool may_be_long() const noexcept { return may_be_long_; }

    void clear() noexcept {
        used_ = 0;
        may_be_long_ = false;
    }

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

    [[nodiscard]] bool remembers(u32 slot, Key key) const noexcept {
        bool found = false;
        for (const Key known : keys(slot)) found |= known == key;
        return found;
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
