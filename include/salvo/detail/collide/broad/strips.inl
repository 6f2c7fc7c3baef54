// The kernels that build and read strip tables.

/// For each face of up to 64 boxes, where in the tables its row starts: begun for a min, unended for a max. A `flip`
/// of 1 gives the other row of each strip.
template <std::size_t N>
struct FaceRows {
    u32 at[2 * N * block_size];

    SALVO_INLINE FaceRows(const StripTables& tables, std::span<const Span<N>> boxes, u32 flip) {
        const std::size_t count = 2 * N * boxes.size();
        const auto* faces = reinterpret_cast<const std::byte*>(boxes.data());
        if (count % lanes != 0) {  // the last lanes must not read past the list
            store(&at[count - count % lanes], splat(0));
            faces = static_cast<const std::byte*>(std::memcpy(at, faces, boxes.size_bytes()));
        }
        // After this many numbers, both the lanes and the faces come round again.
        constexpr std::size_t period = lanes % (2 * N) == 0 ? lanes : lanes == 1 ? 2 * N : N * lanes;
        const u32 row_bits = tables.row_bits;
        for (std::size_t phase = 0; phase < period; phase += lanes) {
            const Lanes first = load(&tables.first[phase]), last = load(&tables.last[phase]);
            const Lanes shift = load(&tables.shift[phase]), start = load(&tables.start[phase]) ^ splat(flip);
            for (std::size_t i = phase; i < count; i += period) {
                const Lanes strip = (higher(first, lower(load(faces + 4 * i), last)) - first) >> shift;
                store(&at[i], (strip + strip + start) << row_bits);
            }
        }
    }
};

template <std::size_t N, u32 RowWords>
SALVO_INLINE void find_nearby(const StripTables& tables, std::span<const Span<N>> queries, Nearby& out) {
    constexpr u32 stride = StripTables::most_words;
    const FaceRows<N> faces(tables, queries, 1);  // a query's max asks what has begun, and its min what has not ended
    const u32* const rows = tables.rows;
    u32 filled[block_size + 1];
    for (u32 i = 0; i < queries.size(); ++i) {
        u32 empty = 0;
        SALVO_UNROLL
        for (u32 word = 0; word < RowWords; word += lanes) {
            Lanes all = splat(UINT32_MAX);
            SALVO_UNROLL
            for (std::size_t face = 0; face < 2 * N; ++face) all = all & load(rows + faces.at[2 * N * i + face] + word);
            store(&out.rows[i * stride + word], all);
            empty |= signs(equal(all, splat(0))) << word;
        }
        filled[i] = empty ^ ((u32{1} << RowWords) - 1);
    }
    filled[queries.size()] = 0;
    u32* end = out.words;
    for (u32 i = 0; i < queries.size(); i += 2) end = list_bits(filled[i] | filled[i + 1] << stride, i * stride, end);
    out.count = static_cast<u32>(end - out.words);
}

/// Fills zeroed tables of `strips` strips an axis.
template <std::size_t N>
void fill_strips(const StripTables& tables, u32 strips, std::span<const Span<N>> boxes) {
    u32* const rows = tables.rows;
    for (u32 first = 0; first < boxes.size(); first += block_size) {
        const auto batch = boxes.subspan(first, lesser<std::size_t>(boxes.size() - first, block_size));
        const FaceRows<N> faces(tables, batch, 0);
        for (u32 i = 0; i < batch.size(); ++i) {
            SALVO_UNROLL
            for (std::size_t face = 0; face < 2 * N; ++face)
                rows[faces.at[2 * N * i + face] + (first + i) / 32] |= u32{1} << (i % 32);
        }
    }
    // So far a box is only in the strips where it begins and ends. Running totals carry it along.
    const u32 words = u32{1} << tables.row_bits, axis_size = 2 * strips * words;
    for (u32* axis = rows; axis != rows + N * axis_size; axis += axis_size)
        for (u32 word = 0; word < words; word += lanes) {
            Lanes begun = splat(0), unended = splat(0);
            for (u32 up = word, down = axis_size - words + word; up < axis_size; up += 2 * words, down -= 2 * words) {
                store(axis + up, begun = begun | load(axis + up));
                store(axis + down, unended = unended | load(axis + down));
            }
        }
}

/// Finds the boxes that share strips on every axis with each of up to 64 queries.
template <std::size_t N>
void find_in_strips(const StripTables& tables, std::span<const Span<N>> queries, Nearby& out) {
    if (tables.row_bits == 3)
        find_nearby<N, 8>(tables, queries, out);
    else
        find_nearby<N, 16>(tables, queries, out);
}
