// Rays through a level of triangles, beside Embree and Bullet. Each finds the nearest hit, with its place and normal.
#include "../tests/support/meshes.hpp"
#include "support/bench.hpp"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <embree3/rtcore.h>

#include <cmath>

namespace bench {
namespace {

constexpr i32 metre = 1000;

/// Hills with a crate for every 24 cells, and 20,000 rays of up to 200 metres from a man's height above them.
struct Landscape {
    test::Mesh mesh;
    std::vector<Shot<3>> rays;

    explicit Landscape(u32 triangles) {
        const auto cells = static_cast<i32>(std::sqrt(triangles * 0.4));
        const auto height = [](double x, double y) {
            return static_cast<i32>(4 * metre * std::sin(x / 13) * std::cos(y / 17));
        };
        Rng rng(1);
        const auto on_ground = [&](i32 above) {
            const i32 x = rng.range(0, cells), y = rng.range(0, cells);
            return Vec<3>{x * metre, y * metre, height(x, y) + above};
        };
        mesh.add_ground(cells, metre, height);
        while (mesh.triangles.size() < std::size_t{3} * triangles)
            mesh.add_box(
                Span<3>::around(on_ground(0), {rng.range(200, 900), rng.range(200, 900), rng.range(300, 1'500)}));
        while (rays.size() < 20'000) {
            const Vec<2> way = sim::polar(rng.range(0, full_turn), 200 * metre);
            rays.push_back({.pos = on_ground(1'700), .vel = {way.x, way.y, rng.range(-20 * metre, 20 * metre)}});
        }
    }

    void play(benchmark::State& state, auto hits) const {
        for ([[maybe_unused]] auto round : state) {
            state.counters["strikes"] = timed(state, [&] {
                u32 strikes = 0;
                for (const Shot<3>& ray : rays) strikes += hits(ray);
                return strikes;
            });
        }
    }
};

float metres(i32 length) { return static_cast<float>(length) / metre; }

auto salvo_rays(u32 triangles) {
    return [=](benchmark::State& state) {
        const Landscape land(triangles);
        World<3> world;
        if (!land.mesh.add_to(world)) state.SkipWithError("the mesh is refused");
        Vec<3> last;
        land.play(state, [&](const Shot<3>& ray) {
            return world.cast(ray, [&](const StrikeEvent<3>& strike) { last = strike.pos; });
        });
        benchmark::DoNotOptimize(last);
    };
}

auto embree_rays(u32 triangles) {
    return [=](benchmark::State& state) {
        const Landscape land(triangles);
        std::vector<float> corners;
        for (const Vec<3> corner : land.mesh.corners)
            corners.insert(corners.end(), {metres(corner.x), metres(corner.y), metres(corner.z)});
        corners.push_back(0);  // it reads 16 bytes at a time
        RTCDevice device = rtcNewDevice("threads=1");
        RTCScene scene = rtcNewScene(device);
        RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, corners.data(), 0, 12,
                                   land.mesh.corners.size());
        rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, land.mesh.triangles.data(), 0, 12,
                                   land.mesh.triangles.size() / 3);
        rtcCommitGeometry(mesh);
        rtcAttachGeometry(scene, mesh);
        rtcCommitScene(scene);
        land.play(state, [&](const Shot<3>& ray) {
            RTCIntersectContext context;
            rtcInitIntersectContext(&context);
            RTCRayHit query{};
            query.ray = {metres(ray.pos.x),
                         metres(ray.pos.y),
                         metres(ray.pos.z),
                         0,
                         metres(ray.vel.x),
                         metres(ray.vel.y),
                         metres(ray.vel.z),
                         0,
                         1,
                         UINT32_MAX,
                         0,
                         0};
            query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
            rtcIntersect1(scene, &context, &query);
            return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
        });
        rtcReleaseGeometry(mesh);
        rtcReleaseScene(scene);
        rtcReleaseDevice(device);
    };
}

struct NearestTriangle : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3& /*normal*/, btScalar fraction, int /*part*/, int /*triangle*/) override {
        return fraction;
    }
};

auto bullet_rays(u32 triangles) {
    return [=](benchmark::State& state) {
        const Landscape land(triangles);
        const auto point = [](Vec<3> v) { return btVector3(metres(v.x), metres(v.y), metres(v.z)); };
        const auto corner = [&](std::size_t i) { return point(land.mesh.corners[land.mesh.triangles[i]]); };
        btTriangleMesh mesh;
        for (std::size_t i = 0; i < land.mesh.triangles.size(); i += 3)
            mesh.addTriangle(corner(i), corner(i + 1), corner(i + 2));
        btBvhTriangleMeshShape shape(&mesh, true);
        land.play(state, [&](const Shot<3>& ray) {
            NearestTriangle hit(point(ray.pos), point(ray.pos + ray.vel));
            shape.performRaycast(&hit, hit.m_from, hit.m_to);
            return hit.m_hitFraction < 1;
        });
    };
}

const Rows rows([] {
    for (const u32 triangles : {100'000U, 1'000'000U}) {
        const Row row{"rays through triangles", triangles, 5};
        add(row, "salvo", salvo_rays(triangles));
        add(row, "Embree", embree_rays(triangles));
        add(row, "Bullet", bullet_rays(triangles));
    }
});

}  // namespace
}  // namespace bench
