// `scaled` and `scaled_sum`, exactly as in one_long.inl, for lanes that can only multiply 32 bits by 32.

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
    // With its top bit flipped, a signed number can be shifted as an unsigned one.
    const Longs middle = sum.middle + ((sum.low + splat_long(i64{1} << 59)) >> 31);
    return (sum.high << 2) + ((middle ^ splat_long(INT64_MIN)) >> 29) - splat_long(i64{1} << 34);
}

SALVO_INLINE Longs scaled(Longs a, Longs b) { return total(partial(a, b)); }

SALVO_INLINE Longs scaled_sum(Longs a, Longs b, Longs c, Longs d) {
    const Partial first = partial(a, b), second = partial(c, d);
    return total({first.high + second.high, first.middle + second.middle, first.low + second.low});
}
