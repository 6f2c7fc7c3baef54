// Works out a formula.
#pragma once

#include "../../sim/rng.hpp"
#include "code.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// For the kinds that take two operands.
[[nodiscard]] SALVO_INLINE Fixed combine(Term::Kind kind, Fixed a, Fixed b) noexcept {
    switch (kind) {
    case Term::add: return a + b;
    case Term::subtract: return a - b;
    case Term::multiply: return a * b;
    case Term::divide: return a / b;
    default: return Fixed::from_raw(magnitude(b.raw()) <= 1 ? 0 : a.raw() % b.raw());
    }
}

/// `parameters` are raw Fixed values, as many as the terms name.
[[nodiscard]] inline Fixed evaluate(std::span<const Term> terms, const i64* parameters, Fixed rank, Rng& rng) noexcept {
    i64 below[2 * (most_nesting + 2)];  // each level of brackets can leave a sum and a product waiting
    std::size_t size = 0;
    Fixed top;
    const auto push = [&](Fixed value) {
        below[size++] = top.raw();
        top = value;
    };
    for (const Term& term : terms) {
        switch (term.kind) {
        case Term::number: push(term.value); break;
        case Term::rank: push(rank); break;
        case Term::random: push(Fixed::from_raw(static_cast<i64>(rng.next() >> 32))); break;
        case Term::parameter: push(Fixed::from_raw(parameters[term.index])); break;
        case Term::negate: top = -top; break;
        default: top = combine(term.kind, Fixed::from_raw(below[--size]), top);
        }
    }
    return top;
}

/// Drops the fraction. What is within 2^-20 of the next whole number counts as that, so `1/3*3` is 1.
[[nodiscard]] inline i32 truncated(Fixed value) noexcept {
    const auto size = static_cast<i64>((magnitude(value.raw()) + (u64{1} << 12)) >> 32);
    return saturate(value.raw() < 0 ? -size : size);
}

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
