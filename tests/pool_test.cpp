#include "support/test.hpp"

#include <salvo/pool.hpp>
#include <salvo/sim/rng.hpp>
#include <salvo/wire.hpp>

#include <algorithm>
#include <cstring>
#include <ranges>

using namespace salvo;

namespace {

using Slots = std::vector<std::size_t>;

Slots live_slots(const auto& pool) {
    Slots live;
    for (const auto [slot, shot] : pool) live.push_back(slot);
    return live;
}

static_assert(sizeof(PoolShot<2>) == wire_slot_size<2> && sizeof(PoolShot<3>) == 56);
static_assert(std::ranges::forward_range<Pool<PoolShot<2>>>);

}  // namespace

TEST_CASE("A Pool takes the lowest free slot, and refuses when full or given no ttl") {
    std::vector<PoolShot<3>> table(3);
    Pool pool(table);
    CHECK(!pool.spawn({.tag = 1}));
    for (const std::size_t slot : Slots{0, 1, 2}) CHECK(pool.spawn({.ttl = 5, .tag = 9}) == slot);
    CHECK(!pool.free_slot());
    CHECK(!pool.spawn({.ttl = 1}));

    CHECK((pool.kill(0) && pool.kill(2)));
    CHECK(!(pool.kill(0) || pool.kill(3)));
    CHECK(table[2] == PoolShot<3>{});
    CHECK(pool.spawn({.ttl = 1}) == 0U);
    CHECK(live_slots(Pool(std::as_const(table))) == Slots{0, 1});
    CHECK(live_slots(Pool(std::span(table).first(0))).empty());
}

TEST_CASE("The sink sees a shot moved and alive, and what it spawns ahead is advanced too") {
    PoolShot<2> table[5]{};
    Pool pool(table);
    table[1] = {.pos = {1_fx, 2_fx}, .vel = {3_fx, -1_fx}, .ttl = 1};
    table[4] = {.ttl = 1};
    Slots ended;
    pool.advance(0.5_fx, [&](std::size_t slot, const PoolShot<2>& shot) {
        ended.push_back(slot);
        CHECK(shot == PoolShot<2>{.pos = {2.5_fx, 1.5_fx}, .vel = {3_fx, -1_fx}, .ttl = 1});
        CHECK(pool.spawn({.vel = {2_fx}, .ttl = 4}) == 0U);
        CHECK(pool.spawn({.vel = {2_fx}, .ttl = 4}) == 2U);
        CHECK(pool.kill(4));
    });
    CHECK(ended == Slots{1});
    CHECK(table[0] == PoolShot<2>{.vel = {2_fx}, .ttl = 4});
    CHECK(table[1] == PoolShot<2>{});
    CHECK(table[2] == PoolShot<2>{.pos = {1_fx}, .vel = {2_fx}, .ttl = 3});
}

TEST_CASE("A Pool holds a game's own struct, also at compile time") {
    struct Arrow {
        Fixed pos[1], vel[1];
        std::uint8_t ttl = 0, damage = 0;
    };
    constexpr Arrow flown = [] {
        std::array<Arrow, 1> table{};
        Pool pool(table);
        pool.spawn({{2'147'483'000_fx}, {900_fx}, 2, 7});
        pool.advance(1_fx);
        return table[0];
    }();
    CHECK((flown.pos[0].raw() == INT64_MAX && flown.ttl == 1 && flown.damage == 7));
}

TEST_CASE("A game state with a table in it rolls back through a ring of 64 copies") {
    struct State {
        PoolShot<2> table[16]{};
        Rng rng{3};
        u64 ended = 0;

        void tick() {
            Pool pool(table);
            pool.spawn({.vel = {Fixed::ratio(rng.range(-99, 99), 7), 1_fx}, .ttl = static_cast<u32>(rng.below(40))});
            pool.advance(Fixed::ratio(1, 60), [&](std::size_t slot, const PoolShot<2>&) { ended += slot + 1; });
        }
    };
    static_assert(std::is_trivially_copyable_v<State> && std::has_unique_object_representations_v<State>);

    std::vector<State> ring(64);
    State state;
    for (std::size_t frame = 0; frame < 300; ++frame) {
        ring[frame % 64] = state;
        state.tick();
        const std::size_t back = std::min<std::size_t>(frame, frame * 7 % 64);
        State again = ring[(frame - back) % 64];
        for (std::size_t i = 0; i <= back; ++i) again.tick();
        REQUIRE(std::memcmp(&again, &state, sizeof state) == 0);
    }
    CHECK(state.ended > 100);
}

TEST_CASE("The wire form is each slot's fields, little-endian, and zeros for a free slot") {
    const PoolShot<2> table[2] = {{.pos = {9_fx}, .tag = 4},
                                  {.pos = {1.5_fx, -1_fx}, .vel = {0_fx, 2_fx}, .ttl = 0x0102, .tag = 7}};
    std::vector<std::byte> expected(80), bytes(80, std::byte{0xaa});
    for (const auto& [at, value] : {std::pair{43U, 0x80}, {44U, 1}, {68U, 2}, {72U, 2}, {73U, 1}, {76U, 7}})
        expected[at] = static_cast<std::byte>(value);
    std::fill_n(&expected[52], 4, std::byte{0xff});

    CHECK(write_wire(std::span(bytes).first(79), table).error().message ==
          "the table needs 80 bytes, and the buffer has 79");
    CHECK(*write_wire(bytes, table) == 80);
    CHECK(bytes == expected);

    std::vector<PoolShot<2>> read(2, {.ttl = 1});
    const std::vector before = read;
    CHECK(read_wire(std::span(bytes).first(40), read).error().message == "a table of 2 slots takes 80 bytes, not 40");
    bytes[0] = std::byte{1};
    CHECK(read_wire(bytes, read).error().message == "slot 0 has a ttl of 0, but is not all zeros");
    CHECK(read == before);
    REQUIRE(read_wire(expected, read));
    CHECK(read == std::vector<PoolShot<2>>{{}, table[1]});
}
