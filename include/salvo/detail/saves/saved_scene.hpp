// What is saved of a scene: all but its terrain.
#pragma once

#include "../../scene.hpp"
#include "versions.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A kind of tile that is not a wall on every layer.
template <std::size_t N>
struct SavedKind {
    u8 kind = 0;
    Role role = Role::wall;
    u32 layers = all_layers;
    std::optional<Target<N>> form{};
};

template <std::size_t N>
struct SavedScene {
    Vec<N> offset, moved;
    MapLayout<N> map;
    std::vector<SavedKind<N>> kinds;
    std::vector<Target<N>> fixed;
    std::vector<u8> tiles;
    std::vector<Target<N>> targets;
};

// clang-format off
template <std::size_t N> inline constexpr std::string_view described<SavedKind<N>> = "Kind: kind role layers form@4";
template <std::size_t N> inline constexpr std::string_view described<MapLayout<N>> = "Map: origin tile_size count";
template <std::size_t N> inline constexpr std::string_view described<SavedScene<N>> = "Scene: offset? moved? map? kinds? fixed? tiles? targets@4";
// clang-format on

/// Calls `visit(SavedKind)` for each that has to be saved, in order.
template <std::size_t N>
void each_saved_kind(const TileMap<N>& map, auto visit) {
    for (u32 kind = 1; kind <= UINT8_MAX; ++kind) {
        const TileKind rules = map.rules(static_cast<u8>(kind));
        const Target<N>* const form = map.form(static_cast<u8>(kind));
        if (rules != TileKind{} || form != nullptr)
            visit(SavedKind<N>{static_cast<u8>(kind), rules.role, rules.layers,
                               form ? std::optional(*form) : std::nullopt});
    }
}

template <std::size_t N>
struct Access::Standin<Scene<N>> {
    using Plain = SavedScene<N>;

    static Plain of(const Scene<N>& scene) {
        const SceneState<N>& state = SceneAccess::state(scene);
        const TileMap<N>& map = state.tiles();
        Plain plain{state.offset(), state.moved(), map.layout(), {}, {}, {}, {}};
        for (u32 i = 0; i < state.moving_count(); ++i) plain.targets.push_back(state.target(i));
        each_saved_kind(map, [&](const SavedKind<N>& kind) { plain.kinds.push_back(kind); });
        for (u32 i = 0; i < state.fixed_count(); ++i) plain.fixed.push_back(state.fixed(i));
        for (u32 first = 0; first < map.size(); first += map.chunk_size)
            plain.tiles.insert(plain.tiles.end(), map.chunk(first).begin(), map.chunk(first).end());
        return plain;
    }

    static bool valid(const Plain& plain, Fault& fault) {
        if (plain.fixed.size() > most_listed) return fault("it is past the limit of 2^28").in("fixed");
        if (plain.targets.size() > most_listed) return fault("it is past the limit of 2^28").in("targets");
        bool given[UINT8_MAX + 1] = {true};
        for (std::size_t i = 0; i < plain.kinds.size(); ++i)
            if (std::exchange(given[plain.kinds[i].kind], true))
                return fault("it is kind 0, or is listed twice").at(i).in("kinds");
        for (const SavedKind<N>& kind : plain.kinds)
            if (kind.form && !fits_cell(*kind.form, plain.map.tile_size, kind.kind, fault)) return fault.in("kinds");
        if (plain.map == MapLayout<N>{} && plain.tiles.empty()) return true;
        if (!plain.map.valid(plain.tiles.size(), plain.offset, fault)) return fault.in("map");
        return true;
    }

    /// Fixed targets that are the same already are not indexed again.
    static bool put(const Plain& plain, Scene<N>& scene, Validation& validation) {
        if (!valid(plain, validation)) return false;
        SceneState<N>& state = SceneAccess::state(scene);
        bool same_fixed = plain.fixed.size() == state.fixed_count();
        for (u32 i = 0; same_fixed && i < plain.fixed.size(); ++i) same_fixed = plain.fixed[i] == state.fixed(i);
        if (!same_fixed) state.set_fixed(plain.fixed);
        if (!state.moving().lasts()) state.set_moving(plain.targets);
        state.tiles() = {};
        state.tiles().assign(plain.map, plain.tiles);
        for (const SavedKind<N>& kind : plain.kinds)
            state.tiles().set_kind(kind.kind, {kind.role, kind.layers}, kind.form);
        return static_cast<bool>(state.scroll(plain.offset, plain.moved));
    }
};

/// The bytes are those of a SavedScene. They are written without making one, so that saving allocates nothing.
template <std::size_t N>
struct Binary<Scene<N>> {
    using Standin = Access::Standin<Scene<N>>;
    using Rule = Binary<SavedScene<N>>;

    static constexpr u64 shape = Rule::shape;
    static constexpr std::size_t least = Rule::least;
    static constexpr bool simple = false;
    static constexpr u32 with_targets = 4;

    static u32 version(const Scene<N>& scene) noexcept {
        const SceneState<N>& state = SceneAccess::state(scene);
        u32 needed = state.moving_count() != 0 ? with_targets : 1;
        for (u32 i = 0; i < state.moving_count(); ++i)
            if (material_of(state[i]) != 0) return version_needed(state.target(i));
        for (u32 i = 0; i < state.fixed_count(); ++i) needed = greater(needed, version_needed(state.fixed(i)));
        each_saved_kind(state.tiles(),
                        [&](const SavedKind<N>& kind) { needed = greater(needed, version_needed(kind)); });
        return needed;
    }

    /// It holds for as long as the numbers of targets and of cells do.
    static std::size_t bound(const Scene<N>* scene) noexcept {
        const std::size_t kinds = least + sizeof(u64) + UINT8_MAX * Binary<SavedKind<N>>::bound(nullptr);
        if (scene == nullptr) return kinds;
        const SceneState<N>& state = SceneAccess::state(*scene);
        return kinds + (state.moving_count() + state.fixed_count()) * Binary<Target<N>>::bound(nullptr) +
               state.tiles().size();
    }

    static void save(const Scene<N>& scene, auto& out) noexcept {
        const SceneState<N>& state = SceneAccess::state(scene);
        const TileMap<N>& map = state.tiles();
        for (const Vec<N> v : {state.offset(), state.moved()}) Binary<Vec<N>>::save(v, out);
        Binary<MapLayout<N>>::save(map.layout(), out);

        u64 kinds = 0;
        each_saved_kind(map, [&](const SavedKind<N>&) { ++kinds; });
        out.put(kinds);
        each_saved_kind(map, [&](const SavedKind<N>& kind) { Binary<SavedKind<N>>::save(kind, out); });

        out.put(u64{state.fixed_count()});
        for (u32 i = 0; i < state.fixed_count(); ++i) Binary<Target<N>>::save(state.fixed(i), out);

        static_assert(TileMap<N>::chunk_size <= Writer::most_at_once);
        out.put(u64{map.size()});
        for (u32 first = 0; first < map.size(); first += map.chunk_size) out.put_bytes(map.chunk(first));

        if (out.version < with_targets) return;
        out.put(u64{state.moving_count()});
        for (u32 i = 0; i < state.moving_count(); ++i) Binary<Target<N>>::save(state.target(i), out);
    }

    static bool validate(Reader& in, Scene<N>* /*target*/, Validation& validation) {
        SavedScene<N> plain;
        return detail::validate_and_load(in, plain, validation) && Standin::valid(plain, validation);
    }

    static void load(Reader& in, Scene<N>& scene) {
        SavedScene<N> plain;
        Rule::load(in, plain);
        Validation passed;
        Standin::put(plain, scene, passed);
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
