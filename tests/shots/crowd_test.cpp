// Crowds of one kind of motion take fast paths that a random mix seldom reaches. Each must match the plain rule.
#include "support/test.hpp"

#include "reference/pool.hpp"
#include "support/random.hpp"

#include <salvo/shots.hpp>

namespace {

using namespace salvo;

enum class Kind { falling, tumbling, curving, homing };

template <std::size_t N>
Motion<N> motion_of(Kind kind, test::World<N>& world, i32 speed) {
    Motion<N> rules;
    if (kind == Kind::falling || kind == Kind::tumbling) {
        // Whole numbers and halves bring a shot to an exact stop, and to exact ties in rounding.
        for (Fixed& pull : rules.accel)
            pull = world.one_in(2) ? Fixed::ratio(world.number(2), 2) : world.fixed(speed / 16);
        if (world.one_in(3)) {
            rules.vel.emplace();
            for (std::size_t k = 0; k < N; ++k) (*rules.vel)[k] = rules.accel[k] * -4;
        }
    }
    if (kind == Kind::curving) {
        rules.thrust = world.fixed(speed / 16);
        rules.max_speed = Fixed{speed};
    }
    if (kind == Kind::homing) {
        rules.seek = 1 + std::abs(world.number(world.one_in(4) ? 200'000 : 9'000) / 2);
        rules.goal = world.below(5);
    }
    if (kind == Kind::tumbling || (kind != Kind::falling && world.one_in(4))) rules.turn = world.number(5'000);
    if (kind != Kind::falling && world.one_in(40)) rules.keep = 0.99_fx;
    return rules;
}

template <std::size_t N>
void check_crowd(Kind kind, u64 seed, i32 size, bool wild) {
    constexpr i32 fraction = 30;
    test::World<N> world(seed, size, wild);
    Shots<N> pool(203, {.motion = true}), spare(203, {.motion = true});
    test::reference::Pool<N> reference(pool.capacity(), pool.options());
    const Span<N> bounds = Span<N>{}.grown(size);
    const Vec<N> goals[] = {world.point(), world.point(), {}, bounds.min};
    for (int tick = 0; tick < 30; ++tick) {
        for (const u32 wanted = 150 + world.below(54); pool.size() < wanted;) {
            const Shot<N> shot = world.shot(fraction);
            const Motion<N> rules = world.one_in(12) ? world.motion(fraction) : motion_of(kind, world, size / fraction);
            if (world.one_in(12)) {
                pool.spawn(shot);
                reference.spawn(shot);
            } else {
                pool.spawn(shot, rules);
                reference.spawn(shot, rules);
            }
        }
        if (world.one_in(6)) {
            spare = pool;
            std::swap(pool, spare);
        }
        REQUIRE(std::ranges::equal(pool.step(bounds, goals), reference.step(bounds, goals)));
        bool agree = true;
        for (const auto& [id, shot] : reference.live())
            agree &= pool.get(id) == shot && pool.swept(id) == reference.swept(id) &&
                     pool.motion(id) == reference.motion(id);
        REQUIRE(agree);
    }
}

/// Seekers that head just either side of the edge of one turn, and of straight behind.
template <std::size_t N>
void check_close_calls(i32 distance) {
    Shots<N> pool(128, {.motion = true});
    test::reference::Pool<N> reference(pool.capacity(), pool.options());
    const Span<N> bounds = Span<N>{}.grown(1 << 30);
    const Vec<N> goals[] = {{distance}};
    for (i32 i = 0; i < 128; ++i) {
        const Angle seek = i % 4 == 3 ? 170_deg : 1 + i * 97, off = i % 2 == 0 ? seek : i % 8 == 1 ? 180_deg : -seek;
        const Vec<2> heading = sim::polar(off, 1 << 30);
        const Motion<N> rules{.seek = seek, .heading = {heading.x, heading.y + (i / 8 % 5 - 2) * (i / 40 * 3 + 1)}};
        pool.spawn({}, rules);
        reference.spawn({}, rules);
    }
    pool.step(bounds);  // the first step is the rule's own
    reference.step(bounds, {});
    pool.step(bounds, goals);
    reference.step(bounds, goals);
    for (const auto& [id, shot] : reference.live()) REQUIRE(pool.motion(id) == reference.motion(id));
}

}  // namespace

TEST_CASE("Crowds of one kind of motion follow the plain rule", "[long]") {
    u64 seed = 0;
    for (const Kind kind : {Kind::falling, Kind::tumbling, Kind::curving, Kind::homing})
        for (const i32 size : {60, 1 << 20, INT32_MAX})
            for (const bool wild : {false, true}) {
                ++seed;
                CAPTURE(seed);
                check_crowd<2>(kind, seed, size, wild);
                check_crowd<3>(kind, seed, size, wild);
            }
}

TEST_CASE("A seeker whose goal is on the edge of one turn follows the plain rule") {
    for (const i32 distance : {1, 2, 77, 1 << 12, 1 << 20, 1 << 30, INT32_MAX}) {
        CAPTURE(distance);
        check_close_calls<2>(distance);
        check_close_calls<3>(distance);
    }
}
