#include "support/test.hpp"

#include "support/script_game.hpp"

#include <salvo/json.hpp>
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

TEST_CASE("A ring is saved with the states that it holds, and without those that it has forgotten") {
    const test::ScriptGame start = test::ScriptGame::of(*script::read(test::every_feature()), 64);
    test::ScriptGame game = start;
    StateRing<test::ScriptGame> ring(4, start), rewound(4, start), from_bytes(9, start), from_text(1, start);
    for (u64 tick = 0; tick < 6; ++tick) {
        game.tick();
        rewound.save(tick, game);
        if (tick == 2 || tick == 3) ring.save(tick, game);
    }
    rewound.save(3, *ring.find(3));
    CHECK((rewound == ring && snapshot(rewound) == snapshot(ring) && checksum(rewound) == checksum(ring)));
    CHECK(snapshot(ring).size() <= snapshot_bound(ring));

    CHECK((restore(snapshot(ring), from_bytes) && from_bytes == ring));
    CHECK((restore_json(write_json(ring), from_text) && from_text == ring));
    from_bytes.save(6, game);
    CHECK((from_bytes.find(2) == nullptr && *from_bytes.find(3) == *ring.find(3)));
    CHECK(first_difference(ring, from_bytes).value_or("").ends_with("held[0].tick: 2 vs 3"));

    StateRing<int> numbers(2, 0);
    CHECK(restore_json(R"({"length": 2, "held": [{"tick": 1, "state": 7}, {"tick": 3, "state": 8}]})", numbers)
              .error()
              .message.ends_with("held[1].tick: it is out of order, or too far from the first"));
    CHECK((restore_json(R"({"length": 3})", numbers) && numbers == StateRing<int>(3, 0)));
}
