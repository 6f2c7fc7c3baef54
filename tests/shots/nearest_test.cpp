// The nearest bodies are those that sorting them all would give, however they are spread.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/scene.hpp>

#include <algorithm>

namespace {

using namespace salvo;

/// Balls and boxes in a few clumps, nearly all on one layer.
template <std::size_t N>
std::vector<Target<N>> clumps(test::World<N>& world, u32 count, i32 size) {
    const Vec<N> middles[] = {world.point(), world.point(), world.point()};
    const u32 clump_count = 1 + world.below(3);
    const i32 width = size >> world.below(8), least = world.one_in(3) ? 0 : width / 8 + 1;
    const bool layered = world.one_in(2);
    std::vector<Target<N>> all(count);
    for (Target<N>& target : all) {
        const Vec<N> middle = middles[world.below(clump_count)];
        target = Target<N>::ball(middle + world.vec(width), least + static_cast<i32>(world.below(3)));
        if (world.one_in(4))
            target.box = target.box.grown(static_cast<i32>(world.below(1 + static_cast<u64>(width) / 8)));
        if (world.one_in(4)) target.moved = world.vec(width / 8);
        if (world.one_in(9)) target.role = Role::wall;
        if (layered) target.layers = world.one_in(50) ? world.below(8) : 1;
    }
    return all;
}

template <std::size_t N>
void try_nearest(u64 seed) {
    const i32 size = seed % 3 == 0 ? 200 : seed % 3 == 1 ? 1'000'000 : 1'500'000'000;
    test::World<N> world(seed, size, seed % 5 == 0);
    Scene<N> scene;
    const u32 moving = seed % 16 == 1 ? 4'500 : world.below(300), fixed = world.one_in(2) ? world.below(200) : 0;
    scene.set_targets(clumps(world, moving, size));
    scene.set_fixed(clumps(world, fixed, size));
    if (world.one_in(2)) {
        const Vec<N> offset = world.point();
        REQUIRE(scene.scroll(offset, world.vec(9)));
    }

    for (int query = 0; query < 20; ++query) {
        const Vec<N> point = world.one_in(3) && moving != 0 ? scene.target(world.below(moving)).box.min : world.point();
        const i32 reach = world.one_in(2) ? INT32_MAX : static_cast<i32>(world.below(static_cast<u64>(size)));
        const u32 layers = world.one_in(2) ? all_layers : world.below(8), every = 1 + world.below(4);
        const auto accept = [&](u32 index) { return index % every == 0; };

        std::vector<std::pair<u64, u32>> wanted;
        for (u32 index = 0; index < moving + fixed; ++index) {
            const Target<N> target = scene.target(index);
            const u64 distance = detail::squared_distance(point, target.box);
            if (target.role == Role::body && (target.layers & layers) != 0 && accept(index) &&
                distance <= static_cast<u64>(i64{reach} * reach))
                wanted.emplace_back(distance, index);
        }
        std::ranges::sort(wanted);
        std::vector<u32> room(world.one_in(2) ? 1 : 1 + world.below(80));
        wanted.resize(std::min(wanted.size(), room.size()));
        REQUIRE(std::ranges::equal(scene.nearest(room, point, reach, layers, accept), wanted, {}, {},
                                   &std::pair<u64, u32>::second));
    }
}

TEST_CASE("The nearest bodies are found in far clumps, and on rare layers") {
    for (u64 seed = 0; seed < 90; ++seed) {
        CAPTURE(seed);
        try_nearest<2>(seed);
        try_nearest<3>(seed);
    }
}

}  // namespace
