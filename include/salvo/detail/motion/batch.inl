// The kernels that move a MotionBatch, in 64-bit lanes.

/// Gives the new speed and velocity, and a top bit where they are not to be trusted.
template <std::size_t N>
SALVO_INLINE Longs propel(const SteeredRows<N>& group, u32 i, bool dragging, Longs (&way)[N], Longs (&vel)[N],
                          Longs& speed) {
    speed = load_long(&group.speed[i]) + load_long(&group.thrust[i]);
    if (dragging) speed = scaled(speed, load_long(&group.keep[i]));
    const Longs low = load_long(&group.low[i]), high = load_long(&group.high[i]);
    speed = if_negative(speed - low, low, if_negative(high - speed, high, speed));
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) vel[k] = scaled(speed, way[k]);
    return outside(speed, splat_long(-safe_speed), splat_long(safe_speed));
}

template <std::size_t N>
SALVO_INLINE Longs propel(const FreeRows<N>& group, u32 i, bool dragging, Longs (&way)[N], Longs (&vel)[N],
                          Longs& /*speed*/) {
    Longs squared = splat_long(0), any = splat_long(0);
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        if (dragging) way[k] = scaled(way[k], load_long(&group.keep[i]));
        vel[k] = way[k] = way[k] + load_long(&group.accel[k][i]);
        squared = squared + low_product(vel[k] >> 31, vel[k] >> 31);
        any = any | vel[k];
    }
    const Longs stopped = (any | (splat_long(0) - any)) ^ splat_long(-1);
    return stopped | outside(squared, load_long(&group.low[i]), load_long(&group.high[i]));
}

/// Takes one step of some of 64 rows, and gives those that it could. Seekers have their headings in `step.way`.
/// Other rows of their groups may be spoiled. It fetches `rows_ahead`, which must have an address.
template <std::size_t N, class Rows>
u64 step_rows(Rows* groups, u64 rows, BatchStep<N>& step) {
    const bool turning = step.turning, dragging = step.dragging, scattered = step.scattered;
    const Longs now = splat_long(step.now);
    // Turning is a pass of its own, since two short chains of multiplications overlap better than one long one.
    for (u64 rest = turning ? rows : 0; rest != 0;) {
        const u32 row = take_run<long_lanes>(rest), i = row % rows_a_group;
        const Rows& group = groups[row / rows_a_group];
        Longs x = load_long(Rows::seeking ? &step.way[0][row] : &group.way[0][i]);
        Longs y = load_long(Rows::seeking ? &step.way[1][row] : &group.way[1][i]);
        rotate(x, y, load_long(&group.cos[i]), load_long(&group.sin[i]));
        store_long(&step.way[0][row], x);
        store_long(&step.way[1][row], y);
    }

    u64 moved = rows;
    for (u64 rest = rows; rest != 0;) {
        const u32 row = take_run<long_lanes>(rest), i = row % rows_a_group;
        Rows& group = groups[row / rows_a_group];
        if (i == 0) fetch_lines(groups[(row + rows_ahead) / rows_a_group]);
        Longs way[N], vel[N], to[N], speed = splat_long(0);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k)
            way[k] = load_long(Rows::seeking || (turning && k < 2) ? &step.way[k][row] : &group.way[k][i]);
        Longs leave =
            propel(group, i, dragging, way, vel, speed) | ((load_long(&group.until[i]) ^ now) - splat_long(1));
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Longs from = load_long(&group.pos[k][i]);
            to[k] = from + vel[k];
            leave = leave | outside(to[k], splat_long(step.low[k]), splat_long(step.high[k]));
            if (scattered) store_high_halves(&step.from[k][row], to_round(from));
            store_high_halves(&step.to[k][row], to_round(to[k]));
        }

        if (const u64 held = u64{long_signs(leave)} << row & rows; held != 0) [[unlikely]] {
            moved ^= held;
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                to[k] = if_negative(leave, load_long(&group.pos[k][i]), to[k]);
                way[k] = if_negative(leave, load_long(&group.way[k][i]), way[k]);
            }
            if constexpr (Rows::steered) speed = if_negative(leave, load_long(&group.speed[i]), speed);
        }
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            store_long(&group.pos[k][i], to[k]);
            store_long(&group.way[k][i], way[k]);
        }
        if constexpr (Rows::steered) store_long(&group.speed[i], speed);
    }
    return moved;
}

/// Extends the tracks of some slots of a block to the positions in `step.to`.
template <std::size_t N>
void extend_tracks(Tracks<N>* tracks, u64 moved, const BatchStep<N>& step) {
    const Lanes now = splat(step.now);
    for (u64 rest = moved; rest != 0;) {
        const u32 slot = take_run<lanes>(rest);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k)
            extend(tracks, slot, k, lanes_of(moved >> slot), load(&step.to[k][slot]), now);
    }
}
