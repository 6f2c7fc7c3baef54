// The kernel that turns shots into floats for drawing. Here lanes hold the bits of floats.

/// Writes a sprite for each live shot. A last step gives the heading, but for the shots that are due or
/// `source.moving`, which have `source.ways`.
template <std::size_t N, class Source>
void write_block_sprites(const Blocks<N> in, const View<N> view, const Source source, Sprite<N>* out) {
    static_assert(sizeof(Sprite<N>) == 8 * N + 4);
    const Lanes scale = splat_float(view.scale), rewind = splat_float(view.alpha - 1);
    for (u32 block = 0; block < in.count; ++block) {
        if (in.live[block] == 0) continue;
        const u64 odd = in.live[block] & (IsDue{}(in, block) | source.moving(block));
        u32 ways[N][block_size];
        for (u32 slot = 0; odd != 0 && slot < block_size; slot += lanes) {
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) store(&ways[k][slot], to_float(line_at(in, block, slot, k).move));
        }
        if (odd != 0) source.ways(block, odd, ways);

        u32 pairs[N][2 * block_size];
        for (u32 slot = 0; slot < block_size; slot += lanes) {
            Lanes numbers[2 * N], squared = splat(0);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                const Line line = line_at(in, block, slot, k);
                const Lanes back = float_product(to_float(line.move), rewind);
                numbers[k] = float_product(float_sum(to_float(line.pos - splat_signed(view.origin[k])), back), scale);
                numbers[N + k] = odd != 0 ? load(&ways[k][slot]) : to_float(line.move);
                squared = float_sum(squared, float_product(numbers[N + k], numbers[N + k]));
            }
            const Lanes one_if_still = equal(squared, splat(0)) & splat_float(1);
            const Lanes inverse = inverse_float_root(squared | one_if_still);
            numbers[N] = numbers[N] | one_if_still;
            SALVO_UNROLL
            for (std::size_t k = N; k < 2 * N; ++k) numbers[k] = float_product(numbers[k], inverse);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) store_zipped(&pairs[k][2 * slot], numbers[2 * k], numbers[2 * k + 1]);
        }
        if (in.live[block] == ~u64{0}) {
            SALVO_UNROLL
            for (u32 slot = 0; slot < block_size; ++slot, ++out) {
                copy_pairs<N>(out, pairs, slot);
                out->tag = source.tags[block * block_size + slot];
            }
            continue;
        }
        for (u64 live = in.live[block]; live != 0; live &= live - 1, ++out) {
            copy_pairs<N>(out, pairs, lowest_bit(live));
            out->tag = source.tags[block * block_size + lowest_bit(live)];
        }
    }
}
