// Where a plain bounce leaves a shot, by "Plain bounces" in docs/bounces.md. `Flight::bounce` turns it round.
#pragma once

#include "candidates.hpp"

#include <cstdlib>

namespace test::reference {

/// The walls that can hem in a shot which bounces at `hit`. Those that it began in or met earlier cannot: the game has
/// let it through them, or they are about to end it.
template <std::size_t N>
Targets<N> solid_walls(const Path<N>& path, const Candidate<N>& hit, const Targets<N>& targets) {
    Targets<N> walls;
    for (u32 index = 0; index < targets.size(); ++index) {
        if (targets[index].role != salvo::Role::wall) continue;
        const auto met = touch(path, targets[index]);
        const bool passed = met && (met->entry == Entry::inside || Candidate<N>{index, *met}.comes_before(hit));
        if (!passed) walls.push_back(targets[index]);
    }
    return walls;
}

/// The last point of the path, as a wall that came by `moved` sees it, that no wall which moves with that one covers.
template <std::size_t N>
std::optional<salvo::Vec<N>> last_free_position(const Path<N>& path, Ratio time, salvo::Vec<N> moved,
                                                const Targets<N>& walls) {
    Vector<N> start{}, step{};
    i64 longest = 1;
    for (std::size_t k = 0; k < N; ++k) {
        start[k] = i64{path.from[k]} + moved[k];
        step[k] = path.to[k] - start[k];
        longest = std::max(longest, std::abs(step[k]));
    }

    std::vector<Ratio> tries{time};
    const i64 travelled = time.share_of(longest);
    for (i64 back = 1; back < travelled; back *= 2) tries.push_back({travelled - back, longest});
    tries.push_back({0, 1});

    for (const Ratio share : tries) {
        salvo::Vec<N> place;
        for (std::size_t k = 0; k < N; ++k) place[k] = saturated(start[k] + share.share_of(step[k]));
        const auto covers = [&](salvo::Target<N> wall) {
            if (wall.moved != moved) return false;
            wall.moved = {};
            return touch(path.still_at(place), wall).has_value();
        };
        if (std::none_of(walls.begin(), walls.end(), covers)) return place;
    }
    return std::nullopt;
}

/// Where the shot is at the end of the tick, or nothing if it cannot bounce.
template <std::size_t N>
std::optional<salvo::Vec<N>> place_after_bounce(const Path<N>& path, const Candidate<N>& hit,
                                                const Targets<N>& targets) {
    if (hit.touch.entry == Entry::inside) return std::nullopt;
    const Targets<N> walls = solid_walls(path, hit, targets);
    const salvo::Vec<N> moved = targets[hit.target].moved;
    const auto place = last_free_position(path, hit.touch.time, moved, walls);
    if (!place) return std::nullopt;

    // It rides with its wall for the rest of the tick, and any wall that moves otherwise may crush it.
    const Ratio rest{hit.touch.time.den - hit.touch.time.num, hit.touch.time.den};
    for (salvo::Target<N> wall : walls) {
        if (wall.moved == moved) continue;
        for (std::size_t k = 0; k < N; ++k) wall.moved[k] = saturated(rest.share_of(i64{wall.moved[k]} - moved[k]));
        if (touch(path.still_at(*place), wall)) return std::nullopt;
    }
    return place;
}

}  // namespace test::reference
