// AVX2's wide type in the vector types of GCC and Clang. scalar.hpp says what each operation means.

using Lanes = u32 __attribute__((vector_size(32)));
using Signed = int __attribute__((vector_size(32)));
using Shorts = short __attribute__((vector_size(32)));
using Chars = char __attribute__((vector_size(32)));
using SignedLongs = long long __attribute__((vector_size(32)));
using Words = u64 __attribute__((vector_size(32)));
using Floats = float __attribute__((vector_size(32)));

SALVO_INLINE Signed as_signed(Lanes a) { return reinterpret_cast<Signed>(a); }
SALVO_INLINE Lanes as_lanes(Signed a) { return reinterpret_cast<Lanes>(a); }

SALVO_INLINE Lanes splat(u32 value) { return Lanes{} + value; }
SALVO_INLINE Lanes load(const void* from) {
    Lanes a;
    __builtin_memcpy(&a, from, sizeof a);
    return a;
}
SALVO_INLINE void store(void* to, Lanes a) { __builtin_memcpy(to, &a, sizeof a); }
/// The lanes at these places in `a` and then `b`.
template <u32... Place>
SALVO_INLINE Lanes shuffled(Lanes a, Lanes b) {
#ifdef __clang__
    return __builtin_shufflevector(a, b, Place...);
#else
    return __builtin_shuffle(a, b, Lanes{Place...});
#endif
}
SALVO_INLINE void store_zipped(u32* to, Lanes a, Lanes b) {
    store(to, shuffled<0, 8, 1, 9, 2, 10, 3, 11>(a, b));
    store(to + lanes, shuffled<4, 12, 5, 13, 6, 14, 7, 15>(a, b));
}
SALVO_INLINE void store_rows(std::byte* const* to, std::size_t offset, Lanes a, Lanes b, Lanes c, Lanes d) {
    using Row = u32 __attribute__((vector_size(16)));
    const Lanes ab[] = {shuffled<0, 8, 1, 9, 4, 12, 5, 13>(a, b), shuffled<2, 10, 3, 11, 6, 14, 7, 15>(a, b)};
    const Lanes cd[] = {shuffled<0, 8, 1, 9, 4, 12, 5, 13>(c, d), shuffled<2, 10, 3, 11, 6, 14, 7, 15>(c, d)};
    SALVO_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        const Lanes two = i % 2 == 0 ? shuffled<0, 1, 8, 9, 4, 5, 12, 13>(ab[i / 2], cd[i / 2])
                                     : shuffled<2, 3, 10, 11, 6, 7, 14, 15>(ab[i / 2], cd[i / 2]);
        const Row low{two[0], two[1], two[2], two[3]};
#ifdef __clang__
        const Row high{two[4], two[5], two[6], two[7]};
#else
        const auto high = __builtin_ia32_extract128i256(reinterpret_cast<SignedLongs>(two), 1);
#endif
        __builtin_memcpy(to[i] + offset, &low, sizeof low);
        __builtin_memcpy(to[i + 4] + offset, &high, sizeof high);
    }
}

SALVO_INLINE Lanes equal(Lanes a, Lanes b) { return as_lanes(a == b); }
SALVO_INLINE Lanes less(Lanes a, Lanes b) { return as_lanes(as_signed(a) < as_signed(b)); }
SALVO_INLINE Lanes lower(Lanes a, Lanes b) {
    const Signed x = as_signed(a), y = as_signed(b);
    return as_lanes(x < y ? x : y);
}
SALVO_INLINE Lanes higher(Lanes a, Lanes b) {
    const Signed x = as_signed(a), y = as_signed(b);
    return as_lanes(x < y ? y : x);
}
SALVO_INLINE Lanes odd_lanes(Lanes a) { return reinterpret_cast<Lanes>(reinterpret_cast<Words>(a) >> 32); }
SALVO_INLINE SignedLongs even_products(Lanes a, Lanes b) {
    return __builtin_ia32_pmuludq256(as_signed(a), as_signed(b));
}
SALVO_INLINE Lanes product_less(Lanes a, Lanes b, Lanes c, Lanes d) {
    const SignedLongs even = even_products(a, b) - even_products(c, d);
    const SignedLongs odd = even_products(odd_lanes(a), odd_lanes(b)) - even_products(odd_lanes(c), odd_lanes(d));
    return odd_lanes(reinterpret_cast<Lanes>(even)) |
           (reinterpret_cast<Lanes>(odd) & Lanes{0, ~0U, 0, ~0U, 0, ~0U, 0, ~0U});
}

SALVO_INLINE u32 signs(Lanes a) { return static_cast<u32>(__builtin_ia32_movmskps256(reinterpret_cast<Floats>(a))); }
SALVO_INLINE Lanes bit_at(const u32* words, Lanes index) {
    const auto* table = reinterpret_cast<const int*>(words);
#ifdef __clang__
    const Signed found = __builtin_ia32_gatherd_d256(Signed{}, table, as_signed(index >> 5), ~Signed{}, 4);
#else
    const Signed found = __builtin_ia32_gathersiv8si(Signed{}, table, as_signed(index >> 5), ~Signed{}, 4);
#endif
    return as_lanes(found) << (~index & 31);
}
SALVO_INLINE u32 matches(const u16* from, u16 value) {
    const auto wanted = static_cast<short>(value);
    const Shorts low = reinterpret_cast<Shorts>(load(from)) == wanted,
                 high = reinterpret_cast<Shorts>(load(from + 16)) == wanted;
    const auto packed = reinterpret_cast<SignedLongs>(__builtin_ia32_packsswb256(low, high));
    return static_cast<u32>(
        __builtin_ia32_pmovmskb256(reinterpret_cast<Chars>(__builtin_ia32_permdi256(packed, 0xd8))));
}

SALVO_INLINE Floats as_floats(Lanes a) { return reinterpret_cast<Floats>(a); }
SALVO_INLINE Lanes to_float(Lanes a) { return reinterpret_cast<Lanes>(__builtin_convertvector(as_signed(a), Floats)); }
SALVO_INLINE Lanes float_sum(Lanes a, Lanes b) { return reinterpret_cast<Lanes>(as_floats(a) + as_floats(b)); }
SALVO_INLINE Lanes float_product(Lanes a, Lanes b) { return reinterpret_cast<Lanes>(as_floats(a) * as_floats(b)); }
SALVO_INLINE Lanes inverse_float_root(Lanes a) {
#if __has_builtin(__builtin_elementwise_sqrt)
    return reinterpret_cast<Lanes>(1 / __builtin_elementwise_sqrt(as_floats(a)));
#else
    return reinterpret_cast<Lanes>(1 / __builtin_ia32_sqrtps256(as_floats(a)));
#endif
}

template <u32 Half>
SALVO_INLINE Lanes words_of(const i64* from) {
    // GCC would take three instructions to shuffle them as integers.
    const Floats mixed = __builtin_ia32_shufps256(as_floats(load(from)), as_floats(load(from + 4)), 0x88 + 0x55 * Half);
    return reinterpret_cast<Lanes>(__builtin_ia32_permdi256(reinterpret_cast<SignedLongs>(mixed), 0xd8));
}
SALVO_INLINE Lanes high_words(const i64* from) { return words_of<1>(from); }
SALVO_INLINE Lanes low_words(const i64* from) { return words_of<0>(from); }

struct Longs {
    Words bits;

    SALVO_INLINE static Longs splat(i64 value) { return {Words{} + static_cast<u64>(value)}; }
};

SALVO_INLINE SignedLongs as_signed(Longs a) { return reinterpret_cast<SignedLongs>(a.bits); }
SALVO_INLINE Longs as_longs(SignedLongs a) { return {reinterpret_cast<Words>(a)}; }
SALVO_INLINE Longs load_longs(const i64* from) { return {reinterpret_cast<Words>(load(from))}; }
SALVO_INLINE void store_longs(i64* to, Longs a) { store(to, reinterpret_cast<Lanes>(a.bits)); }
SALVO_INLINE Longs operator+(Longs a, Longs b) { return {a.bits + b.bits}; }
SALVO_INLINE Longs operator-(Longs a, Longs b) { return {a.bits - b.bits}; }
SALVO_INLINE Longs operator&(Longs a, Longs b) { return {a.bits & b.bits}; }
SALVO_INLINE Longs operator>>(Longs a, u32 count) { return {a.bits >> count}; }
SALVO_INLINE Longs lower(Longs a, Longs b) {
    return as_longs(as_signed(a) < as_signed(b) ? as_signed(a) : as_signed(b));
}
SALVO_INLINE Longs higher(Longs a, Longs b) {
    return as_longs(as_signed(a) < as_signed(b) ? as_signed(b) : as_signed(a));
}
SALVO_INLINE Longs low_product(Longs a, Longs b) {
    return as_longs(__builtin_ia32_pmuldq256(reinterpret_cast<Signed>(a.bits), reinterpret_cast<Signed>(b.bits)));
}
