// One place for a game's world: what moves, what stays, a map of tiles, and terrain.
#pragma once

#include "cast.hpp"
#include "detail/collide/scene/queries.hpp"
#include "result.hpp"
#include "target.hpp"

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {

template <std::size_t N>
class Scene;

namespace detail {

/// The one way into a scene, for pools, casts and saves.
struct SceneAccess {
    [[nodiscard]] static auto& state(auto& scene) noexcept { return scene.state_; }
};

}  // namespace detail

/// The world that shots strike, indexed so that a shot or a query pays only for what is near it.
///
/// It stands for one flat list: the targets, then the fixed targets, then every cell of the map with x changing
/// fastest, and last the terrain. `Shots::collide` and `cast` give exactly the strikes of that list, and every index
/// here is an index into it. `target` and `cell` turn one back into what it names.
///
/// `snapshot`, `checksum` and `==` cover all but the terrain. A copy shares the memory of the fixed targets and the map
/// until one of the two changes them. The `const` functions may run on several threads at
/// once, and allocate only if a vector that they are given has to grow.
template <std::size_t N>
class Scene {
    static_assert(N == 2 || N == 3, "salvo::Scene has 2 or 3 dimensions");

public:
    /// Makes an empty scene.
    Scene() = default;

    /// Copies and indexes the things that move, in place of the last list. Call it once a tick. It allocates only while
    /// its lists grow.
    void set_targets(detail::Items<Target<N>> targets) { state_.set_moving(limited(targets)); }

    /// Copies and indexes the things that stay for a whole level, in place of the last list. It allocates.
    void set_fixed(detail::Items<Target<N>> targets) { state_.set_fixed(limited(targets)); }

    /// Replaces the map with `count` cells along each axis, each `tile_size` large, from the corner `origin`. `kinds`
    /// has a byte for each cell, with x changing fastest, and 0 is empty. A count of 0 removes the map. It allocates.
    ///
    /// It gives an Error and changes nothing if `kinds` has the wrong length, a size is under 1, a count is negative,
    /// there are more than 2^28 cells, or the map would leave the 32-bit range.
    Result<void> set_tiles(Vec<N> origin, Vec<N> tile_size, Vec<N> count, detail::Items<std::uint8_t> kinds) {
        return state_.set_tiles({origin, tile_size, count}, kinds);
    }

    /// Changes one cell, in constant time. A cell outside the map gives an Error. If a copy of the scene shares that
    /// part of the map, it allocates 4 KiB.
    Result<void> set_tile(Vec<N> cell, std::uint8_t kind) { return state_.tiles().set(cell, kind); }

    /// Says what the tiles of one kind are. Until then each is a wall on every layer. Kind 0 is always empty, and gives
    /// an Error. The kinds outlast `set_tiles`.
    Result<void> set_kind(std::uint8_t kind, Role role, u32 layers = all_layers) {
        if (kind == 0) return Error{"kind 0 is always empty; use a kind from 1 to 255"};
        state_.tiles().set_kind(kind, {role, layers});
        return {};
    }

    /// Gives the tiles of one kind a shape, such as a slope or a half tile, with its role, layers and surface. `tile`
    /// is measured from the least corner of a cell. If it reaches out of the cell, this gives an Error, as does a later
    /// `set_tiles` whose cells are too small for it. Its `key` and `moved` are ignored. It allocates.
    Result<void> set_kind(std::uint8_t kind, Target<N> tile) {
        detail::Fault fault;
        if (kind == 0) return set_kind(kind, tile.role);
        if (!detail::fits_cell(tile, state_.tiles().layout().tile_size, kind, fault)) return Error{fault.text()};
        tile.key.reset();
        tile.moved = {};
        state_.tiles().set_kind(kind, {tile.role, tile.layers}, tile);
        return {};
    }

    /// Puts the fixed targets and the map `offset` away from where they were given, and says that they came `moved` in
    /// this tick. Both hold until the next call. If the map would leave the 32-bit range, it gives an Error and changes
    /// nothing. It takes constant time.
    Result<void> scroll(Vec<N> offset, Vec<N> moved = {}) { return state_.scroll(offset, moved); }

    /// Adds a wall of the game's own geometry, such as a height map or a mesh, in place of any other. For each step on
    /// these layers, `find(Vec<N> from, Vec<N> to, i32 radius)` gives a `TerrainHit<N>` where the step first meets it,
    /// or `std::nullopt`. It must depend on nothing else that changes during a call, and use no floats if the game is
    /// to replay. Copies of the scene share the function, and `restore` leaves it as it is. Layers of 0 turn it off.
    template <std::invocable<Vec<N>, Vec<N>, i32> Find>
    void set_terrain(Find find, u32 layers = all_layers) {
        static_assert(std::is_invocable_r_v<std::optional<TerrainHit<N>>, const Find&, Vec<N>, Vec<N>, i32>,
                      "salvo: a terrain function must be const, and give a std::optional<TerrainHit<N>>");
        state_.set_terrain({std::move(find), layers});
    }

    /// The kind of a cell, or 0 if it is outside the map.
    [[nodiscard]] std::uint8_t tile(Vec<N> cell) const noexcept { return state_.tiles().kind_of(cell); }
    /// The cell that holds a point, or nothing if the point is outside the map.
    [[nodiscard]] std::optional<Vec<N>> cell_at(Vec<N> point) const noexcept { return state_.cell_at(point); }
    /// The cell that an index names, or nothing if it names no cell.
    [[nodiscard]] std::optional<Vec<N>> cell(u32 index) const noexcept { return state_.cell(index); }
    /// The item of the flat list at an index, where it is now. An empty cell, the terrain and any later index give a
    /// target that nothing meets.
    [[nodiscard]] Target<N> target(u32 index) const noexcept { return state_.target(index); }
    /// The index that names the terrain, which is one past that of the last cell.
    [[nodiscard]] u32 terrain_index() const noexcept { return state_.terrain_index(); }

    /// Finds the bodies nearest to `point`, among the targets and fixed targets that share a bit with `layers`. It
    /// fills the start of `out` with their indices, nearest first and then by index, and gives that part.
    ///
    /// The distance is measured to a target's `box`, so for a ball or a shape it is to the centre. It may be at most
    /// `reach`. `accept(u32 index)` may return `false` to leave one out.
    template <std::predicate<u32> Accept = detail::AnyIndex>
    std::span<u32> nearest(std::span<u32> out, Vec<N> point, i32 reach, u32 layers = all_layers,
                           Accept&& accept = {}) const {
        const auto ask = [&](u32 index) { return static_cast<bool>(accept(index)); };
        return detail::find_nearest(state_, out, point, reach, layers, detail::FunctionRef<bool(u32)>(&ask));
    }

    /// The index of the one nearest body, by the same rules, or nothing if none is in reach.
    template <std::predicate<u32> Accept = detail::AnyIndex>
    [[nodiscard]] std::optional<u32> nearest(Vec<N> point, i32 reach, u32 layers = all_layers,
                                             Accept&& accept = {}) const {
        u32 found[1];
        if (nearest(found, point, reach, layers, accept).empty()) return std::nullopt;
        return found[0];
    }

    /// Replaces `out` with the index of everything, of any role, that overlaps `area` and shares a layer with it, in
    /// order. Things count as where they are now. The terrain is left out.
    template <class Allocator>
    std::span<u32> within(std::vector<u32, Allocator>& out, const Target<N>& area) const {
        return list(out, [&](auto add) { detail::find_within(state_, area, add); });
    }

    /// Whether a shot of no size on these layers would go from one point to the other and meet no wall. Walls count as
    /// standing where they are now, and one that holds either point is met.
    [[nodiscard]] bool sees(Vec<N> from, Vec<N> to, u32 layers = all_layers) const {
        return detail::sees(state_, from, to, layers);
    }

    /// Replaces `out` with the index of each body within `radius` of `center` that walls do not shield, in order. It is
    /// enough that any part of it within that radius is exposed.
    template <class Allocator>
    std::span<u32> blast(std::vector<u32, Allocator>& out, Vec<N> center, i32 radius, u32 layers = all_layers) const {
        return list(out, [&](auto add) { detail::find_in_blast(state_, center, radius, layers, add); });
    }

    /// Whether two scenes have the same targets, map and scroll.
    friend bool operator==(const Scene& a, const Scene& b) noexcept { return a.state_.equals(b.state_); }

private:
    friend struct detail::SceneAccess;

    static std::span<const Target<N>> limited(std::span<const Target<N>> targets) noexcept {
        SALVO_ASSERT(targets.size() <= detail::most_listed, "salvo: a scene's list has at most 2^28 targets");
        return targets.first(detail::lesser<std::size_t>(targets.size(), detail::most_listed));
    }

    static std::span<u32> list(auto& out, auto find) {
        out.clear();
        const auto add = [&](u32 index) { out.push_back(index); };
        find(detail::FunctionRef<void(u32)>(&add));
        std::sort(out.begin(), out.end());
        return out;
    }

    detail::SceneState<N> state_;
};

/// Casts through a scene, and gives the strikes of its flat list. It pays only for what the ray passes, and stops at
/// the first wall. `accept` is as for `Shots::collide`, and must not change the scene.
template <std::size_t N, detail::AcceptsStrikes<N> Accept = Every>
u32 cast(const Shot<N>& shot, const Scene<N>& scene, detail::Sink<Strike<N>> auto&& out, Accept&& accept = {}) {
    return detail::cast_into(shot, detail::SceneAccess::state(scene), out, accept);
}

}  // namespace SALVO_ABI
}  // namespace salvo
