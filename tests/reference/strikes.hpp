// What one call of `collide` does with one shot's candidates.
#pragma once

#include "slot.hpp"

#include <functional>

namespace test::reference {

template <std::size_t N>
struct Strikes {
    const Targets<N>& targets;
    bool detailed;                   ///< Whether a strike says when and where it was.
    u32 room;                        ///< For keys.
    std::function<Slot<N>*()> find;  ///< Gives null once the shot has gone.
    std::function<bool(u32)> accept;
    std::function<void(salvo::Strike<N>)> report;  ///< It also frees a shot that is gone.

    std::vector<u32> entered{};   ///< The targets that were candidates in its earlier legs.
    std::vector<i64> overflow{};  ///< The keys for which it has had no room in this call.
    u32 true_bounces = 0;
    std::optional<Candidate<N>> rested_on{};  ///< What ended its last leg, if that was no bounce.

    /// Offers the candidates of a leg that takes the last `share` of the tick, and then those of the later legs.
    void fly(const Path<N>& path, const std::vector<Candidate<N>>& hits, Fixed share = Fixed{1}) {
        bool stopped = false;
        for (const Candidate<N>& hit : hits) {
            if (find() == nullptr) return;
            if (!is_offered(path, hit, share, stopped)) continue;
            const salvo::Target<N>& target = targets[hit.target];
            const bool shield = target.role == salvo::Role::shield, inside = hit.touch.entry == Entry::inside;
            const bool rests =
                (shield || (target.role == salvo::Role::wall && !inside && bounces_truly())) && impact(hit).rests();
            if (!accept(hit.target) || find() == nullptr) continue;

            Slot<N>& slot = *find();
            salvo::Strike<N> strike{{}, hit.target, false, slot.shot.pos, slot.shot.tag};
            if (detailed) add_details(strike, path, hit.touch, slot.shot.vel);
            strike.time = Fixed{1} - share + strike.time * share;
            if (!is_solid(target.role)) {
                strike.gone = pay_for_strike(slot.shot, target.role);
                remember(identity(targets, hit.target));
            } else if (!shield && !rests && (inside || slot.bounces() == 0)) {
                strike.gone = true;
            } else if (shield || rests || true_bounces != 0 || bounces_truly()) {
                if (!rests) report(strike);
                return bounce_truly(path, hit, share, rests);
            } else {
                strike.gone = !slot.bounce(path, hit, targets);
                stopped = true;
            }
            report(strike);
        }
    }

    bool is_offered(const Path<N>& path, const Candidate<N>& hit, Fixed share, bool stopped) {
        const salvo::Role role = targets[hit.target].role;
        const bool inside = hit.touch.entry == Entry::inside;
        const bool again = std::count(entered.begin(), entered.end(), hit.target) != 0;
        entered.push_back(hit.target);
        // A plain bounce drops the later candidates, but does not save a shot from a wall that it began in.
        if (role == salvo::Role::wall) return !stopped || inside;
        if (stopped) return false;
        if (role == salvo::Role::shield) {
            const salvo::Vec<N> moved = during(targets, share)[hit.target].moved;
            Vector<N> step{};
            for (std::size_t k = 0; k < N; ++k) step[k] = i64{path.to[k]} - path.from[k] - moved[k];
            return !inside || (!again && dot(step, hit.touch.normal) < 0);
        }
        const i64 key = identity(targets, hit.target);
        if ((again && hit.touch.time.num == 0) || find()->remembers(key)) return false;
        return find()->pause == 0 || (!overflow.empty() && std::count(overflow.begin(), overflow.end(), key) == 0);
    }

    Impact<N> impact(const Candidate<N>& hit) const {
        Impact<N> met = find()->impact(hit.touch.normal, targets[hit.target]);
        if (rested_on && targets[rested_on->target].moved == targets[hit.target].moved)
            met.support = rested_on->touch.normal;
        met.is_eighth = true_bounces == 7;
        return met;
    }

    bool bounces_truly() const {
        if (!find()->flight) return false;
        const salvo::Motion<N>& rules = find()->flight->rules();
        return rules.restitution || rules.friction != Fixed{} || rules.drift != salvo::Vec<N>{};
    }

    void remember(i64 key) {
        Slot<N>& slot = *find();
        if (!slot.shot.once) return;
        if (slot.shot.rehit != 0 && slot.memory.size() == room) {
            slot.pause = slot.shot.rehit;
            return overflow.push_back(key);
        }
        slot.memory.push_back({key, slot.shot.rehit});
        if (slot.memory.size() > room) slot.memory.erase(slot.memory.begin());
    }

    void bounce_truly(Path<N> path, const Candidate<N>& hit, Fixed share, bool rests) {
        Slot<N>& slot = *find();
        const salvo::Target<N>& target = targets[hit.target];
        const Landing<N> free = landing(path, hit, targets, share);
        const Impact<N> met = impact(hit);
        rested_on = rests ? std::optional(hit) : std::nullopt;
        const Fixed remaining = ++true_bounces == 8 ? Fixed{} : free.remaining;
        const bool teleported = slot.shot.pos != path.to;
        const salvo::Vec<N> rest = free.place + during(targets, free.remaining)[hit.target].moved;
        slot.bounce_truly(met, teleported ? std::nullopt : std::optional(rest), remaining);
        if (!rests && target.role == salvo::Role::wall) slot.spend_bounce();
        if (!rests && target.role == salvo::Role::shield) {
            slot.bounced = !target.key;
            if (target.key) slot.shot.owner = target.key;
        }
        if (teleported || remaining == Fixed{}) return;

        path = {free.place, slot.shot.pos, path.half, path.radius, slot.shot.layers, slot.spared()};
        fly(path, candidates(path, during(targets, remaining), salvo::Sweep::path), remaining);
    }
};

}  // namespace test::reference
