#include "support/test.hpp"

#include "support/draws.hpp"

#include <salvo/convert.hpp>

#include <cmath>
#include <limits>

namespace {

using namespace salvo;

template <class T>
struct Flat {
    T x, y;
    friend bool operator==(const Flat&, const Flat&) = default;
};

struct Deep {
    float z, y, x;
};

i32 units_of(auto value, i32 scale) { return to_units(Flat<decltype(value)>{value, 0}, scale).x; }

}  // namespace

TEST_CASE("to_units goes by the members' names, and rounds halves away from zero") {
    STATIC_REQUIRE(to_units(Deep{.z = 3, .y = -0.5F, .x = 0.25F}, 10) == Vec<3>{3, -5, 30});
    CHECK(to_units(Flat<double>{-2.5, 0.499'999'999'999'999'94}, 1) == Vec<2>{-3, 0});
    CHECK(to_units(Flat<short>{-7, 300}, 256) == Vec<2>{-1792, 76'800});
    CHECK(units_of(0x1p-32, INT32_MAX) == 0);
    CHECK(units_of(0x1.1p-32, INT32_MAX) == 1);
}

TEST_CASE("to_units saturates, and makes 0 of NaN") {
    using Limits = std::numeric_limits<float>;
    CHECK(units_of(Limits::infinity(), 1) == INT32_MAX);
    CHECK(units_of(-1e300, INT32_MAX) == INT32_MIN);
    CHECK(units_of(-2'147'483'647.4, 1) == -INT32_MAX);
    CHECK(units_of(UINT64_MAX, 1) == INT32_MAX);
    CHECK(units_of(INT64_MIN, 9) == INT32_MIN);
    CHECK(units_of(Limits::quiet_NaN(), 256) == 0);
    CHECK(units_of(Limits::denorm_min(), INT32_MAX) == 0);
}

TEST_CASE("to_units is exact for fractions of every size") {
    Rng rng(5);
    bool exact = true;
    for (int i = 0; i < 20'000; ++i) {
        const i32 num = test::any_int(rng), bits = rng.range(0, 63), scale = detail::greater(test::any_int(rng), 1);
        const i64 nearest = detail::nearest_quotient(i64{num} * scale, i64{1} << bits);
        exact &= units_of(std::ldexp(num, -bits), scale) == detail::saturate(nearest);
    }
    CHECK(exact);
}

TEST_CASE("from_units divides, and gives an integer the nearest value that it can hold") {
    const Deep deep = from_units<Deep>({64, -128, 384}, 256);
    CHECK((deep.x == 0.25F && deep.y == -0.5F && deep.z == 1.5F));
    CHECK(from_units<Flat<int>>({384, -384}, 256) == Flat<int>{2, -2});
    CHECK(from_units<Flat<short>>({INT32_MAX, INT32_MIN}, 2) == Flat<short>{32'767, -32'768});
    CHECK(from_units<Flat<unsigned char>>({-9, 999}, 1) == Flat<unsigned char>{0, 255});
    CHECK(from_units<Flat<i64>>({INT32_MAX, INT32_MIN}, 1) == Flat<i64>{INT32_MAX, INT32_MIN});
}

TEST_CASE("A scale below 1 is asserted, and counts as 1") {
    CHECK(!test::assert_from([] { CHECK(units_of(7, -2) == 7); }).empty());
    CHECK(!test::assert_from([] { CHECK(from_units<Flat<int>>({7, 8}, 0) == Flat<int>{7, 8}); }).empty());
}
