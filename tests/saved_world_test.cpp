#include "support/test.hpp"

#include "support/saved_files.hpp"

#include <salvo/checksum.hpp>
#include <salvo/json.hpp>
#include <salvo/self_test.hpp>

using namespace salvo;

namespace {

template <std::size_t N>
detail::WorldScene<N> world_after(int ticks) {
    detail::WorldScene<N> world;
    while (ticks-- > 0) world.tick();
    return world;
}

template <std::size_t N>
void check_saved_world(const std::string& name) {
    const detail::WorldScene<N> world = world_after<N>(32);
    const std::vector<std::byte> fresh = snapshot(world);
    const std::string bytes(reinterpret_cast<const char*>(fresh.data()), fresh.size()), text = write_json(world) + '\n';
    const std::string saved_bytes = test::saved_file(name + ".bin", bytes);
    const std::string saved_text = test::saved_file(name + ".json", text);
    CHECK(saved_bytes[4] == 2);
    CHECK((saved_bytes == bytes && saved_text == text));

    detail::WorldScene<N> from_bytes = world_after<N>(70);
    Result<detail::WorldScene<N>> from_text = read_json<detail::WorldScene<N>>(saved_text);
    REQUIRE(restore(std::as_bytes(std::span(saved_bytes)), from_bytes).error().message.empty());
    REQUIRE(from_text.error().message.empty());
    for (int tick = 0; tick < 40; ++tick) {
        from_bytes.tick();
        from_text->tick();
    }
    CHECK((from_bytes == world_after<N>(72) && *from_text == from_bytes));
}

}  // namespace

TEST_CASE("The saved worlds of version 2 still load and play on, and are still what would be written") {
    check_saved_world<2>("world_2d");
    check_saved_world<3>("world_3d");
}

TEST_CASE("A saved scene that breaks a rule is refused with the cause") {
    const auto refusal = [](std::string_view text) { return read_json<Scene<2>>(text).error().message; };
    CHECK(refusal(R"({"map": {"origin": [0, 0], "tile_size": [8, 8], "count": [2, 2]}, "tiles": [1, 0, 1]})")
              .ends_with("map: the map has 4 cells, but 3 kinds are given"));
    CHECK(refusal(R"({"kinds": [{"kind": 0}]})").ends_with("kinds[0]: it is kind 0, or is listed twice"));
    CHECK(refusal(R"({"fixed": [{"shape": {"kind": "box", "count": 3}}]})")
              .ends_with("fixed[0].shape.count: 3 is not a number of points for this kind"));
}
