// Shots and motions as C has them. Each member of the table of fields has the same name there.
#pragma once

#include <salvo/salvo.h>

#include <salvo/detail/fields/table.hpp>

namespace salvo::detail::c {

#define SALVO_IS_IN(Struct, member)                                                                                    \
    static_assert([](const auto& in_c) { return requires { in_c.member; }; }(std::type_identity_t<Struct>{}),          \
                  "salvo: add " #member " at the end of " #Struct " in salvo.h; defaults.hpp says how");
#define SALVO_IS_IN_SHOT(member, ...) SALVO_IS_IN(salvo_shot, member)
#define SALVO_IS_IN_MOTION(member, ...) SALVO_IS_IN(salvo_motion, member)
SALVO_SHOT_FIELDS(SALVO_IS_IN_SHOT, SALVO_SKIP)
SALVO_MOTION_FIELDS(SALVO_IS_IN_MOTION, SALVO_SKIP)
#undef SALVO_IS_IN
#undef SALVO_IS_IN_SHOT
#undef SALVO_IS_IN_MOTION

inline constexpr double fixed_one = 0x1p32;

template <class T>
    requires std::is_integral_v<T>
constexpr T to_c(T value) noexcept {
    return value;
}
constexpr double to_c(Fixed value) noexcept { return static_cast<double>(value.raw()) / fixed_one; }
constexpr salvo_vec to_c(Vec<2> v) noexcept { return {v.x, v.y, 0}; }
constexpr salvo_vec to_c(Vec<3> v) noexcept { return {v.x, v.y, v.z}; }
constexpr u32 to_c(EdgeRule edge) noexcept { return static_cast<u32>(edge); }
constexpr u32 to_c(const std::optional<u32>& value) noexcept { return value.value_or(SALVO_NONE); }
constexpr bool to_c(const std::optional<BeamRules>& beam) noexcept { return beam.has_value(); }

template <std::size_t N>
constexpr salvo_fine_vec to_c(const std::array<Fixed, N>& v) noexcept {
    return {to_c(v[0]), to_c(v[1]), N == 3 ? to_c(v.back()) : 0};
}

#define SALVO_WRITE(member, ...)                                                                                       \
    if constexpr (requires { to.has_##member; }) {                                                                     \
        to.has_##member = from.member.has_value();                                                                     \
        if (from.member) to.member = to_c(*from.member);                                                               \
    } else {                                                                                                           \
        to.member = to_c(from.member);                                                                                 \
    }

template <std::size_t N>
constexpr void write_fields(auto& to, const Shot<N>& from) noexcept {
    SALVO_SHOT_FIELDS(SALVO_WRITE, SALVO_SKIP)
}
template <std::size_t N>
constexpr void write_fields(auto& to, const Motion<N>& from) noexcept {
    SALVO_MOTION_FIELDS(SALVO_WRITE, SALVO_SKIP)
}

#undef SALVO_WRITE

template <std::size_t N>
constexpr salvo_shot to_c(const Shot<N>& shot) noexcept {
    salvo_shot result{};
    result.size = sizeof result;
    write_fields(result, shot);
    const auto [warn, grow, fade, stops_at_walls] = shot.beam.value_or(BeamRules{});
    result.warn = warn;
    result.grow = grow;
    result.fade = fade;
    result.stops_at_walls = stops_at_walls;
    return result;
}

template <std::size_t N>
constexpr salvo_motion to_c(const Motion<N>& motion) noexcept {
    salvo_motion result{};
    result.size = sizeof result;
    write_fields(result, motion);
    return result;
}

}  // namespace salvo::detail::c
