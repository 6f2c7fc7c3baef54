// `once` and `rehit` in crowds, by "Once" in docs/collisions.md.
#include "support/test.hpp"

#include <salvo/checksum.hpp>
#include <salvo/salvo.hpp>

#include <map>

namespace {

using namespace salvo;

template <std::size_t N>
constexpr Span<N> wide_open = Span<N>{}.grown(1'000'000);

/// Balls in a row along x, whose keys run the other way.
template <std::size_t N>
std::vector<Target<N>> row_of(u32 count) {
    std::vector<Target<N>> row;
    for (u32 i = 0; i < count; ++i) {
        Vec<N> at;
        at.x = static_cast<i32>(i);
        row.push_back(Target<N>::ball(at, 2));
        row.back().key = count - i;
    }
    return row;
}

/// Each key is struck as soon as the shot may strike it, and never sooner, while the crowd comes and goes.
template <std::size_t N>
void check_crowd(u32 count, u32 keys, u32 rehit, bool beam) {
    CAPTURE(N, count, keys, rehit, beam);
    Rng rng(count + keys);
    Shots<N> shots(4, {.keys = keys, .beams = true}), spare(4, shots.options());
    Shot<N> shot{.pierce = UINT32_MAX, .radius = beam ? 1 : 5000, .once = rehit == 0, .rehit = rehit};
    if (beam) {
        shot.length = 5000;
        shot.beam.emplace();
    }
    shots.spawn(shot);
    std::map<u32, u32> last_struck;
    Scene<N> scene;
    for (u32 tick = 0; tick < 12; ++tick) {
        std::vector<Target<N>> present = row_of<N>(count);
        std::erase_if(present, [&](const Target<N>&) { return rng.below(3) == 0; });
        std::vector<u32> expected, struck;
        for (const Target<N>& target : present) {
            const auto last = last_struck.find(*target.key);
            if (last != last_struck.end() && (rehit == 0 || tick - last->second < rehit)) continue;
            expected.push_back(*target.key);
            last_struck[*target.key] = tick;
        }
        scene.set_targets(present);
        shots.step(wide_open<N>);
        for (const Strike<N>& strike : tick % 2 == 0 ? shots.collide(scene) : shots.collide(present))
            struck.push_back(*present[strike.target].key);
        std::ranges::sort(struck, std::greater());
        REQUIRE(struck == expected);

        if (tick % 3 == 0)
            spare = shots;
        else
            REQUIRE(restore(snapshot(shots), spare));
        REQUIRE(spare == shots);
        std::swap(shots, spare);
    }
}

}  // namespace

TEST_CASE("A shot's memory is exact in any crowd, whatever was reserved, and through copies and saves") {
    for (const u32 count : {3U, 40U, 700U})
        for (const u32 keys : {0U, 1U, 5U, 256U})
            for (const u32 rehit : {0U, 4U}) {
                check_crowd<2>(count, keys, rehit, keys == 1);
                check_crowd<3>(count, keys, rehit, keys == 5);
            }
}

TEST_CASE("A shot that has struck more keys than 16 bits can count is saved whole") {
    Shots<2> shots(1), loaded(0);
    shots.spawn({.pierce = UINT32_MAX, .radius = 80'000, .once = true});
    std::vector<std::byte> buffer(snapshot_bound(shots));
    const std::vector<Target<2>> crowd = row_of<2>(66'000);
    REQUIRE(shots.collide(crowd).size() == crowd.size());

    const std::vector<std::byte> bytes = snapshot(shots);
    CHECK(snapshot_into(buffer, shots).error().message.find(std::to_string(bytes.size())) != std::string::npos);
    CHECK(snapshot_bound(shots) >= bytes.size());
    REQUIRE(restore(bytes, loaded));
    CHECK((loaded == shots && loaded.collide(crowd).empty()));
}

TEST_CASE("A new shot in an old slot remembers nothing") {
    Shots<2> shots(1);
    const std::vector<Target<2>> crowd = row_of<2>(50);
    for (int round = 0; round < 3; ++round) {
        const ShotId id = *shots.spawn({.pierce = UINT32_MAX, .radius = 100, .once = true});
        CHECK(shots.collide(crowd).size() == 50);
        round == 0 ? void(shots.despawn(id)) : shots.clear();
    }
    CHECK(snapshot_bound(shots) == snapshot_bound(Shots<2>(1)));
}

TEST_CASE("A graze does not spare the body that has the sensor's key") {
    const Target<2> ship[] = {{.box = {{100, 0}, {100, 0}}, .radius = 50, .key = 7, .role = Role::sensor},
                              {.box = {{100, 0}, {100, 0}}, .radius = 5, .key = 7}};
    Shots<2> shots(1);
    shots.spawn({.vel = {10, 0}, .life = 30, .pierce = 9, .radius = 1, .once = true});
    std::vector<u32> struck;
    while (!shots.empty()) {
        shots.step(wide_open<2>);
        for (const Strike<2>& strike : shots.collide(ship)) struck.push_back(strike.target);
        REQUIRE(restore(snapshot(shots), shots));
    }
    CHECK(struck == std::vector<u32>{0, 1});

    std::vector<Strike<2>> strikes;
    CHECK(cast(Shot<2>{.vel = {300, 0}, .pierce = 9, .once = true}, ship, strikes) == 2);
}
