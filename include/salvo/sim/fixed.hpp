// Fractions that replay.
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

/// A signed number with 32 whole bits and 32 fraction bits. Every result is the nearest Fixed, halves away from zero,
/// and saturates. Nothing converts to it silently, and a float not at all: write `Fixed{7}`, `0.98_fx` or `ratio`.
class Fixed {
public:
    /// Zero.
    constexpr Fixed() noexcept = default;

    /// A whole number.
    template <detail::Integer T>
    constexpr explicit Fixed(T whole) noexcept : Fixed(times(one, whole, 0)) {}

    Fixed(detail::Float auto) = delete;  // floats differ between platforms: write `0.5_fx`, or `Fixed::ratio(1, 2)`

    /// `raw / 2^32`.
    [[nodiscard]] static constexpr Fixed from_raw(i64 raw) noexcept {
        Fixed value;
        value.raw_ = raw;
        return value;
    }

    /// `num / den`, for any two integers. x/0 saturates with the sign of x, and 0/0 is 0.
    [[nodiscard]] static constexpr Fixed ratio(detail::Integer auto num, detail::Integer auto den) noexcept {
        return over(num, den, 32);
    }

    /// The value times 2^32.
    [[nodiscard]] constexpr i64 raw() const noexcept { return raw_; }

    /// The nearest i32, halves away from zero.
    [[nodiscard]] constexpr i32 round() const noexcept { return detail::saturate(detail::round_shift(raw_, 32)); }

    /// The greatest i32 that is not above the value.
    [[nodiscard]] constexpr i32 floor() const noexcept { return static_cast<i32>(raw_ >> 32); }

    friend constexpr bool operator==(Fixed, Fixed) = default;
    friend constexpr std::strong_ordering operator<=>(Fixed a, Fixed b) noexcept { return a.raw_ <=> b.raw_; }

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

    friend constexpr Fixed operator*(Fixed a, Fixed b) noexcept { return times(a.raw_, b.raw_, 32); }
    friend constexpr Fixed operator*(Fixed a, detail::Integer auto b) noexcept { return times(a.raw_, b, 0); }
    friend constexpr Fixed operator*(detail::Integer auto a, Fixed b) noexcept { return b * a; }

    /// Division by zero is as in `ratio`.
    friend constexpr Fixed operator/(Fixed a, Fixed b) noexcept { return over(a.raw_, b.raw_, 32); }
    friend constexpr Fixed operator/(Fixed a, detail::Integer auto b) noexcept { return over(a.raw_, b, 0); }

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

/// The Fixed nearest to a decimal, read from its digits: `0.98_fx`, `3_fx`, `1e-3_fx`. Out of range does not compile.
template <char... Text>
constexpr Fixed operator""_fx() noexcept {
    return Fixed::from_raw(static_cast<i64>(detail::literal<u64{1} << 32, INT64_MAX, Text...>));
}

}  // namespace literals

}  // namespace SALVO_ABI
}  // namespace salvo
