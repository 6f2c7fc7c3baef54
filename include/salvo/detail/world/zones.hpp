// Gives each shot the pace of its world, and of the zones that its coming step enters.
#pragma once

#include "../collide/narrow/hitbox.hpp"
#include "../core/key_set.hpp"
#include "bodies.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds only working memory.
template <std::size_t N>
class Zones {
public:
    /// Call it first in each tick.
    void find(const Bodies<N>& bodies) {
        parts_.clear();
        for (const u32 head : bodies.zones()) {
            bodies.each_slot(head, [&](u32 slot) {
                parts_.push(target_of(bodies.index()[slot]));
                parts_.all().back().layers = bodies.index().layers(slot);
            });
        }
        index_.assign(parts_.all());
        hull_ = index_.hull();
    }

    /// `time` is how much of the world's own passes for the shot in this tick.
    SALVO_INLINE void set_pace(PoolState<N>& pool, const Bodies<N>& bodies, u32 slot, Fixed time) {
        const Rare<N>& rare = pool.columns().rare(slot);
        StageTime stages = rare.progress.stages;
        stages.around = time;
        if (parts_.size() != 0) {
            const Fixed pace = pool.harmless(slot) ? Fixed{} : paced(paced(rare.given.pace, time), stages.pace);
            const Vec<N> from = pool.columns().pos(slot);
            const Vec<N> to =
                from + (pace == Fixed{1} ? pool.vel(slot) : whole(plus({}, times(pool.fine_vel(slot), pace))));
            const Path<N> step{from, fits_one_step(from, to) ? to : from, pool.columns().half(slot)};
            if (step.swept().overlaps(hull_)) stages.around = paced(time, share_flown(pool, bodies, slot, step));
        }
        if (stages.around != rare.progress.stages.around) pool.set_stage_time(slot, stages);
    }

private:
    struct Entry {
        Fixed share;  ///< Of the step.
        BodyId zone;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    /// How much of a step a shot makes in the tick, if each zone multiplies its pace from where it enters.
    SALVO_NOINLINE Fixed share_flown(const PoolState<N>& pool, const Bodies<N>& bodies, u32 slot, const Path<N>& step) {
        SweptShot<N> shot = Hitbox<N>(pool, slot).swept();
        shot.from = step.from;
        shot.to = step.to;
        if (shot.layers == 0) shot.layers = all_layers;  // time stops for harmless shots too
        entries_.clear();
        index_.each_in(step.swept(), shot.layers, [&](u32 index) {
            const TargetView<N> part = index_[index];
            if (const std::optional<Touch<N>> met = first_touch(shot, part))
                entries_.push({Fixed::from_raw(met->time.nearest(0, fine_one)), {*part.key}});
        });
        sort_short(entries_.all());

        Fixed flown, left{1}, pace{1};
        entered_.clear();
        for (const Entry& entry : entries_.all()) {
            if (entry.share > flown + left * pace || pace == Fixed{}) break;
            if (entries_.size() != 1 && !entered_.add(entry.zone.key)) continue;
            left = greater(left - (entry.share - flown) / pace, Fixed{});
            flown = entry.share;
            pace = paced(pace, *bodies.body(bodies.head_of(entry.zone)).pace);
        }
        return flown + left * pace;
    }

    Scratch<Target<N>> parts_;
    TargetIndex<N> index_;
    Span<N> hull_;
    Scratch<Entry> entries_;
    KeySet entered_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
