// The kernels of box_tree.hpp.

/// Writes the columns of the level above: the bounds of each run of 64 boxes, and all their layers.
template <std::size_t N>
void bound_runs(const BoxColumns& boxes, u32* out) {
    const u32 runs = blocks_for(boxes.size);
    for (u32 run = 0; run < runs; ++run) {
        const u32 first = run * block_size, end = first + lesser(boxes.size - first, block_size);
        const u32 whole_end = end - end % lanes;
        u32 each[2][lanes];
        for (std::size_t k = 0; k < N; ++k) {
            const u32 *const lows = boxes.faces + k * boxes.stride, *const highs = lows + N * boxes.stride;
            Lanes low = splat(lows[first]), high = splat(highs[first]);
            for (u32 at = first; at < whole_end; at += lanes) {
                low = lower(low, load(lows + at));
                high = higher(high, load(highs + at));
            }
            for (u32 at = whole_end; at < end; ++at) {
                low = lower(low, splat(lows[at]));
                high = higher(high, splat(highs[at]));
            }
            store(each[0], low);
            store(each[1], high);
            i32 least = INT32_MAX, most = INT32_MIN;
            for (u32 i = 0; i < lanes; ++i) {
                least = lesser(least, static_cast<i32>(each[0][i]));
                most = greater(most, static_cast<i32>(each[1][i]));
            }
            out[k * runs + run] = static_cast<u32>(least);
            out[(N + k) * runs + run] = static_cast<u32>(most);
        }
        if (boxes.layers == nullptr) continue;
        Lanes some = splat(0);
        for (u32 at = first; at < whole_end; at += lanes) some = some | load(boxes.layers + at);
        store(each[0], some);
        u32 layers = 0;
        for (const u32 mask : each[0]) layers |= mask;
        for (u32 at = whole_end; at < end; ++at) layers |= boxes.layers[at];
        out[2 * N * runs + run] = layers;
    }
}

/// Looks at some `members` of the 64 boxes from `first`. Its distances are scaled down to fit the lanes, and rounded
/// down, so that no box within the limit is lost.
template <std::size_t N>
NearBoxes near_boxes(const BoxColumns& boxes, u32 first, u64 members, const NearestSearch<N>& search, i32 inset) {
    constexpr u32 gap_bits = 14, out_of_reach = INT32_MAX;
    const u32 shift = (greater(static_cast<u32>(std::bit_width(search.limit)), 2 * gap_bits + 1) + 1) / 2 - gap_bits;
    const Lanes limit = splat(static_cast<u32>(search.limit >> 2 * shift)), in = splat_signed(inset);
    Lanes point[N], least = splat(out_of_reach);
    for (std::size_t k = 0; k < N; ++k) point[k] = splat_signed(search.point[k]);

    u32 distances[block_size];
    u64 distant = 0;
    const auto end = static_cast<u32>(std::bit_width(members));
    for (u32 i = 0; i < end; i += lanes) {
        Lanes sum = splat(0);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const u32* const low = boxes.faces + k * boxes.stride + first + i;
            const Lanes gap = higher(load(low) + in, point[k]) - lower(load(low + N * boxes.stride) - in, point[k]);
            const Lanes scaled = lower(gap >> shift, splat(1U << gap_bits));
            sum = sum + scaled * scaled;
        }
        if (boxes.layers != nullptr)
            sum = sum | equal(load(boxes.layers + first + i) & splat(search.layers), splat(0)) >> 1;
        sum = pick(lanes_of(members >> i), sum, splat(out_of_reach));
        store(distances + i, sum);
        least = lower(least, sum);
        distant |= u64{signs(less(limit, sum))} << i;
    }
    members &= ~distant;
    if (members == 0) return {};

    u32 each[lanes];
    store(each, least);
    const u32 lane = static_cast<u32>(std::min_element(each, each + lanes) - each);
    u32 nearest = lane;
    while (distances[nearest] != each[lane]) nearest += lanes;
    return {members, nearest};
}
