// Draws pattern files.
#pragma once

#include "../preview/script_show.hpp"

#include <iomanip>
#include <map>
#include <sstream>
#include <tuple>

namespace gallery {

struct Exposure {
    std::string name;  ///< That of a file in examples/patterns.
    int tick;
};

// clang-format off
inline const Exposure exposures[] = {
    {"fence", 170}, {"whip", 150}, {"spirals", 240}, {"tide", 240}, {"carriers", 235}, {"fireworks", 232},
    {"gyre", 230}, {"pincer", 260}, {"frost", 385}, {"knives", 275}, {"siege", 300}, {"pond", 215},
    {"star", 190}, {"rift", 420}, {"maw", 222}, {"phantom", 345}, {"lighthouse", 380}, {"verdict", 260},
    {"ribbons", 125}, {"familiars", 240}};
// clang-format on

/// The files of examples/patterns/stage. The picture is of the first, in its boss's last phase.
inline const std::string stage_files[] = {"stage.salvo", "boss.salvo", "shots.salvo", "weapons.salvo"};
inline constexpr int stage_tick = 3'560;

/// The field after some ticks. Strokes that look alike share a path, which keeps the file small.
inline std::string script_picture(const salvo::script::Program& program, int ticks) {
    preview::ScriptShow show(program, 1 << 13, 256, salvo::Fixed::ratio(1, 2), 1);
    for (int tick = 0; tick < ticks; ++tick) show.tick();

    std::map<std::tuple<bool, salvo::i32, salvo::u32>, std::string> paths;
    for (const auto& [from, to, radius, hue, faint] : show.strokes()) {
        const salvo::Vec<2> way = to - from;
        paths[{!faint, -radius, hue}] +=
            'M' + std::to_string(from.x) + ' ' + std::to_string(from.y) +
            (way == salvo::Vec<2>{} ? "h0" : 'l' + std::to_string(way.x) + ' ' + std::to_string(way.y));
    }
    std::ostringstream svg;
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='300' height='400' viewBox='-2400 -3200 4800 6400' "
           "stroke-linecap='round'>\n"
        << "<rect x='-2400' y='-3200' width='4800' height='6400' fill='#0b0a1e'/>\n";
    for (const auto& [style, path] : paths) {
        const auto [solid, minus_radius, hue] = style;
        svg << "<path stroke='#" << std::hex << std::setw(6) << std::setfill('0') << preview::palette[hue].colour
            << std::dec << "' stroke-width='" << -2 * minus_radius << (solid ? "" : "' opacity='.4") << "' d='" << path
            << "'/>\n";
    }
    return svg.str() + "</svg>\n";
}

}  // namespace gallery
