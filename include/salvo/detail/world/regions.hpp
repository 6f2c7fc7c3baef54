// Which shots are in each region, or soon will be. It looks just before they move, so none can get in unseen.
#pragma once

#include "../saves/packed_shot.hpp"
#include "world_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds only working memory.
template <std::size_t N>
class Regions {
public:
    static void watch(WorldState<N>& world, BodyId body, const Target<N>& area, u32 ahead) {
        std::vector<Region<N>>& all = world.parts.regions;
        auto place = std::partition_point(all.begin(), all.end(), [&](const Region<N>& one) { return one.body < body; });
        if (place == all.end() || place->body != body) place = all.insert(place, {body});
        place->area = {.box = area.box, .radius = area.radius, .layers = area.layers, .shape = area.shape};
        place->ahead = ahead;
        world.code.watch_regions = play;
    }

    /// See WorldCode.
    static void play(WorldState<N>& world, bool settled);

private:
    /// Where a shot's bytes are, once it has been packed in this tick.
    struct Packed {
        u32 first, size;
    };

    static void report(Scratch<RegionEvent<N>>& list, const WorldState<N>& world, const Region<N>& region, ShotId shot) {
        list.push({region.body, world.bodies.data(world.bodies.head_of(region.body)), shot});
    }

    void place_areas(const WorldState<N>& world) {
        areas_.clear();
        most_ahead_ = 0;
        for (const Region<N>& region : world.parts.regions) {
            const Body<N> body = world.bodies.body(world.bodies.head_of(region.body));
            Target<N> area = region.area;
            area.box = {area.box.min + body.pos, area.box.max + body.pos};
            // It takes in wherever its body has just been, or is soon to be.
            const i64 speed = length_of(widened<i64, N>(body.moved)).raw();
            area.radius = saturate(greater(area.radius, 0) + speed * (i64{region.ahead} + 1));
            areas_.push(area);
            most_ahead_ = greater(most_ahead_, region.ahead);
        }
        index_.set_moving(areas_.all());
    }

    /// Adds the regions that a shot's coming path meets.
    void find_regions(const WorldState<N>& world, u32 slot, bool any_glance) {
        const PoolState<N>& pool = world.pool();
        const ShotId id = pool.ids().id(slot);
        const Shot<N> shot = pool.read(slot);
        const Fine<N> step = times(pool.fine_vel(slot), pool.columns().rare(slot).pace());
        SweptShot<N> path{shot.pos - shot.muzzle, shot.pos, shot.half, shot.radius,
                          shot.layers != 0 ? shot.layers : all_layers};
        // One that can be turned within the tick may end it anywhere within a step.
        const i64 swerve = any_glance || pool.bounces(slot) != 0 ? i64{length_of(step).floor()} + 1 : 0;
        path.radius = saturate(path.radius + swerve + (shot.beam ? 0 : shot.length / 2));

        const i64 late = world.parts.lateness(id);
        const auto ending_in = [&](u32 ahead) {
            if (shot.beam) return shot.pos + whole_along(pool.heading(slot), shot.length);
            return shot.pos + whole(plus({}, step, lesser<i64>(late + ahead + 1, i64{pool.columns().life(slot)} + 1)));
        };
        path.to = ending_in(most_ahead_);
        const std::size_t first = pairs_.size();
        index_.walk(path, [&](const StepPart<N>& part, Time /*end*/) {
            index_.each_in(part, path.layers, [&](u32 region) {
                SweptShot<N> own = path;
                own.to = ending_in(world.parts.regions[region].ahead);
                if (touch(own, index_[region])) pairs_.push({region, slot});
            });
            return true;
        });
        sort_short(pairs_.all().subspan(first));
        pairs_.end_at(std::unique(pairs_.data() + first, pairs_.data() + pairs_.size()));
    }

    void find_entries(WorldState<N>& world) {
        const PoolState<N>& pool = world.pool();
        std::vector<Region<N>>& regions = world.parts.regions;
        place_areas(world);
        const bool any_glance = std::any_of(world.parts.materials.begin(), world.parts.materials.end(),
                                            [](const KnownMaterial& one) { return one.rules.glance != 0; });
        pairs_.clear();
        pool.ids().live().each([&](u32 slot) { find_regions(world, slot, any_glance); });

        inside_.resize(greater(inside_.size(), regions.size()));
        for (const Hit pair : pairs_.all()) inside_[pair.a].push_back(pool.ids().id(pair.b));
        for (std::size_t i = 0; i < regions.size(); ++i) {
            const auto each_not_in = [](const std::vector<ShotId>& list, const std::vector<ShotId>& other, auto visit) {
                auto next = other.begin();
                for (const ShotId shot : list) {
                    while (next != other.end() && *next < shot) ++next;
                    if (next == other.end() || *next != shot) visit(shot);
                }
            };
            Region<N>& region = regions[i];
            each_not_in(region.shots, inside_[i], [&](ShotId shot) { report(world.log.exited, world, region, shot); });
            each_not_in(inside_[i], region.shots, [&](ShotId shot) { report(world.log.entered, world, region, shot); });
            region.shots = inside_[i];
            inside_[i].clear();
        }
    }

    /// A shot that enters several regions is packed once.
    void pack_entries(WorldState<N>& world) {
        bytes_.clear();
        Packed* const packed = packed_.remake_zeroed(world.pool().ids().live().blocks() * block_size);
        for (const RegionEvent<N>& event : world.log.entered.all()) {
            if (packed[event.shot.index].size != 0) continue;
            const auto first = static_cast<u32>(bytes_.size());
            ShotPacker<N>::pack(world.pool(), event.shot.index, world.parts.lateness(event.shot), bytes_);
            packed[event.shot.index] = {first, static_cast<u32>(bytes_.size()) - first};
        }
        for (RegionEvent<N>& event : world.log.entered.all())
            event.packed = std::span(bytes_).subspan(packed[event.shot.index].first, packed[event.shot.index].size);
    }

    Scratch<Target<N>> areas_;
    SceneState<N> index_;
    u32 most_ahead_ = 0;
    Scratch<Hit> pairs_;  ///< A region and a slot, in order of slot.
    std::vector<std::vector<ShotId>> inside_;
    Scratch<Packed> packed_;
    std::vector<std::byte> bytes_;
};

template <std::size_t N>
void Regions<N>::play(WorldState<N>& world, bool settled) {
    std::erase_if(world.parts.regions, [&](const Region<N>& region) { return !world.bodies.has(region.body); });
    if (!settled) {
        Regions& own = world.region_space.template as<Regions>();
        own.find_entries(world);
        return own.pack_entries(world);
    }
    for (Region<N>& region : world.parts.regions) {
        for (const ShotId shot : region.shots)
            if (!world.shots.contains(shot)) report(world.log.exited, world, region, shot);
        std::erase_if(region.shots, [&](ShotId shot) { return !world.shots.contains(shot); });
    }
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class Regions<2>;
SALVO_INSTANTIATE template class Regions<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
