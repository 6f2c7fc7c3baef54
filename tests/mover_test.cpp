#include "support/test.hpp"

#include "support/draws.hpp"
#include "support/heading.hpp"

#include <salvo/mover.hpp>

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>
#include <type_traits>
#include <vector>

using namespace salvo;

namespace {

template <class M>
std::vector<Slow> slows_of(const M& mover) {
    return {mover.slows().begin(), mover.slows().end()};
}

/// A mover's effects as the factor of each coming step, with no list of slows and so no limit.
class Timeline {
public:
    void stun(u32 ticks) {
        for (u32 t = 0; t < ticks; ++t) at(t) = stunned;
    }

    void slow(u32 num, u32 den, u32 ticks) {
        if (den == 0) return;
        for (u32 t = 0; t < ticks; ++t) at(t) = std::min(at(t), static_cast<int>(num * whole / den));
    }

    /// How many slows it takes to say what is coming.
    std::size_t slows_needed() const {
        std::set<int> distinct(factors_.begin(), factors_.end());
        distinct.erase(stunned);
        return distinct.size();
    }

    /// For `top >= 0`.
    i32 take_speed(i32 top) {
        if (factors_.empty()) return top;
        const i64 factor = std::max(factors_.front(), 0);
        factors_.pop_front();
        return static_cast<i32>(std::min<i64>(top * factor / whole, INT32_MAX));
    }

private:
    static constexpr u32 whole = 840;  // every denominator up to 8 divides it
    static constexpr int stunned = -1;

    int& at(u32 tick) { return tick < factors_.size() ? factors_[tick] : factors_.emplace_back(INT32_MAX); }

    std::deque<int> factors_;
};

/// Eight slows that each get their turn: 1/10 for 10 ticks, up to 8/10 for 80.
Mover<2> full_mover() {
    Mover<2> mover({}, 1'000);
    for (u32 i = 1; i <= 8; ++i) REQUIRE(mover.slow(i, 10, 10 * i));
    return mover;
}

constexpr Vec<2> distant{INT32_MAX, 0};

}  // namespace

static_assert(std::is_trivially_copyable_v<Mover<2>> && std::has_unique_object_representations_v<Mover<3>>);
static_assert([] {
    Mover mover(Vec<2>{}, 10);
    return mover.slow(1, 2, 1) && mover.step({30, 40}) == Vec<2>{3, 4} && mover.speed() == 10;
}());

TEST_CASE("a stun holds a mover for its ticks, and the longer one wins", "[mover]") {
    Mover<2> mover({}, 5);
    mover.stun(2);
    mover.stun(1);
    CHECK(mover.stunned() == 2);
    CHECK(mover.step(distant).x == 0);
    CHECK(mover.step(distant).x == 0);
    CHECK(mover.step(distant).x == 5);
}

TEST_CASE("slows count down together, during a stun too, and the least applies", "[mover]") {
    Mover<2> mover({}, 10);
    mover.slow(3, 4, 4);
    mover.slow(1, 3, 2);
    mover.stun(1);
    for (const i32 speed : {0, 3, 7, 7, 10}) {
        CHECK(mover.speed() == speed);
        mover.step(distant);
    }
    CHECK(mover == Mover<2>({27, 0}, 10));
}

TEST_CASE("speed rounds down and saturates", "[mover]") {
    const auto speed = [](i32 top, u32 num, u32 den) {
        Mover<2> mover({}, top);
        mover.slow(num, den, 1);
        return mover.speed();
    };
    CHECK(speed(7, 1, 2) == 3);
    CHECK(speed(-7, 1, 2) == -4);
    CHECK(speed(7, 0, 9) == 0);
    CHECK(speed(7, 3, 2) == 10);
    CHECK(speed(INT32_MAX, UINT32_MAX, 1) == INT32_MAX);
    CHECK(speed(INT32_MIN, UINT32_MAX, 1) == INT32_MIN);
    CHECK(speed(INT32_MAX, UINT32_MAX - 1, UINT32_MAX) == INT32_MAX - 1);
}

TEST_CASE("the same effects give equal movers, however they came", "[mover]") {
    Mover<2> a({}, 9), b = a;
    a.slow(2, 4, 5);
    a.slow(0, 7, 1);
    a.slow(1, 2, 3);
    CHECK(a.slow(1, 0, 5));
    CHECK(a.slow(1, 9, 0));
    b.slow(0, 1, 1);
    b.slow(3, 6, 5);
    CHECK(a == b);
    CHECK(slows_of(a) == std::vector<Slow>{{0, 1, 1}, {1, 2, 5}});

    a.stun(UINT32_MAX);
    CHECK(a != b);
    a.clear_effects();
    CHECK(a == Mover<2>({}, 9));
}

TEST_CASE("ratios that differ in the last place are told apart", "[mover]") {
    constexpr u32 most = UINT32_MAX;
    Mover<2> mover;
    mover.slow(most - 1, most, most);
    mover.slow(most - 2, most - 1, 1);
    CHECK(slows_of(mover) == std::vector<Slow>{{most - 2, most - 1, 1}, {most - 1, most, most}});
}

TEST_CASE("a full mover drops only a slow that can never apply", "[mover]") {
    Mover<2> mover = full_mover();

    SECTION("none: the new one is refused") {
        CHECK_FALSE(mover.slow(9, 10, 81));
        CHECK_FALSE(mover.slow(1, 20, 9));
        CHECK(mover == full_mover());
    }
    SECTION("the new one") {
        CHECK(mover.slow(9, 10, 80));
        CHECK(mover == full_mover());
    }
    SECTION("of those that the new one hides, the mildest") {
        CHECK(mover.slow(1, 20, 20));
        CHECK(mover.slows()[0] == Slow{1, 20, 20});
        CHECK(mover.slows()[1] == Slow{1, 10, 10});
        CHECK(mover.slows()[2] == Slow{3, 10, 30});
    }
    SECTION("one that the stun outlasts") {
        mover.stun(10);
        CHECK(mover.slow(9, 10, 81));
        CHECK(mover.slows().front() == Slow{1, 5, 20});
        CHECK(mover.slows().back() == Slow{9, 10, 81});
    }
    SECTION("an equal ratio needs no room") {
        CHECK(mover.slow(4, 5, 200));
        CHECK(mover.slows().back() == Slow{4, 5, 200});
    }
}

TEMPLATE_TEST_CASE_SIG("a mover keeps to the timeline of its effects", "[mover]",
                       ((std::size_t N, std::size_t Room), N, Room), (2, 1), (3, 3), (2, 8), (3, 12)) {
    Rng rng(Room);
    const auto up_to = [&](u64 most) { return static_cast<u32>(rng.below(most + 1)); };
    int refused = 0;
    for (int run = 0; run < 20; ++run) {
        Mover<N, Room> mover(test::any_vec<N>(rng), INT32_MAX >> up_to(31));
        Timeline timeline;
        for (int op = 0; op < 300; ++op) {
            CAPTURE(run, op);
            const Mover<N, Room> before = mover;
            if (const u32 choice = up_to(40); choice == 0) {
                const u32 ticks = up_to(12);
                mover.stun(ticks);
                timeline.stun(ticks);
            } else if (choice < 30) {
                // Milder slows mostly last longer, so that many are needed at once.
                const u32 num = 1 + up_to(8), den = up_to(8), ticks = 20 * num / std::max(den, 1U) + up_to(3);
                Timeline wanted = timeline;
                wanted.slow(num, den, ticks);
                const bool fits = wanted.slows_needed() <= Room;
                REQUIRE(mover.slow(num, den, ticks) == fits);
                REQUIRE((fits || mover == before));
                if (fits) timeline = wanted;
                refused += fits ? 0 : 1;
            } else {
                const Vec<N> goal = test::any_vec<N>(rng);
                const i32 speed = timeline.take_speed(mover.top);
                REQUIRE(mover.speed() == speed);
                REQUIRE(mover.step(goal) == toward(before.pos, goal, speed));
            }
        }
    }
    CHECK(refused > 0);
}

TEST_CASE("a walker does not slow down at a corner", "[mover]") {
    test::each_heading([](const auto way) {
        const std::array path{way.at(10), way.at(10, 10)};
        Mover<decltype(way)::dimensions> walker(way.origin, 15);
        CHECK(walker.walk(path) == way.at(10, 5));
        CHECK(walker.waypoint == 1);
        for (int step = 0; step < 2; ++step) {
            CHECK(walker.walk(path) == way.at(10, 10));
            CHECK(walker.waypoint == 2);
        }
    });
}

TEST_CASE("one step passes many waypoints, and keeps the fractions of their lengths", "[mover]") {
    std::vector<Vec<2>> stairs;
    for (i32 i = 0; i <= 100; ++i) stairs.insert(stairs.end(), 2, {i, i});
    stairs.push_back({1'000, 100});
    Mover<2> walker({0, 0}, 200);
    CHECK(walker.walk(stairs) == Vec<2>{159, 100});  // 200 - 100·sqrt(2) is 58.6
    CHECK(walker.waypoint == 202);
}

TEST_CASE("a walk obeys and counts down stuns and slows", "[mover]") {
    const Vec<2> path[] = {{10, 0}, {10, 100}};
    Mover<2> walker({0, 0}, 24);
    walker.stun(1);
    walker.slow(1, 2, 2);
    for (const Vec<2> expected : {Vec<2>{0, 0}, Vec<2>{10, 2}, Vec<2>{10, 26}}) CHECK(walker.walk(path) == expected);

    walker.stun(2);
    walker.slow(1, 2, 9);
    CHECK(walker.walk({}) == Vec<2>{10, 26});
    CHECK(walker.stunned() == 1);
    walker.clear_effects();
    CHECK(walker.waypoint == 1);
    walker.top = INT32_MIN;
    CHECK(walker.walk(path) == Vec<2>{10, 26});
}

TEMPLATE_TEST_CASE_SIG("a walk of any size covers its step", "[mover]", ((std::size_t N), N), 2, 3) {
    const auto distance = [](Vec<N> a, Vec<N> b) {
        double squared = 0;
        for (std::size_t k = 0; k < N; ++k) squared += std::pow(static_cast<double>(a[k]) - b[k], 2);
        return std::sqrt(squared);
    };
    Rng rng(N);
    for (int i = 0; i < 5'000; ++i) {
        const int bits = rng.range(2, 32);
        std::array<Vec<N>, 4> path;
        for (Vec<N>& corner : path) corner = test::any_vec<N>(rng, bits);
        const Mover<N> start{test::any_vec<N>(rng, bits), test::any_int(rng, bits)};
        CAPTURE(i);

        Mover<N> walker = start;
        REQUIRE(walker.walk(std::span(path).first(1)) == toward(start.pos, path[0], start.top));

        walker = start;
        walker.walk(path);
        Vec<N> last = start.pos;
        double left = std::max(start.top, 0);
        for (u32 passed = 0; passed < walker.waypoint; ++passed) {
            left -= distance(last, path[passed]);
            last = path[passed];
        }
        REQUIRE(left > -1.5);
        if (walker.waypoint == path.size())
            REQUIRE(walker.pos == path.back());
        else
            REQUIRE(walker.pos == toward(last, path[walker.waypoint], static_cast<i32>(std::lround(left))));
        if (walker.waypoint < path.size()) REQUIRE(walker.pos != path[walker.waypoint]);
    }
}
