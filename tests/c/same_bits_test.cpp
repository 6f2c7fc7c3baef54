// Plays seeded games through C and through C++, which must agree in every event and every byte.
#include "support/test.hpp"

#include "support/c_game.hpp"
#include "support/random.hpp"

#include <salvo/bulletml.hpp>
#include <salvo/checksum.hpp>
#include <salvo/salvo.hpp>
#include <salvo/script.hpp>
#include <salvo/world.hpp>

#include <cstring>
#include <set>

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
        if (world.one_in(3)) given.one_way = c(made.surface.one_way = world.vec(5));
        given.has_gives_layers = world.one_in(3);
        if (given.has_gives_layers) made.surface.gives_layers = given.gives_layers = 1 + world.below(15);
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
        CHECK(first_difference(c_snapshot({g.pool, g.scene, g.rng, g.gun, g.player, g.bulletml}), saved, shots, scene,
                               rng, gun, player, other)
                  .value_or("none") == "none");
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

namespace {

template <std::size_t N>
bool same_shot(const salvo_shot_event& a, const ShotEvent<N>& b) {
    return same(a.id, b.shot) && a.data == b.data && a.owner == b.owner.key && a.pattern == b.pattern.key &&
           a.look == b.look && a.age == b.age && same(a.pos, c(b.pos)) && same(a.vel, c(b.vel));
}

template <std::size_t N>
bool same_strike(const salvo_strike_event& a, const StrikeEvent<N>& b) {
    return same_shot(a.shot, b) && a.role == static_cast<u32>(b.role) && a.body == b.body.key &&
           a.body_data == b.body_data && a.part == b.part && a.gone == b.gone && a.has_cell == b.cell.has_value() &&
           same(a.cell, c(b.cell.value_or(Vec<N>{}))) && a.time == c(b.time) && same(a.normal, c(b.normal)) &&
           a.mesh == b.mesh.value_or(SALVO_NONE) && a.material == b.material && a.has_exit == b.exit.has_value() &&
           same(a.exit, c(b.exit.value_or(Vec<N>{}))) && a.thickness == b.thickness &&
           a.has_cost == b.cost.has_value() && a.cost == b.cost.value_or(0) && a.late == b.late;
}

bool same_bytes(const salvo_packed& a, std::span<const std::byte> b) {
    return std::ranges::equal(std::as_bytes(std::span(a.bytes, a.length)), b);
}

template <std::size_t N>
bool same_region(const salvo_region_event& a, const RegionEvent<N>& b) {
    return same(a.shot, b.shot) && a.body == b.body.key && a.body_data == b.body_data && same_bytes(a.packed, b.packed);
}

/// A World, and one in C that is given the same calls. `parts` makes their shapes and shots.
template <std::size_t N>
struct TwinWorlds {
    static constexpr Span<N> bounds = Span<N>{}.grown(2500), field = Span<N>{}.grown(2000);

    explicit TwinWorlds(u64 seed, u32 history = 0)
        : parts(seed),
          world({.capacity = 200, .bounds = bounds, .scale = 8, .seed = seed, .clash = {1, 2}, .history = history}) {
        const salvo_world_def def{sizeof def, N, 200, 8, {c(bounds.min), c(bounds.max)}, {}, 1, 2, history, seed};
        c_world = parts.own.make(salvo_world_create, &def);
    }

    /// Compares two lists, and notes that one of this name had something in it.
    void compare(const char* name, const auto* items, u32 size, const auto& expected, auto is_same) {
        CAPTURE(name);
        CHECK(std::equal(items, items + size, expected.begin(), expected.end(), is_same));
        if (size != 0) seen.insert(name);
    }

    void compare_bodies(const char* name, salvo_status status, std::span<const BodyId> expected) {
        ok(status);
        compare(name, keys, count, expected, [](u32 key, BodyId id) { return key == id.key; });
    }

    void build_level() {
        const auto [wall, c_wall] = parts.target();
        const Vec<N> size = detail::make_vec<N>([](std::size_t) { return 900; }),
                     cells = detail::make_vec<N>([](std::size_t) { return 2; }), offset = random.vec(9);
        const salvo_vec given[] = {{}, c(size), c(cells), c(offset)};
        const std::vector<std::uint8_t> kinds(N == 2 ? 4 : 8, 1);
        salvo_target bump = salvo_default_target();
        const Vec<N> middle = detail::make_vec<N>([](std::size_t) { return 400; });
        bump.pos = c(middle);
        bump.radius = 300;
        CHECK((world.set_fixed({wall}) && world.set_tiles({}, size, cells, kinds) && world.set_tile({}, 2) &&
               world.set_kind(1, Role::wall, 5) && world.set_kind(2, Target<N>::ball(middle, 300)) &&
               world.scroll(offset) && world.set_bounds(bounds, field)));
        ok(salvo_world_set_fixed(c_world, &c_wall, 1));
        ok(salvo_world_set_tiles(c_world, &given[0], &given[1], &given[2], kinds.data(), kinds.size()));
        ok(salvo_world_set_tile(c_world, &given[0], 2));
        ok(salvo_world_set_kind(c_world, 1, SALVO_ROLE_WALL, 5));
        ok(salvo_world_set_kind_shape(c_world, 2, &bump));
        ok(salvo_world_scroll(c_world, &given[3]));
        const salvo_box boxes[] = {{c(bounds.min), c(bounds.max)}, {c(field.min), c(field.max)}};
        ok(salvo_world_set_bounds(c_world, &boxes[0], &boxes[1]));
        salvo_vec cell;
        ok(salvo_world_cell_at(c_world, &bump.pos, &cell));
        ok(salvo_world_tile(c_world, &cell, &count));
        CHECK(count == 2);
    }

    void add_body() {
        const auto [first, c_first] = parts.target();
        const auto [second, c_second] = parts.target();
        const salvo_target given[] = {c_first, c_second};
        BodySettings<N> settings{.data = ~u64{random.below(99)}, .graze = random.number(90), .axis = {1, 2, 3}};
        salvo_body_def def = salvo_default_body_def();
        def.data = settings.data;
        def.graze = settings.graze;
        def.axis = c(settings.axis);
        def.invulnerable = settings.invulnerable = random.one_in(5);
        def.has_pivot = random.one_in(2);
        def.has_pace = random.one_in(6);
        if (def.has_pivot) def.pivot = c(settings.pivot.emplace(first.box.min));
        if (def.has_pace) def.pace = c(settings.pace.emplace(Fixed::ratio(1, 4)));
        bodies.push_back(world.add({first, second}, settings));
        ok(salvo_world_add(c_world, given, 2, &def, &count));
        CHECK(count == bodies.back().key);
    }

    void change_bodies() {
        const BodyId both[] = {bodies[0], bodies[1 + random.below(7)]};
        const u32 c_both[] = {both[0].key, both[1].key};
        const Vec<N> places[] = {random.point(), random.point()};
        const salvo_vec c_places[] = {c(places[0]), c(places[1])};
        const Angle angle = random.number(90'000);
        const auto [part, c_part] = parts.target();
        salvo_body body = salvo_default_body();
        switch (random.below(6)) {
        case 0: CHECK(world.move(both, places)); return ok(salvo_world_move(c_world, c_both, 2, c_places));
        case 1:
            CHECK(world.teleport(both[1], places[1]));
            return ok(salvo_world_teleport(c_world, c_both[1], &c_places[1]));
        case 2: CHECK(world.turn(both[1], angle)); return ok(salvo_world_turn(c_world, c_both[1], angle));
        case 3:
            CHECK(world.set_parts(both[1], {part}));
            return ok(salvo_world_set_parts(c_world, c_both[1], &c_part, 1));
        case 4:
            CHECK(world.update(both[1], [](Body<N>& now) { now.invulnerable = !now.invulnerable; }));
            ok(salvo_world_get_body(c_world, c_both[1], &body, nullptr));
            body.invulnerable = !body.invulnerable;
            return ok(salvo_world_set_body(c_world, c_both[1], &body));
        default:
            CHECK(world.remove(both[1]));
            ok(salvo_world_remove(c_world, c_both[1]));
            std::erase(bodies, both[1]);
            add_body();
        }
    }

    void fire() {
        parts.spawn();
        Shot<N> shot = parts.last_shot;
        salvo_shot given = parts.c_shot;
        given.data = shot.data = ~u64{random.below(99)};
        shot.alarm = given.alarm = 2;
        const bool down = random.one_in(3);
        bool pulled = false;
        gun.shoot(world, shot, detail::AimIn<N>{}, trigger.pulls(gun, down), world.rng());
        ok(salvo_trigger_pulls(c_trigger, c_gun, down, &pulled));
        ok(salvo_world_shoot(c_world, &c_gun, 1, &given, nullptr, &aim, &pulled, nullptr));

        salvo_id c_id;
        const ShotId id = world.spawn(shot, parts.last_motion).value_or(ShotId{});
        ok(salvo_world_spawn(c_world, &given, &parts.c_motion, 1, &c_id, nullptr));
        world.set_struck(id, {bodies[2]});
        ok(salvo_world_set_struck(c_world, &c_id, &bodies[2].key, 1, nullptr));
        compare_bodies("struck", salvo_world_struck(c_world, &c_id, &keys, &count), world.struck(id));
        if (random.one_in(2)) return;
        world.update(id, [](Shot<N>& now) { now.pierce = 3; });
        world.steer(id, {});
        ok(salvo_world_get(c_world, &c_id, 1, &given, nullptr, nullptr));
        given.pierce = 3;
        ok(salvo_world_set(c_world, &c_id, 1, &given, nullptr, nullptr));
        ok(salvo_world_steer(c_world, &c_id, 1, &aim, nullptr, nullptr));
        if (!random.one_in(4)) return;
        world.despawn(id);
        ok(salvo_world_despawn(c_world, &c_id, 1, nullptr));
    }

    void ask() {
        const auto [area, c_area] = parts.target();
        const Vec<N> point = random.point();
        const salvo_vec from = c(point), to{};
        std::vector<BodyId> out(3);
        compare_bodies("nearest", salvo_world_nearest(c_world, &from, 3000, 7, 3, &keys, &count),
                       world.nearest(std::span(out), point, 3000, 7));
        compare_bodies("within", salvo_world_bodies_within(c_world, &c_area, &keys, &count),
                       world.bodies_within(out, area));
        compare_bodies("blast", salvo_world_blast(c_world, &from, 2000, 7, &keys, &count),
                       world.blast(out, point, 2000, 7));
        bool clear = false;
        ok(salvo_world_sees(c_world, &from, &to, 1, 7, &clear));
        CHECK(clear == world.sees(point, {}, 7));

        salvo_shot ray = salvo_default_shot();
        ray.vel = from;
        std::vector<StrikeEvent<N>> hits;
        world.cast({.vel = point}, hits);
        for (StrikeEvent<N>& hit : hits) hit.shot.index = 0;
        const salvo_strike_event* c_hits = nullptr;
        ok(salvo_world_cast(c_world, &ray, 1, &c_hits, &count));
        compare("cast", c_hits, count, hits, same_strike<N>);

        const salvo_found* found = nullptr;
        const bool cancels = random.one_in(2);
        ok((cancels ? salvo_world_cancel : salvo_world_within)(c_world, &c_area, &found, &count));
        compare("found", found, count, cancels ? world.cancel(area) : world.within(area),
                [](const salvo_found& a, const LiveShot<N>& b) { return same(a.id, b.id); });
    }

    void draw() {
        const salvo_view view = salvo_default_view();
        const salvo_batch* batches = nullptr;
        ok(salvo_world_draw_batches(c_world, &view, &batches, &count));
        using Drawn = std::conditional_t<N == 2, salvo_drawn2, salvo_drawn3>;
        const auto same_drawn = [](const Drawn& a, const DrawnShot<N>& b) {
            return a.pos[1] == b.pos[1] && a.half[1] == b.half[1] && a.length == b.length && a.age == b.age &&
                   a.harmless == b.harmless && a.laser == b.laser && same(a.id, b.id);
        };
        compare("batches", batches, count, world.draw(drawing), [&](const salvo_batch& a, const Batch<N>& b) {
            compare("drawn", static_cast<const Drawn*>(a.shots), a.shot_count, b.shots, same_drawn);
            return a.look == b.look && a.laser_count == b.lasers.size();
        });
        std::vector<Sprite<N>> sprites, c_sprites(world.size());
        ok(salvo_world_draw(c_world, &view, c_sprites.data(), c_sprites.size() * sizeof(Sprite<N>), &count));
        world.draw(sprites);
        CHECK(c_sprites == sprites);
    }

    void tick() {
        change_bodies();
        for (int i = 0; i < 3; ++i) fire();
        const Events<N> events = world.tick();
        salvo_events got = salvo_default_events();
        ok(salvo_world_tick(c_world, &got));
        ask();  // the lists of the tick must outlast this
        compare("strikes", got.strikes, got.strike_count, events.strikes, same_strike<N>);
        compare("alarms", got.alarms, got.alarm_count, events.alarms, same_shot<N>);
        compare("endings", got.endings, got.ending_count, events.endings, [](const auto& a, const EndEvent<N>& b) {
            return same_shot(a.shot, b) && a.cause == static_cast<u32>(b.cause);
        });
        compare("clashes", got.clashes, got.clash_count, events.clashes, [](const auto& a, const auto& b) {
            return same_shot(a.shot, b.shot) && same_shot(a.other, b.other) && a.gone == b.gone &&
                   a.other_gone == b.other_gone && a.time == c(b.time);
        });
        compare("signals", got.sent_signals, got.sent_signal_count, events.sent_signals, [](auto& a, auto& b) {
            return a.name == b.name && a.pattern == b.pattern.key && a.owner == b.owner.key && a.data == b.data &&
                   same(a.pos, c(b.pos));
        });
        compare("overruns", got.overruns, got.overrun_count, events.overruns, [](const auto& a, const auto& b) {
            return a.pattern == b.pattern.key && a.line == b.line && a.cause == b.cause;
        });
        compare("entered", got.entered, got.entered_count, events.entered, same_region<N>);
        compare("exited", got.exited, got.exited_count, events.exited, same_region<N>);
        CHECK(got.refused == events.refused);
        strikes.insert(strikes.end(), events.strikes.begin(), events.strikes.end());
        draw();

        const salvo_handle all[] = {c_world, c_gun, c_trigger};
        u64 sum = 0;
        ok(salvo_checksum(all, 3, &sum));
        REQUIRE(sum == checksum(world, gun, trigger));
    }

    Twins<N> parts;
    decltype(parts.world)& random = parts.world;
    World<N> world;
    Emitter gun{{.rate = {1, 3}, .speed = 90, .spread = 40'000}};
    Trigger trigger;
    const salvo_fire weapon{sizeof weapon, 0, 0, 0, 1, 3, 0, 0, 0, 0, 90, 40'000, 0, false, 1, 0, 0, 0};
    const salvo_aim aim = salvo_default_aim();
    salvo_handle c_world = 0, c_gun = parts.own.make(salvo_emitter_create, &weapon, 0U),
                 c_trigger = parts.own.make(salvo_trigger_create);
    std::vector<BodyId> bodies;
    std::vector<StrikeEvent<N>> strikes;
    Drawing<N> drawing;
    std::set<std::string> seen;
    const u32* keys = nullptr;
    u32 count = 0;
};

template <std::size_t N>
void play_twin_worlds() {
    TwinWorlds<N> twins(N);
    twins.build_level();
    for (int i = 0; i < 8; ++i) twins.add_body();
    for (int tick = 0; tick < 150; ++tick) twins.tick();
    twins.world.set_pace(Fixed::ratio(5, 2));
    twins.world.clear();
    ok(salvo_world_set_pace(twins.c_world, 2.5));
    ok(salvo_world_clear(twins.c_world));
    twins.tick();
    CHECK(twins.seen == std::set<std::string>{"alarms", "batches", "blast", "cast", "clashes", "drawn", "endings",
                                              "found", "nearest", "strikes", "struck", "within"});

    salvo_world_state state = salvo_default_world_state();
    ok(salvo_world_get_state(twins.c_world, &state));
    CHECK((state.ticks == 151 && state.pace == 2.5 && state.capacity == 200 && state.bounds.max.y == 2500));
    CHECK((state.shots == twins.world.size() && state.ticks_due == twins.world.ticks_due()));
    i32 number = 0;
    ok(salvo_world_rng_range(twins.c_world, 0, 9999, &number, 1));
    CHECK(number == twins.world.rng().range(0, 9999));
    CHECK(c_snapshot({twins.parts.own.make(salvo_clone, twins.c_world)}) == snapshot(twins.world));
}

/// Gives both worlds a pane and two patches of ground.
void add_meshes(TwinWorlds<3>& twins) {
    const Vec<3> corners[] = {{-2000, -2000, 0}, {2000, -2000, 90}, {0, 2000, 0}};
    const salvo_vec c_corners[] = {c(corners[0]), c(corners[1]), c(corners[2])};
    const u32 indices[] = {0, 1, 2, 0, 0, 1}, layers[] = {7, 1};
    const std::uint8_t materials[] = {3, 4};
    const salvo_mesh_def def{sizeof def, 1, 1, SALVO_ROLE_WALL, 2, 2, layers, materials};
    const Result<u32> pane = twins.world.add_mesh(corners, indices, {1, 1, Role::wall, layers, materials});
    const char* warnings = nullptr;
    ok(salvo_world_add_mesh(twins.c_world, c_corners, 3, indices, 6, &def, &twins.count, &warnings));
    CHECK((twins.count == *pane && pane.warnings() == std::vector<std::string>{warnings}));

    const i32 heights[] = {0, 50, 100, 70, 20, 300};
    const salvo_vec given[] = {{-2000, -1500, -1000}, {2000, 3000, 0}, {3, 2, 0}};
    const salvo_mesh_def ground{sizeof ground, 5, 2, SALVO_ROLE_SENSOR, 0, 0, nullptr, nullptr};
    for (const bool y_up : {false, true}) {
        const HeightMap map{{-2000, -1500, -1000}, {2000, 3000}, {3, 2}, heights, y_up};
        const u32 number = *twins.world.add_height_map(map, y_up ? MeshSettings{5, 2, Role::sensor} : MeshSettings{});
        ok(salvo_world_add_height_map(twins.c_world, &given[0], &given[1], &given[2], heights, 6, y_up,
                                      y_up ? &ground : nullptr, &twins.count, &warnings));
        CHECK((twins.count == number && *warnings == 0));
    }
}

template <std::size_t N>
void play_a_servers_tick(TwinWorlds<N>& twins) {
    World<N>& world = twins.world;
    const salvo_world c_world = twins.c_world;
    salvo_world_state state = salvo_default_world_state();
    ok(salvo_world_get_state(c_world, &state));
    const u64 then = state.earliest_tick;
    CHECK(then == world.earliest_tick());
    world.clear();
    ok(salvo_world_clear(c_world));

    twins.parts.spawn();
    salvo_id c_id;
    const ShotId id = *world.spawn_as_of(then, twins.parts.last_shot, twins.parts.last_motion);
    ok(salvo_world_spawn_as_of(c_world, then, &twins.parts.c_shot, &twins.parts.c_motion, &c_id));
    salvo_packed packed;
    ok(salvo_world_pack(c_world, &c_id, &packed));
    CHECK(same_bytes(packed, world.pack(id)));
    ok(salvo_world_unpack(c_world, packed.bytes, packed.length, &c_id));
    CHECK(same(c_id, *world.unpack(world.pack(id))));

    const Vec<N> from = twins.random.point();
    const bool is_cone = twins.random.one_in(2);
    salvo_shot shot = salvo_default_shot();
    shot.pos = c(from);
    salvo_fire fire = salvo_default_fire();
    fire.volley = is_cone ? SALVO_VOLLEY_CONE : SALVO_VOLLEY_SPHERE;
    fire.angle = is_cone ? 30'000 : 0;
    fire.count = 9;
    fire.speed = 600;
    const salvo_emitter c_gun = twins.parts.own.make(salvo_emitter_create, &fire, 0U);
    Emitter gun({.pattern = is_cone ? Pattern(Cone{9, 30'000}) : Sphere{9}, .rate = {1, 1}, .speed = 600});
    std::vector<ShotId> pellets;
    gun.shoot(world, {.pos = from}, detail::AimIn<N>{}, true, world.rng(),
              [&](ShotId one, u32) { pellets.push_back(one); });
    const salvo_id* fired = nullptr;
    ok(salvo_world_shoot(c_world, &c_gun, 1, &shot, nullptr, &twins.aim, nullptr, nullptr));
    ok(salvo_world_fired(c_world, &fired, &twins.count));
    twins.compare("fired", fired, twins.count, pellets, [](salvo_id a, ShotId b) { return same(a, b); });
    for (u32 i = 0; i < twins.count; ++i) {
        CHECK(world.backdate(pellets[i], then));
        ok(salvo_world_backdate(c_world, &fired[i], then));
    }

    shot.vel = c(-from);
    std::vector<StrikeEvent<N>> hits;
    CHECK(world.cast_as_of(then, {.pos = from, .vel = -from}, hits));
    for (StrikeEvent<N>& hit : hits) hit.shot.index = 0;
    const salvo_strike_event* c_hits = nullptr;
    ok(salvo_world_cast_as_of(c_world, then, &shot, 1, &c_hits, &twins.count));
    twins.compare("cast as of", c_hits, twins.count, hits, same_strike<N>);

    std::vector<Exposure> reached;
    const salvo_exposure* c_reached = nullptr;
    ok(salvo_world_blast_exposure(c_world, &shot.pos, 2000, 7, &c_reached, &twins.count));
    twins.compare("exposure", c_reached, twins.count, world.blast(reached, from, 2000, 7),
                  [](const salvo_exposure& a, const Exposure& b) {
                      return a.body == b.body.key && a.distance == b.distance && a.share == c(b.share);
                  });
    twins.tick();
}

template <std::size_t N>
void play_twin_servers() {
    TwinWorlds<N> twins(N, 3);
    World<N>& world = twins.world;
    const salvo_world c_world = twins.c_world;
    for (int i = 0; i < 8; ++i) twins.add_body();
    if constexpr (N == 3) add_meshes(twins);

    salvo_target c_ball = salvo_default_target();
    Target<N> ball = Target<N>::ball({}, c_ball.radius = 700);
    c_ball.material = ball.surface.material = 3;
    const salvo_material_def plain = salvo_default_material_def(), wood{sizeof wood, 20'000, 40, true, 0.125, 0.75};
    CHECK((world.set_fixed({ball}) && world.set_material(0, {}) && world.watch(twins.bodies[0], ball, 4) &&
           world.set_material(3, {Fixed::ratio(1, 8), 20'000, Fixed::ratio(3, 4), 40})));
    ok(salvo_world_set_fixed(c_world, &c_ball, 1));
    ok(salvo_world_set_material(c_world, 0, &plain));
    ok(salvo_world_set_material(c_world, 3, &wood));
    ok(salvo_world_watch(c_world, twins.bodies[0].key, &c_ball, 4));
    for (int tick = 0; tick < 60; ++tick) play_a_servers_tick(twins);

    for (const char* const name : {"cast as of", "entered", "exited", "exposure", "fired"})
        CHECK(twins.seen.contains(name));
    const auto any = [&](auto is_wanted) { return std::ranges::any_of(twins.strikes, is_wanted); };
    CHECK(any([](const auto& strike) { return strike.late != 0 && strike.material == 3 && strike.thickness != 0; }));
    CHECK(any([](const auto& strike) { return strike.mesh == 2U; }) == (N == 3));

    bool watched = false;
    ok(salvo_world_unwatch(c_world, twins.bodies[0].key, &watched));
    CHECK((watched && world.unwatch(twins.bodies[0])));
    twins.tick();
}

}  // namespace

TEST_CASE("C: a server's meshes, materials, history, regions and packed shots are those of C++") {
    play_twin_servers<2>();
    play_twin_servers<3>();
}

TEST_CASE("C: a pattern plays on a plane in 3D as in C++") {
    TwinWorlds<3> twins(7);
    for (int i = 0; i < 8; ++i) twins.add_body();
    const std::string_view text = test::CGame::file;
    const salvo_program file = twins.parts.own.make(salvo_program_read, text.data(), text.size(), nullptr, 0U);
    const salvo_vec origin{70, 80, 90}, to{1, 2, 3};
    salvo_play_def def = salvo_default_play_def();
    def.plane = {{0, 3, 4}, {1, 0, 0}};
    const PatternId id =
        *twins.world.play(*script::read(text), "main", {70, 80, 90}, {.plane = {{0, 3, 4}, {1, 0, 0}}});
    ok(salvo_world_play(twins.c_world, file, "main", &origin, &def, nullptr, nullptr, 0, nullptr));
    for (int tick = 0; tick < 9; ++tick) twins.tick();
    CHECK(twins.seen.contains("signals"));

    CHECK((twins.world.move(id, {1, 2, 3}) && twins.world.update(id, [](PlaySettings& now) { now.plane.down.y = 5; })));
    ok(salvo_world_move_pattern(twins.c_world, id.key, &to));
    def = salvo_default_play_def();
    ok(salvo_world_get_pattern(twins.c_world, id.key, &def, nullptr));
    def.plane.down.y = 5;
    ok(salvo_world_set_pattern(twins.c_world, id.key, &def));
    salvo_vec place{};
    ok(salvo_world_pattern_position(twins.c_world, id.key, &place, nullptr));
    CHECK(same(place, c(*twins.world.position(id))));
    for (int tick = 0; tick < 3; ++tick) twins.tick();
}

TEST_CASE("C: a seeded world has the events and the checksum of C++") {
    play_twin_worlds<2>();
    play_twin_worlds<3>();
}

TEST_CASE("C: a world's defaults are those of C++") {
    test::CGame g;
    g.world_def = salvo_default_world_def();
    const salvo_world c_world = g.own.make(salvo_world_create, &g.world_def);
    ok(salvo_world_add(c_world, &g.dot, 1, &g.body_def, &g.body));
    ok(salvo_world_set_body(c_world, g.body, &g.body_state));
    ok(salvo_world_play(c_world, g.program, "main", &g.point, &g.play, nullptr, nullptr, 0, nullptr));
    World<2> world;
    CHECK(world.update(world.add(Target<2>{Span<2>::around({}, {})}), [](Body<2>& body) { body = {}; }));
    CHECK(world.play(*script::read(test::CGame::file), "main", {}));
    CHECK(c_snapshot({c_world}) == snapshot(world));
}

TEST_CASE("C: a world plays, reloads and restores patterns of both languages as in C++") {
    TwinWorlds<2> twins(5);
    World<2>& world = twins.world;
    test::CObjects& own = twins.parts.own;
    const salvo_world c_world = twins.c_world;
    for (int i = 0; i < 8; ++i) twins.add_body();
    const std::string text(test::CGame::file),
        longer = text + "pattern spin { repeat 60000 { repeat 60000 { turn 1 } } }";
    const std::string_view xml = test::CGame::xml;
    script::Program file = *script::read(text);
    const salvo_program c_file = own.make(salvo_program_read, text.data(), text.size(), nullptr, 0U),
                        c_longer = own.make(salvo_program_read, longer.data(), longer.size(), nullptr, 0U),
                        c_xml = own.make(salvo_program_read_bulletml, xml.data(), xml.size());
    ok(salvo_world_look(c_world, "rose", &twins.count));
    CHECK(twins.count == world.look("rose"));
    world.add_program(file, "boss.salvo");
    ok(salvo_world_add_program(c_world, c_file, "boss.salvo"));

    const BodyId boss = twins.bodies[0], other = twins.bodies[1], third = twins.bodies[2];
    const char* const key = "petals";
    const double value = 3;
    const salvo_vec origin{70, 80, 0};
    salvo_play_def def{sizeof def,
                       boss.key,
                       other.key,
                       third.key,
                       7,
                       1000,
                       30,
                       true,
                       true,
                       false,
                       0.5,
                       99,
                       {0, boss.key, 0},
                       {{1, 0, 0}, {0, 1, 0}},
                       0};
    const PlaySettings settings{boss, other, third, 7, 99, 1000, Fixed::ratio(1, 2), true, false, 30, {BodyId{}, boss}};
    const PatternId ring = *world.play(file, "main", boss, settings, {{key, Fixed{3}}}),
                    seeds = *world.play(*bulletml::read(xml), "", {70, 80}, settings);
    salvo_pattern_id ids[2];
    ok(salvo_world_play(c_world, c_file, "main", nullptr, &def, &key, &value, 1, &ids[0]));
    ok(salvo_world_play(c_world, c_xml, "", &origin, &def, nullptr, nullptr, 0, &ids[1]));
    CHECK((ids[0] == ring.key && ids[1] == seeds.key));
    for (int tick = 0; tick < 9; ++tick) twins.tick();

    CHECK((world.set_parameter(ring, key, Fixed{2}) && world.signal(ring, "go") && world.move(ring, {70, 80}) &&
           world.turn(ring, 5000) && world.update(seeds, [](PlaySettings& now) { now.paused = true; })));
    ok(salvo_world_set_parameter(c_world, ring.key, key, 2));
    ok(salvo_world_signal(c_world, &ring.key, "go", 0, nullptr));
    ok(salvo_world_move_pattern(c_world, ring.key, &origin));
    ok(salvo_world_turn_pattern(c_world, ring.key, 5000));
    def = salvo_default_play_def();
    ok(salvo_world_get_pattern(c_world, seeds.key, &def, nullptr));
    def.paused = true;
    ok(salvo_world_set_pattern(c_world, seeds.key, &def));
    salvo_vec place{};
    bool flags[3] = {};
    ok(salvo_world_pattern_position(c_world, ring.key, &place, &flags[0]));
    CHECK(same(place, origin));
    twins.tick();

    const salvo_world_def plain = salvo_default_world_def();
    const salvo_world fresh = own.make(salvo_world_create, &plain);
    const std::vector<std::byte> saved = snapshot(world);
    ok(salvo_world_add_program(fresh, c_xml, ""));
    CHECK(salvo_restore(&fresh, 1, saved.data(), saved.size()) == SALVO_ERROR_INPUT);
    CHECK(std::string_view(salvo_error()).find("boss.salvo") != std::string_view::npos);
    ok(salvo_world_add_program(fresh, c_file, "boss.salvo"));
    ok(salvo_restore(&fresh, 1, saved.data(), saved.size()));
    ok(salvo_world_clear(c_world));
    ok(salvo_assign(c_world, fresh));
    REQUIRE(restore(saved, world));  // which gives it the same order of drawing
    twins.tick();

    CHECK((world.reload(file, script::read(longer)) && world.play(file, "spin", {70, 80}) && world.signal("go") &&
           world.stop(seeds)));
    def = salvo_default_play_def();
    ok(salvo_world_reload(c_world, c_file, c_longer));
    ok(salvo_world_play(c_world, c_file, "spin", &origin, &def, nullptr, nullptr, 0, nullptr));
    ok(salvo_world_signal(c_world, nullptr, "go", 0, &flags[1]));
    ok(salvo_world_stop(c_world, seeds.key, &flags[2]));
    for (int tick = 0; tick < 9; ++tick) twins.tick();
    CHECK((flags[0] && flags[1] && flags[2] && twins.seen.contains("signals") && twins.seen.contains("overruns")));

    const char* const* names = nullptr;
    ok(salvo_world_looks(c_world, &names, &twins.count));
    CHECK(std::vector<std::string>(names, names + twins.count) == std::vector<std::string>{"rose", "seed"});
}

TEST_CASE("C: a file asks for its imports a level at a time, and its values, styles and emitters reach the game") {
    const std::string_view text = R"(import "lib/a"
import "b"
pattern main { on "hurt" with n { start { signal "foe" with n, wait 2 } }, facing 0 { fire seed }, wait 9 })";
    const std::string_view a = "import \"c\"\nshot seed { damage 2.5, scale 3 }", c_text = "value damage";
    const salvo_file files[] = {
        {"lib/a", a.data(), a.size()}, {"b", nullptr, 0}, {"lib/c", c_text.data(), c_text.size()}};
    test::CGame g;
    const auto missing_with = [&](u32 given) {
        const salvo_status status =
            salvo_program_read_files(text.data(), text.size(), files, given, nullptr, 0, &g.names, &g.count, &g.made);
        CHECK((status == SALVO_OK) == (g.count == 0));
        return std::vector<std::string>(g.names, g.names + g.count);
    };
    CHECK(missing_with(0) == std::vector<std::string>{"lib/a", "b"});
    CHECK(missing_with(2) == std::vector<std::string>{"lib/c"});
    CHECK(std::string_view(salvo_error()).starts_with(R"(in "lib/a", line 1, column 8: there is no file "lib/c")"));
    REQUIRE(missing_with(3).empty());

    const salvo_world world = g.own.make(salvo_world_create, &g.world_def);
    ok(salvo_world_play(world, g.made, "main", &g.point, &g.play, nullptr, nullptr, 0, nullptr));
    ok(salvo_world_signal(world, nullptr, "hurt", 7.5, nullptr));
    ok(salvo_world_tick(world, &g.events));
    ok(salvo_world_draw_batches(world, &g.view, &g.batches, &g.count));
    CHECK((g.count == 1 && g.batches[0].styles[0].scale == 3));
    REQUIRE((g.events.sent_signal_count == 1 && g.events.sent_signals[0].value == 7.5));

    salvo_body_id foe = 0;
    g.dot.layers = 0;
    ok(salvo_world_add(world, &g.dot, 1, nullptr, &foe));
    ok(salvo_world_give_body(world, &g.events.sent_signals[0].emitter, foe));
    ok(salvo_world_clear(world));
    ok(salvo_world_tick(world, &g.events));
    REQUIRE(g.events.ending_count == 1);
    ok(salvo_values_get(&g.events.endings[0].shot.values, "Damage", &g.value));
    CHECK(g.value == 2.5);
    ok(salvo_world_tick(world, &g.events));
    CHECK((g.events.departed_count == 1 && g.events.departed[0] == foe));
}
