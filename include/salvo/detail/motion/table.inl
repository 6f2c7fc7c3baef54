// The kernel that carries tracks on to where their motions have moved.

/// Extends the tracks of the `moved` slots of each block to the positions in `to`, which has the block's groups. It
/// leaves in `moved` those that are now outside `inside`, whose ends are inclusive.
template <std::size_t N>
void extend_tracks(Tracks<N>* tracks, const Columns<N>* to, u32 tick, const Span<N>& inside, std::span<u64> moved) {
    const Lanes now = splat(tick), next = splat(tick + 1);
    Interval limits[N];
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) limits[k] = {splat_signed(inside.min[k]), splat_signed(inside.max[k])};

    for (u64& members : moved) {
        const u64 chosen = members;
        u64 outside = 0;
        // Skipping the lanes that have no motion costs a mispredicted branch, so it pays only if few have one.
        for (u64 rest = lanes == 1 || count_bits(chosen) < 8 ? chosen : ~u64{0}; rest != 0;) {
            const u32 slot = take_run<lanes>(rest), lane = slot % group_size;
            Tracks<N>& group = tracks[slot / group_size];
            const Lanes mask = lanes_of(chosen >> slot);
            Lanes out = splat(0);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                const Lanes end = load(&to[slot / group_size].axis[k][lane]), old = load(&group.move.axis[k][lane]);
                const Lanes base = load(&group.base.axis[k][lane]), change = (end - base - old * next) & mask;
                store(&group.move.axis[k][lane], old + change);
                store(&group.base.axis[k][lane], base - change * now);
                out = out | less(end, limits[k].low) | less(limits[k].high, end);
            }
            outside |= u64{signs(out)} << slot;
        }
        members = chosen & outside;
        tracks += groups_a_block;
        to += groups_a_block;
    }
}
