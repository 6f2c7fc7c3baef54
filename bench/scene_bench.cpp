// Scenes: the nearest target, rays through a level, and long shots. Each is timed again at ten times the size.
#include "support/scene.hpp"

#include <box2d/box2d.h>

#include <cmath>

namespace bench {
namespace {

constexpr i32 px = 256, tile = 32 * px;

/// Half the side of a square that has `area` square pixels for each of `count` things.
i32 reach_for(u32 count, double area) { return static_cast<i32>(std::sqrt(count * area) * px / 2); }

std::vector<Target<2>> balls(u32 count, i32 reach) {
    Rng rng(2);
    std::vector<Target<2>> targets;
    while (targets.size() < count) targets.push_back(Target<2>::ball(scatter<2>(rng, reach), 12 * px));
    return targets;
}

u32 nearest_by_scan(const std::vector<Vec<2>>& centers, Vec<2> point) {
    i64 least = INT64_MAX;
    u32 found = 0;
    for (u32 i = 0; i < centers.size(); ++i) {
        const i64 x = centers[i].x - point.x, y = centers[i].y - point.y;
        if (x * x + y * y >= least) continue;
        least = x * x + y * y;
        found = i;
    }
    return found;
}

/// A thousand seekers each find their nearest enemy. Indexing the enemies is on the clock.
auto seek(u32 enemies, bool by_scan) {
    return [=](benchmark::State& state) {
        const i32 reach = reach_for(enemies, 5'000);
        const std::vector<Target<2>> targets = balls(enemies, reach);
        std::vector<Vec<2>> centers(enemies);
        for (u32 i = 0; i < enemies; ++i) centers[i] = targets[i].box.min;
        Scene<2> scene;
        Rng rng(1);
        Digest digest;
        for ([[maybe_unused]] auto round : state) {
            digest.add(timed(state, [&] {
                if (!by_scan) scene.set_targets(targets);
                u64 sum = 0;
                for (int i = 0; i < 1'000; ++i) {
                    const Vec<2> point = scatter<2>(rng, reach);
                    sum += by_scan ? nearest_by_scan(centers, point) : scene.nearest(point, INT32_MAX).value_or(0);
                }
                return sum;
            }));
        }
        digest.publish(state);
    };
}

/// A square map with one tile in twenty solid, and 10,000 rays that each run for 40 tiles from an open one.
struct Level {
    i32 side;
    std::vector<std::uint8_t> kinds;
    std::vector<Target<2>> walls;
    std::vector<Shot<2>> rays;

    explicit Level(u32 cells) : side(static_cast<i32>(std::sqrt(cells))) {
        Rng rng(3);
        for (i32 i = 0; i < side * side; ++i) {
            const Vec<2> corner{i % side * tile, i / side * tile};
            if (kinds.emplace_back(rng.below(20) == 0) != 0)
                walls.push_back({.box = {corner, corner + Vec<2>{tile, tile}}, .role = Role::wall});
        }
        while (rays.size() < 10'000) {
            const Vec<2> from = scatter<2>(rng, side * tile / 2 - 1, side * tile / 2);
            const i32 cell = from.y / tile * side + from.x / tile;
            if (kinds[static_cast<std::size_t>(cell)] == 0)
                rays.push_back({.pos = from, .vel = sim::polar(rng.range(0, full_turn), 40 * tile)});
        }
    }

    void play(benchmark::State& state, auto strikes_of) const {
        for ([[maybe_unused]] auto round : state) {
            state.counters["strikes"] = timed(state, [&] {
                u32 strikes = 0;
                for (const Shot<2>& ray : rays) strikes += strikes_of(ray);
                return strikes;
            });
        }
    }
};

auto cast_rays(u32 cells, bool as_tiles) {
    return [=](benchmark::State& state) {
        const Level level(cells);
        Scene<2> scene;
        if (!as_tiles)
            scene.set_fixed(level.walls);
        else if (!scene.set_tiles({}, {tile, tile}, {level.side, level.side}, level.kinds))
            state.SkipWithError("the map is refused");
        Strike<2> last;
        level.play(state,
                   [&](const Shot<2>& ray) { return cast(ray, scene, [&](const Strike<2>& hit) { last = hit; }); });
        benchmark::DoNotOptimize(last);
    };
}

struct ClosestHit : b2RayCastCallback {
    b2Vec2 point{0, 0}, normal{0, 0};
    u32 strikes = 0;

    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& at, const b2Vec2& out, float fraction) override {
        point = at;
        normal = out;
        strikes = 1;
        return fraction;
    }
};

auto box2d_rays(u32 cells) {
    return [=](benchmark::State& state) {
        const auto metres = [](Vec<2> v) {
            return b2Vec2(static_cast<float>(v.x) / tile, static_cast<float>(v.y) / tile);
        };
        const Level level(cells);
        b2World world({0, 0});
        const b2BodyDef still;
        b2Body* const body = world.CreateBody(&still);
        for (const Target<2>& wall : level.walls) {
            b2PolygonShape box;
            box.SetAsBox(0.5F, 0.5F, metres(wall.box.min) + b2Vec2(0.5F, 0.5F), 0);
            body->CreateFixture(&box, 0);
        }
        level.play(state, [&](const Shot<2>& ray) {
            ClosestHit hit;
            world.RayCast(&hit, metres(ray.pos), metres(ray.pos + ray.vel));
            return hit.strikes;
        });
    };
}

/// Shots 6 pixels wide, among one enemy for every fifty of them.
auto fly_among_enemies(u32 count, i32 length) {
    return [=](benchmark::State& state) {
        const i32 reach = reach_for(count, 3'000);
        const std::vector<Target<2>> targets = balls(count / 50, reach);
        Shots<2> shots(count);
        Rng rng(1);
        const auto refill = [&] {
            while (shots.size() < count)
                shots.spawn({.pos = scatter<2>(rng, reach),
                             .vel = scatter<2>(rng, 4 * px),
                             .radius = 3 * px,
                             .length = length});
        };
        const auto tick = [&] {
            shots.step(Aabb{}.grown(reach));
            return shots.collide(targets).size();
        };
        for (int warm = 0; warm < 20; ++warm) {
            refill();
            tick();
        }
        for ([[maybe_unused]] auto round : state) {
            refill();
            timed(state, tick);
        }
    };
}

const Rows rows([] {
    for (const u32 enemies : {3'000U, 30'000U}) {
        const Row row{"nearest target", enemies, 10};
        add(row, "salvo", seek(enemies, false));
        add(row, "a scan", seek(enemies, true));
    }
    for (const bool as_tiles : {true, false}) {
        for (const u32 cells : {40'000U, 400'000U}) {
            const Row row{as_tiles ? "rays through tiles" : "rays through fixed boxes", cells, 5};
            add(row, "salvo", cast_rays(cells, as_tiles));
            add(row, "Box2D", box2d_rays(cells));
        }
    }
    for (const u32 count : {20'000U, 200'000U}) {
        const Row row = row_of("long shots", count);
        add(row, "salvo", fly_among_enemies(count, 16 * px));
        add(row, "round shots", fly_among_enemies(count, 0));
    }
});

}  // namespace
}  // namespace bench
