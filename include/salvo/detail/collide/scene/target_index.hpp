// A scene's own copy of a list of targets, with an index of their reaches.
//
// A game's list is assigned whole. A World's *lasts*: its targets are changed one at a time, and one that stays still
// costs nothing. Each is indexed by a box with room for its next few moves, within which it only slides: see pose.hpp.
// One that leaves its box goes into a small second index, and all are indexed afresh once keeping that one has cost as
// much.
#pragma once

#include "../broad/box_tree.hpp"
#include "../narrow/shapes.hpp"
#include "stored_target.hpp"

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
        if (one.has_detail()) [[unlikely]]
            return details_[one.detail].view(one, poses_[index], now_);
        return one.view(poses_[index], now_);
    }

    // Some of that, for less.

    [[nodiscard]] SALVO_INLINE Span<N> box(u32 index) const noexcept {
        return poses_[index].to_world(stored_[index].box);
    }
    [[nodiscard]] SALVO_INLINE Vec<N> moved(u32 index) const noexcept { return poses_[index].moved(now_); }
    [[nodiscard]] Role role(u32 index) const noexcept { return static_cast<Role>(stored_[index].role); }

    // Searching, as in BoxIndex.

    template <class Visit>
    SALVO_INLINE void each_in(const Span<N>& box, u32 layers, Visit visit) const {
        all_.each_in(box, layers, [&](u32 index) {
            if (stored_[index].place == Indexed::all) visit(index);
        });
        if (!recent_indices_.empty()) each_recent_in(box, layers, FunctionRef<void(u32)>(&visit));
    }

    /// Calls `visit(index)` at most once for each target that a search may want, and for some others.
    void each_near(const NearestSearch<N>& search, FunctionRef<void(u32)> visit) const {
        const auto search_in = [&](const BoxTree<N>& tree, const BoxIndex<N>& boxes, Indexed place) {
            const auto if_there = [&](u32 index) {
                if (stored_[index].place == place) visit(index);
            };
            tree.each_near(boxes, search, least_radius_, FunctionRef<void(u32)>(&if_there));
        };
        search_in(all_tree_, all_, Indexed::all);
        search_in(recent_tree_, recent_, Indexed::recent);
        for (const u32 index : std::span(recent_indices_).last(waiting_))
            if ((layers_[index] & search.layers) != 0 && !boxes_[index].empty()) visit(index);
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
    [[nodiscard]] bool crowded() const noexcept { return all_.crowded() || recent_.crowded(); }
    [[nodiscard]] i64 cell_size() const noexcept { return lesser(all_.cell_size(), recent_.cell_size()); }
    [[nodiscard]] bool prefers_halves(const Span<N>& box, i64 length) const noexcept {
        return all_.prefers_halves(box, length) || recent_.prefers_halves(box, length);
    }

    // A lasting list.

    /// Becomes an empty one.
    void make_lasting();
    void reserve(u32 count);
    /// Sets a target, at any index. Only one that `slides` is ever moved by `slide`.
    void put(u32 index, const Target<N>& target, Vec<N> pivot, bool slides, const std::optional<Turning<N>>& turning);
    /// Leaves a target that nothing finds or meets.
    void drop(u32 index) noexcept;
    /// Moves a target, and adds that to its `moved` if it is `swept`.
    void shift(u32 index, Vec<N> by, bool swept);
    /// Does a swept `shift` of each target's pivot to its place, for less. It stops at the first that needs a real
    /// `shift`, and gives the number that it has moved.
    SALVO_INLINE std::size_t slide(const auto* ids, const Vec<N>* places, std::size_t count) {
        // In locals, or else they would be read again after each store.
        const Leeway<N>* const leeways = leeways_.data();
        Pose<N>* const poses = poses_.data();
        const u32 now = now_;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t index = index_in_key(ids[i].key);
            const Vec<N> to = places[i];
            if (leeways[index].holds(to)) [[likely]]
                poses[index].slide(to, now);
            else if (!slide_out(ids[i].key, places[i]))
                return i;
        }
        return count;
    }
    [[nodiscard]] Vec<N> pivot(u32 index) const noexcept { return poses_[index].pivot; }
    /// Its key, even if it has been dropped.
    [[nodiscard]] u32 key(u32 index) const noexcept { return stored_[index].key; }
    /// Nothing meets an intangible target, but `nearest` finds it.
    void set_intangible(u32 index, bool intangible) noexcept { stored_[index].intangible = intangible; }
    [[nodiscard]] bool is_intangible(u32 index) const noexcept { return stored_[index].intangible; }
    /// Its layers, even if it is intangible.
    [[nodiscard]] u32 layers(u32 index) const noexcept { return stored_[index].layers; }
    /// Whether a key is that of a target which has not been dropped.
    [[nodiscard]] SALVO_INLINE bool has(u32 key) const noexcept {
        const u32 index = index_in_key(key);
        return index < live_keys_.size() && live_keys_[index] == key;
    }

    /// Has every target stand still.
    void end_tick() noexcept { ++now_; }
    /// Undoes that.
    void resume_tick() noexcept { --now_; }
    /// Indexes those that have left their boxes, unless they are few enough to scan for one query.
    void refresh(bool for_query);

private:
    using Stored = StoredTarget<N>;

    [[nodiscard]] SALVO_INLINE static bool holds(const Span<N>& outer, const Span<N>& inner) noexcept {
        return on_all_axes<N>(
            [&](std::size_t k) { return outer.min[k] <= inner.min[k] && inner.max[k] <= outer.max[k]; });
    }

    [[nodiscard]] Span<N> reach_now(u32 index) const noexcept {
        TargetView<N> view = (*this)[index];
        view.layers = all_layers;
        return view.turning != nullptr ? view.turning->reach : reach_of(view);
    }

    /// Whether its box, and its leeway if it has one, are still right for it.
    [[nodiscard]] bool fits(u32 index) const noexcept {
        const Leeway<N>& leeway = leeways_[index];
        return leeway.empty() ? holds(boxes_[index], reach_now(index))
                              : leeway.holds(pivot(index)) && leeway.holds(poses_[index].from);
    }
    /// Gives it a roomy box, and a leeway if it can have one.
    void make_room(u32 index) noexcept;
    void unsettle(u32 index);
    SALVO_NOINLINE bool slide_out(u32 key, const Vec<N>& to) {
        const u32 index = index_in_key(key);
        if (leeways_[index].empty() || !are_central(to)) return false;
        poses_[index].slide(to, now_);
        unsettle(index);
        return true;
    }
    SALVO_NOINLINE void each_recent_in(const Span<N>& box, u32 layers, FunctionRef<void(u32)> visit) const;

    std::vector<Stored> stored_;
    std::vector<Pose<N>> poses_;
    std::vector<TargetDetail<N>> details_;
    BoxIndex<N> all_, recent_;
    BoxTree<N> all_tree_, recent_tree_;
    Reaches<N> reaches_;
    u32 extent_ = 0, now_ = 0;
    i32 least_radius_ = INT32_MAX;  ///< Every reach stands out from its target's `box` by at least this.
    bool has_solids_ = false, lasts_ = false;

    // For a lasting list.
    std::vector<Span<N>> boxes_;
    std::vector<Leeway<N>> leeways_;
    std::vector<u32> live_keys_, layers_, free_details_;
    std::vector<u32> recent_indices_;  ///< Those that are not in `all_`. The last `waiting_` may be in neither index.
    std::size_t waiting_ = 0, upkeep_ = 0;
    bool layered_ = false;
};

template <std::size_t N>
void TargetIndex<N>::assign(std::span<const Target<N>> targets) {
    if (lasts_) *this = {};
    stored_.resize(targets.size());
    poses_.resize(targets.size());
    extent_ = size();
    details_.clear();
    u32 roles = 0;
    i32 least_radius = INT32_MAX;
    Stored* const stored = stored_.data();
    Pose<N>* const poses = poses_.data();
    reaches_.measure(targets, [this, &roles, &least_radius, stored, poses](u32 i, const Target<N>& target) {
        roles |= static_cast<u32>(target.role);
        least_radius = lesser(least_radius, target.radius);
        stored[i] = Stored::of(target);
        poses[i] = {.from = wrapped_difference({}, target.moved)};
        if (!target.shape && target.surface == SurfaceRules<N>{}) [[likely]]
            return;
        stored[i].detail = static_cast<u32>(details_.size());
        details_.push_back({target.shape, target.surface});
    });
    static_assert(is_solid(Role{1}) && !is_solid(Role{2}) && is_solid(Role{3}));
    least_radius_ = greater(least_radius, 0);
    has_solids_ = (roles & 1) != 0;
    all_.assign(reaches_.boxes.all(), reaches_.layers_if_any());
    all_tree_.assign(all_);
}

template <std::size_t N>
void TargetIndex<N>::find(const BoxBatch<N>& batch, PairList& out) const {
    const auto search = [&](const BoxIndex<N>& index, Indexed place) {
        const std::size_t first = out.fresh.size();
        index.find(batch, out);
        if (!lasts_) return;
        Hit* kept = out.fresh.data() + first;
        for (std::span<const Hit> rest = out.fresh.all().subspan(first); !rest.empty();) {
            // A box is roomy, so many of its pairs are not near the target itself.
            const std::size_t count = lesser<std::size_t>(rest.size(), block_size);
            u64 wanted = 0;
            for (std::size_t i = count; i-- != 0;) {
                const Stored& one = stored_[rest[i].b];
                const bool reached = one.may_reach(poses_[rest[i].b], now_, batch.box(rest[i].a));
                wanted = 2 * wanted + (u64{reached} & u64{one.place == place});
            }
            for (const u32 i : SetBits{wanted}) *kept++ = rest[i];
            rest = rest.subspan(count);
        }
        out.fresh.end_at(kept);
    };
    search(all_, Indexed::all);
    if (!recent_indices_.empty()) search(recent_, Indexed::recent);
}

template <std::size_t N>
void TargetIndex<N>::each_recent_in(const Span<N>& box, u32 layers, FunctionRef<void(u32)> visit) const {
    recent_.each_in(box, layers, [&](u32 index) {
        if (stored_[index].place == Indexed::recent) visit(index);
    });
    for (const u32 index : std::span(recent_indices_).last(waiting_))
        if (touches(boxes_[index], box) && (layers_[index] & layers) != 0) visit(index);
}

template <std::size_t N>
void TargetIndex<N>::make_lasting() {
    if (!lasts_) *this = {};
    for (std::vector<u32>* list : {&live_keys_, &layers_, &free_details_, &recent_indices_}) list->clear();
    stored_.clear();
    details_.clear();
    poses_.clear();
    boxes_.clear();
    leeways_.clear();
    all_.assign({}, nullptr);
    all_tree_.assign(all_);
    recent_.assign({}, nullptr);
    recent_tree_.assign(recent_);
    waiting_ = upkeep_ = 0;
    extent_ = most_lasting;
    lasts_ = true;
}

template <std::size_t N>
void TargetIndex<N>::reserve(u32 count) {
    stored_.reserve(count);
    boxes_.reserve(count);
    poses_.reserve(count);
    leeways_.reserve(count);
    for (std::vector<u32>* list : {&live_keys_, &layers_, &recent_indices_}) list->reserve(count);
}

template <std::size_t N>
void TargetIndex<N>::put(u32 index, const Target<N>& target, Vec<N> pivot, bool slides,
                         const std::optional<Turning<N>>& turning) {
    if (index >= size()) {
        boxes_.resize(index + 1);
        layers_.resize(index + 1);
        live_keys_.resize(index + 1);
        poses_.resize(index + 1);
        leeways_.resize(index + 1);
        stored_.resize(index + 1);
    }
    poses_[index] = {pivot, wrapped_difference(pivot, target.moved), now_};
    Stored& one = stored_[index];
    const Stored old = std::exchange(one, Stored::of(target));
    live_keys_[index] = one.key;
    one.box = poses_[index].to_local(target.box);
    one.slides = slides;
    one.place = old.place;
    one.intangible = old.intangible;
    one.detail = old.detail;
    if (target.shape || turning || target.surface != SurfaceRules<N>{}) {
        if (!one.has_detail()) {
            if (free_details_.empty()) {
                free_details_.push_back(static_cast<u32>(details_.size()));
                details_.emplace_back();
            }
            one.detail = free_details_.back();
            free_details_.pop_back();
        }
        details_[one.detail] = {target.shape, target.surface, turning};
    } else if (one.has_detail()) {
        free_details_.push_back(std::exchange(one.detail, Stored::no_detail));
    }
    least_radius_ = clamped(target.radius, 0, least_radius_);
    has_solids_ |= is_solid(target.role);
    layered_ |= target.layers != all_layers;
    const bool same_layers = std::exchange(layers_[index], target.layers) == target.layers;
    // A leeway is right only for the form for which it was made.
    const bool same_form =
        one.box == old.box && one.radius == old.radius && slides == old.slides && !target.shape && !old.has_detail();
    if (old.place == Indexed::none || !same_layers || !(same_form || leeways_[index].empty()) || !fits(index))
        unsettle(index);
}

template <std::size_t N>
void TargetIndex<N>::shift(u32 index, Vec<N> by, bool swept) {
    Pose<N>& pose = poses_[index];
    const Span<N> old = box(index);
    const Vec<N> to = pose.pivot + by;
    pose = {to, swept ? wrapped_difference(to, moved(index) + by) : to, swept ? now_ : pose.moved_in};
    stored_[index].box = pose.to_local({old.min + by, old.max + by});
    if (!fits(index)) unsettle(index);
}

template <std::size_t N>
void TargetIndex<N>::drop(u32 index) noexcept {
    Stored& one = stored_[index];
    if (one.place == Indexed::waiting) {
        const auto waiting = std::span(recent_indices_).last(waiting_--);
        *std::find(waiting.rbegin(), waiting.rend(), index) = recent_indices_.back();
        recent_indices_.pop_back();
    }
    one.place = Indexed::none;
    one.layers = layers_[index] = live_keys_[index] = 0;
    one.intangible = false;
    boxes_[index] = {};
    ++upkeep_;
}

template <std::size_t N>
void TargetIndex<N>::make_room(u32 index) noexcept {
    const Stored& one = stored_[index];
    const Pose<N>& pose = poses_[index];
    const Vec<N> by = moved(index), from = wrapped_difference(pose.pivot, by);
    const bool has_shape = one.has_detail() && details_[one.detail].shape;
    // Its reach as measured from its pivot, if it were still.
    const Span<N> own = reach_of(TargetView<N>{
        .box = one.box, .radius = one.radius, .shape = has_shape ? &*details_[one.detail].shape : nullptr});
    i64 width = 0;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) width = greater(width, width_of(own, k));
    const Span<N> places = with_room(detail::hull(Span<N>{from, from}, {pose.pivot, pose.pivot}), by, width);
    if (one.slides && !own.empty() && are_central(places.min, places.max, own.min, own.max, one.box.min, one.box.max))
        [[likely]] {
        boxes_[index] = {wrapped_sum(own.min, places.min), wrapped_sum(own.max, places.max)};
        leeways_[index] = Leeway<N>(places);
    } else {
        const Span<N> reach = reach_now(index);
        boxes_[index] = reach.empty() ? reach : with_room(reach, by, width);
        leeways_[index] = {};
    }
}

template <std::size_t N>
void TargetIndex<N>::unsettle(u32 index) {
    make_room(index);
    if (stored_[index].place == Indexed::waiting) return;
    recent_indices_.push_back(index);
    stored_[index].place = Indexed::waiting;
    ++waiting_;
}

template <std::size_t N>
void TargetIndex<N>::refresh(bool for_query) {
    if (for_query ? waiting_ * waiting_ <= 64 + 4 * stored_.size() : waiting_ == 0 && 2 * upkeep_ <= size()) return;
    const u32* const layers = layered_ ? layers_.data() : nullptr;
    upkeep_ += recent_indices_.size();
    if (2 * upkeep_ > size()) {
        for (u32 index = 0; index < size(); ++index) {
            Indexed& place = stored_[index].place;
            if (place == Indexed::none) continue;
            if (std::exchange(place, Indexed::all) != Indexed::waiting) make_room(index);
        }
        recent_indices_.clear();
        upkeep_ = 0;
        all_.assign(boxes_, layers);
        all_tree_.assign(all_);
    } else {
        // One that left its box in `recent_` is listed twice.
        const auto waiting = recent_indices_.end() - static_cast<std::ptrdiff_t>(waiting_);
        const auto has_left = [&](u32 index) { return stored_[index].place != Indexed::recent; };
        recent_indices_.erase(std::remove_if(recent_indices_.begin(), waiting, has_left), waiting);
        for (const u32 index : recent_indices_) stored_[index].place = Indexed::recent;
    }
    waiting_ = 0;
    recent_.assign_some(boxes_.data(), layers, recent_indices_);
    recent_tree_.assign(recent_);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class TargetIndex<2>;
SALVO_INSTANTIATE template class TargetIndex<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
