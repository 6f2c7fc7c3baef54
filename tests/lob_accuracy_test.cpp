// lob, against a search of every tick in MPFR. shoot_test.cpp flies its arcs in a pool.
#include "support/test.hpp"

#include "support/draws.hpp"
#include "support/real.hpp"

#include <salvo/lob.hpp>

#include <vector>

using namespace salvo;
using test::Real;

namespace {

Real real(Fixed value) { return value.raw() * Real::two_to(-32); }

template <std::size_t N>
struct Throw {
    Vec<N> from, target;
    i32 speed;
    std::array<Fixed, N> accel;

    struct Arrival {
        Real time;
        u32 tick;
    };

    /// What is left to cover on one axis at `time`, in `tick`, once the fall is taken off.
    Real rest(std::size_t k, i64 tick, const Real& time) const {
        return Real(target[k]) - from[k] - real(accel[k]) * (tick * (tick - 1) / 2 + tick * (time - (tick - 1)));
    }

    /// Every time within `ticks` at which what is left is `speed·time` long, in order.
    std::vector<Arrival> arrivals(u32 ticks) const {
        const Real tiny = Real::two_to(-250);
        std::vector<Arrival> all;
        for (u32 tick = 1; tick <= ticks; ++tick) {
            Real a = -Real(speed) * speed, b, c;
            for (std::size_t k = 0; k < N; ++k) {
                const Real start = rest(k, tick, 0), slope = rest(k, tick, 1) - start;
                a = a + slope * slope;
                b = b + start * slope;
                c = c + start * start;
            }
            if (a == 0 && c == 0) all.push_back({tick, tick});  // it hangs on the target for the whole tick
            if (b * b < a * c || c == 0) continue;
            for (const int sign : {1, -1}) {
                const Real time = c / (sign * sqrt(b * b - a * c) - b);
                if (tick - 1 + tiny < time && time < tick + tiny) all.push_back({time, tick});
            }
        }
        return all;
    }

    Real position(const Lob<N>& arc, std::size_t k, i64 steps) const {
        return from[k] + steps * real(arc.vel[k]) + real(accel[k]) * (steps * (steps + 1) / 2);
    }

    /// How far the last step passes from the target.
    Real miss(const Lob<N>& arc) const {
        Real along, length, distance;
        for (std::size_t k = 0; k < N; ++k) {
            const Real start = position(arc, k, arc.ticks - 1), step = position(arc, k, arc.ticks) - start;
            const Real gap = target[k] - start;
            along = along + gap * step;
            length = length + step * step;
            distance = distance + gap * gap;
        }
        const Real share = along < 0 || length == 0 ? 0 : length < along ? 1 : along / length;
        return sqrt(abs(distance - 2 * share * along + share * share * length));
    }
};

/// Flights of under 64 ticks. A coarse one has small whole numbers, so that it meets ties and the very edge of range.
template <std::size_t N>
Throw<N> short_throw(Rng& rng, bool coarse) {
    const i32 unit = coarse ? 1 : 1 << rng.range(1, 19), reach = coarse ? 12 : 300 * unit;
    Throw<N> made{test::any_vec<N>(rng, 29), {}, rng.range(1, (coarse ? 9 : 24) * unit), {}};
    for (std::size_t k = 0; k < N; ++k) {
        made.target[k] = made.from[k] + (rng.below(3) == 0 ? 0 : rng.range(-reach, reach + 1));
        made.accel[k] = coarse ? Fixed{rng.range(-2, 3) / 2} : Fixed::ratio(rng.range(-unit, unit), 3);
    }
    const Fixed gravity{rng.range(1, 4) * unit};
    made.accel[rng.below(N)] = rng.below(2) == 0 ? gravity : -gravity;
    return made;
}

}  // namespace

static_assert(lob<2>({0, 0}, {30, 40}, 5, {}, Loft::high) == Lob<2>{{3_fx, 4_fx}, 10});
static_assert(lob<2>({0, 0}, {12, 0}, 8, {-2_fx, 0_fx}, Loft::high) == Lob<2>{{8_fx, 0_fx}, 4});  // still in step 4
static_assert(lob<2>({0, 0}, {21, 0}, 5, {0_fx, -1_fx}, Loft::high) == Lob<2>{{3_fx, 4_fx}, 7});

TEMPLATE_TEST_CASE_SIG("lob finds the first and the last arrival", "[lob]", ((std::size_t N), N), 2, 3) {
    Rng rng(N);
    int reached = 0, missed = 0;
    for (int i = 0; i < 1'500; ++i) {
        const Throw<N> t = short_throw<N>(rng, i % 2 == 0);
        if (t.from == t.target) continue;
        const auto arrivals = t.arrivals(64);
        ++(arrivals.empty() ? missed : reached);
        for (const Loft loft : {Loft::low, Loft::high}) {
            CAPTURE(i, t.from, t.target, t.speed, loft);
            const auto arc = lob(t.from, t.target, t.speed, t.accel, loft);
            REQUIRE(arc.has_value() == !arrivals.empty());
            if (!arc) continue;
            const auto& [time, tick] = loft == Loft::low ? arrivals.front() : arrivals.back();
            REQUIRE(arc->ticks == tick);
            for (std::size_t k = 0; k < N; ++k)
                REQUIRE(arc->vel[k].raw() == (t.rest(k, tick, time) / time * Real::two_to(32)).nearest());
        }
    }
    CHECK(reached > 300);
    CHECK(missed > 300);
}

TEMPLATE_TEST_CASE_SIG("a lob of any size has its speed and lands", "[lob]", ((std::size_t N), N), 2, 3) {
    Rng rng(N);
    int landed = 0;
    for (int i = 0; i < 6'000; ++i) {
        Throw<N> t{test::any_vec<N>(rng), test::any_vec<N>(rng), test::any_int(rng), {}};
        for (Fixed& a : t.accel) a = Fixed::from_raw(static_cast<i64>(test::any_word(rng)) >> rng.below(64));
        const auto arc = lob(t.from, t.target, t.speed, t.accel, i % 2 == 0 ? Loft::low : Loft::high);
        if (!arc) continue;
        CAPTURE(i, t.from, t.target, t.speed, arc->ticks);
        Real squared;
        for (const Fixed v : arc->vel) squared = squared + real(v) * real(v);
        REQUIRE(abs(sqrt(squared) - t.speed) < Real::two_to(-32));
        REQUIRE(t.miss(*arc) < arc->ticks * Real::two_to(-32));
        ++landed;
    }
    CHECK(landed > 400);
}

TEST_CASE("lob gives nothing for a throw that cannot be flown", "[lob]") {
    const std::array down{0_fx, -1_fx};
    CHECK(!lob<2>({5, 5}, {5, 5}, 10, down, Loft::high));
    CHECK(!lob<2>({0, 0}, {0, -5}, 0, down));
    CHECK(!lob<2>({0, 0}, {0, -5}, INT32_MIN, down));

    SECTION("the apex of the steps is the ceiling") {
        CHECK(lob<2>({0, 0}, {0, 45}, 10, down) == Lob<2>{{0_fx, 10_fx}, 9});
        CHECK(!lob<2>({0, 0}, {0, 46}, 10, down));
    }
    SECTION("a flight has at most 2^30 ticks") {
        CHECK(lob<2>({0, 0}, {1 << 30, 0}, 1, {}) == Lob<2>{{1_fx, 0_fx}, 1 << 30});
        CHECK(!lob<2>({-1, 0}, {1 << 30, 0}, 1, {}));
    }
    SECTION("its apex, its last step and its velocity must fit") {
        CHECK(lob<2>({0, INT32_MAX - 6}, {21, INT32_MAX - 6}, 5, down, Loft::high));
        CHECK(!lob<2>({0, INT32_MAX - 5}, {21, INT32_MAX - 5}, 5, down, Loft::high));
        CHECK(lob<2>({INT32_MIN + 20, 0}, {INT32_MIN, 0}, 10, {}));
        CHECK(!lob<2>({INT32_MIN + 19, 0}, {INT32_MIN, 0}, 10, {}));
        CHECK(lob<2>({INT32_MIN, 0}, {-5, 0}, INT32_MAX - 1, {1_fx, 0_fx}));
        CHECK(!lob<2>({INT32_MIN, 0}, {-5, 0}, INT32_MAX, {1_fx, 0_fx}));
    }
}
