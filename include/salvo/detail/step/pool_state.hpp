// All the state of a pool, and the ways to add, edit and free its shots.
#pragma once

#include "../motion/motions.hpp"
#include "../storage/columns.hpp"
#include "../storage/id_pool.hpp"
#include "../storage/script_news.hpp"
#include "optional_code.hpp"
#include "shot_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The option that a pool would need for a shot, and does not have.
enum class Lack { nothing, beams, trail };

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Lack lack_of(const Shot<N>& shot, const Options& options) noexcept {
    if (shot.beam) return options.beams ? Lack::nothing : Lack::beams;
    return shot.trail > options.trail ? Lack::trail : Lack::nothing;
}

template <std::size_t N>
class ShotMover;
template <std::size_t N>
class Bouncer;
template <std::size_t N>
class PoolLoader;
template <std::size_t N>
class Rest;
template <std::size_t N>
class SpeedSetter;

/// What the shots that are `resting` lie on. See collide/rest.hpp.
template <std::size_t N>
struct RestingPlace {
    Revision level;
    Vec<N> offset, moved;  ///< How the level has scrolled.
    u32 tick = 0;          ///< The last in which they were all put back.
    i32 margin = 0;        ///< No contact of theirs looks farther than this beyond their steps.
};

/// The parts can be read, but only the edits below and its friends change them. Each edit wakes the shot if it has to,
/// so a caller has nothing to remember. A `slot` must be live.
template <std::size_t N>
class PoolState {
public:
    PoolState() = default;
    SALVO_COLD PoolState(u32 capacity, Options options, const OptionalCode<N>& code);
    SALVO_COLD PoolState(PoolState&&) noexcept;
    SALVO_COLD PoolState& operator=(PoolState&&) noexcept;
    SALVO_COLD ~PoolState();

    /// Becomes a copy of one of the same capacity and options.
    void copy_from(const PoolState& other);
    [[nodiscard]] bool equals(const PoolState& other) const noexcept;

    // Reading.

    [[nodiscard]] const Options& options() const noexcept { return options_; }
    [[nodiscard]] const OptionalCode<N>& code() const noexcept { return code_; }
    [[nodiscard]] OptionalCode<N>& code() noexcept { return code_; }
    [[nodiscard]] const IdPool& ids() const noexcept { return ids_; }
    [[nodiscard]] const ShotColumns<N>& columns() const noexcept { return columns_; }
    [[nodiscard]] const Motions<N>& motions() const noexcept { return motions_; }
    [[nodiscard]] const ScriptNews<N>& news() const noexcept { return news_; }
    [[nodiscard]] ScriptNews<N>& news() noexcept { return news_; }

    [[nodiscard]] Shot<N> shot(u32 slot) const noexcept { return read(slot); }
    /// The same in line, so that what the caller leaves unread costs nothing.
    [[nodiscard]] SALVO_INLINE Shot<N> read(u32 slot) const noexcept {
        Shot<N> shot = columns_.read(slot);
        shot.vel = vel(slot);
        return shot;
    }
    /// Whether every shot is straight, and has its slot as its row.
    [[nodiscard]] bool is_in_slot_order() const noexcept {
        return !columns_.table(MotionKind::straight).is_packed() && motions_.unused();
    }
    [[nodiscard]] ShotState<N> whole_shot(u32 slot) const noexcept;
    [[nodiscard]] bool has_motion(u32 slot) const noexcept { return columns_.records[slot].has_motion; }
    /// For a shot that has a motion.
    [[nodiscard]] SALVO_INLINE MotionState<N> state(u32 slot) const noexcept {
        const auto [table, row] = columns_.place(slot);
        return state_in(table, row);
    }
    [[nodiscard]] SALVO_INLINE Vec<N> vel(u32 slot) const noexcept {
        if (!has_motion(slot)) return columns_.records[slot].vel;
        const auto [table, row] = columns_.place(slot);
        const Fine<N> own = vel_in(table, row);
        return whole(motions_.may_be_rare() ? plus(own, fine(motions_.rules(slot).given.drift)) : own);
    }
    /// With the drift.
    [[nodiscard]] SALVO_INLINE Fine<N> fine_vel(u32 slot) const noexcept {
        if (!has_motion(slot)) return fine(columns_.records[slot].vel);
        return motions_.may_be_rare() ? motions_.rules(slot).velocity(state(slot)) : state(slot).vel;
    }
    [[nodiscard]] Fine<N> fine_pos(u32 slot) const noexcept {
        return has_motion(slot) ? state(slot).pos : fine(columns_.pos(slot));
    }
    [[nodiscard]] std::optional<Motion<N>> motion(u32 slot) const noexcept;
    /// The unit vector along which it points.
    [[nodiscard]] Fine<N> heading(u32 slot) const noexcept;
    /// Whether it is waiting out a delay.
    [[nodiscard]] bool harmless(u32 slot) const noexcept {
        return has_motion(slot) && motions_.counters(slot).harmless();
    }
    [[nodiscard]] u32 bounces(u32 slot) const noexcept {
        return has_motion(slot) ? motions_.counters(slot).bounces : 0;
    }
    /// While this stays the same, so does every shot. Freeing one is not counted as an edit, but shows in the size.
    [[nodiscard]] SALVO_INLINE std::pair<const void*, u64> edition() const noexcept {
        return {ids_.generations(), u64{edits_} << 32 | ids_.size()};
    }

    /// Starts fetching what is kept of a shot by its slot. See `ShotColumns::fetch_row` for the rest.
    SALVO_INLINE void fetch(u32 slot) const noexcept {
        columns_.fetch(slot);
        prefetch(ids_.generations() + slot);
        motions_.fetch(slot);
    }

    /// Starts fetching all that a step reads, in a pool with no motions. There a shot's row is its slot.
    SALVO_INLINE void fetch_straight(u32 slot) const noexcept {
        fetch_lines(columns_.tables[0].tracks[slot / group_size]);
        prefetch(&columns_.tables[0].halves[slot / group_size]);
        prefetch(&columns_.records[slot]);
        prefetch(&columns_.tags[slot]);
        prefetch(ids_.generations() + slot);
    }

    // Editing.

    /// Takes a slot for `shot`. There must be a free one.
    SALVO_INLINE ShotId add(const Shot<N>& shot) noexcept { return add(take_slot(), shot, MotionKind::straight); }

    /// The same, for a shot with a motion that a game has made up, which may leave out its count of bounces.
    ShotId add(const Shot<N>& shot, const Motion<N>& motion) noexcept;
    /// The same with this very state, which must round to the shot's `pos`.
    ShotId add(const Shot<N>& shot, const Motion<N>& motion, const MotionState<N>& state) noexcept;

    /// Whether `add_like` can copy a shot that has only just been added.
    [[nodiscard]] SALVO_INLINE bool can_add_like(u32 model) const noexcept {
        return !ids_.full() && !columns_.is_laser(model);
    }
    /// Adds the next shot of a volley, which differs from `model` only in its velocity.
    SALVO_INLINE u32 add_like(u32 model, Vec<N> vel) noexcept {
        const u32 slot = take_slot();
        const auto [table, model_row] = columns_.place(model);
        const u32 row = table.take(slot);
        columns_.set_place(slot, table.kind(), row);
        columns_.write_like(slot, {table, row}, model, model_row, vel);
        mark(slot);
        return slot;
    }
    /// The same with a motion, which differs only in its `vel` and `heading`.
    void add_like(u32 model, Vec<N> vel, const Motion<N>& motion) noexcept;

    SALVO_INLINE void release(u32 slot) noexcept {
        const auto [table, row] = columns_.place(slot);
        table.release(row);
        has_motion(slot) ? motions_.remove(slot) : columns_.slow.remove(row);
        columns_.lasers.remove(slot);
        if (columns_.struck.holders().has(slot)) {
            columns_.struck.forget(slot);
            mark(slot);
        }
        ids_.release(slot);
    }

    /// Frees a shot that has expired or been struck at `pos`, which a script may want to hear of.
    SALVO_INLINE void kill(u32 slot, Vec<N> pos, bool struck = true) noexcept {
        if (columns_.records[slot].scripted) news_.add({ids_.id(slot), pos, false, struck});
        release(slot);
    }

    void release_all() noexcept;

    /// What `Shots::update` does. A position or velocity that changes loses its fraction.
    SALVO_NOINLINE void update(u32 slot, const Shot<N>& shot) noexcept;
    /// The same, for an edit that `only_relabels`. That has no bearing on a step, so the shot can sleep on.
    SALVO_INLINE void relabel(u32 slot, u32 tag, u32 pierce) noexcept {
        columns_.records[slot].pierce = pierce;
        set_tag(slot, tag);
    }

    /// Gives a shot a motion, or new rules for the one that it has.
    void set_motion(u32 slot, const Motion<N>& motion) noexcept;

    /// `set_motion`, for a motion that a game or a script has made up, which may leave out its count of bounces.
    void give_motion(u32 slot, Motion<N> motion) noexcept {
        const bool had_count = has_motion(slot) && is_bouncy(motions_.rules(slot).given);
        if (!had_count && !columns_.rare(slot).progress.spent) count_bounces(motion);
        set_motion(slot, motion);
    }

    /// Gives a shot that has no motion this very state, which must round to the shot's `pos`.
    void add_motion(u32 slot, const Motion<N>& motion, const MotionState<N>& state, bool waited = false) noexcept;

    /// Gives a shot another velocity if it has a motion, and leaves it its rules.
    SALVO_INLINE void set_velocity(u32 slot, const Fine<N>& vel, const Fine<N>& if_still) noexcept {
        if (!has_motion(slot)) return;
        if (motions_.rules(slot).kind != MotionKind::falling || !is_safe(vel)) wake(slot);
        edit_motion(slot, [&](MotionState<N>& state, const MotionRules<N>& rules) {
            rules.set_velocity(state, vel, if_still);
        });
    }

    /// Has a shot fly along the heading `way`, at this speed apart from its drift.
    SALVO_INLINE void set_course(u32 slot, const Fine<N>& way, i64 speed) noexcept {
        if (!has_motion(slot)) {
            columns_.records[slot].vel = whole(along(way, speed));
            return wake(slot);
        }
        if (!is_safe(speed)) wake(slot);
        edit_motion(slot, [&](MotionState<N>& state, const MotionRules<N>& rules) {
            state.set_course(way, speed, rules.steered);
        });
    }

    /// Puts a shot at `pos`. If it is `swept`, its next step begins where it was.
    void place(u32 slot, const Fine<N>& pos, bool swept) noexcept;

    /// Takes away a shot's motion, and with it the fractions of its position and velocity.
    void drop_motion(u32 slot) noexcept {
        columns_.records[slot].vel = vel(slot);
        columns_.records[slot].has_motion = false;
        motions_.remove(slot);
        columns_.refile(slot, MotionKind::straight);
        wake(slot);
    }

    void set_pace(u32 slot, Fixed pace) noexcept {
        if (columns_.rare(slot).given.pace == stored_pace(pace)) return;
        settle(slot);
        columns_.make_rare(slot).given.pace = stored_pace(pace);
        news_.may_be_paced |= columns_.records[slot].scripted;
        wake(slot);
    }

    void set_stage_time(u32 slot, const StageTime& time) noexcept {
        if (columns_.rare(slot).progress.stages == time) return;
        settle(slot);
        columns_.make_rare(slot).progress.stages = time;
        news_.may_be_paced |= columns_.records[slot].scripted && time.around != Fixed{1};
        wake(slot);
    }

    void set_progress(u32 slot, const Progress& progress) noexcept {
        if (columns_.rare(slot).progress == progress) return;
        settle(slot);
        columns_.make_rare(slot).progress = progress;
        wake(slot);
    }

    void set_scripted(u32 slot, bool scripted) noexcept {
        settle(slot);
        columns_.records[slot].scripted = scripted;
        news_.may_be_scripted |= scripted;
        if (const StageTime& time = columns_.rare(slot).progress.stages; !scripted && time.lead)
            set_stage_time(slot, {time.pace, {}, time.around});
        mark(slot);
    }

    void set_layers(u32 slot, u32 layers) noexcept {
        Shot<N> changed = shot(slot);
        changed.layers = layers;
        overwrite(slot, changed, columns_.prev(slot));
    }

    /// Allows trails of this length, which is at most `longest_trail`.
    void allow_trail(u32 length) {
        if (length <= options_.trail) return;
        Options wider = options_;
        wider.trail = std::bit_ceil(length);
        columns_.lasers.widen(ids_.capacity(), wider);
        options_ = wider;
    }

    void forget(u32 slot) noexcept {
        columns_.struck.forget(slot);
        wake(slot);
    }

    /// Gives a shot its Values or its Styling. It needs `Options::motion`.
    void set_marking(u32 slot, const auto& marking) noexcept {
        columns_.make_rare(slot);
        columns_.extras.set(slot, marking);
        mark(slot);
    }

    /// Lays a trail through these points, which must be fewer than its length.
    void lay_trail(u32 slot, std::span<const Vec<N>> points) noexcept {
        columns_.lasers.load(slot, 0, {}, points);
        columns_.measure(slot, columns_.pos(slot));
        wake(slot);
    }

    SALVO_INLINE void set_tag(u32 slot, u32 tag) noexcept {
        columns_.set_tag(slot, tag);
        mark(slot);
    }

    void spend_pierce(u32 slot) noexcept {
        --columns_.records[slot].pierce;
        mark(slot);
    }

    /// Adds to the memory of a shot that has one, and does nothing to any other. A `wait` above 0 stands for its
    /// `rehit`.
    void remember(u32 slot, Key key, u32 wait = 0) {
        if (!columns_.remembers(slot)) return;
        const u32 rehit = columns_.extras.rare(slot).given.rehit;
        columns_.struck.remember(slot, key, rehit != 0 && wait != 0 ? wait : rehit);
        rehit != 0 ? wake(slot) : mark(slot);
    }

    /// Has the straight shots leave slot order too. Its sprites are then in the order of the tables. It needs
    /// `Options::motion`.
    void pack() noexcept { columns_.table(MotionKind::straight).pack(columns_.tags.data(), ids_.capacity()); }

private:
    friend class Stepper<N>;
    friend class ShotMover<N>;
    friend class Bouncer<N>;
    friend class PoolLoader<N>;
    friend class Rest<N>;
    friend class SpeedSetter<N>;

    /// Marks a slot as changed, so that the next copy takes all of it and not just what every step changes.
    SALVO_INLINE void mark(u32 slot) noexcept {
        changes_.mark(slot / group_size);
        ++edits_;
    }

    /// Call it before an edit reads or writes a shot's expiry or phase.
    SALVO_INLINE void settle(u32 slot) noexcept {
        if (!columns_.is_slow(slot)) return;
        columns_.settle(slot);
        wake(slot);
    }

    /// Has the next step apply the whole rule to a shot that has been edited.
    SALVO_INLINE void wake(u32 slot) noexcept {
        columns_.wake_at(slot, columns_.now);
        mark(slot);
    }

    SALVO_INLINE u32 take_slot() noexcept {
        const u32 slot = ids_.take();
        if (slot >= known_) [[unlikely]]
            open_slots();
        return slot;
    }

    SALVO_INLINE ShotId add(u32 slot, const Shot<N>& shot, MotionKind kind) noexcept {
        const u32 row = columns_.table(kind).take(slot);
        columns_.set_place(slot, kind, row);
        columns_.write(slot, {columns_.table(kind), row}, shot, shot.pos);
        if (options_.ages) columns_.births[slot] = columns_.now;
        mark(slot);
        return ids_.id(slot);
    }

    /// Writes the motion of a shot that is in the table of its kind. It skips its first general step if it can.
    SALVO_INLINE void start_motion(u32 slot, const MotionRules<N>& rules, const MotionState<N>& state) noexcept {
        const auto [table, row] = columns_.place(slot);
        write_rules(table, row, rules);
        put_state(table, row, state);
        bool is_usual = !motions_.counters(slot).harmless();
        if (columns_.records[slot].has_extra) {
            const Extra<N>& extra = columns_.extras[slot];
            const Rare<N>& rare = columns_.extras.rare(slot);
            is_usual &= !extra.laser && !extra.armed &&
                        (!extra.rare || (rare.progress == Progress{} && rare.given.pace == Fixed{1} &&
                                         rare.given.muzzle == Vec<N>{} && !columns_.counts_down(slot)));
        }
        const u32 sleep = is_usual ? lesser(columns_.life(slot), longest_flight(rules, state)) : 0;
        table.wake_times[row] = static_cast<WakeTime>(columns_.now + sleep);
    }

    /// Calls `change(state, rules)`. The caller must wake the shot, unless the state stays safe for the lanes.
    SALVO_INLINE void edit_motion(u32 slot, auto change) noexcept {
        const auto [table, row] = columns_.place(slot);
        MotionState<N> state = state_in(table, row);
        change(state, motions_.rules(slot));
        put_state(table, row, state);
        ++edits_;
    }

    /// Writes a live shot again, and leaves it its motion, its keys and its progress.
    void overwrite(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept;
    /// Stamps the slots that the id pool has just opened.
    SALVO_COLD void open_slots() noexcept;
    void zero_slots() noexcept {
        columns_.tags.zero(zeroed_, known_ - zeroed_);
        columns_.records.zero(zeroed_, known_ - zeroed_);
        zeroed_ = known_;
    }

    Options options_;
    OptionalCode<N> code_;
    IdPool ids_;
    ShotColumns<N> columns_;
    Motions<N> motions_;
    ScriptNews<N> news_;
    RestingPlace<N> rest_;
    SlotSet spare_set_;
    u32 edits_ = 0;         ///< See `edition`.
    u32 zeroed_ = 0;        ///< The slots whose tags and records have values, even if they were never live.
    ChangeStamps changes_;  ///< For each group of slots.
    u32 known_ = 0;         ///< The slots that have a stamp.
};

template <std::size_t N>
PoolState<N>::PoolState(u32 capacity, Options options, const OptionalCode<N>& code)
    : options_(options), code_(code), ids_(capacity), columns_(capacity, options),
      motions_(options.motion ? capacity : 0), news_(options.motion ? capacity : 0), spare_set_(capacity),
      changes_(blocks_for(capacity) * groups_a_block) {}

template <std::size_t N>
PoolState<N>::PoolState(PoolState&&) noexcept = default;
template <std::size_t N>
PoolState<N>& PoolState<N>::operator=(PoolState&&) noexcept = default;
template <std::size_t N>
PoolState<N>::~PoolState() = default;

template <std::size_t N>
void PoolState<N>::copy_from(const PoolState& other) {
    ids_.copy_from(other.ids_);
    known_ = other.known_;
    if (known_ > zeroed_) zero_slots();
    columns_.copy_from(other.columns_);
    motions_.copy_from(other.motions_);
    news_.copy_from(other.news_);
    rest_ = other.rest_;
    ++edits_;
    changes_.copy_from(other.changes_, [&](u32 group) {
        columns_.copy_group(other.columns_, group);
        if (options_.motion) motions_.copy_group(other.motions_, group * group_size);
    });
}

template <std::size_t N>
bool PoolState<N>::equals(const PoolState& other) const noexcept {
    if (options_ != other.options_ || ids_ != other.ids_ || !news_.equals(other.news_)) return false;
    for (u32 slot = ids_.live().first_from(0); slot != SlotSet::none; slot = ids_.live().first_from(slot + 1))
        if (whole_shot(slot) != other.whole_shot(slot)) return false;
    return true;
}

template <std::size_t N>
ShotState<N> PoolState<N>::whole_shot(u32 slot) const noexcept {
    ShotState<N> all{shot(slot), columns_.prev(slot), History<N>::of(columns_, slot)};
    all.keys = columns_.struck[slot].keys;
    if (!has_motion(slot)) return all;
    all.motion = motions_.motion(slot);
    all.flight = state(slot);
    all.waited = motions_.counters(slot).waited;
    return all;
}

template <std::size_t N>
std::optional<Motion<N>> PoolState<N>::motion(u32 slot) const noexcept {
    if (!has_motion(slot)) return std::nullopt;
    Motion<N> all = motions_.motion(slot);
    all.vel = as_fixed(fine_vel(slot));
    all.heading = coarse(heading(slot));
    return all;
}

template <std::size_t N>
Fine<N> PoolState<N>::heading(u32 slot) const noexcept {
    return has_motion(slot) ? state(slot).pointing() : heading_of(widened<i64, N>(columns_.records[slot].vel));
}

template <std::size_t N>
void PoolState<N>::release_all() noexcept {
    ids_.live().each([&](u32 slot) { mark(slot); });
    ids_.release_all();
    const bool was_packed = columns_.table(MotionKind::straight).is_packed();
    for (ShotTable<N>& table : columns_.tables) table.clear();
    if (was_packed) pack();
    columns_.extras.clear();
    columns_.lasers.clear();
    columns_.struck.clear();
    columns_.slow.clear();
    motions_.clear();
}

template <std::size_t N>
void PoolState<N>::update(u32 slot, const Shot<N>& shot) noexcept {
    const auto replace = [&](Shot<N>& kept) { kept = shot; };
    if (Shot<N> old = read(slot); only_relabels(replace, old)) return relabel(slot, shot.tag, shot.pierce);
    const Vec<N> prev = shot.pos == columns_.pos(slot) ? columns_.prev(slot) : shot.pos;
    if (shot.pos != columns_.pos(slot)) columns_.lasers.drop_trail(slot);
    if (has_motion(slot)) {
        edit_motion(slot, [&](MotionState<N>& state, const MotionRules<N>& rules) {
            if (shot.pos != whole(state.pos)) state.pos = fine(shot.pos);
            if (shot.vel != whole(rules.velocity(state))) rules.set_velocity(state, fine(shot.vel), state.pointing());
        });
    }
    overwrite(slot, shot, prev);
}

template <std::size_t N>
ShotId PoolState<N>::add(const Shot<N>& shot, const Motion<N>& motion) noexcept {
    const u32 slot = take_slot();
    const MotionRules<N>& rules = motions_.add(slot, motion);
    if (motion.bounces == 0 && is_bouncy(motion)) motions_.counters(slot).bounces = UINT32_MAX;
    const ShotId id = add(slot, shot, rules.kind);
    start_motion(slot, rules, MotionState<N>::launched(shot.pos, shot.vel, motion, rules.steered));
    return id;
}

template <std::size_t N>
ShotId PoolState<N>::add(const Shot<N>& shot, const Motion<N>& motion, const MotionState<N>& state) noexcept {
    const u32 slot = take_slot();
    const MotionRules<N>& rules = motions_.add(slot, motion);
    const ShotId id = add(slot, shot, rules.kind);
    start_motion(slot, rules, state);
    return id;
}

template <std::size_t N>
void PoolState<N>::add_like(u32 model, Vec<N> vel, const Motion<N>& motion) noexcept {
    const u32 slot = add_like(model, vel);
    const MotionRules<N>& rules = motions_.add_like(slot, model);
    const MotionState<N> state = MotionState<N>::launched(columns_.pos(model), vel, motion, rules.steered);
    const auto [table, row] = columns_.place(slot);
    write_rules(table, row, rules);
    put_state(table, row, state);
    if (longest_flight(rules, state) == 0) wake(slot);
}

template <std::size_t N>
void PoolState<N>::add_motion(u32 slot, const Motion<N>& motion, const MotionState<N>& state, bool waited) noexcept {
    settle(slot);
    const MotionRules<N>& rules = motions_.add(slot, motion, waited);
    columns_.records[slot].has_motion = true;
    columns_.refile(slot, rules.kind);
    start_motion(slot, rules, state);
    mark(slot);
}

template <std::size_t N>
void PoolState<N>::set_motion(u32 slot, const Motion<N>& motion) noexcept {
    if (!has_motion(slot))
        return add_motion(slot, motion,
                          MotionState<N>::launched(columns_.pos(slot), vel(slot), motion, is_steered(motion)));
    const MotionRules<N>& old = motions_.rules(slot);
    const Vec<N> drift = old.given.drift;
    const bool was_steered = old.steered;
    MotionState<N> now = state(slot);
    motions_.set(slot, motion);
    const MotionRules<N>& rules = motions_.rules(slot);
    now.adopt(motion, drift, was_steered, rules.steered);
    if (rules.kind != columns_.place(slot).table.kind()) columns_.refile(slot, rules.kind);
    start_motion(slot, rules, now);
    columns_.place(slot).table.mark(columns_.place(slot).row);
    mark(slot);
}

template <std::size_t N>
void PoolState<N>::place(u32 slot, const Fine<N>& pos, bool swept) noexcept {
    Shot<N> moved = shot(slot);
    if (has_motion(slot))
        edit_motion(slot, [&](MotionState<N>& state, const MotionRules<N>& /*rules*/) { state.pos = pos; });
    const Vec<N> from = std::exchange(moved.pos, whole(pos));
    if (from == moved.pos) return;
    moved.muzzle = swept && !moved.beam ? moved.muzzle + (moved.pos - from) : Vec<N>{};
    if (!swept) columns_.lasers.jump(slot, moved.pos - from);
    overwrite(slot, moved, moved.pos);
    if (moved.muzzle != Vec<N>{}) columns_.make_rare(slot).progress.carried = true;
}

template <std::size_t N>
void PoolState<N>::overwrite(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept {
    settle(slot);
    const Record<N> old = columns_.records[slot];
    const Rare<N> before = columns_.rare(slot);
    if (!is_laser(shot)) columns_.lasers.remove(slot);
    columns_.write(slot, shot, prev);
    columns_.records[slot].scripted = old.scripted;
    news_.may_be_paced |= old.scripted && shot.pace != Fixed{1};
    columns_.keep_progress(slot, before);
    wake(slot);
}

template <std::size_t N>
void PoolState<N>::open_slots() noexcept {
    for (; known_ < ids_.opened(); known_ += group_size) changes_.use(known_ / group_size);
    if (known_ > zeroed_) zero_slots();
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class PoolState<2>;
SALVO_INSTANTIATE template class PoolState<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
