// Box2D's dynamic tree in the place of the grid, used as Box2D uses it: a lasting proxy for each box, moved each tick.
#pragma once

#include "box.hpp"

#include <box2d/b2_dynamic_tree.h>

#include <span>
#include <vector>

namespace baseline {

class Box2dTree {
public:
    /// Borrows `boxes`, which must be the same objects, in the same order, on every call.
    void build(std::span<const Aabb> boxes, const Aabb& /*world*/) {
        boxes_ = boxes;
        for (std::size_t i = 0; i < proxies_.size(); ++i) tree_.MoveProxy(proxies_[i], in_metres(boxes[i]), {0, 0});
        for (auto i = static_cast<u32>(proxies_.size()); i < boxes.size(); ++i) {
            const int32 proxy = tree_.CreateProxy(in_metres(boxes[i]), nullptr);
            proxies_.push_back(proxy);
            if (owners_.size() <= static_cast<std::size_t>(proxy)) owners_.resize(static_cast<std::size_t>(proxy) + 1);
            owners_[static_cast<std::size_t>(proxy)] = i;
        }
    }

    /// Calls `found(index)` once for each box that overlaps `box`.
    void query(const Aabb& box, auto found) const {
        const auto visit = [&](int32 proxy) {
            const u32 owner = owners_[static_cast<std::size_t>(proxy)];
            if (overlap(box, boxes_[owner])) found(owner);  // the tree's own boxes are padded
        };
        Callback<decltype(visit)> callback{visit};
        tree_.Query(&callback, in_metres(box));
    }

private:
    template <class Visit>
    struct Callback {
        Visit visit;

        bool QueryCallback(int32 proxy) const {  // NOLINT(readability-identifier-naming): Box2D's name
            visit(proxy);
            return true;
        }
    };

    /// Makes a target about a metre wide, the size that Box2D's padding is tuned for.
    static b2AABB in_metres(const Aabb& box) {
        const auto point = [](Vec<2> v) {
            return b2Vec2(static_cast<float>(v.x) / 8192, static_cast<float>(v.y) / 8192);
        };
        return {point(box.min), point(box.max)};
    }

    b2DynamicTree tree_;
    std::span<const Aabb> boxes_;
    std::vector<int32> proxies_;
    std::vector<u32> owners_;
};

}  // namespace baseline
