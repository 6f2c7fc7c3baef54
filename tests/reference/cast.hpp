// One step of a shot that is in no pool, by "Hitscan" in docs/collisions.md.
#pragma once

#include "bounce.hpp"

namespace test::reference {

template <std::size_t N>
std::vector<salvo::Strike<N>> cast(const salvo::Shot<N>& fired, const Targets<N>& targets) {
    if (fired.life == 0U) return {};
    salvo::Shot<N> shot = stored(fired);
    shot.pos += shot.vel;
    auto path = Path<N>::of(shot, start_of_step(fired.pos - fired.muzzle, shot.pos));
    path.spared = shot.owner;

    std::vector<salvo::Strike<N>> strikes;
    std::vector<i64> keys;
    for (const Candidate<N>& hit : candidates(path, targets, salvo::Sweep::path)) {
        const salvo::Role role = targets[hit.target].role;
        const bool wall = is_solid(role);
        const auto knows = [&](i64 key) { return std::count(keys.begin(), keys.end(), key) != 0; };
        if (!wall && (knows(identity(targets, hit.target)) || knows(memory_of(targets, hit.target)))) continue;
        if (shot.once || shot.rehit != 0) keys.push_back(memory_of(targets, hit.target));

        salvo::Strike<N> strike{{}, hit.target, wall || pay_for_strike(shot, role), shot.pos, shot.tag};
        add_details(strike, path, hit.touch, shot.vel);
        if (wall) strike.contact = WallContact<N>{path, hit, targets, Fixed{1}}.free_place();
        strikes.push_back(strike);
        if (strike.gone) break;
    }
    return strikes;
}

}  // namespace test::reference
