// The tiles among which the Warden is fought. They stop shots, beams and the ship.
#pragma once

#include "arena.hpp"

#include <salvo/world.hpp>

#include <string_view>

namespace shmup {

inline constexpr i32 tile_size = 24 * px;
inline constexpr Vec<2> stage_cells{25, 30};

/// A crystal's kind is the number of strikes that it can still take.
inline constexpr std::uint8_t crystal = 30, stone = 255;

/// Lays the stage afresh, except where that would bury the ship.
inline void lay_tiles(World<2>& world, const Ship& ship) {
    // The left half and the middle column, which are mirrored. # is stone, o is crystal, and other rows are empty.
    static constexpr std::pair<i32, std::string_view> rows[] = {
        {0, "####o"},    {1, "##o"},       {2, "#o"},       {3, "#"},  {4, "o"},  {13, "o"},  {14, "#o"},  {15, "o"},
        {18, "......o"}, {19, ".....o#o"}, {20, "......o"}, {26, "o"}, {27, "#"}, {28, "#o"}, {29, "###o"}};

    std::vector<std::uint8_t> kinds(static_cast<u32>(stage_cells.x * stage_cells.y));
    for (const auto& [y, row] : rows)
        for (i32 x = 0; x < stage_cells.x; ++x) {
            const auto column = static_cast<std::size_t>(std::min(x, stage_cells.x - 1 - x));
            const Vec<2> centre = field.min + Vec<2>{2 * x + 1, 2 * y + 1} * (tile_size / 2);
            if (column >= row.size() || row[column] == '.') continue;
            if (row[column] == 'o' && sim::length(centre - ship.pos) < 2 * tile_size) continue;
            kinds[static_cast<u32>(y * stage_cells.x + x)] = row[column] == '#' ? stone : crystal;
        }
    (void)world.set_tiles(field.min, {tile_size, tile_size}, stage_cells, kinds);  // these sizes are never refused
}

/// Moves the ship one axis at a time, so that it slides along a wall.
inline void fly_among_tiles(Ship& ship, Input input, const World<2>& world) {
    const auto is_clear = [&](Vec<2> pos) {
        return std::ranges::none_of(std::array{at(-8, -8), at(8, -8), at(-8, 8), at(8, 8)}, [&](Vec<2> corner) {
            const std::optional<Vec<2>> cell = world.cell_at(pos + corner);
            return cell && world.tile(*cell) != 0;
        });
    };
    ship.move(input);
    if (!is_clear({ship.pos.x, ship.was.y})) ship.pos.x = ship.was.x;
    if (!is_clear(ship.pos)) ship.pos.y = ship.was.y;
}

/// Wears down a tile if it is a crystal, and says whether that broke it.
inline bool wear_tile(World<2>& world, Vec<2> cell) {
    const std::uint8_t kind = world.tile(cell);
    if (kind == stone || kind == 0) return false;  // an earlier strike of this tick may have broken it
    return world.set_tile(cell, static_cast<std::uint8_t>(kind - 1)) && kind == 1;
}

}  // namespace shmup
