// A scene as a source of targets: its parts as one flat list, and the ways to find what is near a box or a step.
#pragma once

#include "../../core/change_stamps.hpp"
#include "../broad/walk.hpp"
#include "../mesh/meshes.hpp"
#include "tile_map.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A game's function that finds where a step meets its own geometry.
template <std::size_t N>
class Terrain {
public:
    Terrain() = default;

    template <class Find>
    Terrain(Find find, u32 layers)
        : find_(std::make_shared<const Find>(std::move(find))), layers_(layers),
          call_([](const void* erased, const SweptShot<N>& shot) -> std::optional<TerrainHit<N>> {
              return (*static_cast<const Find*>(erased))(Vec<N>{shot.from}, Vec<N>{shot.to}, i32{shot.radius});
          }) {}

    [[nodiscard]] u32 layers() const noexcept { return find_ ? layers_ : 0; }

    [[nodiscard]] std::optional<Touch<N>> touch(const SweptShot<N>& shot) const {
        const std::optional<TerrainHit<N>> hit =
            (shot.layers & layers()) != 0 ? call_(find_.get(), shot) : std::nullopt;
        if (!hit) return std::nullopt;
        return Touch<N>{.time = {clamped<i64>(hit->time.raw(), 0, fine_one), fine_one},
                        .normal = heading_of(raw(hit->normal))};
    }

private:
    std::shared_ptr<const void> find_;
    u32 layers_ = 0;
    std::optional<TerrainHit<N>> (*call_)(const void*, const SweptShot<N>&) = nullptr;
};

template <std::size_t N>
class SceneState {
public:
    SceneState() = default;
    SALVO_COLD SceneState(const SceneState&);
    SALVO_COLD SceneState& operator=(const SceneState&);
    SALVO_COLD SceneState(SceneState&& other) noexcept;
    SALVO_COLD SceneState& operator=(SceneState&& other) noexcept;
    SALVO_COLD ~SceneState();

    void set_moving(std::span<const Target<N>> targets) { moving_.assign(targets); }
    SALVO_COLD void set_fixed(std::span<const Target<N>> targets);
    SALVO_COLD Result<void> set_tiles(const MapLayout<N>& layout, std::span<const u8> kinds);
    Result<void> scroll(Vec<N> offset, Vec<N> moved);
    void set_terrain(Terrain<N> terrain) noexcept { terrain_ = std::move(terrain); }

    /// Has a lasting list and the level stand still.
    void end_tick() noexcept {
        moving_.end_tick();
        moved_ = {};
    }

    /// Does that only for its own lifetime.
    class Pause {
    public:
        explicit Pause(SceneState& scene) noexcept : scene_(scene), moved_(scene.moved_) { scene.end_tick(); }
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause() {
            scene_.moving_.resume_tick();
            scene_.moved_ = moved_;
        }

    private:
        SceneState& scene_;
        Vec<N> moved_;
    };

    /// Lets go of all that it shares with its copies, so that they can change it in place again.
    void release_level() noexcept {
        fixed_.reset();
        tiles_.release();
        terrain_ = {};
        meshes_.reset();
        level_ = {};
    }

    /// Shares another's level, which then stands still.
    void share_level(const SceneState& other) {
        fixed_ = other.fixed_;
        tiles_ = other.tiles_;
        offset_ = other.offset_;
        terrain_ = other.terrain_;
        meshes_ = other.meshes_;
        level_ = other.level_;
    }

    [[nodiscard]] bool equals(const SceneState& other) const noexcept;

    /// That of the level, but for its scrolling and its terrain. Each change to the level must renew it.
    [[nodiscard]] const Revision& level() const noexcept { return level_; }
    /// For changing them.
    [[nodiscard]] TileMap<N>& tiles() {
        level_.renew();
        return tiles_;
    }
    [[nodiscard]] const TileMap<N>& tiles() const noexcept { return tiles_; }
    [[nodiscard]] const Terrain<N>& terrain() const noexcept { return terrain_; }
    /// For changing them, which only a World does.
    [[nodiscard]] std::shared_ptr<const Meshes>& edit_meshes() {
        level_.renew();
        return meshes_;
    }
    /// It is null if there are none.
    [[nodiscard]] const Meshes* meshes() const noexcept { return N == 3 ? meshes_.get() : nullptr; }
    [[nodiscard]] Vec<N> offset() const noexcept { return offset_; }
    [[nodiscard]] Vec<N> moved() const noexcept { return moved_; }
    [[nodiscard]] TargetIndex<N>& moving() noexcept { return moving_; }
    [[nodiscard]] const TargetIndex<N>& moving() const noexcept { return moving_; }
    /// The targets that are saved with it. A World saves those of a lasting list itself.
    [[nodiscard]] u32 moving_count() const noexcept { return moving_.lasts() ? 0 : moving_.size(); }
    [[nodiscard]] u32 fixed_count() const noexcept { return fixed_ ? fixed_->size() : 0; }
    /// A fixed target as it was given.
    [[nodiscard]] Target<N> fixed(u32 number) const noexcept { return target_of((*fixed_)[number]); }

    // The flat list.

    /// The targets and the fixed targets, which come before the cells. Only they have keys.
    [[nodiscard]] u32 listed() const noexcept { return moving_.extent() + fixed_count(); }
    [[nodiscard]] u32 listed_count() const noexcept { return moving_.size() + fixed_count(); }
    void each_listed(auto visit) const {
        for (u32 index = 0; index < moving_.size(); ++index) visit(index);
        for (u32 index = moving_.extent(); index < listed(); ++index) visit(index);
    }
    [[nodiscard]] u32 terrain_index() const noexcept { return listed() + tiles_.size(); }
    /// The triangles come last.
    [[nodiscard]] u32 first_triangle() const noexcept { return terrain_index() + 1; }

    /// The terrain is a wall that is nowhere, since only `terrain().touch` can meet it.
    [[nodiscard]] TargetView<N> operator[](u32 index) const noexcept {
        if (index < moving_.extent()) return moving_[index];
        // Each view is built in place, since copying one that has just been written stalls the CPU.
        if (index - listed() < tiles_.size() && !scrolled()) return tiles_[index - listed()];
        return level_target(index);
    }

    [[nodiscard]] Target<N> target(u32 index) const noexcept { return target_of((*this)[index]); }

    [[nodiscard]] std::optional<Vec<N>> cell(u32 index) const noexcept {
        if (index < listed() || index >= terrain_index()) return std::nullopt;
        return tiles_.cell(index - listed());
    }

    [[nodiscard]] std::optional<Vec<N>> cell_at(Vec<N> point) const noexcept {
        const Span<N> map{tiles_.hull().min + offset_, tiles_.hull().max + offset_};
        if (tiles_.size() == 0 || !map.contains(point)) return std::nullopt;
        return tiles_.cell_at(point - offset_);
    }

    // Searching. Each of these calls `visit(index)` at most once for a target, in any order. It visits all that a shot
    // on these layers can meet within `box`, and some others.

    template <class Visit>
    void each_listed_in(const Span<N>& box, u32 layers, Visit visit) const {
        moving_.each_in(box, layers, visit);
        each_fixed_in(box, layers, visit);
    }

    void each_in(const Span<N>& box, u32 layers, auto visit, Among among = Among::all) const {
        search(box, layers, among, Visitor(&visit));
        if (meshes() != nullptr) each_triangle_in(box, layers, Visitor(&visit));
    }
    void each_in(const StepPart<N>& part, u32 layers, auto visit, Among among = Among::all) const {
        search(part.box, layers, among, Visitor(&visit));
        if (N == 3 && part.each_triangle) part.each_triangle(Visitor(&visit));
    }
    /// It may leave out all but walls and shields.
    void each_solid_in(const auto& where, u32 layers, auto visit) const {
        each_in(where, layers, visit, Among::solids);
    }

    /// Adds to `out.fresh` those that each member of a batch may meet, but not the terrain. It overwrites the batch.
    void find(BoxBatch<N>& batch, PairList& out) const;

    /// As `walk_step`, but it gives `visit` a StepPart.
    void walk(const SweptShot<N>& shot, auto visit) const {
        if (meshes() != nullptr) return walk_among_meshes(shot, FunctionRef<bool(const StepPart<N>&, Time)>(&visit));
        const auto visit_box = [&](const Span<N>& box, Time end) { return visit(StepPart<N>{box}, end); };
        walk_step(shot, *this, FunctionRef<bool(const Span<N>&, Time)>(&visit_box));
    }

    /// See `BoxIndex::prefers_halves`.
    [[nodiscard]] bool prefers_halves(const Span<N>& box, i64 length, Among among = Among::all) const noexcept {
        if constexpr (N == 3)
            if (meshes_ && length > 4 * meshes_->cell_size && meshes_->is_crowded(level_space(box))) return true;
        return WithoutMeshes{*this}.prefers_halves(box, length, among);
    }

    /// The smallest cell of any part.
    [[nodiscard]] i64 cell_size() const noexcept {
        i64 size = fixed_ ? lesser(moving_.cell_size(), fixed_->cell_size()) : moving_.cell_size();
        if (meshes() != nullptr) size = lesser(size, meshes_->cell_size);
        return tiles_.size() != 0 ? lesser(size, tiles_.cell_size()) : size;
    }

    /// Calls `visit(index)` at most once for each of the targets and the fixed targets that a search may want.
    void each_near(const NearestSearch<N>& search, FunctionRef<void(u32)> visit) const {
        moving_.each_near(search, visit);
        if (!fixed_) return;
        // They were indexed before the level scrolled. If that has saturated, the index says nothing of distances.
        const Span<N> there = fixed_space({search.point, search.point});
        if (!on_all_axes<N>([&](std::size_t k) { return there.min[k] != INT32_MIN && there.max[k] != INT32_MAX; }))
            return each_fixed_in(everywhere<N>, search.layers, visit);
        NearestSearch<N> own{search.point - offset_, search.layers, search.limit};
        const auto visit_fixed = [&](u32 number) {
            visit(moving_.extent() + number);
            own.limit = search.limit;
        };
        fixed_->each_near(own, FunctionRef<void(u32)>(&visit_fixed));
    }

    /// See `BoxIndex::crowded`.
    [[nodiscard]] bool crowded() const noexcept { return moving_.crowded() || (fixed_ && fixed_->crowded()); }

    /// Whether any of the targets or the fixed targets is not on every layer.
    [[nodiscard]] bool layered() const noexcept { return moving_.layered() || (fixed_ && fixed_->layered()); }

    /// Calls `visit(reach)` for each of the targets and the fixed targets.
    template <class Visit>
    void each_listed_reach(Visit visit) const {
        moving_.each_box(visit);
        for (u32 index = moving_.extent(); index < listed(); ++index) visit(reach_of((*this)[index]));
    }

private:
    struct WithoutMeshes {
        const SceneState& scene;

        [[nodiscard]] bool prefers_halves(const Span<N>& box, i64 length, Among among = Among::all) const noexcept {
            constexpr i64 cells_a_part = N == 2 ? 8 : 4;
            return (scene.has_tiles(among) && length > cells_a_part * scene.tiles_.cell_size() &&
                    touches(scene.tiles_.hull(), scene.level_space(box))) ||
                   scene.moving_.prefers_halves(box, length) ||
                   (scene.fixed_ && scene.fixed_->prefers_halves(scene.fixed_space(box), length));
        }
    };

    /// `each_in` without the triangles, compiled once for all its callers.
    SALVO_NOINLINE void search(const Span<N>& box, u32 layers, Among among, Visitor visit) const;
    void each_triangle_in(const Span<N>& box, u32 layers, Visitor visit) const;
    void walk_among_meshes(const SweptShot<N>& shot, FunctionRef<bool(const StepPart<N>&, Time)> visit) const;

    [[nodiscard]] SALVO_NOINLINE TargetView<N> level_target(u32 index) const noexcept {
        const bool is_triangle = meshes() != nullptr && index - first_triangle() < meshes_->triangles;
        const bool is_terrain = index >= terrain_index() && !is_triangle;
        TargetView<N> view = is_terrain         ? TargetView<N>{.layers = 0, .role = Role::wall}
                             : is_triangle      ? triangle(index - first_triangle())
                             : index < listed() ? (*fixed_)[index - moving_.extent()]
                                                : tiles_[index - listed()];
        if (scrolled() && !is_terrain) {
            view.box = {view.box.min + offset_, view.box.max + offset_};
            view.moved += moved_;
        }
        return view;
    }

    [[nodiscard]] TargetView<N> triangle([[maybe_unused]] u32 number) const noexcept {
        if constexpr (N == 3)
            return meshes_->triangle(number);
        else
            return {};
    }

    template <class Visit>
    void each_fixed_in(const Span<N>& box, u32 layers, Visit visit) const {
        if (fixed_) fixed_->each_in(fixed_space(box), layers, [&](u32 number) { visit(moving_.extent() + number); });
    }

    [[nodiscard]] bool has_tiles(Among among) const noexcept {
        return tiles_.size() != 0 && (among != Among::non_solids || !tiles_.all_solid());
    }

    [[nodiscard]] bool scrolled() const noexcept { return offset_ != Vec<N>{} || moved_ != Vec<N>{}; }

    /// A box in the level's own unscrolled space, where the level was indexed, grown to cover the whole tick.
    [[nodiscard]] Span<N> level_space(const Span<N>& box) const noexcept {
        if (!scrolled()) return box;
        return {
            make_vec<N>([&](std::size_t k) { return saturate(i64{box.min[k]} - offset_[k] + lesser(moved_[k], 0)); }),
            make_vec<N>([&](std::size_t k) { return saturate(i64{box.max[k]} - offset_[k] + greater(moved_[k], 0)); })};
    }

    /// The same for the fixed targets. If scrolling has pushed one against the end of i32, any of them may be anywhere.
    [[nodiscard]] Span<N> fixed_space(const Span<N>& box) const noexcept {
        if (!scrolled()) return box;
        const Span<N>& all = fixed_->hull();
        const Span<N> now{all.min + offset_, all.max + offset_};
        const bool clear = on_all_axes<N>([&](std::size_t k) {
            return lesser(lesser(all.min[k], now.min[k]), box.min[k]) != INT32_MIN &&
                   greater(greater(all.max[k], now.max[k]), box.max[k]) != INT32_MAX;
        });
        return clear ? level_space(box) : everywhere<N>;
    }

    TargetIndex<N> moving_;
    std::shared_ptr<const TargetIndex<N>> fixed_;  ///< Null if there are none.
    TileMap<N> tiles_;
    Vec<N> offset_, moved_;
    Terrain<N> terrain_;
    std::shared_ptr<const Meshes> meshes_;
    Revision level_;
};

template <std::size_t N>
SceneState<N>::SceneState(const SceneState&) = default;
template <std::size_t N>
SceneState<N>& SceneState<N>::operator=(const SceneState&) = default;
template <std::size_t N>
SceneState<N>::~SceneState() = default;

template <std::size_t N>
SceneState<N>::SceneState(SceneState&& other) noexcept {
    *this = std::move(other);
}

/// It leaves `other` empty, since a part's counts must agree with its lists.
template <std::size_t N>
SceneState<N>& SceneState<N>::operator=(SceneState&& other) noexcept {
    moving_ = std::exchange(other.moving_, {});
    fixed_ = std::exchange(other.fixed_, {});
    tiles_ = std::exchange(other.tiles_, {});
    offset_ = std::exchange(other.offset_, {});
    moved_ = std::exchange(other.moved_, {});
    terrain_ = std::exchange(other.terrain_, {});
    meshes_ = std::exchange(other.meshes_, {});
    level_ = std::exchange(other.level_, {});
    return *this;
}

template <std::size_t N>
void SceneState<N>::search(const Span<N>& box, u32 layers, Among among, Visitor visit) const {
    if (among != Among::solids || moving_.has_solids()) moving_.each_in(box, layers, visit);
    each_fixed_in(box, layers, visit);
    if (has_tiles(among)) tiles_.each_in(level_space(box), [&](u32 number) { visit(listed() + number); });
}

template <std::size_t N>
void SceneState<N>::each_triangle_in([[maybe_unused]] const Span<N>& box, [[maybe_unused]] u32 layers,
                                     Visitor visit) const {
    [[maybe_unused]] const auto by_index = [&](u32 number) { visit(first_triangle() + number); };
    if constexpr (N == 3) meshes_->each_in(level_space(box), layers, Visitor(&by_index));
}

/// Most steps end at the first triangle that they meet. So a part ends there, and the rest are found only if the walk
/// goes on.
template <std::size_t N>
void SceneState<N>::walk_among_meshes([[maybe_unused]] const SweptShot<N>& shot,
                                      [[maybe_unused]] FunctionRef<bool(const StepPart<N>&, Time)> visit) const {
    if constexpr (N == 3) {
        using VisitBox = FunctionRef<bool(const Span<N>&, Time)>;
        using EachTriangle = FunctionRef<void(Visitor)>;
        SweptShot<N> own = shot;
        own.from -= offset_;
        own.to -= offset_;
        // With any of these, when a triangle is met depends on who asks.
        if (moved_ != Vec<N>{} || shot.is_long() || own.from + offset_ != shot.from || own.to + offset_ != shot.to) {
            const auto visit_box = [&](const Span<N>& box, Time end) {
                const auto in_box = [&](Visitor each) { each_triangle_in(box, shot.layers, each); };
                return visit({box, EachTriangle(&in_box)}, end);
            };
            return walk_step(shot, *this, VisitBox(&visit_box));
        }

        const FirstTriangles first = meshes_->first_met(own);
        Time start{lesser(first.time, fine_one), fine_one};
        const Time after_first{start.num + 1, fine_one};
        bool is_past_first = first.count > FirstTriangles::most;
        const auto each_first = [&](Visitor each) {
            for (const u32 number : std::span(first.numbers, first.count)) each(first_triangle() + number);
        };
        const auto visit_box = [&](const Span<N>& box, Time end) {
            if (first.count == 0 || end < after_first) return visit({box}, end);
            if (!std::exchange(is_past_first, true) && !visit({box, EachTriangle(&each_first)}, after_first))
                return false;
            const auto each_later = [&, from = std::exchange(start, end)](Visitor each) {
                const auto by_index = [&](u32 number) { each(first_triangle() + number); };
                meshes_->each_along(own, from, end, Visitor(&by_index));
            };
            return visit({box, EachTriangle(&each_later)}, end);
        };
        walk_step(shot, WithoutMeshes{*this}, VisitBox(&visit_box));
    }
}

template <std::size_t N>
void SceneState<N>::find(BoxBatch<N>& batch, PairList& out) const {
    moving_.find(batch, out);
    for (const u32 i : SetBits{meshes() != nullptr ? batch.members : 0}) {
        const auto pair = [&](u32 index) { out.fresh.push({i, index}); };
        each_triangle_in(batch.box(i), all_layers, Visitor(&pair));
    }
    if (fixed_) {
        const std::size_t before = out.fresh.size();
        if (scrolled()) {
            BoxBatch<N> moved = batch;
            for (const u32 i : SetBits{batch.members}) moved.set(i, fixed_space(batch.box(i)));
            fixed_->find(moved, out);
        } else {
            fixed_->find(batch, out);
        }
        for (Hit& pair : out.fresh.all().subspan(before)) pair.b += moving_.extent();
    }
    if (tiles_.size() == 0) return;
    for (const u32 i : SetBits{scrolled() ? batch.members : 0}) batch.set(i, level_space(batch.box(i)));
    for (const u32 i : SetBits{tiles_.near_any(batch)})
        tiles_.each_in(batch.box(i), [&](u32 number) { out.fresh.push({i, listed() + number}); });
}

template <std::size_t N>
void SceneState<N>::set_fixed(std::span<const Target<N>> targets) {
    TargetIndex<N> index;
    index.assign(targets);
    level_.renew();
    // A copy leaves the working memory behind.
    fixed_ = targets.empty() ? nullptr : std::make_shared<const TargetIndex<N>>(index);
}

template <std::size_t N>
Result<void> SceneState<N>::set_tiles(const MapLayout<N>& layout, std::span<const u8> kinds) {
    if (Fault fault; !layout.valid(kinds.size(), offset_, fault) || !tiles_.forms_fit(layout.tile_size, fault))
        return Error{fault.text()};
    tiles().assign(layout, kinds);
    return {};
}

template <std::size_t N>
Result<void> SceneState<N>::scroll(Vec<N> offset, Vec<N> moved) {
    if (Fault fault; tiles_.size() != 0 && !tiles_.layout().valid(tiles_.size(), offset, fault))
        return Error{fault.text()};
    if constexpr (N == 3)
        if (meshes_ && !meshes_->fits_at(offset)) return Error{"the meshes would leave the 32-bit range"};
    offset_ = offset;
    moved_ = moved;
    return {};
}

template <std::size_t N>
bool SceneState<N>::equals(const SceneState& other) const noexcept {
    if (moving_count() != other.moving_count()) return false;
    for (u32 i = 0; i < moving_count(); ++i)
        if (target(i) != other.target(i)) return false;
    if (offset_ != other.offset_ || moved_ != other.moved_ || fixed_count() != other.fixed_count()) return false;
    for (u32 i = 0; fixed_ != other.fixed_ && i < fixed_count(); ++i)
        if (fixed(i) != other.fixed(i)) return false;
    return tiles_.equals(other.tiles_);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class SceneState<2>;
SALVO_INSTANTIATE template class SceneState<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
