// Finds the pairs of a shot and a target that are worth an exact test.
#pragma once

#include "../scene/scene_state.hpp"
#include "indexed_list.hpp"
#include "laser_search.hpp"
#include "shot_culler.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// How much of a long step has to be searched.
enum class Search { whole_box, whole_path, until_spent };

template <std::size_t N>
class BroadPhase {
public:
    /// It takes pairs of a slot and a target's index, in order of slot, and gives false to stop. `last` says that no
    /// more will come.
    using Take = FunctionRef<bool(std::span<const Hit> pairs, bool last)>;

    // These index a list for `find`, until either is called again.

    IndexedList<N, Span<N>> index(const PoolState<N>& pool, std::span<const Span<N>> targets) {
        index_.assign(targets, nullptr, pool.ids().size());
        return {{targets}, index_};
    }
    IndexedList<N, Target<N>> index(const PoolState<N>& pool, std::span<const Target<N>> targets) {
        reaches_.measure(targets, [](u32 /*index*/, const Target<N>& /*target*/) {});
        index_.assign(reaches_.boxes.all(), reaches_.layers_if_any(), pool.ids().size());
        return {{targets}, index_};
    }

    /// Hands over the pairs in pieces, so that their memory is bounded. A piece has all the pairs of its shots, and at
    /// least `piece` of them unless it is the last. Says whether it reached the end.
    template <class Targets>
    bool find(const PoolState<N>& pool, const Targets& targets, Search search, std::size_t piece, Take take,
              Rows among = Rows::all) {
        const bool layered = targets.layered() && !pool.columns().extras.unused();
        const i64 longest = 4 * targets.cell_size();
        const auto search_batch = [&](BoxBatch<N>& batch) {
            batch.layered = layered;
            for (const u32 i : SetBits{layered ? batch.members : 0})
                batch.layers[i] = pool.columns().layers(batch.names[i]);
            if constexpr (HasTerrain<Targets>)
                for (const u32 i : SetBits{targets.terrain().layers() != 0 ? batch.members : 0})
                    pairs_.fresh.push({i, targets.terrain_index()});
            for (const u32 i :
                 SetBits{longest < UINT32_MAX ? SALVO_DISPATCH(longer_than(batch, static_cast<u32>(longest))) : 0}) {
                if (pool.columns().is_laser(batch.names[i]))
                    pair_along_laser(pool, batch.names[i], i, batch.box(i), targets, search);
                else if (search != Search::whole_box)
                    pair_along_path(pool, batch.names[i], i, targets, search);
                else
                    continue;
                batch.members ^= bit_of(i);
            }
            targets.find(batch, pairs_);
            pairs_.finish(batch.names);
            return pairs_.sorted.size() < piece || hand_over(piece, take);
        };
        pairs_.clear();
        return culler_for(pool, targets).each_batch(typename ShotCuller<N>::Take(&search_batch), among) &&
               take(pairs_.sorted.all(), true);
    }

    /// The pairs of one shot.
    template <class Targets>
    std::span<const Hit> pairs_of(const PoolState<N>& pool, u32 slot, const Targets& targets) {
        const ShotColumns<N>& columns = pool.columns();
        pairs_.clear();
        if (columns.is_laser(slot))
            pair_along_laser(pool, slot, slot, columns.path(slot).swept(), targets, Search::whole_path);
        else
            pair_along_path(pool, slot, slot, targets, Search::whole_path);
        if constexpr (HasTerrain<Targets>) pairs_.fresh.push({slot, targets.terrain_index()});
        return pairs_.fresh.all();
    }

    /// The hits of a game's own broad phase that name something, each once. They keep the order of `ids`.
    std::span<const Hit> adopt(const PoolState<N>& pool, std::span<const ShotId> ids, std::span<const Hit> hits,
                               std::span<const Span<N>> targets) {
        Hit* const first = pairs_.sorted.remake(hits.size());
        Hit* last = std::copy_if(hits.begin(), hits.end(), first, [&](Hit hit) {
            return hit.a < ids.size() && hit.b < targets.size() && !targets[hit.b].empty() &&
                   pool.ids().contains(ids[hit.a]);
        });
        if (!std::is_sorted(first, last)) std::sort(first, last);
        last = std::unique(first, last);
        for (Hit& hit : std::span(first, last)) hit.a = ids[hit.a].index;
        return {first, last};
    }

    /// Calls `visit(slot)` in order for each shot that may be within `reach`. It may be called while `find` runs.
    template <class Visit>
    void each_near(const PoolState<N>& pool, const Span<N>& reach, Visit visit) {
        const auto visit_batch = [&](BoxBatch<N>& batch) {
            for (const u32 i : SetBits{batch.members}) visit(batch.names[i]);
            return true;
        };
        ShotCuller<N>(pool, {&reach, 1}, grid_).each_batch(typename ShotCuller<N>::Take(&visit_batch));
    }

    /// Calls `visit(slot)`, perhaps several times, for each resting shot that may be within `margin` of a target.
    void each_resting_near(const PoolState<N>& pool, const TargetIndex<N>& targets, i32 margin,
                           FunctionRef<void(u32)> visit) {
        const auto search_batch = [&](BoxBatch<N>& batch) {
            batch.layered = true;
            for (const u32 i : SetBits{batch.members}) {
                batch.set(i, batch.box(i).grown(margin));
                batch.layers[i] = pool.columns().layers(batch.names[i]);
            }
            pairs_.clear();
            targets.find(batch, pairs_);
            for (const Hit pair : pairs_.fresh.all()) visit(batch.names[pair.a]);
            return true;
        };
        reaches_.boxes.clear();
        targets.each_box([&](const Span<N>& reach) { reaches_.boxes.push(reach.grown(margin)); });
        ShotCuller<N>(pool, reaches_.boxes.all(), grid_)
            .each_batch(typename ShotCuller<N>::Take(&search_batch), Rows::resting);
    }

private:
    ShotCuller<N> culler_for(const PoolState<N>& pool, const IndexedList<N, Span<N>>& list) {
        return {pool, list.items, grid_};
    }
    ShotCuller<N> culler_for(const PoolState<N>& pool, const IndexedList<N, Target<N>>& /*list*/) {
        return {pool, reaches_.boxes.all(), grid_};
    }
    /// Tiles, terrain and meshes can be anywhere, so they keep every shot.
    ShotCuller<N> culler_for(const PoolState<N>& pool, const SceneState<N>& scene) {
        if (scene.tiles().size() != 0 || scene.terrain().layers() != 0 || scene.meshes() != nullptr ||
            !ShotCuller<N>::pays(pool, scene.listed_count()))
            return ShotCuller<N>(pool, grid_);
        reaches_.boxes.clear();
        scene.each_listed_reach([&](const Span<N>& reach) { reaches_.boxes.push(reach); });
        return {pool, reaches_.boxes.all(), grid_};
    }

    bool hand_over(std::size_t piece, Take take) {
        for (std::span<const Hit> rest = pairs_.sorted.all(); !rest.empty();) {
            std::size_t count = rest.size() < 2 * piece ? rest.size() : piece;
            while (count < rest.size() && rest[count].a == rest[count - 1].a) ++count;
            if (!take(rest.first(count), false)) return false;
            rest = rest.subspan(count);
        }
        pairs_.sorted.clear();
        return true;
    }

    /// Pairs a member of a batch with the targets that its step meets. Past a wall, or the body that takes its last
    /// pierce, it can strike nothing.
    template <class Targets>
    SALVO_NOINLINE void pair_along_path(const PoolState<N>& pool, u32 slot, u32 member, const Targets& targets,
                                        Search search) {
        const SweptShot<N> shot = Hitbox<N>(pool, slot).swept();
        const u32 pierce = pool.columns().bodies_it_can_pass(slot);
        const std::size_t first = pairs_.fresh.size();
        Time start{-1, 1};
        u32 bodies = 0;
        targets.walk(shot, [&](const auto& box, Time end) {
            bool spent = false;
            targets.each_in(box, shot.layers, [&](u32 index) {
                const TargetView<N> target = targets[index];
                const std::optional<Touch<N>> met = first_touch(shot, target);
                if (!met) return;
                pairs_.fresh.push({member, index});
                if (met->time < start || !(met->time < end)) return;  // another part counts it
                spent |= target.role == Role::wall || (target.role == Role::body && bodies++ >= pierce);
            });
            start = end;
            return !spent || search != Search::until_spent;
        });
        drop_repeats(first);
    }

    /// The same for a beam or a trail, all of which is in `box`.
    template <class Targets>
    SALVO_COLD void pair_along_laser(const PoolState<N>& pool, u32 slot, u32 member, const Span<N>& box,
                                     const Targets& targets, Search search) {
        const u32 layers = pool.columns().layers(slot);
        LaserSearch<N> source{.box = box, .can_pass_walls = search != Search::until_spent};
        const auto prefers_halves = [&](const Span<N>& part, i64 length) {
            return targets.prefers_halves(part, length, source.among);
        };
        const auto pair_in = [&](const Span<N>& part, typename LaserSearch<N>::Wants wants) {
            const auto pair = [&](u32 index) {
                if (wants(targets[index])) pairs_.fresh.push({member, index});
            };
            targets.each_in(part, layers, pair, source.among);
        };
        source.prefers_halves = decltype(source.prefers_halves)(&prefers_halves);
        source.pair_in = decltype(source.pair_in)(&pair_in);
        const std::size_t first = pairs_.fresh.size();
        pool.code().search_laser(Hitbox<N>(pool, slot), source);
        drop_repeats(first);
    }

    /// Leaves one of each of the pairs from this one on.
    SALVO_NOINLINE void drop_repeats(std::size_t first) {
        const std::span<Hit> own = pairs_.fresh.all().subspan(first);
        sort_short(own);
        pairs_.fresh.end_at(std::unique(own.data(), own.data() + own.size()));
    }

    BoxIndex<N> index_;
    Reaches<N> reaches_;
    OccupancyGrid<N> grid_;
    PairList pairs_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
