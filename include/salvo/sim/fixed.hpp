// Fixed-point fractions, which are the same on every platform.
#pragma once

#include "../config.hpp"
#include "../detail/math/decimal.hpp"
#include "../detail/math/wide.hpp"

#include <compare>

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {

template <class T>
concept Integer = std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= sizeof(u64);

/// Any built-in integer, as a sign and a size.
struct SignedSize {
    template <Integer T>
    constexpr SignedSize(T value) noexcept : size(static_cast<u64>(value)) {
        if constexpr (std::is_signed_v<T>) {
            size = magnitude(value);
            negative = value < 0;
        }
    }

    u64 size;
    bool negative = false;
};

}  // namespace detail

/// A signed number with 32 whole bits and 32 fraction bits: from -2^31 to just under 2^31, in steps of 2^-32. Every
/// result is the nearest `Fixed`, with halves rounded away from zero, and saturates. Nothing converts to it implicitly,
/// so write `Fixed{7}`, `0.98_fx` or `Fixed::ratio(2, 3)`.
class Fixed {
public:
    /// Makes zero.
    constexpr Fixed() noexcept = default;

    /// Makes a whole number, saturating.
    template <detail::Integer T>
    constexpr explicit Fixed(T whole) noexcept : Fixed(times(one, whole, 0)) {}

    /// A float does not compile, because floats differ between platforms. Write `0.5_fx` or `Fixed::ratio(1, 2)`.
    Fixed(detail::Float auto) = delete;  // floats differ between platforms: write `0.5_fx`, or `Fixed::ratio(1, 2)`

    /// Makes the value `raw / 2^32`.
    [[nodiscard]] static constexpr Fixed from_raw(i64 raw) noexcept {
        Fixed value;
        value.raw_ = raw;
        return value;
    }

    /// Makes `num / den` from any two integers. Division by zero saturates with the sign of `num`, and 0/0 is 0.
    [[nodiscard]] static constexpr Fixed ratio(detail::Integer auto num, detail::Integer auto den) noexcept {
        return over(num, den, 32);
    }

    /// The value times 2^32.
    [[nodiscard]] constexpr i64 raw() const noexcept { return raw_; }

    /// The nearest `i32`, with halves rounded away from zero. It saturates.
    [[nodiscard]] constexpr i32 round() const noexcept { return detail::saturate(detail::round_shift(raw_, 32)); }

    /// The greatest i32 that is not above the value.
    [[nodiscard]] constexpr i32 floor() const noexcept { return static_cast<i32>(raw_ >> 32); }

    friend constexpr bool operator==(Fixed, Fixed) = default;
    /// Compares two values exactly.
    friend constexpr std::strong_ordering operator<=>(Fixed a, Fixed b) noexcept { return a.raw_ <=> b.raw_; }

    /// Adds, subtracts or negates. The result is exact unless it saturates.
    friend constexpr Fixed operator+(Fixed a) noexcept { return a; }
    friend constexpr Fixed operator-(Fixed a) noexcept { return Fixed{} - a; }

    friend constexpr Fixed operator+(Fixed a, Fixed b) noexcept {
        const auto sum = static_cast<i64>(static_cast<u64>(a.raw_) + static_cast<u64>(b.raw_));
        return ((a.raw_ ^ sum) & (b.raw_ ^ sum)) < 0 ? extreme(a.raw_ < 0) : from_raw(sum);
    }
    friend constexpr Fixed operator-(Fixed a, Fixed b) noexcept {
        const auto difference = static_cast<i64>(static_cast<u64>(a.raw_) - static_cast<u64>(b.raw_));
        return ((a.raw_ ^ b.raw_) & (a.raw_ ^ difference)) < 0 ? extreme(a.raw_ < 0) : from_raw(difference);
    }

    /// Multiplies by a `Fixed` or by any integer.
    friend constexpr Fixed operator*(Fixed a, Fixed b) noexcept { return times(a.raw_, b.raw_, 32); }
    friend constexpr Fixed operator*(Fixed a, detail::Integer auto b) noexcept { return times(a.raw_, b, 0); }
    friend constexpr Fixed operator*(detail::Integer auto a, Fixed b) noexcept { return b * a; }

    /// Divides by a `Fixed` or by any integer. Division by zero saturates with the sign of `a`, and 0/0 is 0.
    friend constexpr Fixed operator/(Fixed a, Fixed b) noexcept { return over(a.raw_, b.raw_, 32); }
    friend constexpr Fixed operator/(Fixed a, detail::Integer auto b) noexcept { return over(a.raw_, b, 0); }

    /// Does the same arithmetic in place.
    constexpr Fixed& operator+=(Fixed other) noexcept { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) noexcept { return *this = *this - other; }
    constexpr Fixed& operator*=(Fixed other) noexcept { return *this = *this * other; }
    constexpr Fixed& operator/=(Fixed other) noexcept { return *this = *this / other; }
    constexpr Fixed& operator*=(detail::Integer auto other) noexcept { return *this = *this * other; }
    constexpr Fixed& operator/=(detail::Integer auto other) noexcept { return *this = *this / other; }

private:
    static constexpr i64 one = i64{1} << 32;

    static constexpr Fixed extreme(bool negative) noexcept { return from_raw(negative ? INT64_MIN : INT64_MAX); }

    static constexpr Fixed from_size(detail::U128 size, bool negative) noexcept {
        if (size > INT64_MAX) return extreme(negative);
        const auto raw = static_cast<i64>(size.low());
        return from_raw(negative ? -raw : raw);
    }

    // The Fixed whose raw value is a * b / 2^shift.
    static constexpr Fixed times(detail::SignedSize a, detail::SignedSize b, int shift) noexcept {
        return from_size((detail::product(a.size, b.size) + (u64{1} << shift >> 1)) >> shift, a.negative != b.negative);
    }

    // The Fixed whose raw value is a * 2^shift / b.
    static constexpr Fixed over(detail::SignedSize a, detail::SignedSize b, int shift) noexcept {
        if (a.size == 0) return {};
        const bool negative = a.negative != b.negative;
        const detail::U128 num = (detail::U128(a.size) << shift) + b.size / 2;
        if (num.high() >= b.size) return extreme(negative);
        return from_size(detail::divide_words({num.low(), num.high()}, b.size), negative);
    }

    i64 raw_ = 0;
};

inline namespace literals {

/// Gives the `Fixed` nearest to a decimal, which is read exactly from its digits: `0.98_fx`, `3_fx`, `1e-3_fx`. A value
/// out of range does not compile. It is in the inline namespace `salvo::literals`.
template <char... Text>
constexpr Fixed operator""_fx() noexcept {
    return Fixed::from_raw(static_cast<i64>(detail::literal<u64{1} << 32, INT64_MAX, Text...>));
}

}  // namespace literals

}  // namespace SALVO_ABI
}  // namespace salvo
