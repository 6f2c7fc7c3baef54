// Keeps a World's map the same as a TileMapLayer. A tile that is one convex piece within its cell is a kind of tile,
// and the pieces of any other are fixed targets.
#pragma once

#include "outline.hpp"

#include <map>

namespace glue {

struct Cell {
    Point at;
    i64 tile;  ///< Its source, its atlas coordinates and its alternative, in 16 bits each.
};

/// Reads a layer's `tile_map_data`, and gives its cells row by row.
inline std::vector<Cell> cells_in(const Bytes& data) {
    constexpr std::size_t header = 2, cell_size = 12;
    constexpr u64 no_source = 0xffff;
    const std::span<const std::uint8_t> bytes = data.items();
    std::vector<Cell> cells;
    for (std::size_t at = header; at + cell_size <= bytes.size(); at += cell_size) {
        const auto word = [&](std::size_t index) {
            return u64{bytes[at + 2 * index]} | u64{bytes[at + 2 * index + 1]} << 8;
        };
        if (word(2) == no_source) continue;
        cells.push_back({{static_cast<std::int16_t>(word(0)), static_cast<std::int16_t>(word(1))},
                         static_cast<i64>(word(2) | word(3) << 16 | word(4) << 32 | word(5) << 48)});
    }
    std::sort(cells.begin(), cells.end(),
              [](const Cell& a, const Cell& b) { return a.at.y != b.at.y ? a.at.y < b.at.y : a.at.x < b.at.x; });
    return cells;
}

/// Gives each tile that is in use, and then the x and y of a cell that has it.
inline Ints tiles_in(const Bytes& data) {
    std::map<i64, Point> tiles;
    for (const Cell& cell : cells_in(data)) tiles.try_emplace(cell.tile, cell.at);
    std::vector<i64> rows;
    for (const auto& [tile, at] : tiles) rows.insert(rows.end(), {tile, at.x, at.y});
    return Ints::list(rows);
}

struct GridState {
    u64 form = 0;  ///< A hash of all that the map was made from, or 0 for none.
    u32 kinds = 0;
    bool is_placed = false;  ///< Whether the layer slides to its place in the next tick.
    Point base{}, offset{};  ///< Where the layer was taken to be when the map was made, and how far it has scrolled.

    static constexpr auto salvo_fields() { return "form kinds is_placed base offset"; }
};

class Grid {
public:
    Grid() = default;

    /// `outlines` are those of the tiles that `tiles_in` lists, about the middle of a cell and before `scale`.
    Grid(const Bytes& data, const Array& outlines, Vector2 tile_size, Vector2 scale)
        : size_(units_of(Vector2{tile_size.x * scale.x, tile_size.y * scale.y})) {
        const std::vector<Cell> cells = cells_in(data);
        if (cells.empty()) return;
        Aabb used{cells[0].at, cells[0].at};
        std::map<i64, Tile> tiles;
        for (const Cell& cell : cells) {
            used = hull_of(used, {cell.at, cell.at});
            tiles.try_emplace(cell.tile);
        }
        const std::vector<Variant> given = outlines.items();
        first_ = used.min;
        count_ = used.max - used.min + Point{1, 1};
        const auto reaches = [&](Point cell) {
            return std::max(std::abs(i64{cell.x} * size_.x), std::abs(i64{cell.y} * size_.y)) > farthest;
        };
        if (given.size() != tiles.size()) refusal = "its tiles were not all described";
        if (size_.x < 1 || size_.y < 1) refusal = "its tiles have no size";
        if (i64{count_.x} * count_.y > 1 << 28) refusal = "it spans more than 2^28 cells";
        if (reaches(used.min) || reaches(used.max + Point{1, 1})) refusal = "its cells are too far from its origin";
        if (!refusal.empty()) return;

        hash_ = mixed(1, size_.x, size_.y);
        const Transform2D to_cell{{scale.x, 0}, {0, scale.y}, pixels_of(size_) * 0.5F};
        auto outline = given.begin();
        for (auto& [key, tile] : tiles) tile = tile_of(Outline(outline++->as<Floats>().items()), to_cell);
        kinds_.resize(static_cast<std::size_t>(count_.x) * static_cast<std::size_t>(count_.y));
        for (const Cell& cell : cells) add(cell.at, tiles[cell.tile]);
    }

    std::string refusal;
    Point place{};  ///< Of the layer's origin.

    /// The cell of the layer that a strike on the level was on.
    Point cell_of(const salvo::StrikeEvent<2>& strike) const {
        if (strike.cell) return first_ + *strike.cell;
        return strike.part < fixed_cells_.size() ? fixed_cells_[strike.part] : Point{};
    }

    void update(World& world, GridState& state) const {
        if (!std::exchange(state.is_placed, hash_ != 0)) state.base = hash_ != 0 ? place - state.offset : Point{};
        const u64 form = hash_ != 0 ? mixed(hash_, state.base.x, state.base.y) | 1 : 0;
        if (std::exchange(state.form, form) != form) build(world, state);
        if (hash_ != 0 && place - state.base != state.offset && world.scroll(place - state.base))
            state.offset = place - state.base;
    }

private:
    static constexpr u32 whole_tile = 1, first_form = 2, last_form = 255;

    struct Tile {
        u32 kind = 0;
        std::vector<Target> pieces{};  ///< If it has no kind.
        u64 hash = 0;
    };

    Tile tile_of(const Outline& outline, const Transform2D& to_cell) {
        Tile tile{0, outline.targets(to_cell, {}), outline.hash()};
        for (Target& piece : tile.pieces) piece.role = Role::wall;
        if (tile.pieces.size() != 1 || !fits(tile.pieces[0])) return tile;
        if (!tile.pieces[0].shape && tile.pieces[0].box == Aabb{{}, size_}) return {whole_tile, {}, tile.hash};
        const auto kind = static_cast<u32>(std::find(forms_.begin(), forms_.end(), tile.pieces[0]) - forms_.begin());
        if (first_form + kind > last_form) return tile;
        if (kind == forms_.size()) forms_.push_back(tile.pieces[0]);
        return {first_form + kind, {}, tile.hash};
    }

    bool fits(const Target& piece) const {
        const Aabb cell{{}, size_ + Point{1, 1}};
        if (!piece.shape) return cell.contains(piece.box.min) && cell.contains(piece.box.max);
        const std::span<const Point> points = piece.shape->points();
        return std::all_of(points.begin(), points.end(),
                           [&](Point point) { return cell.contains(piece.box.min + point); });
    }

    void add(Point cell, const Tile& tile) {
        hash_ = mixed(hash_, cell.x, cell.y, tile.kind, tile.hash);
        const Point at = cell - first_, corner{cell.x * size_.x, cell.y * size_.y};
        kinds_[static_cast<std::size_t>(i64{at.y} * count_.x + at.x)] = static_cast<std::uint8_t>(tile.kind);
        for (Target piece : tile.pieces) {
            piece.box = {piece.box.min + corner, piece.box.max + corner};
            fixed_.push_back(piece);
            fixed_cells_.push_back(cell);
        }
    }

    void build(World& world, GridState& state) const {
        const auto expect = [](const salvo::Result<void>& result) {
            if (!result) log_error("a layer cannot be walls: " + result.error().message);
        };
        for (u32 kind = first_form; kind - first_form < state.kinds && kind <= last_form; ++kind)
            world.set_kind(static_cast<std::uint8_t>(kind), Role::wall);
        const Point origin = state.base + Point{first_.x * size_.x, first_.y * size_.y};
        expect(hash_ != 0 ? world.set_tiles(origin, size_, count_, kinds_) : world.set_tiles({}, {1, 1}, {}, {}));
        state.kinds = 0;
        for (const Target& form : forms_)
            expect(world.set_kind(static_cast<std::uint8_t>(first_form + state.kinds++), form));
        std::vector<Target> fixed = fixed_;
        for (Target& piece : fixed) piece.box = {piece.box.min + state.base, piece.box.max + state.base};
        expect(world.set_fixed(fixed));
    }

    Point size_{}, first_{}, count_{};
    u64 hash_ = 0;
    std::vector<std::uint8_t> kinds_;
    std::vector<Target> forms_, fixed_;
    std::vector<Point> fixed_cells_;
};

}  // namespace glue
