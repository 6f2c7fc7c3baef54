// The kernels of a step for straight shots: those that need the general step, and those that are slow.

template <std::size_t N>
struct IsDueOrLeaving {
    Interval inside[N];

    SALVO_INLINE u64 operator()(const Blocks<N>& in, u32 block) const {
        return IsDue{}(in, block) | where(in, block, *this);
    }

    SALVO_INLINE Lanes operator()(const Blocks<N>& in, u32 block, u32 slot) const {
        Lanes out = splat(0);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Line line = line_at(in, block, slot, k);
            const Lanes to = line.pos + line.move, wrapped = (to ^ line.pos) & (to ^ line.move);
            out = out | wrapped | less(to, inside[k].low) | less(inside[k].high, to);
        }
        return out;
    }
};

/// Selects the shots that are due, and those whose centre the coming step takes outside `bounds`, or past the end of
/// i32.
template <std::size_t N>
void select_due_or_leaving(const Blocks<N>& in, const Span<N>& bounds, Selection& out) {
    IsDueOrLeaving<N> test;
    const bool empty = bounds.empty();
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k)
        test.inside[k] = {splat_signed(empty ? 1 : bounds.min[k]), splat_signed(empty ? 0 : bounds.max[k] - 1)};
    select(in, test, out);
}

/// The largest half of the live shots of the first block.
template <std::size_t N>
i32 widest_live(const Blocks<N>& in) {
    Lanes widest = splat(0);
    for (u32 slot = 0; slot < block_size; slot += lanes) {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k)
            widest = higher(widest, half_at(in, 0, slot, k) & lanes_of(in.live[0] >> slot));
    }
    u32 each[lanes], most = 0;
    store(each, widest);
    for (const u32 half : each) most = greater(most, half);
    return static_cast<i32>(most);
}

/// Gives the track of each slow row the step that begins at `tick`, which is just what `ShotMover` would make it.
template <std::size_t N>
void pace_tracks(const SlowRows<N>& slow, Tracks<N>* tracks, u32 tick) {
    const Lanes now = splat(tick);
    for (u32 block = 0; block < slow.members().blocks(); ++block) {
        u64 rows = slow.members().in_block(block);
        for (u32 row = block * block_size; rows != 0; row += lanes, rows >>= lanes) {
            const PaceColumns<N>& in = slow.columns()[row / group_size];
            const u32 lane = row % group_size;
            const Lanes pace = load(&in.pace[lane]), phase = load(&in.base[lane]) + pace * now, mask = lanes_of(rows);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                // A place is rounded to the nearest, so it gains a unit when its fraction passes a half.
                const Lanes vel = load(&in.vel.axis[k][lane]), sign = less(vel, splat(0)), speed = (vel ^ sign) - sign;
                const Lanes fraction = phase * speed,
                            step = high_half(pace, speed) - less(fraction + pace * speed, fraction);
                u32 *const move = &tracks[row / group_size].move.axis[k][lane], *const base = &tracks[row / group_size]
                                                                                                   .base.axis[k][lane];
                const Lanes change = ((step ^ sign) - sign - load(move)) & mask;
                store(move, load(move) + change);
                store(base, load(base) - change * now);
            }
        }
    }
}
