// One live shot with all that it has gathered, and its step.
#pragma once

#include "bounce.hpp"
#include "flight.hpp"

namespace test::reference {

/// The points or the targets that a step is given.
template <std::size_t N>
struct Goals {
    Targets<N> targets;
    bool are_points = false;

    Goals(const Targets<N>& given) : targets(given) {}  // NOLINT(modernize-pass-by-value)
    Goals(std::span<const salvo::Vec<N>> points) : are_points(true) {
        for (const salvo::Vec<N> point : points) targets.push_back({.box = {point, point}});
    }
};

template <std::size_t N>
struct Slot {
    using Vec = salvo::Vec<N>;

    struct Struck {
        i64 key;
        u32 wait;  ///< It counts only while the shot has a `rehit`.
    };

    salvo::Shot<N> shot;
    Vec prev;
    std::optional<Flight<N>> flight{};
    std::vector<Struck> memory{};
    Fixed phase{};
    bool bounced = false;

    std::optional<u32> spared() const { return bounced ? std::nullopt : shot.owner; }
    bool remembers(i64 key) const {
        return std::any_of(memory.begin(), memory.end(), [&](Struck struck) { return struck.key == key; });
    }
    Vector<N> fine_vel() const { return flight ? flight->fine_vel() : widen(shot.vel, fixed_one); }
    u32 bounces() const { return flight ? flight->rules().bounces : 0; }
    Fixed own_time() const { return phase == Fixed{} ? Fixed{1} : phase; }

    Path<N> path(Vec from) const {
        Path<N> step = Path<N>::of(shot, from);
        step.spared = spared();
        return step;
    }

    void follow_flight() {
        shot.pos = flight->pos();
        shot.vel = flight->vel();
    }

    void rewrite(const salvo::Shot<N>& edited) {
        if (edited.pos != shot.pos) prev = edited.pos;
        if (flight && edited.pos != shot.pos) flight->set_pos(widen(edited.pos, fixed_one));
        if (flight && edited.vel != shot.vel) flight->set_vel(widen(edited.vel, fixed_one));
        if (!edited.once && edited.rehit == 0) memory.clear();
        if (shot.rehit == 0)
            for (Struck& struck : memory) struck.wait = edited.rehit;
        if (edited.owner != shot.owner) bounced = false;
        shot = stored(edited);
        if (flight) follow_flight();
    }

    struct Tick {
        bool expired = false, waited = false;
        u32 moves = 0;
    };

    Tick step(const salvo::Span<N>& bounds, const Goals<N>& goals, bool fly_in) {
        if (shot.rehit != 0) {
            for (Struck& struck : memory) --struck.wait;
            std::erase_if(memory, [](Struck struck) { return struck.wait == 0; });
        }
        const Vec origin = prev = shot.pos;
        const std::optional<Goal<N>> goal = find_goal(goals);
        if (goal && flight->rules().attached && shot.life != 0U) {
            flight->shift(widen(goal->moved));
            follow_flight();
        }
        const Tick tick = spend_time(goal);
        if (!tick.expired && !tick.waited) {
            prev -= std::exchange(shot.muzzle, {});
            const salvo::EdgeRule edge = flight && !bounds.empty() ? flight->rules().edge : salvo::EdgeRule::leave;
            if (edge == salvo::EdgeRule::wrap) wrap(bounds, origin, fly_in);
            if (edge == salvo::EdgeRule::bounce) bounce_off_edges(bounds);
        }
        prev = start_of_step(prev, shot.pos);
        return tick;
    }

    Impact<N> impact(const Vector<N>& normal, const salvo::Target<N>& wall) const {
        Impact<N> met{fine_vel(), normal, sum({}, widen(wall.moved, fixed_one)),
                      flight ? flight->rules() : salvo::Motion<N>{}, shot.pace};
        if (wall.role == salvo::Role::shield) {
            met.motion.restitution = Fixed{1};
            met.motion.friction = {};
        }
        return met;
    }

    void spend_bounce() {
        flight->spend_bounce();
        bounced = true;
    }

    void hold_back(Vec place) {
        shot.pos = place;
        if (flight) flight->set_pos(widen(place, fixed_one));
        prev = start_of_step(prev, place);
    }

    /// What a strike reports as its `vel`.
    Vec real_vel(bool first_leg) const {
        const Vec step = shot.pos - prev;
        if (first_leg && flight && flight->rules().attached) return step;
        Vec vel;
        for (std::size_t k = 0; k < N; ++k) {
            Fixed own = Fixed::from_raw(fine_vel()[k]) * shot.pace;
            const bool off_edge = first_leg && flight && flight->rules().edge == salvo::EdgeRule::bounce;
            if (off_edge && i64{step[k]} * own.round() < 0) own = -own / flight->rules().restitution.value_or(Fixed{1});
            vel[k] = own.round();
        }
        return vel;
    }

    void bounce(const Impact<N>& met, std::optional<Vec> rest, Fixed remaining) {
        Vector<N> pos = flight ? flight->fine_pos() : widen(shot.pos, fixed_one);
        const Fixed time = own_time() - shot.pace * (rest ? met.overrun(pos, *rest, remaining) : remaining);
        Vector<N> vel = met.new_vel(time, time);
        if (!flight) vel = widen(rounded(vel, fixed_bits), fixed_one);
        if (rest) pos = met.new_pos(pos, vel, *rest, remaining);
        shot.pos = rounded(pos, fixed_bits);
        shot.vel = rounded(vel, fixed_bits);
        if (flight) {
            flight->set_pos(pos);
            flight->redirect(vel);
            follow_flight();
        }
        prev = start_of_step(prev, shot.pos);
    }

private:
    std::optional<Goal<N>> find_goal(const Goals<N>& goals) const {
        if (!flight) return std::nullopt;
        const i64 reach = flight->rules().reach;
        u32 chosen = reach == 0 ? flight->rules().goal : UINT32_MAX;
        Int128 least = Int128(reach * reach) + 1;
        for (u32 index = 0; reach != 0 && index < goals.targets.size(); ++index) {
            const salvo::Target<N>& target = goals.targets[index];
            const bool can_strike = target.role == salvo::Role::body && (target.layers & shot.layers) != 0 &&
                                    !(target.key && target.key == spared()) &&
                                    !remembers(identity(goals.targets, index));
            Vector<N> gap{};
            for (std::size_t k = 0; k < N; ++k)
                gap[k] = std::max({i64{0}, i64{target.box.min[k]} - shot.pos[k], i64{shot.pos[k]} - target.box.max[k]});
            if ((!goals.are_points && !can_strike) || !(dot(gap, gap) < least)) continue;
            least = dot(gap, gap);
            chosen = index;
        }
        if (chosen >= goals.targets.size()) return std::nullopt;
        const salvo::Target<N>& target = goals.targets[chosen];
        Goal<N> goal{{}, target.moved, shot.pace};
        for (std::size_t k = 0; k < N; ++k)
            goal.pos[k] = saturated((i64{target.box.min[k]} + target.box.max[k] + 1) >> 1);
        return goal;
    }

    Tick spend_time(const std::optional<Goal<N>>& goal) {
        Tick tick{.waited = flight && flight->harmless()};
        for (Fixed time = shot.pace; time > Fixed{};) {
            if (flight && phase == Fixed{}) flight->wait();
            const Fixed until = std::min(phase + time, Fixed{1});
            if (!flight || !flight->waited()) {
                tick.expired = shot.life == 0U && time == shot.pace;
                if (shot.life == 0U) break;
                tick.waited = false;
                move(goal, until);
                tick.moves += until == Fixed{1};
                if (until == Fixed{1} && shot.life) --*shot.life;
            }
            time -= until - phase;
            phase = until == Fixed{1} ? Fixed{} : until;
        }
        return tick;
    }

    void move(const std::optional<Goal<N>>& goal, Fixed until) {
        if (flight) {
            flight->move(goal, phase, until);
            return follow_flight();
        }
        for (std::size_t k = 0; k < N; ++k)
            shot.pos[k] = saturated(i64{shot.pos[k]} + (until * shot.vel[k]).round() - (phase * shot.vel[k]).round());
    }

    void wrap(const salvo::Span<N>& bounds, Vec origin, bool fly_in) {
        Vector<N> shift{};
        const Vec end = shot.pos;
        for (std::size_t k = 0; k < N; ++k) {
            const i64 width = i64{bounds.max[k]} - bounds.min[k], vel = fine_vel()[k];
            if (origin[k] >= bounds.max[k] && end[k] >= bounds.max[k] && !(fly_in && vel < 0))
                shift[k] = -((origin[k] - i64{bounds.max[k]}) / width + 1) * width;
            if (origin[k] < bounds.min[k] && end[k] < bounds.min[k] && !(fly_in && vel > 0))
                shift[k] = ((bounds.min[k] - i64{origin[k]} - 1) / width + 1) * width;
        }
        if (is_zero(shift)) return;
        flight->shift(shift);
        follow_flight();
        for (std::size_t k = 0; k < N; ++k) prev[k] = saturated(shot.pos[k] - 2 * (i64{end[k]} - origin[k]));
    }

    void bounce_off_edges(const salvo::Span<N>& bounds) {
        for (std::size_t k = 0; k < N; ++k) {
            const i64 vel = fine_vel()[k];
            const bool low = shot.pos[k] < bounds.min[k] && vel < 0, high = shot.pos[k] >= bounds.max[k] && vel > 0;
            Vector<N> normal{}, pos = flight->fine_pos();
            normal[k] = low ? heading_one : -heading_one;
            const Impact<N> met = impact(normal, {});
            if ((!low && !high) || (!met.rests() && bounces() == 0)) continue;
            if (!met.rests()) spend_bounce();
            const Fixed edge{low ? bounds.min[k] : bounds.max[k] - 1};
            const Fixed past = Fixed::from_raw(pos[k]) - edge, depth = low ? -past : past;
            const Fixed mean = met.approach() + met.press() * (own_time() - (depth / met.approach() + Fixed{1}) / 2);
            flight->redirect(met.new_vel(mean > Fixed{} ? own_time() - depth / mean : own_time(), own_time()));
            pos[k] = edge.raw();
            flight->set_pos(pos);
            follow_flight();
        }
    }
};

}  // namespace test::reference
