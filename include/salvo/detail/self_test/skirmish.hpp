// A scene that uses what a shooter's server does: meshes, materials, history, regions, packed shots and blasts.
#pragma once

#include "../../world.hpp"
#include "events.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It is a template, so that only a file that plays it compiles it.
template <std::size_t N>
struct SkirmishScene {
    static constexpr u8 earth = 1, wood = 2, glass = 3;

    World<N> world{{.capacity = 256, .bounds = Span<N>{}.grown(30'000), .seed = 26, .history = 5}};
    std::vector<BodyId> soldiers;
    Emitter shotgun{{.pattern = Cone{5, 12_deg}, .rate = {1, 7}, .speed = 2'500}};
    Emitter mine{{.pattern = Sphere{9}, .rate = {1, 30}, .speed = 120}};
    u64 events = 0;  ///< A hash of all that has been reported.

    static constexpr auto salvo_fields() { return "world soldiers shotgun mine events"; }
    friend bool operator==(const SkirmishScene&, const SkirmishScene&) = default;

    SkirmishScene() {
        i32 heights[15 * 15];
        for (i32& height : heights) height = world.rng().range(-700, 0);
        const HeightMap ground{{-21'000, -21'000, 0}, {3'000, 3'000}, {15, 15}, heights};
        note(*world.add_height_map(ground, {.material = earth}));
        // A wedge of wood, and a pane.
        const Vec<N> corners[] = {{2'000, -6'000, -900}, {2'600, -6'100, -900},  {3'500, 7'000, -900},
                                  {2'900, 900, 5'000},   {-4'000, -9'000, -900}, {-5'000, 9'000, -900},
                                  {-4'300, 0, 6'000}};
        const u8 materials[] = {wood, wood, wood, wood, glass};
        note(
            *world.add_mesh(corners, {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3, 4, 5, 6}, {.triangle_materials = materials}));
        world.set_material(earth, {.glance = 9_deg});
        world.set_material(wood, {.resistance = Fixed{3}});
        world.set_material(glass, {.resistance = Fixed{9}, .sheet = 8});

        for (i32 i = 0; i < 3; ++i) {
            Target<N> chest = Target<N>::capsule({8'000, 0, 300}, {8'000, 0, 1'400}, 500);
            chest.surface.material = i == 0 ? wood : 0;
            soldiers.push_back(world.add({chest, Target<N>::ball({8'000, 0, 2'000}, 300)}));
            world.watch(soldiers.back(), Target<N>::ball({}, 4'000), static_cast<u32>(i));
        }
    }

    void tick() {
        const auto now = static_cast<i32>(world.ticks());
        for (i32 i = 0; const BodyId soldier : soldiers) {
            world.move(soldier, {8'000 + 1'500 * i, (now * 90 + 2'000 * i) % 8'000 - 4'000, 850});
            ++i;
        }
        fire(now);

        const Events<N> all = world.tick();
        for (const StrikeEvent<N>& strike : all.strikes)
            note(strike.shot.index, strike.body.key, strike.mesh.value_or(9), strike.part, strike.time.raw(),
                 strike.pos, strike.exit.value_or(Vec<N>{}), strike.thickness, strike.late);
        for (const RegionEvent<N>& entry : all.entered)
            for (const std::byte byte : entry.packed) note(static_cast<u8>(byte));
        for (const RegionEvent<N>& exit : all.exited) note(exit.body.key, exit.shot.index);
        if (!all.entered.empty() && now % 5 == 0) note(static_cast<bool>(world.unpack(all.entered[0].packed)));

        std::vector<Exposure> hurt;
        if (now % 50 == 0) world.blast(hurt, {0, now * 40 - 6'000, 900}, 12'000);
        for (const Exposure& one : hurt) note(one.body.key, one.share.raw(), one.distance);
    }

private:
    void fire(i32 now) {
        const std::array gravity{Fixed{}, Fixed{}, Fixed{-3}};
        const u64 seen = greater(world.earliest_tick(), world.ticks() - lesser<u64>(world.ticks(), 3));
        shotgun.shoot(world, {.pos = {-12'000, now % 60 * 100 - 3'000, 1'200}, .life = 40}, Aim3::basis({1, 0, 0}),
                      true, world.rng(), Motion<N>{.accel = gravity},
                      [&](ShotId id, u32) { world.backdate(id, seen); });
        mine.shoot(world, {.pos = {-1'000, 0, 2'500}, .life = 150, .radius = now % 60 * 2},
                   Aim3::basis({1, 2, now % 7}), true, world.rng(),
                   Motion<N>{.accel = gravity, .restitution = Fixed::ratio(1, 3), .friction = Fixed::ratio(1, 2)});
    }

    void note(const auto&... values) { (mix_into(events, values), ...); }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
