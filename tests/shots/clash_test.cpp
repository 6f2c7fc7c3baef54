// Shot against shot, with values worked out from docs/collisions.md.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/shots.hpp>

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace {

using namespace salvo;

constexpr Options clash_options{.motion = true, .keys = 1, .trail = 4, .beams = true};
template <std::size_t N>
constexpr Span<N> sky = detail::everywhere<N>;

TEST_CASE("Two shots that pass through each other within a tick meet once") {
    Shots<2> shots(4);
    const ShotId a = *shots.spawn({.vel = {100, 0}, .tag = 1, .radius = 20});
    const ShotId b = *shots.spawn({.pos = {90, 0}, .vel = {-100, 0}, .pierce = 1, .tag = 2, .radius = 20});
    shots.step(sky<2>);
    const auto clashes = shots.clash(shots);
    REQUIRE(clashes.size() == 1);
    CHECK(clashes[0] == (ShotClash<2>{a, b, true, false, 1, 2, Fixed::ratio(1, 4), {25, 0}, {65, 0}}));
    CHECK((!shots.contains(a) && shots.get(b)->pierce == 0));

    Shots<2> ours(1), theirs(1);
    ours.spawn({.vel = {100, 0}});
    theirs.spawn({.pos = {90, 0}, .vel = {-100, 0}});
    ours.step(sky<2>);
    theirs.step(sky<2>);
    CHECK((ours.clash(theirs).size() == 1 && ours.empty() && theirs.empty()));
}

TEST_CASE("Clashes of the same time are in slot order, whatever their shapes") {
    for (const i32 gap : {1, 2}) {  // a third is rounded down, and two thirds up
        for (const i32 round_row : {0, 1}) {
            Shots<2> ours(2), theirs(2);
            for (const i32 row : {0, 1}) {
                ours.spawn({.pos = {0, 50 * row}, .vel = {3, 0}, .radius = row == round_row ? 1 : 0});
                theirs.spawn({.pos = {gap + 1, 50 * row}});
            }
            ours.step(sky<2>);
            const auto clashes = ours.clash(theirs);
            REQUIRE(clashes.size() == 2);
            CHECK(clashes[0].time == clashes[1].time);
            CHECK(clashes[0].shot.index == 0);
        }
    }
}

TEST_CASE("The very tip of a thin long shot strikes") {
    // Its core is a box one unit wide, slid from -10 to 10.
    Shots<2> ours(1), theirs(1);
    ours.spawn({.pierce = 9, .length = 20});
    theirs.spawn({.pos = {10, 0}});
    CHECK(ours.collide({Aabb{{10, 0}, {11, 1}}}).size() == 1);
    CHECK(ours.within(Aabb{{10, 0}, {11, 1}}).size() == 1);
    CHECK(ours.clash(theirs).size() == 1);
}

TEST_CASE("A beam clashes at time 0 with all that crosses it, and is never spent") {
    Shots<2> beams(2, clash_options), shots(4, clash_options);
    const ShotId beam =
        *beams.spawn({.radius = 4, .length = 400, .beam = BeamRules{.warn = 1, .stops_at_walls = true}});
    shots.spawn({.pos = {100, 0}, .radius = 1});
    shots.spawn({.pos = {200, -90}, .vel = {0, 60}});
    shots.spawn({.pos = {50, 0}, .trail = 2});
    shots.spawn({.pos = {60, 0}}, {.delay = 9});
    for (const std::size_t count : {0U, 2U}) {
        beams.step(sky<2>);
        shots.step(sky<2>);
        const auto clashes = shots.clash(beams);
        REQUIRE(clashes.size() == count);
        if (count == 0) continue;
        CHECK(clashes[0] == (ShotClash<2>{{0, 0}, beam, true, false, 0, 0, {}, {100, 0}, {95, 0}}));
        CHECK((clashes[1].time == Fixed{} && clashes[1].other_contact == Vec<2>{200, 0}));
    }
    CHECK((beams.get(beam)->pierce == 0 && shots.size() == 2));

    // Only collide cuts a beam.
    const Target<2> wall{.box = {{250, -9}, {260, 9}}, .role = Role::wall};
    beams.collide({wall});
    beams.step(sky<2>);
    shots.spawn({.pos = {300, 0}, .pierce = 9});
    CHECK(beams.clash(shots).size() == 1);
    beams.collide({wall});
    CHECK(beams.clash(shots).empty());
}

TEST_CASE("A clash's accept may change both pools, but not strike again") {
    Shots<2> ours(1), theirs(4);
    const ShotId flak = *ours.spawn({.vel = {100, 0}});
    for (const i32 x : {20, 40, 60, 80}) theirs.spawn({.pos = {x, 0}});
    ours.step(sky<2>);
    std::vector<u32> offered;
    const auto clashes = ours.clash(theirs, all_layers, all_layers, [&](const ShotClash<2>& pending) {
        offered.push_back(pending.other.index);
        if (pending.other.index == 0) {
            CHECK(!test::assert_from([&] { CHECK(ours.clash(theirs).empty()); }).empty());
            // The new shots take the slots of this clash and the next, and inherit neither.
            theirs.despawn(pending.other);
            theirs.despawn({1, 0});
            while (theirs.spawn({.pos = {30, 0}})) {
            }
        }
        if (pending.other.index == 2) ours.update(flak, [](Shot<2>& shot) { shot.pierce = 1; });
        return true;
    });
    CHECK(offered == (std::vector<u32>{0, 2, 3}));
    REQUIRE(clashes.size() == 2);
    CHECK((!clashes[0].gone && clashes[1].gone && ours.empty() && theirs.size() == 2));
}

TEST_CASE("Shots clash at the ends of i32") {
    for (const i32 end : {INT32_MIN, INT32_MAX}) {
        Shots<3> shots(2);
        shots.spawn({.pos = {-INT32_MAX, end, end}, .vel = {INT32_MAX, 0, 0}, .radius = 1});
        shots.spawn({.pos = {INT32_MAX, end, end}, .vel = {-INT32_MAX, 0, 0}, .radius = 1});
        shots.step(sky<3>);
        const auto clashes = shots.clash(shots);
        REQUIRE(clashes.size() == 1);
        CHECK((clashes[0].contact == Vec<3>{-1, end, end} && clashes[0].other_contact == Vec<3>{1, end, end}));
    }
}

/// A shot as it was before its last step.
template <std::size_t N>
struct Flier {
    ShotId id;
    Shot<N> shot;
    Vec<N> front;  ///< Of a long shot.
    bool delayed = false;

    [[nodiscard]] bool is_laser() const { return shot.beam || shot.trail != 0; }

    [[nodiscard]] Target<N> as_target(bool round) const {
        const Vec<N> pos = shot.pos + shot.vel;
        Target<N> target = shot.length != 0 ? Target<N>::capsule(Vec<N>{} - front, front, 0) : Target<N>{};
        target.box = round ? Span<N>{pos - shot.half, pos + shot.half} : Span<N>::around(pos, shot.half);
        target.radius = shot.radius;
        target.moved = shot.vel;
        return target;
    }

    /// Its strike on the other. `cast` ignores lasers, so one of those is flown again in a pool of its own.
    [[nodiscard]] std::optional<Strike<N>> strike_on(const Flier& other) const {
        const Target<N> target = other.as_target(shot.beam || shot.radius != 0 || other.shot.radius != 0);
        Shot<N> own = shot;
        own.layers = all_layers;
        std::vector<Strike<N>> strikes;
        if (is_laser()) {
            Shots<N> alone(1, clash_options);
            own.pos = own.pos - own.vel;
            alone.spawn(own);
            alone.step(sky<N>);
            alone.step(sky<N>);
            for (const Strike<N>& strike : alone.collide({target})) strikes.push_back(strike);
        } else {
            cast(own, {target}, strikes);
        }
        if (strikes.empty()) return std::nullopt;
        if (shot.beam) strikes[0].time = {};
        return strikes[0];
    }
};

/// Fills a pool, and steps it twice.
template <std::size_t N>
std::vector<Flier<N>> launch(test::World<N>& world, Shots<N>& shots) {
    const auto size = [&](u32 most) { return world.one_in(2) ? 0 : static_cast<i32>(world.below(most)); };
    std::vector<Flier<N>> all;
    while (!shots.full()) {
        Flier<N>& flier = all.emplace_back();
        Shot<N>& shot = flier.shot;
        shot = {.pos = world.point(), .vel = world.vec(15), .pierce = world.below(3), .tag = world.below(99)};
        if (world.one_in(2)) shot.half = detail::make_vec<N>([&](std::size_t) { return size(6); });
        shot.radius = size(6);
        shot.layers = world.below(8);
        shot.once = world.one_in(4);
        const u32 kind = world.below(12);
        if (kind < 3) {
            // Along an axis, its line needs no rounding.
            const u32 axis = world.below(N);
            shot.vel = {};
            shot.vel[axis] = 1 + size(15);
            flier.front[axis] = 1 + size(15);
            shot.length = 2 * flier.front[axis];
        } else if (kind == 3) {
            shot.trail = 1 + world.below(4);
        } else if (kind == 4) {
            shot.beam = BeamRules{world.below(3), world.below(3)};
            shot.length = 40;
        }
        flier.delayed = kind == 5;
        flier.id = *(flier.delayed ? shots.spawn(shot, {.delay = 2}) : shots.spawn(shot));
        shot.pos = shot.pos + shot.vel;
    }
    shots.step(sky<N>);
    shots.step(sky<N>);
    return all;
}

/// Gives the number of clashes. A melee has more meetings than are listed at once.
template <std::size_t N>
std::size_t try_every_pair(u64 seed, bool melee = false) {
    test::World<N> world(seed, melee ? 3 : N == 2 ? 30 : 10, false);
    const bool one_pool = seed % 2 == 0, refusing = seed % 3 == 0;
    Shots<N> ours(melee ? 200 : 1 + world.below(30), clash_options),
        second(melee ? 200 : 1 + world.below(30), clash_options);
    Shots<N>& theirs = one_pool ? ours : second;
    std::vector<Flier<N>> our_list = launch(world, ours), second_list = launch(world, second);
    std::vector<Flier<N>>& their_list = one_pool ? our_list : second_list;
    const u32 our_mask = 1 + world.below(7), their_mask = 1 + world.below(7);
    const auto on_sides = [&](const Flier<N>& a, const Flier<N>& b) {
        return (a.shot.layers & our_mask) != 0 && (b.shot.layers & their_mask) != 0 && !a.delayed && !b.delayed;
    };
    const auto accept = [&](const ShotClash<N>& clash) { return !refusing || (clash.tag + clash.other_tag) % 3 != 0; };

    std::vector<ShotClash<N>> meetings;
    for (const Flier<N>& a : our_list) {
        for (const Flier<N>& b : their_list) {
            if (!on_sides(a, b) || (a.is_laser() && b.is_laser())) continue;
            if (one_pool && b.id <= a.id && on_sides(b, a)) continue;
            const std::optional<Strike<N>> strike = b.is_laser() ? b.strike_on(a) : a.strike_on(b);
            if (!strike) continue;
            const Shot<N>& passive = b.is_laser() ? a.shot : b.shot;
            const Vec<N> place = detail::make_vec<N>([&](std::size_t k) {
                return passive.pos[k] + static_cast<i32>(strike->time.raw() * passive.vel[k] >> 32);
            });
            meetings.push_back({a.id, b.id, false, false, a.shot.tag, b.shot.tag, strike->time,
                                b.is_laser() ? place : strike->contact, b.is_laser() ? strike->contact : place});
        }
    }
    std::ranges::sort(meetings, {}, [](const ShotClash<N>& m) { return std::tuple(m.time, m.shot, m.other); });

    const auto clashes =
        refusing ? ours.clash(theirs, our_mask, their_mask, accept) : ours.clash(theirs, our_mask, their_mask);
    // An ended shot is marked by a life of 0.
    const auto spend = [](Shot<N>& shot) {
        if (!shot.beam && shot.pierce-- == 0) shot.life = 0;
        return shot.life.has_value();
    };
    const auto adjacent = [](Vec<N> a, Vec<N> b) {
        return detail::on_all_axes<N>([&](std::size_t k) { return std::abs(a[k] - b[k]) <= 1; });
    };
    std::size_t count = 0;
    for (ShotClash<N> expected : meetings) {
        Shot<N>& a = our_list[expected.shot.index].shot;
        Shot<N>& b = their_list[expected.other.index].shot;
        if (a.life || b.life || !accept(expected)) continue;
        expected.gone = spend(a);
        expected.other_gone = spend(b);
        REQUIRE(count < clashes.size());
        const ShotClash<N>& actual = clashes[count++];
        REQUIRE((adjacent(actual.contact, expected.contact) && adjacent(actual.other_contact, expected.other_contact)));
        expected.contact = actual.contact;
        expected.other_contact = actual.other_contact;
        REQUIRE(actual == expected);
    }
    REQUIRE(count == clashes.size());
    for (const auto& [pool, list] : {std::pair(&ours, &our_list), std::pair(&theirs, &their_list)}) {
        for (const Flier<N>& flier : *list)
            REQUIRE((flier.shot.life ? !pool->contains(flier.id) : pool->get(flier.id)->pierce == flier.shot.pierce));
    }
    return count;
}

TEST_CASE("Clashes are those of trying every pair") {
    std::size_t flat = 0, solid = 0;
    for (u64 seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        flat += try_every_pair<2>(seed);
        solid += try_every_pair<3>(seed);
    }
    CHECK((flat > 500 && solid > 300));
}

TEST_CASE("So are those of a melee") {
    for (u64 seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        CHECK(try_every_pair<2>(seed, true) + try_every_pair<3>(seed, true) > 50);
    }
}

TEST_CASE("Volleys that meet head on clash in order, whatever the callback does to them") {
    constexpr u32 count = 300;
    for (const i32 depth : {0, 2, 400}) {
        test::World<2> world(1, 9, false);
        Shots<2> ours(count), theirs(count);
        std::vector<Shot<2>> left(count), right(count);
        for (u32 i = 0; i < count; ++i) {
            left[i] = {.pos = {-500 + world.number(depth), 0}, .vel = {1024, 0}, .pierce = world.below(3)};
            right[i] = {.pos = {500 + world.number(depth), 0}, .vel = {-1024, 0}, .pierce = world.below(3)};
            ours.spawn(left[i]);
            theirs.spawn(right[i]);
        }
        ours.step(sky<2>);
        theirs.step(sky<2>);
        const auto is_allowed = [](u32 a, u32 b) { return (a + b) % 5 != 0; };
        std::vector<std::pair<u32, u32>> offered, wanted;
        ours.clash(theirs, all_layers, all_layers, [&](const ShotClash<2>& pending) {
            offered.emplace_back(pending.shot.index, pending.other.index);
            theirs.update({world.below(count), 0}, [](Shot<2>& shot) { shot.pos.y += 99; });
            return is_allowed(pending.shot.index, pending.other.index);
        });

        std::vector<std::tuple<i32, u32, u32>> pairs;
        for (u32 a = 0; a < count; ++a)
            for (u32 b = 0; b < count; ++b) pairs.emplace_back(right[b].pos.x - left[a].pos.x, a, b);
        std::ranges::sort(pairs);
        for (const auto& [gap, a, b] : pairs) {
            if (left[a].pierce == UINT32_MAX || right[b].pierce == UINT32_MAX) continue;  // it has ended
            wanted.emplace_back(a, b);
            left[a].pierce -= is_allowed(a, b);
            right[b].pierce -= is_allowed(a, b);
        }
        CHECK(offered == wanted);
    }
}

}  // namespace
