// Saved types that gain members. These stand in for a later release's PoolShot and Role.
#include "support/test.hpp"

#include "support/saved_files.hpp"
#include "support/saved_game.hpp"

#include <salvo/checksum.hpp>
#include <salvo/json.hpp>

namespace grown {

using namespace salvo;

struct PoolShot {
    std::array<Fixed, 2> pos{}, vel{};
    u32 ttl = 0, tag = 0;
    std::optional<u32> owner{};
    Fixed pace{1};

    friend bool operator==(const PoolShot&, const PoolShot&) = default;
};

enum class Role { body, wall, sensor, shield };

/// The game of tests/saves, with a table of those shots.
struct Game {
    Shots<2> shots{0};
    Shots<3> sparks{0};
    std::vector<test::Enemy> enemies;
    Emitter fountain;
    Aim3 spout;
    Telegraph warning;
    std::array<Member<3>, 2> wing{};
    PoolShot table[3]{};
    Rng rng;
    std::optional<ShotId> marked;
    std::variant<u32, Aabb> zone;
    i64 score = 0;
    char initial = 0;

    static constexpr auto salvo_fields() { return test::Game::salvo_fields(); }
    friend bool operator==(const Game&, const Game&) = default;
};

}  // namespace grown

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {
template <>
inline constexpr std::string_view described<grown::PoolShot> = "PoolShot: pos vel ttl tag owner@2 pace@9";
template <>
inline constexpr std::string_view described<grown::Role> = "Role: body wall sensor shield@2";
}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

namespace {

using namespace salvo;

/// Loads a snapshot of one part without the header's test of the version, which is one that does not exist yet.
template <class T>
T load_ahead(const std::vector<std::byte>& bytes, T value) {
    detail::Reader in(detail::body_of(std::span(bytes)).subspan(12));
    in.version = detail::get_number<u32>(&bytes[detail::version_place]);
    detail::Validation validation;
    REQUIRE(detail::validate_and_load(in, value, validation));
    REQUIRE(in.left() == 0);
    return value;
}

u32 version_of(const auto& part) { return detail::get_number<u32>(&snapshot(part)[detail::version_place]); }

}  // namespace

TEST_CASE("Version 1 files open in types that have grown, and are written again with the same bytes") {
    const std::string bytes = test::released_file("game.bin"), text = test::released_file("game.json");
    grown::Game game;
    game.table[1].owner = 5;
    game.table[2].pace = 2_fx;
    REQUIRE(restore(std::as_bytes(std::span(bytes)), game));
    CHECK((!game.table[1].owner && game.table[2].pace == 1_fx));
    CHECK(std::ranges::equal(snapshot(game), std::as_bytes(std::span(bytes))));
    test::Game plain;
    REQUIRE(restore(std::as_bytes(std::span(bytes)), plain));
    CHECK(checksum(game) == checksum(plain));

    CHECK(*read_json<grown::Game>(text) == game);
    CHECK(write_json(game) == write_json(plain));
}

TEST_CASE("A save takes the lowest version that holds its state, and keeps the members that were gained") {
    std::vector<std::optional<grown::PoolShot>> table(3, grown::PoolShot{.ttl = 9});
    const u64 plain_sum = checksum(table);
    const std::size_t plain_size = snapshot(table).size();
    CHECK(version_of(table) == 1);

    table[2]->owner = 7;
    CHECK(version_of(table) == 2);
    CHECK(snapshot(table).size() == plain_size + 3 + 4);
    CHECK(checksum(table) != plain_sum);
    CHECK(load_ahead(snapshot(table), decltype(table)(5, grown::PoolShot{.pace = 3_fx})) == table);

    table[0]->pace = 0.5_fx;
    CHECK(version_of(table) == 9);
    CHECK(snapshot(table).size() <= snapshot_bound(table));
    CHECK(load_ahead(snapshot(table), decltype(table)()) == table);
    CHECK(*read_json<decltype(table)>(write_json(table)) == table);
    CHECK(restore(snapshot(table), table).error().message.starts_with("version: it is from a newer salvo: version 9"));

    table[0]->pace = 1_fx;
    table[2]->owner.reset();
    CHECK(checksum(table) == plain_sum);
}

TEST_CASE("An enum gains values in the same way") {
    CHECK(snapshot(grown::Role::sensor) == snapshot(Role::sensor));
    CHECK(version_of(grown::Role::shield) == 2);
    CHECK(load_ahead(snapshot(grown::Role::shield), grown::Role::body) == grown::Role::shield);
}
