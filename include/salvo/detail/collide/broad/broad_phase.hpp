// Finds the pairs of a shot and a target that are worth an exact test.
#pragma once

#include "../narrow/hitbox.hpp"
#include "../scene/scene_state.hpp"
#include "pair_finder.hpp"
#include "shot_culler.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// How much of a long step has to be searched.
enum class Search { whole_box, whole_path, to_wall };

/// Each function gives pairs of a slot and a target's index, in order of slot. They are valid until the next of those
/// calls.
template <std::size_t N>
class BroadPhase {
public:
    std::span<const Hit> find(const PoolState<N>& pool, std::span<const Span<N>> targets) {
        culler_.cull(pool, targets);
        culler_.allow_for_saturation(pool, false);
        return pair_all(targets);
    }

    std::span<const Hit> find(const PoolState<N>& pool, std::span<const Target<N>> targets) {
        u32 any = 0, all = all_layers;
        bool at_the_end = false;
        Span<N>* reach = reaches_.remake(targets.size());
        for (const Target<N>& target : targets) {
            *reach = reach_of(view_of(target));
            any |= target.layers;
            all &= target.layers;
            at_the_end |= !on_all_axes<N>([&](std::size_t k) { return reach->max[k] != INT32_MAX; });
            ++reach;
        }
        culler_.cull(pool, reaches_.all());
        culler_.allow_for_saturation(pool, at_the_end);
        if (all == all_layers || pool.columns().extras.unused()) return pair_all(reaches_.all());
        return pair_by_layers(pool, targets, any);
    }

    std::span<const Hit> find(const PoolState<N>& pool, const SceneState<N>& scene, Search search) {
        cull_for(pool, scene);
        pairs_.clear();
        const bool layered = scene.common_layers() != all_layers && !pool.columns().extras.unused();
        const bool has_terrain = scene.terrain().layers() != 0;
        const i64 longest = search == Search::whole_box ? INT64_MAX : 4 * scene.cell_size();
        // A short list is quicker to pair in the lanes than to search shot by shot.
        const bool in_bulk = !layered && scene.moving().size() <= Strips<N>::most_boxes;
        const std::span<const Span<N>> boxes = culler_.boxes();
        for (u32 kept = 0; kept < boxes.size(); ++kept) {
            const Span<N> box = boxes[kept];
            const u32 slot = culler_.slot(kept), layers = layered ? pool.columns().layers(slot) : all_layers;
            const auto add = [&](u32 index) { pairs_.push({slot, index}); };
            if (on_all_axes<N>([&](std::size_t k) { return width_of(box, k) <= longest; }) ||
                pool.columns().is_laser(slot)) {
                if (!in_bulk) scene.moving().each_in(box, layers, add);
                scene.each_of_level_in(box, layers, add);
            } else {
                pair_along_path(pool, slot, scene, search);
                culler_.drop(kept);
            }
            if (has_terrain) add(scene.terrain_index());
        }
        return in_bulk ? with_pairs_of(scene.moving()) : pairs_.all();
    }

    /// For a search of another kind, between two calls.
    [[nodiscard]] ShotCuller<N>& culler() noexcept { return culler_; }
    [[nodiscard]] PairFinder<N>& finder() noexcept { return finder_; }

    /// The hits of a game's own broad phase that name something, each once. They keep the order of `ids`.
    std::span<const Hit> adopt(const PoolState<N>& pool, std::span<const ShotId> ids, std::span<const Hit> hits,
                               std::span<const Span<N>> targets) {
        Hit* const first = pairs_.remake(hits.size());
        Hit* last = std::copy_if(hits.begin(), hits.end(), first, [&](Hit hit) {
            return hit.a < ids.size() && hit.b < targets.size() && !targets[hit.b].empty() &&
                   pool.ids().contains(ids[hit.a]);
        });
        if (!std::is_sorted(first, last)) std::sort(first, last);
        last = std::unique(first, last);
        for (Hit& hit : std::span(first, last)) hit.a = ids[hit.a].index;
        return {first, last};
    }

    /// Calls `visit(slot)` in order for each shot that may be within `reach`. It leaves the last pairs alone.
    template <class Visit>
    void each_near(const PoolState<N>& pool, const Span<N>& reach, Visit visit) {
        culler_.cull(pool, {&reach, 1});
        for (u32 kept = 0; kept < culler_.boxes().size(); ++kept) visit(culler_.slot(kept));
    }

private:
    /// Culling pays if there are many shots to a target. Tiles and terrain can be anywhere, so they keep every shot.
    void cull_for(const PoolState<N>& pool, const SceneState<N>& scene) {
        reaches_.clear();
        bool at_the_end = false;
        if (scene.tiles().size() == 0 && scene.terrain().layers() == 0 && pool.ids().size() / 8 >= scene.listed()) {
            scene.each_listed_reach([&](const Span<N>& reach) {
                reaches_.push(reach);
                at_the_end |= !on_all_axes<N>([&](std::size_t k) { return reach.max[k] != INT32_MAX; });
            });
            culler_.cull(pool, reaches_.all());
        } else {
            culler_.keep_all(pool);
        }
        culler_.allow_for_saturation(pool, at_the_end);
    }

    SALVO_NOINLINE void pair_along_path(const PoolState<N>& pool, u32 slot, const SceneState<N>& scene, Search search) {
        const SweptShot<N> shot = Hitbox<N>(pool, slot).swept();
        const std::size_t first = pairs_.size();
        Time wall = after_step;
        scene.walk(shot, [&](const Span<N>& box, Time end) {
            scene.each_in(box, shot.layers, [&](u32 index) {
                const TargetView<N> target = scene[index];
                const std::optional<Touch<N>> met = touch(shot, target);
                if (!met) return;
                pairs_.push({slot, index});
                if (search == Search::to_wall && target.role == Role::wall) wall = lesser(wall, met->time);
            });
            return !(wall < end);
        });
        const std::span<Hit> own = pairs_.all().subspan(first);
        std::sort(own.begin(), own.end());
        pairs_.end_at(std::unique(own.data(), own.data() + own.size()));
    }

    /// The pairs so far, and those of the kept shots with these targets.
    std::span<const Hit> with_pairs_of(const TargetIndex<N>& targets) {
        targets_.clear();
        targets.each_reach([&](const Span<N>& reach, u32 index) { targets_.push(reach, index); });
        const std::span<Hit> found = pair_all(targets_.boxes.all());
        for (Hit& pair : found) pair.b = targets_.indices[pair.b];
        std::merge(found.begin(), found.end(), pairs_.data(), pairs_.data() + pairs_.size(),
                   merged_.remake(found.size() + pairs_.size()), [](Hit a, Hit b) { return a.a < b.a; });
        return merged_.all();
    }

    std::span<Hit> pair_all(std::span<const Span<N>> boxes) {
        const std::span<Hit> pairs = finder_.find(culler_.boxes(), boxes);
        for (Hit& pair : pairs) pair.a = culler_.slot(pair.a);
        return pairs;
    }

    /// Games have a few kinds of shot. Each kind is paired with only the targets that it can meet, so that pairs which
    /// share no layer never come up. The last round takes all the kinds that are left.
    std::span<const Hit> pair_by_layers(const PoolState<N>& pool, std::span<const Target<N>> targets, u32 any) {
        constexpr int most_rounds = 6;
        Unpaired* end = unpaired_.remake(culler_.boxes().size());
        for (u32 kept = 0; kept < unpaired_.size(); ++kept)
            if (const u32 layers = pool.columns().layers(culler_.slot(kept)) & any) *end++ = {kept, layers};
        unpaired_.end_at(end);

        pairs_.clear();
        int round = 0;
        for (; unpaired_.size() != 0; ++round) {
            const bool last = round + 1 == most_rounds;
            const u32 kind = last ? any : unpaired_[0].layers;
            Span<N>* box = shots_.boxes.remake(unpaired_.size());
            u32* slot = shots_.indices.remake(unpaired_.size());
            Unpaired* rest = unpaired_.data();
            for (const Unpaired one : unpaired_.all()) {
                if (last || one.layers == kind) {
                    *box++ = culler_.boxes()[one.kept];
                    *slot++ = culler_.slot(one.kept);
                } else {
                    *rest++ = one;
                }
            }
            shots_.boxes.end_at(box);
            unpaired_.end_at(rest);
            targets_.clear();
            for (u32 i = 0; i < targets.size(); ++i)
                if ((targets[i].layers & kind) != 0) targets_.push(reaches_[i], i);
            for (const Hit hit : finder_.find(shots_.boxes.all(), targets_.boxes.all()))
                pairs_.push({shots_.indices[hit.a], targets_.indices[hit.b]});
        }
        if (round > 1) std::sort(pairs_.data(), pairs_.data() + pairs_.size());
        return pairs_.all();
    }

    struct Unpaired {
        u32 kept, layers;
    };

    ShotCuller<N> culler_;
    PairFinder<N> finder_;
    Scratch<Span<N>> reaches_;
    Scratch<Unpaired> unpaired_;
    IndexedBoxes<N> shots_, targets_;
    Scratch<Hit> pairs_, merged_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
