// Flights in the layouts that the kernels read.
#pragma once

#include "../../config.hpp"
#include "../core/bitset.hpp"
#include "../storage/tracks.hpp"
#include "state.hpp"

#include <cstring>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 rank_size = 4, rows_ahead = 2 * block_size;
using Column = i64[rank_size];

/// The kernels do not saturate. They leave a flight that goes past these to the rule in flight.hpp.
inline constexpr i64 tame_speed = i64{1} << 59, tame_place = i64{1} << 62;

/// Four flights, a column for each number.
template <std::size_t N>
struct Rank {
    static constexpr bool seeking = false;
    Column pos[N];
    Column way[N];  ///< The heading of a steered flight, or the velocity of a free one.
    Column until;   ///< The tick whose step is not the kernel's to take.
    Column low, high;
    Column cos, sin, keep;  ///< The turn is about z. All have `heading_bits` fraction bits.
};

/// While the squared speed, in quarter units, is from `low` to `high`, no limit applies.
template <std::size_t N>
struct FreeRank : Rank<N> {
    static constexpr bool steered = false;
    Column accel[N];
};

/// `low` and `high` clamp the speed.
template <std::size_t N>
struct SteeredRank : Rank<N> {
    static constexpr bool steered = true;
    Column speed, thrust;
};

template <std::size_t N>
struct SeekingRank : SteeredRank<N> {
    static constexpr bool seeking = true;
    Column goal, seek_cos, seek_sin;
};

/// 64-bit numbers for eight slots, cut up for 32-bit lanes.
template <std::size_t N>
struct SplitColumns {
    Columns<N> high, low;
};

/// Eight slots' flights that only add. The low half of a position counts as signed, so its high half is rounded.
template <std::size_t N>
struct CoastingGroup {
    SplitColumns<N> pos, vel;
    u32 until[group_size];
};

/// What one step asks of up to 64 flights, and what comes of it.
template <std::size_t N>
struct Sortie {
    i64 low[N], high[N];  ///< Positions that are surely within the bounds.
    u32 now;
    bool turning, dragging;  ///< Whether any flight needs these stages.
    bool scattered;          ///< Whether `from` is wanted, to spare a read of each track.

    i64 way[N][block_size];                      ///< After seeking or turning.
    u32 from[N][block_size], to[N][block_size];  ///< The ends of each step, in whole units.
};

/// Where the goals of up to 64 seekers lie, and what each must do about it. For those in neither mask it is too close
/// to call.
struct Bearings {
    i64 offset[2][block_size];  ///< The kernel is given each goal, and takes the position from it.
    u64 turned, locked;
};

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

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
