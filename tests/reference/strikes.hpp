// What one call of `collide` does with one shot's candidates.
#pragma once

#include "slot.hpp"

#include <functional>

namespace test::reference {

template <std::size_t N>
struct Strikes {
    const Targets<N>& targets;
    bool detailed;                   ///< Whether a strike says when and where it was.
    std::function<Slot<N>*()> find;  ///< Gives null once the shot has gone.
    std::function<bool(u32)> accept;
    std::function<void(salvo::Strike<N>)> report;  ///< It also frees a shot that is gone.

    std::vector<u32> entered{};  ///< The targets that were candidates in its earlier legs.
    u32 bounces = 0;
    std::optional<Candidate<N>> rested_on{};  ///< What ended its last leg, if that was no bounce.

    /// Offers the candidates of a leg that takes the last `share` of the tick, and then those of the later legs.
    /// `began` is the shot as it was when they were found.
    void fly(const Slot<N> began, const Path<N>& path, const std::vector<Candidate<N>>& hits, Fixed share = Fixed{1}) {
        for (const Candidate<N>& hit : hits) {
            if (find() == nullptr) return;
            if (!is_offered(path, hit, share)) continue;
            const salvo::Target<N>& target = targets[hit.target];
            const bool shield = target.role == salvo::Role::shield, inside = hit.touch.entry == Entry::inside;
            const WallContact<N> wall{path, hit, targets, share};
            if (detailed && find()->shot.pos != began.shot.pos) continue;
            if (detailed && has_turned(began.shot.vel, find()->shot.vel)) {
                if (is_solid(target.role) && !inside) find()->hold_back(wall.free_place());
                continue;
            }
            Impact<N> carried = impact(hit);
            if (bounces == 0 && find()->flight && find()->flight->rules().attached)
                carried.vel = widen(began.real_vel(true), fixed_one);
            const bool rests = (shield || (target.role == salvo::Role::wall && !inside && can_rest())) &&
                               impact(hit).rests() && carried.rests();
            if (!accept(hit.target) || find() == nullptr) continue;

            Slot<N>& slot = *find();
            salvo::Strike<N> strike{{}, hit.target, false, slot.shot.pos, slot.shot.tag};
            if (detailed) add_details(strike, path, hit.touch, began.real_vel(bounces == 0));
            strike.time = Fixed{1} - share + strike.time * share;
            if (is_solid(target.role)) {
                strike.contact = wall.free_place();
                strike.gone = (!shield && !rests && (inside || slot.bounces() == 0)) ||
                              (bounces == 7 && wall.crosses(wall.landing(), {wall.carried(wall.landing()), {}}));
                if (!rests || strike.gone) report(strike);
                if (!strike.gone) bounce(wall, rests);
                return;
            }
            strike.gone = pay_for_strike(slot.shot, target.role);
            if (slot.shot.once || slot.shot.rehit != 0)
                slot.memory.push_back({memory_of(targets, hit.target), slot.shot.rehit});
            report(strike);
        }
    }

    /// Whether no multiple of `before` is within a unit of `now`, on some pair of axes.
    static bool has_turned(salvo::Vec<N> before, salvo::Vec<N> now) {
        for (std::size_t i = 0; i < N; ++i) {
            if (i64{before[i]} * now[i] < 0) return true;
            for (std::size_t j = 0; j < i; ++j) {
                const Int128 aside = times(before[i], now[j]) - times(before[j], now[i]);
                const i64 slack = std::max<i64>(std::abs(i64{before[i]}) + std::abs(i64{before[j]}), 1);
                if (!(aside < slack) || !(Int128(-slack) < aside)) return true;
            }
        }
        return false;
    }

    bool is_offered(const Path<N>& path, const Candidate<N>& hit, Fixed share) {
        const salvo::Role role = targets[hit.target].role;
        const bool inside = hit.touch.entry == Entry::inside;
        const bool again = std::count(entered.begin(), entered.end(), hit.target) != 0;
        entered.push_back(hit.target);
        if (role == salvo::Role::wall) return true;
        if (role == salvo::Role::shield) {
            const salvo::Vec<N> moved = during(targets, share)[hit.target].moved;
            Vector<N> step{};
            for (std::size_t k = 0; k < N; ++k) step[k] = i64{path.to[k]} - path.from[k] - moved[k];
            return !inside || (!again && dot(step, hit.touch.normal) < 0);
        }
        if (again && hit.touch.time.num == 0) return false;
        return !find()->remembers(identity(targets, hit.target)) && !find()->remembers(memory_of(targets, hit.target));
    }

    Impact<N> impact(const Candidate<N>& hit) const {
        Impact<N> met = find()->impact(hit.touch.normal, targets[hit.target]);
        if (rested_on && targets[rested_on->target].moved == targets[hit.target].moved)
            met.support = rested_on->touch.normal;
        met.is_eighth = bounces == 7;
        return met;
    }

    bool can_rest() const {
        if (!find()->flight) return false;
        const salvo::Motion<N>& rules = find()->flight->rules();
        return rules.bounces != 0 || rules.restitution || rules.friction != Fixed{};
    }

    void bounce(const WallContact<N>& wall, bool rests) {
        const Candidate<N>& hit = wall.hit;
        Path<N> path = wall.path;
        Slot<N>& slot = *find();
        const salvo::Target<N>& target = targets[hit.target];
        const Landing<N> free = wall.landing();
        const Impact<N> met = impact(hit);
        rested_on = rests ? std::optional(hit) : std::nullopt;
        const Fixed remaining = ++bounces == 8 ? Fixed{} : free.remaining;
        const bool teleported = slot.shot.pos != path.to;
        slot.bounce(met, teleported ? std::nullopt : std::optional(wall.carried(free)), remaining);
        if (!rests && target.role == salvo::Role::wall) slot.spend_bounce();
        if (!rests && target.role == salvo::Role::shield) {
            slot.bounced = !target.key;
            if (target.key) slot.shot.owner = target.key;
        }
        if (teleported || remaining == Fixed{}) return;

        path = {free.place, slot.shot.pos, path.half, path.radius, slot.shot.layers, slot.spared()};
        fly(slot, path, candidates(path, during(targets, remaining), salvo::Sweep::path), remaining);
    }
};

}  // namespace test::reference
