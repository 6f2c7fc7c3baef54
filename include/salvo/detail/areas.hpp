// The shots that are in a box or a ball.
#pragma once

#include "suspects.hpp"

namespace salvo::inline SALVO_ABI::detail {

template <std::size_t N>
class Areas {
public:
    std::span<const LiveShot<N>> within(Store<N>& store, const Target<N>& area) { return find(store, area, found_); }

    std::span<const LiveShot<N>> cancel(Store<N>& store, const Target<N>& area) {
        for (const LiveShot<N>& live : find(store, area, cancelled_)) store.release(live.id.index);
        return cancelled_.all();
    }

private:
    std::span<const LiveShot<N>> find(Store<N>& store, Target<N> area, Scratch<LiveShot<N>>& list) {
        area.moved = {};
        const Span<N> reach = reach_of(area);
        sieve_.sift(store, {&reach, 1});
        list.clear();
        for (u32 suspect = 0; suspect < sieve_.boxes().size(); ++suspect) {
            const u32 slot = sieve_.slot(suspect);
            Body<N> body = body_of(store, slot);
            body.from = body.to;
            if (overlap(body, area)) list.push({store.roster().id(slot), store.read(slot)});
        }
        return list.all();
    }

    /// `touch` for two that are still, without the cost of a normal.
    [[nodiscard]] static bool overlap(const Body<N>& body, const Target<N>& area) noexcept {
        const i64 radius = i64{body.radius} + greater(area.radius, 0);
        if ((body.layers & area.layers) == 0) return false;
        if (radius == 0) return Span<N>::around(body.to, body.half).overlaps(area.box);
        const Approach<N> way(body, area, true);
        const Fine<N> gap = make_axes<N>([&](std::size_t k) { return clamped<i64>(0, way.first[k], way.last[k]); });
        return dot(gap, gap) < product(radius, radius) &&
               on_all_axes<N>([&](std::size_t k) { return area.box.min[k] <= area.box.max[k]; });
    }

    Sieve<N> sieve_;
    Scratch<LiveShot<N>> found_, cancelled_;
};

}  // namespace salvo::inline SALVO_ABI::detail
