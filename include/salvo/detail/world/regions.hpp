// Which shots are in each region, or soon will be. It looks just before they move, so none can get in unseen.
#pragma once

#include "../core/sort.hpp"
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
        auto place =
            std::partition_point(all.begin(), all.end(), [&](const Region<N>& one) { return one.body < body; });
        if (place == all.end() || place->body != body) place = all.insert(place, {body});
        place->area = {.box = area.box, .radius = area.radius, .layers = area.layers, .shape = area.shape};
        place->ahead = ahead;
        world.code.find_entries = find_entries;
        world.code.find_endings = find_endings;
    }

    // See WorldCode.
    static void find_entries(WorldState<N>& world, const Bodies<N>& seen, u32 ago, std::span<const ShotId> late);
    static void find_endings(WorldState<N>& world);

private:
    /// Where a shot's bytes are.
    struct Packed {
        u32 first, size;
    };

    static void report(Scratch<RegionEvent<N>>& list, const WorldState<N>& world, const Region<N>& region,
                       ShotId shot) {
        list.push({region.body, world.bodies.data(world.bodies.head_of(region.body)), shot});
    }

    static void drop_orphans(WorldState<N>& world) {
        std::erase_if(world.parts.regions, [&](const Region<N>& region) { return !world.bodies.has(region.body); });
    }

    void place_areas(std::span<const Region<N>> regions, const Bodies<N>& seen) {
        areas_.clear();
        most_ahead_ = 0;
        for (const Region<N>& region : regions) {
            const Body<N> body = seen.has(region.body) ? seen.body(seen.head_of(region.body)) : Body<N>{};
            Target<N> area = region.area;
            area.box = {area.box.min + body.pos, area.box.max + body.pos};
            if (!seen.has(region.body)) area.layers = 0;
            // It takes in wherever its body has just been, or is soon to be.
            const i64 speed = length_of(widened<i64, N>(body.moved)).raw();
            area.radius = saturate(greater(area.radius, 0) + speed * (i64{region.ahead} + 1));
            areas_.push(area);
            most_ahead_ = greater(most_ahead_, region.ahead);
        }
        index_.set_moving(areas_.all());
        inside_.resize(regions.size());
        for (std::vector<ShotId>& shots : inside_) shots.clear();
    }

    /// Adds a shot to those inside each region that its coming path meets.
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

        const auto ending_in = [&](u32 ahead) {
            if (shot.beam) return shot.pos + whole_along(pool.heading(slot), shot.length);
            return shot.pos + whole(plus({}, step, i64{lesser(ahead, pool.columns().life(slot))} + 1));
        };
        path.to = ending_in(most_ahead_);
        index_.walk(path, [&](const StepPart<N>& part, Time /*end*/) {
            index_.each_in(part, path.layers, [&](u32 region) {
                std::vector<ShotId>& inside = inside_[region];
                SweptShot<N> own = path;
                own.to = ending_in(world.parts.regions[region].ahead);
                if ((inside.empty() || inside.back() != id) && touch(own, index_[region])) inside.push_back(id);
            });
            return true;
        });
    }

    /// Packs the shots that have just entered. One that has entered several regions is packed once.
    void pack_entries(const WorldState<N>& world, u32 ago) {
        const std::span<const RegionEvent<N>> fresh = world.log.entered.all().subspan(of_entries_.size());
        if (fresh.empty()) return;
        Packed* const of_slots = of_slots_.remake_zeroed(world.pool().ids().live().blocks() * block_size);
        for (const RegionEvent<N>& event : fresh) {
            Packed& packed = of_slots[event.shot.index];
            if (packed.size == 0) {
                packed.first = static_cast<u32>(bytes_.size());
                ShotPacker<N>::pack(world.pool(), event.shot.index, ago, bytes_);
                packed.size = static_cast<u32>(bytes_.size()) - packed.first;
            }
            of_entries_.push(packed);
        }
    }

    Scratch<Target<N>> areas_;
    SceneState<N> index_;
    u32 most_ahead_ = 0;
    std::vector<std::vector<ShotId>> inside_;  ///< For each region, in order.
    Scratch<ShotId> left_;
    Scratch<Packed> of_slots_, of_entries_;
    std::vector<std::byte> bytes_;
};

template <std::size_t N>
void Regions<N>::find_entries(WorldState<N>& world, const Bodies<N>& seen, u32 ago, std::span<const ShotId> late) {
    Regions& own = world.region_space.template as<Regions>();
    if (world.log.entered.size() == 0) {
        own.bytes_.clear();
        own.of_entries_.clear();
    }
    drop_orphans(world);
    own.place_areas(world.parts.regions, seen);
    const bool any_glance = std::any_of(world.parts.materials.begin(), world.parts.materials.end(),
                                        [](const KnownMaterial& one) { return one.rules.glance != 0; });
    if (ago == 0) world.pool().ids().live().each([&](u32 slot) { own.find_regions(world, slot, any_glance); });
    for (const ShotId shot : late) own.find_regions(world, shot.index, any_glance);

    const auto each_not_in = [](const std::vector<ShotId>& list, const std::vector<ShotId>& other, auto visit) {
        auto next = other.begin();
        for (const ShotId shot : list) {
            while (next != other.end() && *next < shot) ++next;
            if (next == other.end() || *next != shot) visit(shot);
        }
    };
    for (std::size_t i = 0; i < own.inside_.size(); ++i) {
        Region<N>& region = world.parts.regions[i];
        std::vector<ShotId>& inside = own.inside_[i];
        each_not_in(inside, region.shots, [&](ShotId shot) { report(world.log.entered, world, region, shot); });
        if (ago != 0 && inside.empty()) continue;
        // Only the present tick has looked at every shot, and can say which have left.
        const std::size_t found = inside.size();
        own.left_.clear();
        each_not_in(region.shots, inside, [&](ShotId shot) { own.left_.push(shot); });
        for (const ShotId shot : own.left_.all())
            ago == 0 ? report(world.log.exited, world, region, shot) : inside.push_back(shot);
        if (inside.size() != found) sort_short(std::span(inside));
        region.shots = inside;
    }
    own.pack_entries(world, ago);
}

template <std::size_t N>
void Regions<N>::find_endings(WorldState<N>& world) {
    drop_orphans(world);
    for (Region<N>& region : world.parts.regions) {
        for (const ShotId shot : region.shots)
            if (!world.shots.contains(shot)) report(world.log.exited, world, region, shot);
        std::erase_if(region.shots, [&](ShotId shot) { return !world.shots.contains(shot); });
    }
    const Regions& own = world.region_space.template as<Regions>();
    for (std::size_t i = 0; i < world.log.entered.size(); ++i)
        world.log.entered[i].packed = std::span(own.bytes_).subspan(own.of_entries_[i].first, own.of_entries_[i].size);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class Regions<2>;
SALVO_INSTANTIATE template class Regions<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
