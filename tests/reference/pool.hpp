// The rules of a pool in the plainest code that follows them: an array of structs, and every shot against every target.
// Nothing in this folder may call the library's rules, or it could not catch their faults. Of detail/ it uses only
// math/.
#pragma once

#include "strikes.hpp"

namespace test::reference {

template <std::size_t N>
class Pool {
public:
    using Shot = salvo::Shot<N>;
    using Span = salvo::Span<N>;
    using ShotId = salvo::ShotId;
    using Target = salvo::Target<N>;

    explicit Pool(u32 capacity, salvo::Options options = {})
        : options_(options), slots_(capacity), generations_(capacity) {
        clear();
    }

    u32 size() const { return static_cast<u32>(slots_.size() - free_.size()); }

    void clear() {
        free_.clear();
        for (u32 i = static_cast<u32>(slots_.size()); i-- > 0;) {
            generations_[i] += slots_[i].has_value();
            slots_[i].reset();
            free_.push_back(i);
        }
    }

    std::optional<ShotId> spawn(const Shot& shot) {
        if (free_.empty()) return std::nullopt;
        const u32 i = free_.back();
        free_.pop_back();
        slots_[i] = Slot<N>{stored(shot), shot.pos};
        return id(i);
    }

    std::optional<ShotId> spawn(const Shot& shot, const salvo::Motion<N>& motion) {
        const auto born = spawn(shot);
        if (born) set_motion(*born, motion);
        return born;
    }

    bool set_motion(ShotId shot, const salvo::Motion<N>& motion) {
        if (!get(shot)) return false;
        Slot<N>& slot = *slots_[shot.index];
        if (!slot.flight) slot.flight.emplace(slot.shot.pos, slot.shot.vel);
        slot.flight->set_motion(motion);
        slot.follow_flight();
        return true;
    }

    std::optional<salvo::Motion<N>> motion(ShotId shot) const {
        if (!get(shot) || !slots_[shot.index]->flight) return std::nullopt;
        return slots_[shot.index]->flight->motion();
    }

    std::optional<Shot> get(ShotId shot) const {
        if (shot.index >= slots_.size() || id(shot.index) != shot || !slots_[shot.index]) return std::nullopt;
        return slots_[shot.index]->shot;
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
        slots_[shot.index]->rewrite(*edited);
        return true;
    }

    bool set_pace(ShotId shot, Fixed pace) {
        return update(shot, [&](Shot& edited) { edited.pace = pace; });
    }

    std::optional<Span> swept(ShotId shot) const {
        if (!get(shot)) return std::nullopt;
        const Slot<N>& slot = *slots_[shot.index];
        Span box;
        for (std::size_t k = 0; k < N; ++k) {
            const i64 half = saturated(i64{slot.shot.half[k]} + slot.shot.radius);
            const i64 from = slot.prev[k], to = slot.shot.pos[k];
            box.min[k] = saturated(std::min(from, to) - half);
            box.max[k] = saturated(std::max(from, to) + std::max<i64>(half, 1));
        }
        return box;
    }

    std::vector<salvo::LiveShot<N>> live() const {
        std::vector<salvo::LiveShot<N>> all;
        for (u32 i = 0; i < slots_.size(); ++i)
            if (slots_[i]) all.push_back({id(i), slots_[i]->shot});
        return all;
    }

    std::vector<salvo::Ended<N>> step(Span bounds, std::span<const salvo::Vec<N>> goals = {}) {
        return step_all(bounds, goals);
    }
    std::vector<salvo::Ended<N>> step_among(Span bounds, const Targets<N>& goals) { return step_all(bounds, goals); }

    const std::vector<ShotId>& alarms() const { return alarms_; }

    /// With `only`, no other shot strikes.
    template <class Shape>
    std::vector<salvo::Strike<N>> collide(const std::vector<Shape>& shapes, auto accept, salvo::Sweep sweep,
                                          std::optional<ShotId> only = {}) {
        struct Offer {
            ShotId shot;
            Slot<N> began;
            Path<N> path;
            std::vector<Candidate<N>> hits;
        };
        const Targets<N> targets = as_targets(shapes);
        std::vector<Offer> offers;  // all are settled before the first `accept`
        for (u32 i = 0; i < slots_.size(); ++i) {
            if (!slots_[i] || (slots_[i]->flight && slots_[i]->flight->harmless()) || (only && only != id(i))) continue;
            const Path<N> path = slots_[i]->path(slots_[i]->prev);
            offers.push_back({id(i), *slots_[i], path, candidates(path, targets, sweep)});
        }

        std::vector<salvo::Strike<N>> strikes;
        for (const Offer& offer : offers) {
            if (offer.hits.empty()) continue;
            const auto find = [&] { return get(offer.shot) ? &*slots_[offer.shot.index] : nullptr; };
            const auto ask = [&](u32 target) { return accept(offer.shot, target); };
            const auto report = [&](salvo::Strike<N> strike) {
                strike.shot = offer.shot;
                strikes.push_back(strike);
                if (strike.gone) release(offer.shot.index);
            };
            Strikes<N>{targets, std::is_same_v<Shape, Target>, find, ask, report}.fly(offer.began, offer.path,
                                                                                      offer.hits);
        }
        return strikes;
    }

    struct CaughtUp {
        std::optional<salvo::Ended<N>> ended;
        bool alarm = false;
        std::vector<salvo::Strike<N>> strikes{};
    };

    CaughtUp catch_up(ShotId shot, Span bounds, const Targets<N>& targets, auto accept) {
        if (!get(shot)) return {};
        CaughtUp played = step_one(shot.index, bounds, targets);
        played.strikes = collide(targets, accept, salvo::Sweep::path, shot);
        return played;
    }

    std::vector<salvo::LiveShot<N>> within(Target area) const {
        area.moved = {};
        std::vector<salvo::LiveShot<N>> found = live();
        std::erase_if(found, [&](const auto& one) { return !touch(Path<N>::of(one.shot, one.shot.pos), area); });
        return found;
    }

private:
    std::vector<salvo::Ended<N>> step_all(const Span& bounds, const Goals<N>& goals) {
        std::vector<salvo::Ended<N>> ended;
        alarms_.clear();
        for (u32 i = 0; i < slots_.size(); ++i) {
            const CaughtUp played = slots_[i] ? step_one(i, bounds, goals) : CaughtUp{};
            if (played.ended) ended.push_back(*played.ended);
            if (played.alarm) alarms_.push_back(id(i));
        }
        return ended;
    }

    CaughtUp step_one(u32 i, const Span& bounds, const Goals<N>& goals) {
        Shot& shot = slots_[i]->shot;
        const auto tick = slots_[i]->step(bounds, goals, options_.fly_in);
        if (tick.expired || (!tick.waited && !stays(i, bounds))) {
            const salvo::End end = tick.expired ? salvo::End::expired : salvo::End::left;
            const salvo::Ended<N> ended{id(i), end, shot.pos, shot.vel, shot.tag};
            release(i);
            return {ended};
        }
        const bool rings = shot.alarm && *shot.alarm <= tick.moves;
        if (shot.alarm) shot.alarm = rings ? std::nullopt : std::optional(*shot.alarm - tick.moves);
        return {std::nullopt, rings};
    }

    bool stays(u32 i, const Span& bounds) const {
        const Span box = *swept(id(i));
        bool nearing = options_.fly_in && !bounds.empty();
        for (std::size_t k = 0; k < N; ++k) {
            const i64 vel = slots_[i]->fine_vel()[k];
            if ((box.max[k] <= bounds.min[k] && vel <= 0) || (box.min[k] >= bounds.max[k] && vel >= 0)) nearing = false;
        }
        return nearing || box.overlaps(bounds);
    }

    ShotId id(u32 i) const { return {i, generations_[i]}; }

    void release(u32 i) {
        slots_[i].reset();
        ++generations_[i];
        free_.push_back(i);
    }

    salvo::Options options_;
    std::vector<ShotId> alarms_;
    std::vector<std::optional<Slot<N>>> slots_;
    std::vector<u32> generations_, free_;
};

}  // namespace test::reference
