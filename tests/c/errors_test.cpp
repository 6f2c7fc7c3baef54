// What the C interface refuses, and how its structs grow.
#include "support/test.hpp"

#include "support/c_game.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <thread>

using test::c_snapshot, test::CGame, test::ok;

namespace {

std::string said(salvo_status status, salvo_status expected = SALVO_ERROR_ARGUMENT) {
    CHECK(status == expected);
    return salvo_error();
}

}  // namespace

TEST_CASE("C: each function refuses a null and a stale handle, names itself, and changes nothing") {
    for (std::size_t which = 0; which < CGame().calls().size(); ++which) {
        for (std::size_t spoilt = 0;; ++spoilt) {
            CGame game;
            const test::CCall call = game.calls()[which];
            const std::vector<std::byte> before = c_snapshot(game.parts);
            const salvo_status expected = spoilt < call.errors.size() ? call.errors[spoilt] : SALVO_OK;
            const salvo_status status = call.run(spoilt);
            CAPTURE(call.name, spoilt, salvo_error());
            CHECK(status == expected);
            if (spoilt == call.errors.size()) break;
            if (expected == SALVO_OK) continue;
            CHECK(std::string_view(salvo_error()).starts_with(call.name));
            CHECK(c_snapshot(game.parts) == before);
        }
    }
}

TEST_CASE("C: that list has every function of the header that gives a status") {
    std::vector<std::string> declared, tried;
    std::ifstream header(SALVO_TESTS_DIR "/../bindings/c/include/salvo/salvo.h");
    for (std::string line; std::getline(header, line);)
        if (line.starts_with("salvo_status ")) declared.push_back(line.substr(13, line.find('(') - 13));
    tried.emplace_back("salvo_self_test");  // it has no argument to spoil
    for (const test::CCall& call : CGame().calls()) tried.emplace_back(call.name);
    std::sort(declared.begin(), declared.end());
    std::sort(tried.begin(), tried.end());
    CHECK(tried == declared);
}

TEST_CASE("C: a message names the argument and the cause") {
    CGame g;
    const std::vector<std::byte> before = c_snapshot(g.parts);
    salvo_shot shots[] = {g.shot, g.shot};
    const auto spawn = [&] { return said(salvo_pool_spawn(g.pool, shots, &g.motion, 1, nullptr, nullptr)); };
    const auto spawn_both = [&] { return said(salvo_pool_spawn(g.pool, shots, nullptr, 2, nullptr, nullptr)); };

    SECTION("a bad item stops its whole batch") {
        shots[1].vel.z = 4;
        CHECK(spawn_both() == "salvo_pool_spawn: shots[1].vel has a z of 4, which must be 0 in 2D");
        shots[1] = {};
        CHECK(spawn_both() ==
              "salvo_pool_spawn: shots[1].size is 0, but that of the first is " + std::to_string(sizeof(salvo_shot)));
    }
    SECTION("what the pool was not made for") {
        shots[0].trail = 900;
        CHECK(spawn().starts_with("salvo_pool_spawn: shots[0].trail is 900, and the pool's is "));
        g.def.beams = false;
        CHECK(said(salvo_player_tick(g.player, g.own.make(salvo_pool_create, &g.def), g.rng, nullptr, 0, nullptr)) ==
              R"(salvo_player_tick: pool was made with too little "beams" for this program)");
    }
    SECTION("numbers") {
        g.motion.thrust = std::nan("");
        CHECK(spawn() == "salvo_pool_spawn: motions[0].thrust must be a number from -2^31 to 2^31");
        g.def.keys = 257;
        CHECK(said(salvo_pool_create(&g.def, &g.made)) == "salvo_pool_create: def.keys is 257, and the most is 256");
        g.bounds.max.y = g.bounds.min.y;
        CHECK(said(salvo_pool_step(g.pool, &g.bounds, nullptr, 0)) ==
              "salvo_pool_step: bounds are empty: min must be below max on each of 2 axes");
        CHECK(said(salvo_scene_create(4, &g.made)) == "salvo_scene_create: dimensions is 4, and must be 2 or 3");
    }
    SECTION("a value that would be ignored") {
        g.motion.max_speed = 3;
        CHECK(spawn() == "salvo_pool_spawn: motions[0].max_speed is set, but has_max_speed is false");
        g.target.angle = 1;
        CHECK(said(salvo_scene_set_fixed(g.scene, &g.target, 1)) ==
              "salvo_scene_set_fixed: targets[0].angle is only for a turned box");
        g.target = salvo_default_target();
        g.target.shape = SALVO_SHAPE_CAPSULE;
        g.target.half.x = g.fire.angle = g.aim.angle = 1;
        g.aim.at_target = true;
        g.how.field = g.bounds;
        CHECK(said(salvo_scene_set_fixed(g.scene, &g.target, 1)).ends_with("half is only for a box"));
        CHECK(said(salvo_emitter_set_fire(g.gun, &g.fire)).ends_with("is only for a fan, a spiral or a crown"));
        CHECK(said(salvo_pool_steer(g.pool, &g.id, 1, &g.aim, nullptr, nullptr)).ends_with("a target and a direction"));
        CHECK(said(salvo_player_start_bulletml(g.bulletml, &g.how, &g.shot, nullptr)).ends_with("for pattern files"));
    }
    SECTION("too many shots") {
        g.fire.charge = 70'000;
        const salvo_emitter gun = g.own.make(salvo_emitter_create, &g.fire, 0U);
        CHECK(said(salvo_pool_shoot(g.pool, g.rng, &gun, 1, shots, nullptr, &g.aim, nullptr, nullptr)) ==
              "salvo_pool_shoot: emitters[0] would fire more than 65536 shots in one tick");
    }
    SECTION("handles") {
        CHECK(said(salvo_pool_clear(g.scene), SALVO_ERROR_HANDLE) ==
              "salvo_pool_clear: pool is a 2D scene, and must be a pool");
        CHECK(said(salvo_pool_clear(0), SALVO_ERROR_HANDLE) == "salvo_pool_clear: pool is 0, which is no handle");
        CHECK(said(salvo_pool_step_in(g.pool, &g.bounds, g.own.make(salvo_scene_create, 3U)), SALVO_ERROR_HANDLE) ==
              "salvo_pool_step_in: scene is a 3D scene, and must be a 2D scene");
        CHECK(salvo_destroy(0) == SALVO_OK);
        CHECK(salvo_assign(g.pool, g.rng) == SALVO_ERROR_HANDLE);
        CHECK(salvo_checksum(&g.program, 1, &g.sum) == SALVO_ERROR_HANDLE);
    }
    SECTION("names and files") {
        CHECK(said(salvo_player_signal(g.player, nullptr, "gp", nullptr)) ==
              R"(unknown signal "gp"; did you mean "go"?)");
        CHECK(said(salvo_program_read("\nfire", 5, nullptr, 0, &g.made), SALVO_ERROR_INPUT).starts_with("line 2"));
        g.saved[40] ^= std::byte{1};
        CHECK(said(salvo_restore(g.parts.data(), 8, g.saved.data(), g.saved.size()), SALVO_ERROR_INPUT) ==
              "the snapshot is damaged: its bytes do not match its check");
    }
    CHECK(c_snapshot(g.parts) == before);
}

TEST_CASE("C: a world refuses what it cannot use, with the cause, and stays as it was") {
    CGame g;
    salvo_body_id gone = 0;
    ok(salvo_world_add(g.world, &g.target, 1, nullptr, &gone));
    ok(salvo_world_remove(g.world, gone));
    const std::vector<std::byte> before = c_snapshot(g.parts);
    const auto play = [&](salvo_handle world, salvo_handle program, const char* name) {
        return salvo_world_play(world, program, name, &g.point, &g.play, nullptr, nullptr, 0, nullptr);
    };

    SECTION("a body that has been removed") {
        const std::string cause = "there is no body 2: it has been removed, or is of another world";
        const salvo_body_id both[] = {g.body, gone};
        const salvo_vec places[2] = {};
        CHECK(said(salvo_world_move(g.world, both, 2, places)) == cause);
        CHECK(said(salvo_world_remove(g.world, gone)) == cause);
        CHECK(said(salvo_world_teleport(g.world, gone, places)) == cause);
        CHECK(said(salvo_world_turn(g.world, gone, 1)) == cause);
        CHECK(said(salvo_world_set_body(g.world, gone, &g.body_state)) == cause);
        CHECK(said(salvo_world_set_parts(g.world, gone, &g.target, 1)) == cause);
        CHECK(said(salvo_world_watch(g.world, gone, &g.target, 0)) == cause);
        g.play.target = gone;
        CHECK(said(play(g.world, g.program, "main")) == cause);
        CHECK(said(salvo_world_set_pattern(g.world, g.played, &g.play)) == cause);
        ok(salvo_world_get_body(g.world, gone, nullptr, &g.flag));
        CHECK(!g.flag);
    }
    SECTION("a pattern that is not there") {
        const salvo_pattern_id never = 9;
        const std::string cause = "pattern 9 has ended, or is of another world";
        CHECK(said(salvo_world_set_pattern(g.world, never, &g.play)) == cause);
        CHECK(said(salvo_world_move_pattern(g.world, never, &g.point)) == cause);
        CHECK(said(salvo_world_turn_pattern(g.world, never, 1)) == cause);
        CHECK(said(salvo_world_set_parameter(g.world, never, g.name, 1)) == cause);
        CHECK(said(salvo_world_signal(g.world, &never, "go", 0, nullptr)) == cause);
        ok(salvo_world_stop(g.world, never, &g.flag));
        CHECK(!g.flag);
    }
    SECTION("names and files") {
        CHECK(said(play(g.world, g.program, "mian")) == R"(unknown pattern "mian"; did you mean "main"?)");
        CHECK(said(salvo_world_signal(g.world, &g.played, "gp", 0, nullptr)).ends_with(R"(has no signal "gp")"));
        const std::string_view text = "pattern other { fire }";
        const salvo_program lacking = g.own.make(salvo_program_read, text.data(), text.size(), nullptr, 0U);
        CHECK(said(salvo_world_reload(g.world, g.program, lacking), SALVO_ERROR_INPUT).find("main") != text.npos);
        ok(salvo_program_names(g.program, SALVO_NAMES_PATTERNS, &g.names, &g.count));
        CHECK(g.names[0] == std::string("main"));
    }
    SECTION("handles") {
        CHECK(said(salvo_world_add_mesh(g.world, g.corners, 3, g.triangles, 3, nullptr, nullptr, nullptr),
                   SALVO_ERROR_HANDLE) == "salvo_world_add_mesh: world is a 2D world, and must be a 3D world");
        CHECK(said(play(g.world, g.trigger, "main"), SALVO_ERROR_HANDLE) ==
              "salvo_world_play: program is a trigger, and must be a program");
        CHECK(said(salvo_world_tick(g.pool, nullptr), SALVO_ERROR_HANDLE) ==
              "salvo_world_tick: world is a 2D pool, and must be a world");
    }
    SECTION("a struct to fill that has no size") {
        g.events.size = g.world_state.size = 0;
        CHECK(said(salvo_world_tick(g.world, &g.events)).starts_with("salvo_world_tick: events.size is 0"));
        CHECK(
            said(salvo_world_get_state(g.world, &g.world_state)).starts_with("salvo_world_get_state: state.size is 0"));
    }
    SECTION("meshes and materials") {
        const std::vector<std::byte> bare = c_snapshot({g.deep_world});
        const auto add_mesh = [&](uint32_t corners) {
            return said(
                salvo_world_add_mesh(g.deep_world, g.corners, corners, g.triangles, 6, &g.mesh_def, nullptr, nullptr));
        };
        CHECK(add_mesh(2) == "triangle 0 has the index 2, and there are 2 corners");
        g.mesh_def.triangle_material_count = 1;
        CHECK(add_mesh(3).starts_with("salvo_world_add_mesh: def.triangle_materials"));
        g.mesh_def.triangle_materials = &g.kind;
        CHECK(add_mesh(3) == "there are 2 triangles, and layers or materials for 1");
        g.mesh_def.role = 4;
        CHECK(add_mesh(3) == "salvo_world_add_mesh: def.role is 4, and the most is 3");
        CHECK(said(salvo_world_add_height_map(g.deep_world, &g.point, &g.one_cell, &g.grid, g.heights, 3, false,
                                              nullptr, nullptr, nullptr)) ==
              "the height map has 4 points, and there are 3 heights");
        CHECK(c_snapshot({g.deep_world}) == bare);

        g.target.material = 256;
        CHECK(said(salvo_world_set_fixed(g.world, &g.target, 1)).ends_with("material is 256, and the most is 255"));
        CHECK(said(salvo_world_set_material(g.world, 256, &g.material_def)).ends_with("and the most is 255"));
        g.material_def.sheet = -1;
        CHECK(said(salvo_world_set_material(g.world, 1, &g.material_def)).ends_with("it is negative"));
        g.material_def.resistance = 1;
        CHECK(said(salvo_world_set_material(g.world, 1, &g.material_def)).ends_with("but has_resistance is false"));
    }
    SECTION("a server's calls") {
        const std::string cause = "the world has the ticks from 1 to 3, and not ";
        CHECK(said(salvo_world_spawn_as_of(g.world, 0, &g.shot, nullptr, nullptr)) == cause + "0");
        CHECK(said(salvo_world_backdate(g.world, &g.world_shot, 4)) == cause + "4");
        CHECK(said(salvo_world_cast_as_of(g.world, 4, &g.shot, 1, &g.strike_events, &g.count)) == cause + "4");
        CHECK(said(salvo_world_backdate(g.world, &g.other_id, 3)).starts_with("that shot has ended"));
        CHECK(said(salvo_world_watch(g.world, g.body, &g.target, 1025)).ends_with("at most 1,024 ticks ahead"));
        CHECK(salvo_world_unpack(g.world, g.sent_shot.data(), g.sent_shot.size() - 1, nullptr) == SALVO_ERROR_INPUT);
        ok(salvo_world_pack(g.world, &g.other_id, &g.packed));
        CHECK(g.packed.length == 0);
        g.world_def.history = 1025;
        CHECK(said(salvo_world_create(&g.world_def, &g.made)).ends_with("def.history is 1025, and the most is 1024"));
    }
    SECTION("values") {
        g.shot.trail = 1025;
        CHECK(said(salvo_world_spawn(g.world, &g.shot, nullptr, 1, nullptr, nullptr)) ==
              "salvo_world_spawn: shots[0].trail is 1025, and the most is 1024");
        CHECK(said(salvo_world_add(g.world, &g.target, 0, nullptr, &gone)) ==
              "salvo_world_add: count is 0, and a body needs a part");
        g.body_def.pace = 0.5;
        CHECK(said(salvo_world_add(g.world, &g.target, 1, &g.body_def, &gone)) ==
              "salvo_world_add: def.pace is set, but has_pace is false");
        g.target.gives_layers = 2;
        CHECK(said(salvo_world_set_fixed(g.world, &g.target, 1)).ends_with("but has_gives_layers is false"));
        g.body_state.size = 0;
        CHECK(said(salvo_world_get_body(g.world, g.body, &g.body_state, nullptr)).ends_with("the struct's defaults"));
        const salvo_vec cells{2, 2, 0};
        CHECK(salvo_world_set_tiles(g.world, &g.point, &cells, &cells, &g.kind, 1) == SALVO_ERROR_ARGUMENT);
        g.world_def.dimensions = 3;
        CHECK(said(salvo_world_create(&g.world_def, &g.made)) ==
              "salvo_world_create: def.bounds must have min below max on each of 3 axes");
        g.world_def.scale = 0;
        CHECK(said(salvo_world_create(&g.world_def, &g.made)).ends_with("def.scale is 0, and must be positive"));
    }
    CHECK(c_snapshot(g.parts) == before);
}

TEST_CASE("C: a program that was built before targets had a surface gets none") {
    CGame g;
    ok(salvo_scene_set_fixed(g.scene, &g.target, 1));
    const std::vector<std::byte> plain = c_snapshot({g.scene});
    g.target.one_way.y = -1;
    g.target.material = 1;
    ok(salvo_scene_set_fixed(g.scene, &g.target, 1));
    CHECK(c_snapshot({g.scene}) != plain);
    g.target.size = 164;
    ok(salvo_scene_set_fixed(g.scene, &g.target, 1));
    CHECK(c_snapshot({g.scene}) == plain);
}

TEST_CASE("C: a short buffer is left alone, and the call says what it needs") {
    CGame g;
    for (const auto draw : {salvo_pool_draw, salvo_pool_draw_details, salvo_pool_draw_lasers}) {
        uint32_t needed = 0;
        std::fill(g.buffer.begin(), g.buffer.end(), 7.0F);
        CHECK(draw(g.pool, &g.view, g.buffer.data(), 50, &needed) == SALVO_ERROR_BUFFER);
        CHECK(g.buffer[0] == 7);
        ok(draw(g.pool, &g.view, g.buffer.data(), CGame::buffer_size, &g.count));
        CHECK(g.count == needed);
        CHECK(draw(g.pool, &g.view, reinterpret_cast<char*>(g.buffer.data()) + 1, 9999, &g.count) != SALVO_OK);
    }
}

TEST_CASE("C: a program that was built when a struct was shorter gets the defaults of the rest") {
    struct OldShot {
        uint32_t size;
        salvo_vec pos, vel;
    } old[3] = {};
    old[2].size = 99;  // a guard
    auto* const shots = reinterpret_cast<salvo_shot*>(old);
    for (int i = 0; i < 2; ++i) {
        ok(salvo_shot_defaults(reinterpret_cast<salvo_shot*>(&old[i]), sizeof(OldShot)));
        old[i].vel.x = 5 + i;
    }
    CGame g;
    salvo_id ids[2];
    ok(salvo_pool_spawn(g.pool, shots, nullptr, 2, ids, nullptr));
    ok(salvo_pool_step(g.pool, &g.bounds, nullptr, 0));
    ok(salvo_pool_get(g.pool, ids, 2, shots, nullptr, nullptr));
    CHECK((old[0].pos.x == 5 && old[1].pos.x == 6 && old[1].size == sizeof(OldShot) && old[2].size == 99));
    ok(salvo_pool_get(g.pool, &ids[1], 1, &g.shot, nullptr, nullptr));
    CHECK((g.shot.life == SALVO_NONE && g.shot.layers == SALVO_ALL_LAYERS && g.shot.pace == 1));

    g.shot.size += 8;
    CHECK(said(salvo_pool_spawn(g.pool, &g.shot, nullptr, 1, nullptr, nullptr)).ends_with("as new as the header"));
}

TEST_CASE("C: a tick writes only as much of its events as the caller has room for") {
    CGame g;
    g.events.size = offsetof(salvo_events, entered);
    g.events.entered = g.events.exited = reinterpret_cast<const salvo_region_event*>(&g);
    g.events.refused = 99;
    ok(salvo_world_tick(g.world, &g.events));
    CHECK((g.events.size == offsetof(salvo_events, entered) && g.events.refused == 0));
    CHECK((static_cast<const void*>(g.events.entered) == &g && g.events.exited == g.events.entered));
}

TEST_CASE("C: a struct with no size of its own keeps the size that programs were built with") {
    CHECK(
        (sizeof(salvo_vec) == 12 && sizeof(salvo_fine_vec) == 24 && sizeof(salvo_box) == 24 && sizeof(salvo_id) == 8));
    CHECK((sizeof(salvo_ended) == 40 && sizeof(salvo_found) == 36 && sizeof(salvo_emitter_state) == 32));
    CHECK((sizeof(salvo_sprite2) == 20 && sizeof(salvo_detail2) == 28 && sizeof(salvo_segment2) == 40));
    CHECK((sizeof(salvo_sprite3) == 28 && sizeof(salvo_detail3) == 32 && sizeof(salvo_segment3) == 48));
    CHECK((sizeof(salvo_drawn2) == 52 && sizeof(salvo_drawn3) == 64 && sizeof(salvo_shot_event) == 120));
    CHECK((sizeof(salvo_exposure) == 16 && sizeof(salvo_plane) == 24));
    if constexpr (sizeof(void*) == 8) {
        CHECK(
            (sizeof(salvo_strike_event) == 224 && sizeof(salvo_clash_event) == 256 && sizeof(salvo_end_event) == 128));
        CHECK((sizeof(salvo_signal_event) == 56 && sizeof(salvo_overrun_event) == 24 && sizeof(salvo_packed) == 16));
        CHECK((sizeof(salvo_region_event) == 40 && sizeof(salvo_batch) == 40 && sizeof(salvo_file) == 24));
        CHECK((sizeof(salvo_strike) == 96 && sizeof(salvo_clash) == 64 && sizeof(salvo_report) == 24));
        CHECK((sizeof(salvo_parameter) == 56 && sizeof(salvo_signal) == 32 && sizeof(salvo_fired) == 24));
    }
}

TEST_CASE("C: threads may use different objects, and each has its own error") {
    CHECK(salvo_pool_clear(0) == SALVO_ERROR_HANDLE);
    const std::string mine = salvo_error();
    int failures[2] = {};
    const auto churn = [](int* failed) {
        for (salvo_rng rng = 0; salvo_rng_create(1, &rng) == SALVO_OK && *failed < 2000;) {
            salvo_destroy(rng);
            *failed += salvo_destroy(rng) == SALVO_ERROR_HANDLE ? 1 : 9999;
        }
    };
    std::thread first(churn, &failures[0]), second(churn, &failures[1]);
    first.join();
    second.join();
    CHECK((failures[0] == 2000 && failures[1] == 2000));
    CHECK(salvo_error() == mine);
}

TEST_CASE("C: an id of all zeros names nothing, even beside the first shot") {
    CGame g;
    const salvo_pool pool = g.own.make(salvo_pool_create, &g.def);
    salvo_id ids[2] = {};
    ok(salvo_pool_spawn(pool, &g.shot, nullptr, 1, &ids[1], nullptr));
    bool live[2] = {};
    ok(salvo_pool_get(pool, ids, 2, nullptr, nullptr, live));
    CHECK((!live[0] && live[1] && ids[1].index == 0));
}
