// `Overlaps::find` of shots' boxes against a tenth as many targets, in a world that grows to keep their density.
#include "baseline/grid.hpp"
#include "support/scene.hpp"

#include <cmath>

namespace bench {
namespace {

class GridOverlaps {
public:
    explicit GridOverlaps(const Aabb& world) : world_(world) {}

    std::span<const Hit> find(std::span<const Aabb> boxes_a, std::span<const Aabb> boxes_b) {
        grid_.build(boxes_b, world_);
        hits_.clear();
        for (u32 a = 0; a < boxes_a.size(); ++a) {
            const auto first = std::ssize(hits_);
            grid_.query(boxes_a[a], [&](u32 b) { hits_.push_back({a, b}); });
            if (std::ssize(hits_) - first > 1)
                std::sort(hits_.begin() + first, hits_.end(), [](Hit x, Hit y) { return x.b < y.b; });
        }
        return hits_;
    }

private:
    Aabb world_;
    baseline::Grid<2> grid_;
    std::vector<Hit> hits_;
};

void find_all(benchmark::State& state, auto finder, u32 count, i32 reach) {
    Rng rng(1);
    std::vector<Aabb> shots(count), targets(count / 10);
    for (Aabb& box : shots) {
        const Shot<2> shot = random_shot<2>(rng, reach);
        box = {shot.pos - shot.half, shot.pos + shot.half};
    }
    finder.find(shots, targets);

    Digest digest;
    for ([[maybe_unused]] auto round : state) {
        // New targets each round, or the branch predictor would learn a small scene by heart.
        for (Aabb& box : targets) box = random_target<2>(rng, reach);
        for (const Hit hit : timed(state, [&] { return finder.find(shots, targets); })) digest.add(hit.a, hit.b);
    }
    digest.publish(state);
}

const Rows rows([] {
    for (const u32 count : {1'000U, 10'000U, 100'000U, 1'000'000U}) {
        const auto reach = static_cast<i32>(8'192 * std::sqrt(count));
        const Aabb world{{-reach, -reach}, {reach, reach}};
        const Row row{"Overlaps::find 2D", count, std::max(1'000'000 / count, 3U)};
        add(row, "salvo", [=](benchmark::State& state) { find_all(state, Overlaps<2>(), count, reach); });
        add(row, "plain", [=](benchmark::State& state) { find_all(state, GridOverlaps(world), count, reach); });
    }
});

}  // namespace
}  // namespace bench
