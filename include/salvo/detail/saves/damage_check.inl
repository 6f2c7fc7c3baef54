// The bulk of a snapshot's check.

/// Mixes each run of `Width` words into `state`, word by word. Each step is one-to-one, so no lone change is lost.
template <std::size_t Width>
void hash_words(u32 (&state)[Width], const std::byte* words, std::size_t runs) {
    Lanes held[Width / lanes];
    for (std::size_t i = 0; i < Width / lanes; ++i) held[i] = load(state + i * lanes);
    for (; runs != 0; --runs, words += 4 * Width) {
        SALVO_UNROLL
        for (std::size_t i = 0; i < Width / lanes; ++i) {
            const Lanes mixed = held[i] ^ load(words + 4 * i * lanes), raised = mixed + (mixed << 7);
            held[i] = raised ^ (raised >> 13);
        }
    }
    for (std::size_t i = 0; i < Width / lanes; ++i) store(state + i * lanes, held[i]);
}
