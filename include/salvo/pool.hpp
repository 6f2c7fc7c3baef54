// A small pool over a table that lives in the game's own state.
#pragma once

#include "sim/fixed.hpp"

#include <array>
#include <concepts>
#include <optional>
#include <span>
#include <vector>  // for the iterator tags: <iterator> brings in streams

namespace salvo {
inline namespace SALVO_ABI {

/// One slot in the table of a `Pool`. It has no padding, and a slot of all zeros is free.
template <std::size_t N>
struct PoolShot {
    static_assert(N == 2 || N == 3, "salvo::PoolShot has 2 or 3 dimensions");

    std::array<Fixed, N> pos{}, vel{};  ///< Its position, and how far it moves for a `dt` of 1.
    u32 ttl = 0;  ///< How many calls of `Pool::advance` it has left. It is alive while this is not 0.
    u32 tag = 0;  ///< A number for the game's own use.

    friend constexpr bool operator==(const PoolShot&, const PoolShot&) = default;
};

/// What a loop over a `Pool` yields.
template <class T>
struct PoolSlot {
    std::size_t slot;  ///< The shot's index in the table.
    T& shot;           ///< The shot itself, which may be changed.
};

namespace detail {

template <class T>
concept Poolable = requires(std::remove_const_t<T> shot, Fixed dt) {
    shot.pos[0] += shot.vel[0] * dt;
    std::size(shot.pos);
    --shot.ttl > 0;
    shot = {};
};

/// It looks at the table afresh at each move, so the loop's body may change the pool.
template <class T>
class PoolIterator {
public:
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag;
    using value_type = PoolSlot<T>;
    using reference = PoolSlot<T>;
    using difference_type = std::ptrdiff_t;

    PoolIterator() = default;
    /// At the first live slot from `slot` on.
    constexpr PoolIterator(std::span<T> table, std::size_t slot) noexcept : table_(table), slot_(slot) {
        while (slot_ < table_.size() && table_[slot_].ttl <= 0) ++slot_;
    }

    constexpr PoolSlot<T> operator*() const noexcept { return {slot_, table_[slot_]}; }
    constexpr PoolIterator& operator++() noexcept { return *this = {table_, slot_ + 1}; }
    constexpr PoolIterator operator++(int) noexcept {
        const PoolIterator before = *this;
        ++*this;
        return before;
    }
    friend constexpr bool operator==(const PoolIterator& a, const PoolIterator& b) noexcept {
        return a.slot_ == b.slot_;
    }

private:
    std::span<T> table_;
    std::size_t slot_ = 0;
};

}  // namespace detail

/// A small pool over a table that the game owns. The table holds `PoolShot`, or a struct of the game's own with the
/// same `pos`, `vel` and `ttl`, and must outlive the pool. The pool has no state of its own and never allocates, so
/// copying the table saves everything, and a zeroed table is an empty pool. A shot never changes slot.
template <class T>
class Pool {
    static_assert(detail::Poolable<T>, "salvo::Pool needs a struct with arrays of Fixed `pos` and `vel`, and a `ttl`");

public:
    /// Borrows an array, a vector or a span, as in `Pool pool(state.table)`. A const table can only be read.
    constexpr explicit Pool(std::span<T> table) noexcept : table_(table) {}

    /// The lowest free slot, or nothing if the table is full.
    [[nodiscard]] constexpr std::optional<std::size_t> free_slot() const noexcept {
        for (std::size_t slot = 0; slot < table_.size(); ++slot)
            if (table_[slot].ttl <= 0) return slot;
        return std::nullopt;
    }

    /// Puts a shot in `free_slot()`, and gives that slot. It gives nothing if the table is full, or the shot's `ttl` is
    /// 0.
    constexpr std::optional<std::size_t> spawn(const T& shot) {
        const std::optional<std::size_t> slot = shot.ttl > 0 ? free_slot() : std::nullopt;
        if (slot) table_[*slot] = shot;
        return slot;
    }

    /// Moves each live shot by `vel * dt` and takes one from its `ttl`, in slot order. If that would leave 0, it calls
    /// `sink(slot, shot)` with the shot moved and still alive, and then resets the slot to `T{}`. The sink may `spawn`,
    /// and may `kill` other shots. A new shot whose slot is still ahead is advanced by this same call.
    template <std::invocable<std::size_t, const T&> Sink>
    constexpr void advance(Fixed dt, Sink&& sink) {
        for (const auto [slot, shot] : *this) {
            for (std::size_t k = 0; k < std::size(shot.pos); ++k) shot.pos[k] += shot.vel[k] * dt;
            if (shot.ttl > 1) {
                --shot.ttl;
            } else {
                sink(std::size_t{slot}, static_cast<const T&>(shot));
                shot = T{};
            }
        }
    }

    /// Advances the shots without reporting those that end.
    constexpr void advance(Fixed dt) {
        advance(dt, [](std::size_t, const T&) {});
    }

    /// Resets a slot to `T{}`, and says whether it held a live shot. A slot out of range gives `false`.
    constexpr bool kill(std::size_t slot) {
        if (slot >= table_.size()) return false;
        const bool was_alive = table_[slot].ttl > 0;
        table_[slot] = T{};
        return was_alive;
    }

    /// Starts a loop, as in `for (auto [slot, shot] : pool)`, which yields a `PoolSlot` for each live shot in slot
    /// order. The body may `spawn` and `kill`.
    [[nodiscard]] constexpr detail::PoolIterator<T> begin() const noexcept { return {table_, 0}; }
    /// The end of that loop.
    [[nodiscard]] constexpr detail::PoolIterator<T> end() const noexcept { return {table_, table_.size()}; }

private:
    std::span<T> table_;
};

template <class Table>
Pool(Table&& table) -> Pool<std::remove_pointer_t<decltype(std::data(table))>>;

}  // namespace SALVO_ABI
}  // namespace salvo
