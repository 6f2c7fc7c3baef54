// A seeded scene that any pool can play: a steady number of shots, and targets that drift. A pixel is 256 units.
#pragma once

#include "bench.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace bench {

struct Workload {
    u32 shots = 0;
    u32 targets = 0;
    i32 reach = 1 << 20;    ///< half the side of the world
    u32 pierce = 0;         ///< the least that a shot has
    i32 scroll = 0;         ///< how far the bounds move along x each tick
    bool outliers = false;  ///< one huge shot, a very fast one each tick, and one target far outside the world
    u32 capacity = shots + shots / 8;
};

/// A row with enough ticks of `shots` to time, and few enough for the slowest baseline.
inline Row row_of(std::string work, u32 shots) {
    return {std::move(work), shots, std::clamp(5'000'000 / shots, 10U, 2'000U)};
}

/// Each component is within `spread` of `middle`.
template <std::size_t N>
Vec<N> scatter(Rng& rng, i32 spread, i32 middle = 0) {
    Vec<N> v;
    for (std::size_t k = 0; k < N; ++k) v[k] = rng.range(middle - spread, middle + spread + 1);
    return v;
}

/// A box 16 to 32 pixels wide.
template <std::size_t N>
Span<N> random_target(Rng& rng, i32 reach) {
    const Vec<N> corner = scatter<N>(rng, reach);
    return {corner, corner + scatter<N>(rng, 2'048, 6'144)};
}

/// A shot 4 to 8 pixels wide. One in four has no limit to its life, and one in four pierces twice.
template <std::size_t N>
Shot<N> random_shot(Rng& rng, i32 reach) {
    Shot<N> shot{.pos = scatter<N>(rng, reach), .vel = scatter<N>(rng, 1'024), .half = scatter<N>(rng, 256, 768)};
    if (rng.below(4) != 0) shot.life = static_cast<u32>(rng.below(1'200));
    shot.pierce = rng.below(4) == 0 ? 2 : 0;
    shot.tag = static_cast<u32>(rng.below(50));
    return shot;
}

template <std::size_t N, class Pool>
class Stage {
public:
    explicit Stage(const Workload& scene) : scene_(scene), pool_(scene.capacity) {
        bounds_ = {scatter<N>(rng_, 0, -scene.reach), scatter<N>(rng_, 0, scene.reach)};
        for (u32 i = 0; i < scene.targets; ++i) targets_.push_back(random_target<N>(rng_, scene.reach));
        if (scene.outliers) {
            move(targets_.back(), scatter<N>(rng_, 0, 1 << 29));
            pool_.spawn({.half = scatter<N>(rng_, 0, scene.reach / 4), .pierce = UINT32_MAX});
        }
    }

    Pool& pool() { return pool_; }

    /// What a game does between ticks: it replaces the shots that ended, and moves the targets and the camera.
    void prepare() {
        move(bounds_, {scene_.scroll});
        for (Span<N>& target : targets_) move(target, scatter<N>(rng_, 512));
        for (bool fast = scene_.outliers; pool_.size() < scene_.shots; fast = false) {
            Shot<N> shot = random_shot<N>(rng_, scene_.reach);
            shot.pos.x += bounds_.min.x + scene_.reach;
            shot.pierce += scene_.pierce;
            if (fast) shot.vel = scatter<N>(rng_, scene_.reach);
            pool_.spawn(shot);
        }
    }

    /// Steps, collides if there are targets, and gives both lists of events.
    auto tick() {
        const auto ended = pool_.step(bounds_);
        using Strikes = decltype(pool_.collide(targets_));
        return std::pair(ended, targets_.empty() ? Strikes() : pool_.collide(targets_));
    }

private:
    static void move(Span<N>& span, Vec<N> by) { span = {span.min + by, span.max + by}; }

    Workload scene_;
    Pool pool_;
    Rng rng_{1};
    Span<N> bounds_;
    std::vector<Span<N>> targets_;
};

/// The benchmark in which a `Pool` plays `scene`, a tick a round.
template <std::size_t N, class Pool>
auto play(const Workload& scene) {
    return [scene](benchmark::State& state) {
        Stage<N, Pool> stage(scene);
        for (int warm_up = 0; warm_up < 3; ++warm_up) {
            stage.prepare();
            stage.tick();
        }
        Digest digest;
        for ([[maybe_unused]] auto round : state) {
            stage.prepare();
            const auto [ended, strikes] = timed(state, [&] { return stage.tick(); });
            for (const auto& end : ended) digest.add(end.id, end.end == End::left, end.pos, end.vel, end.tag);
            for (const auto& hit : strikes) digest.add(hit.shot, hit.target, hit.gone, hit.pos, hit.tag);
        }
        digest.publish(state);
    };
}

}  // namespace bench
