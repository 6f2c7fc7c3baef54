// Inputs for the followers' property tests.
#pragma once

#include "test.hpp"

#include <salvo/sim/rng.hpp>

namespace test {

/// An i32 of any number of bits and either sign; one in four is at or beside an end of the range.
inline salvo::i32 i32_of_any_size(salvo::Rng& rng) {
    if (rng.below(4) == 0) return rng.below(2) == 0 ? INT32_MIN + rng.range(0, 3) : INT32_MAX - rng.range(0, 3);
    const auto bits = static_cast<salvo::i32>(rng.next());
    return bits >> rng.below(32);
}

template <std::size_t N>
salvo::Vec<N> vec_of_any_size(salvo::Rng& rng) {
    return salvo::detail::make_vec<N>([&](std::size_t /*axis*/) { return i32_of_any_size(rng); });
}

}  // namespace test
