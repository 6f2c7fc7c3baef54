// What follows from the table for a Shot or a Motion. A part is any struct that has some of a shot's members, by the
// same names. Each walk unrolls to the lines that one would write by hand.
#pragma once

#include "table.hpp"

#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The top of a range that has one.
[[nodiscard]] constexpr Fixed top_of(Range range) noexcept { return range == Range::to_1 ? Fixed{1} : max_pace; }

template <Range Allowed, class T>
SALVO_INLINE constexpr void clamp_to(T& value) noexcept {
    if constexpr (Allowed == Range::any) {
        return;
    } else if constexpr (requires { value.has_value(); }) {
        if (value) clamp_to<Allowed>(*value);
    } else if constexpr (Allowed == Range::from_0) {
        value = greater(value, T{});
    } else {
        value = clamped(value, T{}, top_of(Allowed));
    }
}

#define SALVO_CLAMP(member, version, unit, range)                                                                      \
    if constexpr (requires { all.member; }) clamp_to<Range::range>(all.member);

/// Brings each member into its range.
template <std::size_t N>
SALVO_INLINE constexpr void clamp_rules(Motion<N>& all) noexcept {SALVO_MOTION_FIELDS(SALVO_CLAMP, SALVO_SKIP)}
/// The same for a part of a shot.
SALVO_INLINE constexpr void clamp_fields(auto& all) noexcept {SALVO_SHOT_FIELDS(SALVO_CLAMP, SALVO_SKIP)}

#undef SALVO_CLAMP

/// Copies the members that two parts both have.
SALVO_INLINE constexpr void copy_fields(const auto& from, auto& to) noexcept {
#define SALVO_COPY(member, ...)                                                                                        \
    if constexpr (requires { to.member = from.member; }) to.member = from.member;
    SALVO_SHOT_FIELDS(SALVO_COPY, SALVO_SKIP)
#undef SALVO_COPY
}

/// Whether two shots are equal but for their tags and their pierce.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool differs_only_by_label(const Shot<N>& a, const Shot<N>& b) noexcept {
#define SALVO_IS_SAME(member, ...)                                                                                     \
    if constexpr (std::string_view(#member) != "tag" && std::string_view(#member) != "pierce")                         \
        if (a.member != b.member) return false;
    SALVO_SHOT_FIELDS(SALVO_IS_SAME, SALVO_SKIP)
#undef SALVO_IS_SAME
    return true;
}

#define SALVO_IS_SET(member, version, ...)                                                                             \
    if constexpr ((version) >= Since && requires { all.member; })                                                      \
        if (all.member != defaults.member) return true;

/// Whether any member that came with this version or a later one is not its default.
template <u32 Since, std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool sets_rules_since(const Motion<N>& all) noexcept {
    constexpr Motion<N> defaults{};
    SALVO_MOTION_FIELDS(SALVO_IS_SET, SALVO_SKIP)
    return false;
}
/// The same for a part of a shot, apart from the members that every shot saves.
template <u32 Since, std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool sets_fields_since(const auto& all) noexcept {
    constexpr Shot<N> defaults{};
    SALVO_SHOT_ANNEX_FIELDS(SALVO_IS_SET, SALVO_SKIP)
    return false;
}

#undef SALVO_IS_SET

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
