// A walker that can be stunned and slowed.
#pragma once

#include "config.hpp"
#include "detail/core/arithmetic.hpp"
#include "sim/vec.hpp"
#include "toward.hpp"

#include <array>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {

/// A factor on the speed of a `Mover`, which lasts for a time.
struct Slow {
    u32 num = 0, den = 0, ticks = 0;  ///< The factor is `num / den`, and it lasts for `ticks` more steps.

    friend constexpr bool operator==(const Slow&, const Slow&) = default;
};

namespace detail {

[[nodiscard]] constexpr bool slower(Slow a, Slow b) noexcept { return u64{a.num} * b.den < u64{b.num} * a.den; }

/// Needs `den > 0`.
[[nodiscard]] constexpr Slow in_lowest_terms(Slow slow) noexcept {
    u32 divisor = slow.den;
    for (u32 rest = slow.num; rest != 0;) {
        const u32 next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return {slow.num / divisor, slow.den / divisor, slow.ticks};
}

inline constexpr int walk_bits = 30;

/// The distance with `walk_bits` fraction bits. Rounded up, it is within a whole step just when `toward` says so.
template <std::size_t N>
[[nodiscard]] constexpr u64 fine_distance(Vec<N> from, Vec<N> to) noexcept {
    const U128 squared = squared_distance(from, to) << 2 * walk_bits;
    return squared == 0 ? 0 : floor_root(squared - 1) + 1;
}

}  // namespace detail

/// Walks toward a goal or along a path, and can be stunned and slowed. It has room for `MaxSlows` slows, and never
/// allocates. A copy of it is a complete save.
template <std::size_t N, std::size_t MaxSlows = 8>
class Mover {
    static_assert(MaxSlows >= 1, "salvo::Mover needs room for at least one slow");

public:
    Vec<N> pos{};      ///< Where it is. Set this to teleport it.
    i32 top = 0;       ///< Its speed with no stun or slow, in units per step. It may be changed between steps.
    u32 waypoint = 0;  ///< The index of the point that `walk` heads for. Set it to restart, skip or change paths.

    /// Makes a mover at the origin, with no speed.
    constexpr Mover() noexcept = default;

    /// Makes a mover with no stun or slow.
    constexpr Mover(Vec<N> start, i32 top_speed) noexcept : pos(start), top(top_speed) {}

    /// Moves `toward` the goal by `speed()`, counts the stun and each slow down by one, and gives the new position.
    constexpr Vec<N> step(Vec<N> goal) noexcept {
        pos = toward(pos, goal, speed());
        count_down();
        return pos;
    }

    /// Steps toward `path[waypoint]`. On reaching that point, it spends the rest of the step on the next. Once
    /// `waypoint >= path.size()` it has arrived, and stays put. It gives the new position, and does not keep the path.
    constexpr Vec<N> walk(std::span<const Vec<N>> path) noexcept {
        constexpr u64 one = u64{1} << detail::walk_bits;
        u64 left = static_cast<u64>(detail::greater(speed(), 0)) * one;
        for (; waypoint < detail::lesser<u64>(path.size(), UINT32_MAX); ++waypoint) {
            const Vec<N> corner = path[waypoint];
            const u64 leg = detail::fine_distance(pos, corner);
            pos = leg <= left ? corner : toward(pos, corner, static_cast<i32>((left + one / 2) / one));
            if (pos != corner) break;
            left -= detail::lesser(leg, left);
        }
        count_down();
        return pos;
    }

    /// How far the next step may go. This is 0 during a stun. Otherwise it is `top` times the least ratio of any live
    /// slow, rounded down and saturated. Slows do not multiply.
    [[nodiscard]] constexpr i32 speed() const noexcept {
        if (stun_ > 0) return 0;
        const Slow least = slows_[0];
        if (least.ticks == 0) return top;
        const i64 scaled = i64{top} * least.num;
        return detail::saturate(scaled / least.den - (scaled % least.den < 0 ? 1 : 0));
    }

    /// Holds it still for the next `ticks` steps, unless it is already stunned for longer.
    constexpr void stun(u32 ticks) noexcept { stun_ = detail::greater(stun_, ticks); }

    /// Adds a slow of `num / den` for the next `ticks` steps. Of two slows with equal ratios, the longer is kept. One
    /// whose `den` or `ticks` is 0 is ignored.
    ///
    /// If there is no room, it drops a slow that could never apply, which may be this one. If every slow would get its
    /// turn, it changes nothing and gives `false`. In every other case it gives `true`.
    constexpr bool slow(u32 num, u32 den, u32 ticks) noexcept {
        if (den == 0 || ticks == 0) return true;
        const Slow added = detail::in_lowest_terms({num, den, ticks});

        const std::size_t count = slows().size();
        std::size_t place = 0;
        while (place < count && detail::slower(slows_[place], added)) ++place;
        if (place < count && !detail::slower(added, slows_[place])) {
            slows_[place].ticks = detail::greater(slows_[place].ticks, ticks);
            return true;
        }

        std::array<Slow, MaxSlows + 1> all{};
        for (std::size_t i = 0; i < count; ++i) all[i < place ? i : i + 1] = slows_[i];
        all[place] = added;
        if (count == MaxSlows && !drop_one_hidden(all)) return false;
        for (std::size_t i = 0; i < MaxSlows; ++i) slows_[i] = all[i];
        return true;
    }

    /// A float does not compile. For half speed, write `slow(1, 2, ticks)`.
    void slow(detail::Float auto, u32, u32) = delete;  // half speed is `slow(1, 2, ticks)`

    /// The steps of stun that are left.
    [[nodiscard]] constexpr u32 stunned() const noexcept { return stun_; }

    /// The live slows, in lowest terms, with the least ratio first. The list is valid until the mover next changes.
    [[nodiscard]] constexpr std::span<const Slow> slows() const noexcept {
        std::size_t count = 0;
        while (count < MaxSlows && slows_[count].ticks > 0) ++count;
        return {slows_.data(), count};
    }

    /// Ends the stun and every slow.
    constexpr void clear_effects() noexcept {
        stun_ = 0;
        slows_ = {};
    }

    friend constexpr bool operator==(const Mover&, const Mover&) = default;

private:
    friend struct detail::Access;

    constexpr void count_down() noexcept {
        if (stun_ > 0) --stun_;
        for (std::size_t i = slows().size(); i-- > 0;)
            if (--slows_[i].ticks == 0) erase(slows_, i);
    }

    static constexpr void erase(std::span<Slow> list, std::size_t at) noexcept {
        for (; at + 1 < list.size(); ++at) list[at] = list[at + 1];
        list.back() = {};
    }

    /// Erases the mildest slow that ends no later than the stun or a stronger slow does.
    [[nodiscard]] constexpr bool drop_one_hidden(std::span<Slow> list) const noexcept {
        std::size_t mildest = list.size();
        u32 hidden_for = stun_;
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (list[i].ticks <= hidden_for) mildest = i;
            hidden_for = detail::greater(hidden_for, list[i].ticks);
        }
        if (mildest == list.size()) return false;
        erase(list, mildest);
        return true;
    }

    u32 stun_ = 0;
    std::array<Slow, MaxSlows> slows_{};  // as slows() gives them, then zeros, so that equal states have equal bytes
};

}  // namespace SALVO_ABI
}  // namespace salvo
