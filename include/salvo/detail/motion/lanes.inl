// `MotionRules::advance` in the lanes, cut down for each kind of motion. Each form gives exactly what the whole rule
// would, for a row that `longest_flight` has let sleep.

template <std::size_t N>
struct LongAxes {
    Longs axis[N];
};

template <std::size_t N>
SALVO_INLINE LongAxes<N> load_axes(const i64 (&columns)[N][group_size], u32 lane) {
    LongAxes<N> all;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) all.axis[k] = load_longs(&columns[k][lane]);
    return all;
}

SALVO_INLINE Longs rescaled_product(Longs a, Longs b) {
    Products product{};
    product.add(a, b);
    return product.rescaled();
}

template <std::size_t N>
SALVO_INLINE LongAxes<N> rotated(const LongAxes<N>& v, const RuleColumns<N>& rules, u32 lane) {
    LongAxes<N> turned;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        Products sum{};
        if constexpr (N == 2) {
            const Longs cos = load_longs(&rules.turn[0][lane]), sin = load_longs(&rules.turn[1][lane]);
            sum.add(v.axis[k], cos);
            sum.add(v.axis[1 - k], k == 0 ? Longs{} - sin : sin);
        } else {
            SALVO_UNROLL
            for (std::size_t j = 0; j < N; ++j) sum.add(v.axis[j], load_longs(&rules.turn[k * N + j][lane]));
        }
        turned.axis[k] = sum.rescaled();
    }
    return turned;
}

/// What a step does to the speeds of a table. One that is `free` has only velocities.
enum class Speeds { free, steady, thrust, keep };

template <Speeds Rule, bool Turns, std::size_t N>
SALVO_INLINE void advance_group(StateColumns<N>& state, const RuleColumns<N>& rules, bool has_accel) {
    constexpr bool steered = Rule != Speeds::free;
    for (u32 lane = 0; lane < group_size; lane += long_lanes) {
        LongAxes<N> way = load_axes(steered ? state.heading : state.vel, lane);
        if constexpr (Turns) way = rotated(way, rules, lane);
        Longs speed{};
        if constexpr (steered) speed = load_longs(&state.speed[lane]);
        if constexpr (Rule >= Speeds::thrust) {
            speed = speed + load_longs(&rules.thrust[lane]);
            if constexpr (Rule == Speeds::keep) speed = rescaled_product(speed, load_longs(&rules.keep[lane]));
            speed = lower(higher(speed, load_longs(&rules.least[lane])), load_longs(&rules.most[lane]));
            store_longs(&state.speed[lane], speed);
        }
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            Longs vel = way.axis[k];
            if constexpr (steered) {
                if constexpr (Turns) store_longs(&state.heading[k][lane], vel);
                vel = rescaled_product(vel, speed);
            } else {
                if (has_accel) vel = vel + load_longs(&rules.accel[k][lane]);
                store_longs(&state.vel[k][lane], vel);
            }
            store_longs(&state.pos[k][lane], load_longs(&state.pos[k][lane]) + vel);
        }
    }
}

/// Starts fetching what `advance_group` reads. That is only some of each group, which the CPU does not foresee.
template <Speeds Rule, bool Turns, std::size_t N>
SALVO_INLINE void fetch_group(const StateColumns<N>& state, const RuleColumns<N>& rules) {
    fetch_lines(state.pos);
    fetch_lines(Rule == Speeds::free ? state.vel : state.heading);
    if constexpr (Rule != Speeds::free) prefetch(state.speed);
    if constexpr (Turns) fetch_lines(rules.turn);
    if constexpr (Rule < Speeds::thrust) return;
    prefetch(rules.thrust);
    prefetch(rules.least);
    prefetch(rules.most);
}

/// Advances the groups of a block as far as its last `moved` row, and leaves the `held` rows as they were.
template <Speeds Rule, bool Turns, std::size_t N>
SALVO_NOINLINE void advance_block(StateColumns<N>* states, const RuleColumns<N>* rules, u64 moved, u64 held,
                                  bool has_accel) {
    SpareStates<N> kept;
    for (const u32 row : SetBits{held}) kept.of[row] = read_state(states[row / group_size], row % group_size);
    for (u32 group = 0; moved != 0; ++group, moved >>= group_size) {
        fetch_group<Rule, Turns>(states[group + groups_a_block], rules[group + groups_a_block]);
        advance_group<Rule, Turns>(states[group], rules[group], has_accel);
    }
    for (const u32 row : SetBits{held}) write_state(states[row / group_size], row % group_size, kept.of[row]);
}

template <Speeds Rule, std::size_t N>
SALVO_INLINE auto advance_for(bool turns) {
    return turns ? advance_block<Rule, true, N> : advance_block<Rule, false, N>;
}

/// `whole`, for a lanes' worth of numbers.
SALVO_INLINE Lanes whole_at(const i64* from) {
    const Lanes high = high_words(from), past_half = low_words(from) ^ splat_signed(INT32_MIN);
    return high - less(less(splat(UINT32_MAX), high), past_half);
}

/// Carries the tracks of the `moved` rows of a block on to where their states now are. It gives those that are outside
/// `inside`, or if `Stills`, have no velocity.
template <bool Stills, std::size_t N>
SALVO_INLINE u64 follow_states(Tracks<N>* tracks, const StateColumns<N>* states, u64 moved, u32 tick,
                               const Interval (&inside)[N]) {
    const Lanes now = splat(tick), next = splat(tick + 1);
    u64 found = 0;
    for (u32 row = 0; row < block_size && moved >> row != 0; row += lanes) {
        Tracks<N>& group = tracks[row / group_size];
        const StateColumns<N>& state = states[row / group_size];
        const u32 lane = row % group_size;
        if (lane == 0) fetch_lines(tracks[row / group_size + groups_a_block]);
        const Lanes mask = lanes_of(moved >> row);
        Lanes out = splat(0), motion = splat(0);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Lanes end = whole_at(&state.pos[k][lane]), old = load(&group.move.axis[k][lane]);
            const Lanes base = load(&group.base.axis[k][lane]), change = (end - base - old * next) & mask;
            store(&group.move.axis[k][lane], old + change);
            store(&group.base.axis[k][lane], base - change * now);
            out = out | less(end, inside[k].low) | less(inside[k].high, end);
            if constexpr (Stills) motion = motion | high_words(&state.vel[k][lane]) | low_words(&state.vel[k][lane]);
        }
        if constexpr (Stills) out = out | equal(motion, splat(0));
        found |= u64{signs(out)} << row;
    }
    return found & moved;
}

/// Takes the coming step of each row that is not `due`, in a run of blocks that begins at `first`. The caller has
/// advanced the states of a general table. It selects those that `follow_states` gives. The ends of `inside` are
/// inclusive.
template <std::size_t N>
void fly_rows(ShotTable<N>& table, u32 first, const Blocks<N> run, const Selection& due, const Span<N>& inside,
              Selection& out) {
    Interval limits[N];
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) limits[k] = {splat_signed(inside.min[k]), splat_signed(inside.max[k])};
    const auto [accel, turn, keep, thrust, narrowest] = table.features;
    const MotionKind kind = table.kind();
    const auto advance = kind == MotionKind::falling ? advance_for<Speeds::free, N>(turn)
                         : keep                      ? advance_for<Speeds::keep, N>(turn)
                         : thrust                    ? advance_for<Speeds::thrust, N>(turn)
                                                     : advance_for<Speeds::steady, N>(turn);
    out.blocks = 0;
    for (u32 block = 0; block < run.count; ++block) {
        const u64 held = due.lanes[block], moved = run.live[block] & ~held;
        const u32 group = (first + block) * groups_a_block;
        StateColumns<N>* const states = &table.states[group];
        if (moved != 0 && kind != MotionKind::general) advance(states, &table.rules[group], moved, held, accel);
        table.has_vel.remove_from_block(first + block, moved);
        out.lanes[block] = accel ? follow_states<true>(&table.tracks[group], states, moved, run.now, limits)
                                 : follow_states<false>(&table.tracks[group], states, moved, run.now, limits);
        out.blocks |= u64{out.lanes[block] != 0} << block;
    }
}
