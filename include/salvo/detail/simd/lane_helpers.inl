// Operations that are the same on every back end, in terms of its own.

inline constexpr u32 lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};

SALVO_INLINE Lanes splat_signed(i32 value) { return splat(static_cast<u32>(value)); }
SALVO_INLINE Lanes splat_float(float value) { return splat(bit_cast<u32>(value)); }

/// The high half of an unsigned product.
SALVO_INLINE Lanes high_half(Lanes a, Lanes b) { return product_less(a, b, splat(0), splat(0)); }

/// `a` in the lanes where `mask` is all ones, and `b` where it is zero.
SALVO_INLINE Lanes pick(Lanes mask, Lanes a, Lanes b) { return b ^ ((a ^ b) & mask); }

/// All ones in the lanes whose bits are set, from the lowest.
SALVO_INLINE Lanes lanes_of(u64 bits) {
    static constexpr u32 places[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return equal(splat(static_cast<u32>(bits)) & load(places), load(places));
}

/// The lowest and highest coordinates of something, along one axis.
struct Interval {
    Lanes low, high;
};

/// Moves the ends apart by amounts that are not negative, saturating.
SALVO_INLINE Interval grown(const Interval& ends, Lanes down, Lanes up) {
    return {higher(ends.low, splat_signed(INT32_MIN) + down) - down,
            lower(ends.high, splat_signed(INT32_MAX) - up) + up};
}
