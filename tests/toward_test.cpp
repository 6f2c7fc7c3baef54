#include "support/test.hpp"

#include "support/draws.hpp"

#include <salvo/detail/math/wide.hpp>
#include <salvo/toward.hpp>

using namespace salvo;

namespace {

/// With no root and no division: each move is the greatest m for which m - 1/2 is at most gap·step/distance.
template <std::size_t N>
Vec<N> toward_by_bisection(Vec<N> from, Vec<N> to, i32 step) {
    using Big = detail::Wide<3>;
    const auto square = [](Big value) { return value * value; };
    Big distance_squared;
    for (std::size_t k = 0; k < N; ++k) distance_squared += square(i64{to[k]} - from[k]);
    if (step <= 0) return from;
    if (distance_squared <= square(step)) return to;

    Vec<N> result;
    for (std::size_t k = 0; k < N; ++k) {
        const i64 gap = i64{to[k]} - from[k];
        const Big limit = square(Big(2 * gap) * step);
        i64 move = 0;
        for (i64 bit = i64{1} << 31; bit > 0; bit /= 2)
            if (square(2 * (move + bit) - 1) * distance_squared <= limit) move += bit;
        result[k] = static_cast<i32>(gap < 0 ? from[k] - move : from[k] + move);
    }
    return result;
}

template <std::size_t N>
void compare_with_bisection(Vec<N> from, Vec<N> to, i32 step) {
    CAPTURE(from, to, step);
    REQUIRE(toward(from, to, step) == toward_by_bisection(from, to, step));
}

}  // namespace

static_assert(toward<2>({0, 0}, {30, 40}, 10) == Vec<2>{6, 8});

TEST_CASE("toward stays put without a step, and lands without passing", "[toward]") {
    const Vec<2> from{1, 1}, to{4, 5};
    CHECK(toward(from, to, 0) == from);
    CHECK(toward(from, to, INT32_MIN) == from);
    CHECK(toward(from, to, 4) == Vec<2>{3, 4});
    CHECK(toward(from, to, 5) == to);
    CHECK(toward(from, to, INT32_MAX) == to);
    CHECK(toward(to, to, 1) == to);
}

TEST_CASE("toward crosses all of i32", "[toward]") {
    constexpr i32 low = INT32_MIN, high = INT32_MAX;
    CHECK(toward<1>({low}, {high}, high) == Vec<1>{-1});
    CHECK(toward<1>({high}, {low}, high) == Vec<1>{0});
    // (2^31 - 1) / sqrt(3) is 1,239,850,261.68.
    constexpr i32 move = 1'239'850'262;
    CHECK(toward<3>({low, high, low}, {high, low, high}, high) == Vec<3>{low + move, high - move, low + move});
}

TEST_CASE("toward tells a half from what is only just beside it", "[toward]") {
    // y/x closes in on sqrt(3), from each side in turn, so x/distance closes in on 1/2.
    for (i64 x = 1, y = 1; y <= INT32_MAX;) {
        const Vec<2> to{static_cast<i32>(x), static_cast<i32>(y)};
        CHECK(toward({}, to, 1).x == (y * y < 3 * x * x ? 1 : 0));
        for (const i32 step : {3, 1'000'001}) compare_with_bisection({}, -to, step);
        const i64 common = (x + y) % 2 == 0 ? 2 : 1, next_x = (x + y) / common;
        y = (3 * x + y) / common;
        x = next_x;
    }
}

TEST_CASE("toward is exact on every small input", "[toward]") {
    for (i32 x = -12; x <= 12; ++x)
        for (i32 y = 0; y <= 12; ++y)
            for (i32 step = 1; step <= 17; step += 2) compare_with_bisection<2>({}, {x, y}, step);
}

TEMPLATE_TEST_CASE_SIG("toward is exact on inputs of every size", "[toward]", ((std::size_t N), N), 1, 2, 3) {
    Rng rng(N);
    for (int i = 0; i < 3'000; ++i) {
        const Vec<N> from = test::any_vec<N>(rng), other = test::any_vec<N>(rng);
        compare_with_bisection(from, i % 2 == 0 ? other : from + other, test::any_int(rng));
    }
}
