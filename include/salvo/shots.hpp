// The pool of shots.
#pragma once

#include "detail/boxes.hpp"
#include "detail/shot_iterator.hpp"
#include "detail/stepper.hpp"
#include "detail/strikes.hpp"
#include "shot.hpp"

#include <concepts>
#include <optional>
#include <span>
#include <vector>

namespace salvo::inline v1 {

/// Up to `capacity()` shots. Each tick, `spawn` some, `step` them all, and `collide` them with the game's targets.
///
/// Every walk is in slot order. A list of events stays valid until the next call of the function that made it, so a
/// game may spawn while reading one.
template <std::size_t N>
class Shots {
    static_assert(N == 2 || N == 3, "salvo::Shots has 2 or 3 dimensions");

public:
    /// Allocates all that the shots will need. A capacity past 2^24 is asserted, and then taken as 2^24.
    explicit Shots(u32 capacity, Options /*options*/ = {}) {
        SALVO_ASSERT(capacity <= detail::most_slots, "salvo: a pool's capacity is at most 2^24 slots");
        capacity = detail::lesser(capacity, detail::most_slots);
        store_ = detail::Store<N>(capacity);
        ended_.room(capacity);
    }

    /// A copy has the same shots and hands out the same ids; its lists of events are empty.
    Shots(const Shots& other) : Shots(other.capacity()) { *this = other; }
    /// Allocates nothing if the capacities are equal.
    Shots& operator=(const Shots& other) {
        if (this == &other) return *this;
        if (capacity() != other.capacity()) resize_to(other);
        store_.copy_from(other.store_);
        stepper_ = other.stepper_;
        ended_.clear();
        return *this;
    }
    /// Leaves `other` with a capacity of 0.
    Shots(Shots&& other) noexcept { *this = std::move(other); }
    Shots& operator=(Shots&& other) noexcept {
        if (this == &other) return *this;
        store_ = std::exchange(other.store_, {});
        stepper_ = std::exchange(other.stepper_, {});
        ended_ = std::move(other.ended_);
        // The lists of strikes go too, so that one being read outlives a move of its pool.
        if (!striking_ && !other.striking_)
            resolved_ = std::move(other.resolved_), collided_ = std::move(other.collided_);
        return *this;
    }
    ~Shots() = default;

    [[nodiscard]] u32 capacity() const noexcept { return store_.slots().capacity(); }
    [[nodiscard]] u32 size() const noexcept { return store_.slots().size(); }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    [[nodiscard]] bool full() const noexcept { return size() == capacity(); }

    /// Frees every shot. Slots are then handed out from 0 again, and the old ids name nothing.
    void clear() noexcept { store_.slots().release_all(); }

    /// Puts a shot in the slot freed last, or else the lowest never used. Gives nothing if the pool is full.
    std::optional<ShotId> spawn(const Shot<N>& shot) noexcept {
        if (full()) return std::nullopt;
        return store_.add(shot);
    }

    /// Frees a shot and gives it back, or nothing if `id` names none.
    std::optional<Shot<N>> despawn(ShotId id) noexcept {
        const std::optional<Shot<N>> shot = get(id);
        if (shot) store_.slots().release(id.index);
        return shot;
    }

    [[nodiscard]] bool contains(ShotId id) const noexcept { return store_.slots().contains(id); }

    /// A copy of the shot, or nothing if `id` names none.
    [[nodiscard]] std::optional<Shot<N>> get(ShotId id) const noexcept {
        if (!contains(id)) return std::nullopt;
        return store_.read(id.index);
    }

    /// Has `edit(Shot<N>&)` change a shot, and says whether there was one. A new `pos` is a teleport, not a sweep.
    template <std::invocable<Shot<N>&> Edit>
    bool update(ShotId id, Edit&& edit) {
        if (!contains(id)) return false;
        Shot<N> shot = store_.read(id.index);
        edit(shot);
        if (!contains(id)) return false;
        const detail::Path<N> path = store_.path(id.index);
        store_.write(id.index, shot, shot.pos == path.to ? path.from : shot.pos);
        return true;
    }

    /// `for (auto [id, shot] : shots)`. The body may `get`, `spawn`, `despawn` and `update`.
    [[nodiscard]] detail::ShotIterator<N> begin() const noexcept { return detail::ShotIterator<N>(store_); }
    [[nodiscard]] detail::ShotIterator<N> end() const noexcept { return {}; }

    /// One tick. A shot with no life left expires; any other moves, and leaves if its swept box is outside `bounds`.
    std::span<const Ended<N>> step(Span<N> bounds) noexcept {
        ended_.clear();
        stepper_.step(store_, bounds, ended_);
        return ended();
    }

    /// The shots that the last `step` ended.
    [[nodiscard]] std::span<const Ended<N>> ended() const noexcept { return ended_.all(); }

    /// The smallest box around a shot's last step, or nothing if `id` names none.
    [[nodiscard]] std::optional<Span<N>> swept(ShotId id) const noexcept {
        if (!contains(id)) return std::nullopt;
        return store_.path(id.index).swept();
    }

    /// Replaces both lists with the id and the swept box of each shot, for a broad phase of the game's own.
    template <std::constructible_from<Span<N>> Box, class IdAllocator, class BoxAllocator>
    void boxes(std::vector<ShotId, IdAllocator>& ids, std::vector<Box, BoxAllocator>& boxes) const {
        const u32 blocks = store_.slots().blocks();
        const u64* live = store_.slots().live();
        ids.resize(size());
        if constexpr (std::same_as<Box, Span<N>>) {
            boxes.resize(size());
            detail::write_boxes(store_, 0, blocks, live, ids.data(), boxes.data());
        } else {
            boxes.clear();
            Span<N> spans[detail::block_size];
            for (u32 block = 0; block < blocks; ++block) {
                detail::write_boxes(store_, block, block + 1, live + block, ids.data() + boxes.size(), spans);
                for (const Span<N>& span : std::span(spans, detail::count_bits(live[block]))) boxes.emplace_back(span);
            }
        }
    }

    /// Turns the hits between `boxes` and `targets` into strikes, as `collide` does. Stale ids and indices out of range
    /// are skipped.
    template <std::predicate<ShotId, u32> Accept = Every>
    std::span<const Strike<N>> resolve(std::span<const ShotId> ids, std::span<const Hit> hits,
                                       std::span<const Span<N>> targets, Accept&& accept = {}) {
        return strike([&] { return candidates_.take(store_, ids, hits, targets); }, accept, resolved_);
    }

    /// Strikes each shot against the targets that its last step crossed, nearest first. `accept(ShotId, u32 target)`
    /// runs just before each strike and may refuse it; it may also `get`, `spawn`, `despawn` and `update`.
    template <std::predicate<ShotId, u32> Accept = Every>
    std::span<const Strike<N>> collide(std::span<const Span<N>> targets, Accept&& accept = {},
                                       Sweep sweep = Sweep::path) {
        return strike([&] { return candidates_.find(store_, targets, sweep); }, accept, collided_);
    }

    /// Equal pools have the same capacity, generations, order of free slots, shots and previous positions.
    friend bool operator==(const Shots& a, const Shots& b) noexcept { return a.store_ == b.store_; }

private:
    friend struct detail::Access;

    void resize_to(const Shots& other) {
        ended_.room(other.capacity());
        store_ = detail::Store<N>(other.capacity());
    }

    template <class Find, class Accept>
    std::span<const Strike<N>> strike(Find find, Accept& accept, detail::Scratch<Strike<N>>& strikes) {
        SALVO_ASSERT(!striking_, "salvo: accept may not call collide or resolve on its own pool");
        if (striking_) return {};
        const detail::Raised raised(striking_);
        return detail::strike(store_, find(), accept, strikes);
    }

    detail::Store<N> store_;
    detail::Stepper<N> stepper_;
    detail::Candidates<N> candidates_;
    detail::Scratch<Ended<N>> ended_;
    detail::Scratch<Strike<N>> resolved_, collided_;
    bool striking_ = false;
};

}  // namespace salvo::inline v1
