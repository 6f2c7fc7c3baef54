// Feeds libFuzzer's input to `World::unpack`. What it refuses must change nothing, and what it accepts must play, save
// and pack again.
#include "fuzzing.hpp"

#include <salvo/world.hpp>

namespace {

using namespace salvo;

using fuzzing::require;

template <std::size_t N>
void try_input(std::vector<std::byte> bytes) {
    static const World<N> before = [] {
        World<N> made({.capacity = 2});
        made.add(Target<N>::ball({}, 900));
        made.set_fixed({{.box = Span<N>{}.grown(90), .role = Role::wall}});
        made.set_material(0, {.resistance = Fixed{1}, .glance = 20_deg});
        return made;
    }();
    World<N> world = before;
    // Without its seal, nearly every input would stop at that.
    bytes.resize(bytes.size() + sizeof(u32));
    const std::span<const std::byte> body = std::span(bytes).first(bytes.size() - sizeof(u32));
    detail::put_number(bytes.data() + body.size(), detail::ShotPacker<N>::seal_of(body));
    const Result<ShotId> id = world.unpack(bytes);
    if (!id) return require(world.size() == 0, "a refusal changes nothing");
    World<N> loaded = before;
    for (int tick = 0; tick < 3 && world.contains(*id); ++tick) {
        require(restore(snapshot(world), loaded) && loaded.unpack(world.pack(*id)), "it can be saved and packed again");
        world.tick();
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto input = std::as_bytes(std::span(data, size));
    try_input<2>({input.begin(), input.end()});
    try_input<3>({input.begin(), input.end()});
    return 0;
}
