#include "support/test.hpp"

#include <salvo/state_ring.hpp>

#include <map>

using namespace salvo;

TEST_CASE("A ring holds the ticks that a map would, wherever the saves jump to") {
    for (const u64 start : {u64{20}, UINT64_MAX - 5000}) {
        for (const u32 length : {1U, 3U, 8U}) {
            Rng rng(length);
            StateRing<int> ring(length, 0);
            std::map<u64, int> expected;
            u64 tick = start;
            for (int save = 1; save < 500; ++save) {
                tick += rng.below(4) == 0 ? rng.below(20) - detail::lesser<u64>(tick, 10) : 1;
                ring.save(tick, save);
                std::erase_if(expected, [&](auto held) { return held.first > tick || tick - held.first >= length; });
                expected[tick] = save;
                for (u64 asked = tick - 20; asked != tick + 20; ++asked) {
                    int state = -1;
                    const bool held = ring.load(asked, state);
                    REQUIRE((held == expected.contains(asked) && state == (held ? expected[asked] : -1)));
                }
            }
        }
    }
}

TEST_CASE("A game that is rolled back and played again has the checksums that it had") {
    Shots<2> shots(64);
    StateRing ring(8, shots);
    CHECK(ring.find(0) == nullptr);
    std::vector<u64> sums;
    const auto play = [&](u64 tick) {
        shots.spawn({.vel = {static_cast<i32>(tick), 1}, .life = 5});
        shots.step(Aabb{}.grown(1000));
        ring.save(tick, shots);
        return *ring.quick_checksum(tick);
    };
    for (u64 tick = 0; tick < 20; ++tick) sums.push_back(play(tick));
    CHECK(sums.back() == quick_checksum(shots));
    CHECK(!ring.quick_checksum(11));

    REQUIRE(ring.load(12, shots));
    for (u64 tick = 13; tick < 20; ++tick) CHECK(play(tick) == sums[tick]);
}

TEST_CASE("A ring of no length is refused, and then holds one state") {
    u32 length = 0;
    CHECK(test::assert_from([&] { length = StateRing(0, 5).length(); }) ==
          "salvo: a StateRing holds at least one state");
    CHECK(length == 1);
}
