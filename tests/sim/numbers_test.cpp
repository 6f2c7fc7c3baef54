// Vec, Fixed, the literals, sim/math.hpp and Rng, by example. accuracy_test.cpp measures them.
#include "support/test.hpp"

#include "support/draws.hpp"

#include <salvo/sim/math.hpp>
#include <salvo/sim/rng.hpp>

#include <random>

using namespace salvo;

namespace {

constexpr Fixed most = Fixed::from_raw(INT64_MAX), least = Fixed::from_raw(INT64_MIN), tiny = Fixed::from_raw(1);

template <class T>
concept MixesWithFixed = std::is_constructible_v<Fixed, T> || requires(T value) { Fixed{} * value; } ||
                         requires(T value) { Fixed{} / value; } || requires(T value) { Fixed::ratio(value, 1); };

template <class T>
concept ScalesOrTurns = requires(T value) { Vec<2>{} * value; } || requires(T value) { value* Vec<3>{}; } ||
                        requires(T value) { Vec<2>{} / value; } || requires(T value) { sim::polar(value, 1); };

template <u64 (*Read)()>
concept Compiles = requires { typename std::integral_constant<u64, Read()>; };

constexpr u64 as_angle(const char* text) { return detail::read_literal(text, 1000, INT32_MAX); }
constexpr u64 largest_angle() { return as_angle("2147483.647"); }
constexpr u64 rounds_past_largest() { return as_angle("2147483.6475"); }
constexpr u64 huge_exponent() { return as_angle("1e99999999999"); }
constexpr u64 hexadecimal() { return as_angle("0x1e"); }
constexpr u64 octal() { return as_angle("017"); }

}  // namespace

TEST_CASE("Vec arithmetic saturates each component") {
    constexpr Vec<3> v{INT32_MAX, INT32_MIN, 5};
    CHECK(v + v == Vec<3>{INT32_MAX, INT32_MIN, 10});
    CHECK(-v == Vec<3>{-INT32_MAX, INT32_MAX, -5});
    CHECK(v - Vec<3>{-1, 1, 7} == Vec<3>{INT32_MAX, INT32_MIN, -2});
    CHECK(-2 * v == Vec<3>{INT32_MIN, INT32_MAX, -10});
}

TEST_CASE("Nothing becomes a Fixed by accident, and a float not at all") {
    STATIC_REQUIRE(MixesWithFixed<int>);
    STATIC_REQUIRE(!std::is_convertible_v<int, Fixed>);
    STATIC_REQUIRE(!MixesWithFixed<float>);
    STATIC_REQUIRE(!MixesWithFixed<double>);
    STATIC_REQUIRE(!MixesWithFixed<bool>);
    STATIC_REQUIRE((std::is_trivially_copyable_v<Fixed> && sizeof(Fixed) == 8));
}

TEST_CASE("Fixed rounds halves away from zero") {
    CHECK((2.5_fx).round() == 3);
    CHECK((-2.5_fx).round() == -3);
    CHECK((2.5_fx - tiny).round() == 2);
    CHECK((2.5_fx).floor() == 2);
    CHECK((-tiny).floor() == -1);
    CHECK(tiny * 0.5_fx == tiny);
    CHECK(-tiny / 2 == -tiny);
    CHECK(tiny / 3 == Fixed{});
}

TEST_CASE("Fixed saturates, and divides by zero") {
    CHECK(most + tiny == most);
    CHECK(least - tiny == least);
    CHECK(-least == most);
    CHECK(least * least == most);
    CHECK(least / -1_fx == most);
    CHECK(Fixed{INT32_MIN} == least);
    CHECK(Fixed{UINT64_MAX} == most);
    CHECK(most.round() == INT32_MAX);
    CHECK(tiny / Fixed{} == most);
    CHECK(-tiny / 0 == least);
    CHECK(Fixed::ratio(0, 0) == Fixed{});
}

TEST_CASE("Fixed compares and assigns as a number does") {
    Fixed x{7};
    CHECK((x += 1_fx) == 8_fx);
    CHECK((x -= 2_fx) == 6_fx);
    CHECK((x *= 1.5_fx) == 9_fx);
    CHECK((x /= 4_fx) == 2.25_fx);
    CHECK((x *= -2) == -4.5_fx);
    CHECK((x /= 3) == -1.5_fx);
    CHECK((least < x && x < +tiny && tiny <= tiny && most > x));
}

TEST_CASE("Literals are read exactly from their digits") {
    STATIC_REQUIRE(0.98_fx == Fixed::ratio(98, 100));
    STATIC_REQUIRE((1'000.25_fx == Fixed::ratio(4001, 4) && .5_fx == 0.5_fx && 5._fx == Fixed{5} && 0_fx == Fixed{}));
    STATIC_REQUIRE((1e-3_fx == Fixed::ratio(1, 1000) && 0.012E+4_fx == Fixed{120} && 1e-99_fx == Fixed{}));
    STATIC_REQUIRE(2147483647.9999999998_fx == most);
    // 2^-33, and a value under it by less than a double can tell
    STATIC_REQUIRE(0.000000000116415321826934814453125_fx == tiny);
    STATIC_REQUIRE(0.000000000116415321826934814453124999_fx == Fixed{});
    STATIC_REQUIRE((90_deg == 90'000 && 22.5_deg == 22'500 && -0.0005_deg == -1 && 0.00049_deg == 0));
}

TEST_CASE("A literal that is out of range or not decimal does not compile") {
    STATIC_REQUIRE(Compiles<largest_angle>);
    STATIC_REQUIRE(!Compiles<rounds_past_largest>);
    STATIC_REQUIRE(!Compiles<huge_exponent>);
    STATIC_REQUIRE(!Compiles<hexadecimal>);
    STATIC_REQUIRE(!Compiles<octal>);
}

TEST_CASE("The trigonometry, the roots and Rng work at compile time") {
    STATIC_REQUIRE(sim::polar(60_deg, 301) == Vec<2>{151, 261});
    STATIC_REQUIRE((sim::sin(30_deg) == 0.5_fx && sim::cos(-180_deg) == -1_fx));
    STATIC_REQUIRE(sim::rotate({3, 4}, 90_deg) == Vec<2>{-4, 3});
    STATIC_REQUIRE(sim::atan2(-7, -7) == -135_deg);
    STATIC_REQUIRE((sim::isqrt(99) == 9 && sim::length(Vec<3>{2, -3, 6}) == 7));
    STATIC_REQUIRE(Rng(1).fork(2).range(5, 6) == 5);
}

TEST_CASE("The math functions are defined at the ends of their ranges") {
    CHECK(sim::atan2(0, 0) == 0);
    CHECK(sim::atan2(0, INT32_MIN) == 180_deg);
    CHECK(sim::atan2(-1, INT32_MIN) == -180_deg);
    CHECK(sim::atan2(INT32_MIN, INT32_MIN) == -135_deg);
    CHECK(sim::polar(180_deg, INT32_MIN) == Vec<2>{INT32_MAX, 0});
    CHECK(sim::rotate({INT32_MIN, INT32_MIN}, 45_deg) == Vec<2>{0, INT32_MIN});
    CHECK(sim::sin(INT32_MIN) == sim::sin(INT32_MIN % full_turn));
    CHECK(sim::isqrt(0) == 0);
    CHECK(sim::isqrt(UINT64_MAX) == UINT32_MAX);
    CHECK(sim::length(Vec<1>{INT32_MIN}) == 1U << 31);
}

TEST_CASE("Mirrored angles give mirrored bits, before any rounding") {
    const auto at = [](Angle angle) { return detail::cos_sin(detail::to_turn(angle)); };
    for (Angle angle = 0; angle < full_turn; ++angle) {
        const auto [c, s] = at(angle);
        const auto is = [&](Angle other, i64 x, i64 y) { return at(other).cos == x && at(other).sin == y; };
        if (!is(-angle, c, -s) || !is(180_deg - angle, -c, s) || !is(90_deg - angle, s, c) ||
            !is(angle - 5'900 * full_turn, c, s))
            FAIL("at " << angle);
    }
}

TEST_CASE("A fork depends on the seed and the label, and not on earlier draws") {
    Rng used(9);
    used.next();
    CHECK(used != Rng(9));
    CHECK(used.fork(1) == Rng(9).fork(1));
    CHECK(used.fork(1) != used.fork(2));
    CHECK(used.fork(1) != Rng(10).fork(1));
    CHECK(Rng() == Rng(0));
    STATIC_REQUIRE((std::is_trivially_copyable_v<Rng> && !std::uniform_random_bit_generator<Rng>));
}

TEST_CASE("An empty range draws nothing") {
    Rng rng(4);
    CHECK(rng.below(0) == 0);
    CHECK(rng.range(7, 7) == 7);
    CHECK(rng.range(INT32_MAX, INT32_MIN) == INT32_MAX);
    CHECK(rng == Rng(4));
    CHECK(rng.below(1) == 0);
    CHECK(rng != Rng(4));
}

TEST_CASE("below has no bias where a quarter of the draws must be refused") {
    // Without the refusals, half of the results would be multiples of 3.
    Rng rng(5);
    int multiples = 0;
    for (int i = 0; i < 30'000; ++i) multiples += rng.below(u64{3} << 62) % 3 == 0;
    CHECK((9'600 < multiples && multiples < 10'400));
}

TEST_CASE("range stays within its bounds over all of i32") {
    Rng rng(6);
    for (int i = 0; i < 10'000; ++i) {
        const auto [lo, hi] = test::any_vec<2>(rng);
        const i32 value = rng.range(lo, hi);
        REQUIRE((lo < hi ? lo <= value && value < hi : value == lo));
    }
}

TEST_CASE("A vector scales by a Fixed or a divisor, rounding once, and never by a float") {
    CHECK(Vec<3>{101, -101, INT32_MIN} * 0.5_fx == Vec<3>{51, -51, INT32_MIN / 2});
    CHECK(-3_fx * Vec<2>{INT32_MAX, 2} == Vec<2>{INT32_MIN, -6});
    CHECK(Vec<3>{101, -101, 7} / 2 == Vec<3>{51, -51, 4});
    CHECK(Vec<2>{INT32_MIN, 1} / -1 == Vec<2>{INT32_MAX, -1});
    CHECK(Vec<3>{1, -1, 0} / 0 == Vec<3>{INT32_MAX, INT32_MIN, 0});
    STATIC_REQUIRE((ScalesOrTurns<int> && !ScalesOrTurns<float> && !ScalesOrTurns<double>));
}
