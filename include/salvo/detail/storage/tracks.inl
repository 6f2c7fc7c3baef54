// What the kernels that read and write a pool's columns have in common.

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

SALVO_INLINE Interval ends_of(const Line& line) {
    return {lower(line.pos - line.move, line.pos), higher(line.pos - line.move, line.pos)};
}

/// The slots of a block for which `test(in, block, slot)` sets the top bit.
template <std::size_t N, class Test>
SALVO_INLINE u64 where(const Blocks<N>& in, u32 block, const Test& test) {
    u64 found = 0;
    SALVO_UNROLL
    for (u32 slot = 0; slot < block_size; slot += lanes) found |= u64{signs(test(in, block, slot))} << slot;
    return found;
}

/// Selects the live slots among those that `test(in, block)` gives.
template <std::size_t N, class Test>
SALVO_INLINE void select(const Blocks<N> in, const Test test, Selection& out) {
    u64 blocks = 0;
    for (u32 block = 0; block < in.count; ++block) {
        const u64 found = in.live[block] == 0 ? 0 : in.live[block] & test(in, block);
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
            found |= u64{matches(in.wake_times + block * block_size + slot, static_cast<WakeTime>(in.now))} << slot;
        return found;
    }
};

/// Selects the shots that are due now.
template <std::size_t N>
void select_due(const Blocks<N>& in, Selection& out) {
    select(in, IsDue{}, out);
}
