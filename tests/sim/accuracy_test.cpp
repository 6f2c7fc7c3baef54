// Fixed and the trigonometry, against MPFR. docs/units.md quotes these bounds.
#include "support/test.hpp"

#include "support/draws.hpp"
#include "support/real.hpp"

#include <salvo/sim/math.hpp>

#include <vector>

using namespace salvo;
using test::Real;
using test::rounds_to;

namespace {

/// The exact sine of every millidegree.
const Real& sine(Angle angle) {
    static const std::vector<Real> table = [] {
        std::vector<Real> all(full_turn);
        for (std::size_t i = 0; i <= 90'000; ++i) {
            all[i] = all[180'000 - i] = sin(Real::radians(i));
            if (i > 0) all[180'000 + i] = all[360'000 - i] = -all[i];
        }
        return all;
    }();
    return table[std::size_t((angle % full_turn + full_turn) % full_turn)];
}

const Real& cosine(Angle angle) { return sine(angle % full_turn + 90'000); }

Real exact_atan2(i32 y, i32 x) { return atan2(Real(y), Real(x)) * 180'000 / Real::pi(); }

}  // namespace

TEST_CASE("sin and cos are the nearest Fixed at all 360,000 angles") {
    const Real fixed_one = Real::two_to(32), unit_one = detail::unit_one;
    double worst = 0;
    for (Angle angle = 0; angle < full_turn; ++angle) {
        const bool nearest = sim::sin(angle).raw() == (sine(angle) * fixed_one).nearest() &&
                             sim::cos(angle).raw() == (cosine(angle) * fixed_one).nearest();
        if (!nearest) FAIL("at " << angle);
        const detail::CosSin inner = detail::cos_sin(detail::to_turn(angle));
        worst = detail::greater(worst, abs(inner.sin - sine(angle) * unit_one).approximate());
        worst = detail::greater(worst, abs(inner.cos - cosine(angle) * unit_one).approximate());
    }
    CHECK(worst < 4);  // in units of 2^-62
}

TEST_CASE("polar is the nearest point at all 360,000 angles, and atan2 gives each angle back") {
    Rng rng(1);
    for (Angle angle = -179'999; angle <= 180'000; ++angle) {
        const i32 length = rng.range(1 << 20, INT32_MAX);
        const Vec<2> v = sim::polar(angle, length);
        if (!rounds_to(length * cosine(angle), v.x, -23) || !rounds_to(length * sine(angle), v.y, -23))
            FAIL("polar(" << angle << ", " << length << ")");
        if (sim::atan2(v.y, v.x) != angle) FAIL("atan2(" << v.y << ", " << v.x << ")");
    }
}

TEST_CASE("atan2 falls on the right side of all 360,000 boundaries between millidegrees") {
    // The two points are one unit apart at a distance of 2^30, which is 2^-14 millidegrees.
    const Real half = Real::radians(Real::two_to(-1)), c = cos(half), s = sin(half);
    for (Angle angle = 0; angle < 45'000; ++angle) {
        const Real slope = (sine(angle) * c + cosine(angle) * s) / (cosine(angle) * c - sine(angle) * s);
        const i32 x = (1 << 30) + angle, under = i32((slope * x - Real::two_to(-1)).nearest());
        for (const i32 over : {0, 1}) {
            const i32 y = under + over;
            const Angle a = angle + over;
            for (const i32 sign : {1, -1}) {
                const bool right =
                    sim::atan2(sign * y, x) == sign * a && sim::atan2(sign * x, y) == sign * (90_deg - a) &&
                    sim::atan2(sign * x, -y) == sign * (90_deg + a) && sim::atan2(sign * y, -x) == sign * (180_deg - a);
                if (!right) FAIL("at (" << x << ", " << y << ")");
            }
        }
    }
}

TEST_CASE("polar, rotate, atan2 and length round correctly over all of i32") {
    Rng rng(2);
    int halves = 0;
    for (int i = 0; i < 20'000; ++i) {
        const Angle angle = test::any_angle(rng);
        const auto [x, y, z] = test::any_vec<3>(rng);
        CAPTURE(angle, x, y, z);
        const Real &c = cosine(angle), &s = sine(angle);
        const Vec<2> out = sim::polar(angle, z), turned = sim::rotate({x, y}, angle);
        REQUIRE((rounds_to(z * c, out.x, -23) && rounds_to(z * s, out.y, -23)));
        REQUIRE((rounds_to(x * c - y * s, turned.x, -23) && rounds_to(x * s + y * c, turned.y, -23)));
        REQUIRE(rounds_to(exact_atan2(y, x), sim::atan2(y, x), -30));
        REQUIRE(i64{sim::length(Vec<3>{x, y, z})} == sqrt(Real(x) * x + Real(y) * y + Real(z) * z).nearest());
        halves += test::is_half(z * c);
    }
    CHECK(halves > 500);
}

TEST_CASE("Every operation on Fixed gives the nearest, or saturates") {
    Rng rng(3);
    const Real one = Real::two_to(32);
    for (int i = 0; i < 30'000; ++i) {
        const auto p = i64(test::any_word(rng)), q = i64(test::any_word(rng));
        const Fixed a = Fixed::from_raw(p), b = Fixed::from_raw(q);
        CAPTURE(p, q);
        REQUIRE((a + b).raw() == (Real(p) + q).nearest());
        REQUIRE((a - b).raw() == (Real(p) - q).nearest());
        REQUIRE((a * b).raw() == (Real(p) * q / one).nearest());
        REQUIRE((a * q).raw() == (Real(p) * q).nearest());
        REQUIRE((u64(q) * a).raw() == (Real(p) * u64(q)).nearest());
        REQUIRE(Fixed(p).raw() == (p * one).nearest());
        REQUIRE(a.round() == detail::saturate((p / one).nearest()));
        if (q == 0) continue;
        REQUIRE((a / b).raw() == (p * one / q).nearest());
        REQUIRE((a / q).raw() == (Real(p) / q).nearest());
        REQUIRE(Fixed::ratio(u64(p), q).raw() == (u64(p) * one / q).nearest());
    }
}
