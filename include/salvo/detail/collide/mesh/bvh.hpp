// A bounding volume hierarchy over boxes that never move, with eight children to a node.
//
// It uses floats to choose its splits and to follow a ray. Neither decides a result: it only finds candidates, with a
// margin that is far wider than any rounding.
#pragma once

#include "../../core/bitset.hpp"
#include "../../simd/dispatch.hpp"
#include "../broad/walk.hpp"

#include <algorithm>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A step as a Bvh follows it. Its times are fractions of the step.
struct BvhRay {
    /// Every box that it is to meet lies in `all`.
    BvhRay(const SweptShot<3>& shot, const Span<3>& all) noexcept {
        const Fine<3> margin = margin_of(shot);
        for (std::size_t k = 0; k < 3; ++k) {
            const i64 step = i64{shot.to[k]} - shot.from[k], sign = step < 0 ? -1 : 1;
            const u64 sizes = magnitude(shot.from[k]) + magnitude(step) + magnitude(all.min[k]) + magnitude(all.max[k]);
            const i64 reach = margin[k] + ((static_cast<i64>(sizes) + margin[k]) >> 20);
            first[k] = step < 0 ? k + 3 : k;
            last[k] = step < 0 ? k : k + 3;
            nose[k] = static_cast<float>(shot.from[k] + sign * reach);
            tail[k] = static_cast<float>(shot.from[k] - sign * reach);
            per_unit[k] = step != 0 ? 1 / static_cast<float>(step) : 1024;
        }
    }

    float from = 0, until = 1;  ///< Only what it meets between these is wanted. `until` may fall as a search goes on.

    std::size_t first[3], last[3];  ///< The faces by which it enters and leaves a box.
    float nose[3], tail[3], per_unit[3];
};

struct alignas(64) BvhNode {
    static constexpr u32 fan = 8, is_item = u32{1} << 31;
    /// Below this depth a node is split at its median, so with 2^24 items the tree is at most 9 deeper.
    static constexpr u32 most_uneven = 14;

    i32 faces[6][fan];  ///< The low ones, and then the high ones.
    u32 children[fan];  ///< The index of a node, or `is_item` plus the number of an item.
    u32 layers[fan];    ///< An empty place has none.
};

/// The children that a search has yet to look at, each with the time at which its ray gets there in the upper half.
struct BvhSearch {
    static constexpr u32 none = UINT32_MAX;

    BvhSearch() noexcept { waiting[0] = 0; }

    u64 waiting[BvhNode::fan * (BvhNode::most_uneven + 10)];
    std::size_t count = 1;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../collide/mesh/bvh.inl"
#include "../../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

class Bvh {
public:
    struct Item {
        Span<3> box;  ///< Both of its corners are in it.
        u32 layers, number;
    };

    Bvh() = default;
    /// It reorders the items.
    explicit Bvh(std::span<Item> items) {
        nodes_.reserve(items.size() / 4 + 1);
        add_node(items, 0);
    }

    /// Calls `visit(number)` for each item that shares a layer and touches a box, until that gives false.
    void each_in(const Span<3>& box, u32 layers, auto visit) const {
        BvhSearch search;
        for (u32 number = 0; (number = SALVO_DISPATCH(next_in(nodes_.data(), box, layers, search))) != search.none;)
            if (!visit(number)) return;
    }

    /// Calls `visit(number)`, roughly nearest first, for each item that shares a layer and that a ray may meet.
    void each_along(const BvhRay& ray, u32 layers, auto visit) const {
        BvhSearch search;
        for (u32 number = 0; (number = SALVO_DISPATCH(next_along(nodes_.data(), ray, layers, search))) != search.none;)
            visit(number);
    }

private:
    static constexpr std::size_t fan = BvhNode::fan, bins = 16;

    [[nodiscard]] static double area_of(const Span<3>& box) noexcept {
        const auto side = [&](std::size_t k) { return static_cast<double>(i64{box.max[k]} - box.min[k] + 1); };
        return side(0) * side(1) + side(1) * side(2) + side(2) * side(0);
    }

    /// Parts two or more items where that leaves the least surface area for each, and gives the size of the first part.
    static std::size_t split(std::span<Item> items, std::size_t depth) {
        Span<3> middles = nowhere<3>;
        const auto middle = [](const Item& item) { return middle_of(item.box.min, item.box.max); };
        for (const Item& item : items) middles = hull(middles, {middle(item), middle(item)});
        const auto width = [&](std::size_t k) { return i64{middles.max[k]} - middles.min[k]; };
        const std::size_t wider = width(0) < width(1) ? 1 : 0, axis = width(wider) < width(2) ? 2 : wider;
        if (width(axis) == 0 || depth >= BvhNode::most_uneven || items.size() <= 2 * fan) {
            const std::size_t half = items.size() / 2;
            std::nth_element(items.data(), items.data() + half, items.data() + items.size(),
                             [&](const Item& a, const Item& b) { return middle(a)[axis] < middle(b)[axis]; });
            return half;
        }

        const u64 scale = (u64{bins} << 40) / static_cast<u64>(width(axis) + 1);
        const auto bin_of = [&](const Item& item) {
            return static_cast<std::size_t>(static_cast<u64>(i64{middle(item)[axis]} - middles.min[axis]) * scale >>
                                            40);
        };
        Span<3> boxes[bins];
        std::size_t counts[bins] = {};
        std::fill_n(boxes, bins, nowhere<3>);
        for (const Item& item : items) {
            const std::size_t bin = bin_of(item);
            boxes[bin] = hull(boxes[bin], item.box);
            ++counts[bin];
        }
        Span<3> above[bins], below = nowhere<3>;
        for (std::size_t bin = bins; bin-- != 0;)
            above[bin] = bin + 1 == bins ? boxes[bin] : hull(boxes[bin], above[bin + 1]);
        std::size_t best = 0;
        double least = 0;
        for (std::size_t bin = 1, count = 0; bin < bins && (count += counts[bin - 1]) < items.size(); ++bin) {
            below = hull(below, boxes[bin - 1]);
            const double cost = area_of(below) * static_cast<double>(count) +
                                area_of(above[bin]) * static_cast<double>(items.size() - count);
            if (best != 0 && cost >= least) continue;
            best = bin;
            least = cost;
        }
        const auto is_below = [&](const Item& item) { return bin_of(item) < best; };
        return static_cast<std::size_t>(std::partition(items.begin(), items.end(), is_below) - items.begin());
    }

    u32 add_node(std::span<Item> items, std::size_t depth) {
        std::span<Item> parts[fan] = {items};
        const auto is_smaller = [](std::span<Item> a, std::span<Item> b) { return a.size() < b.size(); };
        for (std::size_t i = 0; items.size() <= fan && i < items.size(); ++i) parts[i] = items.subspan(i, 1);
        for (std::size_t count = 1; count < fan; ++count) {
            std::span<Item>& largest = *std::max_element(parts, parts + count, is_smaller);
            if (largest.size() <= fan) break;
            const std::size_t first = split(largest, depth);
            parts[count] = largest.subspan(first);
            largest = largest.first(first);
        }

        const auto index = static_cast<u32>(nodes_.size());
        nodes_.emplace_back();
        for (std::size_t i = 0; i < fan && !parts[i].empty(); ++i) {
            const u32 child =
                parts[i].size() == 1 ? BvhNode::is_item + parts[i][0].number : add_node(parts[i], depth + 1);
            BvhNode& node = nodes_[index];
            Span<3> box = nowhere<3>;
            for (const Item& item : parts[i]) {
                box = hull(box, item.box);
                node.layers[i] |= item.layers;
            }
            node.children[i] = child;
            for (std::size_t k = 0; k < 3; ++k) {
                node.faces[k][i] = box.min[k];
                node.faces[k + 3][i] = box.max[k];
            }
        }
        return index;
    }

    std::vector<BvhNode> nodes_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
