// The operators and functions whose value depends only on their arguments. The compiler and the player both use them.
#pragma once

#include "../player/degrees.hpp"
#include "code.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

inline constexpr Fixed one{1};

[[nodiscard]] SALVO_INLINE Fixed truth(bool holds) noexcept { return holds ? one : Fixed{}; }

/// An index is rounded down, and wraps round its list.
[[nodiscard]] inline u32 place_in_list(Fixed index, u32 count) noexcept {
    const i32 rest = index.floor() % static_cast<i32>(count);
    return static_cast<u32>(rest < 0 ? rest + static_cast<i32>(count) : rest);
}

/// It has the sign of `b`, so that it counts evenly through 0.
[[nodiscard]] inline Fixed modulo(Fixed a, Fixed b) noexcept {
    if (magnitude(b.raw()) <= 1) return {};
    const i64 rest = a.raw() % b.raw();
    return Fixed::from_raw(rest != 0 && (rest < 0) != (b.raw() < 0) ? rest + b.raw() : rest);
}

[[nodiscard]] inline Fixed root_of(Fixed a) noexcept {
    return Fixed::from_raw(static_cast<i64>(nearest_root(U128(static_cast<u64>(greater(a, Fixed{}).raw())) << 32)));
}

/// A whole power is made by squaring, and a fraction by roots. A negative number has no roots, so those give 0.
[[nodiscard]] SALVO_NOINLINE inline Fixed power_of(Fixed base, Fixed exponent) noexcept {
    const bool inverts = exponent < Fixed{}, inverts_first = inverts && greater(base, -base) < one;
    const u64 size = magnitude(exponent.raw());
    if (inverts_first) base = one / base;
    Fixed all = one, part = base;
    for (u64 whole = size >> 32; whole != 0; whole >>= 1, part *= part)
        if ((whole & 1) != 0) all *= part;
    part = base;
    for (auto fraction = static_cast<u32>(size); fraction != 0 && part != one; fraction <<= 1) {
        part = root_of(part);
        if (fraction >> 31 != 0) all *= part;
    }
    return inverts && !inverts_first ? one / all : all;
}

[[nodiscard]] inline Fixed calculate(Function function, std::span<const Fixed> all) noexcept {
    const Fixed a = all[0], b = all[all.size() > 1], zero;
    const auto ease = [&](Curve curve) { return eased(curve, clamped(a, zero, one)); };
    const auto axis = [&](std::size_t k) { return Fixed::from_raw(round_shift(way_at(a)[k], heading_bits - 32)); };
    const auto byte = [](Fixed level) { return clamped(level.round(), 0, 255); };
    switch (function) {
    case Function::negate: return -a;
    case Function::is_false: return truth(a == zero);
    case Function::abs: return greater(a, -a);
    case Function::floor: return Fixed{a.floor()};
    case Function::round: return Fixed{a.round()};
    case Function::sqrt: return root_of(a);
    case Function::sin: return axis(1);
    case Function::cos: return axis(0);
    case Function::wrap: return short_way(zero, wrapped(a));
    case Function::ease_in: return ease(Curve::in);
    case Function::ease_out: return ease(Curve::out);
    case Function::ease_in_out: return ease(Curve::in_out);
    case Function::add: return a + b;
    case Function::subtract: return a - b;
    case Function::multiply: return a * b;
    case Function::divide: return a / b;
    case Function::modulo: return modulo(a, b);
    case Function::less: return truth(a < b);
    case Function::at_most: return truth(a <= b);
    case Function::more: return truth(a > b);
    case Function::at_least: return truth(a >= b);
    case Function::equal: return truth(a == b);
    case Function::unequal: return truth(a != b);
    case Function::both: return truth(a != zero && b != zero);
    case Function::either: return truth(a != zero || b != zero);
    case Function::least: return lesser(a, b);
    case Function::most: return greater(a, b);
    case Function::angle: return degrees_of({{a.raw(), b.raw()}});
    case Function::clamp: return lesser(greater(a, b), all[2]);
    case Function::mix: return a + (b - a) * all[2];
    case Function::power: return power_of(a, b);
    case Function::rgb: return Fixed{byte(a) << 16 | byte(b) << 8 | byte(all[2])};
    case Function::result: return all.back();
    default: return all[place_in_list(all.back(), static_cast<u32>(all.size() - 1))];  // an item of a list
    }
}

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
