// The kernel that sums up where a block's shots are, for a quick checksum.

SALVO_INLINE Lanes mixed_in(Lanes hash, Lanes word) {
    const Lanes mixed = (hash ^ word) * splat(0x9e37'79b1);
    return mixed ^ (mixed >> 15);
}

/// A hash of the id and position of each live shot of the first block, which starts at slot `first`. It is a sum, so it
/// is the same for lanes of any width, and a change to any one number always shows.
template <std::size_t N>
u32 digest_block(const Blocks<N>& in, u32 first, const u32* generations) {
    Lanes sum = splat(0);
    for (u32 slot = 0; slot < block_size; slot += lanes) {
        Lanes hash = mixed_in(splat(0x85eb'ca6b), load(lane_numbers) + splat(first + slot));
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) hash = mixed_in(hash, line_at(in, 0, slot, k).pos);
        sum = sum + (mixed_in(hash, load(generations + first + slot)) & lanes_of(in.live[0] >> slot));
    }
    u32 each[lanes], all = 0;
    store(each, sum);
    for (const u32 part : each) all += part;
    return all;
}
