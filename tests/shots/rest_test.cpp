// Shots at rest on the level are put back with no contacts. A pool that has just been restored has no such shot, so it
// takes the whole rule for each.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/checksum.hpp>
#include <salvo/world.hpp>

using namespace salvo;

namespace {

constexpr i32 room = 12'000, tile = 1000;

template <std::size_t N>
Vec<N> place(i32 x, i32 y, i32 z = 0) {
    return detail::make_vec<N>([&](std::size_t k) { return k == 0 ? x : k == 1 ? y : z; });
}

template <class Pool>
u32 count_resting(Pool& shots) {
    u32 count = 0;
    for (const auto& table : detail::OwnPool<Pool>::state(shots).columns().tables)
        table.resting.each([&](u32 /*row*/) { ++count; });
    return count;
}

/// Two slopes that make a crease, a ball, and a sensor that lies on the ground.
template <std::size_t N>
std::vector<Target<N>> ground(test::World<N>& dice) {
    std::vector<Target<N>> all;
    for (const i32 side : {-1, 1}) {
        const Vec<N> middle = place<N>(-7000 + side * 2000, 1200 + dice.number(20)), half = place<N>(2500, 200, room);
        if constexpr (N == 2)
            all.push_back(Target<2>::turned_box(middle, half, Facing<2>{side * 20'000}));
        else
            all.push_back(Target<3>::turned_box(middle, half, Facing<3>{Vec<3>{100, side * 30, 0}}));
    }
    all.push_back(Target<N>::ball(place<N>(3000, 0), 700));
    for (Target<N>& wall : all) wall.role = dice.one_in(8) ? Role::shield : Role::wall;
    if (dice.one_in(4)) all[0].moved = place<N>(40, 10);
    all.push_back({.box = {place<N>(6000, -10, -room), place<N>(8000, 400, room)}, .role = Role::sensor});
    return all;
}

template <std::size_t N>
void lay_level(auto& level, test::World<N>& dice) {
    const Vec<N> count = place<N>(2 * room / tile, 2, 2);
    const std::vector<std::uint8_t> kinds(std::size_t{2 * room / tile} * (N == 2 ? 2 : 4), 1);
    REQUIRE(static_cast<bool>(
        level.set_tiles(place<N>(-room, -2 * tile, -tile), place<N>(tile, tile, tile), count, kinds)));
    level.set_fixed(ground(dice));
}

template <std::size_t N>
Motion<N> falling(test::World<N>& dice) {
    Motion<N> motion{
        .bounces = 200, .restitution = Fixed::ratio(dice.below(4), 10), .friction = Fixed::ratio(dice.below(6), 4)};
    motion.accel[1] = dice.one_in(2) ? Fixed{-30} : dice.fixed(20) - Fixed{21};
    if (dice.one_in(8)) motion.accel[0] = dice.fixed(1);
    if (dice.one_in(5)) motion.drag = Fixed::ratio(1, 2000);
    if (dice.one_in(8)) motion.turn = 500;
    if (dice.one_in(20)) motion.thrust = dice.fixed(1);
    if (dice.one_in(20)) motion.drift = dice.vec(2);
    if (dice.one_in(20)) motion.edge = EdgeRule::bounce;
    return motion;
}

/// What a game might do to a pool or a world between any two calls.
template <std::size_t N>
void meddle(auto& shots, test::World<N>& dice) {
    for (u32 count = dice.one_in(60) ? 120 : dice.below(2); count != 0; --count) {
        Shot<N> shot{
            .pos = place<N>(dice.number(room - 500), 400, dice.number(800)), .vel = dice.vec(30), .pierce = 50};
        if (shot.pos.x < -2000) shot.pos.y = 2800;
        if (dice.one_in(4))
            shot.half = place<N>(40, 40, 40);
        else
            shot.radius = 60;
        if (dice.one_in(10)) shot.length = 100;
        if (dice.one_in(4)) shot.life = dice.below(300);
        if (dice.one_in(4)) shot.alarm = dice.below(200);
        if (dice.one_in(4)) shot.layers = 1;
        shot.once = dice.one_in(2);
        shots.spawn(shot, falling(dice));
    }
    const bool thins = dice.one_in(150);
    for (const LiveShot<N> live : shots) {
        if (thins && !dice.one_in(3)) shots.despawn(live.id);
        if (!dice.one_in(150)) continue;
        const u32 edit = dice.below(7);
        shots.update(live.id, [&](Shot<N>& shot) {
            if (edit == 0) shot.vel = dice.vec(50);
            if (edit == 1) shot.radius = 30;
            if (edit == 2) shot.layers ^= 1;
            if (edit == 3) shot.pace = dice.one_in(2) ? Fixed{1} : Fixed::ratio(1, 2);
            ++shot.tag;
        });
        if (edit == 4) shots.set_motion(live.id, falling(dice));
        if constexpr (N == 2)
            if (edit == 5) shots.steer(live.id, Aim2::angle(dice.number(180'000)), 20);
        if constexpr (requires { shots.set_struck(live.id, std::span<const BodyId>{}); })
            if (edit == 6) shots.set_struck(live.id, std::span<const BodyId>{});
    }
}

template <std::size_t N>
void change_level(auto& level, test::World<N>& dice) {
    if (dice.one_in(60))
        static_cast<void>(level.set_tile(place<N>(static_cast<i32>(dice.below(24)), 1, 1), dice.one_in(2)));
    if (dice.one_in(150)) level.set_fixed(ground(dice));
    if (dice.one_in(150)) static_cast<void>(level.set_kind(1, Role::wall, dice.one_in(2) ? 2 : all_layers));
    if (dice.one_in(100)) static_cast<void>(level.scroll(dice.vec(5)));
}

/// Something that comes along the ground, and may only just miss what lies there.
template <std::size_t N>
Target<N> passer(test::World<N>& dice) {
    Target<N> target = Target<N>::ball(place<N>(dice.number(room), 400 + dice.number(100), dice.number(800)), 300);
    target.role = static_cast<Role>(dice.below(4));
    if (dice.one_in(3)) target.layers = 2;
    return target;
}

template <std::size_t N>
struct PoolGame {
    Shots<N> shots{300, {.motion = true}};
    Scene<N> scene{};

    std::vector<Strike<N>> play(u64 seed) {
        test::World<N> dice(seed, room, false);
        std::vector<Strike<N>> strikes;
        const auto note = [&](std::span<const Strike<N>> some) {
            strikes.insert(strikes.end(), some.begin(), some.end());
        };
        change_level(scene, dice);
        std::vector<Target<N>> targets(dice.one_in(10) ? 12 : dice.below(3));
        for (Target<N>& target : targets) {
            target = passer(dice);
            target.moved = dice.vec(100);
        }
        scene.set_targets(targets);
        if (dice.one_in(2)) meddle(shots, dice);
        if (!dice.one_in(80)) shots.step(Span<N>{}.grown(dice.one_in(30) ? room - 1000 : room));
        if (dice.one_in(2)) meddle(shots, dice);
        if (dice.one_in(20)) note(shots.collide(targets));
        if (dice.one_in(80)) note(shots.collide(scene, [](ShotId id, u32 /*target*/) { return id.index % 9 != 0; }));
        for (u32 count = dice.one_in(40) ? dice.below(3) : 1; count != 0; --count) note(shots.collide(scene));
        return strikes;
    }
};

template <std::size_t N>
struct WorldGame {
    World<N> shots{{.capacity = 300, .bounds = Span<N>{}.grown(room)}};
    std::vector<BodyId> bodies{};

    std::vector<StrikeEvent<N>> play(u64 seed) {
        test::World<N> dice(seed, room, false);
        change_level(shots, dice);
        if (bodies.size() < 9) bodies.push_back(shots.add(passer(dice)));
        for (const BodyId body : bodies) {
            const Vec<N> pos = shots.get(body)->pos;
            if (dice.one_in(2)) shots.move(body, pos + place<N>(dice.number(150), 0));
            if (dice.one_in(50)) shots.teleport(body, passer(dice).box.min);
        }
        meddle(shots, dice);
        const std::span<const StrikeEvent<N>> strikes = shots.tick().strikes;
        return {strikes.begin(), strikes.end()};
    }
};

template <std::size_t N, class Game>
void compare(u64 seed, auto level_of) {
    test::World<N> dice(seed, room, false);
    Game game;
    lay_level(level_of(game), dice);
    Game spare = game, awake = game;
    u32 resting = 0;
    for (int tick = 0; tick < 300; ++tick) {
        CAPTURE(N, seed, tick);
        const u64 moves = dice.below(1 << 30);
        if (tick % 7 == 0) {
            spare = game;
            game.play(moves + 1);
            game = spare;
        }
        REQUIRE((game.play(moves) == awake.play(moves)));
        const std::vector<std::byte> saved = snapshot(awake.shots);
        if (snapshot(game.shots) != saved) FAIL(first_difference(game.shots, awake.shots).value_or(""));
        REQUIRE(static_cast<bool>(restore(saved, awake.shots)));
        resting += count_resting(game.shots);
    }
    CHECK(resting > 2000);
}

}  // namespace

TEST_CASE("Shots that rest in a pool fare as those that meet the level in each tick") {
    const auto scene_of = [](auto& game) -> auto& { return game.scene; };
    for (u64 seed = 0; seed < 3; ++seed) {
        compare<2, PoolGame<2>>(seed, scene_of);
        compare<3, PoolGame<3>>(seed, scene_of);
    }
}

TEST_CASE("Shots that rest in a world fare as those that meet the level in each tick") {
    const auto world_of = [](auto& game) -> auto& { return game.shots; };
    for (u64 seed = 0; seed < 2; ++seed) {
        compare<2, WorldGame<2>>(seed, world_of);
        compare<3, WorldGame<3>>(seed, world_of);
    }
}
