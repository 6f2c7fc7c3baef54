// Draws one moment of the fight as SVG.
#pragma once

#include "fight.hpp"

#include <ostream>

namespace demo {

struct Look {
    Kind kind;
    const char* colour;
    int width, length;  // in quarter pixels, the picture's unit
};

inline constexpr Look looks[] = {{left_swirl, "#22c8ff", 18, 1}, {right_swirl, "#8a6bff", 18, 1},
                                 {petal, "#ff3d8b", 17, 12},     {turned_petal, "#ffa733", 17, 12},
                                 {dart, "#ffffff", 14, 44},      {laser, "#4dffb0", 12, 80}};

inline std::ostream& operator<<(std::ostream& out, Vec<2> point) {
    return out << point.x / (pixel / 4) << ' ' << point.y / (pixel / 4);
}

/// Each shot is a short stroke along its velocity. One path serves for the glow, the body and the bright core.
inline void draw_shots(std::ostream& out, const World<2>& world, const Look& look) {
    out << "<defs><path id='k" << look.kind << "' d='";
    for (const auto [id, shot] : world)
        if (shot.tag == look.kind)
            out << 'M' << shot.pos << 'l' << toward({}, shot.vel * -1'000, look.length * pixel / 4);
    out << "'/></defs>\n<g stroke='" << look.colour << "' stroke-width='" << look.width << "'>";
    for (const char* layer :
         {"stroke-width='34' opacity='.7' filter='url(#glow)'", "", "stroke='#fff' stroke-width='6'"})
        out << "<use href='#k" << look.kind << "' " << layer << "/>";
    out << "</g>\n";
}

inline void draw_actor(std::ostream& out, Vec<2> pos, const char* outline, const char* colour) {
    out << "<g transform='translate(" << pos << ")' stroke='" << colour << "'><path d='" << outline
        << "' stroke-width='50' filter='url(#glow)'/><path d='" << outline
        << "' fill='#0b0a1e' stroke-width='9'/></g>\n";
}

inline void draw(std::ostream& out, const Fight& fight) {
    const Vec<2> size = arena.max - arena.min;
    out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << size.x / pixel << "' height='" << size.y / pixel
        << "' viewBox='" << arena.min << ' ' << size << "' stroke-linecap='round' stroke-linejoin='round'>\n"
        << "<title>A boss fight played by salvo</title>\n"
        << "<radialGradient id='sky' r='.7'><stop stop-color='#23113f'/><stop offset='1' stop-color='#05050f'/>"
        << "</radialGradient>\n"
        << "<filter id='glow' x='-1' y='-1' width='3' height='3'><feGaussianBlur stdDeviation='20'/></filter>\n"
        << "<rect x='-50%' y='-50%' width='100%' height='100%' fill='url(#sky)'/>\n";
    for (const Look& look : looks) draw_shots(out, fight.world, look);

    draw_actor(out, fight.boss, "M0-96 28-48 83-48 55 0 83 48 28 48 0 96-28 48-83 48-55 0-83-48-28-48Z", "#ffe3f0");
    for (const Member<2>& drone : fight.drones) draw_actor(out, drone.pos, "M0-52 40 0 0 52-40 0Z", "#dff3ff");
    draw_actor(out, fight.ship.pos, "M0-56 44 44 0 20-44 44Z", "#4dffb0");
    out << "</svg>\n";
}

}  // namespace demo
