// Seeded inputs that cover every size, and favour the ends of the range.
#pragma once

#include <salvo/sim/rng.hpp>
#include <salvo/sim/vec.hpp>

namespace test {

/// A value of either sign and of size at most 2^bits. Every bit length is as likely as another.
inline salvo::i32 any_int(salvo::Rng& rng, int bits = 31) {
    const bool extreme = rng.below(8) == 0;
    const salvo::u64 size =
        extreme ? (salvo::u64{1} << bits) - rng.below(3) : rng.below(salvo::u64{1} << rng.range(0, bits + 1));
    return salvo::detail::saturate(static_cast<salvo::i64>(size) * (rng.below(2) == 0 ? 1 : -1));
}

template <std::size_t N>
salvo::Vec<N> any_vec(salvo::Rng& rng, int bits = 31) {
    return salvo::detail::make_vec<N>([&](std::size_t) { return any_int(rng, bits); });
}

/// Half are multiples of 15°, where exact halves occur.
inline salvo::i32 any_angle(salvo::Rng& rng) {
    if (rng.below(2) == 0) return 15'000 * rng.range(-48, 49);
    return rng.below(2) == 0 ? any_int(rng) : rng.range(-360'000, 360'000);
}

/// A word, often made of runs of ones and zeros, which is where carries go wrong.
inline salvo::u64 any_word(salvo::Rng& rng) {
    const auto run = [&] { return UINT64_MAX >> rng.below(64); };
    switch (rng.below(6)) {
    case 0: return rng.below(3) - 1;
    case 1: return run();
    case 2: return ~run();
    case 3: {
        const salvo::u64 first = run();
        return ~(first ^ run());
    }
    case 4: {
        const salvo::u64 mask = run();
        return rng.next() & mask;
    }
    default: return rng.next();
    }
}

}  // namespace test
