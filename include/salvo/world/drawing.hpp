// All that a renderer needs of a World's shots, in batches by look.
#pragma once

#include "../detail/core/buffer.hpp"
#include "../sprite.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {
template <std::size_t N>
class Batcher;
}  // namespace detail

/// One shot of a `Batch`, in the renderer's units. It has no padding, so a list of them can go to the GPU as it is.
template <std::size_t N>
struct DrawnShot {
    std::array<float, N> pos{};      ///< Its centre. For a beam that is its origin, and for a trail its head.
    std::array<float, N> heading{};  ///< A unit vector.
    std::array<float, N> half{};     ///< Its `Shot::half`.
    float radius = 0;                ///< Its `Shot::radius`.
    float length = 0;                ///< Its `Shot::length`.
    u32 age = 0;                     ///< The ticks since it was spawned.
    u32 harmless = 0;                ///< 1 if it is delayed, is on no layer or is a beam that only warns, and else 0.
    u32 laser = 0;                   ///< 1 if it is a beam or has a trail, and else 0.
    ShotId id{};                     ///< Its id.

    friend constexpr bool operator==(const DrawnShot&, const DrawnShot&) = default;
};

/// The shots that have one look, for one draw call.
template <std::size_t N>
struct Batch {
    u32 look = 0;                               ///< Their `Shot::tag`. `World::looks` has its name.
    std::span<const DrawnShot<N>> shots{};      ///< Never empty. Two shots keep their order from frame to frame.
    std::span<const LaserSegment<N>> lasers{};  ///< The lines of those that are lasers.
    std::span<const Style> styles{};  ///< One for each shot, or none while no pattern file has given any shot a style.
};

/// The memory that `World::draw` writes batches into. Keep one from frame to frame, and drawing allocates only while
/// it grows. A copy starts empty.
template <std::size_t N>
class Drawing {
public:
    /// The batches, in order of look. They are valid until it is next drawn into.
    [[nodiscard]] std::span<const Batch<N>> batches() const noexcept { return batches_.all(); }
    /// The shots of all the batches, one after another, for one upload.
    [[nodiscard]] std::span<const DrawnShot<N>> shots() const noexcept { return shots_.all(); }
    /// The lines of all the batches, in the same way.
    [[nodiscard]] std::span<const LaserSegment<N>> lasers() const noexcept { return lasers_.all(); }
    /// Their styles, in the same way.
    [[nodiscard]] std::span<const Style> styles() const noexcept { return styles_.all(); }

private:
    friend class detail::Batcher<N>;

    detail::Scratch<Batch<N>> batches_;
    detail::Scratch<DrawnShot<N>> shots_;
    detail::Scratch<LaserSegment<N>> lasers_, unsorted_lasers_;
    detail::Scratch<Style> styles_;
    detail::Scratch<Sprite<N>> sprites_;
    detail::Scratch<u32> looks_, places_;
};

}  // namespace SALVO_ABI
}  // namespace salvo
