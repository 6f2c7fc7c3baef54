// The kernels that pick the shots which may be near a target, and list their boxes.

/// Whether the box around a centre's last step meets any of the first `count`, whose ends are inclusive.
template <std::size_t N, std::size_t Most>
struct CentreIsOnAny {
    Interval boxes[Most][N];
    std::size_t count;

    SALVO_INLINE Lanes operator()(const Blocks<N>& in, u32 block, u32 slot) const {
        Interval step[N];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            step[k] = ends_of(line_at(in, block, slot, k));
            // One axis rules out most shots, but seldom all of several.
            if constexpr (lanes == 1 && Most == 1)
                if (signs(less(step[k].high, boxes[0][k].low) | less(boxes[0][k].high, step[k].low)) != 0)
                    return splat(0);
        }
        Lanes clear = splat(UINT32_MAX);
        for (std::size_t i = 0; i < lesser(count, Most); ++i) {
            Lanes apart = splat(0);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k)
                apart = apart | less(step[k].high, boxes[i][k].low) | less(boxes[i][k].high, step[k].low);
            clear = clear & apart;
        }
        return clear ^ splat(UINT32_MAX);
    }
};

template <std::size_t N, std::size_t Most>
struct IsNearAny {
    const Span<N>* boxes;
    std::size_t count;

    SALVO_INLINE u64 operator()(const Blocks<N>& in, u32 block) const {
        if (in.widest[block] == INT32_MAX) return ~u64{0};  // with its radius, a shot may be wider still
        const Lanes widest = splat_signed(in.widest[block]);
        CentreIsOnAny<N, Most> test;
        test.count = count;
        for (std::size_t i = 0; i < lesser(count, Most); ++i) {
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k)
                test.boxes[i][k] =
                    grown({splat_signed(boxes[i].min[k]), splat_signed(boxes[i].max[k])}, widest, widest);
        }
        return where(in, block, test);
    }
};

struct IsWiderThan {
    Lanes half;

    template <std::size_t N>
    SALVO_INLINE Lanes operator()(const Blocks<N>& in, u32 block, u32 slot) const {
        Lanes widest = half_at(in, block, slot, 0);
        SALVO_UNROLL
        for (std::size_t k = 1; k < N; ++k) widest = higher(widest, half_at(in, block, slot, k));
        return less(half, widest);
    }
};

template <std::size_t N>
struct IsInMarkedCell {
    GridView<N> grid;

    SALVO_INLINE u64 operator()(const Blocks<N>& in, u32 block) const {
        const u64 found = where(in, block, *this);
        return in.widest[block] <= grid.half ? found : found | where(in, block, IsWiderThan{splat_signed(grid.half)});
    }

    SALVO_INLINE Lanes operator()(const Blocks<N>& in, u32 block, u32 slot) const {
        // A gather is so many operations that the CPU cannot read far enough ahead by itself.
        if (slot % group_size == 0)
            fetch_lines((in.tracks + (block + blocks_ahead) * groups_a_block)[slot / group_size]);
        const Lanes most = splat_signed(grid.move);
        Lanes cell = splat(0), fast = splat(0);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Line line = line_at(in, block, slot, k);
            const Lanes along = (line.pos >> grid.axes[k].shift) & splat((u32{1} << grid.axes[k].bits) - 1);
            cell = k == 0 ? along : cell | along << grid.axes[k].place;
            // For a move within +-most, both are in [0, 2^31); for any other, one is not.
            fast = fast | (most - line.move) | (most + line.move);
        }
        return bit_at(grid.cells, cell) | fast;
    }
};

/// Selects the shots that would meet one of up to `few_boxes` boxes if they were as wide as the widest of their
/// block.
template <std::size_t N>
void select_near(const Blocks<N>& in, std::span<const Span<N>> boxes, Selection& out) {
    if (boxes.size() == 1)  // on its own, so that the box stays in registers
        select(in, IsNearAny<N, 1>{boxes.data(), 1}, out);
    else
        select(in, IsNearAny<N, few_boxes>{boxes.data(), boxes.size()}, out);
}

/// Selects the shots that are in a marked cell, or are wider or faster than the grid allows for.
template <std::size_t N>
void select_in_grid(const Blocks<N>& in, const GridView<N>& grid, Selection& out) {
    select(in, IsInMarkedCell<N>{grid}, out);
}

/// Writes the id and swept box of each live shot, given the index of the first slot and its generations.
template <std::size_t N>
void write_swept_boxes(const Blocks<N> in, u32 first, const u32* generations, ShotId* ids, Span<N>* boxes) {
    static_assert(sizeof(ShotId) == 8 && sizeof(Span<N>) == 8 * N);
    for (u32 block = 0; block < in.count; ++block, first += block_size, generations += block_size) {
        if (in.live[block] == 0) continue;
        u32 pairs[N + 1][2 * block_size];  // the box, then the id
        SALVO_UNROLL
        for (u32 slot = 0; slot < block_size; slot += lanes) {
            Lanes faces[2 * N];
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                const Lanes half = half_at(in, block, slot, k);
                const Interval swept = grown(ends_of(line_at(in, block, slot, k)), half, higher(half, splat(1)));
                faces[k] = swept.low;
                faces[N + k] = swept.high;
            }
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) store_zipped(&pairs[k][2 * slot], faces[2 * k], faces[2 * k + 1]);
            store_zipped(&pairs[N][2 * slot], load(lane_numbers) + splat(first + slot), load(generations + slot));
        }
        for (u64 live = in.live[block]; live != 0; live &= live - 1, ++boxes) {
            const std::size_t slot = lowest_bit(live);
            copy_pairs<N>(boxes, pairs, slot);
            copy_pairs<1>(ids++, pairs + N, slot);
        }
    }
}

/// Writes the swept box of each row of a block, as far as the last that is live.
template <std::size_t N>
SALVO_INLINE void fill_boxes(const Blocks<N> in, u32 block, u32 (&low)[N][block_size], u32 (&high)[N][block_size]) {
    // With its radius, a shot may be wider than any half can say.
    const Lanes giant = splat(in.widest[block] == INT32_MAX ? UINT32_MAX : 0);
    const auto end = static_cast<u32>(std::bit_width(in.live[block]));
    for (u32 slot = 0; slot < end; slot += lanes) {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Lanes half = half_at(in, block, slot, k);
            const Interval swept = grown(ends_of(line_at(in, block, slot, k)), half, higher(half, splat(1)));
            store(&low[k][slot], pick(giant, splat_signed(INT32_MIN), swept.low));
            store(&high[k][slot], pick(giant, splat_signed(INT32_MAX), swept.high));
        }
    }
}

/// Fills a batch from one block, which starts at slot `first`.
template <std::size_t N>
void fill_batch(const Blocks<N> in, u32 first, BoxBatch<N>& batch) {
    fill_boxes(in, 0, batch.low, batch.high);
    for (u32 slot = 0; slot < block_size; slot += lanes)
        store(&batch.names[slot], load(lane_numbers) + splat(first + slot));
}

/// Writes the swept box of each shot of a table where its slot has it, in a batch for each block of slots.
template <std::size_t N>
void scatter_boxes(const ShotTable<N>& table, u32 now, BoxBatch<N>* batches) {
    const Blocks<N> in = table.blocks(0, table.live().blocks(), now);
    const u32* const slots = table.is_packed() ? table.slot_of.data() : nullptr;
    for (u32 block = 0; block < in.count; ++block) {
        if (in.live[block] == 0) continue;
        u32 low[N][block_size], high[N][block_size];
        fill_boxes(in, block, low, high);
        for (const u32 i : SetBits{in.live[block]}) {
            const u32 row = block * block_size + i, slot = slots != nullptr ? slots[row] : row;
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                batches[slot / block_size].low[k][slot % block_size] = low[k][i];
                batches[slot / block_size].high[k][slot % block_size] = high[k][i];
            }
        }
    }
}
