// The kernels that move flights in 32-bit lanes, beside their tracks. Part of kernels.inl.

/// All ones in the lanes whose bits are set, from the lowest.
SALVO_INLINE Lanes lanes_of(u64 bits) {
    constexpr u32 places[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return equal(splat(static_cast<u32>(bits)) & load(places), load(places));
}

/// Has the step after tick `now` go on to `to`, along one axis, for the `chosen` lanes from `slot`.
template <std::size_t N>
SALVO_INLINE void extend(Tracks<N>* tracks, u32 slot, std::size_t axis, Lanes chosen, Lanes to, Lanes now) {
    u32* const bases = &tracks[slot / group_size].base.axis[axis][slot % group_size];
    u32* const moves = &tracks[slot / group_size].move.axis[axis][slot % group_size];
    const Lanes from = load(bases) + load(moves) * now, move = pick(chosen, to - from, load(moves));
    store(bases, from - move * now), store(moves, move);
}

struct CoastingKernel {
    /// Takes one step of the members of a block, and gives those that were due or may have left the bounds. `accels`
    /// is a pointer to their groups, or `nullptr` itself.
    template <std::size_t N, class Accels>
    static u64 coast(CoastingGroup<N>* groups, [[maybe_unused]] Accels accels, Tracks<N>* tracks, u64 members,
                     const Sortie<N>& sortie) {
        const Lanes now = splat(sortie.now), sign = splat_signed(INT32_MIN);
        Ends inside[N];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k)  // the high end is rounded down, and the low end up
            inside[k] = {splat(static_cast<u32>(((sortie.low[k] - 1) >> 32) + 1)),
                         splat(static_cast<u32>(sortie.high[k] >> 32))};

        u64 over = 0;
        for (u64 rest = members; rest != 0;) {
            const u32 slot = take_run<lanes>(rest), lane = slot % group_size;
            CoastingGroup<N>& group = groups[slot / group_size];
            const Lanes member = lanes_of(members >> slot);
            Lanes out = equal(load(&group.until[lane]), now);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                Lanes vel_high = load(&group.vel.high.axis[k][lane]), vel_low = load(&group.vel.low.axis[k][lane]);
                if constexpr (std::is_pointer_v<Accels>) {
                    const Lanes low = vel_low + load(&accels[slot / group_size].low.axis[k][lane]);
                    vel_high = vel_high + load(&accels[slot / group_size].high.axis[k][lane]) -
                               less(low ^ sign, vel_low ^ sign);
                    store(&group.vel.high.axis[k][lane], vel_high), store(&group.vel.low.axis[k][lane], vel_low = low);
                }
                const Lanes old_low = load(&group.pos.low.axis[k][lane]), low = old_low + vel_low;
                const Lanes high = load(&group.pos.high.axis[k][lane]) + vel_high - less(low, old_low);
                store(&group.pos.high.axis[k][lane], high), store(&group.pos.low.axis[k][lane], low);

                const Lanes to = high + (equal(low, sign) & less(high, splat(1)));  // a half below zero goes down
                out = out | less(to, inside[k].low) | less(inside[k].high, to);
                extend(tracks, slot, k, member, to, now);
            }
            over |= u64{signs(out)} << slot;
        }
        return over & members;
    }

    /// Extends the tracks of some slots of a block to the positions in the sortie.
    template <std::size_t N>
    static void lay(Tracks<N>* tracks, u64 moved, const Sortie<N>& sortie) {
        const Lanes now = splat(sortie.now);
        for (u64 rest = moved; rest != 0;) {
            const u32 slot = take_run<lanes>(rest);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k)
                extend(tracks, slot, k, lanes_of(moved >> slot), load(&sortie.to[k][slot]), now);
        }
    }
};
