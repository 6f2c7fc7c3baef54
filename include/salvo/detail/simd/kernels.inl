// The hot loops, written once. Each back end includes this file in its own namespace, after its wide type.
// There are no lambdas here, because compilers disagree on whether one inherits the instruction set.

SALVO_INLINE Lanes splat_signed(i32 value) { return splat(static_cast<u32>(value)); }

/// One axis of `lanes` tracks.
struct Line {
    Lanes pos, move, half;
};

template <std::size_t N>
SALVO_INLINE Line line_at(const Tracks<N>* block, u32 slot, std::size_t axis, Lanes now) {
    const Tracks<N>& tracks = block[slot / Tracks<N>::width];
    const u32 lane = slot % Tracks<N>::width;
    const Lanes move = load(&tracks.move[axis][lane]);
    return {load(&tracks.base[axis][lane]) + move * now, move, load(&tracks.half[axis][lane])};
}

/// One axis of `lanes` swept boxes.
struct Faces {
    Lanes low, high;
};

SALVO_INLINE Faces swept(const Line& line) {
    const Lanes from = line.pos - line.move, ahead = higher(line.half, splat(1));
    return {higher(lower(from, line.pos), splat_signed(INT32_MIN) + line.half) - line.half,
            lower(higher(from, line.pos), splat_signed(INT32_MAX) - ahead) + ahead};
}

/// Marks the live slots for which `test(tracks, due, slot)` sets the top bit, given the block and a slot within it.
template <std::size_t N, class Test>
SALVO_INLINE void mark(const Blocks<N> in, const Test& test, Marks& out) {
    u64 blocks = 0;
    for (u32 block = 0; block < in.count; ++block) {
        if (in.live[block] == 0) continue;
        const Tracks<N>* tracks = in.tracks + block * (block_size / Tracks<N>::width);
        const u32* due = in.due + block * block_size;
        u64 found = 0;
        SALVO_UNROLL
        for (u32 slot = 0; slot < block_size; slot += lanes) found |= u64{signs(test(tracks, due, slot))} << slot;
        found &= in.live[block];
        out.lanes[block] = found;
        blocks |= u64{found != 0} << block;
    }
    out.blocks = blocks;
}

struct IsDue {
    Lanes now;

    SALVO_INLINE Lanes operator()(const void* /*tracks*/, const u32* due, u32 slot) const {
        return equal(load(due + slot), now);
    }
};

template <std::size_t N>
struct IsDueOrOut {
    Lanes now;
    Faces inner[N];  ///< The first and last coordinates inside the bounds.

    SALVO_INLINE Lanes operator()(const Tracks<N>* tracks, const u32* due, u32 slot) const {
        Lanes found = equal(load(due + slot), now);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Line line = line_at(tracks, slot, k, now);
            const Lanes to = line.pos + line.move, wrapped = (to ^ line.pos) & (to ^ line.move);
            found = found | wrapped | less(to, inner[k].low) | less(inner[k].high, to);
        }
        return found;
    }
};

template <std::size_t N>
struct IsOnAny {
    Lanes now;
    const Span<N>* boxes;
    std::size_t count;

    SALVO_INLINE Lanes operator()(const Tracks<N>* tracks, const u32* /*due*/, u32 slot) const {
        Faces faces[N];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) faces[k] = swept(line_at(tracks, slot, k, now));
        Lanes any = splat(0);
        for (std::size_t i = 0; i < count; ++i) {
            Lanes all = splat(UINT32_MAX);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k)
                all = all & less(faces[k].low, splat_signed(boxes[i].max[k])) &
                      less(splat_signed(boxes[i].min[k]), faces[k].high);
            any = any | all;
        }
        return any;
    }
};

template <std::size_t N>
struct IsOnChart {
    Lanes now, reach;
    Chart chart;

    SALVO_INLINE Lanes operator()(const Tracks<N>* tracks, const u32* /*due*/, u32 slot) const {
        const Line x = line_at(tracks, slot, N == 2 ? 0 : chart.axis[0], now);
        const Line y = line_at(tracks, slot, N == 2 ? 1 : chart.axis[1], now);
        const Lanes last = splat(Chart::side - 1);
        const Lanes cell =
            (((y.pos >> chart.shift[1]) & last) << Chart::side_bits) | ((x.pos >> chart.shift[0]) & last);
        // A reach is below 2^32. From 2^31 its own top bit is set, and before that the comparison is right.
        const Lanes across = x.half + absolute(x.move), down = y.half + absolute(y.move);
        return bit_at(chart.cells, cell) | across | down | less(reach, higher(across, down));
    }
};

struct Kernels {
    static constexpr const char* name = back_end;

    /// Marks the shots whose due tick is now.
    template <std::size_t N>
    static void due(const Blocks<N>& in, Marks& out) {
        mark(in, IsDue{splat(in.now)}, out);
    }

    /// Also marks those whose centre the coming step takes outside `bounds`, or past the end of i32.
    template <std::size_t N>
    static void due_or_out(const Blocks<N>& in, const Span<N>& bounds, Marks& out) {
        IsDueOrOut<N> test{splat(in.now), {}};
        const bool empty = bounds.empty();
        for (std::size_t k = 0; k < N; ++k)
            test.inner[k] = {splat_signed(empty ? 1 : bounds.min[k]), splat_signed(empty ? 0 : bounds.max[k] - 1)};
        mark(in, test, out);
    }

    /// Marks the shots whose swept box meets one of a few boxes.
    template <std::size_t N>
    static void on_any(const Blocks<N>& in, std::span<const Span<N>> boxes, Marks& out) {
        if (boxes.size() == 1) {  // on its own, so that the box stays in registers
            const Span<N> box = boxes[0];
            mark(in, IsOnAny<N>{splat(in.now), &box, 1}, out);
        } else {
            mark(in, IsOnAny<N>{splat(in.now), boxes.data(), boxes.size()}, out);
        }
    }

    /// Marks the shots that are in a marked cell, or reach farther than the chart allows for.
    template <std::size_t N>
    static void on_chart(const Blocks<N>& in, const Chart& chart, Marks& out) {
        mark(in, IsOnChart<N>{splat(in.now), splat_signed(chart.reach), chart}, out);
    }

    /// Writes the id and swept box of each live shot, given the index of the first slot and its generations.
    template <std::size_t N>
    static void boxes(const Blocks<N> in, u32 first, const u32* generations, ShotId* ids, Span<N>* boxes) {
        static_assert(sizeof(Span<N>) == 2 * N * sizeof(u32));
        const Lanes now = splat(in.now);
        for (u32 block = 0; block < in.count; ++block, first += block_size, generations += block_size) {
            if (in.live[block] == 0) continue;
            // A box is N pairs of numbers, and a pair is what one move carries.
            u32 pairs[N][2 * block_size];
            for (u32 slot = 0; slot < block_size; slot += lanes) {
                Lanes numbers[2 * N];
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k) {
                    const Faces faces = swept(line_at(in.tracks, block * block_size + slot, k, now));
                    numbers[k] = faces.low, numbers[N + k] = faces.high;
                }
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k)
                    store_zipped(&pairs[k][2 * slot], numbers[2 * k], numbers[2 * k + 1]);
            }
            for (u64 live = in.live[block]; live != 0; live &= live - 1, ++boxes) {
                const u32 slot = lowest_bit(live);
                *ids++ = {first + slot, generations[slot]};
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k)
                    std::memcpy(reinterpret_cast<std::byte*>(boxes) + 8 * k, &pairs[k][2 * slot], 8);
            }
        }
    }

    /// Turns rows that hold the boxes that begin, or end, in each strip into the running totals that queries need.
    template <std::size_t N>
    static void total_strips(const StripTables<N>& tables) {
        const u32 words = tables.words;
        for (const auto axis : tables.axes) {
            const u32 last = axis.strip(axis.last);
            for (u32 word = 0; word < words; word += lanes) {
                Lanes begun = splat(0), unended = splat(0);
                for (u32 strip = 0; strip <= last; ++strip) {
                    u32 *up = axis.begun + strip * words + word, *down = axis.unended + (last - strip) * words + word;
                    store(up, begun = begun | load(up));
                    store(down, unended = unended | load(down));
                }
            }
        }
    }

    /// Finds the boxes that share strips on every axis with each of up to 64 queries.
    template <std::size_t N>
    static void nearby(const StripTables<N>& shared, std::span<const Span<N>> queries, Nearby& out) {
        const StripTables<N> tables = shared;
        u64 any = 0;
        for (u32 i = 0; i < queries.size(); ++i) {
            const u32* rows[2 * N];
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                const auto& axis = tables.axes[k];
                rows[k] = axis.begun + axis.strip(queries[i].max[k]) * tables.words;
                rows[N + k] = axis.unended + axis.strip(queries[i].min[k]) * tables.words;
            }
            u32 words = 0;
            for (u32 word = 0; word < tables.words; word += lanes) {
                Lanes all = load(rows[0] + word);
                SALVO_UNROLL
                for (std::size_t row = 1; row < 2 * N; ++row) all = all & load(rows[row] + word);
                store(&out.rows[i][word], all);
                words |= (signs(equal(all, splat(0))) ^ ((1U << lanes) - 1)) << word;
            }
            out.words[i] = words;
            any |= u64{words != 0} << i;
        }
        out.queries = any;
    }
};
