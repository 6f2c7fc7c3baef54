// The calls of internal/painter.gd.
#pragma once

#include "game.hpp"

namespace glue {

inline Array draw_unknown_looks(Game& game) { return game.painter.unknown_looks(game.world); }

inline void draw_set_look(Game& game, const std::string& name, i64 number, float fit, float laser_fit, float fade_in,
                          bool turns, bool round_ends, bool loops, bool has_shader, bool has_scene,
                          const Ints& frames) {
    constexpr i64 most_frames = 1 << 16;
    Look look{number, fit, laser_fit, fade_in, turns, round_ends, loops, has_shader, has_scene};
    for (const i64 frame : frames.items())
        look.frames.push_back(static_cast<u32>(std::clamp<i64>(frame, 0, most_frames)));
    game.painter.set_look(name, std::move(look));
}

/// With a `row_height` above 0, bullets are sorted into rows from `top` to `bottom`.
inline Array draw(Game& game, float alpha, float top, float bottom, float row_height) {
    constexpr float most_rows = 1024;
    Painter::Rows rows;
    if (row_height > 0 && std::isfinite(bottom - top) && bottom > top) {
        rows.height = std::max(row_height, (bottom - top) / most_rows);
        rows.top = std::floor(top / rows.height) * rows.height;
        rows.count = static_cast<u32>((bottom - top) / rows.height) + 2;
    }
    return game.painter.draw(game.world, alpha >= 0 ? std::min(alpha, 1.0F) : 1, rows);
}

inline void draw_follow(Game& game, i64 look, i64 bullet, NodeId node) { game.painter.follow(look, bullet, node); }

}  // namespace glue
