#include "support/test.hpp"

#include "support/random.hpp"
#include "support/saved_files.hpp"
#include "support/saved_game.hpp"
#include "support/xxhash.hpp"

#include <salvo/checksum.hpp>
#include <salvo/json.hpp>
#include <salvo/snapshot.hpp>

#include <algorithm>

using namespace salvo;
using test::Game, test::game_after;

namespace {

using Bytes = std::vector<std::byte>;

constexpr std::size_t part_start = 28;  // of a snapshot with one part

/// Why `restore` refuses, having checked that it changed nothing.
template <class T>
std::string refusal(std::span<const std::byte> bytes, T target) {
    const T before = target;
    const Result<void> result = restore(bytes, target);
    CHECK((!result && target == before));
    return result.error().message;
}

/// The refusal of a snapshot in which some of the part's words are changed, and the check is made to fit.
template <class T>
std::string refusal_with(const T& part, std::initializer_list<std::pair<std::size_t, u32>> changes) {
    Bytes bytes = snapshot(part);
    for (const auto& [at, word] : changes) detail::put_number(&bytes[part_start + at], word);
    detail::seal(bytes);
    return refusal(bytes, part);
}

/// Plays one pool straight through, and another that is swapped for a restored spare at random ticks.
template <std::size_t N>
void play_with_restores(u64 seed) {
    test::World<N> world(seed, 5'000, seed % 2 == 0);
    const u32 capacity = 1 + world.below(300);
    Shots<N> straight(capacity), restored(capacity), spare(world.below(2) * capacity);
    Span<N> bounds = world.bounds();
    for (int tick = 0; tick < 60; ++tick) {
        for (u32 count = world.below(tick % 20 < 10 ? 40 : 2); count > 0; --count) {
            const Shot<N> shot = world.shot(30);
            REQUIRE(straight.spawn(shot) == restored.spawn(shot));
        }
        for (const auto [id, shot] : straight) {
            if (!world.one_in(30)) continue;
            const auto swerve = [vel = world.vec(200)](Shot<N>& edited) { edited.vel = vel; };
            straight.update(id, swerve);
            restored.update(id, swerve);
        }
        if (world.one_in(3)) {
            const Bytes bytes = snapshot(restored);
            REQUIRE(bytes == snapshot(straight));
            REQUIRE(bytes.size() <= snapshot_bound(straight));
            REQUIRE(restore(bytes, spare).error().message.empty());
            REQUIRE(spare == straight);
            std::swap(spare, restored);
        }
        if (world.one_in(10)) bounds = world.bounds();
        if (world.one_in(50)) {
            straight.clear();
            restored.clear();
        }
        const auto targets = world.boxes(world.one_in(2) ? 3 : 30, 40);
        if (world.one_in(2)) REQUIRE(std::ranges::equal(straight.collide(targets), restored.collide(targets)));
        REQUIRE(std::ranges::equal(straight.step(bounds), restored.step(bounds)));
    }
}

}  // namespace

TEST_CASE("A restored pool plays on as the unbroken one does, and saves the same bytes") {
    for (u64 seed = 0; seed < 20; ++seed) {
        play_with_restores<2>(seed);
        play_with_restores<3>(seed);
    }
}

TEST_CASE("A restored shot expires on time, however long its life") {
    Shots<2> shots(4);
    for (const u32 life : {2U, 65'536U, 65'537U, 66'000U}) shots.spawn({.life = life});
    shots.step(Aabb{}.grown(9));
    REQUIRE(restore(snapshot(shots), shots));
    std::vector<u32> ends;
    for (u32 tick = 1; tick < 66'100; ++tick)
        if (!shots.step(Aabb{}.grown(9)).empty()) ends.push_back(tick);
    CHECK(ends == std::vector<u32>{2, 65'536, 65'537, 66'000});
}

TEST_CASE("A whole game comes back at every tick, over any other state") {
    Game game = game_after(0), other = game_after(77);
    for (int tick = 0; tick < 40; ++tick) {
        other.enemies.resize(static_cast<std::size_t>(tick % 4));
        other.zone = 5U;
        REQUIRE(restore(snapshot(game), other));
        game.tick();
        other.tick();
        REQUIRE(other == game);
        REQUIRE(checksum(other) == checksum(game));
        REQUIRE(snapshot(game).size() <= snapshot_bound(game_after(0)));
    }
}

TEST_CASE("A rollback in mid-burst neither loses nor doubles a volley") {
    Emitter gun({.rate = {1, 100}, .burst = Burst{3, 4, 0}});
    while (gun.tick(true) == 0) {
    }
    const Bytes saved = snapshot(gun);
    for (int tick = 1; tick <= 6; ++tick) gun.tick(true);
    REQUIRE(restore(saved, gun));
    for (int tick = 1; tick <= 20; ++tick) CHECK(gun.tick(false) == u32{tick == 4 || tick == 8});
}

TEST_CASE("After loading, an old id is live again and the next is the unbroken run's") {
    Shots<2> shots(8);
    shots.despawn(*shots.spawn({}));
    const ShotId old = *shots.spawn({.tag = 1});
    Shots<2> unbroken = shots;
    const Bytes saved = snapshot(shots);
    shots.despawn(old);
    const ShotId undone = *shots.spawn({.life = 0});
    shots.step({});

    REQUIRE(restore(saved, shots));
    CHECK((shots.contains(old) && !shots.contains(undone) && shots.ended().empty()));
    CHECK(shots.spawn({}) == unbroken.spawn({}));
}

TEST_CASE("A snapshot follows the live shots, and is within the bound") {
    Shots<2> roomy(65'536), tight(200);
    for (int round = 0; round < 2; ++round) {
        roomy.clear();
        tight.clear();
        while (tight.spawn({.alarm = 1})) roomy.spawn({.alarm = 1});
    }
    CHECK(snapshot(roomy).size() == snapshot(tight).size());

    Bytes buffer(14'265);
    // 36 for the envelope, 30 for the pool, and for each slot a generation of 4, an entry of 45 and an annex of 22.
    CHECK(snapshot_into(buffer, tight).error().message == "the snapshot needs 14266 bytes, and the buffer has 14265");
    CHECK(buffer == Bytes(14'265));
    buffer.resize(15'000);
    buffer.resize(*snapshot_into(buffer, tight));
    CHECK(buffer == snapshot(tight));
}

TEST_CASE("A pool's bytes are as the manual lays them out") {
    Shots<2> shots(8);
    const ShotId first = *shots.spawn({});
    shots.spawn({.vel = {1, 2}, .half = {3, 4}, .life = 6, .pierce = 7, .tag = 8});
    shots.spawn({.pos = {10, 20}});
    shots.step(Aabb{}.grown(99));
    shots.despawn(first);

    const Bytes bytes = snapshot(shots);
    detail::Reader in(bytes);
    const auto next_are = [&](std::initializer_list<u32> words) {
        return std::ranges::all_of(words, [&](u32 word) { return in.get<u32>() == word; });
    };
    CHECK(next_are({'S' | 'L' << 8 | 'V' << 16 | 'O' << 24, 1, static_cast<u32>(bytes.size()), 0, 1}));
    in.take(8);
    CHECK(next_are({0, 8, 3, 1, 1}));
    CHECK((in.get<std::uint8_t>() == 0 && next_are({0}) && in.get<std::uint8_t>() == 0));  // options
    CHECK(next_are({/* generations */ 1, /* free */ 0}));
    CHECK(next_are({/* pos */ 10, 1, 20, 2, /* step */ 0, 1, 0, 2, /* half */ 0, 3, 0, 4}));
    CHECK((next_are({0, 0, 0, 0, 0}) && in.get<std::uint8_t>() == 0));
    CHECK((next_are({1, 2, 5, 7, 8}) && in.get<std::uint8_t>() == 1));
    CHECK(next_are({/* no annex */ UINT32_MAX}));
    CHECK(in.left() == 8);
}

TEST_CASE("The bound is the size of a full, used pool") {
    Shots<2> full(200);
    for (int round = 0; round < 2; ++round) {
        full.clear();
        while (full.spawn({.alarm = 1, .length = 1, .owner = 0})) {
        }
    }
    Scene<2> latest;  // it has the snapshot take the latest version
    latest.set_targets({Target<2>{}});
    CHECK(snapshot(full, latest).size() - snapshot(latest).size() ==
          snapshot_bound(Shots<2>(200), latest) - snapshot_bound(latest));
}

TEST_CASE("The saved snapshot of version 1 opens whole") {
    const std::string file = test::released_file("game.bin");
    Game loaded;
    CHECK(restore(std::as_bytes(std::span(file)), loaded).error().message.empty());
    CHECK(std::ranges::equal(std::as_bytes(std::span(file)), snapshot(loaded)));
    CHECK(checksum(loaded) == 10539936426739331058U);  // as the first release gave it
}

TEST_CASE("Any cut or flipped bit is refused") {
    const Bytes good = snapshot(game_after(30));
    Game target = game_after(5);
    for (std::size_t at = 0; at < good.size(); ++at) {
        Bytes bad = good;
        bad[at] ^= std::byte{1} << at % 8;
        REQUIRE(!restore(bad, target));
        REQUIRE(restore(std::span(good).first(at), target).error().message.starts_with("the snapshot is cut short"));
    }
    CHECK(target == game_after(5));
}

TEST_CASE("A snapshot that does not fit the call is refused with the cause") {
    const Bytes good = snapshot(Shots<2>(4));
    const auto with_byte = [&](std::size_t at, int value) {
        Bytes bytes = good;
        bytes.resize(std::max(bytes.size(), at + 1));
        bytes[at] = static_cast<std::byte>(value);
        return refusal(bytes, Shots<2>(9));
    };
    CHECK(with_byte(0, '{') == "this is not a snapshot: it does not begin with SLVO");
    CHECK(with_byte(4, 9) == "version: it is from a newer salvo: version 9, and this one reads 5");
    CHECK(with_byte(32, 5) == "the snapshot is damaged: its bytes do not match its check");
    CHECK(with_byte(66, 0) == "the snapshot has trailing bytes: it ends after 66 of these 67");
    CHECK(refusal(good, Shots<3>(4)) ==
          "shots: it was saved from another type, or with another dimension or other fields");
    CHECK(refusal(snapshot(Fan{}), Crown{}).starts_with("crown: it was saved from another type"));
    CHECK(refusal(snapshot(1U), 1).starts_with("it was saved from another type"));
    CHECK(refusal(snapshot(1, 2), 1) == "the number of parts is 2 in the snapshot, and 1 in this call");

    Shots<2> first(9);
    Pattern second;
    CHECK(restore(snapshot(Shots<2>(4), Pattern(Ring{65'537})), first, second).error().message ==
          "part 2: count: 65537 is past the limit of 65536 shots");
    CHECK(first.capacity() == 9);
}

TEST_CASE("A Fire loads exactly when its stacked volley is within the limit") {
    for (const u32 count : {0U, 1U, 3U, 256U, max_volley})
        for (const Pattern& pattern : {Pattern(Fan{count, 9}), {Ring{count}}, {Spiral{count, 9}}, {Crown{count, 9}}}) {
            const u32 room = max_volley / std::max(count, 1U);
            Emitter loaded;
            CHECK(restore(snapshot(Emitter({.pattern = pattern, .stack = {room, 1}})), loaded));
            CHECK(refusal(snapshot(Emitter({.pattern = pattern, .stack = {room + 1, 1}})), loaded)
                      .starts_with("emitter.fire.stack.count: "));
        }
}

TEST_CASE("A pool that no run can reach is refused with the place") {
    Shots<2> shots(8);
    for (int i = 0; i < 4; ++i) shots.spawn({});
    shots.despawn({0, 0});
    shots.despawn({2, 0});
    enum : std::size_t { sections = 0, capacity = 4, used = 8, freed = 12, generations = 26, stack = 38, entries = 46 };

    CHECK(refusal_with(shots, {{sections, 1U << 31}}) == "shots: it has sections that only a newer salvo can read");
    CHECK(refusal_with(shots, {{capacity, 3}}) == "shots: 4 slots are more than the capacity of 3");
    CHECK(refusal_with(shots, {{freed, 5}}) == "shots: 5 slots are free out of 4");
    CHECK(refusal_with(shots, {{used, 5}}) == "shots: it needs 155 bytes, and only 114 are left");
    CHECK(refusal_with(shots, {{generations + 8, 0}}) ==
          "shots.generations: they do not stop at the last that is not 0");
    CHECK(refusal_with(shots, {{stack + 4, 0}}) == "shots.free[1]: slot 0 is listed twice");
    CHECK(refusal_with(shots, {{stack + 4, 8}}) == "shots.free[1]: slot 8 is past the capacity of 8");
    CHECK(refusal_with(shots, {{stack, 3}}) == "shots.free[0]: slot 3 belongs among the fresh");
    CHECK(refusal_with(shots, {{entries + 40, UINT32_MAX}}) == "shots.live[3].half[1]: -1 is negative");
    CHECK(refusal_with(shots, {{entries + 4, 1U << 31}, {entries + 20, 1}}) ==
          "shots.live[1].pos[0]: no step leads from 2147483647 to -2147483648");
    CHECK(refusal_with(shots, {{entries + 56, 1}}) == "shots.live[3].life: it is neither a limit nor the lack of one");
}

TEST_CASE("Extras, keys and flights that no run can give are refused with the place") {
    Shots<2> shots(2, {.motion = true, .keys = 2});
    shots.spawn({.pierce = 5, .radius = 3, .once = true}, {.thrust = 1_fx});
    shots.collide(std::array{Target<2>{}, Target<2>{}});
    enum : std::size_t {
        keys = 21,
        annex = 71,
        radius = annex + 5,
        pos = annex + 98,
        heading = pos + 32,
        second_key = heading + 33
    };

    CHECK(refusal_with(shots, {{keys, 257}}) == "shots.options.keys: 257 is past the limit of 256");
    CHECK(refusal_with(shots, {{4, 1 << 20}, {keys, 17}}).starts_with("shots.options.keys: that makes over 16777216"));
    CHECK(refusal_with(shots, {{annex, 1}}) == "shots.live: slot 1 has an annex, and is out of order or not live");
    CHECK(refusal_with(shots, {{radius, UINT32_MAX}}) == "shots.live[0].shot.radius: -1 is negative");
    CHECK(refusal_with(shots, {{pos, 1U << 31}}).starts_with("shots.live[0].flight.pos: it does not round to"));
    CHECK(refusal_with(shots, {{heading + 4, 1 << 27}}) == "shots.live[0].flight.heading: its length is not 2^60");
    CHECK(refusal_with(shots, {{heading + 16, 99}}) ==
          "shots.live[0].flight.speed: it and the heading do not give the vel");
    CHECK(refusal_with(shots, {{second_key, 0}}) == "shots.live[0].keys[1]: it is listed twice");
    // Version 1 has no key of a sensor, and no more keys than the options reserve.
    CHECK(refusal_with(shots, {{second_key - 1, 2}}) == "shots.live[0].keys[1]: it needs version 4");
    CHECK(refusal_with(shots, {{keys, 1}}) == "shots.live[0].keys[1]: it needs version 4");

    shots.collide(std::array<Target<2>, 3>{});  // a third key takes it to version 4
    const std::size_t pause = snapshot(shots).size() - part_start - 41;
    CHECK(refusal_with(shots, {{pause, 9}}) == "shots.live[0].pause: only version 3 has one");
}

TEST_CASE("Other values that no run can reach are refused with the place") {
    CHECK(refusal_with(Telegraph{}, {{0, 3}}) == "telegraph: no countdown has 3 ticks left of 0");
    CHECK(refusal_with(Phase{}, {{0, 4}}) == "phase.kind: 4 is not from 0 to 3");
    CHECK(refusal_with(Role::wall, {{0, 3}}) == "role: 3 is not from 0 to 2");  // a shield needs version 3
    CHECK(refusal_with(std::array<bool, 4>{}, {{0, 0x0200}}) == "[1]: 2 is not from 0 to 1");
    CHECK(refusal_with(std::vector<Pattern>(4), {{8, 5}}) == "[0]: 5 is not from 0 to 4");
    CHECK(refusal_with(std::vector<u32>(2), {{4, 1}}) == "4294967298 items do not fit in the 8 bytes that are left");
    CHECK(refusal_with(std::vector<u32>(2), {{0, 1}}) == "the snapshot has trailing bytes: 4 after its last part");
    const std::size_t spin = snapshot(Emitter{}).size() - part_start - 12;
    CHECK(refusal_with(Emitter{}, {{spin, full_turn}}) == "emitter.spin: 360000 is not from 0 to 359999");
}

TEST_CASE("A saved capacity is held to the limit, or to that of the pool restored into") {
    constexpr u32 large = (1 << 20) + 1;
    const Bytes bytes = snapshot(Shots<2>(large));
    Shots<2> shots(1), roomy(large + 1);
    CHECK(refusal(bytes, shots) ==
          "shots.capacity: 1048577 is past the limit of 1048576 slots; salvo::Limits can raise that");
    CHECK((restore(bytes, roomy) && roomy.capacity() == large));
    Limits limits{.capacity = UINT32_MAX};
    CHECK((restore(bytes, limits, shots) && shots.capacity() == large));

    Bytes huge = bytes;
    detail::put_number(&huge[part_start + 4], (1U << 24) + 1);
    detail::seal(huge);
    CHECK(restore(huge, limits, shots).error().message ==
          "shots.capacity: 16777217 is past the limit of 16777216 slots");
}

TEST_CASE("One load reserves no more than the limit in all") {
    const auto is_refusal = [](const Error& error) { return error.message.find("MiB in all") != std::string::npos; };
    const Options options{.motion = true, .keys = 16};
    const std::string large = R"({"capacity":1048576,"options":{"motion":true,"keys":16}})";
    std::string ten = "[" + large;
    for (int i = 1; i < 10; ++i) ten += "," + large;
    CHECK(read_json<std::vector<Shots<2>>>(ten + "]").error().message.ends_with(
        ": loading it would reserve over 2048 MiB in all; salvo::Limits can raise that"));
    CHECK(read_json<Shots<3>>(large));

    const std::vector<Shots<2>> pools(4, Shots<2>(1000, options));
    const Bytes bytes = snapshot(pools);
    std::vector<Shots<2>> loaded;
    CHECK(is_refusal(restore(bytes, Limits{.memory = 1 << 20}, loaded).error()));
    CHECK(loaded.empty());
    CHECK(restore(bytes, Limits{.memory = 8 << 20}, loaded));
    CHECK(restore(bytes, Limits{.memory = 0}, loaded));  // these pools exist now

    // Items that are small in a file and large in memory count too, as do the pools that their defaults hold.
    std::vector<std::optional<std::array<u64, 1000>>> sparse(200);
    const Bytes few_bytes = snapshot(sparse);
    sparse.clear();
    CHECK(is_refusal(restore(few_bytes, Limits{.memory = 1 << 20}, sparse).error()));
    struct Level {
        Shots<2> shots{10'000};
        static constexpr auto salvo_fields() { return "shots"; }
    };
    CHECK(is_refusal(read_json<std::vector<Level>>("[{},{},{}]", {.memory = 2 << 20}).error()));
    CHECK(read_json<std::vector<Level>>("[{}]", {.memory = 2 << 20}));
}

TEST_CASE("A description may list member pointers, to reach private members or leave some out") {
    class Ship {
    public:
        explicit Ship(i32 hull) : glow(static_cast<float>(hull)), hull_(hull) {}
        static constexpr auto salvo_fields() { return std::tuple("hull", &Ship::hull_); }
        float glow;

    private:
        i32 hull_;
    };
    Ship ship(1);
    CHECK(first_difference(ship, Ship(2)) == "hull: 1 vs 2");
    REQUIRE(restore(snapshot(Ship(2)), ship));
    CHECK((!first_difference(ship, Ship(2)) && ship.glow < 2));
}

TEST_CASE("The checksum is XXH3 of a snapshot's body, at any length") {
    Shots<3> shots(3'000);
    test::World<3> world(1, 1'000, false);
    for (u32 size = 0; !shots.full(); size = 2 * size + 1) {
        while (shots.size() < size && shots.spawn(world.shot(9))) {
        }
        const Bytes bytes = snapshot(shots, size);
        CHECK(checksum(shots, size) == XXH3_64bits(&bytes[16], bytes.size() - 24));
        CHECK(checksum32(shots, size) == (checksum(shots, size) & UINT32_MAX));
    }
}

TEST_CASE("first_difference names the place and both values") {
    const Game game = game_after(0);
    const auto after = [&](auto change) {
        Game other = game;
        change(other);
        CHECK(checksum(other) != checksum(game));
        CHECK(first_difference(snapshot(game), snapshot(other), Game{}) == first_difference(game, other));
        return first_difference(game, other).value_or("");
    };
    CHECK(!first_difference(game, game_after(0)));
    CHECK(after([](Game& g) { g.enemies[0].gun.fire.pattern = Ring{}; }) == "enemies[0].gun.fire.pattern: Fan vs Ring");
    CHECK(after([](Game& g) { g.enemies[1].aim = Aim2::angle(1); }) == "enemies[1].aim.Angle: -90000 vs 1");
    CHECK(after([](Game& g) { g.enemies[1].stance = test::flying; }) == "enemies[1].stance: standing vs flying");
    CHECK(after([](Game& g) { g.enemies.pop_back(); }) == "enemies: length 2 vs 1");
    CHECK(after([](Game& g) { g.wing[1].limit.reset(); }) == "wing[1].limit: 2 vs absent");
    CHECK(after([](Game& g) { g.table[2].pos[1] = -0.98_fx; }) == "table[2].pos[1]: 0 vs -0.98");
    CHECK(after([](Game& g) { g.sparks.spawn({}); }) == "sparks.live[0]: absent vs present");
    CHECK(after([](Game& g) {
              g.shots.spawn({});
              g.shots.clear();
          }) == "shots.generations[0]: 0 vs 1");

    Shots<2> a(20);
    while (a.spawn({.vel = {0, 40}})) {
    }
    a.despawn({3, 0});
    Shots<2> b = a;
    b.update({17, 0}, [](Shot<2>& shot) { ++shot.vel.y; });
    CHECK(first_difference(a, b) == "shots.live[17].vel[1]: 40 vs 41");
    const int scores[2] = {};
    CHECK(first_difference(snapshot(scores, a), snapshot(scores, b), scores, a) ==
          "part 2: shots.live[17].vel[1]: 40 vs 41");
    CHECK(first_difference(snapshot(a), Bytes(3), a) ==
          "second snapshot: the snapshot is cut short: it has only 3 bytes");
}
