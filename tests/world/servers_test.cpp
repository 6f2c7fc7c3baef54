#include "support/test.hpp"

#include "support/meshes.hpp"
#include "support/random.hpp"
#include "support/saved_files.hpp"
#include "support/world_game.hpp"

#include <salvo/json.hpp>

#include <set>

using namespace salvo;
using test::says, test::strikes_in;

namespace {

constexpr std::array gravity{0_fx, 0_fx, -2.725_fx};

/// Bodies that run, turn and jump about, among a wall, a shield and a zone.
struct Match {
    World<3> world;
    std::vector<BodyId> players;

    explicit Match(u32 history) : world({.capacity = 512, .bounds = Span<3>{}.grown(40'000), .history = history}) {
        REQUIRE(test::Mesh().add_box({{-9'000, -9'000, -2'000}, {9'000, 9'000, -1'500}}).add_to(world));
        for (i32 i = 0; i < 8; ++i) {
            Target<3> arm = Target<3>::capsule({}, {1'500, 0, 0}, 200);
            arm.role = i == 0 ? Role::shield : Role::body;
            players.push_back(
                world.add({Target<3>::ball({}, 700), arm}, {.data = static_cast<u64>(i), .graze = i % 2 * 300}));
        }
        players.push_back(world.add(Target<3>::ball({}, 2'000), {.pace = 0.5_fx}));
    }

    void run() {
        const auto now = static_cast<i32>(world.ticks());
        world.set_pace(now % 9 == 4 ? 1.5_fx : 1_fx);
        for (i32 i = 0; const BodyId player : players) {
            const Vec<2> at = sim::polar(now * 4_deg + i * 40_deg, 2'000 + 400 * i);
            (now + i) % 13 == 0 ? world.teleport(player, {at.y, at.x, 0}) : world.move(player, {at.x, at.y, 0});
            world.turn(player, now * i * 3_deg);
            ++i;
        }
    }

    std::vector<StrikeEvent<3>> play(u64 ticks) {
        std::vector<StrikeEvent<3>> all;
        while (ticks-- > 0) {
            run();
            for (const StrikeEvent<3>& strike : world.tick().strikes) all.push_back(strike);
        }
        return all;
    }
};

Shot<3> aimed_shot(Rng& rng, i32 speed) {
    const Vec<2> from = sim::polar(rng.range(0, full_turn), 8'000);
    const Vec<3> pos{from.x, from.y, 300},
        mark{rng.range(-3'000, 3'000), rng.range(-3'000, 3'000), rng.range(-900, 500)};
    return {
        .pos = pos, .vel = velocity_toward(pos, mark, speed), .life = 14, .pierce = 1, .radius = rng.range(0, 1) * 50};
}

}  // namespace

TEST_CASE("A shot that is fired as of an earlier tick does just what one fired then did") {
    Rng rng(1);
    std::size_t caught_up = 0;
    for (u64 round = 0; round < 120; ++round) {
        const u64 then = round % 20, lag = round % 9;
        const Shot<3> shot = aimed_shot(rng, rng.range(700, 4'000));
        const std::optional<Motion<3>> motions[] = {
            {}, Motion<3>{.accel = gravity, .bounces = 2}, Motion<3>{.seek = 9_deg}};
        const std::optional<Motion<3>>& motion = motions[round % 3];
        Match prompt(0), late(8), loaded(0);
        prompt.play(then);
        const ShotId id = *(motion ? prompt.world.spawn(shot, *motion) : prompt.world.spawn(shot));
        const std::vector<StrikeEvent<3>> expected = prompt.play(lag + 2);

        late.play(then + lag);
        REQUIRE(*late.world.spawn_as_of(then, shot, motion) == id);
        REQUIRE((round % 2 == 0 ? restore(snapshot(late.world), loaded.world)
                                : restore_json(write_json(late.world), loaded.world)));
        std::vector<StrikeEvent<3>> strikes = late.play(2);
        INFO(round);
        REQUIRE((loaded.play(2) == strikes && loaded.world == late.world));
        for (StrikeEvent<3>& strike : strikes) {
            caught_up += strike.late != 0;
            REQUIRE(std::exchange(strike.late, 0) == (strike.age <= lag ? lag + 1 - strike.age : 0));
        }
        REQUIRE(strikes == expected);
        REQUIRE((late.world.get(id) == prompt.world.get(id) && late.world.motion(id) == prompt.world.motion(id)));
    }
    CHECK(caught_up > 40);
}

TEST_CASE("A cast as of an earlier tick strikes what it would have then, if that is still there") {
    Rng rng(2);
    Match match(6);
    match.play(10);
    const World<3> then = match.world;
    match.play(6);
    match.run();
    match.world.remove(match.players[3]);
    std::size_t count = 0;
    for (int round = 0; round < 200; ++round) {
        std::vector<StrikeEvent<3>> expected, strikes;
        const Shot<3> ray = aimed_shot(rng, 20'000);
        then.cast(ray, expected, [&](const StrikeEvent<3>& strike) { return strike.body != match.players[3]; });
        count += *match.world.cast_as_of(10, ray, strikes);
        REQUIRE(strikes == expected);
    }
    CHECK(count > 50);
}

TEST_CASE("A tick that a world has not kept is refused, and a late shot passes through the dead") {
    World<2> world({.capacity = 2, .history = 3}), forgetful;
    const BodyId front = world.add(Target<2>::ball({100, 0}, 9)), back = world.add(Target<2>::ball({200, 0}, 9));
    strikes_in(world, 5);
    forgetful.tick();
    CHECK((world.earliest_tick() == 2 && says(world.spawn_as_of(1, {}), "from 2 to 5, and not 1")));
    CHECK((says(world.spawn_as_of(6, {}), "not 6") && says(forgetful.spawn_as_of(0, {}), "WorldSettings::history")));
    CHECK((says(world.backdate({}, 3), "that shot") && world.size() == 0));

    world.move(back, {0, 900});
    REQUIRE((world.spawn_as_of(2, {.vel = {150, 0}}) && world.backdate(*world.spawn({.vel = {150, 0}}), 2)));
    CHECK(says(world.spawn_as_of(2, {}), "no room"));
    const Events<2> events = world.tick([&](const StrikeEvent<2>& strike) { world.remove(strike.body); });
    REQUIRE((events.strikes.size() == 2 && events.endings.size() == 2));
    CHECK((events.strikes[0].body == front && events.strikes[0].late == 3 && events.strikes[1].body == back));
}

TEST_CASE("No shot strikes a body before it has entered that one's region, and each that enters exits") {
    Rng rng(3);
    Match match(8);
    World<3>& world = match.world;
    for (std::size_t i = 0; i < 8; ++i) REQUIRE(world.watch(match.players[i], Target<3>::ball({}, 2'300), i % 2 * 3));
    std::set<std::pair<BodyId, ShotId>> inside;
    std::size_t hits = 0, entries = 0;
    for (u64 tick = 0; tick < 220; ++tick) {
        for (int i = 0; tick < 200 && i < 3; ++i) {
            const Shot<3> shot = aimed_shot(rng, i == 0 ? 15'000 : 2'000);
            REQUIRE(world.spawn_as_of(std::max(world.earliest_tick(), tick - tick % 9), shot,
                                      Motion<3>{.accel = gravity, .bounces = 1}));
        }
        match.run();
        const Events<3> events = world.tick();
        for (const RegionEvent<3>& entry : events.entered) REQUIRE(inside.insert({entry.body, entry.shot}).second);
        entries += events.entered.size();
        for (const StrikeEvent<3>& strike : events.strikes) {
            // What a shield sends back may go anywhere.
            if (!strike.body || strike.owner) continue;
            ++hits;
            INFO(tick << " late " << strike.late);
            REQUIRE(inside.contains({strike.body, strike.shot}));
        }
        for (const RegionEvent<3>& exit : events.exited) REQUIRE(inside.erase({exit.body, exit.shot}) == 1);
    }
    CHECK((inside.empty() && hits > 200 && entries > hits));
}

TEST_CASE("A region looks ahead, has layers, is saved, and goes with its body") {
    World<2> world, client, loaded;
    const BodyId eye = world.add({.box = {{5'000, 0}, {5'000, 0}}, .layers = 0}, {.data = 7});
    CHECK((says(world.watch({}, {}), "names no body") && says(world.watch(eye, {}, 1'025), "1,024")));
    REQUIRE(world.watch(eye, {.radius = 500, .layers = 1}, 2));
    const ShotId id = *world.spawn({.vel = {1'000, 0}});
    world.spawn({.vel = {1'000, 0}, .layers = 2});
    world.spawn({.pos = {0, 600}, .vel = {1'000, 0}});
    CHECK((world.tick().entered.empty() && world.tick().entered.empty()));
    const Events<2> events = world.tick();
    REQUIRE(events.entered.size() == 1);
    CHECK((events.entered[0].body == eye && events.entered[0].body_data == 7 && events.entered[0].shot == id));
    const ShotId copy = *client.unpack(events.entered[0].packed);
    client.tick();
    CHECK(client.get(copy) == world.get(id));

    REQUIRE(restore(snapshot(world), loaded));
    for (int tick = 3; tick < 9; ++tick) {
        const Events<2> later = loaded.tick();
        CHECK((later.entered.empty() && later.exited.size() == (tick == 6)));
    }
    CHECK((loaded.unwatch(eye) && !loaded.unwatch(eye)));
    world.remove(eye);
    CHECK((world.tick().exited.empty() && !world.unwatch(eye)));
}

TEMPLATE_TEST_CASE_SIG("A shot that is packed at any tick flies the same path when it is unpacked", "",
                       ((std::size_t N), N), 2, 3) {
    for (u64 seed = 0; seed < 400; ++seed) {
        test::World<N> dice(seed, 3'000, seed % 4 == 0, true);
        World<N> server({.capacity = 2, .bounds = Span<N>{}.grown(9'000)});
        server.set_fixed({test::with_role(Target<N>{dice.box(2)}, Role::wall), Target<N>{dice.box(2)}});
        server.add(Target<N>::ball(dice.point(), 900));
        World<N> client = server, loaded;
        const Shot<N> shot = dice.fancy_shot(9);
        const ShotId id = *(seed % 5 == 0 ? server.spawn(shot) : server.spawn(shot, dice.motion(9)));
        strikes_in(server, static_cast<int>(seed % 7));
        if (!server.contains(id)) continue;
        const Result<ShotId> copy = client.unpack(server.pack(id));
        INFO(seed << " " << copy.error().message);
        REQUIRE((copy && restore(snapshot(client), loaded)));
        for (int tick = 0; tick < 20; ++tick) {
            std::optional<Shot<N>> own = server.get(id);
            if (own) own->pattern = 0;
            REQUIRE(write_json(client.get(*copy)) == write_json(own));
            REQUIRE(write_json(client.motion(*copy)) == write_json(server.motion(id)));
            server.tick();
            client.tick();
        }
    }
}

TEST_CASE("A rifle round packs into about 40 bytes, which never change, and damaged ones are refused") {
    World<3> server, client;
    World<2> flat;
    const Shot<3> round{.pos = {120'000, -85'000, 1'500}, .vel = {11'000, 4'000, 50}, .life = 120, .owner = 9};
    const std::vector<std::byte> bytes = server.pack(*server.spawn(round, {.accel = gravity, .drag = 0.000001_fx}));
    CHECK((bytes.size() <= 40 && server.pack(*server.spawn(round)).size() <= 25 && server.pack({}).empty()));
    const std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    CHECK(text == test::saved_file("packed_shot.bin", text));
    CHECK(says(flat.unpack(bytes), "not from a 2D world"));

    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        std::vector<std::byte> damaged = bytes;
        damaged[bit / 8] ^= std::byte{1} << bit % 8;
        REQUIRE((says(client.unpack(damaged), "damaged") && !client.unpack(std::span(bytes).first(bit / 8))));
    }
    CHECK((says(client.unpack(std::vector<std::byte>(5'000)), "not 5000") && client == World<3>()));
    World<3> full({.capacity = 0});
    CHECK((says(full.unpack(bytes), "no room") && client.unpack(bytes)));
}

TEST_CASE("A client makes up both for the shooter's lag and for the trip") {
    World<2> server({.history = 6}), client({.history = 4});
    server.watch(server.add({.layers = 0}), Target<2>::ball({}, 90'000));
    strikes_in(server, 10);
    strikes_in(client, 14);
    const ShotId id = *server.spawn_as_of(4, {.vel = {1'000, 0}});
    const ShotId copy = *client.unpack(server.tick().entered[0].packed);
    REQUIRE(client.backdate(copy, 10));
    strikes_in(server, 4);
    client.tick();
    CHECK((client.get(copy) == server.get(id) && server.get(id)->pos.x == 11'000));
}

TEST_CASE("A cast as of tick 0 finds the bodies where they were before it") {
    World<2> world({.history = 2});
    const BodyId body = world.add(Target<2>::capsule({900, -500}, {900, 500}, 10));
    world.move(body, {2'000, 0});
    world.turn(body, 90_deg);
    world.tick();
    std::vector<StrikeEvent<2>> strikes;
    for (const u64 tick : {0U, 1U}) REQUIRE(*world.cast_as_of(tick, {.vel = {9'000, 0}}, strikes) == 1);
    CHECK((strikes[0].pos.x == 890 && strikes[1].pos.x == 1'490));
}
