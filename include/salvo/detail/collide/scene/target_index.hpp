// A scene's own copy of a list of targets, with an index of their reaches.
//
// A game's list is assigned whole. A World's *lasts*: its targets are changed one at a time, and one that stays still
// costs nothing. Each is indexed by a box with room for its next few moves. One that leaves its box goes into a small
// second index, and all are indexed afresh once keeping that one has cost as much.
#pragma once

#include "../broad/box_index.hpp"
#include "../narrow/shapes.hpp"

#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Working memory for what a BoxIndex needs of a list of targets.
template <std::size_t N>
struct Reaches {
    Scratch<Span<N>> boxes;

    /// It also calls `visit(index, target)` for each, while that is in cache.
    template <class Visit>
    SALVO_INLINE void measure(std::span<const Target<N>> targets, Visit visit) {
        Span<N>* const box = boxes.remake(targets.size());
        u32* const layers = layers_.remake(targets.size());
        u32 common = all_layers;
        for (u32 i = 0; i < targets.size(); ++i) {
            const Target<N>& target = targets[i];
            visit(i, target);
            box[i] = reach_of(view_of(target));
            common &= layers[i] = target.layers;
        }
        layered_ = common != all_layers;
    }

    /// Null if every target is on every layer.
    [[nodiscard]] const u32* layers_if_any() const noexcept { return layered_ ? layers_.data() : nullptr; }

private:
    Scratch<u32> layers_;
    bool layered_ = false;
};

/// A lasting list has fewer targets than this, and a key is a target's index plus 1, plus any multiple of this.
inline constexpr u32 most_lasting = u32{1} << 20;

[[nodiscard]] constexpr u32 index_in_key(u32 key) noexcept { return key % most_lasting - 1; }

template <std::size_t N>
class TargetIndex {
public:
    void assign(std::span<const Target<N>> targets);

    [[nodiscard]] u32 size() const noexcept { return static_cast<u32>(stored_.size()); }
    /// The indices that it may use. That never changes for a lasting list, so those of later lists do not.
    [[nodiscard]] u32 extent() const noexcept { return extent_; }
    [[nodiscard]] bool lasts() const noexcept { return lasts_; }
    [[nodiscard]] bool has_solids() const noexcept { return has_solids_; }

    [[nodiscard]] SALVO_INLINE TargetView<N> operator[](u32 index) const noexcept {
        const Stored& one = stored_[index];
        TargetView<N> view{one.box,
                           one.radius,
                           one.moved_in == now_ ? one.moved : Vec<N>{},
                           one.intangible ? 0 : one.layers,
                           one.has_key ? std::optional(one.key) : std::nullopt,
                           static_cast<Role>(one.role)};
        if (one.detail != no_detail) [[unlikely]]
            details_[one.detail].add_to(view, one.moved_in == now_);
        return view;
    }

    // Searching, as in BoxIndex.

    template <class Visit>
    SALVO_INLINE void each_in(const Span<N>& box, u32 layers, Visit visit) const {
        all_.each_in(box, layers, [&](u32 index) {
            if (stored_[index].place == Place::all) visit(index);
        });
        if (!recent_indices_.empty()) each_recent_in(box, layers, FunctionRef<void(u32)>(&visit));
    }

    /// The list must have been refreshed.
    void find(const BoxBatch<N>& batch, PairList& out) const;

    /// Calls `visit(box)` for boxes that hold all the reaches between them. The list must have been refreshed.
    void each_box(auto visit) const {
        all_.each_box(visit);
        recent_.each_box(visit);
    }

    [[nodiscard]] Span<N> hull() const noexcept { return detail::hull(all_.hull(), recent_.hull()); }
    [[nodiscard]] bool layered() const noexcept { return all_.layered() || recent_.layered(); }
    [[nodiscard]] i64 cell_size() const noexcept { return lesser(all_.cell_size(), recent_.cell_size()); }
    [[nodiscard]] bool prefers_halves(const Span<N>& box, i64 length) const noexcept {
        return all_.prefers_halves(box, length) || recent_.prefers_halves(box, length);
    }

    // A lasting list.

    /// Becomes an empty one.
    void make_lasting();
    void reserve(u32 count);
    /// Sets a target, at any index.
    void put(u32 index, const Target<N>& target, const std::optional<Turning<N>>& turning = {});
    /// Leaves a target that nothing finds or meets.
    void drop(u32 index) noexcept;
    /// Moves a target, and adds that to its `moved` if it is `swept`.
    SALVO_INLINE void shift(u32 index, Vec<N> by, bool swept) {
        Stored& one = stored_[index];
        one.box = {one.box.min + by, one.box.max + by};
        one.moved = !swept ? Vec<N>{} : std::exchange(one.moved_in, now_) == now_ ? one.moved + by : by;
        if (!holds(boxes_[index], reach_now(index))) [[unlikely]]
            unsettle(index);
    }
    /// Nothing meets an intangible target, but `nearest` finds it.
    void set_intangible(u32 index, bool intangible) noexcept { stored_[index].intangible = intangible; }
    [[nodiscard]] bool is_intangible(u32 index) const noexcept { return stored_[index].intangible; }
    [[nodiscard]] Role role(u32 index) const noexcept { return static_cast<Role>(stored_[index].role); }
    /// Its layers, even if it is intangible.
    [[nodiscard]] u32 layers(u32 index) const noexcept { return stored_[index].layers; }
    /// Whether a key is that of a target which has not been dropped.
    [[nodiscard]] SALVO_INLINE bool has(u32 key) const noexcept {
        const u32 index = index_in_key(key);
        return index < size() && stored_[index].key == key && stored_[index].place != Place::none;
    }

    /// Has every target stand still.
    void end_tick() noexcept { ++now_; }
    /// Undoes that.
    void resume_tick() noexcept { --now_; }
    /// Indexes those that have left their boxes, unless they are few enough to scan for one query.
    void refresh(bool for_query);

private:
    static constexpr u32 no_detail = UINT32_MAX;

    /// Which index has a target's present box.
    enum class Place : u8 { none, all, recent, waiting };

    struct Stored {
        Span<N> box;
        i32 radius;
        Vec<N> moved;
        u32 moved_in;  ///< The tick for which `moved` holds.
        u32 layers, key, detail;
        u8 role;
        bool has_key, intangible;
        Place place;
    };

    /// What few targets have.
    struct Detail {
        std::optional<TargetShape<N>> shape;
        SurfaceRules<N> surface;
        std::optional<Turning<N>> turning{};

        SALVO_NOINLINE void add_to(TargetView<N>& view, bool moves) const noexcept {
            if (shape) view.shape = &*shape;
            if (surface != SurfaceRules<N>{}) view.surface = &surface;
            if (turning && moves) view.turning = &*turning;
        }
    };

    [[nodiscard]] SALVO_INLINE static Stored stored_form(const Target<N>& target, u32 now) noexcept {
        return {target.box,
                target.radius,
                target.moved,
                now,
                target.layers,
                target.key.value_or(0),
                no_detail,
                static_cast<u8>(target.role),
                target.key.has_value(),
                false,
                Place::all};
    }

    [[nodiscard]] SALVO_INLINE static bool holds(const Span<N>& outer, const Span<N>& inner) noexcept {
        return on_all_axes<N>(
            [&](std::size_t k) { return outer.min[k] <= inner.min[k] && inner.max[k] <= outer.max[k]; });
    }

    [[nodiscard]] SALVO_INLINE Span<N> reach_now(u32 index) const noexcept {
        TargetView<N> view = (*this)[index];
        view.layers = all_layers;
        return view.turning != nullptr ? view.turning->reach : reach_of(view);
    }

    /// A box with room for it to go on as it has just moved, for up to eight ticks or its own size.
    [[nodiscard]] Span<N> roomy_box(u32 index) const noexcept;
    SALVO_NOINLINE void unsettle(u32 index);
    SALVO_NOINLINE void each_recent_in(const Span<N>& box, u32 layers, FunctionRef<void(u32)> visit) const;

    std::vector<Stored> stored_;
    std::vector<Detail> details_;
    BoxIndex<N> all_, recent_;
    Reaches<N> reaches_;
    u32 extent_ = 0, now_ = 0;
    bool has_solids_ = false, lasts_ = false;

    // For a lasting list.
    std::vector<Span<N>> boxes_;
    std::vector<u32> layers_, free_details_;
    std::vector<u32> recent_indices_;  ///< Those that are not in `all_`. The last `waiting_` may be in neither index.
    std::size_t waiting_ = 0, upkeep_ = 0;
    bool layered_ = false;
};

template <std::size_t N>
void TargetIndex<N>::assign(std::span<const Target<N>> targets) {
    if (lasts_) *this = {};
    stored_.resize(targets.size());
    extent_ = size();
    details_.clear();
    u32 roles = 0;
    reaches_.measure(targets, [this, &roles, stored = stored_.data()](u32 i, const Target<N>& target) {
        roles |= static_cast<u32>(target.role);
        stored[i] = stored_form(target, 0);
        if (!target.shape && target.surface == SurfaceRules<N>{}) [[likely]]
            return;
        stored[i].detail = static_cast<u32>(details_.size());
        details_.push_back({target.shape, target.surface});
    });
    static_assert(is_solid(Role{1}) && !is_solid(Role{2}) && is_solid(Role{3}));
    has_solids_ = (roles & 1) != 0;
    all_.assign(reaches_.boxes.all(), reaches_.layers_if_any());
}

template <std::size_t N>
void TargetIndex<N>::find(const BoxBatch<N>& batch, PairList& out) const {
    const auto search = [&](const BoxIndex<N>& index, Place place) {
        const std::size_t first = out.fresh.size();
        index.find(batch, out);
        if (!lasts_) return;
        Hit* kept = out.fresh.data() + first;
        for (const Hit pair : out.fresh.all().subspan(first)) {
            *kept = pair;
            kept += stored_[pair.b].place == place;
        }
        out.fresh.end_at(kept);
    };
    search(all_, Place::all);
    if (!recent_indices_.empty()) search(recent_, Place::recent);
}

template <std::size_t N>
void TargetIndex<N>::each_recent_in(const Span<N>& box, u32 layers, FunctionRef<void(u32)> visit) const {
    recent_.each_in(box, layers, [&](u32 index) {
        if (stored_[index].place == Place::recent) visit(index);
    });
    for (const u32 index : std::span(recent_indices_).last(waiting_))
        if (touches(boxes_[index], box) && (layers_[index] & layers) != 0) visit(index);
}

template <std::size_t N>
void TargetIndex<N>::make_lasting() {
    if (!lasts_) *this = {};
    for (std::vector<u32>* list : {&layers_, &free_details_, &recent_indices_}) list->clear();
    stored_.clear();
    details_.clear();
    boxes_.clear();
    all_.assign({}, nullptr);
    recent_.assign({}, nullptr);
    waiting_ = upkeep_ = 0;
    extent_ = most_lasting;
    lasts_ = true;
}

template <std::size_t N>
void TargetIndex<N>::reserve(u32 count) {
    stored_.reserve(count);
    boxes_.reserve(count);
    layers_.reserve(count);
    recent_indices_.reserve(count);
}

template <std::size_t N>
void TargetIndex<N>::put(u32 index, const Target<N>& target, const std::optional<Turning<N>>& turning) {
    if (index >= size()) {
        boxes_.resize(index + 1);
        layers_.resize(index + 1);
        stored_.resize(index + 1, {{}, 0, {}, 0, 0, 0, no_detail, 0, false, false, Place::none});
    }
    Stored& one = stored_[index];
    const Stored old = std::exchange(one, stored_form(target, now_));
    one.place = old.place;
    one.intangible = old.intangible;
    one.detail = old.detail;
    if (target.shape || turning || target.surface != SurfaceRules<N>{}) {
        if (one.detail == no_detail) {
            if (free_details_.empty()) {
                free_details_.push_back(static_cast<u32>(details_.size()));
                details_.emplace_back();
            }
            one.detail = free_details_.back();
            free_details_.pop_back();
        }
        details_[one.detail] = {target.shape, target.surface, turning};
    } else if (one.detail != no_detail) {
        free_details_.push_back(std::exchange(one.detail, no_detail));
    }
    has_solids_ |= is_solid(target.role);
    layered_ |= target.layers != all_layers;
    const bool same_layers = std::exchange(layers_[index], target.layers) == target.layers;
    if (old.place == Place::none || !same_layers || !holds(boxes_[index], reach_now(index))) unsettle(index);
}

template <std::size_t N>
void TargetIndex<N>::drop(u32 index) noexcept {
    Stored& one = stored_[index];
    if (one.place == Place::waiting) {
        const auto waiting = std::span(recent_indices_).last(waiting_--);
        *std::find(waiting.rbegin(), waiting.rend(), index) = recent_indices_.back();
        recent_indices_.pop_back();
    }
    one.place = Place::none;
    one.layers = layers_[index] = 0;
    one.intangible = false;
    boxes_[index] = {};
    ++upkeep_;
}

template <std::size_t N>
Span<N> TargetIndex<N>::roomy_box(u32 index) const noexcept {
    const Span<N> reach = reach_now(index);
    const Vec<N> moved = (*this)[index].moved;
    i64 speed = 0, width = 0;
    for (std::size_t k = 0; k < N; ++k) {
        speed = greater(speed, static_cast<i64>(magnitude(moved[k])));
        width = greater(width, i64{reach.max[k]} - reach.min[k]);
    }
    if (speed == 0 || reach.empty()) return reach;
    const i64 ticks = 8 * speed <= width ? 8 : width / speed, margin = ticks > 1 ? speed : 0;
    return {make_vec<N>([&](std::size_t k) { return saturate(reach.min[k] + lesser(moved[k], 0) * ticks - margin); }),
            make_vec<N>([&](std::size_t k) { return saturate(reach.max[k] + greater(moved[k], 0) * ticks + margin); })};
}

template <std::size_t N>
void TargetIndex<N>::unsettle(u32 index) {
    boxes_[index] = roomy_box(index);
    if (stored_[index].place == Place::waiting) return;
    recent_indices_.push_back(index);
    stored_[index].place = Place::waiting;
    ++waiting_;
}

template <std::size_t N>
void TargetIndex<N>::refresh(bool for_query) {
    if (for_query ? waiting_ * waiting_ <= 64 + 4 * stored_.size() : waiting_ == 0 && 2 * upkeep_ <= size()) return;
    const u32* const layers = layered_ ? layers_.data() : nullptr;
    upkeep_ += recent_indices_.size();
    if (2 * upkeep_ > size()) {
        for (u32 index = 0; index < size(); ++index) {
            Place& place = stored_[index].place;
            if (place == Place::none) continue;
            if (std::exchange(place, Place::all) != Place::waiting) boxes_[index] = roomy_box(index);
        }
        recent_indices_.clear();
        upkeep_ = 0;
        all_.assign(boxes_, layers);
    } else {
        // One that left its box in `recent_` is listed twice.
        const auto waiting = recent_indices_.end() - static_cast<std::ptrdiff_t>(waiting_);
        const auto has_left = [&](u32 index) { return stored_[index].place != Place::recent; };
        recent_indices_.erase(std::remove_if(recent_indices_.begin(), waiting, has_left), waiting);
        for (const u32 index : recent_indices_) stored_[index].place = Place::recent;
    }
    waiting_ = 0;
    recent_.assign_some(boxes_.data(), layers, recent_indices_);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class TargetIndex<2>;
SALVO_INSTANTIATE template class TargetIndex<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
