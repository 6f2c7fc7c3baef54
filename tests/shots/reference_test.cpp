// Plays the same random game on a pool and on the reference, and compares everything that either says.
#include "support/test.hpp"

#include "reference/cast.hpp"
#include "reference/pool.hpp"
#include "support/random.hpp"

#include <salvo/cast.hpp>
#include <salvo/overlaps.hpp>
#include <salvo/shots.hpp>
#include <salvo/snapshot.hpp>

namespace {

using namespace salvo;

struct Scale {
    u32 capacity, most_targets, ticks;
    i32 fraction;  // of the world, that a shot or a target spans
    u32 bounds_hold;
    bool fancy = false;  // whether to use shapes, roles, motion and the rest
    bool weapons = false;
};

template <class A, class B>
bool same(const A& a, const B& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

template <std::size_t N, class Pool>
std::optional<ShotId> spawn_one(Pool& pool, test::World<N>& world, const Scale& scale) {
    if (!scale.fancy || world.one_in(4)) return pool.spawn(world.shot(scale.fraction));
    const Shot<N> shot = world.fancy_shot(scale.fraction);
    return world.one_in(3) ? pool.spawn(shot) : pool.spawn(shot, world.motion(scale.fraction));
}

/// One random change. What it learns goes in the result, so that two pools can be compared by it.
template <std::size_t N, class Pool>
std::optional<Shot<N>> meddle(Pool& pool, test::World<N>& world, const Scale& scale, ShotId id) {
    if (world.one_in(2)) id = {world.below(scale.capacity + 2), world.below(3)};
    const Shot<N> other = scale.fancy ? world.fancy_shot(scale.fraction) : world.shot(scale.fraction);
    switch (world.below(scale.weapons ? 10 : scale.fancy ? 8 : 6)) {
    case 0: return pool.despawn(id);
    case 1: return pool.get(spawn_one(pool, world, scale).value_or(ShotId{}));
    case 2: pool.update(id, [&](Shot<N>& shot) { shot = other; }); break;
    case 3:
        pool.update(id, [&](Shot<N>& shot) {
            shot.vel = other.vel;
            shot.pierce = other.pierce;
        });
        break;
    case 4:
        pool.update(id, [&](Shot<N>& shot) {
            shot.half = other.half;
            shot.life = other.life;
        });
        break;
    case 6: pool.set_motion(id, world.motion(scale.fraction)); break;
    case 7:
        pool.update(id, [&](Shot<N>& shot) {
            shot.pos = other.pos;
            shot.alarm = other.alarm;
        });
        break;
    case 8: pool.set_pace(id, world.one_in(2) ? 1_fx : world.pace()); break;
    case 9:
        pool.update(id, [&](Shot<N>& shot) {
            shot.owner = other.owner;
            shot.rehit = other.rehit;
            shot.layers = other.layers;
        });
        break;
    default: break;
    }
    return pool.get(id);
}

template <std::size_t N>
class Duel {
public:
    Duel(u64 seed, i32 size, bool wild, Scale scale)
        : scale_(scale), wild_(wild || size == INT32_MAX), world_(seed, size, wild, scale.weapons),
          pool_(scale.capacity, scale.fancy ? Options{true, 1 + world_.below(3), world_.one_in(2)} : Options{}),
          reference_(scale.capacity, pool_.options()) {}

    /// Gives the number of strikes.
    std::size_t play() {
        Span<N> bounds = world_.bounds();
        for (u32 tick = 0; tick < scale_.ticks; ++tick) {
            if (world_.one_in(scale_.bounds_hold)) bounds = world_.bounds();
            if (world_.one_in(100)) {
                pool_.clear();
                reference_.clear();
            }
            if (world_.one_in(10)) pool_ = Shots<N>(pool_);
            if (world_.one_in(6)) save_and_load();
            spawn(tick == 0 || world_.one_in(20) ? scale_.capacity + 1 : world_.below(scale_.capacity / 8 + 2));
            const Vec<N> goals[] = {world_.point(), {}, bounds.min};
            if (scale_.weapons && !world_.one_in(3))
                step_among_targets(bounds);
            else
                REQUIRE(same(pool_.step(bounds, goals), reference_.step(bounds, goals)));
            REQUIRE(same(pool_.alarms(), reference_.alarms()));
            if (world_.one_in(3)) {
                spawn(2);
                change(5);
            }
            compare();
            const u32 count = world_.below((world_.one_in(3) ? 8 : scale_.most_targets) + 1);
            if (scale_.fancy && !world_.one_in(3)) {
                collide(world_.targets(count, scale_.fraction));
                bomb();
            } else {
                collide(world_.boxes(count, scale_.fraction));
            }
        }
        return strikes_;
    }

private:
    void spawn(u32 count) {
        bool agree = true;
        while (count-- > 0) {
            test::World<N> twin = world_;
            agree &= spawn_one(pool_, world_, scale_) == spawn_one(reference_, twin, scale_);
        }
        REQUIRE(agree);
    }

    /// Half of the time, the pool is given the targets as a scene.
    void step_among_targets(const Span<N>& bounds) {
        std::vector<Target<N>> targets = world_.targets(scale_.most_targets, scale_.fraction);
        for (Target<N>& target : targets)
            target.box.max = detail::hull(target.box, {target.box.min, target.box.min}).max;
        Scene<N> scene;
        scene.set_targets(targets);
        const bool as_scene = world_.one_in(2);
        const auto accept = [](ShotId /*shot*/, u32 target) { return target % 5 != 4; };
        for (const LiveShot<N>& live : reference_.live()) {
            if (!world_.one_in(8)) continue;
            const CaughtUp<N> played = as_scene ? pool_.catch_up(live.id, bounds, scene, accept)
                                                : pool_.catch_up(live.id, bounds, targets, accept);
            const auto expected = reference_.catch_up(live.id, bounds, targets, accept);
            REQUIRE((played.ended == expected.ended && played.alarm == expected.alarm));
            REQUIRE(same(played.strikes, expected.strikes));
        }
        const auto ended = as_scene ? pool_.step(bounds, scene) : pool_.step(bounds, targets);
        REQUIRE(same(ended, reference_.step_among(bounds, targets)));
    }

    /// Goes on with a pool that held some earlier state and was then restored.
    void save_and_load() {
        const std::vector<std::byte> bytes = snapshot(pool_);
        REQUIRE(bytes.size() <= snapshot_bound(pool_));
        const Result<void> restored = restore(bytes, spare_);
        INFO(restored.error().message);
        REQUIRE(static_cast<bool>(restored));
        REQUIRE((spare_ == pool_ && snapshot(spare_) == bytes));
        std::swap(pool_, spare_);
    }

    void change(u32 count) {
        const auto live = reference_.live();
        while (count-- > 0) {
            const ShotId id = live.empty() ? ShotId{} : live[world_.below(live.size())].id;
            test::World<N> twin = world_;
            REQUIRE(meddle(pool_, world_, scale_, id) == meddle(reference_, twin, scale_, id));
        }
    }

    void compare() {
        const auto live = reference_.live();
        REQUIRE(pool_.size() == live.size());
        REQUIRE(same(pool_, live));
        pool_.boxes(ids_, boxes_);
        REQUIRE(ids_.size() == live.size());
        bool agree = true;
        for (std::size_t i = 0; i < live.size(); ++i)
            agree &= ids_[i] == live[i].id && boxes_[i] == reference_.swept(ids_[i]) &&
                     boxes_[i] == pool_.swept(ids_[i]) && pool_.motion(ids_[i]) == reference_.motion(ids_[i]);
        REQUIRE(agree);
    }

    /// Draws from a copy of the world, so that the game goes on as it would without.
    template <class Shape>
    void cast_rays(const std::vector<Shape>& shapes) const {
        test::World<N> world = world_;
        const auto targets = test::reference::as_targets(shapes);
        for (const i32 fraction : {1, 2, scale_.fraction}) {
            Shot<N> ray = world.fancy_shot(scale_.fraction);
            ray.vel = world.shot(fraction).vel;
            std::vector<Strike<N>> strikes;
            const u32 count = cast(ray, shapes, strikes);
            REQUIRE((count == strikes.size() && strikes == test::reference::cast(ray, targets)));
        }
    }

    void bomb() {
        const Target<N> area = world_.targets(1, (scale_.fraction + 3) / 4)[0];
        const auto caught = reference_.within(area);
        REQUIRE(same(pool_.within(area), caught));
        if (scale_.weapons && world_.one_in(4)) {
            const Fixed pace = world_.pace();
            REQUIRE(pool_.set_pace(area, pace) == caught.size());
            for (const LiveShot<N>& live : caught) reference_.set_pace(live.id, pace);
            return;
        }
        if (scale_.weapons && world_.one_in(4)) {
            pool_.set_pace(1_fx);
            for (const LiveShot<N>& live : reference_.live()) reference_.set_pace(live.id, 1_fx);
            return;
        }
        if (!world_.one_in(4)) return;
        REQUIRE(same(pool_.cancel(area), caught));
        for (const LiveShot<N>& live : caught) reference_.despawn(live.id);
    }

    template <class Shape>
    void collide(const std::vector<Shape>& targets) {
        cast_rays(targets);
        const Sweep sweep = world_.one_in(2) ? Sweep::path : Sweep::box;
        if (world_.one_in(3)) {  // with no callback, the pool may skip contacts that cannot matter
            const auto strikes = pool_.collide(targets, every, sweep);
            REQUIRE(same(strikes, reference_.collide(targets, every, sweep)));
            strikes_ += strikes.size();
            return;
        }
        // A round shot can reach past its swept box, if that saturates.
        const bool in_parts = sweep == Sweep::box && !(scale_.fancy && wild_) && world_.one_in(2),
                   meddling = world_.one_in(2);
        std::vector<std::optional<Shot<N>>> seen[2];
        const auto accept_for = [&](auto& pool, auto& log) {
            return [&, world = world_](ShotId id, u32 target) mutable {
                if (meddling && world.one_in(4)) log.push_back(meddle(pool, world, scale_, id));
                return target % 5 != 4;
            };
        };
        const auto strikes = [&] {
            if constexpr (std::is_same_v<Shape, Span<N>>)
                if (in_parts)
                    return pool_.resolve(ids_, overlaps_.find(boxes_, targets), targets, accept_for(pool_, seen[0]));
            return pool_.collide(targets, accept_for(pool_, seen[0]), sweep);
        }();
        REQUIRE(same(strikes, reference_.collide(targets, accept_for(reference_, seen[1]), sweep)));
        REQUIRE(same(seen[0], seen[1]));
        strikes_ += strikes.size();
    }

    Scale scale_;
    bool wild_;
    test::World<N> world_;
    Shots<N> pool_, spare_{0};
    test::reference::Pool<N> reference_;
    Overlaps<N> overlaps_;
    std::vector<ShotId> ids_;
    std::vector<Span<N>> boxes_;
    std::size_t strikes_ = 0;
};

std::size_t duel(u64 seeds, Scale scale) {
    std::size_t strikes = 0;
    for (u64 seed = 0; seed < seeds; ++seed) {
        constexpr i32 sizes[] = {1 << 20, 20, 3000, INT32_MAX};
        const i32 size = sizes[seed % 4] < scale.fraction ? 8 * scale.fraction : sizes[seed % 4];
        const bool wild = seed / 4 % 2 == 1;
        CAPTURE(seed, scale.capacity);
        strikes += Duel<2>(seed, size, wild, scale).play() + Duel<3>(seed, size, wild, scale).play();
    }
    return strikes;
}

/// Mostly walls, on a grid, and mostly moving as one. Targets at random seldom share a seam or close in on a shot.
template <std::size_t N>
std::vector<Target<N>> tiles(test::World<N>& world, i32 side) {
    const Vec<N> moved = world.one_in(2) ? world.vec(2 * side) : Vec<N>{};
    std::vector<Target<N>> all(4 * N);
    for (Target<N>& tile : all) {
        for (std::size_t k = 0; k < N; ++k) {
            tile.box.min[k] = (static_cast<i32>(world.below(4)) - 2) * side;
            tile.box.max[k] = tile.box.min[k] + side;
        }
        if (world.one_in(4)) tile = Target<N>::ball(tile.box.min, side);
        tile.moved = world.one_in(4) ? world.vec(side) : moved;
        tile.role = world.one_in(5) ? Role::sensor : Role::wall;
    }
    return all;
}

/// One tick of bouncing shots among tiles, and a cast of each. Gives the number of bounces.
template <std::size_t N>
std::size_t check_tiles(u64 seed, i32 side) {
    test::World<N> world(seed, 2 * side, false);
    const std::vector<Target<N>> targets = tiles(world, side);
    Shots<N> pool(40, {.motion = true});
    test::reference::Pool<N> reference(pool.capacity(), pool.options());
    while (!pool.full()) {
        const Shot<N> shot{.pos = world.point(), .vel = world.point(), .half = world.vec(1)};
        std::vector<Strike<N>> strikes;
        cast(shot, targets, strikes);
        REQUIRE(strikes == test::reference::cast(shot, targets));
        pool.spawn(shot, {.bounces = 1});
        reference.spawn(shot, {.bounces = 1});
    }
    const Span<N> bounds = Span<N>{}.grown(100 * side);
    pool.step(bounds);
    reference.step(bounds);
    const auto accept = [](ShotId /*shot*/, u32 target) { return target != 0; };
    const auto strikes = reference.collide(targets, accept, Sweep::path);
    REQUIRE(same(pool.collide(targets, accept), strikes));
    REQUIRE(same(pool, reference.live()));
    std::size_t bounces = 0;
    for (const Strike<N>& strike : strikes) bounces += targets[strike.target].role == Role::wall && !strike.gone;
    return bounces;
}

/// Starts a still shot off by writing back its motion. A `keep` of a half makes products that lie exactly halfway.
template <std::size_t N, class Pool>
std::optional<Motion<N>> start_off(Pool pool, u64 seed) {
    test::World<N> world(seed, 1000, false);
    const ShotId id = *pool.spawn({}, {.heading = world.point()});
    Motion<N> motion = *pool.motion(id);
    motion.thrust = 2000_fx + world.fixed(1000);
    motion.keep = 0.5_fx;
    if (world.one_in(2)) motion.accel[0] = world.fixed(10);
    pool.set_motion(id, motion);
    for (int tick = 0; tick < 3; ++tick) pool.step(Span<N>{}.grown(1 << 20));
    return pool.motion(id);
}

}  // namespace

TEST_CASE("Small pools of awkward capacities follow the reference") {
    CHECK(duel(8, {0, 12, 5, 4, 5}) == 0);
    for (const u32 capacity : {1U, 2U, 7U, 9U, 63U, 64U, 65U, 131U}) CHECK(duel(16, {capacity, 12, 30, 4, 5}) > 50);
}

TEST_CASE("Long flights follow the reference while the bounds hold, jump and scroll", "[long]") {
    for (const u32 hold : {1U, 6U, 1000U}) CHECK(duel(8, {300, 3, 100, 60, hold}) > 0);
}

TEST_CASE("Thousands of shots among scattered targets follow the reference") {
    CHECK(duel(8, {4500, 60, 5, 60, 3}) > 1000);
}

TEST_CASE("Crowds of targets follow the reference") { CHECK(duel(8, {300, 1400, 4, 20, 3}) > 1000); }

TEST_CASE("A heap of shots on a heap of targets, with too many pairs to judge at once, follows the reference") {
    CHECK(duel(2, {700, 500, 3, 1, 3}) > 1000);
    CHECK(duel(2, {700, 500, 3, 1, 3, true}) > 1000);
}

TEST_CASE("Shots with shapes, layers, keys, alarms and motion follow the reference", "[long]") {
    for (const u32 capacity : {1U, 5U, 70U}) CHECK(duel(16, {capacity, 12, 30, 4, 5, true}) > 50);
    for (const u32 hold : {1U, 1000U}) CHECK(duel(8, {150, 3, 80, 60, hold, true}) > 0);
    CHECK(duel(8, {1500, 60, 4, 60, 3, true}) > 1000);
}

TEST_CASE("Shots with owners, re-hits, paces, bounces, edges and goals follow the reference", "[long]") {
    for (const u32 capacity : {1U, 5U, 70U}) CHECK(duel(24, {capacity, 12, 30, 4, 5, true, true}) > 50);
    for (const u32 hold : {1U, 1000U}) CHECK(duel(8, {150, 3, 80, 60, hold, true, true}) > 0);
    CHECK(duel(8, {100, 60, 10, 2, 3, true, true}) > 1000);
}

TEST_CASE("Seams, grazes and bounces among tiles follow the reference") {
    std::size_t bounces = 0;
    for (u64 seed = 0; seed < 300; ++seed) {
        constexpr i32 sides[] = {2, 3, 5, 40};
        CAPTURE(seed);
        bounces += check_tiles<2>(seed, sides[seed % 4]) + check_tiles<3>(seed, sides[seed % 4]);
    }
    CHECK(bounces > 1000);
}

TEST_CASE("A motion that is read, changed and written back follows the reference") {
    constexpr Options options{.motion = true};
    for (u64 seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        CHECK(start_off<2>(Shots<2>(1, options), seed) == start_off<2>(test::reference::Pool<2>(1, options), seed));
        CHECK(start_off<3>(Shots<3>(1, options), seed) == start_off<3>(test::reference::Pool<3>(1, options), seed));
    }
}
