// Plays the same random game on a pool and on the reference, and compares everything that either says.
#include "support/test.hpp"

#include "support/random.hpp"
#include "support/reference_pool.hpp"

#include <salvo/overlaps.hpp>
#include <salvo/shots.hpp>

namespace {

using namespace salvo;

struct Scale {
    u32 capacity, most_targets, ticks;
    i32 fraction;  // of the world, that a shot or a target spans
    u32 bounds_hold;
};

template <class A, class B>
bool same(const A& a, const B& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

/// One random change. What it learns goes in the result, so that two pools can be compared by it.
template <std::size_t N, class Pool>
std::optional<Shot<N>> meddle(Pool& pool, test::World<N>& world, const Scale& scale, ShotId id) {
    if (world.one_in(2)) id = {world.below(scale.capacity + 2), world.below(3)};
    const Shot<N> other = world.shot(scale.fraction);
    switch (world.below(6)) {
    case 0: return pool.despawn(id);
    case 1: return pool.get(pool.spawn(other).value_or(ShotId{}));
    case 2: pool.update(id, [&](Shot<N>& shot) { shot = other; }); break;
    case 3: pool.update(id, [&](Shot<N>& shot) { shot.vel = other.vel, shot.pierce = other.pierce; }); break;
    case 4: pool.update(id, [&](Shot<N>& shot) { shot.half = other.half, shot.life = other.life; }); break;
    default: break;
    }
    return pool.get(id);
}

template <std::size_t N>
class Duel {
public:
    Duel(u64 seed, i32 size, bool wild, Scale scale)
        : scale_(scale), world_(seed, size, wild), pool_(scale.capacity), reference_(scale.capacity) {}

    /// Gives the number of strikes.
    std::size_t play() {
        Span<N> bounds = world_.bounds();
        for (u32 tick = 0; tick < scale_.ticks; ++tick) {
            if (world_.one_in(scale_.bounds_hold)) bounds = world_.bounds();
            if (world_.one_in(100)) pool_.clear(), reference_.clear();
            if (world_.one_in(10)) pool_ = Shots<N>(pool_);
            spawn(tick == 0 || world_.one_in(20) ? scale_.capacity + 1 : world_.below(scale_.capacity / 8 + 2));
            REQUIRE(same(pool_.step(bounds), reference_.step(bounds)));
            if (world_.one_in(3)) spawn(2), change(5);
            compare();
            collide();
        }
        return strikes_;
    }

private:
    void spawn(u32 count) {
        bool agree = true;
        while (count-- > 0) {
            const Shot<N> shot = world_.shot(scale_.fraction);
            agree &= pool_.spawn(shot) == reference_.spawn(shot);
        }
        REQUIRE(agree);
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
            agree &=
                ids_[i] == live[i].id && boxes_[i] == reference_.swept(ids_[i]) && boxes_[i] == pool_.swept(ids_[i]);
        REQUIRE(agree);
    }

    void collide() {
        const auto targets =
            world_.boxes(world_.below((world_.one_in(3) ? 8 : scale_.most_targets) + 1), scale_.fraction);
        const Sweep sweep = world_.one_in(2) ? Sweep::path : Sweep::box;
        const bool in_parts = sweep == Sweep::box && world_.one_in(2), meddling = world_.one_in(2);
        std::vector<std::optional<Shot<N>>> seen[2];
        const auto accept_for = [&](auto& pool, auto& log) {
            return [&, world = world_](ShotId id, u32 target) mutable {
                if (meddling && world.one_in(4)) log.push_back(meddle(pool, world, scale_, id));
                return target % 5 != 4;
            };
        };
        const auto strikes =
            in_parts ? pool_.resolve(ids_, overlaps_.find(boxes_, targets), targets, accept_for(pool_, seen[0]))
                     : pool_.collide(targets, accept_for(pool_, seen[0]), sweep);
        REQUIRE(same(strikes, reference_.collide(targets, accept_for(reference_, seen[1]), sweep)));
        REQUIRE(same(seen[0], seen[1]));
        strikes_ += strikes.size();
    }

    Scale scale_;
    test::World<N> world_;
    Shots<N> pool_;
    test::ReferencePool<N> reference_;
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

}  // namespace

TEST_CASE("Small pools of awkward capacities follow the reference") {
    CHECK(duel(8, {0, 12, 5, 4, 5}) == 0);
    for (const u32 capacity : {1U, 2U, 7U, 9U, 63U, 64U, 65U, 131U}) CHECK(duel(16, {capacity, 12, 30, 4, 5}) > 50);
}

TEST_CASE("Long flights follow the reference while the bounds hold, jump and scroll") {
    for (const u32 hold : {1U, 6U, 1000U}) CHECK(duel(8, {300, 3, 100, 60, hold}) > 0);
}

TEST_CASE("Thousands of shots among scattered targets follow the reference") {
    CHECK(duel(8, {4500, 60, 5, 150, 3}) > 1000);
}

TEST_CASE("Crowds of targets follow the reference") { CHECK(duel(8, {300, 1400, 4, 20, 3}) > 1000); }
