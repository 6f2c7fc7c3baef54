// The pool of shots.
#pragma once

#include "detail/collide/collider.hpp"
#include "detail/draw/sprites.hpp"
#include "detail/step/stepper.hpp"
#include "motion.hpp"
#include "shot.hpp"
#include "sprite.hpp"
#include "target.hpp"

#include <concepts>
#include <optional>
#include <span>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {
template <std::size_t N>
struct PoolAccess;
}  // namespace detail

/// Up to `capacity()` shots. Each tick, `spawn` some, `step` them all, and `collide` them with the game's targets.
///
/// Every walk is in slot order. A list of events stays valid until the next call of the function that made it, so a
/// game may spawn while reading one.
template <std::size_t N>
class Shots {
    static_assert(N == 2 || N == 3, "salvo::Shots has 2 or 3 dimensions");

public:
    /// Allocates all that the shots will need. A capacity past 2^24, or more than 256 keys, is asserted and clamped.
    explicit Shots(u32 capacity, Options options = {}) {
        SALVO_ASSERT(capacity <= detail::most_slots, "salvo: a pool's capacity is at most 2^24 slots");
        SALVO_ASSERT(options.keys <= detail::most_keys, "salvo: Options::keys is at most 256");
        options.keys = detail::lesser(options.keys, detail::most_keys);
        remake(detail::lesser(capacity, detail::most_slots), options);
    }

    /// A copy has the same shots and hands out the same ids; its lists of events are empty.
    Shots(const Shots& other) : Shots(other.capacity(), other.options()) { *this = other; }
    /// Allocates nothing if the capacities and options are equal.
    Shots& operator=(const Shots& other) {
        if (this == &other) return *this;
        if (capacity() != other.capacity() || options() != other.options()) remake(other.capacity(), other.options());
        state_.copy_from(other.state_);
        stepper_.copy_from(other.stepper_);
        return *this;
    }
    /// Leaves `other` with a capacity of 0.
    Shots(Shots&& other) noexcept { *this = std::move(other); }
    Shots& operator=(Shots&& other) noexcept {
        if (this == &other) return *this;
        state_ = std::exchange(other.state_, {});
        stepper_ = std::exchange(other.stepper_, {});
        collider_.take_lists(other.collider_);
        return *this;
    }
    ~Shots() = default;

    [[nodiscard]] u32 capacity() const noexcept { return state_.ids().capacity(); }
    [[nodiscard]] Options options() const noexcept { return state_.options(); }
    [[nodiscard]] u32 size() const noexcept { return state_.ids().size(); }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    [[nodiscard]] bool full() const noexcept { return size() == capacity(); }

    /// Frees every shot. Slots are then handed out from 0 again, and the old ids name nothing.
    void clear() noexcept { state_.release_all(); }

    /// Puts a shot in the slot freed last, or else the lowest never used. Gives nothing if the pool is full.
    std::optional<ShotId> spawn(const Shot<N>& shot) noexcept {
        if (!allows(shot) || full()) return std::nullopt;
        return state_.add(shot);
    }

    /// The same, with a Motion. Without `Options::motion` it is asserted and refused.
    std::optional<ShotId> spawn(const Shot<N>& shot, const Motion<N>& motion) noexcept {
        const std::optional<ShotId> id = allows_motion() ? spawn(shot) : std::nullopt;
        if (id) state_.set_motion(id->index, motion);
        return id;
    }

    /// Frees a shot and gives it back, or nothing if `id` names none.
    std::optional<Shot<N>> despawn(ShotId id) noexcept {
        const std::optional<Shot<N>> shot = get(id);
        if (shot) state_.release(id.index);
        return shot;
    }

    [[nodiscard]] bool contains(ShotId id) const noexcept { return state_.ids().contains(id); }

    /// A copy of the shot, or nothing if `id` names none.
    [[nodiscard]] std::optional<Shot<N>> get(ShotId id) const noexcept {
        if (!contains(id)) return std::nullopt;
        return state_.shot(id.index);
    }

    /// Has `edit(Shot<N>&)` change a shot, and says whether there was one. A new `pos` is a teleport, not a sweep.
    /// Take the shot by reference: `[](auto shot)` edits a copy, and changes nothing.
    template <std::invocable<Shot<N>&> Edit>
    bool update(ShotId id, Edit&& edit) {
        if (!contains(id)) return false;
        Shot<N> shot = state_.shot(id.index);
        edit(shot);
        if (!allows(shot) || !contains(id)) return false;
        state_.rewrite(id.index, shot);
        return true;
    }

    /// A shot's Motion as it is now, with its fine `vel` and its `heading`; nothing if `id` names no shot that has one.
    [[nodiscard]] std::optional<Motion<N>> motion(ShotId id) const noexcept {
        return contains(id) ? state_.motion(id.index) : std::nullopt;
    }

    /// Gives a shot a Motion, or another, and says whether it did. Its position keeps its fraction, as does its
    /// velocity unless `motion.vel` replaces it. Without `Options::motion` it is asserted and refused.
    bool set_motion(ShotId id, const Motion<N>& motion) noexcept {
        if (!allows_motion() || !contains(id)) return false;
        state_.set_motion(id.index, motion);
        return true;
    }

    /// `for (auto [id, shot] : shots)`. The body may `get`, `spawn`, `despawn` and `update`.
    [[nodiscard]] detail::ShotIterator<N> begin() const noexcept { return detail::ShotIterator<N>(state_); }
    [[nodiscard]] detail::ShotIterator<N> end() const noexcept { return {}; }

    /// One tick. A shot with no life left expires; any other moves, and leaves if its swept box is outside `bounds`.
    /// `goals` are the points that shots with a `Motion::seek` home on.
    std::span<const Ended<N>> step(Span<N> bounds, detail::Items<Vec<N>> goals = {}) noexcept {
        stepper_.step(state_, bounds, goals);
        return ended();
    }

    /// The shots that the last `step` ended.
    [[nodiscard]] std::span<const Ended<N>> ended() const noexcept { return stepper_.ended(); }
    /// The shots whose alarm the last `step` rang, and that it did not end.
    [[nodiscard]] std::span<const ShotId> alarms() const noexcept { return stepper_.alarms(); }

    /// The smallest box around a shot's last step, or nothing if `id` names none.
    [[nodiscard]] std::optional<Span<N>> swept(ShotId id) const noexcept {
        if (!contains(id)) return std::nullopt;
        return state_.columns().path(id.index).swept();
    }

    /// Replaces both lists with the id and the swept box of each shot, for a broad phase of the game's own.
    template <std::constructible_from<Span<N>> Box, class IdAllocator, class BoxAllocator>
    void boxes(std::vector<ShotId, IdAllocator>& ids, std::vector<Box, BoxAllocator>& boxes) const {
        const u32 blocks = state_.ids().live().blocks();
        const u64* live = state_.ids().live().masks();
        ids.resize(size());
        if constexpr (std::same_as<Box, Span<N>>) {
            boxes.resize(size());
            detail::write_boxes(state_, 0, blocks, live, ids.data(), boxes.data());
        } else {
            boxes.clear();
            Span<N> spans[detail::block_size];
            for (u32 block = 0; block < blocks; ++block) {
                detail::write_boxes(state_, block, block + 1, live + block, ids.data() + boxes.size(), spans);
                for (const Span<N>& span : std::span(spans, detail::count_bits(live[block]))) boxes.emplace_back(span);
            }
        }
    }

    /// Turns the hits between `boxes` and `targets` into strikes, as `collide` does. Stale ids and indices out of range
    /// are skipped.
    template <detail::AcceptsIds Accept = Every>
    std::span<const Strike<N>> resolve(std::span<const ShotId> ids, std::span<const Hit> hits,
                                       std::span<const Span<N>> targets, Accept&& accept = {}) {
        return strike(accept, [&](const auto& judge) { return collider_.resolve(state_, ids, hits, targets, judge); });
    }

    /// Strikes each shot against the targets that its last step crossed, nearest first. `accept(ShotId, u32 target)`
    /// runs just before each strike and may refuse it; it may also `get`, `spawn`, `despawn` and `update`.
    template <detail::AcceptsIds Accept = Every>
    std::span<const Strike<N>> collide(detail::Items<Span<N>> targets, Accept&& accept = {},
                                       Sweep sweep = Sweep::path) {
        return strike(accept, [&](const auto& judge) { return collider_.collide(state_, targets, judge, sweep); });
    }

    /// The same against shapes that may be round, move, and be walls or sensors. These strikes say when and where they
    /// were, and `accept` may instead take the pending one, as a `const Strike<N>&`.
    template <detail::AcceptsStrikes<N> Accept = Every>
    std::span<const Strike<N>> collide(detail::Items<Target<N>> targets, Accept&& accept = {},
                                       Sweep sweep = Sweep::path) {
        return strike(accept, [&](const auto& judge) { return collider_.collide(state_, targets, judge, sweep); });
    }

    /// The shots that overlap `area` where they now are, and share a layer with it.
    std::span<const LiveShot<N>> within(const Target<N>& area) { return collider_.within(state_, area); }
    std::span<const LiveShot<N>> within(const Span<N>& box) { return within(detail::as_target(box)); }
    /// Frees those same shots, and gives them back.
    std::span<const LiveShot<N>> cancel(const Target<N>& area) { return collider_.cancel(state_, area); }
    std::span<const LiveShot<N>> cancel(const Span<N>& box) { return cancel(detail::as_target(box)); }

    /// Writes a sprite for each shot, and gives the part of `out` that holds them. If `out` is shorter than `size()`,
    /// that is asserted and the last shots are left out.
    std::span<Sprite<N>> draw(std::span<Sprite<N>> out, const View<N>& view = {}) const noexcept {
        SALVO_ASSERT(out.size() >= size(), "salvo: draw needs room for a sprite for each shot");
        return detail::write_sprites(state_, view, out);
    }
    /// The same, into a vector that it resizes to fit.
    template <class Allocator>
    std::span<Sprite<N>> draw(std::vector<Sprite<N>, Allocator>& out, const View<N>& view = {}) const {
        out.resize(size());
        return draw(std::span(out), view);
    }

    /// Equal pools have the same capacity, options, generations, order of free slots, and shots in every detail.
    friend bool operator==(const Shots& a, const Shots& b) noexcept { return a.state_.equals(b.state_); }

private:
    friend struct detail::PoolAccess<N>;

    void remake(u32 capacity, Options options) {
        stepper_.reserve(capacity);
        state_ = detail::PoolState<N>(capacity, options);
    }

    template <class Accept, class Work>
    SALVO_INLINE std::span<const Strike<N>> strike(Accept& accept, Work work) {
        SALVO_ASSERT(!collider_.busy(), "salvo: accept may not call collide or resolve on its own pool");
        if (collider_.busy()) return {};
        return detail::with_judge<N>(accept, work);
    }

    [[nodiscard]] bool allows(const Shot<N>& shot) const noexcept {
        const bool allowed = !shot.once || options().keys != 0;
        SALVO_ASSERT(allowed, "salvo: a once shot needs a pool with Options::keys");
        return allowed;
    }

    [[nodiscard]] bool allows_motion() const noexcept {
        SALVO_ASSERT(options().motion, "salvo: a Motion needs a pool with Options::motion");
        return options().motion;
    }

    detail::PoolState<N> state_;
    detail::Stepper<N> stepper_;
    detail::Collider<N> collider_;
};

namespace detail {

/// The one way into a pool, for saves and scripts.
template <std::size_t N>
struct PoolAccess {
    [[nodiscard]] static PoolState<N>& state(Shots<N>& shots) noexcept { return shots.state_; }
    [[nodiscard]] static const PoolState<N>& state(const Shots<N>& shots) noexcept { return shots.state_; }

    /// About how much memory a pool reserves.
    [[nodiscard]] static constexpr u64 reserved(u32 capacity, Options options) noexcept {
        constexpr u64 plain = (sizeof(Tracks<N>) + sizeof(Columns<N>)) / group_size + sizeof(Record<N>) +
                              sizeof(Extra<N>) + sizeof(WakeTime) + 3 * sizeof(u32) + sizeof(Ended<N>) + sizeof(ShotId);
        return capacity * (plain + options.keys * sizeof(Key) + (options.motion ? MotionTable<N>::bytes_a_slot : 0));
    }

    /// `PoolState::reset`, for a pool of any capacity and options.
    static auto reset(Shots<N>& shots, IdCounts counts, Options options, auto write_ids) {
        if (shots.capacity() != counts.capacity || shots.options() != options) shots.remake(counts.capacity, options);
        shots.stepper_.forget_plans();
        return shots.state_.reset(counts, write_ids);
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
