// Seeded inputs for property tests, from small crowded worlds to the ends of i32.
#pragma once

#include <salvo/shot.hpp>
#include <salvo/sim/rng.hpp>

#include <vector>

namespace test {

using salvo::i32, salvo::i64, salvo::u32, salvo::u64;

/// Draws things of about one scale. A wild world mixes in every other scale, and the ends of the range.
template <std::size_t N>
class World {
public:
    World(u64 seed, i32 size, bool wild) : rng_(seed), size_(size), wild_(wild) {}

    u32 below(u64 n) { return static_cast<u32>(rng_.below(n)); }
    bool one_in(u32 n) { return below(n) == 0; }

    i32 number(i64 reach) {
        if (wild_ && one_in(12)) {
            const i32 nudge = rng_.range(0, 3);
            if (one_in(2)) return one_in(2) ? INT32_MIN + nudge : INT32_MAX - nudge;
            reach = i64{1} << below(31);
        }
        return static_cast<i32>(static_cast<i64>(rng_.below(static_cast<u64>(2 * reach + 1))) - reach);
    }

    salvo::Vec<N> vec(i64 reach) {
        return salvo::detail::make_vec<N>([&](std::size_t) { return one_in(10) ? 0 : number(reach); });
    }
    salvo::Vec<N> point() { return vec(size_); }

    /// Now and then it is empty.
    salvo::Span<N> box(i32 fraction) {
        const salvo::Vec<N> corner = point();
        const i32 reach = part(fraction);
        return {corner, corner + vec(reach) + salvo::detail::make_vec<N>([&](std::size_t) { return reach; })};
    }

    std::vector<salvo::Span<N>> boxes(u32 count, i32 fraction) {
        std::vector<salvo::Span<N>> all;
        while (all.size() < count) all.push_back(box(fraction));
        return all;
    }

    salvo::Span<N> bounds() {
        if (wild_ && one_in(3)) return {salvo::detail::nowhere<N>.max, salvo::detail::nowhere<N>.min};
        if (wild_ && one_in(8)) return box(1);
        return salvo::Span<N>{}.grown(size_ - size_ / 8).grown(vec(size_ / 8));
    }

    salvo::Shot<N> shot(i32 fraction) {
        salvo::Shot<N> shot{.pos = point(), .vel = vec(part(fraction)), .half = vec(part(fraction))};
        if (!one_in(3)) shot.life = one_in(10) ? UINT32_MAX - below(2) : below(one_in(2) ? 4 : 100);
        shot.pierce = one_in(20) ? UINT32_MAX : below(3);
        shot.tag = below(1000);
        return shot;
    }

private:
    i32 part(i32 fraction) const { return (size_ - 1) / fraction + 1; }

    salvo::Rng rng_;
    i32 size_;
    bool wild_;
};

}  // namespace test
