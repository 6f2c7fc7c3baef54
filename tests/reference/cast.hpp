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
        const i64 key = identity(targets, hit.target);
        if (!wall && std::count(keys.begin(), keys.end(), key) != 0) continue;
        if (shot.once) keys.push_back(key);

        salvo::Strike<N> strike{{}, hit.target, wall || pay_for_strike(shot, role), shot.pos, shot.tag};
        add_details(strike, path, hit.touch, shot.vel);
        if (wall) strike.contact = WallContact<N>{path, hit, targets, Fixed{1}}.free_place();
        strikes.push_back(strike);
        if (strike.gone) break;
    }
    return strikes;
}

}  // namespace test::reference
