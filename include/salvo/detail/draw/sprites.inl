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

/// Which way a lanes' worth of rows point: along their last steps, their headings or their velocities.
template <Pointing By, std::size_t N>
SALVO_INLINE void find_headings(const Tracks<N>& tracks, const StateColumns<N>* state, u32 lane, Lanes (&out)[N]) {
    Lanes speed = splat(0), unit = splat(0), own[N];
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        if constexpr (By == Pointing::step) {
            out[k] = to_float(load(&tracks.move.axis[k][lane]));
        } else {
            own[k] = out[k] = float_product(to_float(high_words(&state->heading[k][lane])), splat_float(0x1p-28F));
            unit = unit | own[k];
        }
        if constexpr (By == Pointing::velocity || By == Pointing::either) {
            const Lanes low = low_words(&state->vel[k][lane]), high = high_words(&state->vel[k][lane]) + (low >> 31);
            out[k] = float_sum(to_float(high), float_product(to_float(low), splat_float(0x1p-32F)));
            speed = speed | high | low;
        }
    }
    if constexpr (By == Pointing::velocity || By == Pointing::either) {
        const Lanes by_heading =
            By == Pointing::velocity ? equal(speed, splat(0)) : equal(unit, splat(0)) ^ splat(UINT32_MAX);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) out[k] = pick(by_heading, own[k], out[k]);
    }
    if constexpr (By != Pointing::heading) normalise(out);
}

/// Writes the sprite of each row of a group, live or not, at `to[lane]`.
template <Pointing By, std::size_t N, class Places>
SALVO_INLINE void write_group(const Tracks<N>& tracks, const StateColumns<N>* state, const u32* tags,
                              const Projection<N>& view, Places to) {
    static_assert(sizeof(Sprite<N>) == 8 * N + 4);
    SALVO_UNROLL
    for (u32 lane = 0; lane < group_size; lane += lanes) {
        Lanes pos[N], heading[N];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Lanes move = load(&tracks.move.axis[k][lane]);
            const Lanes at = to_float(load(&tracks.base.axis[k][lane]) + move * view.now - view.origin[k]);
            pos[k] = float_product(float_sum(at, float_product(to_float(move), view.rewind)), view.scale);
        }
        find_headings<By>(tracks, state, lane, heading);
        std::byte* rows[lanes];
        SALVO_UNROLL
        for (u32 i = 0; i < lanes; ++i) rows[i] = to[lane + i];
        if constexpr (N == 2) {
            store_rows(rows, 0, pos[0], pos[1], heading[0], heading[1]);
            SALVO_UNROLL
            for (u32 i = 0; i < lanes; ++i) std::memcpy(rows[i] + 16, &tags[lane + i], sizeof *tags);
        } else {
            store_rows(rows, 0, pos[0], pos[1], pos[2], heading[0]);
            store_rows(rows, 12, heading[0], heading[1], heading[2], load(tags + lane));
        }
    }
}

/// Writes a group whose places are worked out one at a time.
template <Pointing By, std::size_t N>
SALVO_NOINLINE void write_group_apart(const Tracks<N>& tracks, const StateColumns<N>* state, const u32* tags,
                                      const Projection<N>& view, std::byte* const* to) {
    write_group<By>(tracks, state, tags, view, to);
}

template <Pointing By, std::size_t N>
SALVO_NOINLINE void write_rows(const ShotTable<N>& table, const SpriteList<N>& list, const Projection<N> view) {
    const SlotSet& live = table.live();
    const u32* const tags = table.is_packed() ? table.tags.data() : list.slot_tags;
    const Tracks<N>* const tracks = table.tracks.data();
    const StateColumns<N>* const states = table.states.data();
    Sprite<N> dump;
    Sprite<N>*next = list.out.data(), *const end = next + list.out.size();
    for (u32 block = 0; block < live.blocks(); ++block) {
        u64 ours = live.in_block(block), listed = list.ranks == nullptr ? list.order->in_block(block) : ours;
        for (u32 group = block * groups_a_block; listed != 0; ++group, listed >>= group_size, ours >>= group_size) {
            const StateColumns<N>* const state = By == Pointing::step ? nullptr : states + group;
            const Gaps& gaps = gaps_of<N>[listed & first_bits(group_size)];
            if ((ours & first_bits(group_size)) == 0) {
                next += lesser<std::ptrdiff_t>(gaps.count, end - next);
            } else if (list.ranks == nullptr && end - next >= i32{group_size}) [[likely]] {
                write_group<By>(tracks[group], state, tags + group * group_size, view, PlacesFrom{next, gaps});
                next += gaps.count;
            } else {
                std::byte* to[group_size];
                for (u32 i = 0; i < group_size; ++i) {
                    Sprite<N>* place = &dump;
                    if ((listed >> i & 1) != 0 && list.ranks == nullptr && next != end) place = next++;
                    if ((listed >> i & 1) != 0 && list.ranks != nullptr)
                        if (const u32 rank = list.ranks->of(table.slot_of[group * group_size + i]);
                            rank < list.out.size())
                            place = &list.out[rank];
                    to[i] = reinterpret_cast<std::byte*>(place);
                }
                write_group_apart<By>(tracks[group], state, tags + group * group_size, view, to);
            }
        }
    }
}

/// A straight shot that is new or edited has yet to take a step along its velocity, so that must give its heading.
template <std::size_t N>
SALVO_NOINLINE void point_along(Vec<N> vel, Sprite<N>& sprite) {
    Lanes heading[N];
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) heading[k] = to_float(splat_signed(vel[k]));
    normalise(heading);
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        u32 each[lanes];
        store(each, heading[k]);
        sprite.heading[k] = bit_cast<float>(each[0]);
    }
}

template <std::size_t N>
SALVO_INLINE Projection<N> projection_of(const View<N>& view, u32 now) {
    Projection<N> projection{splat(now), splat_float(view.scale), splat_float(view.alpha - 1), {}};
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) projection.origin[k] = splat_signed(view.origin[k]);
    return projection;
}

template <std::size_t N>
void write_straight_sprites(const ShotColumns<N>& columns, const SpriteList<N>& list, const View<N>& view) {
    const ShotTable<N>& table = columns.table(MotionKind::straight);
    write_rows<Pointing::step>(table, list, projection_of(view, columns.now));
    if (table.live().blocks() == 0) return;
    const Blocks<N> all = table.blocks(0, table.live().blocks(), columns.now);
    for (u32 block = 0, before = 0; block < all.count; before += count_bits(list.order->in_block(block++))) {
        for (const u32 i : SetBits{all.live[block] == 0 ? 0 : all.live[block] & IsDue{}(all, block)}) {
            const u32 row = block * block_size + i,
                      place = before + count_bits(list.order->in_block(block) & (bit_of(i) - 1));
            const Vec<N> vel = columns.records[table.slot(row)].vel;
            if (vel != all.tracks[row / group_size].move.get(row) && place < list.out.size())
                point_along(vel, list.out[place]);
        }
    }
}

template <std::size_t N>
void write_moving_sprites(const ShotTable<N>& table, const SpriteList<N>& list, const View<N>& view, u32 now) {
    if (table.kind() == MotionKind::falling)
        return write_rows<Pointing::velocity>(table, list, projection_of(view, now));
    if (table.kind() == MotionKind::general) return write_rows<Pointing::either>(table, list, projection_of(view, now));
    write_rows<Pointing::heading>(table, list, projection_of(view, now));
}
