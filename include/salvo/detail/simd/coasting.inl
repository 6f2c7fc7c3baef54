// The kernel that moves flights with no rules. Part of kernels.inl.

/// Whole units, halves away from zero: `units` has halves upward, so one that is below zero must go down.
SALVO_INLINE Lanes whole_units(Lanes units, Lanes rest) {
    return units + (less(rest, splat_signed(INT32_MIN + 1)) & less(units, splat(1)));
}

struct CoastingKernel {
    /// Takes one step of the members of a block, and gives those that were due or may have left the bounds.
    template <std::size_t N>
    static u64 coast(CoastingGroup<N>* groups, Tracks<N>* tracks, u64 members, const Sortie<N>& sortie) {
        const Lanes next = splat(sortie.now + 1);
        Ends inside[N];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k)  // the high end is rounded down, and the low end up
            inside[k] = {splat(static_cast<u32>(((sortie.low[k] - 1) >> 32) + 1)),
                         splat(static_cast<u32>(sortie.high[k] >> 32))};

        u64 over = 0;
        for (u64 left = members; left != 0;) {
            const u32 slot = lowest_bit(left) / lanes * lanes, lane = slot % group_size;
            left &= ~(((u64{1} << lanes) - 1) << slot);
            CoastingGroup<N>& group = groups[slot / group_size];
            Tracks<N>& track = tracks[slot / group_size];
            const Lanes member = load(&group.member[lane]);
            Lanes out = load(&group.until[lane]) - next;
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                const Lanes units = load(&group.units.axis[k][lane]), rest = load(&group.rest.axis[k][lane]);
                const Lanes new_rest = rest + load(&group.vel_low.axis[k][lane]);
                const Lanes new_units = units + load(&group.vel_high.axis[k][lane]) - less(new_rest, rest);
                store(&group.units.axis[k][lane], new_units), store(&group.rest.axis[k][lane], new_rest);

                const Lanes to = whole_units(new_units, new_rest), move = to - whole_units(units, rest);
                out = out | less(to, inside[k].low) | less(inside[k].high, to);
                const Lanes old_base = load(&track.base.axis[k][lane]), old_move = load(&track.move.axis[k][lane]);
                store(&track.base.axis[k][lane], old_base ^ (member & (old_base ^ (to - move * next))));
                store(&track.move.axis[k][lane], old_move ^ (member & (old_move ^ move)));
            }
            over |= u64{signs(out)} << slot;
        }
        return over & members;
    }
};
