// Lets a case that is told along +x be tried along every axis, both ways, and at the ends of the range.
#pragma once

#include "test.hpp"

#include <salvo/shot.hpp>

namespace test {

using salvo::i32;

template <std::size_t N>
struct Heading {
    static constexpr std::size_t dimensions = N;
    static constexpr salvo::Span<N> everywhere{salvo::detail::nowhere<N>.max, salvo::detail::nowhere<N>.min};

    std::size_t axis;
    i32 sign;
    salvo::Vec<N> origin;

    salvo::Vec<N> vec(i32 along, i32 across = 0) const {
        salvo::Vec<N> v;
        v[axis] = sign * along;
        v[(axis + 1) % N] = across;
        return v;
    }
    salvo::Vec<N> at(i32 along, i32 across = 0) const { return origin + vec(along, across); }

    /// A shot of half 1, at the origin.
    salvo::Shot<N> shot(i32 along, i32 across = 0) const {
        return {.pos = origin, .vel = vec(along, across), .half = salvo::Span<N>{}.grown(1).max};
    }

    /// `[from, to)` along the way, and `[left, right)` across it.
    salvo::Span<N> target(i32 from, i32 to, i32 left = -5, i32 right = 5) const {
        salvo::Span<N> box = salvo::Span<N>{origin, origin}.grown(5);
        const salvo::Vec<N> low = at(sign > 0 ? from : to, left), high = at(sign > 0 ? to : from, right);
        for (const std::size_t k : {axis, (axis + 1) % N}) {
            box.min[k] = low[k];
            box.max[k] = high[k];
        }
        return box;
    }
};

template <std::size_t N>
void each_heading_in(auto& test) {
    for (const i32 place : {0, INT32_MIN + 1000, INT32_MAX - 1000})
        for (std::size_t axis = 0; axis < N; ++axis)
            for (const i32 sign : {1, -1}) {
                CAPTURE(N, place, axis, sign);
                test(Heading<N>{axis, sign, salvo::detail::make_vec<N>([&](std::size_t) { return place; })});
            }
}

void each_heading(auto test) {
    each_heading_in<2>(test);
    each_heading_in<3>(test);
}

}  // namespace test
