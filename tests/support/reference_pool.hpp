// The rules of a pool in the plainest code that follows them: an array of structs, and every shot against every target.
// For a shot's flight, its touch of a Target and its rest after a bounce it calls the library's scalar rules, which
// have tests of their own.
#pragma once

#include <salvo/detail/collide/bounce.hpp>
#include <salvo/detail/motion/state.hpp>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace test {

using salvo::i64, salvo::u32;

/// A fraction with a positive denominator.
struct Ratio {
    i64 num, den;
    bool operator<(const Ratio& other) const {
        return salvo::detail::product(num, other.den) < salvo::detail::product(other.num, den);
    }
};

template <std::size_t N>
class ReferencePool {
public:
    using Shot = salvo::Shot<N>;
    using Span = salvo::Span<N>;
    using ShotId = salvo::ShotId;

    using Target = salvo::Target<N>;
    using Flight = salvo::detail::Flight<N>;

    explicit ReferencePool(u32 capacity, salvo::Options options = {}) : options_(options), slots_(capacity) { clear(); }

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
        if (!slot.flight) slot.flight = Flight::straight(slot.shot->pos, slot.shot->vel);
        slot.flight->set(motion);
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
        if (slot.flight && edited->pos != slot.shot->pos) slot.flight->pos = salvo::detail::fine(edited->pos);
        if (slot.flight && edited->vel != slot.shot->vel)
            slot.flight->set_velocity(salvo::detail::fine(edited->vel), slot.flight->pointing());
        if (!edited->once) slot.keys.clear();
        slot.shot = stored(*edited);
        if (slot.flight) slot.follow_flight();
        return true;
    }

    std::optional<Span> swept(ShotId shot) const {
        if (!get(shot)) return std::nullopt;
        const Slot& slot = slots_[shot.index];
        salvo::Vec<N> extent;
        for (std::size_t k = 0; k < N; ++k) extent[k] = slot.shot->radius;
        extent += slot.shot->half;
        return salvo::detail::hull(Span::around(slot.prev, extent), Span::around(slot.shot->pos, extent));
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
            if (!slot.shot || slot.waits()) continue;
            Shot& shot = *slot.shot;
            const bool expired = shot.life == 0U;
            if (!expired) {
                slot.prev = shot.pos;
                if (slot.flight)
                    slot.flight->advance(goals), slot.follow_flight();
                else
                    shot.pos += shot.vel;
                if (shot.life) --*shot.life;
            }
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
        std::vector<Target> targets;
        targets.reserve(shapes.size());
        for (const Shape& shape : shapes) targets.push_back(salvo::detail::as_target(shape));
        std::vector<Contact> offers;
        for (const auto& [shot, unused] : live()) add_offers(shot, targets, sweep, offers);

        std::vector<salvo::Strike<N>> strikes;
        ShotId bounced;
        for (const Contact& offer : offers) {
            const bool wall = offer.role == salvo::Role::wall;
            if (!get(offer.shot) || (offer.shot == bounced && !(wall && offer.touch.inside))) continue;
            Slot& slot = slots_[offer.shot.index];
            if (!wall && std::count(slot.keys.begin(), slot.keys.end(), offer.key) != 0) continue;
            if (!accept(offer.shot, offer.target) || !get(offer.shot)) continue;

            salvo::Strike<N> strike{offer.shot, offer.target, false, slot.shot->pos, slot.shot->tag};
            if (std::is_same_v<Shape, Target>) describe(strike, offer.body, offer.touch, slot.shot->vel);
            if (wall) {
                strike.gone = !bounce(slot, offer, targets);
                bounced = offer.shot;
            } else {
                strike.gone = offer.role == salvo::Role::body && slot.shot->pierce-- == 0;
                if (slot.shot->once) slot.keys.push_back(offer.key);
                if (slot.keys.size() > options_.keys) slot.keys.erase(slot.keys.begin());
            }
            if (strike.gone) release(offer.shot.index);
            strikes.push_back(strike);
        }
        return strikes;
    }

    std::vector<salvo::LiveShot<N>> within(Target area) const {
        area.moved = {};
        std::vector<salvo::LiveShot<N>> found = live();
        std::erase_if(found, [&](const salvo::LiveShot<N>& one) {
            return !salvo::detail::touch<N>(
                {one.shot.pos, one.shot.pos, one.shot.half, one.shot.radius, one.shot.layers}, area);
        });
        return found;
    }

private:
    using Contact = salvo::detail::Contact<N>;

    struct Slot {
        std::optional<Shot> shot;
        salvo::Vec<N> prev;
        u32 generation = 0;
        std::optional<Flight> flight;
        std::vector<salvo::detail::Key> keys;

        void follow_flight() { shot->pos = whole(flight->pos), shot->vel = whole(flight->vel); }

        /// Spends this step on its delay, if it has one.
        bool waits() {
            if (!flight) return false;
            flight->waited = flight->rules.delay != 0;
            if (flight->waited) --flight->rules.delay, prev = shot->pos;
            return flight->waited;
        }
    };

    static Shot stored(Shot shot) {
        for (std::size_t k = 0; k < N; ++k) shot.half[k] = std::max(shot.half[k], 0);
        shot.radius = std::max(shot.radius, 0);
        if (shot.alarm == 0U) shot.alarm = 1;
        return shot;
    }

    bool stays(u32 i, const Span& bounds) const {
        const Span box = *swept(id(i));
        bool nearing = options_.fly_in && !bounds.empty();
        for (std::size_t k = 0; k < N; ++k) {
            const i64 vel = slots_[i].flight ? slots_[i].flight->vel[k] : slots_[i].shot->vel[k];
            if ((box.max[k] <= bounds.min[k] && vel <= 0) || (box.min[k] >= bounds.max[k] && vel >= 0)) nearing = false;
        }
        return nearing || box.overlaps(bounds);
    }

    void add_offers(ShotId shot, const std::vector<Target>& targets, salvo::Sweep sweep,
                    std::vector<Contact>& offers) const {
        const Slot& slot = slots_[shot.index];
        if (slot.flight && slot.flight->harmless()) return;
        const salvo::detail::Body<N> body{slot.prev, slot.shot->pos, slot.shot->half, slot.shot->radius,
                                          slot.shot->layers};
        std::vector<Contact> own;
        for (u32 t = 0; t < targets.size(); ++t) {
            auto met = touch(body, targets[t], sweep);
            if (body.radius == 0 && targets[t].radius <= 0 && targets[t].moved == salvo::Vec<N>{}) {
                const auto entry =
                    (body.layers & targets[t].layers) != 0 ? box_entry(shot, targets[t].box, sweep) : std::nullopt;
                if (entry) met.value().time = {entry->num, entry->den};
                if (!entry) met.reset();
            }
            if (met) own.push_back({{t, *met}, shot, targets[t].role, salvo::detail::key_of(targets[t].key, t), body});
        }
        std::stable_sort(own.begin(), own.end(),
                         [](const Contact& a, const Contact& b) { return a.touch.time < b.touch.time; });
        for (Contact offer : own) {
            const auto face = std::find_if(own.begin(), own.end(), [&](const Contact& other) {
                return other.role == salvo::Role::wall && other.touch.on_face() &&
                       !(other.touch.time < offer.touch.time) && !(offer.touch.time < other.touch.time);
            });
            if (offer.role == salvo::Role::wall && offer.touch.corner && face != own.end())
                offer.touch.normal = face->touch.normal;
            offers.push_back(offer);
        }
    }

    static bool bounce(Slot& slot, const Contact& offer, const std::vector<Target>& targets) {
        if (!slot.flight || slot.flight->rules.bounces == 0 || offer.touch.inside) return false;
        std::vector<salvo::Hit> all(targets.size());
        for (u32 t = 0; t < all.size(); ++t) all[t] = {offer.shot.index, t};
        const auto rest = salvo::detail::Rebound<N>(offer, targets, all).rest();
        if (!rest) return false;
        slot.flight->bounce(slot.shot->pos == offer.body.to ? rest : std::nullopt, offer.touch.normal);
        slot.follow_flight();
        for (std::size_t k = 0; k < N; ++k)
            if (!std::in_range<salvo::i32>(i64{slot.shot->pos[k]} - slot.prev[k])) slot.prev = slot.shot->pos;
        return true;
    }

    ShotId id(u32 i) const { return {i, slots_[i].generation}; }

    void release(u32 i) {
        slots_[i].shot.reset();
        ++slots_[i].generation;
        free_.push_back(i);
    }

    /// When a plain shot enters a plain box, worked out apart from the library.
    std::optional<Ratio> box_entry(ShotId shot, const Span& box, salvo::Sweep sweep) const {
        if (!swept(shot)->overlaps(box)) return std::nullopt;
        const Slot& slot = slots_[shot.index];
        Ratio entry{0, 1}, exit{2, 1};
        for (std::size_t k = 0; k < N; ++k) {
            const i64 from = slot.prev[k], moved = slot.shot->pos[k] - from, half = slot.shot->half[k];
            const i64 low = from - half, high = from + std::max<i64>(half, 1);
            if (moved > 0) entry = std::max(entry, {box.min[k] - high, moved});
            if (moved > 0) exit = std::min(exit, {box.max[k] - low, moved});
            if (moved < 0) entry = std::max(entry, {low - box.max[k], -moved});
            if (moved < 0) exit = std::min(exit, {high - box.min[k], -moved});
        }
        if (sweep == salvo::Sweep::path && !(entry < exit)) return std::nullopt;
        return std::min(entry, {1, 1});
    }

    salvo::Options options_;
    std::vector<ShotId> alarms_;
    std::vector<Slot> slots_;
    std::vector<u32> free_;
};

}  // namespace test
