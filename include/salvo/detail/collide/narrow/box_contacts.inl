// The kernel that says when moving boxes enter still ones, exactly, over all of i32.

/// Fractions of the step, from 0 to 1.
struct Instants {
    Lanes num, den;
};

/// Sets the top bit where `a` is before `b`.
SALVO_INLINE Lanes before(const Instants& a, const Instants& b) { return product_less(a.num, b.den, b.num, a.den); }

/// Fills in the answers for the first `count` pairs.
template <std::size_t N>
void time_crossings(BoxPairs<N>& pairs, u32 count) {
    u64 reached = 0, met = 0;
    for (u32 i = 0; i < count; i += lanes) {
        Instants entries[N], exits[N];
        Lanes reach = splat(UINT32_MAX);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Line line{load(&pairs.pos[k][i]), load(&pairs.move[k][i])};
            const Lanes behind = load(&pairs.half[k][i]), ahead = higher(behind, splat(1));
            const Interval step = ends_of(line), box{load(&pairs.low[k][i]), load(&pairs.high[k][i])};
            const Interval swept = grown(step, behind, ahead), touching = grown(box, ahead, behind);
            reach = reach & less(swept.low, box.high) & less(box.low, swept.high);

            // The stretches at the low and high ends of the step in which the two are apart.
            const Lanes below = higher(step.low, lower(touching.low, step.high)) - step.low;
            const Lanes above = step.high - higher(step.low, lower(touching.high, step.high));
            const Lanes length = step.high - step.low - equal(line.move, splat(0));
            const Lanes first = pick(less(line.move, splat(0)), above, below);
            entries[k] = {first, length};
            exits[k] = {length - (below ^ above ^ first), length};
        }

        Instants entry = entries[0];
        Lanes all_at_once = reach;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            SALVO_UNROLL
            for (std::size_t j = 1; j < N; ++j) all_at_once = all_at_once & before(entries[k], exits[(k + j) % N]);
            if (k == 0) continue;
            const Lanes later = less(before(entry, entries[k]), splat(0));
            entry = {pick(later, entries[k].num, entry.num), pick(later, entries[k].den, entry.den)};
        }
        store_zipped(&pairs.entry[2 * i], entry.num, entry.den);
        reached |= u64{signs(reach)} << i;
        met |= u64{signs(all_at_once)} << i;
    }
    pairs.reached = reached;
    pairs.met = met;
}
