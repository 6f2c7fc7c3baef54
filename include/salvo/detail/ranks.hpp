// Flights in the layouts that the kernels read.
#pragma once

#include "../config.hpp"
#include "bits.hpp"
#include "tracks.hpp"

namespace salvo::inline SALVO_ABI::detail {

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

}  // namespace salvo::inline SALVO_ABI::detail
