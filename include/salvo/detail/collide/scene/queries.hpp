// The questions that a game asks of a scene. None changes it, or uses any memory but the stack.
#pragma once

#include "../../motion/goals.hpp"
#include "../cast.hpp"
#include "cover.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The `accept` of a query that leaves nothing out.
struct AnyIndex {
    constexpr bool operator()(u32 /*index*/) const noexcept { return true; }
};

/// Fills the start of `out` with the nearest bodies that `accept` passes, in order, and gives that part.
template <std::size_t N>
std::span<u32> find_nearest(const SceneState<N>& scene, std::span<u32> out, Vec<N> point, i32 reach, u32 layers,
                            FunctionRef<bool(u32)> accept) {
    if (out.empty() || reach < 0) return {};
    const auto squared = [](i64 length) { return static_cast<u64>(length * length); };
    const auto rank = [&](u32 index) { return std::pair(squared_distance(point, scene[index].box), index); };

    // The best so far are a heap, with the worst of them first.
    std::size_t count = 0;
    const auto nearer = [&](u32 a, u32 b) { return rank(a) < rank(b); };
    NearestSearch<N> search{point, layers, 0};
    u64 searched = 0;  // every body at a lesser squared distance has been seen
    const auto consider = [&](u32 index) {
        const bool moves = index < scene.moving().extent();
        const u64 distance = squared_distance(point, moves ? scene.moving().box(index) : scene[index].box);
        if (distance < searched || distance > search.limit) return;
        if ((moves ? scene.moving().role(index) : scene[index].role) != Role::body) return;
        if ((count == out.size() && distance == search.limit && out[0] < index) || !accept(index)) return;
        if (count == out.size()) std::pop_heap(out.data(), out.data() + count--, nearer);
        out[count++] = index;
        std::push_heap(out.data(), out.data() + count, nearer);
        if (count == out.size()) search.limit = out[0] == index ? distance : rank(out[0]).first;
    };
    // They are usually close by, and then the cells around the point cost less than the tree. It looks one cell
    // out, and then one and a half.
    for (i64 halves = 2; halves <= 3 && count < out.size() && searched <= squared(reach) && !scene.crowded();
         ++halves) {
        const auto radius = static_cast<i32>(lesser<i64>(scene.cell_size() * halves / 2, reach));
        search.limit = squared(radius);
        scene.each_listed_in(Span<N>{point, point}.grown(radius), layers, consider);
        searched = squared(radius) + 1;
    }
    if (count < out.size() && searched <= squared(reach)) {
        search.limit = squared(reach);
        scene.each_near(search, FunctionRef<void(u32)>(&consider));
    }
    std::sort_heap(out.data(), out.data() + count, nearer);
    return out.first(count);
}

/// Gives each index to `add`, in any order. It leaves out triangles.
template <std::size_t N>
void find_within(const SceneState<N>& scene, const Target<N>& area, FunctionRef<void(u32)> add) {
    TargetView<N> view = view_of(area);
    view.moved = {};
    scene.each_in(StepPart<N>{reach_of(view)}, area.layers, [&](u32 index) {
        if (overlap(view, scene[index])) add(index);
    });
}

template <std::size_t N>
[[nodiscard]] bool sees(const SceneState<N>& scene, Vec<N> from, Vec<N> to, u32 layers) {
    return !meets_wall_before(scene, SweptShot<N>{.from = from, .to = to, .layers = layers}, after_step);
}

/// Gives each index to `add`, in any order.
template <std::size_t N>
void find_in_blast(const SceneState<N>& scene, Vec<N> center, i32 radius, u32 layers, FunctionRef<void(u32)> add) {
    const auto if_exposed = [&](u32 index) {
        const TargetView<N> body = scene[index];
        if (body.role == Role::body && Cover<N>(scene, center, radius, layers, body).exposes()) add(index);
    };
    find_within(scene, {.box = {center, center}, .radius = radius, .layers = layers},
                FunctionRef<void(u32)>(&if_exposed));
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template std::span<u32> find_nearest(const SceneState<2>&, std::span<u32>, Vec<2>, i32, u32,
                                                       FunctionRef<bool(u32)>);
SALVO_INSTANTIATE template std::span<u32> find_nearest(const SceneState<3>&, std::span<u32>, Vec<3>, i32, u32,
                                                       FunctionRef<bool(u32)>);
SALVO_INSTANTIATE template void find_within(const SceneState<2>&, const Target<2>&, FunctionRef<void(u32)>);
SALVO_INSTANTIATE template void find_within(const SceneState<3>&, const Target<3>&, FunctionRef<void(u32)>);
SALVO_INSTANTIATE template bool sees(const SceneState<2>&, Vec<2>, Vec<2>, u32);
SALVO_INSTANTIATE template bool sees(const SceneState<3>&, Vec<3>, Vec<3>, u32);
SALVO_INSTANTIATE template void find_in_blast(const SceneState<2>&, Vec<2>, i32, u32, FunctionRef<void(u32)>);
SALVO_INSTANTIATE template void find_in_blast(const SceneState<3>&, Vec<3>, i32, u32, FunctionRef<void(u32)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<2>&, const SceneState<2>&, const StrikeFilter<2>&,
                                         FunctionRef<void(const Strike<2>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<3>&, const SceneState<3>&, const StrikeFilter<3>&,
                                         FunctionRef<void(const Strike<3>&)>);
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
