// Triangles against the exact hull of reference/convex_touch.hpp, which shares no method with the library.
#include "support/test.hpp"

#include "reference/convex_touch.hpp"
#include "support/meshes.hpp"

using namespace salvo;
using test::boundless, test::cast, test::Mesh, test::within;

namespace {

namespace hull = test::reference::hull;

/// A shot's step against one triangle, in exact fractions. Its length is along x, if it has one.
hull::Pair exact_pair(const Shot<3>& shot, std::span<const Vec<3>> corners) {
    const auto point = [](Vec<3> v) { return hull::Point{hull::whole(v.x), hull::whole(v.y), hull::whole(v.z)}; };
    hull::Cloud region;
    for (const Vec<3> corner : corners) region.push_back(point(corner));
    for (std::size_t k = 0; k < 3; ++k) {
        Vec<3> low, high;
        low[k] = -std::max(shot.half[k], shot.radius == 0 ? 1 : 0) - (k == 0 ? shot.length / 2 : 0);
        high[k] = shot.half[k] + (k == 0 ? shot.length / 2 : 0);
        region = hull::sums(region, {point(low), point(high)});
    }
    return {3, region, point(shot.pos), point(shot.vel), shot.radius};
}

}  // namespace

TEST_CASE("A shot of any shape meets just the triangles that exact fractions say, and when") {
    Rng rng(1);
    int met = 0, missed = 0;
    for (int round = 0; round < 120; ++round) {
        const i32 size = std::array{4, 12, 3'000, 1 << 25}[static_cast<std::size_t>(round % 4)];
        const Vec<3> middle = within(rng, round % 3 == 0 ? 1 << 30 : size);
        Mesh mesh;
        for (u32 i = 0; i < 12; ++i) {
            mesh.corners.push_back(middle + within(rng, size));
            mesh.triangles.push_back(i);
        }
        World<3> world(boundless);
        const Result<u32> added = mesh.add_to(world, {.role = Role::sensor});
        if (!added.warnings().empty()) continue;
        for (int kind = 0; kind < 5; ++kind) {
            Shot<3> shot{.pos = middle + within(rng, size), .vel = within(rng, 3 * size)};
            if (kind == 1 || kind == 4) shot.radius = rng.range(1, size / 4 + 1);
            if (kind == 2) shot.half = {rng.range(0, size / 4), 0, rng.range(0, size / 4)};
            if (kind == 3)
                shot = {.pos = shot.pos, .vel = {shot.vel.x | 1, 0, 0}, .length = 2 * rng.range(1, size / 4)};
            if (kind == 4 && round % 2 == 0) shot.vel = {};
            const std::vector<StrikeEvent<3>> strikes = cast(world, shot);
            for (u32 triangle = 0; triangle < 4; ++triangle) {
                const hull::Pair pair = exact_pair(shot, std::span(mesh.corners).subspan(3 * triangle, 3));
                const auto strike = std::ranges::find(strikes, triangle, &StrikeEvent<3>::part);
                INFO(round << " " << kind << " " << triangle);
                REQUIRE((strike != strikes.end()) == pair.meets());
                ++(strike != strikes.end() ? met : missed);
                if (strike != strikes.end()) REQUIRE(pair.enters_at(hull::whole(strike->time.raw())));
            }
        }
    }
    CHECK((met > 200 && missed > 200));
}
