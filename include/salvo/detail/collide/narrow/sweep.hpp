// The terms in which a shot's step is tested against a target.
#pragma once

#include "../../../sim/math.hpp"
#include "../../../target.hpp"
#include "../../math/fine.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A fraction of the step. The denominator is positive, and both are below 2^36.
struct Time {
    i64 num = 0, den = 1;

    friend constexpr bool operator<(Time a, Time b) noexcept { return product(a.num, b.den) < product(b.num, a.den); }

    /// `start + length * time`, to the nearest, halves away from zero. For a time from 0 to 1.
    [[nodiscard]] constexpr i64 nearest(i64 start, i64 length) const noexcept {
        const I128 sum = product(start, den) + product(length, num);
        if (num == 0) return start;
        if (den == fine_one) return round_shift(sum, 32);
        const U128 size = magnitude(sum) + den / 2;
        return with_sign(divide_words({size.low(), size.high()}, static_cast<u64>(den)), sum.fill());
    }

    /// `length * time`, cut toward zero. For a time from 0 to 1.
    [[nodiscard]] constexpr i64 part(i64 length) const noexcept {
        return with_sign(divide_words(multiply_words(magnitude(length), static_cast<u64>(num)), static_cast<u64>(den)),
                         sign_mask(length));
    }
};

/// A time that is later than any contact's.
inline constexpr Time after_step{2, 1};

/// A shot's shape and its last step.
template <std::size_t N>
struct SweptShot {
    Vec<N> from{}, to{}, half{};
    i32 radius = 0;
    u32 layers = all_layers;
    Vec<N> back{}, front{};       ///< The ends of a long shot's line, measured from its centre.
    std::optional<u32> spared{};  ///< The key of an owner that it passes through.

    [[nodiscard]] constexpr bool is_long() const noexcept { return back != front; }

    constexpr void lengthen(const Fine<N>& heading, i32 length) noexcept {
        front = whole_along<1>(heading, length);
        back = -front;
    }

    /// A box around it where its step ends, and as far again as `margin` on each side.
    [[nodiscard]] constexpr Span<N> box_at_end(Vec<N> margin) const noexcept {
        const auto reach = [&](std::size_t k) {
            return static_cast<i64>(magnitude(front[k]) + magnitude(margin[k])) + half[k] + radius;
        };
        return {make_vec<N>([&](std::size_t k) { return saturate(to[k] - reach(k)); }),
                make_vec<N>([&](std::size_t k) { return saturate(to[k] + reach(k) + 1); })};
    }

    /// Its centre at a time, to the nearest unit.
    [[nodiscard]] constexpr Vec<N> place_at(Time time) const noexcept {
        return make_vec<N>(
            [&](std::size_t k) { return static_cast<i32>(time.nearest(from[k], i64{to[k]} - from[k])); });
    }
};

template <std::size_t N>
struct TargetView;
template <std::size_t N>
struct Touch;

/// How a target has turned in this tick. Only a World makes one, so it brings its own code: see turning.hpp.
template <std::size_t N>
struct Turning {
    Vec<N> pivot, moved;  ///< Where the pivot is now, and how far it has come.
    Angle angle;
    Vec<3> axis;
    i32 radius;  ///< That of the ball in which it turns.
    Span<N> reach;
    Vec<N> (*carry)(const Turning&, Vec<N> point, Time since) noexcept;
    std::optional<Touch<N>> (*touch)(const SweptShot<N>&, const TargetView<N>&) noexcept;
};

/// A Target that only points to its shape, so that it is small.
template <std::size_t N>
struct TargetView {
    Span<N> box{};
    i32 radius = 0;
    Vec<N> moved{};
    u32 layers = all_layers;
    std::optional<u32> key{};
    Role role = Role::body;
    const TargetShape<N>* shape = nullptr;
    const SurfaceRules<N>* surface = nullptr;
    const Turning<N>* turning = nullptr;
    bool is_tile = false;  ///< Whether it is a tile that has a shape.
};

/// Whether nothing behind a target of this role is struck.
[[nodiscard]] SALVO_INLINE constexpr bool is_solid(Role role) noexcept {
    return role == Role::wall || role == Role::shield;
}

template <std::size_t N>
[[nodiscard]] constexpr u8 material_of(const TargetView<N>& target) noexcept {
    return target.surface != nullptr ? target.surface->material : 0;
}

/// Whether the two would meet if they overlapped.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool may_meet(const SweptShot<N>& shot, const TargetView<N>& target) noexcept {
    return (shot.layers & target.layers) != 0 && !(shot.spared && shot.spared == target.key);
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr TargetView<N> view_of(const Target<N>& target) noexcept {
    return {target.box,
            target.radius,
            target.moved,
            target.layers,
            target.key,
            target.role,
            target.shape ? &*target.shape : nullptr,
            &target.surface};
}

template <std::size_t N>
[[nodiscard]] Target<N> target_of(const TargetView<N>& view) noexcept {
    Target<N> whole{view.box, view.radius, view.moved, view.layers, view.key, view.role};
    if (view.shape != nullptr) whole.shape = *view.shape;
    if (view.surface != nullptr) whole.surface = *view.surface;
    return whole;
}

/// An empty Span must not become a point, which a round shot could strike.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr TargetView<N> view_of(const Span<N>& box) noexcept {
    return {box.empty() ? nowhere<N> : box};
}

/// A game's list of Span or of Target, as a source of targets. The others are an IndexedList and a SceneState, which
/// have these same functions. A bare list has no index, so its searches find everything.
template <std::size_t N, class Item>
struct TargetList {
    std::span<const Item> items;

    [[nodiscard]] SALVO_INLINE TargetView<N> operator[](u32 index) const noexcept { return view_of(items[index]); }
    [[nodiscard]] u32 listed() const noexcept { return static_cast<u32>(items.size()); }

    void each_in(const Span<N>& /*box*/, u32 /*layers*/, auto visit) const {
        for (u32 index = 0; index < listed(); ++index) visit(index);
    }
    void each_listed(auto visit) const { each_in({}, all_layers, visit); }
    void each_solid_in(const Span<N>& box, u32 layers, auto visit) const { each_in(box, layers, visit); }
    void walk(const SweptShot<N>& /*shot*/, auto visit) const { visit(everywhere<N>, after_step); }
};

template <class Targets, std::size_t N>
concept PlainBoxes = std::is_base_of_v<TargetList<N, Span<N>>, Targets>;

template <class Targets>
concept HasTerrain = requires(const Targets& targets) { targets.terrain(); };

/// When and how a shot first meets a target.
template <std::size_t N>
struct Touch {
    Time time{};
    Fine<N> normal{};     ///< A heading.
    bool inside = false;  ///< The two overlapped before the step began.
    bool corner = false;  ///< Two boxes met along more than one axis at once.

    [[nodiscard]] constexpr bool on_face() const noexcept { return !inside && !corner; }
};

/// The pair as a point that moves past a still core, which is the target's grown by the shot's. Each axis is mirrored
/// so that the point moves up it, and measured from where the point starts.
template <std::size_t N>
struct RelativeSweep {
    Axes<i64, N> length;       ///< Of the step; not negative.
    Axes<i64, N> first, last;  ///< The core's faces.
    Axes<i64, N> sign;         ///< -1 on a mirrored axis, else 1.

    /// A box is at least one unit wide; the core of a round shape need not be.
    constexpr RelativeSweep(const SweptShot<N>& shot, const TargetView<N>& target, bool round) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const i64 start = i64{shot.from[k]} + target.moved[k], step = shot.to[k] - start;
            const i64 low = target.box.min[k] - start - greater(shot.half[k], round ? 0 : 1);
            const i64 high = target.box.max[k] - start + shot.half[k];
            sign[k] = (step >> 63) | 1;
            length[k] = step * sign[k];
            first[k] = lesser(low * sign[k], high * sign[k]);
            last[k] = greater(low * sign[k], high * sign[k]);
        }
    }

    /// For a point that starts in the core, the normal of the nearest face. Of equals: the first axis, then the face
    /// behind the point.
    [[nodiscard]] constexpr Fine<N> way_out() const noexcept {
        Fine<N> normal;
        i64 least = INT64_MAX;
        for (std::size_t k = 0; k < N; ++k) {
            if (const i64 depth = lesser(-first[k], last[k]); depth < least) {
                least = depth;
                normal = {};
                normal[k] = (depth == -first[k] ? -sign[k] : sign[k]) * heading_one;
            }
        }
        return normal;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
