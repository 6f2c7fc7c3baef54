// Formations: points that keep their place beside a leader.
#pragma once

#include "config.hpp"
#include "detail/core/arithmetic.hpp"
#include "facing.hpp"
#include "sim/vec.hpp"
#include "toward.hpp"

#include <array>  // the lightest header with std::begin
#include <optional>
#include <utility>

namespace salvo {
inline namespace SALVO_ABI {

/// One place in a formation, and where its holder is now.
template <std::size_t N>
struct Member {
    Vec<N> pos{};                ///< Where it is now.
    Vec<N> offset{};             ///< Where it belongs, measured from a leader that faces +x.
    std::optional<i32> limit{};  ///< The farthest that it moves in one step. With no limit, it snaps to its slot.

    /// Gives the place where it belongs: `leader` plus `offset` turned by `facing`. The sum saturates.
    [[nodiscard]] constexpr Vec<N> slot(Vec<N> leader, const Facing<N>& facing = {}) const noexcept {
        return facing.turns_ ? facing.slot(leader, offset, 1, 1) : leader + offset;
    }

    /// Gives its slot in a formation resized by `num / den`. The offset is rounded once, and only its sum with `leader`
    /// saturates. A negative ratio mirrors the formation, and `den == 0` leaves it unscaled.
    [[nodiscard]] constexpr Vec<N> slot_scaled(Vec<N> leader, i32 num, i32 den,
                                               const Facing<N>& facing = {}) const noexcept {
        if (den == 0) return slot(leader, facing);
        if (facing.turns_) return facing.slot(leader, offset, num, den);
        return detail::make_vec<N>([&](std::size_t k) {
            return detail::saturate(leader[k] + detail::nearest_quotient(i64{offset[k]} * num, den));
        });
    }

    /// Moves to its slot or, if it has a limit, `toward` the slot by that much. It gives the new position.
    constexpr Vec<N> step(Vec<N> leader, const Facing<N>& facing = {}) noexcept {
        return close_on(slot(leader, facing));
    }

    /// Does what `step` does, toward `slot_scaled`.
    constexpr Vec<N> step_scaled(Vec<N> leader, i32 num, i32 den, const Facing<N>& facing = {}) noexcept {
        return close_on(slot_scaled(leader, num, den, facing));
    }

    friend constexpr bool operator==(const Member&, const Member&) = default;

private:
    constexpr Vec<N> close_on(Vec<N> goal) noexcept { return pos = limit ? toward(pos, goal, *limit) : goal; }
};

namespace detail {

template <std::size_t N>
Vec<N> position_type(Member<N>&);
template <std::size_t N>
Facing<N> facing_type(Vec<N>);

/// The Vec of a range of mutable members. It is not deduced from the leader, so a leader may be written `{x, y}`.
template <class Members>
using LeaderOf = decltype(detail::position_type(*std::begin(std::declval<Members&>())));

template <class Members>
using FacingOf = decltype(detail::facing_type(LeaderOf<Members>{}));

}  // namespace detail

/// Calls `Member::step` on each of a vector, array, span or other range of `Member<N>`, in order.
template <class Members>
constexpr void follow(Members&& members, detail::LeaderOf<Members> leader,
                      const detail::FacingOf<Members>& facing = {}) {
    for (auto& member : members) member.step(leader, facing);
}

/// Does what `follow` does, in a formation resized by `num / den`.
template <class Members>
constexpr void follow_scaled(Members&& members, detail::LeaderOf<Members> leader, i32 num, i32 den,
                             const detail::FacingOf<Members>& facing = {}) {
    for (auto& member : members) member.step_scaled(leader, num, den, facing);
}

}  // namespace SALVO_ABI
}  // namespace salvo
