// 64-bit lanes, one at a time, and the definition of what each operation on them means. Two lanes of 32-bit
// multipliers are no faster than one 64-bit multiplier, so every back end that is 128 bits wide uses this too.

inline constexpr u32 long_lanes = 1;

/// Arithmetic wraps.
struct Longs {
    u64 bits;
};

SALVO_INLINE Longs splat_long(i64 value) { return {static_cast<u64>(value)}; }
SALVO_INLINE Longs load_long(const i64* from) { return splat_long(*from); }
SALVO_INLINE i64 as_signed(Longs a) { return static_cast<i64>(a.bits); }
SALVO_INLINE void store_long(i64* to, Longs a) { *to = as_signed(a); }
SALVO_INLINE void store_high_halves(u32* to, Longs a) { *to = static_cast<u32>(a.bits >> 32); }

SALVO_INLINE Longs operator+(Longs a, Longs b) { return {a.bits + b.bits}; }
SALVO_INLINE Longs operator-(Longs a, Longs b) { return {a.bits - b.bits}; }
SALVO_INLINE Longs operator&(Longs a, Longs b) { return {a.bits & b.bits}; }
SALVO_INLINE Longs operator|(Longs a, Longs b) { return {a.bits | b.bits}; }
SALVO_INLINE Longs operator^(Longs a, Longs b) { return {a.bits ^ b.bits}; }
SALVO_INLINE Longs operator<<(Longs a, int count) { return {a.bits << count}; }
/// Shifts zeros in.
SALVO_INLINE Longs operator>>(Longs a, int count) { return {a.bits >> count}; }

SALVO_INLINE Longs if_negative(Longs test, Longs a, Longs b) { return as_signed(test) < 0 ? a : b; }
SALVO_INLINE u32 long_signs(Longs a) { return static_cast<u32>(a.bits >> 63); }

/// The product of the low halves, each taken as signed.
SALVO_INLINE Longs low_product(Longs a, Longs b) {
    return splat_long(i64{static_cast<i32>(a.bits)} * static_cast<i32>(b.bits));
}

/// `a * b / 2^60` to the nearest, halves up, for signed numbers up to about 2^61.
SALVO_INLINE Longs scaled(Longs a, Longs b) { return {rescaled(product(as_signed(a), as_signed(b))).low()}; }

/// Turns (x, y) by a cosine and sine with 60 fraction bits, and rounds each sum in the same way.
SALVO_INLINE void rotate(Longs& x, Longs& y, Longs cos, Longs sin) {
    const i64 c = as_signed(cos), s = as_signed(sin), across = as_signed(x), up = as_signed(y);
    x = {rescaled(product(across, c) - product(up, s)).low()};
    y = {rescaled(product(across, s) + product(up, c)).low()};
}
