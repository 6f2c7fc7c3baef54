// A scene against the flat list that it stands for, in random games.
#include "support/test.hpp"

#include "support/scenes.hpp"

#include <salvo/checksum.hpp>

#include <algorithm>

namespace {

using namespace salvo;

struct Scale {
    u32 capacity, most_targets;
    i32 fraction;  // of the world, that a shot or a target spans
    int ticks = 24;
};

template <std::size_t N>
class SceneGame {
public:
    SceneGame(u64 seed, i32 size, bool wild, Scale scale)
        : size_(size), scale_(scale), world_(seed, size, wild),
          level_(world_, size, scale.most_targets, scale.fraction),
          shots_(scale.capacity, {.motion = true, .keys = 2, .trail = 4, .beams = true, .ages = seed % 3 == 0}) {}

    /// Gives the number of strikes.
    std::size_t play() {
        test::RandomScene<N> saved = level_;
        for (int tick = 0; tick < scale_.ticks; ++tick) {
            for (u32 i = world_.below(4); i > 0; --i) level_.change_tile(world_);
            if (world_.one_in(4)) level_.scroll(world_);
            if (world_.one_in(4)) saved = level_;
            if (world_.one_in(4)) roll_back(saved);
            level_.move_targets(world_);
            REQUIRE(level_.is_sound());

            while (!shots_.full()) world_.one_in(2) ? shots_.spawn(any_shot()) : spawn_with_motion();
            shots_.step(world_.bounds());
            collide();
            for (int i = 0; i < 4; ++i) cast_one();
            query();
            if (world_.one_in(3)) save_shots();
        }
        return strikes_;
    }

private:
    Shot<N> any_shot() {
        Shot<N> shot = world_.fancy_shot(scale_.fraction);
        if (world_.one_in(6)) shot.vel = world_.point();
        if (world_.one_in(6)) shot.length = world_.number(size_ / scale_.fraction);
        if (world_.one_in(12)) shot.trail = world_.below(5);
        if (world_.one_in(20)) {
            shot.beam = BeamRules{world_.below(2), world_.below(3), world_.below(3), world_.one_in(2)};
            shot.length = world_.number(size_ / 2);
        }
        return shot;
    }

    std::optional<ShotId> spawn_with_motion() {
        const Shot<N> shot = any_shot();
        return shots_.spawn(shot, world_.motion(scale_.fraction));
    }

    void roll_back(const test::RandomScene<N>& saved) {
        Scene<N> restored = level_.scene;
        const std::vector<std::byte> bytes = snapshot(saved.scene);
        REQUIRE(bytes.size() <= snapshot_bound(saved.scene));
        REQUIRE(restore(bytes, restored).error().message == "");
        REQUIRE((restored == saved.scene && checksum(restored) == checksum(saved.scene)));
        REQUIRE((level_.scene == saved.scene) == (checksum(level_.scene) == checksum(saved.scene)));
        level_ = saved;
        if (world_.one_in(2)) level_.scene = std::move(restored);
    }

    void save_shots() {
        const std::vector<std::byte> bytes = snapshot(shots_);
        REQUIRE(bytes.size() <= snapshot_bound(shots_));
        Shots<N> restored(0);
        REQUIRE(restore(bytes, restored).error().message == "");
        REQUIRE((restored == shots_ && snapshot(restored) == bytes));
        shots_ = std::move(restored);
    }

    void collide() {
        const std::vector<Target<N>> flat = level_.flat();
        Shots<N> twin = shots_;
        const Sweep sweep = world_.one_in(5) ? Sweep::box : Sweep::path;
        std::span<const Strike<N>> strikes;
        if (world_.one_in(2)) {
            strikes = shots_.collide(level_.scene, every, sweep);
            REQUIRE(std::ranges::equal(strikes, twin.collide(flat, every, sweep)));
        } else {
            const auto accept = [](ShotId id, u32 target) { return (id.index + target) % 4 != 0; };
            const auto accept_and_dig = [&](ShotId id, u32 target) {
                level_.change_tile(world_);
                return accept(id, target);
            };
            strikes = shots_.collide(level_.scene, accept_and_dig, sweep);
            REQUIRE(std::ranges::equal(strikes, twin.collide(flat, accept, sweep)));
        }
        REQUIRE(shots_ == twin);
        strikes_ += strikes.size();
    }

    void cast_one() {
        Shot<N> ray = any_shot();
        ray.vel = world_.point();
        ray.pierce = world_.below(50);
        std::vector<Strike<N>> found, expected;
        const u32 count = cast(ray, level_.scene, found);
        REQUIRE(count == cast(ray, level_.flat(), expected));
        REQUIRE(found == expected);
    }

    /// The time at which a shot of no size first meets a target that stands still.
    static std::optional<detail::Time> time_to(Vec<N> from, Vec<N> to, u32 layers, Target<N> target) {
        target.moved = {};
        const auto met = detail::touch<N>({.from = from, .to = to, .layers = layers}, detail::view_of(target));
        return met ? std::optional(met->time) : std::nullopt;
    }

    static bool wall_before(const std::vector<Target<N>>& flat, Vec<N> from, Vec<N> to, u32 layers,
                            detail::Time limit) {
        return std::ranges::any_of(flat, [&](const Target<N>& wall) {
            const auto time = wall.role == Role::wall ? time_to(from, to, layers, wall) : std::nullopt;
            return time && *time < limit;
        });
    }

    static std::vector<u32> overlapping(const std::vector<Target<N>>& flat, const Target<N>& area) {
        std::vector<u32> found;
        for (u32 i = 0; i < flat.size(); ++i)
            if (detail::overlap(detail::view_of(area), detail::view_of(flat[i]))) found.push_back(i);
        return found;
    }

    void query() {
        const Scene<N>& scene = level_.scene;
        const std::vector<Target<N>> flat = level_.flat();
        REQUIRE(scene.terrain_index() == flat.size());
        for (u32 i = 0; i < flat.size(); i += 1 + world_.below(9)) {
            const bool is_cell = i >= level_.listed();
            REQUIRE(((is_cell && flat[i].layers == 0) ? scene.target(i).layers == 0 : scene.target(i) == flat[i]));
            REQUIRE(scene.cell(i) == (is_cell ? std::optional(level_.cell(i - level_.listed())) : std::nullopt));
            if (is_cell) REQUIRE(scene.cell_at(flat[i].box.min) == scene.cell(i));
        }

        std::vector<u32> found;
        const Target<N> area = test::any_shaped_target(world_, size_, 4);
        scene.within(found, area);
        REQUIRE(found == overlapping(flat, area));

        const Vec<N> from = world_.point(), to = from + world_.vec(size_ / 4);
        const u32 layers = world_.one_in(2) ? all_layers : world_.below(16);
        REQUIRE(scene.sees(from, to, layers) == !wall_before(flat, from, to, layers, {2, 1}));

        const i32 reach = world_.number(size_);
        // cover_test.cpp has the rule of a blast. Here it must not matter how the scene holds its walls.
        Scene<N> listed;
        listed.set_targets(flat);
        std::vector<u32> victims;
        listed.blast(victims, from, reach / 4, layers);
        REQUIRE(std::ranges::includes(overlapping(flat, {.box = {from, from}, .radius = reach / 4, .layers = layers}),
                                      victims));
        scene.blast(found, from, reach / 4, layers);
        REQUIRE(found == victims);
        compare_nearest(flat, from, reach, layers);
    }

    void compare_nearest(const std::vector<Target<N>>& flat, Vec<N> point, i32 reach, u32 layers) {
        std::vector<std::pair<detail::I128, u32>> ranked;
        for (u32 i = 0; i < level_.listed(); ++i) {
            const Span<N>& box = flat[i].box;
            bool counts = flat[i].role == Role::body && (flat[i].layers & layers) != 0 && i % 5 != 0 && reach >= 0;
            detail::I128 squared;
            for (std::size_t k = 0; k < N; ++k) {
                const i64 gap = std::max({i64{box.min[k]} - point[k], i64{point[k]} - box.max[k], i64{0}});
                squared += detail::product(gap, gap);
                counts &= box.min[k] <= box.max[k];
            }
            if (counts && squared <= i64{reach} * reach) ranked.emplace_back(squared, i);
        }
        std::sort(ranked.begin(), ranked.end());
        std::vector<u32> out(world_.below(6)), expected;
        for (std::size_t i = 0; i < std::min(out.size(), ranked.size()); ++i) expected.push_back(ranked[i].second);

        const auto accept = [](u32 index) { return index % 5 != 0; };
        REQUIRE(std::ranges::equal(level_.scene.nearest(out, point, reach, layers, accept), expected));
        const std::optional<u32> best = ranked.empty() ? std::nullopt : std::optional(ranked[0].second);
        REQUIRE(level_.scene.nearest(point, reach, layers, accept) == best);
    }

    i32 size_;
    Scale scale_;
    test::World<N> world_;
    test::RandomScene<N> level_;
    Shots<N> shots_;
    std::size_t strikes_ = 0;
};

std::size_t play(u64 seeds, Scale scale) {
    std::size_t strikes = 0;
    for (u64 seed = 0; seed < seeds; ++seed) {
        constexpr i32 sizes[] = {1 << 20, 200, 3000, INT32_MAX};
        const bool wild = seed / 4 % 2 == 1;
        CAPTURE(seed, scale.capacity);
        // Among wild values every pair overlaps and needs the widest arithmetic, so those games are smaller.
        Scale its = scale;
        if (wild) its = {scale.capacity / 4, std::min(scale.most_targets, 24U), scale.fraction, 6};
        strikes += SceneGame<2>(seed, sizes[seed % 4], wild, its).play();
        its.capacity = (its.capacity + 1) / 2;
        its.fraction /= 2;
        strikes += SceneGame<3>(seed, sizes[seed % 4], wild, its).play();
    }
    return strikes;
}

}  // namespace

TEST_CASE("A scene gives what its flat list gives, as tiles change, it scrolls and it rolls back") {
    const char* const more = std::getenv("SALVO_TEST_SEEDS");
    const u64 seeds = more != nullptr ? std::strtoull(more, nullptr, 10) : 8;
    CHECK(play(2 * seeds, {12, 6, 6}) > 500);
    CHECK(play(seeds, {24, 80, 30}) > 500);
    CHECK(play(seeds, {160, 9, 30}) > 500);
}
