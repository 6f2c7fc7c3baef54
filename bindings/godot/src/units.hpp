// Godot's pixels, degrees and floats, and salvo's whole numbers.
#pragma once

#include "values.hpp"

#include <salvo/script.hpp>
#include <salvo/world.hpp>

#include <cmath>
#include <numbers>

namespace glue {

using salvo::Aabb, salvo::Angle, salvo::BodyId, salvo::Fixed, salvo::PatternId, salvo::Role, salvo::ShotId;
using salvo::i32, salvo::i64, salvo::u32, salvo::u64;
using Point = salvo::Vec<2>;
using Target = salvo::Target<2>;
using World = salvo::World<2>;

inline constexpr i32 per_pixel = 256;
inline constexpr i32 farthest = 1 << 29;  ///< salvo aims exactly within this.

/// The nearest whole number within `limit` of 0. NaN gives 0.
inline i64 rounded(double value, double limit) {
    return std::isnan(value) ? 0 : std::llround(std::clamp(value, -limit, limit));
}

inline i32 units_of(double pixels) { return static_cast<i32>(rounded(pixels * per_pixel, farthest)); }
inline Point units_of(Vector2 pixels) { return {units_of(pixels.x), units_of(pixels.y)}; }
inline Vector2 pixels_of(Point units) {
    return {static_cast<float>(units.x) / per_pixel, static_cast<float>(units.y) / per_pixel};
}

inline Fixed fixed_of(double value) { return Fixed::from_raw(rounded(value * 0x1p32, 0x1p63 - 1024)); }
inline double float_of(Fixed value) { return static_cast<double>(value.raw()) / 0x1p32; }

/// From 0 to under a full turn.
inline Angle angle_of(double degrees) {
    constexpr i64 turn = salvo::full_turn;
    return static_cast<Angle>((rounded(degrees * 1000, 0x1p62) % turn + turn) % turn);
}

inline Angle angle_of(const Transform2D& transform) {
    if (transform.x.y == 0 && transform.x.x >= 0) return 0;
    return angle_of(std::atan2(double{transform.x.y}, double{transform.x.x}) * 180 / std::numbers::pi);
}

inline float length_of(Vector2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }
inline bool is_finite(Vector2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }

/// A bullet's id in GDScript, where 0 names none.
inline i64 number_of(ShotId id) { return static_cast<i64>(u64{id.generation} << 32 | (id.index + 1)); }
inline ShotId shot_of(i64 number) {
    return {static_cast<u32>(number) - 1, static_cast<u32>(static_cast<u64>(number) >> 32)};
}

inline Aabb hull_of(const Aabb& a, const Aabb& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

/// Mixes some numbers into a hash. States hold these, so it must not change.
template <class... Numbers>
u64 mixed(u64 hash, Numbers... numbers) {
    ((hash = (hash ^ static_cast<u64>(numbers)) * 0x9e37'79b9'7f4a'7c15, hash ^= hash >> 29), ...);
    return hash;
}

}  // namespace glue
