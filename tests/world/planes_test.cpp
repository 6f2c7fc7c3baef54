#include "support/test.hpp"

#include "support/world_game.hpp"

#include <salvo/json.hpp>

#include <filesystem>
#include <fstream>

using namespace salvo;
using test::program_of, test::says, test::strikes_in;

namespace {

constexpr i32 px = 256;

/// Where each shot is, on the plane that `flat` projects to, with its look and size.
template <std::size_t N>
auto picture_of(const World<N>& world, auto flat) {
    std::vector<std::array<i64, 5>> all;
    for (const auto& [id, shot] : world)
        all.push_back({flat(shot.pos).x, flat(shot.pos).y, shot.tag, shot.radius, shot.layers});
    std::ranges::sort(all);
    return all;
}

/// Plays a program in 2D, and in 3D on an upright plane, with a ship to aim at and to strike.
void check_same_as_in_2d(const auto& program) {
    const auto deep = [](Vec<2> at) { return Vec<3>{7 * px, at.x, -at.y}; };
    const auto flat = [](Vec<3> at) { return Vec<2>{at.y, -at.z}; };
    World<2> world({.capacity = 4'096, .bounds = Span<2>{}.grown(240 * px)});
    World<3> space({.capacity = 4'096, .bounds = Span<3>{}.grown(240 * px)}), loaded;
    const BodyId ship = world.add(Target<2>::ball({0, 170 * px}, 9 * px));
    space.add(Target<3>::ball(deep({0, 170 * px}), 9 * px));
    REQUIRE(world.play(program, "main", {0, -90 * px}));
    REQUIRE(space.play(program, "main", deep({0, -90 * px}), {.plane = {{0, 1, 0}, {0, 0, -1}}}));
    loaded.add_program(program);
    for (i32 tick = 0; tick < 200; ++tick) {
        INFO(tick);
        const Vec<2> at{(tick % 100 - 50) * px, 170 * px};
        world.move(ship, at);
        space.move(ship, deep(at));
        if (tick == 120) REQUIRE(restore(snapshot(space), loaded).error().message.empty());
        if (tick > 120) loaded.move(ship, deep(at));
        if (tick >= 120) loaded.tick();
        const Events<2> expected = world.tick();
        const Events<3> events = space.tick();
        REQUIRE(events.strikes.size() == expected.strikes.size());
        REQUIRE(events.sent_signals.size() == expected.sent_signals.size());
        if (tick % 10 != 0) continue;
        const bool is_same = picture_of(space, flat) == picture_of(world, [](Vec<2> pos) { return pos; });
        REQUIRE(is_same);
    }
    CHECK(checksum(loaded) == checksum(space));
}

}  // namespace

TEST_CASE("Each example pattern plays on a plane in 3D as it does in 2D") {
    int played = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(std::string(SALVO_TESTS_DIR) + "/../examples/patterns")) {
        if (!entry.is_regular_file()) continue;
        std::ifstream file(entry.path());
        const std::string text(std::istreambuf_iterator<char>(file), {});
        DYNAMIC_SECTION(entry.path().filename().string()) {
            if (entry.path().extension() == ".salvo") check_same_as_in_2d(*script::read(text));
            if (entry.path().extension() == ".xml") check_same_as_in_2d(*bulletml::read(text));
        }
        ++played;
    }
    CHECK(played > 20);
}

TEST_CASE("A pattern's shots lie on its plane at any angle, and aim and home by their shadows on it") {
    const script::Program program =
        program_of("repeat every 5 { aimed { fire at speed 2 }, fire at speed 3 { seek 9 } }");
    World<3> world;
    const Vec<3> origin{9'000, -4'000, 700}, normal{1, -2, 2};
    const BodyId victim = world.add(Target<3>::ball(origin + Vec<3>{2, 2, 1} * 6'000 + normal * 100, 900));
    const PatternId id = *world.play(program, "main", origin, {.plane = {{2, 2, 1}, {-2, 1, 2}}});
    const Vec<3> error = *world.position(id) - origin;
    CHECK(std::abs(error.x) + std::abs(error.y) + std::abs(error.z) <= 3);
    const std::vector<StrikeEvent<3>> strikes = strikes_in(world, 80);
    CHECK((strikes.size() >= 18 && std::ranges::count(strikes, victim, &StrikeEvent<3>::body) == std::ssize(strikes)));
    for (const auto& [shot_id, shot] : world) {
        const Vec<3> off = shot.pos - origin;
        CHECK(std::abs(off.x * normal.x + off.y * normal.y + off.z * normal.z) <= 6);
    }
}

TEST_CASE("A plane goes with its body, turns about its emitter, and takes its shots along") {
    const script::Program program = program_of("fire at speed 1, fire at speed 1 { thrust 0.5 }, wait 99");
    World<3> world;
    const BodyId boss = world.add(Target<3>::ball({5'000, 0, 0}, 100));
    const PatternId id = *world.play(program, "main", boss, {.facing = 0});
    const auto places = [&] {
        world.tick();
        std::vector<Vec<3>> all;
        for (const auto& [shot_id, shot] : world) all.push_back(shot.pos);
        return all;
    };
    CHECK(places() == std::vector<Vec<3>>{{5'256, 0, 0}, {5'384, 0, 0}});
    world.move(boss, {5'000, 0, 900});
    CHECK(world.position(id) == Vec<3>{5'000, 0, 900});
    CHECK(places() == std::vector<Vec<3>>{{5'512, 0, 900}, {5'896, 0, 900}});
    world.update(id, [](PlaySettings& settings) { settings.plane.right = {0, 0, 1}; });
    CHECK(places() == std::vector<Vec<3>>{{5'000, 0, 1'668}, {5'000, 0, 2'436}});
    world.remove(boss);
    CHECK((places() == std::vector<Vec<3>>{{5'000, 0, 1'924}, {5'000, 0, 3'204}} && !world.running(id)));
}

TEST_CASE("A script hears what its shot strikes in 3D, and goes on from what the world or the game does to it") {
    script::Program program = program_of(R"(value damage
        pattern main { fire at speed 4 { bounces 1, damage 5, on wall { signal "wall" }, wait 40, speed 1, wait 99 }, wait 99 })");
    World<3> world({.capacity = 8}), loaded;
    world.set_fixed({test::with_role(Target<3>{{{10 * px, -px, 0}, {11 * px, px, 9 * px}}}, Role::wall)});
    REQUIRE(world.play(program, "main", {0, 0, 3 * px}, {.facing = 0}));
    CHECK(strikes_in(world, 2).at(0).values["damage"] == 5_fx);  // its radius is 4
    const std::span<const SignalEvent<3>> sent = world.tick().sent_signals;
    REQUIRE(sent.size() == 1);
    CHECK((sent[0].name == "wall" && sent[0].pos.z == 3 * px));
    const ShotId id = (*world.begin()).id;
    CHECK((world.get(id)->vel == Vec<3>{-4 * px, 0, 0} && world.motion(id)->bounces == 0));

    world.update(id, [](Shot<3>& shot) { shot = {.pos = {0, 9'000, 3 * px}, .vel = {0, 4 * px, 0}, .data = 8}; });
    world.set_pace(0.5_fx);
    strikes_in(world, 10);
    CHECK((world.get(id)->pos == Vec<3>{0, 9'000 + 20 * px, 3 * px} && world.get(id)->data == 8));
    world.set_pace(1_fx);
    loaded.add_program(program);
    REQUIRE(restore_json(write_json(world), loaded).error().message.empty());
    strikes_in(loaded, 40);
    CHECK(loaded.get(id)->vel == Vec<3>{0, px, 0});

    REQUIRE(world.reload(program, script::read("pattern main { wait 9 }")));
    CHECK((world.size() == 0 && world.tick().endings[0].cause == Cause::cancelled));
}

TEST_CASE("An emitter that a pattern starts moves its body in 3D, and a full world refuses its shots") {
    const script::Program program = program_of(
        R"(pattern main { start foe } pattern foe { signal "foe", ring 3 { fire }, move by (10, 0) over 10, wait 2 })");
    World<3> world({.capacity = 3});
    world.spawn({});
    REQUIRE(world.play(program, "main", {0, 0, 900}));
    const Events<3> events = world.tick();
    CHECK((events.refused == 1 && world.size() == 3));
    const BodyId foe = world.add({.box = {events.sent_signals[0].pos, events.sent_signals[0].pos}, .layers = 0});
    REQUIRE(world.give_body(events.sent_signals[0].emitter, foe));
    strikes_in(world, 10);
    CHECK(world.get(foe)->pos == Vec<3>{10 * px, 0, 900});
    strikes_in(world, 5);
    CHECK(!world.contains(foe));
}

TEST_CASE("A trail on a plane stops at a wall, and ends once its tail is there") {
    World<3> world;
    world.set_fixed({test::with_role(Target<3>{{{20 * px, -90 * px, -px}, {21 * px, 90 * px, px}}}, Role::wall)});
    REQUIRE(world.play(program_of("fire at speed 2 { trail 8, curve 1 }"), "main", {0, 0, 0}, {.facing = 0}));
    CHECK((strikes_in(world, 13).size() == 1 && world.size() == 1));
    CHECK((strikes_in(world, 10).empty() && world.size() == 0));
}
