#include "support/test.hpp"

#include "support/saved_files.hpp"

#include <salvo/checksum.hpp>
#include <salvo/json.hpp>
#include <salvo/self_test.hpp>
#include <salvo/state_ring.hpp>

using namespace salvo;

namespace {

template <class World>
World world_after(int ticks) {
    World world;
    while (ticks-- > 0) world.tick();
    return world;
}

/// It has what version 4 added, apart from what players do.
struct Fourth {
    Shots<2> shots{4, {.motion = true, .trail = 40}};
    Scene<2> scene;
    StateRing<u32> sizes{3, 0};
    u32 ticks = 0;

    static constexpr auto salvo_fields() { return "shots scene sizes ticks"; }
    friend bool operator==(const Fourth&, const Fourth&) = default;

    void tick() {
        if (ticks == 0) {
            shots.spawn({.vel = {9, 1}, .pierce = 9, .once = true, .trail = 40}, {.edge = EdgeRule::wrap});
            shots.spawn({.vel = {0, 9}}, {.bounces = 1});
            scene.set_targets({{.box = {{50, 0}, {60, 20}}, .key = 1, .role = Role::sensor},
                               {.box = {{70, 0}, {80, 20}}, .key = 1},
                               {.box = {{-9, 250}, {9, 260}}, .role = Role::wall}});
        }
        shots.step({{-99, -99}, {99, 999}});
        shots.collide(scene);
        sizes.save(ticks++, shots.size());
    }
};

/// Each file must lose nothing by being loaded: it is then saved as the very same file.
template <class World>
void check_saved_world(const std::string& name, int version) {
    const auto as_bytes = [](const World& world) {
        const std::vector<std::byte> bytes = snapshot(world);
        return std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    };
    const auto today = world_after<World>(32);
    const std::string saved_bytes = test::saved_file(name + ".bin", as_bytes(today));
    const std::string saved_text = test::saved_file(name + ".json", write_json(today) + '\n');
    CHECK(saved_bytes[4] == version);

    auto from_bytes = world_after<World>(70);
    Result<World> from_text = read_json<World>(saved_text);
    REQUIRE(restore(std::as_bytes(std::span(saved_bytes)), from_bytes).error().message.empty());
    REQUIRE(from_text.error().message.empty());
    CHECK((as_bytes(*from_text) == saved_bytes && write_json(from_bytes) + '\n' == saved_text));
    for (int tick = 0; tick < 40; ++tick) {
        from_bytes.tick();
        from_text->tick();
    }
    CHECK(*from_text == from_bytes);
    if constexpr (requires { from_bytes.shots; }) CHECK(!from_bytes.shots.empty());
}

}  // namespace

TEST_CASE("The saved worlds of version 2 open whole, and play on") {
    check_saved_world<detail::WorldScene<2>>("world_2d", 2);
    check_saved_world<detail::WorldScene<3>>("world_3d", 2);
}

TEST_CASE("The saved weapons of version 3 open whole, and play on") {
    check_saved_world<detail::WeaponScene<2>>("weapons_2d", 3);
    check_saved_world<detail::WeaponScene<3>>("weapons_3d", 3);
}

TEST_CASE("The saved world of version 4 opens whole, and plays on") { check_saved_world<Fourth>("fourth", 4); }

TEST_CASE("A pool that has stopped using the rules of weapons is saved as it was before") {
    Shots<2> shots(4, {.motion = true});
    const ShotId id = *shots.spawn({.vel = {1, 0}}, {});
    const std::vector<std::byte> plain = snapshot(shots);
    shots.set_pace(2_fx);
    shots.set_motion(id, {.lead = true});
    CHECK(snapshot(shots)[4] == std::byte{3});
    shots.set_pace(1_fx);
    shots.set_motion(id, {});
    CHECK(snapshot(shots) == plain);
}

TEST_CASE("A shield, a magazine or a rule of a weapon is saved as version 3, wherever it is") {
    const auto round_trip = []<class T>(const T& part) {
        T loaded;
        const std::vector<std::byte> bytes = snapshot(part);
        CHECK((bytes[4] == std::byte{3} && restore(bytes, loaded) && loaded == part));
        const Result<T> read = read_json<T>(write_json(part));
        CHECK((read && *read == part));
    };
    Scene<2> tiled, fixed;
    REQUIRE(tiled.set_kind(4, Role::shield));
    fixed.set_fixed({Target<2>{.role = Role::shield}});
    round_trip(tiled);
    round_trip(fixed);
    round_trip(Emitter({.magazine = 2}));
    round_trip(Shot<3>{.pace = 0_fx});
    round_trip(Motion<3>{.edge = EdgeRule::wrap});
}

TEST_CASE("A saved shot that breaks a rule of weapons is refused with the cause") {
    const auto refusal = [](const std::string& fields) {
        const std::string head = R"({"version": 3, "capacity": 1, "options": {"motion": true, "keys": 2}, "live": [)";
        return read_json<Shots<2>>(head + R"({"index": 0, )" + fields + "}]}").error().message;
    };
    const std::string aura = R"("shot": {"once": true, "rehit": 5}, "keys": [{"Key": 1}])";
    CHECK(refusal(aura).empty());
    CHECK(refusal(aura + R"(, "waits": [0])").ends_with("waits[0]: it has no ticks left"));
    CHECK(refusal(aura + R"(, "waits": [1, 2])").ends_with("waits: it needs one for each key"));
    CHECK(refusal(aura + R"(, "pause": 3)").empty());
    CHECK(refusal(R"("bounced": true)").ends_with("bounced: only a shot with an owner notes this"));
    CHECK(refusal(R"("shot": {"pace": -1})").ends_with("shot.pace: it is not from 0 to 64"));
    CHECK(refusal(R"("motion": {"restitution": 1.5})").ends_with("motion.restitution: it is not from 0 to 1"));
    CHECK(refusal(R"("motion": {"drag": -1})").ends_with("motion.drag: it is negative"));
}

TEST_CASE("A saved scene that breaks a rule is refused with the cause") {
    const auto refusal = [](std::string_view text) { return read_json<Scene<2>>(text).error().message; };
    CHECK(refusal(R"({"map": {"origin": [0, 0], "tile_size": [8, 8], "count": [2, 2]}, "tiles": [1, 0, 1]})")
              .ends_with("map: the map has 4 cells, but 3 kinds are given"));
    CHECK(refusal(R"({"kinds": [{"kind": 0}]})").ends_with("kinds[0]: it is kind 0, or is listed twice"));
    CHECK(refusal(R"({"fixed": [{"shape": {"kind": "box", "count": 3}}]})")
              .ends_with("fixed[0].shape.count: 3 is not a number of points for this kind"));
}

TEST_CASE("The saved sieges of version 4 open whole, and play on") {
    check_saved_world<detail::SiegeScene<2>>("siege_2d", 4);
    check_saved_world<detail::SiegeScene<3>>("siege_3d", 4);
}

TEST_CASE("The saved skirmish of version 5 opens whole, and plays on") {
    check_saved_world<detail::SkirmishScene<3>>("skirmish", 5);
}
