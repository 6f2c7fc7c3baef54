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

/// A member as plain numbers, which a compiler can follow where it would lose track of an optional.
template <class T>
[[nodiscard]] SALVO_INLINE constexpr T numbers_of(const T& member) noexcept {
    return member;
}
[[nodiscard]] SALVO_INLINE constexpr u64 numbers_of(const std::optional<u32>& member) noexcept {
    return member ? *member : UINT64_MAX;
}
[[nodiscard]] SALVO_INLINE constexpr std::pair<u64, u64> numbers_of(const std::optional<BeamRules>& member) noexcept {
    if (!member) return {0, UINT64_MAX};
    const auto& [warn, grow, fade, stops_at_walls] = *member;
    return {u64{warn} << 32 | grow, u64{fade} << 1 | u64{stops_at_walls}};
}

/// Calls `edit(shot)`, and says whether that changed no more than its `tag` and `pierce`. Where a compiler can see that
/// it does, the other members need never be read.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool only_relabels(auto& edit, Shot<N>& shot) {
#define SALVO_NOTE(member, ...) [[maybe_unused]] const auto old_##member = numbers_of(shot.member);
#define SALVO_IS_SAME(member, ...)                                                                                     \
    if constexpr (std::string_view(#member) != "tag" && std::string_view(#member) != "pierce")                         \
        if (numbers_of(shot.member) != old_##member) return false;
    SALVO_SHOT_FIELDS(SALVO_NOTE, SALVO_SKIP)
    edit(shot);
    SALVO_SHOT_FIELDS(SALVO_IS_SAME, SALVO_SKIP)
#undef SALVO_NOTE
#undef SALVO_IS_SAME
    return true;
}

/// A local one would be filled in at each call.
template <class T>
inline constexpr T at_defaults{};

#define SALVO_IS_SET(member, version, ...)                                                                             \
    if constexpr ((version) >= Since && requires { all.member; })                                                      \
        if (all.member != defaults.member) return true;

/// Whether any member that came with this version or a later one is not its default.
template <u32 Since, std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool sets_rules_since(const Motion<N>& all) noexcept {
    constexpr const Motion<N>& defaults = at_defaults<Motion<N>>;
    SALVO_MOTION_FIELDS(SALVO_IS_SET, SALVO_SKIP)
    return false;
}
/// The same for a part of a shot, apart from the members that every shot saves.
template <u32 Since, std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool sets_fields_since(const auto& all) noexcept {
    constexpr const Shot<N>& defaults = at_defaults<Shot<N>>;
    SALVO_SHOT_ANNEX_FIELDS(SALVO_IS_SET, SALVO_SKIP)
    return false;
}

#undef SALVO_IS_SET

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
