// Seeded random play of everything in the core. All that it is told goes into `events`, which is part of its state.
#pragma once

#include "support/draws.hpp"
#include "support/random.hpp"

#include <salvo/salvo.hpp>

namespace test {

using namespace salvo;

template <std::size_t N>
struct Arena {
    i32 size = 0;
    bool wild = false;
    Rng rng{};
    Shots<N> shots{700, {.motion = true, .keys = 2, .fly_in = N == 3}};
    Emitter gun{};
    Mover<N> leader{};
    std::array<Member<N>, 2> wing{};
    std::array<PoolShot<N>, 4> table{};
    u64 events = 0;

    static constexpr auto salvo_fields() { return "size wild rng shots gun leader wing table events"; }
    friend bool operator==(const Arena&, const Arena&) = default;

    void tick() {
        World<N> world(rng.next(), size, wild);
        const int fraction = world.one_in(8) ? 6 : 80;
        calculate(world);
        march(world);
        spawn(world, fraction);
        shoot(world);

        const Vec<N> goals[] = {leader.pos, wing[0].pos, wing[1].pos};
        const Span<N> bounds = world.one_in(20) ? world.bounds() : Span<N>{}.grown(size);
        for (const Ended<N>& end : shots.step(bounds, goals)) note(end.id.index, end.end == End::left, end.pos);
        for (const ShotId id : shots.alarms()) {
            shots.update(id, [&](Shot<N>& shot) { shot.vel = world.vec(size / fraction); });
            if (world.one_in(2)) shots.set_motion(id, world.motion(fraction));
        }
        collide(world, fraction);
    }

private:
    void calculate(World<N>& world) {
        const Fixed a = world.fixed(size), b = world.fixed(100);
        const Angle angle = any_angle(rng);
        const Vec<2> v = any_vec<2>(rng);
        note(a + b, a - b, a * b, a / b, a.round(), sim::sin(angle), sim::cos(angle), sim::polar(angle, v.x));
        note(sim::rotate(v, angle), sim::atan2(v.y, v.x), sim::length(v), sim::isqrt(any_word(rng)));

        struct {
            float x, y;
        } const foreign{detail::bit_cast<float>(0x3800'0000 + world.below(1 << 28)), -0.37F};
        note(to_units(foreign, rng.range(1, INT32_MAX) >> world.below(30) | 1));

        Pool pool(table);
        pool.spawn({.vel = {a, b}, .ttl = world.below(9)});
        pool.advance(b, [&](std::size_t slot, const PoolShot<N>& shot) { note(slot, shot.pos[0]); });
    }

    void march(World<N>& world) {
        if (world.one_in(9)) {
            leader.top = world.number(size / 4);
            leader.waypoint = 0;
        }
        if (world.one_in(30)) leader.stun(world.below(4));
        if (const Slow slow{world.below(5), world.below(5), world.below(9)}; world.one_in(5))
            leader.slow(slow.num, slow.den, slow.ticks);
        const Vec<N> was = leader.pos, route[] = {world.point(), world.point()};
        world.one_in(2) ? leader.walk(route) : leader.step(route[0]);
        if (world.one_in(9)) wing[0] = {.offset = world.point(), .limit = world.number(size)};
        if (world.one_in(9)) wing[1].offset = world.point();
        follow_scaled(wing, leader.pos, world.number(9), 4, leader.pos - was);
    }

    void spawn(World<N>& world, int fraction) {
        for (u32 count = world.one_in(16) ? 400 : 6; count != 0; --count) {
            const Shot<N> shot = world.one_in(3) ? world.fancy_shot(fraction) : world.shot(fraction);
            const auto id = world.one_in(3) ? shots.spawn(shot, world.motion(fraction)) : shots.spawn(shot);
            if (id && world.one_in(9)) shots.despawn(*id);
        }
    }

    void shoot(World<N>& world) {
        const Pattern patterns[] = {Single{}, Fan{world.below(6), any_angle(rng)}, Ring{world.below(8)},
                                    Spiral{3, any_angle(rng)}, Crown{world.below(6), any_angle(rng)}};
        if (world.one_in(12))
            gun.fire = {.pattern = patterns[world.below(5)],
                        .rate = {world.below(4), world.below(6)},
                        .burst = world.one_in(3) ? std::optional(Burst{3, world.below(3), 2}) : std::nullopt,
                        .windup = world.below(3),
                        .speed = world.number(size / 20),
                        .spread = world.number(9'000),
                        .muzzle = world.one_in(2) ? 0 : world.number(size / 20),
                        .stack = {world.below(3), world.number(size / 99)}};
        const Shot<N> shot = world.shot(80);
        const auto aim = std::conditional_t < N == 2, Aim2, Aim3 > ::at(leader.pos, world.vec(size / 40));
        const Motion<N> motion = world.motion(80);
        note((world.one_in(2) ? gun.shoot(shots, shot, aim, true, rng) : gun.shoot(shots, shot, aim, true, rng, motion))
                 .spawned);

        std::array<Fixed, N> gravity{};
        gravity[1] = world.fixed(size / 999);
        if (!world.one_in(8)) return;
        if (const auto arc = lob(shot.pos, leader.pos, size / 8, gravity, world.one_in(2) ? Loft::low : Loft::high))
            shots.spawn({.pos = shot.pos, .life = arc->ticks}, {.accel = gravity, .vel = arc->vel});
    }

    /// The counts of targets reach each way of finding candidates: one box, a few, a chart and strips.
    void collide(World<N>& world, int fraction) {
        constexpr u32 counts[] = {0, 1, 1, 4, 4, 12, 12, 40, 40, 300};
        const u32 count = counts[world.below(std::size(counts))];
        const Sweep sweep = world.one_in(4) ? Sweep::box : Sweep::path;
        const auto accept = [](ShotId id, u32 target) { return (id.index + target) % 3 == 0; };
        const auto note_strike = [&](const Strike<N>& s) {
            note(s.shot.index, s.target, s.gone, s.pos, s.time, s.contact, s.normal[0], s.normal[N - 1]);
        };

        if (world.one_in(2)) {
            const std::vector<Target<N>> targets = world.targets(count, fraction);
            for (const Strike<N>& strike : shots.collide(targets, accept, sweep)) note_strike(strike);
            cast(world.fancy_shot(2), targets, note_strike);
        } else if (const std::vector<Span<N>> targets = world.boxes(count, fraction); world.one_in(4)) {
            std::vector<ShotId> ids;
            std::vector<Span<N>> boxes;
            Overlaps<N> overlaps;
            shots.boxes(ids, boxes);
            for (const Strike<N>& strike : shots.resolve(ids, overlaps.find(boxes, targets), targets, accept))
                note_strike(strike);
        } else {
            for (const Strike<N>& strike : shots.collide(targets, accept, sweep)) note_strike(strike);
        }

        const Target<N> area = world.targets(1, 8)[0];
        for (const LiveShot<N>& live : world.one_in(9) ? shots.cancel(area) : shots.within(area)) note(live.id.index);
    }

    void note_one(auto number) { events = mix64(events ^ static_cast<u64>(number)); }
    void note_one(Fixed number) { note_one(number.raw()); }
    template <std::size_t Axes>
    void note_one(Vec<Axes> v) {
        for (std::size_t k = 0; k < Axes; ++k) note_one(v[k]);
    }
    void note(auto... values) { (note_one(values), ...); }
};

}  // namespace test
