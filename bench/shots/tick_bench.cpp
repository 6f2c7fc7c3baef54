// `step`, alone and with `collide`, against the plain pool, Box2D's tree and the speed of memory.
#include "../baseline/box2d_tree.hpp"
#include "../baseline/plain_pool.hpp"
#include "../support/scene.hpp"

#include <cstring>

namespace bench {
namespace {

template <std::size_t N>
Row against_plain(const std::string& work, const Workload& scene) {
    Row row = row_of(work, scene.shots);
    add(row, "salvo", play<N, Shots<N>>(scene));
    add(row, "plain", play<N, baseline::PlainPool<N>>(scene));
    return row;
}

/// One copy of a 2D shot's position, velocity, half and life for each shot.
void against_memcpy(const Row& row) {
    add(row, "memcpy", [bytes = std::size_t{28} * row.size](benchmark::State& state) {
        const std::vector<char> from(bytes, 1);
        std::vector<char> to(bytes, 2);
        for ([[maybe_unused]] auto round : state)
            timed(state, [&] { return std::memcpy(to.data(), from.data(), bytes); });
    });
}

void add_steps() {
    for (const u32 shots : {1'000U, 2'000U, 10'000U, 100'000U, 1'000'000U})
        against_plain<2>("step 2D", {.shots = shots});
    for (const u32 shots : {1'000U, 2'000U, 10'000U, 100'000U, 1'000'000U})
        against_plain<3>("step 3D", {.shots = shots});
    for (const u32 shots : {2'000U, 100'000U}) against_plain<2>("step 2D, scrolling", {.shots = shots, .scroll = 512});
}

void add_collisions() {
    constexpr u32 sizes[] = {1'000, 10'000, 100'000, 1'000'000};
    for (const u32 shots : sizes) against_plain<2>("collide 2D, one target", {.shots = shots, .targets = 1});
    for (const u32 shots : sizes) {
        const Workload scene{.shots = shots, .targets = 400};
        const Row row = against_plain<2>("collide 2D, 400 targets", scene);
        add(row, "Box2D", play<2, baseline::PlainPool<2, baseline::Box2dTree>>(scene));
        if (shots == 1'000'000) against_memcpy(row);
    }
    against_plain<2>("collide 2D, outliers", {.shots = 100'000, .targets = 400, .outliers = true});
    against_plain<2>("collide 2D, crowded", {.shots = 2'000, .targets = 400, .reach = 100'000, .pierce = 60});
    for (const u32 shots : sizes)
        against_plain<3>("collide 3D, 400 targets", {.shots = shots, .targets = 400, .reach = 1 << 18});
}

void add_sparse_pool() {
    const Row row = row_of("collide 2D, in 1,000,000 slots", 200);
    add(row, "salvo", play<2, Shots<2>>({.shots = row.size, .targets = 4, .capacity = 1'000'000}));
    add(row, "256 slots", play<2, Shots<2>>({.shots = row.size, .targets = 4, .capacity = 256}));
}

const Rows rows([] {
    add_steps();
    add_collisions();
    add_sparse_pool();
});

}  // namespace
}  // namespace bench
