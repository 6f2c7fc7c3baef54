// `scaled` and `rotate`, exactly as in one_long.inl, for lanes that can only multiply 32 bits by 32.

/// A sum of products, with each factor cut at bit 31.
struct Partial {
    Longs high, middle, low;
};

SALVO_INLINE Partial partial(Longs a, Longs b) {
    const Longs mask = splat_long(INT32_MAX), a_low = a & mask, b_low = b & mask, a_high = a >> 31, b_high = b >> 31;
    return {low_product(a_high, b_high), low_product(a_high, b_low) + low_product(a_low, b_high),
            low_product(a_low, b_low)};
}

SALVO_INLINE Longs total(const Partial& sum) {
    // The rounding half, and 2^63 so that a signed number can be shifted as an unsigned one, go in together.
    const Longs middle = sum.middle + (sum.low >> 31) + splat_long(INT64_MIN + (1 << 28));
    return (sum.high << 2) + (middle >> 29) - splat_long(i64{1} << 34);
}

SALVO_INLINE Longs scaled(Longs a, Longs b) { return total(partial(a, b)); }

SALVO_INLINE void rotate(Longs& x, Longs& y, Longs cos, Longs sin) {
    const Partial xc = partial(x, cos), xs = partial(x, sin), yc = partial(y, cos),
                  ys = partial(y, splat_long(0) - sin);
    x = total({xc.high + ys.high, xc.middle + ys.middle, xc.low + ys.low});
    y = total({xs.high + yc.high, xs.middle + yc.middle, xs.low + yc.low});
}
