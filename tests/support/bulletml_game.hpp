// A small game that plays each of the files in tests/bulletml, over and over, in a pool and a player that fill up.
#pragma once

#include <salvo/bulletml.hpp>

#include <fstream>
#include <iterator>

namespace test {

inline std::string bulletml_text(const std::string& name) {
    std::ifstream file(std::string(SALVO_TESTS_DIR) + "/bulletml/" + name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline std::span<const salvo::bulletml::Program> bulletml_programs() {
    static const std::vector<salvo::bulletml::Program> all{*salvo::bulletml::read(bulletml_text("corners.xml")),
                                                           *salvo::bulletml::read(bulletml_text("sideways.xml")),
                                                           *salvo::bulletml::read(bulletml_text("tangle.xml"))};
    return all;
}

struct BulletmlGame {
    salvo::Shots<2> shots{72, {.motion = true, .keys = 1}};
    salvo::bulletml::Player player{bulletml_programs(), 40};
    salvo::Rng rng{6};
    salvo::bulletml::Handle latest;

    static constexpr auto salvo_fields() { return "shots player rng latest"; }
    friend bool operator==(const BulletmlGame&, const BulletmlGame&) = default;

    salvo::bulletml::Report tick() {
        using namespace salvo;
        if (rng.below(8) == 0) {
            if (rng.below(2) == 0) player.stop(latest);
            const auto program = static_cast<u32>(rng.below(3));
            const bulletml::Settings settings{.scale = 256,
                                              .rank = Fixed::ratio(rng.below(11), 10),
                                              .shot = {.half = {512, 512}, .life = 50 + 10 * program, .tag = program},
                                              .facing = rng.range(0, full_turn)};
            latest = player.start(program, {rng.range(-9000, 9000), -9000}, settings).value_or(latest);
        }
        const bulletml::Report report = player.tick(shots, {rng.range(-900, 900), 20'000}, rng);
        shots.step(Aabb{}.grown(25'000));
        shots.collide(std::array{Aabb{{-3000, 0}, {3000, 3000}}});
        return report;
    }
};

}  // namespace test
