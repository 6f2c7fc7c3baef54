// A flight into its row of a Rank, and out again.
#pragma once

#include "flight.hpp"
#include "ranks.hpp"

#include <cstring>

namespace salvo::inline SALVO_ABI::detail {

/// The squared speeds, as the kernel reckons them, at which no limit applies to a free flight. It cuts each component
/// down to half units, which changes the speed by less than two of them.
struct Unlimited {
    i64 low, high;

    template <std::size_t N>
    explicit Unlimited(const Flight<N>& flight) noexcept {
        const i64 least = (lesser(flight.least_speed(), tame_speed) >> 31) + 3;
        const i64 most = (lesser(flight.most_speed(), tame_speed) >> 31) - 2;
        low = flight.least_speed() > 0 ? least * least : 0, high = most < 0 ? -1 : most * most;
    }

    template <std::size_t N>
    [[nodiscard]] bool holds(const Fine<N>& vel) const noexcept {
        const Fine<N> halves = make_axes<N>([&](std::size_t k) { return vel[k] >> 31; });
        return dot(halves, halves) >= low && dot(halves, halves) <= high;
    }
};

/// Whether the kernel knows a flight's rules, and its numbers are small enough that the next step cannot overflow.
template <std::size_t N>
[[nodiscard]] bool can_ride(const Flight<N>& flight) noexcept {
    const Motion<N>& rules = flight.rules;
    const auto tame = [](i64 speed) { return magnitude(speed) <= tame_speed; };
    const bool about_z = N == 2 || rules.turn == 0 || (rules.axis.x == 0 && rules.axis.y == 0);
    const bool needs_no_root = flight.steered || (rules.seek == 0 && rules.thrust == Fixed{} && !is_zero(flight.vel) &&
                                                  Unlimited(flight).holds(flight.vel));
    return about_z && needs_no_root && rules.keep <= Fixed{2} && tame(rules.thrust.raw()) && tame(flight.speed) &&
           on_all_axes<N>(
               [&](std::size_t k) { return magnitude(flight.pos[k]) <= tame_place && tame(rules.accel[k].raw()); });
}

/// Lane `i` of a rank of any kind.
template <std::size_t N, class Ranks>
struct Row {
    Ranks& rank;
    u32 i;

    SALVO_INLINE Row(Ranks* ranks, u32 row) noexcept : rank(ranks[row / rank_size]), i(row % rank_size) {}

    [[nodiscard]] bool turns() const noexcept { return rank.cos[i] != heading_one; }
    [[nodiscard]] bool drags() const noexcept { return rank.keep[i] != heading_one; }

    [[nodiscard]] SALVO_INLINE Fine<N> pos() const noexcept {
        return make_axes<N>([&](std::size_t k) { return rank.pos[k][i]; });
    }
    [[nodiscard]] SALVO_INLINE Fine<N> way() const noexcept {
        return make_axes<N>([&](std::size_t k) { return rank.way[k][i]; });
    }
    [[nodiscard]] Fine<N> vel() const noexcept {
        if constexpr (Ranks::steered)
            return along(way(), rank.speed[i]);
        else
            return way();
    }

    /// Brings a flight up to date.
    void read(Flight<N>& flight) const noexcept {
        flight.pos = pos(), flight.vel = vel();
        if constexpr (Ranks::steered) flight.heading = way(), flight.speed = rank.speed[i];
    }

    void write(const Flight<N>& flight, u32 until) const noexcept {
        for (std::size_t k = 0; k < N; ++k)
            rank.pos[k][i] = flight.pos[k], rank.way[k][i] = Ranks::steered ? flight.heading[k] : flight.vel[k];
        rank.until[i] = until;
        rank.cos[i] = flight.rotation.rows[0][0], rank.sin[i] = flight.rotation.rows[1][0];
        rank.keep[i] = flight.rules.keep.raw() << (heading_bits - 32);
        if constexpr (Ranks::steered) {
            rank.speed[i] = flight.speed, rank.thrust[i] = flight.rules.thrust.raw();
            rank.low[i] = clamped(flight.least_speed(), -2 * tame_speed, 2 * tame_speed);
            rank.high[i] = lesser(flight.most_speed(), 2 * tame_speed);
        } else {
            for (std::size_t k = 0; k < N; ++k) rank.accel[k][i] = flight.rules.accel[k].raw();
            const Unlimited range(flight);
            rank.low[i] = range.low, rank.high[i] = range.high;
        }
        if constexpr (Ranks::seeking) {
            rank.goal[i] = flight.seek.goal;
            rank.seek_cos[i] = flight.seek.most.cos, rank.seek_sin[i] = flight.seek.most.sin;
        }
    }

    /// Takes every number of another row, or of itself.
    void take(const Row& other) const noexcept {
        auto* to = reinterpret_cast<std::byte*>(&rank) + sizeof(i64) * i;
        const auto* from = reinterpret_cast<const std::byte*>(&other.rank) + sizeof(i64) * other.i;
        for (std::size_t at = 0; at < sizeof(Ranks); at += sizeof(Column))
            std::memmove(to + at, from + at, sizeof(i64));
    }
};

}  // namespace salvo::inline SALVO_ABI::detail
