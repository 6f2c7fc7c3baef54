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

template <std::size_t N, class Places>
SALVO_INLINE void store_sprites(const Lanes (&pos)[N], const Lanes (&heading)[N], const u32* tags, u32 lane,
                                Places to) {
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

/// Writes the sprite of each row of a group, live or not, at `to[lane]`.
template <Pointing By, std::size_t N, class Places>
SALVO_INLINE void write_group(const Tracks<N>& tracks, const StateColumns<N>* state, const u32* tags,
                              const Projection<N>& view, Places to) {
    static_assert(sizeof(Sprite<N>) == 8 * N + 4);
    if constexpr (By == Pointing::heading) fetch_lines(state[groups_a_block].heading);
    SALVO_UNROLL
    for (u32 lane = 0; lane < group_size; lane += lanes) {
        Lanes pos[N], heading[N];
        find_headings<By>(tracks, state, lane, heading);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Lanes move = load(&tracks.move.axis[k][lane]);
            const Lanes at = to_float(load(&tracks.base.axis[k][lane]) + move * view.now - view.origin[k]);
            pos[k] = float_product(float_sum(at, float_product(to_float(move), view.rewind)), view.scale);
        }
        store_sprites(pos, heading, tags, lane, to);
    }
}

/// Writes a block for which the list has room to spare.
template <Pointing By, std::size_t N>
SALVO_INLINE void write_block(const Tracks<N>* tracks, const StateColumns<N>* states, const u32* tags, u64 listed,
                              const Projection<N>& view, Sprite<N>* next) {
    for (; listed != 0; listed >>= group_size, ++tracks, states += By != Pointing::step, tags += group_size) {
        const Gaps& gaps = gaps_of<N>[listed & first_bits(group_size)];
        write_group<By>(*tracks, states, tags, view, PlacesFrom{next, gaps});
        next += gaps.count;
    }
}

/// Writes each row of a block, as far as the last that is `listed`, to its own place if that is in `out`.
template <Pointing By, std::size_t N>
SALVO_NOINLINE void write_block_apart(const Tracks<N>* tracks, const StateColumns<N>* states, const u32* tags,
                                      u64 listed, const u32* places, std::span<Sprite<N>> out,
                                      const Projection<N> view) {
    Sprite<N> dump;
    for (; listed != 0; listed >>= group_size, ++tracks, states += By != Pointing::step, tags += group_size) {
        std::byte* to[group_size];
        SALVO_UNROLL
        for (std::byte*& row : to) {
            const u32 place = *places++;
            row = reinterpret_cast<std::byte*>(place < out.size() ? out.data() + place : &dump);
        }
        write_group<By>(*tracks, states, tags, view, static_cast<std::byte* const*>(to));
    }
}

/// Whether the rows of a group have slots that follow one another.
SALVO_INLINE bool is_run(const u32* slot_of) {
    Lanes same = splat(UINT32_MAX);
    for (u32 lane = 0; lane < group_size; lane += lanes)
        same = same & equal(load(slot_of + lane) - load(lane_numbers + lane), splat(*slot_of));
    return signs(same) == (1U << lanes) - 1;
}

/// Gives each `listed` row of a block the rank of its slot.
SALVO_INLINE void find_places(const Ranks& ranks, const u32* slot_of, u64 listed, u32* places) {
    u64 runs = 0;  // the first row of each; one rank does for them all
    for (u32 row = 0; row < block_size; row += group_size)
        runs |= u64{(u32{(~listed >> row & first_bits(group_size)) == 0} & u32{is_run(slot_of + row)}) != 0} << row;
    ranks.find(slot_of, listed ^ runs * (first_bits(group_size) - 1), places);
    for (const u32 row : SetBits{runs}) {
        const Lanes first = splat(places[row]);
        for (u32 lane = 0; lane < group_size; lane += lanes)
            store(places + row + lane, first + load(lane_numbers + lane));
    }
}

template <Pointing By, std::size_t N>
SALVO_NOINLINE void write_rows(const ShotTable<N>& table, const SpriteList<N>& list, const Projection<N> view) {
    const u32* const all_tags = table.is_packed() ? table.tags.data() : list.slot_tags;
    for (u32 block = 0, written = 0; block < table.live().blocks(); ++block) {
        const u64 listed = list.order->in_block(block);
        u32 next = std::exchange(written, written + count_bits(listed));
        if (table.live().in_block(block) == 0) continue;
        const Tracks<N>* const tracks = &table.tracks[block * groups_a_block];
        const StateColumns<N>* const states = By == Pointing::step ? nullptr : &table.states[block * groups_a_block];
        const u32* const tags = all_tags + block * block_size;
        if (list.ranks == nullptr && written + group_size <= list.out.size()) {
            write_block<By>(tracks, states, tags, listed, view, list.out.data() + next);
            continue;
        }
        u32 places[block_size];
        for (u32 row = 0; row < block_size; row += lanes) store(places + row, splat(UINT32_MAX));
        if (list.ranks != nullptr)
            find_places(*list.ranks, &table.slot_of[block * block_size], listed, places);
        else
            for (const u32 row : SetBits{listed}) places[row] = next++;
        write_block_apart<By>(tracks, states, tags, listed, places, list.out, view);
    }
}

/// A straight shot that is new, edited or slow has not just taken a step of its velocity, so that must give its
/// heading.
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
    if (table.live().blocks() == 0 || (!columns.may_be_off_course && columns.slow.unused())) return;
    const Blocks<N> all = table.blocks(0, table.live().blocks(), columns.now);
    for (u32 block = 0, before = 0; block < all.count; before += count_bits(list.order->in_block(block++))) {
        const u64 live = all.live[block], slow = columns.slow.members().in_block(block);
        for (const u32 i : SetBits{live == 0 ? 0 : slow | (live & IsDue{}(all, block))}) {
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
