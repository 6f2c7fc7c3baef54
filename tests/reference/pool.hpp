// The rules of a pool in the plainest code that follows them: an array of structs, and every shot against every target.
// Nothing in this folder may call the library's rules, or it could not catch their faults. Of detail/ it uses only
// math/.
#pragma once

#include "bounce.hpp"
#include "candidates.hpp"
#include "flight.hpp"

#include <utility>

namespace test::reference {

template <std::size_t N>
class Pool {
public:
    using Shot = salvo::Shot<N>;
    using Span = salvo::Span<N>;
    using ShotId = salvo::ShotId;
    using Target = salvo::Target<N>;

    explicit Pool(u32 capacity, salvo::Options options = {}) : options_(options), slots_(capacity) { clear(); }

    u32 size() const { return static_cast<u32>(slots_.size() - free_.size()); }

    void clear() {
        free_.clear();
        for (u32 i = static_cast<u32>(slots_.size()); i-- > 0;) {
            slots_[i].generation += slots_[i].shot.has_value();
            slots_[i].shot.reset();
            free_.push_back(i);
        }
    }

    std::optional<ShotId> spawn(const Shot& shot) {
        if (free_.empty()) return std::nullopt;
        const u32 i = free_.back();
        free_.pop_back();
        slots_[i] = {stored(shot), shot.pos, slots_[i].generation, {}, {}};
        return id(i);
    }

    std::optional<ShotId> spawn(const Shot& shot, const salvo::Motion<N>& motion) {
        const auto born = spawn(shot);
        if (born) set_motion(*born, motion);
        return born;
    }

    bool set_motion(ShotId shot, const salvo::Motion<N>& motion) {
        if (!get(shot)) return false;
        Slot& slot = slots_[shot.index];
        if (!slot.flight) slot.flight.emplace(slot.shot->pos, slot.shot->vel);
        slot.flight->set_motion(motion);
        slot.follow_flight();
        return true;
    }

    std::optional<salvo::Motion<N>> motion(ShotId shot) const {
        if (!get(shot) || !slots_[shot.index].flight) return std::nullopt;
        return slots_[shot.index].flight->motion();
    }

    std::optional<Shot> get(ShotId shot) const {
        if (shot.index >= slots_.size() || id(shot.index) != shot) return std::nullopt;
        return slots_[shot.index].shot;
    }

    std::optional<Shot> despawn(ShotId shot) {
        const auto old = get(shot);
        if (old) release(shot.index);
        return old;
    }

    bool update(ShotId shot, auto edit) {
        auto edited = get(shot);
        if (!edited) return false;
        edit(*edited);
        Slot& slot = slots_[shot.index];
        if (edited->pos != slot.shot->pos) slot.prev = edited->pos;
        if (slot.flight && edited->pos != slot.shot->pos) slot.flight->set_pos(edited->pos);
        if (slot.flight && edited->vel != slot.shot->vel) slot.flight->set_vel(edited->vel);
        if (!edited->once) slot.keys.clear();
        slot.shot = stored(*edited);
        if (slot.flight) slot.follow_flight();
        return true;
    }

    std::optional<Span> swept(ShotId shot) const {
        if (!get(shot)) return std::nullopt;
        const Slot& slot = slots_[shot.index];
        Span box;
        for (std::size_t k = 0; k < N; ++k) {
            const i64 half = saturated(i64{slot.shot->half[k]} + slot.shot->radius);
            const i64 from = slot.prev[k], to = slot.shot->pos[k];
            box.min[k] = saturated(std::min(from, to) - half);
            box.max[k] = saturated(std::max(from, to) + std::max<i64>(half, 1));
        }
        return box;
    }

    std::vector<salvo::LiveShot<N>> live() const {
        std::vector<salvo::LiveShot<N>> all;
        for (u32 i = 0; i < slots_.size(); ++i)
            if (slots_[i].shot) all.push_back({id(i), *slots_[i].shot});
        return all;
    }

    std::vector<salvo::Ended<N>> step(Span bounds, std::span<const salvo::Vec<N>> goals = {}) {
        std::vector<salvo::Ended<N>> ended;
        alarms_.clear();
        for (u32 i = 0; i < slots_.size(); ++i) {
            Slot& slot = slots_[i];
            if (!slot.shot) continue;
            Shot& shot = *slot.shot;
            slot.prev = shot.pos;
            if (slot.flight && slot.flight->wait()) continue;
            const bool expired = shot.life == 0U;
            if (!expired) slot.move(goals);
            if (expired || !stays(i, bounds)) {
                ended.push_back(
                    {id(i), expired ? salvo::End::expired : salvo::End::left, shot.pos, shot.vel, shot.tag});
                release(i);
            } else if (shot.alarm && --*shot.alarm == 0) {
                shot.alarm.reset();
                alarms_.push_back(id(i));
            }
        }
        return ended;
    }

    const std::vector<ShotId>& alarms() const { return alarms_; }

    template <class Shape>
    std::vector<salvo::Strike<N>> collide(const std::vector<Shape>& shapes, auto accept, salvo::Sweep sweep) {
        const Targets<N> targets = as_targets(shapes);
        std::vector<salvo::Strike<N>> strikes;
        ShotId bounced;
        for (const auto& [shot, path, hit] : offers(targets, sweep)) {
            if (!get(shot)) continue;
            Slot& slot = slots_[shot.index];
            const salvo::Role role = targets[hit.target].role;
            const bool wall = role == salvo::Role::wall;
            // A bounce drops the later candidates, but does not save a shot from a wall that it began in.
            if (shot == bounced && !(wall && hit.touch.entry == Entry::inside)) continue;
            const i64 key = identity(targets, hit.target);
            if (!wall && std::count(slot.keys.begin(), slot.keys.end(), key) != 0) continue;
            if (!accept(shot, hit.target) || !get(shot)) continue;

            salvo::Strike<N> strike{shot, hit.target, false, slot.shot->pos, slot.shot->tag};
            if (std::is_same_v<Shape, Target>) add_details(strike, path, hit.touch, slot.shot->vel);
            if (wall) {
                strike.gone = !slot.bounce(path, hit, targets);
                bounced = shot;
            } else {
                strike.gone = pay_for_strike(*slot.shot, role);
                if (slot.shot->once) slot.keys.push_back(key);
                if (slot.keys.size() > options_.keys) slot.keys.erase(slot.keys.begin());
            }
            if (strike.gone) release(shot.index);
            strikes.push_back(strike);
        }
        return strikes;
    }

    std::vector<salvo::LiveShot<N>> within(Target area) const {
        area.moved = {};
        std::vector<salvo::LiveShot<N>> found = live();
        std::erase_if(found, [&](const auto& one) { return !touch(Path<N>::of(one.shot, one.shot.pos), area); });
        return found;
    }

private:
    struct Slot {
        std::optional<Shot> shot;
        salvo::Vec<N> prev;
        u32 generation = 0;
        std::optional<Flight<N>> flight;
        std::vector<i64> keys;

        void follow_flight() {
            shot->pos = flight->pos();
            shot->vel = flight->vel();
        }

        void move(std::span<const salvo::Vec<N>> goals) {
            if (flight) {
                flight->move(goals);
                follow_flight();
            } else {
                shot->pos += shot->vel;
            }
            if (shot->life) --*shot->life;
        }

        /// Says whether it did bounce.
        bool bounce(const Path<N>& path, const Candidate<N>& hit, const Targets<N>& targets) {
            if (!flight || !flight->can_bounce()) return false;
            const auto place = place_after_bounce(path, hit, targets);
            if (!place) return false;
            // A callback that has moved the shot has the last word on where it is.
            flight->bounce(shot->pos == path.to ? place : std::nullopt, hit.touch.normal);
            follow_flight();
            // A wall may have carried it farther than a step can be.
            for (std::size_t k = 0; k < N; ++k)
                if (!std::in_range<i32>(i64{shot->pos[k]} - prev[k])) prev = shot->pos;
            return true;
        }
    };

    struct Offer {
        ShotId shot;
        Path<N> path;
        Candidate<N> hit;
    };

    bool stays(u32 i, const Span& bounds) const {
        const Span box = *swept(id(i));
        bool nearing = options_.fly_in && !bounds.empty();
        for (std::size_t k = 0; k < N; ++k) {
            const i64 vel = slots_[i].flight ? slots_[i].flight->fine_vel()[k] : slots_[i].shot->vel[k];
            if ((box.max[k] <= bounds.min[k] && vel <= 0) || (box.min[k] >= bounds.max[k] && vel >= 0)) nearing = false;
        }
        return nearing || box.overlaps(bounds);
    }

    /// They are all settled before the first `accept`.
    std::vector<Offer> offers(const Targets<N>& targets, salvo::Sweep sweep) const {
        std::vector<Offer> all;
        for (u32 i = 0; i < slots_.size(); ++i) {
            const Slot& slot = slots_[i];
            if (!slot.shot || (slot.flight && slot.flight->harmless())) continue;
            const auto path = Path<N>::of(*slot.shot, slot.prev);
            for (const Candidate<N>& hit : candidates(path, targets, sweep)) all.push_back({id(i), path, hit});
        }
        return all;
    }

    ShotId id(u32 i) const { return {i, slots_[i].generation}; }

    void release(u32 i) {
        slots_[i].shot.reset();
        ++slots_[i].generation;
        free_.push_back(i);
    }

    salvo::Options options_;
    std::vector<ShotId> alarms_;
    std::vector<Slot> slots_;
    std::vector<u32> free_;
};

}  // namespace test::reference
