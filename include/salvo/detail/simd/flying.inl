// The kernel that moves a convoy, over 64-bit lanes. Part of kernels.inl.

/// Where `value` is outside [low, high], as a top bit. If a difference wraps, the other is negative.
SALVO_INLINE Longs outside(Longs value, Longs low, Longs high) { return (value - low) | (high - value); }

/// Adds what makes the high half of each lane its whole units, halves away from zero.
SALVO_INLINE Longs to_round(Longs fine) { return fine + splat_long(i64{1} << 31) - (fine >> 63); }

/// Gives the new speed and velocity, and a top bit where they are not to be trusted.
template <std::size_t N>
SALVO_INLINE Longs propel(const SteeredRank<N>& rank, u32 i, bool dragging, Longs (&way)[N], Longs (&vel)[N],
                          Longs& speed) {
    speed = load_long(&rank.speed[i]) + load_long(&rank.thrust[i]);
    if (dragging) speed = scaled(speed, load_long(&rank.keep[i]));
    const Longs low = load_long(&rank.low[i]), high = load_long(&rank.high[i]);
    speed = if_negative(speed - low, low, if_negative(high - speed, high, speed));
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) vel[k] = scaled(speed, way[k]);
    return outside(speed, splat_long(-tame_speed), splat_long(tame_speed));
}

template <std::size_t N>
SALVO_INLINE Longs propel(const FreeRank<N>& rank, u32 i, bool dragging, Longs (&way)[N], Longs (&vel)[N],
                          Longs& /*speed*/) {
    Longs squared = splat_long(0), any = splat_long(0);
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        if (dragging) way[k] = scaled(way[k], load_long(&rank.keep[i]));
        vel[k] = way[k] = way[k] + load_long(&rank.accel[k][i]);
        squared = squared + low_product(vel[k] >> 31, vel[k] >> 31), any = any | vel[k];
    }
    const Longs stopped = (any | (splat_long(0) - any)) ^ splat_long(-1);
    return stopped | outside(squared, load_long(&rank.low[i]), load_long(&rank.high[i]));
}

struct FlyingKernel {
    /// Takes one step of some of 64 rows, and gives those that it could. Seekers have their headings in the sortie.
    /// Other rows of their ranks may be spoiled. It fetches `rows_ahead`, which must have an address.
    template <std::size_t N, class Ranks>
    static u64 fly(Ranks* ranks, u64 rows, Sortie<N>& sortie) {
        const bool turning = sortie.turning, dragging = sortie.dragging, scattered = sortie.scattered;
        const Longs now = splat_long(sortie.now);
        // Turning is a pass of its own, since two short chains of multiplications overlap better than one long one.
        for (u64 rest = turning ? rows : 0; rest != 0;) {
            const u32 row = take_run<long_lanes>(rest), i = row % rank_size;
            const Ranks& rank = ranks[row / rank_size];
            Longs x = load_long(Ranks::seeking ? &sortie.way[0][row] : &rank.way[0][i]);
            Longs y = load_long(Ranks::seeking ? &sortie.way[1][row] : &rank.way[1][i]);
            rotate(x, y, load_long(&rank.cos[i]), load_long(&rank.sin[i]));
            store_long(&sortie.way[0][row], x), store_long(&sortie.way[1][row], y);
        }

        u64 moved = rows;
        for (u64 rest = rows; rest != 0;) {
            const u32 row = take_run<long_lanes>(rest), i = row % rank_size;
            Ranks& rank = ranks[row / rank_size];
            if (i == 0) fetch_lines(ranks[(row + rows_ahead) / rank_size]);
            Longs way[N], vel[N], to[N], speed = splat_long(0);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k)
                way[k] = load_long(Ranks::seeking || (turning && k < 2) ? &sortie.way[k][row] : &rank.way[k][i]);
            Longs leave =
                propel(rank, i, dragging, way, vel, speed) | ((load_long(&rank.until[i]) ^ now) - splat_long(1));
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                const Longs from = load_long(&rank.pos[k][i]);
                to[k] = from + vel[k];
                leave = leave | outside(to[k], splat_long(sortie.low[k]), splat_long(sortie.high[k]));
                if (scattered) store_high_halves(&sortie.from[k][row], to_round(from));
                store_high_halves(&sortie.to[k][row], to_round(to[k]));
            }

            if (const u64 held = u64{long_signs(leave)} << row & rows; held != 0) [[unlikely]] {
                moved ^= held;
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k) {
                    to[k] = if_negative(leave, load_long(&rank.pos[k][i]), to[k]);
                    way[k] = if_negative(leave, load_long(&rank.way[k][i]), way[k]);
                }
                if constexpr (Ranks::steered) speed = if_negative(leave, load_long(&rank.speed[i]), speed);
            }
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) store_long(&rank.pos[k][i], to[k]), store_long(&rank.way[k][i], way[k]);
            if constexpr (Ranks::steered) store_long(&rank.speed[i], speed);
        }
        return moved;
    }
};
