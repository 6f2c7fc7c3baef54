// The kernels that search a BoxIndex.

/// The cell of each coordinate, before the grid wraps round. See `GridAxis::cell`.
SALVO_INLINE Lanes cells_of(Lanes coordinates, const GridAxis& axis) {
    return high_half(coordinates ^ splat_signed(INT32_MIN), splat(axis.per_size)) - splat(axis.origin);
}

/// A search of one grid for the members of a batch. It takes one row of cells of every member at a time, so that it
/// has few branches to mispredict, and its loads overlap.
template <std::size_t N, bool Layered>
struct GridSearch {
    const BoxGrid<N>& grid;
    const BoxEntries entries;
    const BoxBatch<N>& batch;
    Scratch<Hit>& found;
    u32 first[N][block_size], more[N][block_size];  ///< Each member's first cell on each axis, and how many follow.
    u32 begin[block_size], end[block_size];         ///< The entries of the row that it is at.

    SALVO_INLINE GridSearch(const BoxGrid<N>& in, BoxEntries its, const BoxBatch<N>& wanted, Scratch<Hit>& out)
        : grid(in), entries(its), batch(wanted), found(out) {}

    /// Finds each member's cells, and gives those that are near the grid.
    SALVO_INLINE u64 place() {
        u64 distant = 0;
        for (u32 i = 0; i < block_size; i += lanes) {
            Lanes apart = Layered ? equal(load(&batch.layers[i]) & splat(grid.layers), splat(0)) : splat(0);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                const GridAxis& axis = grid.axes[k];
                const Interval box{load(&batch.low[k][i]), load(&batch.high[k][i])};
                const Interval hull{splat_signed(grid.hull.min[k]), splat_signed(grid.hull.max[k])};
                apart = apart | less(box.high, hull.low) | less(hull.high, box.low);
                const Lanes from = cells_of(higher(box.low, hull.low + splat(axis.widest)) - splat(axis.widest), axis);
                store(&first[k][i], from & splat(axis.mask));
                store(&more[k][i], lower(cells_of(lower(box.high, hull.high), axis) - from, splat(axis.mask)));
            }
            distant |= u64{signs(apart)} << i;
        }
        return batch.members & ~distant;
    }

    /// Searches axes 0 to K. `planes` has the cell at which each member's plane or row starts.
    template <std::size_t K>
    SALVO_INLINE void search(u64 members, const u32* planes) {
        if constexpr (K == 0) {
            search_rows(members, planes);
        } else {
            u32 starts[block_size];
            for (u32 step = 0; members != 0; ++step) {
                u64 go_on = 0;
                SALVO_UNROLL
                for (u32 i = 0; i < block_size; i += lanes) {
                    const Lanes along = (load(&first[K][i]) + splat(step)) & splat(grid.axes[K].mask);
                    const Lanes plane = K == N - 1 ? splat(grid.first_cell) : load(planes + i);
                    store(&starts[i], plane + (along << grid.axes[K].place));
                    go_on |= u64{signs(less(splat(step), load(&more[K][i])))} << i;
                }
                search<K - 1>(members, starts);
                members &= go_on;
            }
        }
    }

    SALVO_INLINE void search_rows(u64 members, const u32* rows) {
        const u32* const starts = entries.starts;
        const u32 mask = grid.axes[0].mask;
        u64 wrapping = 0;
        SALVO_UNROLL
        for (u32 i = 0; i < block_size; i += lanes) {
            const Lanes last = load(&first[0][i]) + load(&more[0][i]);
            store(&begin[i], load(rows + i) + load(&first[0][i]));
            store(&end[i], load(rows + i) + lower(last, splat(mask)) + splat(1));
            wrapping |= u64{signs(less(splat(mask), last))} << i;
        }
        for (const u32 i : SetBits{members}) {
            begin[i] = starts[begin[i]];
            end[i] = starts[end[i]];
        }
        test(members);
        if ((wrapping &= members) == 0) return;
        for (const u32 i : SetBits{wrapping}) {
            begin[i] = starts[rows[i]];
            end[i] = starts[rows[i] + first[0][i] + more[0][i] - mask];
        }
        test(wrapping);
    }

    /// Tests each member against the entries from its `begin` up to its `end`, a lanes' worth at a time.
    SALVO_NOINLINE void test(u64 members) {
        const std::size_t stride = entries.stride;
        u64 any = 0, several = 0;
        SALVO_UNROLL
        for (u32 i = 0; i < block_size; i += lanes) {
            const Lanes size = load(end + i) - load(begin + i);
            any |= u64{signs(less(splat(0), size))} << i;
            several |= u64{signs(less(splat(lanes), size))} << i;
        }
        members &= any;
        for (u32 done = 0; members != 0; done += lanes) {
            const u32 *const columns = entries.columns + done, *const indices = columns + 2 * N * stride;
            const Lanes numbers = load(lane_numbers) + splat(done + 1);
            u32 touched[block_size];
            u64 touching = 0;
            for (const u32 i : SetBits{members}) {
                const u32* const at = columns + begin[i];
                Lanes apart = less(splat(end[i]), numbers + splat(begin[i]));
                if constexpr (Layered)
                    apart = apart | equal(load(at + (2 * N + 1) * stride) & splat(batch.layers[i]), splat(0));
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k)
                    apart = apart | less(splat(batch.high[k][i]), load(at + k * stride)) |
                            less(load(at + (N + k) * stride), splat(batch.low[k][i]));
                touched[i] = signs(apart) ^ ((1U << lanes) - 1);
                touching |= u64{touched[i] != 0} << i;
            }
            // Each round lists one pair of each member, since a loop over one member's pairs would be mispredicted.
            Hit* out = found.room(block_size * lanes);
            while (touching != 0) {
                for (const u32 i : SetBits{std::exchange(touching, 0)}) {
                    *out++ = {i, indices[begin[i] + lowest_bit(touched[i])]};
                    touched[i] &= touched[i] - 1;
                    touching |= u64{touched[i] != 0} << i;
                }
            }
            found.end_at(out);
            members &= several;
            for (const u32 i : SetBits{members}) members ^= u64{end[i] - begin[i] - done <= lanes} << i;
        }
    }
};

/// For a grid of a few entries, it is quicker to put the members in the lanes and test them all against each.
template <std::size_t N, bool Layered>
void find_among_few(const u32* entry, u32 count, std::size_t stride, const BoxBatch<N>& batch, Scratch<Hit>& found) {
    Hit* out = found.room(std::size_t{count} * block_size);
    for (; count != 0; --count, ++entry) {
        u64 distant = 0;
        SALVO_UNROLL
        for (u32 i = 0; i < block_size; i += lanes) {
            Lanes apart = splat(0);
            if constexpr (Layered) apart = equal(load(&batch.layers[i]) & splat(entry[(2 * N + 1) * stride]), apart);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k)
                apart = apart | less(load(&batch.high[k][i]), splat(entry[k * stride])) |
                        less(splat(entry[(N + k) * stride]), load(&batch.low[k][i]));
            distant |= u64{signs(apart)} << i;
        }
        for (const u32 i : SetBits{batch.members & ~distant}) *out++ = {i, entry[2 * N * stride]};
    }
    found.end_at(out);
}

template <std::size_t N, bool Layered>
void find_in_grid(const BoxGrid<N>& grid, const BoxEntries entries, const BoxBatch<N>& batch, Scratch<Hit>& found) {
    if (grid.size <= few_entries)
        return find_among_few<N, Layered>(entries.columns + entries.starts[grid.first_cell], grid.size, entries.stride,
                                          batch, found);
    GridSearch<N, Layered> search(grid, entries, batch, found);
    search.template search<N - 1>(search.place(), nullptr);
}

/// A member that is outside the hull takes the nearest slices.
template <std::size_t N>
void find_slices(const AxisMasks<N>& masks, const BoxBatch<N>& batch, BatchSlices<N>& slices) {
    for (std::size_t k = 0; k < N; ++k) {
        const Lanes low = splat_signed(masks.hull.min[k]), high = splat_signed(masks.hull.max[k]);
        const Lanes per_size = splat(masks.per_size[k]);
        for (u32 i = 0; i < block_size; i += lanes) {
            store(&slices.on[k][i], high_half(lower(higher(load(&batch.high[k][i]), low), high) - low, per_size));
            store(&slices.on[N + k][i], high_half(lower(higher(load(&batch.low[k][i]), low), high) - low, per_size));
        }
    }
}

/// Gives a grid whose entries are in place its hull and its widest boxes.
template <std::size_t N>
void measure_grid(BoxGrid<N>& grid, const u32* columns, std::size_t stride) {
    for (std::size_t k = 0; k < N; ++k) {
        const u32 *const lows = columns + k * stride, *const highs = lows + N * stride;
        const Lanes bias = splat_signed(INT32_MIN);
        Lanes low = splat(lows[0]), high = splat(highs[0]), widest = bias;
        for (u32 i = 0; i < grid.size; i += lanes) {
            const Lanes wanted = lanes_of(first_bits(lesser(grid.size - i, lanes)));
            const Interval box{pick(wanted, load(lows + i), splat(lows[0])),
                               pick(wanted, load(highs + i), splat(highs[0]))};
            low = lower(low, box.low);
            high = higher(high, box.high);
            widest = higher(widest, (box.high - box.low) ^ bias);
        }
        u32 each[3][lanes];
        store(each[0], low);
        store(each[1], high);
        store(each[2], widest ^ bias);
        for (u32 i = 0; i < lanes; ++i) {
            grid.hull.min[k] = lesser(grid.hull.min[k], static_cast<i32>(each[0][i]));
            grid.hull.max[k] = greater(grid.hull.max[k], static_cast<i32>(each[1][i]));
            grid.axes[k].widest = greater(grid.axes[k].widest, each[2][i]);
        }
    }
}

/// The members of a batch that are wider than `longest` on some axis.
template <std::size_t N>
u64 longer_than(const BoxBatch<N>& batch, u32 longest) {
    const Lanes bias = splat_signed(INT32_MIN), most = splat(longest) ^ bias;
    u64 found = 0;
    for (u32 i = 0; i < block_size; i += lanes) {
        Lanes longer = splat(0);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k)
            longer = longer | less(most, (load(&batch.high[k][i]) - load(&batch.low[k][i])) ^ bias);
        found |= u64{signs(longer)} << i;
    }
    return found & batch.members;
}
