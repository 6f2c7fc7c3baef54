// The exact test of one step against one target, checked by a method that shares nothing with it.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/detail/collide/narrow/shapes.hpp>

#include <cmath>

namespace {

using namespace salvo;
using detail::SweptShot;
using Big = detail::Wide<6>;

struct Fraction {
    Big num, den;
};

template <std::size_t N>
class Pair {
public:
    Pair(const SweptShot<N>& body, const Target<N>& target) : radius_(i64{body.radius} + std::max(target.radius, 0)) {
        for (std::size_t k = 0; k < N; ++k) {
            start_[k] = i64{body.from[k]} + target.moved[k];
            step_[k] = body.to[k] - start_[k];
            low_[k] = i64{target.box.min[k]} - body.half[k];
            high_[k] = i64{target.box.max[k]} + body.half[k];
        }
    }

    /// Whether they overlap by `end`. The least distance is at an end, or where some set of faces is nearest.
    bool overlap_by(Fraction end) const {
        if (overlap_at({0, 1}) || overlap_at(end)) return true;
        for (int faces = 0; faces < (N == 2 ? 9 : 27); ++faces) {
            Fraction t{0, 0};
            for (std::size_t k = 0, rest = static_cast<std::size_t>(faces); k < N; ++k, rest /= 3) {
                if (rest % 3 == 0) continue;
                t.num += Big((rest % 3 == 1 ? low_[k] : high_[k]) - start_[k]) * step_[k];

                t.den += Big(step_[k]) * step_[k];
            }
            if (t.num > 0 && t.num * end.den < end.num * t.den && overlap_at(t)) return true;
        }
        return false;
    }

    /// From the nearest point of the core to the shot.
    double offset(std::size_t k, double time) const {
        const double at = static_cast<double>(start_[k]) + static_cast<double>(step_[k]) * time;
        return at - std::clamp(at, static_cast<double>(low_[k]), static_cast<double>(high_[k]));
    }

    double radius() const { return static_cast<double>(radius_); }

private:
    bool overlap_at(Fraction t) const {
        Big squared;
        for (std::size_t k = 0; k < N; ++k) {
            const Big at = t.den * start_[k] + t.num * step_[k],
                      gap = at - detail::clamped(at, t.den * low_[k], t.den * high_[k]);
            squared += gap * gap;
        }
        return squared < t.den * t.den * radius_ * radius_;
    }

    i64 radius_, start_[N], step_[N], low_[N], high_[N];
};

template <std::size_t N>
void check_round_pairs(u64 seed, i32 size) {
    test::World<N> world(seed, size, size == INT32_MAX);
    int hits = 0, misses = 0;
    for (int trial = 0; trial < 500; ++trial) {
        const Shot<N> shot = world.shot(6);
        Target<N> target = world.targets(1, 6)[0];
        target.layers = all_layers;
        SweptShot<N> body{
            shot.pos, shot.pos + world.point(), {}, world.one_in(2) ? 0 : std::max(world.number(size / 2), 0)};
        for (std::size_t k = 0; k < N; ++k) {
            body.half[k] = std::max(shot.half[k], 0);
            target.box.max[k] = std::max(target.box.min[k], target.box.max[k]);
        }
        if (body.radius == 0) target.radius = std::max(world.number(size / 2), 1);
        CAPTURE(N, size, trial);

        const Pair<N> pair(body, target);
        const auto met = detail::touch(body, detail::view_of(target));
        REQUIRE(met.has_value() == pair.overlap_by({1, 1}));
        ++(met ? hits : misses);
        if (!met) continue;

        const i64 raw = met->time.nearest(0, i64{1} << 32), two = i64{1} << 33;
        REQUIRE(met->inside == pair.overlap_by({0, 1}));
        REQUIRE(pair.overlap_by({2 * raw + 1, two}));
        if (raw != 0) REQUIRE(!pair.overlap_by({2 * raw - 1, two}));
        for (std::size_t k = 0; k < N && !met->inside; ++k) {
            const double normal = std::ldexp(static_cast<double>(met->normal[k]), -60);
            const double slack = 1e-9 * (size + pair.radius());
            REQUIRE(std::abs(normal * pair.radius() - pair.offset(k, std::ldexp(static_cast<double>(raw), -32))) <=
                    slack);
        }
    }
    CHECK(hits > 20);
    CHECK(misses > 20);
}

}  // namespace

TEST_CASE("Round shapes hit, miss and are timed exactly, at every scale") {
    for (const i32 size : {6, 40, 20'000, 3'000'000, INT32_MAX}) {
        check_round_pairs<2>(1, size);
        check_round_pairs<3>(2, size);
    }
}
