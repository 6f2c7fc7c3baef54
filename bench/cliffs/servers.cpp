// Cliffs in a shooter's server.
#include "../../tests/support/meshes.hpp"
#include "cliffs.hpp"

#include <salvo/script.hpp>

#include <cmath>
#include <cstdlib>

namespace cliffs {
namespace {

constexpr i32 metre = 1000;
constexpr WorldSettings<3> outdoors{.bounds = Span<3>{}.grown(1 << 29)};

void expect(const auto& result) {
    if (!result) std::abort();
}

i32 hills(double x, double y) { return static_cast<i32>(4 * metre * std::sin(x / 5) * std::cos(y / 7)); }

Vec<3> above(i32 side, i32 height) { return {rng.range(0, side), rng.range(0, side), height}; }

Shot<3> bullet(i32 side) {
    const Vec<2> way = sim::polar(rng.range(0, full_turn), 12 * metre);
    return {.pos = above(side, 4 * metre + 500), .vel = {way.x, way.y, -rng.range(0, 6 * metre)}};
}

/// A tick of 1,000 fresh bullets.
double tick_seconds(World<3>& server, i32 side, i32 length = 0) {
    const auto refill = [&] {
        server.clear();
        for (Shot<3> shot; server.size() < 1'000; server.spawn(shot)) (shot = bullet(side)).length = length;
    };
    return least_seconds(refill, [&] { server.tick(); });
}

std::vector<test::Mesh> props(std::size_t count) {
    std::vector<test::Mesh> all(count);
    for (test::Mesh& prop : all) prop.add_box(Span<3>::around(above(300 * metre, 4 * metre), {500, 500, 900}));
    return all;
}

double adding_props(bool hard) {
    const std::vector<test::Mesh> all = props(hard ? 10'000 : 1'000);
    World<3> server;
    return least_seconds([&] { server = World<3>(); },
                         [&] {
                             for (const test::Mesh& prop : all) expect(prop.add_to(server));
                         });
}

double shots_among_props(bool hard) {
    World<3> server(outdoors);
    test::Mesh all;
    for (const test::Mesh& prop : props(5'000))
        hard ? expect(prop.add_to(server)) : static_cast<void>(all.add_box({prop.corners[0], prop.corners[7]}));
    expect(all.add_to(server));
    return tick_seconds(server, 300 * metre);
}

double finer_ground(bool hard, i32 length) {
    const i32 parts = hard ? 5 : 1;
    World<3> server(outdoors);
    expect(test::Mesh()
               .add_ground(100 * parts, metre / parts, [&](double x, double y) { return hills(x / parts, y / parts); })
               .add_to(server));
    return tick_seconds(server, 100 * metre, length);
}
double bullets_over_finer_ground(bool hard) { return finer_ground(hard, 0); }
double arrows_over_finer_ground(bool hard) { return finer_ground(hard, 700); }

double blast_behind_hill(bool hard) {
    World<3> server(outdoors);
    const auto ridge = [&](i32 x, i32 y) {
        return (hard ? 2 * metre : 0) / (1 + (x - 20) * (x - 20) / 9) + x * y % 50;
    };
    expect(test::Mesh().add_ground(40, 500, ridge).add_to(server));
    for (i32 y = 5 * metre; y < 15 * metre; y += metre)
        server.add(Target<3>::capsule({15 * metre, y, 600}, {15 * metre, y, 1'600}, 300));
    std::vector<Exposure> hurt;
    return least_seconds([] {}, [&] { server.blast(hurt, {5 * metre, 10 * metre, 600}, 15 * metre); });
}

double more_players(bool hard) {
    const i32 side = (hard ? 1'580 : 500) * metre;
    World<3> server({.bounds = outdoors.bounds, .history = 8});
    for (int i = 0; i < (hard ? 640 : 64); ++i)
        server.watch(server.add(Target<3>::ball(above(side, 4 * metre), 500)), Target<3>::ball({}, 20 * metre), 6);
    const auto fire = [&] {
        for (int i = 0; i < (hard ? 100 : 10); ++i) {
            Shot<3> shot = bullet(side);
            shot.life = 30;
            expect(server.spawn_as_of(server.earliest_tick(), shot));
        }
    };
    for (int tick = 0; tick < 30; ++tick) {
        fire();
        server.tick();
    }
    return least_seconds(fire, [&] { server.tick(); });
}

template <std::size_t N>
double pattern_seconds() {
    World<N> game({.bounds = Span<N>{}.grown(300 * px)});
    expect(game.play(*script::read("pattern main { repeat every 2 { turn 7, ring 20 { fire at speed 1.5, "
                                   "fire at speed 1 { curve 0.3, life 250 } } } }"),
                     "main", Vec<N>{}));
    for (int tick = 0; tick < 250; ++tick) game.tick();
    return least_seconds([] {},
                         [&] {
                             for (int tick = 0; tick < 10; ++tick) game.tick();
                         });
}
double pattern_on_plane(bool hard) { return hard ? pattern_seconds<3>() : pattern_seconds<2>(); }

}  // namespace

std::vector<Row> server_rows() {
    return {
        {"adding ten times the meshes", adding_props, 20},
        {"shots among 5,000 meshes, against one of them all", shots_among_props, 3},
        {"bullets over ground with 25 times the triangles", bullets_over_finer_ground, 3},
        {"arrows over ground with 25 times the triangles", arrows_over_finer_ground, 10},
        {"a blast behind a hill, against one in the open", blast_behind_hill, 10},
        {"ten times the players, with regions and lag", more_players, 20},
        {"a pattern on a plane, against the same in 2D", pattern_on_plane, 30},
    };
}

}  // namespace cliffs
