// The kernel that turns shots into floats for drawing. Here lanes hold the bits of floats.

/// A View, and the tick.
template <std::size_t N>
struct Projection {
    Lanes now, scale, rewind, origin[N];
};

/// Makes a vector a unit long. Zero becomes +x.
template <std::size_t N>
SALVO_INLINE void normalise(Lanes (&way)[N]) {
    Lanes squared = float_product(way[0], way[0]);
    SALVO_UNROLL
    for (std::size_t k = 1; k < N; ++k) squared = float_sum(squared, float_product(way[k], way[k]));
    if (const Lanes still = equal(squared, splat(0)); signs(still) != 0) [[unlikely]] {
        way[0] = way[0] | (still & splat_float(1));
        squared = squared | (still & splat_float(1));
    }
    const Lanes inverse = inverse_float_root(squared);
    SALVO_UNROLL
    for (Lanes& component : way) component = float_product(component, inverse);
}

/// Writes the sprites of a group of slots, live or not. The last step gives the heading, or `ways` for the `moving`.
template <std::size_t N, bool AnyMoving>
SALVO_INLINE void write_group(const Tracks<N>& tracks, const u32* tags, const Columns<N>* ways, u64 moving,
                              const Projection<N>& view, Sprite<N>* out) {
    static_assert(sizeof(Sprite<N>) == 8 * N + 4);
    SALVO_UNROLL
    for (u32 lane = 0; lane < group_size; lane += lanes) {
        Lanes pos[N], heading[N];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Lanes move = load(&tracks.move.axis[k][lane]);
            const Lanes at = to_float(load(&tracks.base.axis[k][lane]) + move * view.now - view.origin[k]);
            pos[k] = float_product(float_sum(at, float_product(to_float(move), view.rewind)), view.scale);
            if constexpr (AnyMoving)
                heading[k] = to_float(pick(lanes_of(moving >> lane), load(&ways->axis[k][lane]), move));
            else
                heading[k] = to_float(move);
        }
        normalise(heading);

        auto* const bytes = reinterpret_cast<std::byte*>(out + lane);
        if constexpr (N == 2) {
            store_rows(bytes, sizeof *out, pos[0], pos[1], heading[0], heading[1]);
            SALVO_UNROLL
            for (u32 i = lane; i < lane + lanes; ++i) out[i].tag = tags[i];
        } else {
            store_rows(bytes, sizeof *out, pos[0], pos[1], pos[2], heading[0]);
            store_rows(bytes + 12, sizeof *out, heading[0], heading[1], heading[2], load(tags + lane));
        }
    }
}

template <std::size_t N, bool AnyMoving>
SALVO_INLINE Sprite<N>* write_block(const Tracks<N>* tracks, const u32* tags, const Columns<N>* ways, u64 moving,
                                    u64 live, const Projection<N>& view, Sprite<N>* out, const Sprite<N>* end) {
    for (; live != 0; live >>= group_size, moving >>= group_size, ++tracks, tags += group_size, ways += AnyMoving) {
        const u64 here = live & first_bits(group_size);
        if (here == 0) continue;
        const bool full = here == first_bits(group_size);
        alignas(Sprite<N>) std::byte spare[group_size * sizeof(Sprite<N>)];
        Sprite<N>* const all = full ? out : reinterpret_cast<Sprite<N>*>(spare);
        write_group<N, AnyMoving>(*tracks, tags, ways, moving, view, all);
        if (full) {
            out += group_size;
        } else if (end - out >= i32{group_size}) {
            SALVO_UNROLL
            for (u32 i = 0; i < group_size; out += here >> i++ & 1) *out = all[i];
        } else {
            for (u64 rest = here; rest != 0; rest &= rest - 1) *out++ = all[lowest_bit(rest)];
        }
    }
    return out;
}

/// A straight shot that is new or edited has yet to take a step along its velocity, so that must give its heading.
template <std::size_t N>
SALVO_NOINLINE void point_along_velocity(const Record<N>* records, u64 chosen, u64 live, Sprite<N>* out) {
    for (const u32 i : SetBits{chosen}) {
        Lanes heading[N];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) heading[k] = to_float(splat_signed(records[i].vel[k]));
        normalise(heading);
        Sprite<N>& sprite = out[count_bits(live & (bit_of(i) - 1))];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            u32 each[lanes];
            store(each, heading[k]);
            sprite.heading[k] = bit_cast<float>(each[0]);
        }
    }
}

/// Writes a sprite for each slot of `in.live`, which just fill `out`. `in` starts at the pool's block `first`.
template <std::size_t N>
void write_block_sprites(const Blocks<N> in, const PoolState<N>& pool, u32 first, const View<N>& view,
                         std::span<Sprite<N>> out) {
    Projection<N> projection{splat(in.now), splat_float(view.scale), splat_float(view.alpha - 1), {}};
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) projection.origin[k] = splat_signed(view.origin[k]);
    Sprite<N>* next = out.data();
    const Sprite<N>* const end = next + out.size();
    for (u32 block = 0; block < in.count; ++block) {
        const u64 live = in.live[block], moving = live & pool.motions().in_block(first + block);
        if (live == 0) continue;
        const u32 slot = (first + block) * block_size;
        const Tracks<N>* const tracks = in.tracks + block * groups_a_block;
        const u32* const tags = &pool.columns().tags[slot];
        Sprite<N>* const start = next;
        if (moving == 0)
            next = write_block<N, false>(tracks, tags, nullptr, 0, live, projection, next, end);
        else
            next = write_block<N, true>(tracks, tags, pool.motions().ways(first + block), moving, live, projection,
                                        next, end);
        if (const u64 due = live & ~moving & IsDue{}(in, block))
            point_along_velocity(&pool.columns().records[slot], due, live, start);
    }
}
