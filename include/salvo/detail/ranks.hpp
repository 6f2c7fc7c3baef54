// Flights in the layout that the kernel reads.
#pragma once

#include "../config.hpp"
#include "bits.hpp"
#include "tracks.hpp"

namespace salvo::inline SALVO_ABI::detail {

inline constexpr u32 rank_size = 4;
using Column = i64[rank_size];

/// The kernel does not saturate. It leaves a flight that goes past these to the rule in flight.hpp.
inline constexpr i64 tame_speed = i64{1} << 59, tame_place = i64{1} << 62;

/// Four flights, a column for each number.
template <std::size_t N>
struct Rank {
    Column pos[N];
    Column way[N];  ///< The heading of a steered flight, or the velocity of a free one.
    Column until;   ///< The tick whose step is not the kernel's to take.
    Column low, high;
    Column cos, sin, keep;  ///< The turn is about z. All have `heading_bits` fraction bits.
};

/// `low` and `high` clamp the speed.
template <std::size_t N>
struct SteeredRank : Rank<N> {
    static constexpr bool steered = true;
    Column speed, thrust;
};

/// While the squared speed, in quarter units, is from `low` to `high`, no limit applies.
template <std::size_t N>
struct FreeRank : Rank<N> {
    static constexpr bool steered = false;
    Column accel[N];
};

/// Eight slots' flights with no rules, in 32-bit lanes. A position is `units` and a signed `rest` in 2^-32 of one.
template <std::size_t N>
struct CoastingGroup {
    Columns<N> units, rest, vel_high, vel_low;
    u32 until[group_size];
    u32 member[group_size];  ///< All ones, or 0 for a lane whose track is not to be touched.
};

/// What one step asks of up to 64 flights, and what comes of it.
template <std::size_t N>
struct Sortie {
    i64 low[N], high[N];  ///< Positions that are surely within the bounds.
    u32 now;
    bool turning, dragging;  ///< Whether any flight needs these stages.

    u64 left_over;                                 ///< Those that were left as they were.
    i64 base[N][block_size], move[N][block_size];  ///< For the others, a track, in the low halves.
};

}  // namespace salvo::inline SALVO_ABI::detail
