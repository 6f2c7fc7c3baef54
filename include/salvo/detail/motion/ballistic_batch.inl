// The kernel that moves a BallisticBatch in 32-bit lanes, and its tracks with it.

/// Takes one step of the members of a block, and gives those that were due or may have left the bounds. `accels`
/// is a pointer to their groups, or `nullptr` itself.
template <std::size_t N, class Accels>
u64 step_ballistic(BallisticGroup<N>* groups, [[maybe_unused]] Accels accels, Tracks<N>* tracks, u64 members,
                   const BatchStep<N>& step) {
    const Lanes now = splat(step.now), sign = splat_signed(INT32_MIN);
    Interval inside[N];
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k)  // the high end is rounded down, and the low end up
        inside[k] = {splat(static_cast<u32>(((step.low[k] - 1) >> 32) + 1)),
                     splat(static_cast<u32>(step.high[k] >> 32))};

    u64 over = 0;
    for (u64 rest = members; rest != 0;) {
        const u32 slot = take_run<lanes>(rest), lane = slot % group_size;
        BallisticGroup<N>& group = groups[slot / group_size];
        const Lanes member = lanes_of(members >> slot);
        Lanes out = equal(load(&group.until[lane]), now);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            Lanes vel_high = load(&group.vel.high.axis[k][lane]), vel_low = load(&group.vel.low.axis[k][lane]);
            if constexpr (std::is_pointer_v<Accels>) {
                const Lanes low = vel_low + load(&accels[slot / group_size].low.axis[k][lane]);
                vel_high =
                    vel_high + load(&accels[slot / group_size].high.axis[k][lane]) - less(low ^ sign, vel_low ^ sign);
                store(&group.vel.high.axis[k][lane], vel_high);
                store(&group.vel.low.axis[k][lane], vel_low = low);
            }
            const Lanes old_low = load(&group.pos.low.axis[k][lane]), low = old_low + vel_low;
            const Lanes high = load(&group.pos.high.axis[k][lane]) + vel_high - less(low, old_low);
            store(&group.pos.high.axis[k][lane], high);
            store(&group.pos.low.axis[k][lane], low);

            const Lanes to = high + (equal(low, sign) & less(high, splat(1)));  // a half below zero goes down
            out = out | less(to, inside[k].low) | less(inside[k].high, to);
            extend(tracks, slot, k, member, to, now);
        }
        over |= u64{signs(out)} << slot;
    }
    return over & members;
}
