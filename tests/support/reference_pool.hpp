// The rules of a pool in the plainest code that follows them: an array of structs, and every shot against every target.
#pragma once

#include <salvo/detail/wide.hpp>
#include <salvo/shot.hpp>

#include <algorithm>
#include <span>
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

    explicit ReferencePool(u32 capacity) : slots_(capacity) { clear(); }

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
        slots_[i].shot = stored(shot);
        slots_[i].prev = shot.pos;
        return id(i);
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
        slot.shot = stored(*edited);
        return true;
    }

    std::optional<Span> swept(ShotId shot) const {
        if (!get(shot)) return std::nullopt;
        const Slot& slot = slots_[shot.index];
        return salvo::detail::hull(Span::around(slot.prev, slot.shot->half),
                                   Span::around(slot.shot->pos, slot.shot->half));
    }

    std::vector<salvo::LiveShot<N>> live() const {
        std::vector<salvo::LiveShot<N>> all;
        for (u32 i = 0; i < slots_.size(); ++i)
            if (slots_[i].shot) all.push_back({id(i), *slots_[i].shot});
        return all;
    }

    std::vector<salvo::Ended<N>> step(Span bounds) {
        std::vector<salvo::Ended<N>> ended;
        for (u32 i = 0; i < slots_.size(); ++i) {
            if (!slots_[i].shot) continue;
            Shot& shot = *slots_[i].shot;
            const bool expired = shot.life == 0U;
            if (!expired) {
                slots_[i].prev = shot.pos;
                shot.pos += shot.vel;
                if (shot.life) --*shot.life;
                if (swept(id(i))->overlaps(bounds)) continue;
            }
            ended.push_back({id(i), expired ? salvo::End::expired : salvo::End::left, shot.pos, shot.vel, shot.tag});
            release(i);
        }
        return ended;
    }

    std::vector<salvo::Strike<N>> collide(std::span<const Span> targets, auto accept, salvo::Sweep sweep) {
        std::vector<std::pair<ShotId, u32>> offers;
        for (const auto& [shot, unused] : live())
            for (const u32 target : crossed(shot, targets, sweep)) offers.emplace_back(shot, target);

        std::vector<salvo::Strike<N>> strikes;
        for (const auto& [shot, target] : offers) {
            if (!get(shot) || !accept(shot, target) || !get(shot)) continue;
            Shot& struck = *slots_[shot.index].shot;
            strikes.push_back({shot, target, struck.pierce == 0, struck.pos, struck.tag});
            if (struck.pierce-- == 0) release(shot.index);
        }
        return strikes;
    }

private:
    struct Slot {
        std::optional<Shot> shot;
        salvo::Vec<N> prev;
        u32 generation = 0;
    };

    static Shot stored(Shot shot) {
        for (std::size_t k = 0; k < N; ++k) shot.half[k] = std::max(shot.half[k], 0);
        return shot;
    }

    ShotId id(u32 i) const { return {i, slots_[i].generation}; }

    void release(u32 i) {
        slots_[i].shot.reset();
        ++slots_[i].generation;
        free_.push_back(i);
    }

    std::vector<u32> crossed(ShotId shot, std::span<const Span> targets, salvo::Sweep sweep) const {
        const Slot& slot = slots_[shot.index];
        const Span box = *swept(shot);
        std::vector<std::pair<Ratio, u32>> met;
        for (u32 t = 0; t < targets.size(); ++t) {
            if (!box.overlaps(targets[t])) continue;
            Ratio entry{0, 1}, exit{2, 1};
            for (std::size_t k = 0; k < N; ++k) {
                const i64 from = slot.prev[k], moved = slot.shot->pos[k] - from, half = slot.shot->half[k];
                const i64 low = from - half, high = from + std::max<i64>(half, 1);
                if (moved > 0) entry = std::max(entry, {targets[t].min[k] - high, moved});
                if (moved > 0) exit = std::min(exit, {targets[t].max[k] - low, moved});
                if (moved < 0) entry = std::max(entry, {low - targets[t].max[k], -moved});
                if (moved < 0) exit = std::min(exit, {high - targets[t].min[k], -moved});
            }
            if (sweep == salvo::Sweep::box || entry < exit) met.emplace_back(std::min(entry, {1, 1}), t);
        }
        std::stable_sort(met.begin(), met.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
        std::vector<u32> order;
        order.reserve(met.size());
        for (const auto& [entry, t] : met) order.push_back(t);
        return order;
    }

    std::vector<Slot> slots_;
    std::vector<u32> free_;
};

}  // namespace test
