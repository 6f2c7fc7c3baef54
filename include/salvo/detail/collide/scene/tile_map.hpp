// A grid of tiles, whose copies share every part that neither has changed.
#pragma once

#include "../../../result.hpp"
#include "../../text/fault.hpp"
#include "target_index.hpp"

#include <memory>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 most_listed = u32{1} << 28;

template <std::size_t N>
struct MapLayout {
    Vec<N> origin{}, tile_size{}, count{};

    /// Says whether a map with this many kinds can have this layout, when it is scrolled by `offset`.
    SALVO_COLD bool valid(std::size_t kinds, Vec<N> offset, Fault& fault) const;

    friend constexpr bool operator==(const MapLayout&, const MapLayout&) = default;
};

struct TileKind {
    Role role = Role::wall;
    u32 layers = all_layers;

    friend constexpr bool operator==(const TileKind&, const TileKind&) = default;
};

/// What a kernel reads of one axis of a map.
struct TileAxis {
    i32 origin;
    u32 count, stride;
    u32 per_size;  ///< 2^32 over the side of a tile, rounded down.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../collide/scene/tile_map.inl"
#include "../../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A cell's number counts along x fastest. Positions here are those before any scrolling.
template <std::size_t N>
class TileMap {
public:
    static constexpr u32 chunk_size = 4096;

    /// Takes a layout that is valid for these kinds.
    SALVO_COLD void assign(const MapLayout<N>& layout, std::span<const u8> kinds);
    Result<void> set(Vec<N> cell, u8 kind);
    /// `form` is measured from the corner of a cell. With none, a tile fills its cell.
    SALVO_COLD void set_kind(u8 kind, TileKind rules, const std::optional<Target<N>>& form = {});
    [[nodiscard]] const Target<N>* form(u8 kind) const noexcept {
        return forms_ && (*forms_)[kind] ? &*(*forms_)[kind] : nullptr;
    }
    /// Whether every kind's form lies within a cell of this size.
    SALVO_COLD bool forms_fit(Vec<N> tile_size, Fault& fault) const;

    /// Lets go of the memory that it shares, and leaves no cells.
    void release() noexcept {
        chunks_.clear();
        layout_ = {};
        size_ = 0;
    }

    [[nodiscard]] const MapLayout<N>& layout() const noexcept { return layout_; }
    [[nodiscard]] u32 size() const noexcept { return size_; }
    [[nodiscard]] const Span<N>& hull() const noexcept { return hull_; }
    [[nodiscard]] TileKind rules(u8 kind) const noexcept { return rules_[kind]; }
    /// Whether every kind has always been a wall or a shield.
    [[nodiscard]] bool all_solid() const noexcept { return all_solid_; }
    /// The shortest side of a tile.
    [[nodiscard]] i64 cell_size() const noexcept { return cell_size_; }

    [[nodiscard]] SALVO_INLINE u8 kind(u32 number) const noexcept {
        return (*chunks_[number / chunk_size])[number % chunk_size];
    }
    [[nodiscard]] u8 kind_of(Vec<N> cell) const noexcept { return has(cell) ? kind(number_of(cell)) : 0; }

    /// The kinds from the first cell of a chunk to its last, or the map's.
    [[nodiscard]] std::span<const u8> chunk(u32 first) const noexcept {
        return std::span(*chunks_[first / chunk_size]).first(lesser(size_ - first, chunk_size));
    }

    [[nodiscard]] Vec<N> cell(u32 number) const noexcept {
        Vec<N> found;
        SALVO_UNROLL
        for (std::size_t k = N - 1; k > 0; --k) {
            found[k] = static_cast<i32>(divided(number, per_stride_[k]));
            number -= static_cast<u32>(found[k]) * axes_[k].stride;
        }
        found[0] = static_cast<i32>(number);
        return found;
    }

    /// For a point that is in the map.
    [[nodiscard]] Vec<N> cell_at(Vec<N> point) const noexcept {
        return make_vec<N>([&](std::size_t k) { return static_cast<i32>(along(k, point[k])); });
    }

    /// An empty cell is a target that nothing meets.
    [[nodiscard]] SALVO_INLINE TargetView<N> operator[](u32 number) const noexcept {
        const u8 its_kind = kind(number);
        if (its_kind == 0) return {.layers = 0};
        const Vec<N> at = cell(number);
        const Vec<N> corner = make_vec<N>(
            [&](std::size_t k) { return static_cast<i32>(layout_.origin[k] + i64{at[k]} * layout_.tile_size[k]); });
        if (form(its_kind) != nullptr) [[unlikely]]
            return shaped(*form(its_kind), corner);
        return {.box = {corner, wrapped_sum(corner, layout_.tile_size)},
                .layers = rules_[its_kind].layers,
                .role = rules_[its_kind].role};
    }

    /// Calls `visit(number)` for each cell that is not empty and that `box` touches.
    template <class Visit>
    SALVO_INLINE void each_in(const Span<N>& box, Visit visit) const {
        if (size_ == 0) return;
        Span<N> inner = box;
        if (!hull_.contains(box.min) || !hull_.contains(box.max)) [[unlikely]] {
            if (!touches(hull_, box)) return;
            const auto nearest = [&](Vec<N> point) {
                return make_vec<N>([&](std::size_t k) { return clamped(point[k], hull_.min[k], hull_.max[k] - 1); });
            };
            inner = {nearest(box.min), nearest(box.max)};
        }
        u32 more[N], start = 0;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const u32 first = along(k, inner.min[k]);
            more[k] = along(k, inner.max[k]) - first;
            start += k == 0 ? first : first * axes_[k].stride;
        }
        each_from<N - 1>(start, more, visit);
    }

    /// The members of a batch for which `each_in` may find anything. It rules out most without a branch.
    [[nodiscard]] u64 near_any(const BoxBatch<N>& batch) const noexcept {
        if (cell_size_ <= 2) return batch.members;  // too small for the kernel's division
        u32 corners[1 << N][block_size];
        u64 found = SALVO_DISPATCH(corner_cells(axes_, batch, corners));
        for (const u32 i : SetBits{batch.members}) {
            u32 any = 0;
            SALVO_UNROLL
            for (const auto& corner : corners) any |= kind(corner[i]);
            found |= u64{any != 0} << i;
        }
        return found;
    }

    [[nodiscard]] bool equals(const TileMap& other) const noexcept;

private:
    using Chunk = std::array<u8, chunk_size>;
    using Forms = std::array<std::optional<Target<N>>, 256>;

    [[nodiscard]] SALVO_NOINLINE static TargetView<N> shaped(const Target<N>& form, Vec<N> corner) noexcept {
        TargetView<N> view = view_of(form);
        view.box = {view.box.min + corner, view.box.max + corner};
        view.is_tile = true;
        return view;
    }

    /// With `inverse` as `UINT64_MAX / divisor`, this is exact, and far quicker than a division.
    [[nodiscard]] SALVO_INLINE static u32 divided(u32 value, u64 inverse) noexcept {
        return static_cast<u32>(high_product(u64{value} + 1, inverse));
    }

    [[nodiscard]] SALVO_INLINE u32 along(std::size_t axis, i32 coordinate) const noexcept {
        return divided(static_cast<u32>(coordinate) - static_cast<u32>(layout_.origin[axis]), per_size_[axis]);
    }

    [[nodiscard]] bool has(Vec<N> cell) const noexcept { return Span<N>{{}, layout_.count}.contains(cell); }

    [[nodiscard]] u32 number_of(Vec<N> cell) const noexcept {
        u32 number = 0;
        for (std::size_t k = 0; k < N; ++k) number += static_cast<u32>(cell[k]) * axes_[k].stride;
        return number;
    }

    template <std::size_t K, class Visit>
    void each_from(u32 number, const u32 (&more)[N], Visit& visit) const {
        for (u32 i = 0; i <= more[K]; ++i, number += axes_[K].stride) {
            if constexpr (K != 0)
                each_from<K - 1>(number, more, visit);
            else if (kind(number) != 0)
                visit(number);
        }
    }

    MapLayout<N> layout_;
    u32 size_ = 0;
    std::vector<std::shared_ptr<Chunk>> chunks_;
    std::array<TileKind, 256> rules_{};
    bool all_solid_ = true;
    std::shared_ptr<const Forms> forms_;  ///< Null until a kind has one.

    // These follow from the layout.
    Span<N> hull_;
    TileAxis axes_[N]{};
    u64 per_size_[N]{}, per_stride_[N]{};
    i64 cell_size_ = 0;
};

template <std::size_t N>
bool MapLayout<N>::valid(std::size_t kinds, Vec<N> offset, Fault& fault) const {
    u64 cells = 1;
    for (std::size_t k = 0; k < N; ++k) {
        const char* const axis = k == 0 ? " on x" : k == 1 ? " on y" : " on z";
        if (tile_size[k] < 1) return fault("the tile size is ", tile_size[k], axis, ", and must be at least 1");
        if (count[k] < 0) return fault("the count is ", count[k], axis, ", and cannot be negative");
        const i64 end = origin[k] + i64{count[k]} * tile_size[k];
        for (const i64 edge : {end, i64{origin[k]} + offset[k], end + offset[k]})
            if (edge != saturate(edge)) return fault("the map would reach ", edge, axis, ", past the 32-bit range");
        cells = lesser<u64>(cells * static_cast<u64>(count[k]), u64{most_listed} + 1);
    }
    if (cells > most_listed) return fault("the map has more than the limit of 2^28 cells");
    if (kinds != cells) return fault("the map has ", cells, " cells, but ", kinds, " kinds are given");
    return true;
}

template <std::size_t N>
void TileMap<N>::assign(const MapLayout<N>& layout, std::span<const u8> kinds) {
    std::vector<std::shared_ptr<Chunk>> chunks;
    for (std::size_t first = 0; first < kinds.size(); first += chunk_size) {
        const std::span<const u8> part = kinds.subspan(first, lesser<std::size_t>(kinds.size() - first, chunk_size));
        std::copy(part.begin(), part.end(), chunks.emplace_back(std::make_shared<Chunk>())->begin());
    }
    release();
    if (kinds.empty()) return;

    chunks_ = std::move(chunks);
    layout_ = layout;
    size_ = static_cast<u32>(kinds.size());
    cell_size_ = INT32_MAX;
    for (std::size_t k = 0; k < N; ++k) {
        hull_.min[k] = layout.origin[k];
        hull_.max[k] = static_cast<i32>(layout.origin[k] + i64{layout.count[k]} * layout.tile_size[k]);
        axes_[k] = {layout.origin[k], static_cast<u32>(layout.count[k]),
                    k == 0 ? 1 : axes_[k - 1].stride * axes_[k - 1].count,
                    UINT32_MAX / static_cast<u32>(layout.tile_size[k])};
        per_size_[k] = UINT64_MAX / static_cast<u64>(layout.tile_size[k]);
        per_stride_[k] = UINT64_MAX / axes_[k].stride;
        cell_size_ = lesser<i64>(cell_size_, layout.tile_size[k]);
    }
}

template <std::size_t N>
void TileMap<N>::set_kind(u8 kind, TileKind rules, const std::optional<Target<N>>& form) {
    if (form || forms_) {
        const auto changed = forms_ ? std::make_shared<Forms>(*forms_) : std::make_shared<Forms>();
        (*changed)[kind] = form;
        forms_ = changed;
    }
    rules_[kind] = rules;
    all_solid_ &= is_solid(rules.role);
}

/// Whether a tile's form lies within a cell of this size. A tile is looked for only by its cell.
template <std::size_t N>
SALVO_COLD bool fits_cell(const Target<N>& form, Vec<N> tile_size, u32 kind, Fault& fault) {
    const auto bounds = bounds_of(form.shape ? &*form.shape : nullptr);
    const i64 radius = greater(form.radius, 0);
    const auto inside = [&](std::size_t k) {
        return form.box.min[k] + bounds.first[k] >= radius &&
               form.box.max[k] + bounds.second[k] + radius <= tile_size[k];
    };
    if (tile_size == Vec<N>{} || on_all_axes<N>(inside)) return true;
    return fault("the shape of kind ", kind, " reaches out of its cell; measure it from the cell's corner");
}

template <std::size_t N>
bool TileMap<N>::forms_fit(Vec<N> tile_size, Fault& fault) const {
    for (u32 kind = 1; kind <= UINT8_MAX; ++kind)
        if (const Target<N>* const its = form(static_cast<u8>(kind)); its && !fits_cell(*its, tile_size, kind, fault))
            return false;
    return true;
}

template <std::size_t N>
Result<void> TileMap<N>::set(Vec<N> cell, u8 new_kind) {
    if (!has(cell)) {
        const auto text = [](Vec<N> v) { return words("(", v.x, ", ", v.y, N == 3 ? words(", ", v[2]) : "", ")"); };
        return Error{words("the cell ", text(cell), " is outside the map, whose count is ", text(layout_.count))};
    }
    const u32 number = number_of(cell);
    if (kind(number) == new_kind) return {};
    std::shared_ptr<Chunk>& part = chunks_[number / chunk_size];
    if (part.use_count() > 1) part = std::make_shared<Chunk>(*part);
    (*part)[number % chunk_size] = new_kind;
    return {};
}

template <std::size_t N>
bool TileMap<N>::equals(const TileMap& other) const noexcept {
    if (layout_ != other.layout_ || rules_ != other.rules_) return false;
    for (u32 kind = 1; forms_ != other.forms_ && kind <= UINT8_MAX; ++kind) {
        const Target<N>*const ours = form(static_cast<u8>(kind)), *const theirs = other.form(static_cast<u8>(kind));
        if (ours && theirs ? *ours != *theirs : ours != theirs) return false;
    }
    for (std::size_t i = 0; i < chunks_.size(); ++i)
        if (chunks_[i] != other.chunks_[i] && *chunks_[i] != *other.chunks_[i]) return false;
    return true;
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template struct MapLayout<2>;
SALVO_INSTANTIATE template struct MapLayout<3>;
SALVO_INSTANTIATE template class TileMap<2>;
SALVO_INSTANTIATE template class TileMap<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
