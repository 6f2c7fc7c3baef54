// The kernel of rest.hpp.

/// Takes each resting row of a table back to where its last step began, and stops it there.
template <std::size_t N>
void undo_steps(ShotTable<N>& table, u32 now) {
    const Lanes before = splat(now - 1);
    for (u32 block = 0; block < table.resting.blocks(); ++block) {
        Tracks<N>* tracks = &table.tracks[block * groups_a_block];
        StateColumns<N>* state = &table.states[block * groups_a_block];
        for (u64 rows = table.resting.in_block(block); rows != 0; rows >>= group_size, ++tracks, ++state) {
            for (u32 lane = 0; lane < group_size; lane += lanes) {
                const Lanes mask = lanes_of(rows >> lane);
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k) {
                    u32 *const move = &tracks->move.axis[k][lane], *const base = &tracks->base.axis[k][lane];
                    const Lanes step = load(move) & mask;
                    store(move, load(move) - step);
                    store(base, load(base) + step * before);
                }
            }
            for (u32 lane = 0; lane < group_size; lane += long_lanes) {
                const Longs mask = longs_of(rows >> lane);
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k) {
                    const Longs vel = load_longs(&state->vel[k][lane]);
                    store_longs(&state->vel[k][lane], vel - (vel & mask));
                    store_longs(&state->pos[k][lane], load_longs(&state->pos[k][lane]) - (vel & mask));
                }
            }
        }
    }
}
