// The pool that a game would write for itself: an array of structs, a free list and a spatial index of the targets.
// It follows salvo's rules for shots of half 1 or more that stay far from the ends of i32.
#pragma once

#include "box.hpp"
#include "grid.hpp"

#include <salvo/shots.hpp>

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

namespace baseline {

template <std::size_t N, class Index = Grid<N>>
class PlainPool {
public:
    // Its own events, so that what salvo adds to them later costs the baseline nothing.
    struct Ended {
        ShotId id;
        End end;
        Vec<N> pos, vel;
        u32 tag;
    };
    struct Strike {
        ShotId shot;
        u32 target;
        bool gone;
        Vec<N> pos;
        u32 tag;
    };

    explicit PlainPool(u32 capacity) : capacity_(capacity) { bullets_.reserve(capacity); }

    std::size_t size() const { return bullets_.size() - free_.size(); }

    bool spawn(const Shot<N>& shot) {
        if (size() == capacity_) return false;
        Bullet* bullet = nullptr;
        if (free_.empty()) {
            bullet = &bullets_.emplace_back();
        } else {
            bullet = &bullets_[free_.back()];
            free_.pop_back();
        }
        *bullet = {shot.pos,    shot.pos, shot.vel,           shot.half, shot.life.value_or(immortal),
                   shot.pierce, shot.tag, bullet->generation, true};
        return true;
    }

    std::span<const Ended> step(const Span<N> bounds) {
        world_ = bounds;
        ended_.clear();
        for (Bullet& bullet : bullets_) {
            if (!bullet.live) continue;
            if (bullet.life == 0) {
                finish(bullet, End::expired);
                continue;
            }
            bullet.life -= bullet.life != immortal;
            for_axes<N>([&](std::size_t k) {
                bullet.was[k] = bullet.pos[k];
                bullet.pos[k] += bullet.vel[k];
            });
            if (!overlap(swept(bullet), bounds)) finish(bullet, End::left);
        }
        return ended_;
    }

    void boxes(std::vector<ShotId>& ids, std::vector<Span<N>>& spans) const {
        ids.clear();
        spans.clear();
        for (const Bullet& bullet : bullets_) {
            if (!bullet.live) continue;
            ids.push_back(id_of(bullet));
            spans.push_back(swept(bullet));
        }
    }

    std::span<const Strike> collide(std::span<const Span<N>> targets) {
        index_.build(targets, world_);
        strikes_.clear();
        for (Bullet& bullet : bullets_) {
            if (!bullet.live) continue;
            index_.query(swept(bullet), [&](u32 target) { sweep(bullet, targets[target], target); });
            if (!contacts_.empty()) strike(bullet);
        }
        return strikes_;
    }

    /// A save is the memory as it stands.
    struct Saved {
        std::vector<std::byte> bullets;
        std::vector<u32> free;
    };

    void save(Saved& saved) const {
        saved.bullets.resize(bullets_.size() * sizeof(Bullet));
        std::memcpy(saved.bullets.data(), bullets_.data(), saved.bullets.size());
        saved.free = free_;
    }

    void load(const Saved& saved) {
        bullets_.resize(saved.bullets.size() / sizeof(Bullet));
        std::memcpy(static_cast<void*>(bullets_.data()), saved.bullets.data(), saved.bullets.size());
        free_ = saved.free;
    }

private:
    static constexpr u32 immortal = UINT32_MAX;

    struct Bullet {
        Vec<N> pos, was, vel, half;
        u32 life = 0, pierce = 0, tag = 0, generation = 0;
        bool live = false;
    };

    /// A share of a step; `of` is positive.
    struct Moment {
        i64 part, of;

        friend bool operator<(Moment a, Moment b) { return a.part * b.of < b.part * a.of; }
    };

    struct Contact {
        Moment when;
        u32 target;
    };

    SALVO_INLINE static Span<N> swept(const Bullet& bullet) {
        Span<N> box;
        for_axes<N>([&](std::size_t k) {
            const i32 a = bullet.was[k], b = bullet.pos[k];
            box.min[k] = (a < b ? a : b) - bullet.half[k];
            box.max[k] = (a < b ? b : a) + bullet.half[k];
        });
        return box;
    }

    ShotId id_of(const Bullet& bullet) const {
        return {static_cast<u32>(&bullet - bullets_.data()), bullet.generation};
    }

    void remove(Bullet& bullet) {
        free_.push_back(id_of(bullet).index);
        bullet.live = false;
        ++bullet.generation;
    }

    void finish(Bullet& bullet, End end) {
        ended_.push_back({id_of(bullet), end, bullet.pos, bullet.vel, bullet.tag});
        remove(bullet);
    }

    /// The slab test, for a box that the swept box overlaps.
    SALVO_NOINLINE void sweep(const Bullet& bullet, const Span<N>& box, u32 target) {
        Moment enters{0, 1}, leaves{2, 1};
        for_axes<N>([&](std::size_t k) {
            const i64 travel = bullet.pos[k] - bullet.was[k];
            const i64 to_low = box.min[k] - (bullet.was[k] + bullet.half[k]);
            const i64 to_high = box.max[k] - (bullet.was[k] - bullet.half[k]);
            if (travel == 0) return;
            enters = std::max(enters, travel > 0 ? Moment{to_low, travel} : Moment{-to_high, -travel});
            leaves = std::min(leaves, travel > 0 ? Moment{to_high, travel} : Moment{-to_low, -travel});
        });
        if (enters < leaves) contacts_.push_back({enters, target});
    }

    SALVO_NOINLINE void strike(Bullet& bullet) {
        std::sort(contacts_.begin(), contacts_.end(), [](const Contact& a, const Contact& b) {
            return a.when < b.when || (a.target < b.target && !(b.when < a.when));
        });
        for (const Contact& contact : contacts_) {
            const bool gone = bullet.pierce == 0;
            strikes_.push_back({id_of(bullet), contact.target, gone, bullet.pos, bullet.tag});
            if (gone) {
                remove(bullet);
                break;
            }
            --bullet.pierce;
        }
        contacts_.clear();
    }

    u32 capacity_;
    std::vector<Bullet> bullets_;
    std::vector<u32> free_;
    Span<N> world_;
    Index index_;
    std::vector<Contact> contacts_;
    std::vector<Ended> ended_;
    std::vector<Strike> strikes_;
};

}  // namespace baseline
