// Plays seeded games through C and through C++, which must agree in every event and every byte.
#include "support/test.hpp"

#include "support/c_game.hpp"
#include "support/random.hpp"

#include <salvo/bulletml.hpp>
#include <salvo/checksum.hpp>
#include <salvo/salvo.hpp>
#include <salvo/script.hpp>

#include <cstring>

using namespace salvo;
using test::c_snapshot, test::ok;

namespace {

double c(Fixed value) { return static_cast<double>(value.raw()) / 0x1p32; }
salvo_vec c(Vec<2> v) { return {v.x, v.y, 0}; }
salvo_vec c(Vec<3> v) { return {v.x, v.y, v.z}; }
template <std::size_t N>
salvo_fine_vec c(const std::array<Fixed, N>& v) {
    return {c(v[0]), c(v[1]), N == 3 ? c(v.back()) : 0};
}
template <class T>
bool same(const T& a, const T& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
/// All zeros is null in C, so the first id has another generation there.
salvo_id in_c(auto id) { return {id.index, id.index == 0 && id.generation == 0 ? UINT32_MAX : id.generation}; }
bool same(salvo_id a, auto b) { return a.index == in_c(b).index && a.generation == in_c(b).generation; }

template <std::size_t N>
struct Twins {
    explicit Twins(u64 seed) : world(seed, 2000, false, true), rng(seed), c_rng(own.make(salvo_rng_create, seed)) {
        const salvo_pool_def def{sizeof def, N, 300, true, true, true, true, 2, 4};
        pool = own.make(salvo_pool_create, &def);
    }

    // A shot goes into C as a copy of one that C gives back. The snapshots show that neither way loses a member.
    void spawn() {
        Shot<N> shot = world.fancy_shot(20);
        if (shot.life == UINT32_MAX) shot.life = 9;
        if (world.one_in(4)) shot.length = 90;
        if (world.one_in(5)) shot.trail = 3;
        if (world.one_in(9)) shot.beam = BeamRules{1, 2, 3, world.one_in(2)};
        Shots<N> source(1, shots.options());
        const ShotId id = *source.spawn(shot, world.motion(20));
        const std::vector<std::byte> bytes = snapshot(source);
        ok(salvo_restore(&scratch, 1, bytes.data(), bytes.size()));
        const salvo_id c_id = in_c(id);
        ok(salvo_pool_get(scratch, &c_id, 1, &c_shot, &c_motion, nullptr));
        last_shot = *source.get(id);
        last_motion = *source.motion(id);

        const bool moves = world.one_in(2);
        ok(salvo_pool_spawn(pool, &c_shot, moves ? &c_motion : nullptr, 1, &c_last, nullptr));
        last = (moves ? shots.spawn(last_shot, last_motion) : shots.spawn(last_shot)).value_or(ShotId{});
        CHECK(same(c_last, last));
    }

    std::pair<Target<N>, salvo_target> target() {
        const Vec<N> pos = world.point(), a = world.vec(300), b = world.vec(300);
        const Vec<N> half = detail::make_vec<N>([&](std::size_t) { return static_cast<i32>(world.below(300)); });
        salvo_target given = salvo_default_target();
        given.pos = c(pos);
        given.half = c(half);
        given.radius = static_cast<i32>(world.below(3) * 50);
        given.shape = world.below(N == 2 ? 4 : 3);
        Target<N> made{given.radius > 0 ? Span<N>{pos - half, pos + half} : Span<N>::around(pos, half), given.radius};
        if (given.shape == SALVO_SHAPE_TURNED_BOX && world.one_in(2)) {
            given.angle = world.number(400'000);
            made = Target<N>::turned_box(pos, half, given.angle, given.radius);
        } else if (given.shape == SALVO_SHAPE_TURNED_BOX && a != Vec<N>{}) {
            given.points[0] = c(a);
            made = Target<N>::turned_box(pos, half, a, given.radius);
        } else if (given.shape == SALVO_SHAPE_POLYGON) {
            given.corners = 3;
            given.points[1].x = given.points[2].y = 200;
            if constexpr (N == 2)
                made = *Target<2>::polygon({pos, pos + Vec<2>{200, 0}, pos + Vec<2>{0, 200}}, given.radius);
        } else if (given.shape != SALVO_SHAPE_BOX) {
            given.shape = SALVO_SHAPE_CAPSULE;
            given.points[0] = c(a);
            given.points[1] = c(b);
            made = Target<N>::capsule(pos + a, pos + b, given.radius);
        }
        if (given.shape >= SALVO_SHAPE_CAPSULE) given.half = {};
        given.moved = c(made.moved = world.vec(50));
        given.layers = made.layers = 1 + world.below(15);
        made.key = given.key = world.below(4);
        made.role = static_cast<Role>(given.role = world.below(4));
        return {made, given};
    }

    void set_targets(auto set, auto c_set) {
        std::vector<Target<N>> targets(12);
        std::vector<salvo_target> given(12);
        for (std::size_t i = 0; i < given.size(); ++i) std::tie(targets[i], given[i]) = target();
        (scene.*set)(targets);
        ok(c_set(c_scene, given.data(), 12));
    }

    void build_level() {
        set_targets(&Scene<N>::set_fixed, salvo_scene_set_fixed);
        const Vec<N> origin = world.point(), size = detail::make_vec<N>([](std::size_t k) { return 300 + i32(k); }),
                     cells = detail::make_vec<N>([](std::size_t) { return 2; }), moved = world.vec(9);
        const std::vector<std::uint8_t> kinds(N == 2 ? 4 : 8, 1);
        const salvo_vec given[] = {c(origin), c(size), c(cells), c(moved), {}};
        CHECK((scene.set_tiles(origin, size, cells, kinds) && scene.set_tile({}, 2) &&
               scene.set_kind(2, Role::sensor, 5) && scene.scroll(size, moved)));
        ok(salvo_scene_set_tiles(c_scene, &given[0], &given[1], &given[2], kinds.data(), kinds.size()));
        ok(salvo_scene_set_tile(c_scene, &given[4], 2));
        ok(salvo_scene_set_kind(c_scene, 2, SALVO_ROLE_SENSOR, 5));
        ok(salvo_scene_scroll(c_scene, &given[1], &given[3]));
    }

    void arm() {
        salvo_fire fire{sizeof fire, 1 + world.below(4), 3, 20'000, 2, 5, 2, 1, 3, 4, 60, 900, 30, true, 2, 7, 9, 6};
        if (fire.volley == SALVO_VOLLEY_RING) fire.angle = 0;
        const Pattern patterns[] = {Fan{3, 20'000}, Ring{3}, Spiral{3, 20'000}, Crown{3, 20'000}};
        gun = Emitter::with_charge(
            {patterns[fire.volley - 1], {2, 5}, Burst{2, 1, 3}, 4, 60, 900, 30, {2, 7}, true, 9, 6}, 3);
        c_gun = own.make(salvo_emitter_create, &fire, 3U);
    }

    void shoot_and_edit() {
        salvo_aim c_aim = salvo_default_aim();
        const Vec<N> at = world.point(), vel = world.vec(20);
        auto aim = detail::AimIn<N>::at(at, vel);
        if (c_aim.at_target = world.one_in(2); c_aim.at_target) {
            c_aim.target = c(at);
            c_aim.target_vel = c(vel);
        } else if constexpr (N == 2) {
            aim = Aim2::angle(c_aim.angle = at.x);
        } else {
            aim = Aim3::basis(at, vel);
            c_aim.forward = c(at);
            c_aim.up = c(vel);
        }
        const bool pulled = !world.one_in(4);
        salvo_report report;
        ok(salvo_pool_shoot(pool, c_rng, &c_gun, 1, &c_shot, &c_motion, &c_aim, &pulled, &report));
        const Firing firing = gun.shoot(shots, last_shot, aim, pulled, rng, last_motion);
        CHECK((report.fired == firing.spawned && report.refused == firing.refused));
        salvo_emitter_state state;
        ok(salvo_emitter_states(&c_gun, 1, &state));
        CHECK((Phase{Phase::Kind{state.phase}, state.left, state.total, state.wait} == gun.phase() &&
               state.charge == gun.charge() && state.rounds == gun.rounds() && state.reloading == gun.reloading() &&
               state.spin == gun.spin()));

        const auto [area, c_area] = target();
        const i32 speed = 77;
        bool live = false;
        switch (world.below(8)) {
        case 0:
            ok(salvo_pool_steer(pool, &c_last, 1, &c_aim, &speed, &live));
            CHECK(shots.steer(last, aim, speed) == live);
            break;
        case 1:
            ok(salvo_pool_despawn(pool, &c_last, 1, &live));
            CHECK(shots.despawn(last).has_value() == live);
            break;
        case 2:
            last_shot.pos = at;
            c_shot.pos = c(at);
            ok(salvo_pool_set(pool, &c_last, 1, &c_shot, &c_motion, &live));
            if (shots.contains(last) && shots.get(last)->vel != last_shot.vel) last_motion.vel.reset();
            shots.update(last, [&](Shot<N>& shot) { shot = last_shot; });
            CHECK(shots.set_motion(last, last_motion) == live);
            break;
        case 3:
            ok(salvo_pool_set_pace(pool, &c_area, 0.25));
            shots.set_pace(area, 0.25_fx);
            break;
        case 4: compare(shots.cancel(area), salvo_pool_cancel, pool, &c_area); break;
        case 5: compare(shots.clash(shots, 1, 2), salvo_pool_clash, pool, pool, 1U, 2U); break;
        default: compare(shots.within(area), salvo_pool_within, pool, &c_area);
        }
    }

    void ask_scene() {
        const Vec<N> from = world.point(), to = world.point();
        const salvo_vec ends[] = {c(from), c(to)};
        const auto [area, c_area] = target();
        std::vector<u32> found(3);
        compare(scene.nearest(found, from, 1500, 3), salvo_scene_nearest, c_scene, ends, 1500, 3U, 3U);
        compare(scene.within(found, area), salvo_scene_within, c_scene, &c_area);
        compare(scene.blast(found, from, 900, 3), salvo_scene_blast, c_scene, ends, 900, 3U);
        bool clear = false;
        ok(salvo_scene_sees(c_scene, &ends[0], &ends[1], 1, 3, &clear));
        CHECK(clear == scene.sees(from, to, 3));

        const u32 index = scene.terrain_index() - 1 - world.below(10);
        salvo_vec cell;
        ok(salvo_scene_cells(c_scene, &index, 1, &cell));
        CHECK(same(cell, scene.cell(index) ? c(*scene.cell(index)) : salvo_vec{-1, -1, -1}));

        salvo_shot rays[] = {salvo_default_shot(), salvo_default_shot()};
        rays[0].life = 0;
        rays[1].pos = c(from);
        rays[1].vel = c(to - from);
        std::vector<Strike<N>> strikes;
        cast(Shot<N>{.pos = from, .vel = to - from}, scene, strikes);
        for (Strike<N>& strike : strikes) strike.shot.index = 1;
        compare(strikes, salvo_scene_cast, c_scene, rays, 2U);
    }

    void tick() {
        for (int i = 0; i < 4; ++i) spawn();
        set_targets(&Scene<N>::set_targets, salvo_scene_set_targets);
        const Span<N> bounds = world.bounds();
        const salvo_box box{c(bounds.min), c(bounds.max)};
        const Vec<N> goal = world.point();
        const salvo_vec c_goal = c(goal);
        const bool in_scene = world.one_in(2);
        ok(in_scene ? salvo_pool_step_in(pool, &box, c_scene) : salvo_pool_step(pool, &box, &c_goal, 1));
        compare(in_scene ? shots.step(bounds, scene) : shots.step(bounds, {goal}), salvo_pool_ended, pool);
        compare(shots.alarms(), salvo_pool_alarms, pool);
        compare(shots.collide(scene), salvo_pool_collide, pool, c_scene);
        shoot_and_edit();
        ask_scene();
        REQUIRE(c_snapshot({pool, c_scene, c_gun, c_rng}) == snapshot(shots, scene, gun, rng));
    }

    // `Given` is the C struct, and `equal` compares one with the library's.
    template <class Given, class Item>
    void compare_drawing(std::span<Item> drawn, auto c_draw, auto equal) {
        const salvo_view view{sizeof view, 0.5F, 0.25F, {7, 8, N == 3 ? 9 : 0}};
        std::vector<Given> given(drawn.size());
        uint32_t count = 0;
        ok(c_draw(pool, &view, given.data(), given.size() * sizeof(Given), &count));
        CHECK((count > 0 && count == drawn.size() && std::equal(given.begin(), given.end(), drawn.begin(), equal)));
    }

    void compare_drawings() {
        const View<N> view{0.5F, 0.25F, detail::make_vec<N>([](std::size_t k) { return 7 + i32(k); })};
        std::vector<Sprite<N>> sprites;
        std::vector<SpriteDetail<N>> details;
        std::vector<LaserSegment<N>> segments;
        compare_drawing<std::conditional_t<N == 2, salvo_sprite2, salvo_sprite3>>(
            shots.draw(sprites, view), salvo_pool_draw, [](auto& a, auto& b) {
                return std::to_array(a.pos) == b.pos && std::to_array(a.heading) == b.heading && a.tag == b.tag;
            });
        compare_drawing<std::conditional_t<N == 2, salvo_detail2, salvo_detail3>>(
            shots.draw_details(details, view), salvo_pool_draw_details, [](auto& a, auto& b) {
                return b == SpriteDetail<N>{std::to_array(a.half), a.radius, a.length, a.age, b.id} && same(a.id, b.id);
            });
        compare_drawing<std::conditional_t<N == 2, salvo_segment2, salvo_segment3>>(
            shots.draw_lasers(segments, view), salvo_pool_draw_lasers, [](auto& a, auto& b) {
                return b ==
                           LaserSegment<N>{
                               std::to_array(a.from), std::to_array(a.to), a.radius, a.start, a.end, a.tag, b.id} &&
                       same(a.id, b.id);
            });
    }

    static bool equal(u32 a, u32 b) { return a == b; }
    static bool equal(salvo_id a, ShotId b) { return same(a, b); }
    static bool equal(const salvo_ended& a, const Ended<N>& b) {
        return same(a.id, b.id) && a.tag == b.tag && a.expired == (b.end == End::expired) && same(a.pos, c(b.pos)) &&
               same(a.vel, c(b.vel));
    }
    static bool equal(const salvo_found& a, const LiveShot<N>& b) {
        return same(a.id, b.id) && a.tag == b.shot.tag && same(a.pos, c(b.shot.pos)) && same(a.vel, c(b.shot.vel));
    }
    static bool equal(const salvo_clash& a, const ShotClash<N>& b) {
        return same(a.shot, b.shot) && same(a.other, b.other) && a.tag == b.tag && a.other_tag == b.other_tag &&
               a.gone == b.gone && a.other_gone == b.other_gone && same(a.contact, c(b.contact)) &&
               same(a.other_contact, c(b.other_contact)) && a.time == c(b.time);
    }
    bool equal(const salvo_strike& a, const Strike<N>& b) const {
        return same(a.shot, b.shot) && a.target == b.target && Role(a.role) == scene.target(b.target).role &&
               a.tag == b.tag && a.gone == b.gone && same(a.pos, c(b.pos)) && same(a.contact, c(b.contact)) &&
               same(a.vel, c(b.vel)) && a.time == c(b.time) && same(a.normal, c(b.normal));
    }

    template <class... Parameters>
    void compare(const auto& expected, salvo_status (*list)(Parameters...), auto... arguments) {
        std::remove_pointer_t<std::tuple_element_t<sizeof...(arguments), std::tuple<Parameters...>>> items = nullptr;
        uint32_t count = 0;
        ok(list(arguments..., &items, &count));
        REQUIRE(count == expected.size());
        for (u32 i = 0; i < count; ++i) CHECK(equal(items[i], expected[i]));
        events += count;
    }

    test::World<N> world;
    test::CObjects own;
    Shots<N> shots{300, {.motion = true, .keys = 2, .fly_in = true, .trail = 4, .beams = true, .ages = true}};
    Scene<N> scene;
    Emitter gun;
    Rng rng;
    Shot<N> last_shot;
    Motion<N> last_motion;
    ShotId last;

    salvo_pool_def scratch_def{sizeof scratch_def, N, 1, false, false, false, false, 0, 0};
    salvo_handle c_rng, pool, c_gun = 0, scratch = own.make(salvo_pool_create, &scratch_def),
                              c_scene = own.make(salvo_scene_create, u32{N});
    salvo_shot c_shot = salvo_default_shot();
    salvo_motion c_motion = salvo_default_motion();
    salvo_id c_last{};
    u32 events = 0;
};

template <std::size_t N>
void play_twins() {
    for (u64 seed = 0; seed < 8; ++seed) {
        CAPTURE(N, seed);
        Twins<N> twins(seed);
        twins.build_level();
        twins.arm();
        for (int tick = 0; tick < 60; ++tick) twins.tick();
        twins.compare_drawings();
        CHECK(twins.events > 100);
    }
}

}  // namespace

TEST_CASE("C: random games have the events and the bytes of C++") {
    play_twins<2>();
    play_twins<3>();
}

TEST_CASE("C: a velocity that is edited between get and set holds, in the shot or in its motion") {
    test::CGame g;
    const auto edit = [&](auto change) {
        ok(salvo_pool_get(g.pool, &g.id, 1, &g.shot, &g.motion, nullptr));
        change();
        ok(salvo_pool_set(g.pool, &g.id, 1, &g.shot, &g.motion, nullptr));
        ok(salvo_pool_get(g.pool, &g.id, 1, &g.shot, &g.motion, nullptr));
        return g.motion.vel.x;
    };
    CHECK(edit([&] { g.shot.vel.x = 70; }) == 70);
    CHECK(edit([&] { g.motion.vel.x = 8.25; }) == 8.25);
    CHECK(edit([] {}) == 8.25);
}

TEST_CASE("C: the defaults are those of C++") {
    test::CObjects own;
    salvo_pool_def def = salvo_default_pool_def();
    CHECK(c_snapshot({own.make(salvo_pool_create, &def)}) == snapshot(Shots<2>(4096)));
    def.motion = true;
    const salvo_shot shot = salvo_default_shot();
    const salvo_motion motion = salvo_default_motion();
    const salvo_fire fire = salvo_default_fire();
    salvo_target target = salvo_default_target();
    target.radius = 5;
    const salvo_handle pool = own.make(salvo_pool_create, &def), scene = own.make(salvo_scene_create, 2U);
    ok(salvo_pool_spawn(pool, &shot, &motion, 1, nullptr, nullptr));
    ok(salvo_scene_set_fixed(scene, &target, 1));

    Shots<2> shots(4096, {.motion = true});
    shots.spawn({}, {});
    Scene<2> level;
    level.set_fixed({Target<2>::ball({}, 5)});
    CHECK(c_snapshot({pool, scene, own.make(salvo_emitter_create, &fire, 0U)}) == snapshot(shots, level, Emitter()));
    CHECK(salvo_version() == detail::words(SALVO_VERSION_MAJOR, ".", SALVO_VERSION_MINOR, ".", SALVO_VERSION_PATCH));
}

TEST_CASE("C: pattern files and BulletML play, save and roll back as in C++") {
    test::CGame g;
    g.roll_back();
    const script::Program program = *script::read(test::CGame::file);
    const bulletml::Program xml = *bulletml::read(test::CGame::xml);
    Shots<2> shots(256, program.options());
    script::Player player(program, 256);
    bulletml::Player other({&xml, 1}, 16);
    Scene<2> scene;
    Emitter gun;
    Rng rng(1);
    REQUIRE(scene.set_tiles({20'000, 0}, {9000, 9000}, {1, 1}, {1}));
    const script::Handle first = *player.start("main", {});
    const bulletml::Handle top = *other.start(0, {}, {.facing = 90_deg});
    shots.spawn({}, {});
    const auto agree = [&] {
        ok(salvo_checksum(g.parts.data(), 6, &g.sum));
        return g.sum == checksum(shots, scene, rng, gun, player, other);
    };
    const auto play = [&] {
        for (int tick = 0; tick < 9; ++tick) {
            g.tick();
            scene.set_targets({Target<2>::ball({0, 20'000}, 9000)});
            player.tick(shots, {}, rng);
            other.tick(shots, {}, rng);
            shots.step(Aabb{}.grown(60'000), scene);
            player.report_strikes(shots.collide(scene), scene);
        }
        const auto saved = snapshot(shots, scene, rng, gun, player, other);
        CHECK(first_difference(c_snapshot(g.parts), saved, shots, scene, rng, gun, player, other).value_or("none") ==
              "none");
        return agree();
    };
    REQUIRE(play());
    ok(salvo_player_sent_signals(g.player, &g.sent, &g.count));
    CHECK((g.count == 1 && g.sent->name == std::string("go") && same(g.sent->pattern, first)));
    ok(salvo_player_fired(g.bulletml, &g.fired, &g.count));
    CHECK((g.count == 1 && g.fired->label == std::string("seed") && same(g.fired->shot, other.fired()[0].id)));

    g.how = {sizeof g.how, {5, 6, 0}, 700, 30'000, g.bounds, 1, 6, 3, 0.5};
    ok(salvo_player_start(g.player, "MAIN", &g.how, &g.name, &g.value, 1, nullptr));
    CHECK(player.start("main", {5, 6}, {700, Aabb{}.grown(60'000), 30'000, 0.5_fx, 1, 6, 3}, {{"petals", 3_fx}}));
    g.how.field = {};
    ok(salvo_player_start_bulletml(g.bulletml, &g.how, &g.shot, nullptr));
    CHECK(other.start(0, {5, 6}, {700, 0.5_fx, {.layers = 6, .owner = 3}, 1, 30'000}));
    g.number = 45'000;
    const salvo_box field{{-9000, -9000, 0}, {9000, 9000, 0}};
    const salvo_id c_top = in_c(top);
    ok(salvo_player_move(g.player, &g.pattern, 1, &g.one_cell, &g.number, nullptr));
    ok(salvo_player_set_rank(g.player, &g.pattern, 1, 0.1, nullptr));
    ok(salvo_player_set_field(g.player, &g.pattern, 1, &field, nullptr));
    ok(salvo_player_set_parameter(g.player, &g.pattern, "petals", 7, nullptr));
    ok(salvo_player_signal(g.player, nullptr, "go", nullptr));
    const salvo_id ended{SALVO_NONE, 0};
    bool live[] = {true, true};
    ok(salvo_player_set_parameter(g.player, &ended, "petals", 1, &live[0]));
    ok(salvo_player_signal(g.player, &ended, "go", &live[1]));
    CHECK(!(live[0] || live[1]));
    ok(salvo_player_stop(g.bulletml, &c_top, 1, nullptr));
    CHECK((player.move(first, {1, 1}, 45'000) && player.set_rank(first, 0.1_fx) &&
           player.set_field(first, Aabb{}.grown(9000)) && player.set_parameter(first, "petals", 7_fx) &&
           player.signal("go") && other.stop(top)));
    REQUIRE(play());
    salvo_vec place;
    ok(salvo_player_positions(g.player, &g.pattern, 1, &place, &g.flag));
    CHECK((g.flag && same(place, g.one_cell)));

    ok(salvo_player_reload(g.player, g.program, g.pool));
    CHECK(player.reload(program, shots));
    REQUIRE(play());

    const salvo_pool copy = g.own.make(salvo_clone, g.pool);
    ok(salvo_pool_clear(g.pool));
    CHECK(!agree());
    ok(salvo_assign(g.pool, copy));
    CHECK(agree());
    g.roll_back();
    const std::vector<std::byte> bytes = snapshot(shots, scene, rng, gun, player, other);
    ok(salvo_restore(g.parts.data(), 6, bytes.data(), bytes.size()));
    CHECK(play());
}

TEST_CASE("C: a program says what it holds and what it needs") {
    test::CGame g;
    const char* const* signal_names = nullptr;
    ok(salvo_program_names(g.program, SALVO_NAMES_SIGNALS, &signal_names, &g.count));
    ok(salvo_program_names(g.program, SALVO_NAMES_PATTERNS, &g.names, &g.count));
    CHECK((g.count == 1 && g.names[0] == std::string("main") && signal_names[0] == std::string("go")));
    ok(salvo_program_parameters(g.program, &g.parameters, &g.count));
    const salvo_parameter& p = g.parameters[0];
    CHECK((g.count == 1 && p.name == std::string("petals") && p.value == 5 && p.least == 1 && p.most == 9 &&
           p.line == 2));
    salvo_pool_def def = salvo_default_pool_def();
    def.keys = 2;
    ok(salvo_program_needs(g.program, &def));
    Options needed = script::read(test::CGame::file)->options();
    needed.keys = 2;
    CHECK(c_snapshot({g.own.make(salvo_pool_create, &def)}) == snapshot(Shots<2>(4096, needed)));

    constexpr std::string_view endless = "pattern main {\n repeat every 0 { } }";
    const salvo_program file = g.own.make(salvo_program_read, endless.data(), endless.size(), nullptr, 0U);
    const salvo_player player = g.own.make(salvo_player_create, file, 4U);
    ok(salvo_player_start(player, "main", &g.how, nullptr, nullptr, 0, nullptr));
    ok(salvo_player_tick(player, g.pool, g.rng, nullptr, 0, &g.report));
    CHECK(
        (g.report.stopped == 1 && g.report.line == 2 && std::string_view(g.report.cause).ends_with("without a wait")));
}
