// A target as a scene keeps it: the little that every target has, and apart from that what few have.
#pragma once

#include "pose.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Which of a list's indices has a target's present box.
enum class Indexed : u8 { none, all, recent, waiting };

template <std::size_t N>
struct StoredTarget {
    static constexpr u32 no_detail = UINT32_MAX;

    Span<N> box{};  ///< Measured from its pivot.
    i32 radius = 0;
    u32 layers = 0, key = 0;
    u32 detail = no_detail;  ///< The place of its TargetDetail.
    u8 role = 0;
    bool has_key : 1 = false, slides : 1 = false;
    bool intangible = false;
    Indexed place = Indexed::none;

    /// With its pivot at the origin, and no detail.
    [[nodiscard]] SALVO_INLINE static StoredTarget of(const Target<N>& target) noexcept {
        return {.box = target.box,
                .radius = target.radius,
                .layers = target.layers,
                .key = target.key.value_or(0),
                .role = static_cast<u8>(target.role),
                .has_key = target.key.has_value(),
                .place = Indexed::all};
    }

    [[nodiscard]] bool has_detail() const noexcept { return detail != no_detail; }

    /// Without its detail.
    [[nodiscard]] SALVO_INLINE TargetView<N> view(const Pose<N>& pose, u32 now) const noexcept {
        return {pose.to_world(box),
                radius,
                pose.moved(now),
                intangible ? 0 : layers,
                has_key ? std::optional(key) : std::nullopt,
                static_cast<Role>(role)};
    }

    /// Whether its reach may touch a box. It has no branch, since nothing predicts the answer.
    [[nodiscard]] SALVO_INLINE bool may_reach(const Pose<N>& pose, u32 now, const Span<N>& other) const noexcept {
        const Span<N> core = pose.to_world(box);
        const Vec<N> by = pose.moved(now);
        const i64 margin = i64{greater(radius, 0)} + 1;
        i64 signs = 0;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k)
            signs |= (other.max[k] + margin + greater(by[k], 0) - core.min[k]) |
                     (core.max[k] + margin - lesser(by[k], 0) - other.min[k]);
        return (u32{signs >= 0} | u32{has_detail()}) != 0;
    }
};

template <std::size_t N>
struct TargetDetail {
    std::optional<TargetShape<N>> shape;
    SurfaceRules<N> surface;
    std::optional<Turning<N>> turning{};

    [[nodiscard]] SALVO_NOINLINE TargetView<N> view(const StoredTarget<N>& rest, const Pose<N>& pose,
                                                    u32 now) const noexcept {
        TargetView<N> whole = rest.view(pose, now);
        if (shape) whole.shape = &*shape;
        if (surface != SurfaceRules<N>{}) whole.surface = &surface;
        if (turning && pose.moved_in == now) whole.turning = &*turning;
        return whole;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
