// The kernel that finds which cells of a map some boxes lie in.

/// Writes the number of the cell under each corner of each box, or of one just beyond it. Gives the boxes for which
/// those are not all the cells that it touches.
template <std::size_t N>
u64 corner_cells(const TileAxis (&axes)[N], const BoxBatch<N>& batch, u32 (&corners)[1 << N][block_size]) {
    const Lanes bias = splat_signed(INT32_MIN);
    u64 unsure = 0;
    const auto count = static_cast<u32>(std::bit_width(batch.members));
    for (u32 i = 0; i < count; i += lanes) {
        Lanes ends[N][2], odd = splat(0);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Lanes origin = splat_signed(axes[k].origin), last = splat(axes[k].count - 1);
            const Lanes low = higher(load(&batch.low[k][i]), origin) - origin,
                        high = higher(load(&batch.high[k][i]), origin) - origin;
            const Lanes from = lower(high_half(low, splat(axes[k].per_size)), last);
            const Lanes to = lower(high_half(high, splat(axes[k].per_size + 1)), last);
            odd = odd | less(splat(1) ^ bias, (to - from) ^ bias);
            ends[k][0] = k == 0 ? from : from * splat(axes[k].stride);
            ends[k][1] = k == 0 ? to : to * splat(axes[k].stride);
        }
        SALVO_UNROLL
        for (u32 corner = 0; corner < 1U << N; ++corner) {
            Lanes number = ends[0][corner & 1];
            SALVO_UNROLL
            for (std::size_t k = 1; k < N; ++k) number = number + ends[k][corner >> k & 1];
            store(&corners[corner][i], number);
        }
        unsure |= u64{signs(odd)} << i;
    }
    return unsure & batch.members;
}
