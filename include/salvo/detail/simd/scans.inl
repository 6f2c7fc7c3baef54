// The kernels that read a pool's columns. Part of kernels.inl.

/// One axis of `lanes` tracks.
struct Line {
    Lanes pos, move;
};

template <std::size_t N>
SALVO_INLINE Line line_at(const Blocks<N>& in, u32 block, u32 slot, std::size_t axis) {
    const Tracks<N>& tracks = (in.tracks + block * groups_a_block)[slot / group_size];
    const Lanes move = load(&tracks.move.axis[axis][slot % group_size]);
    return {load(&tracks.base.axis[axis][slot % group_size]) + move * splat(in.now), move};
}

template <std::size_t N>
SALVO_INLINE Lanes half_at(const Blocks<N>& in, u32 block, u32 slot, std::size_t axis) {
    return load(&(in.halves + block * groups_a_block)[slot / group_size].axis[axis][slot % group_size]);
}

/// The lowest and highest coordinates of something, along one axis.
struct Ends {
    Lanes low, high;
};

SALVO_INLINE Ends ends_of(const Line& line) {
    return {lower(line.pos - line.move, line.pos), higher(line.pos - line.move, line.pos)};
}

/// Moves the ends apart by amounts that are not negative, saturating.
SALVO_INLINE Ends grown(const Ends& ends, Lanes down, Lanes up) {
    return {higher(ends.low, splat_signed(INT32_MIN) + down) - down,
            lower(ends.high, splat_signed(INT32_MAX) - up) + up};
}

/// The slots of a block for which `test(in, block, slot)` sets the top bit.
template <std::size_t N, class Test>
SALVO_INLINE u64 where(const Blocks<N>& in, u32 block, const Test& test) {
    u64 found = 0;
    SALVO_UNROLL
    for (u32 slot = 0; slot < block_size; slot += lanes) found |= u64{signs(test(in, block, slot))} << slot;
    return found;
}

/// Marks the live slots among those that `judge(in, block)` gives.
template <std::size_t N, class Judge>
SALVO_INLINE void mark(const Blocks<N> in, const Judge judge, Marks& out) {
    u64 blocks = 0;
    for (u32 block = 0; block < in.count; ++block) {
        const u64 found = in.live[block] == 0 ? 0 : in.live[block] & judge(in, block);
        out.lanes[block] = found;
        blocks |= u64{found != 0} << block;
    }
    out.blocks = blocks;
}

/// Lays one slot's pair from each of `Count` zipped columns end to end. A pair of numbers is what one move carries.
template <std::size_t Count>
SALVO_INLINE void copy_pairs(void* to, const u32 (*pairs)[2 * block_size], std::size_t slot) {
    SALVO_UNROLL
    for (std::size_t k = 0; k < Count; ++k) std::memcpy(static_cast<std::byte*>(to) + 8 * k, &pairs[k][2 * slot], 8);
}

struct IsDue {
    template <std::size_t N>
    SALVO_INLINE u64 operator()(const Blocks<N>& in, u32 block) const {
        u64 found = 0;
        SALVO_UNROLL
        for (u32 slot = 0; slot < block_size; slot += 4 * lanes)
            found |= u64{matches(in.due + block * block_size + slot, static_cast<Due>(in.now))} << slot;
        return found;
    }
};

template <std::size_t N>
struct IsDueOrOut {
    Ends inside[N];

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

/// Whether the box around a centre's last step meets any of the first `count`, whose ends are inclusive.
template <std::size_t N, std::size_t Most>
struct CentreIsOnAny {
    Ends boxes[Most][N];
    std::size_t count;

    SALVO_INLINE Lanes operator()(const Blocks<N>& in, u32 block, u32 slot) const {
        Ends step[N];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) step[k] = ends_of(line_at(in, block, slot, k));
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
struct IsOnChart {
    Chart<N> chart;

    SALVO_INLINE u64 operator()(const Blocks<N>& in, u32 block) const {
        const u64 found = where(in, block, *this);
        return in.widest[block] <= chart.half ? found : found | where(in, block, IsWiderThan{splat_signed(chart.half)});
    }

    SALVO_INLINE Lanes operator()(const Blocks<N>& in, u32 block, u32 slot) const {
        // A gather is so many operations that the CPU cannot read far enough ahead by itself.
        if (slot % group_size == 0)
            fetch_lines((in.tracks + (block + blocks_ahead) * groups_a_block)[slot / group_size]);
        const Lanes most = splat_signed(chart.move);
        Lanes cell = splat(0), fast = splat(0);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Line line = line_at(in, block, slot, k);
            const Lanes along = (line.pos >> chart.axes[k].shift) & splat((u32{1} << chart.axes[k].bits) - 1);
            cell = k == 0 ? along : cell | along << chart.axes[k].place;
            // For a move within +-most, both are in [0, 2^31); for any other, one is not.
            fast = fast | (most - line.move) | (most + line.move);
        }
        return bit_at(chart.cells, cell) | fast;
    }
};

struct Scans {
    /// Marks the shots whose due tick is now.
    template <std::size_t N>
    static void due(const Blocks<N>& in, Marks& out) {
        mark(in, IsDue{}, out);
    }

    /// Also marks those whose centre the coming step takes outside `bounds`, or past the end of i32.
    template <std::size_t N>
    static void due_or_out(const Blocks<N>& in, const Span<N>& bounds, Marks& out) {
        IsDueOrOut<N> judge;
        const bool empty = bounds.empty();
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k)
            judge.inside[k] = {splat_signed(empty ? 1 : bounds.min[k]), splat_signed(empty ? 0 : bounds.max[k] - 1)};
        mark(in, judge, out);
    }

    /// Marks the shots that would meet one of up to `few_boxes` boxes if they were as wide as the widest of their
    /// block.
    template <std::size_t N>
    static void near_any(const Blocks<N>& in, std::span<const Span<N>> boxes, Marks& out) {
        if (boxes.size() == 1)  // on its own, so that the box stays in registers
            mark(in, IsNearAny<N, 1>{boxes.data(), 1}, out);
        else
            mark(in, IsNearAny<N, few_boxes>{boxes.data(), boxes.size()}, out);
    }

    /// Marks the shots that are in a marked cell, or are wider or faster than the chart allows for.
    template <std::size_t N>
    static void on_chart(const Blocks<N>& in, const Chart<N>& chart, Marks& out) {
        mark(in, IsOnChart<N>{chart}, out);
    }

    /// Writes the id and swept box of each live shot, given the index of the first slot and its generations.
    template <std::size_t N>
    static void boxes(const Blocks<N> in, u32 first, const u32* generations, ShotId* ids, Span<N>* boxes) {
        static_assert(sizeof(ShotId) == 8 && sizeof(Span<N>) == 8 * N);
        constexpr u32 ramp[] = {0, 1, 2, 3, 4, 5, 6, 7};
        for (u32 block = 0; block < in.count; ++block, first += block_size, generations += block_size) {
            if (in.live[block] == 0) continue;
            u32 pairs[N + 1][2 * block_size];  // the box, then the id
            SALVO_UNROLL
            for (u32 slot = 0; slot < block_size; slot += lanes) {
                Lanes faces[2 * N];
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k) {
                    const Lanes half = half_at(in, block, slot, k);
                    const Ends swept = grown(ends_of(line_at(in, block, slot, k)), half, higher(half, splat(1)));
                    faces[k] = swept.low, faces[N + k] = swept.high;
                }
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k) store_zipped(&pairs[k][2 * slot], faces[2 * k], faces[2 * k + 1]);
                store_zipped(&pairs[N][2 * slot], load(ramp) + splat(first + slot), load(generations + slot));
            }
            for (u64 live = in.live[block]; live != 0; live &= live - 1, ++boxes) {
                const std::size_t slot = lowest_bit(live);
                copy_pairs<N>(boxes, pairs, slot);
                copy_pairs<1>(ids++, pairs + N, slot);
            }
        }
    }
};
