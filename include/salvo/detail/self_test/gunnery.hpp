// Fifty emitters that fill a pool, in 2D or 3D: the two scenes that were published with pfx.
#pragma once

#include "../../emitter.hpp"
#include "../../shots.hpp"
#include "../../sim/rng.hpp"

#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class GunneryScene {
public:
    Shots<N> shots{4096};

    GunneryScene() {
        for (i32 i = 0; i < 50; ++i) guns_.emplace_back(N == 2 ? flat_fire(i) : deep_fire(i));
    }

    void tick() {
        for (u32 tag = 0; tag < guns_.size(); ++tag) {
            const auto i = static_cast<i32>(tag);
            if constexpr (N == 2) {
                const Vec<2> origin{7'000 * i - 175'000, 20'000 * (i % 9) - 80'000};
                const Aim2 aim = i % 2 == 0 ? Aim2::at({40 * ticks_ - 20'000, 0}, {40, 0}) : Aim2::angle(9'000 * i);
                guns_[tag].tick2(origin, aim, true, rng_, [&](Vec<2> vel) {
                    shots.spawn({.pos = origin, .vel = vel, .half = {4, 8}, .life = 400U, .tag = tag});
                });
            } else {
                const Vec<3> origin{5'000 * i - 125'000, 0, 3'000 * (i % 5)}, up{0, 0, 1};
                const Aim3 aim =
                    i % 3 == 0 ? Aim3::at({0, 30 * ticks_, 10'000}, {0, 30, 0}, up) : Aim3::basis({1, i - 25, 2}, up);
                guns_[tag].tick3(origin, aim, true, rng_, [&](Vec<3> vel) {
                    shots.spawn({.pos = origin, .vel = vel, .half = {6, 6, 6}, .life = 500U, .tag = tag});
                });
            }
        }
        if constexpr (N == 2) shots.step(Aabb{}.grown({200'000, 120'000}));
        if constexpr (N == 3) shots.step(Aabb3{}.grown(300'000));
        ++ticks_;
    }

private:
    static Fire flat_fire(i32 i) {
        const Pattern patterns[] = {Fan{5, 40'000}, Ring{12}, Spiral{3, 7'500}, Single{}};
        return {.pattern = patterns[i % 4],
                .rate = {static_cast<u32>(3 + i % 5), 200},
                .burst = i % 7 == 0 ? std::optional(Burst{3, 2, 20}) : std::nullopt,
                .windup = i % 5 == 0 ? 6U : 0U,
                .speed = 300 + 20 * i,
                .spread = i % 3 == 0 ? 2'000 : 0};
    }

    static Fire deep_fire(i32 i) {
        return {.pattern = i % 2 == 0 ? Pattern(Crown{8, 20'000}) : Pattern(Fan{4, 30'000}),
                .rate = {static_cast<u32>(2 + i % 3), 400},
                .speed = 500 + 10 * i,
                .spread = i % 4 == 0 ? 3'000 : 0};
    }

    Rng rng_ = Rng(92).fork(N - 1);
    std::vector<Emitter> guns_;
    i32 ticks_ = 0;
};

template <std::size_t N>
[[nodiscard]] u64 scene_hash(const Shots<N>& shots) noexcept {
    u64 hash = 0;
    for (const auto [id, shot] : shots) {
        hash = mix64(hash ^ id.index ^ (u64{id.generation} << 32));
        for (const Vec<N> v : {shot.pos, shot.vel})
            for (std::size_t k = 0; k < N; ++k) hash = mix64(hash ^ static_cast<u32>(v[k]));
    }
    return hash;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
