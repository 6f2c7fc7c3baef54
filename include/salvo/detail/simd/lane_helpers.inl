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

/// The same in the 64-bit lanes.
SALVO_INLINE Longs longs_of(u64 bits) {
    static_assert(long_lanes <= 4);
    static constexpr i64 masks[16][4] = {{0, 0, 0, 0},   {-1, 0, 0, 0},   {0, -1, 0, 0},   {-1, -1, 0, 0},
                                         {0, 0, -1, 0},  {-1, 0, -1, 0},  {0, -1, -1, 0},  {-1, -1, -1, 0},
                                         {0, 0, 0, -1},  {-1, 0, 0, -1},  {0, -1, 0, -1},  {-1, -1, 0, -1},
                                         {0, 0, -1, -1}, {-1, 0, -1, -1}, {0, -1, -1, -1}, {-1, -1, -1, -1}};
    return load_longs(masks[bits % 16]);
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

/// `one_long::Products`, to the same bits. Each factor is cut at its 30th bit, so that 32-bit multipliers can take it.
template <class Wide>
struct CutProducts {
    Wide high, middle, low;

    SALVO_INLINE void add(Wide a, Wide b) {
        const Wide mask = Wide::splat((1 << 30) - 1), a_high = a >> 30, b_high = b >> 30, a_low = a & mask,
                   b_low = b & mask;
        high = high + low_product(a_high, b_high);
        middle = middle + low_product(a_high, b_low) + low_product(a_low, b_high);
        low = low + low_product(a_low, b_low);
    }

    /// AVX2 has no signed shift of 64 bits, so the middle is made positive first.
    [[nodiscard]] SALVO_INLINE Wide rescaled() const {
        return high + ((middle + (low >> 30) + Wide::splat(INT64_MIN + (1 << 29))) >> 30) - Wide::splat(i64{1} << 33);
    }
};

using Products = std::conditional_t<long_lanes == 1, one_long::Products, CutProducts<Longs>>;
