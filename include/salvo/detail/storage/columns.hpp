// Every field of every shot, apart from its motion's rules. What each pass reads is in tables, and what only an event
// needs is kept by slot.
#pragma once

#include "extras.hpp"
#include "lasers.hpp"
#include "slow_rows.hpp"
#include "strike_memory.hpp"
#include "table.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The fields that only an event needs, kept together so that the event costs one cache miss.
template <std::size_t N>
struct Record {
    Vec<N> vel;  ///< Out of date if the shot has a motion.
    u32 expiry;  ///< The tick at which its life is 0, if it is mortal.
    u32 pierce;
    bool mortal;
    bool has_extra, has_motion;
    bool scripted = false;  ///< Whether a pattern still drives it. See script_news.hpp.
};

/// A shot's row, and its table.
template <class Table>
struct RowIn {
    Table& table;
    u32 row;
};

/// Plain memory, with the clock that gives tracks and lives their meaning.
template <std::size_t N>
struct ShotColumns {
    static constexpr u32 kind_room = 8;

    std::array<ShotTable<N>, motion_kinds> tables;  ///< Only the first has any memory, unless there may be motions.
    Buffer<u32> rows;  ///< Each shot's row, above the kind of its table. It too has memory only with `Options::motion`.
    Buffer<Record<N>> records;
    Buffer<u32> tags;    ///< Apart from the records, since `draw` may read them all.
    Buffer<u32> births;  ///< The tick at which each was spawned. It has memory only with `Options::ages`.
    Extras<N> extras;
    Lasers<N> lasers;
    StrikeMemory struck;
    SlowRows<N> slow;                ///< Their expiry and phase are behind, until they `settle`.
    u32 now = 0;                     ///< The steps taken, modulo 2^32. Only differences from it mean anything.
    bool may_be_off_course = false;  ///< If not, the last step of each straight shot that is not slow was its velocity.

    ShotColumns() = default;
    ShotColumns(u32 capacity, Options options)
        : rows(options.motion ? blocks_for(capacity) * block_size : 0), records(blocks_for(capacity) * block_size),
          tags(blocks_for(capacity) * block_size), births(options.ages ? blocks_for(capacity) * block_size : 0),
          extras(capacity, options.motion), lasers(capacity, options), struck(capacity, options.keys), slow(capacity) {
        for (std::size_t kind = 0; kind < (options.motion ? motion_kinds : 1); ++kind)
            tables[kind] = ShotTable<N>(capacity, static_cast<MotionKind>(kind), options.motion);
    }

    /// Copies what any step may change, from columns of the same capacity and options. The rest is in `copy_group`.
    void copy_from(const ShotColumns& other) noexcept {
        for (std::size_t kind = 0; kind < motion_kinds; ++kind) tables[kind].copy_from(other.tables[kind]);
        extras.copy_from(other.extras);
        lasers.copy_from(other.lasers);
        struck.copy_from(other.struck);
        slow.copy_from(other.slow);
        now = other.now;
        may_be_off_course = other.may_be_off_course;
    }

    /// Copies what only an event changes, for a group of slots. Those of dead shots are copied too, so that a death
    /// need not count as a change.
    SALVO_INLINE void copy_group(const ShotColumns& other, u32 group) {
        const u32 first = group * group_size;
        if (!tables[0].is_packed()) tables[0].halves[group] = other.tables[0].halves[group];
        if (rows.data() != nullptr) rows.copy_from(other.rows, first, group_size);
        records.copy_from(other.records, first, group_size);
        tags.copy_from(other.tags, first, group_size);
        if (births.data() != nullptr) births.copy_from(other.births, first, group_size);
        extras.copy_slots(other.extras, first, group_size, [&](u32 slot) { return other.records[slot].has_extra; });
        const u64 holders = other.struck.holders().in_block(first / block_size) >> first % block_size;
        for (const u32 i : SetBits{holders & first_bits(group_size)}) struck.copy_slot(other.struck, first + i);
    }

    [[nodiscard]] ShotTable<N>& table(MotionKind kind) noexcept { return tables[static_cast<u8>(kind)]; }
    [[nodiscard]] const ShotTable<N>& table(MotionKind kind) const noexcept { return tables[static_cast<u8>(kind)]; }
    [[nodiscard]] std::span<ShotTable<N>> moving_tables() noexcept { return std::span(tables).subspan(1); }
    [[nodiscard]] std::span<const ShotTable<N>> moving_tables() const noexcept { return std::span(tables).subspan(1); }

    [[nodiscard]] SALVO_INLINE RowIn<const ShotTable<N>> place(u32 slot) const noexcept {
        const u32 entry = entry_of(slot);
        return {tables[entry % kind_room], entry / kind_room};
    }
    [[nodiscard]] SALVO_INLINE RowIn<ShotTable<N>> place(u32 slot) noexcept {
        const u32 entry = entry_of(slot);
        return {tables[entry % kind_room], entry / kind_room};
    }
    /// `place`, for a shot that is known to be straight.
    [[nodiscard]] SALVO_INLINE RowIn<ShotTable<N>> straight_place(u32 slot) noexcept {
        return {tables[0], tables[0].is_packed() ? rows[slot] / kind_room : slot};
    }
    SALVO_INLINE void set_place(u32 slot, MotionKind kind, u32 row) noexcept {
        if (rows.data() != nullptr) rows[slot] = row * kind_room + static_cast<u8>(kind);
    }

    /// Moves a shot to the table of another kind.
    SALVO_NOINLINE void refile(u32 slot, MotionKind kind) noexcept {
        const auto [old, old_row] = place(slot);
        const u32 row = table(kind).take(slot);
        table(kind).take_over(row, old, old_row);
        old.release(old_row);
        set_place(slot, kind, row);
        set_tag(slot, tags[slot]);
    }

    [[nodiscard]] SALVO_INLINE Vec<N> pos(u32 slot) const noexcept {
        const auto [in, row] = place(slot);
        return in.tracks[row / group_size].pos(row, now);
    }
    [[nodiscard]] SALVO_INLINE Vec<N> prev(u32 slot) const noexcept {
        const auto [in, row] = place(slot);
        return in.tracks[row / group_size].prev(row, now);
    }
    [[nodiscard]] SALVO_INLINE Vec<N> half(u32 slot) const noexcept {
        const auto [in, row] = place(slot);
        return in.halves[row / group_size].get(row);
    }
    [[nodiscard]] SALVO_INLINE Path<N> path(u32 slot) const noexcept { return {prev(slot), pos(slot), half(slot)}; }

    /// See `Tracks::set_step`.
    SALVO_INLINE void set_step(u32 slot, Vec<N> from, Vec<N> to, u32 tick) noexcept {
        const auto [in, row] = place(slot);
        in.tracks[row / group_size].set_step(row, from, to, tick);
        in.mark(row);
    }
    /// `tick` is at most `longest_sleep` after the tick at which the next step starts.
    SALVO_INLINE void wake_at(u32 slot, u32 tick) noexcept {
        const auto [in, row] = place(slot);
        in.wake_times[row] = static_cast<WakeTime>(tick);
        if (in.kind() != MotionKind::straight) return in.resting.set(row, false);
        in.mark(row);
        may_be_off_course = true;
    }
    SALVO_INLINE void set_tag(u32 slot, u32 tag) noexcept {
        const auto [in, row] = place(slot);
        tags[slot] = tag;
        if (in.is_packed()) in.tags[row] = tag;
        in.mark(row);
    }

    [[nodiscard]] u32 layers(u32 slot) const noexcept {
        return records[slot].has_extra ? extras[slot].layers : all_layers;
    }
    [[nodiscard]] bool remembers(u32 slot) const noexcept { return records[slot].has_extra && extras[slot].remembers; }
    /// Whether it has keys that it is waiting to forget.
    [[nodiscard]] bool counts_down(u32 slot) const noexcept {
        return struck.holders().has(slot) && rare(slot).given.rehit != 0;
    }
    /// At least as many as the bodies that it can meet and go on. Those that it remembers cost it no pierce.
    [[nodiscard]] u32 bodies_it_can_pass(u32 slot) const noexcept {
        const u32 pierce = records[slot].pierce;
        return remembers(slot) && (pierce != 0 || struck.holders().has(slot)) ? UINT32_MAX : pierce;
    }

    [[nodiscard]] bool is_laser(u32 slot) const noexcept { return records[slot].has_extra && extras[slot].laser; }
    [[nodiscard]] bool is_beam(u32 slot) const noexcept { return is_laser(slot) && lasers[slot].beam; }
    [[nodiscard]] bool is_rare(u32 slot) const noexcept { return records[slot].has_extra && extras[slot].rare; }
    [[nodiscard]] const Rare<N>& rare(u32 slot) const noexcept {
        return records[slot].has_extra ? extras.rare(slot) : nothing_rare<N>;
    }
    [[nodiscard]] u32 age(u32 slot) const noexcept { return births.data() != nullptr ? now - births[slot] : 0; }

    [[nodiscard]] Values values(u32 slot) const noexcept {
        return rare(slot).has_values ? extras.values(slot) : Values{};
    }
    [[nodiscard]] Styling styling(u32 slot) const noexcept {
        return rare(slot).has_styling ? extras.styling(slot) : Styling{};
    }

    /// The moves that a shot has left, or UINT32_MAX if there is no limit.
    [[nodiscard]] SALVO_INLINE u32 life(u32 slot) const noexcept {
        return records[slot].mortal ? records[slot].expiry - now + (slow.unused() ? 0 : slept(slot).lag) : UINT32_MAX;
    }

    [[nodiscard]] SALVO_NOINLINE Slept slept(u32 slot) const noexcept {
        return is_slow(slot) ? slow.slept(place(slot).row, now) : Slept{rare(slot).progress.phase, 0};
    }

    /// Brings a shot's expiry and phase up to date, and takes it out of the slow rows. The caller must wake it.
    SALVO_NOINLINE void settle(u32 slot) noexcept {
        const Slept time = slept(slot);
        records[slot].expiry += time.lag;
        extras.make_rare(slot).progress.phase = time.phase;
        slow.remove(place(slot).row);
    }
    [[nodiscard]] SALVO_INLINE bool is_slow(u32 slot) const noexcept {
        return !slow.unused() && !records[slot].has_motion && slow.members().has(place(slot).row);
    }

    [[nodiscard]] SALVO_INLINE Shot<N> read(u32 slot) const noexcept {
        const Record<N>& record = records[slot];
        Shot<N> shot{.pos = pos(slot),
                     .vel = record.vel,
                     .half = half(slot),
                     .life = record.mortal ? std::optional(life(slot)) : std::nullopt,
                     .pierce = record.pierce,
                     .tag = tags[slot]};
        if (record.has_extra) read_extra(slot, shot);
        return shot;
    }

    SALVO_INLINE void read_extra(u32 slot, Shot<N>& shot) const noexcept {
        extras.read(slot, now, shot);
        if (!extras[slot].laser) return;
        shot.trail = lasers[slot].trail;
        shot.beam = lasers[slot].beam;
    }

    /// Writes a shot that came from `prev` into the row that it has. It is due at once.
    SALVO_INLINE void write(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept {
        write(slot, place(slot), shot, prev);
    }
    SALVO_INLINE void write(u32 slot, RowIn<ShotTable<N>> where, const Shot<N>& shot, Vec<N> prev) noexcept {
        const auto [in, row] = where;
        in.tracks[row / group_size].set_step(row, prev, shot.pos, now);
        in.wake_times[row] = static_cast<WakeTime>(now);
        may_be_off_course = true;
        if (in.is_packed()) in.tags[row] = shot.tag;
        in.mark(row);
        records[slot] = {shot.vel, now + shot.life.value_or(0),      shot.pierce, shot.life.has_value(),
                         false,    in.kind() != MotionKind::straight};
        tags[slot] = shot.tag;
        if (has_extras(shot))
            write_extra(slot, shot);
        else
            in.set_half(row, shot.half);
    }

    /// Writes a new shot into the row that it has, as a copy of a new one that is no laser, but for its velocity.
    SALVO_INLINE void write_like(u32 slot, RowIn<ShotTable<N>> where, u32 model, u32 model_row, Vec<N> vel) noexcept {
        const auto [in, row] = where;
        in.take_over(row, in, model_row);
        if (in.is_packed()) in.tags[row] = tags[model];
        in.mark(row);
        records[slot] = records[model];
        records[slot].vel = vel;
        tags[slot] = tags[model];
        if (births.data() != nullptr) births[slot] = now;
        if (records[model].has_extra) extras.write_like(slot, model);
    }

    void write_extra(u32 slot, const Shot<N>& shot) noexcept {
        extras.write(slot, shot, now);
        if (detail::is_laser(shot)) lasers.write(slot, shot);
        measure(slot, shot.pos);
        records[slot].has_extra = true;
    }

    /// Gives a shot's Rare for writing, and makes one if it has none.
    SALVO_NOINLINE Rare<N>& make_rare(u32 slot) noexcept {
        if (!records[slot].has_extra) write_extra(slot, read(slot));
        return extras.make_rare(slot);
    }

    /// Call it after a `write` over a live shot. It restores as much of the shot's progress as still applies.
    void keep_progress(u32 slot, const Rare<N>& before) noexcept {
        const auto& given = rare(slot).given;
        if (!remembers(slot)) struck.forget(slot);
        if (given.rehit != 0 && before.given.rehit == 0)
            for (std::size_t i = 0; i < struck[slot].keys.size(); ++i) struck.set_wait(slot, i, given.rehit);
        Progress kept = before.progress;
        kept.bounced &= given.owner == before.given.owner;
        if (kept == Progress{} && !before.has_values && !before.has_styling) return;
        Rare<N>& after = make_rare(slot);
        after = {after.given, kept, before.has_values, before.has_styling};
    }

    /// Works out the half of a shot that has an Extra, for when its centre is at `center`. A long shot may point any
    /// way.
    void measure(u32 slot, Vec<N> center) noexcept {
        const Extra<N>& extra = extras[slot];
        const i64 along = extra.laser && lasers[slot].beam ? 0 : (i64{extra.length} + 1) / 2;
        const Axes<i64, N> laser = extra.laser ? lasers.reach(slot, center) : Axes<i64, N>{};
        const auto [in, row] = place(slot);
        in.mark(row);
        in.set_half(row, make_vec<N>([&](std::size_t k) {
                        // A half of 0 is one unit wide, and that unit lies beyond the end of the line.
                        const i64 line = along + (along != 0 && extra.half[k] == 0 && extra.radius == 0);
                        return saturate(greater(line, laser[k]) + extra.half[k] + extra.radius);
                    }));
    }

    /// Does to one shot what advancing the clock does to them all.
    void pass_tick(u32 slot) noexcept {
        const auto [in, row] = place(slot);
        const Tracks<N>& group = in.tracks[row / group_size];
        set_step(slot, group.prev(row, now + 1), group.pos(row, now + 1), now);
        --records[slot].expiry;
        if (records[slot].has_extra) --extras[slot].alarm;
        if (births.data() != nullptr) --births[slot];
    }

    /// Starts fetching what is kept of a shot by its slot, such as which row it has.
    SALVO_INLINE void fetch(u32 slot) const noexcept {
        if (rows.data() != nullptr) prefetch(&rows[slot]);
        if (births.data() != nullptr) prefetch(&births[slot]);
        prefetch(&records[slot]);
        prefetch(&tags[slot]);
        extras.fetch(slot);
        struck.fetch(slot);
    }
    /// Starts fetching its row. It has to wait for `fetch`, so call it a little later.
    SALVO_INLINE void fetch_row(u32 slot) const noexcept {
        const auto [in, row] = place(slot);
        fetch_lines(in.tracks[row / group_size]);
        prefetch(&in.halves[row / group_size]);
        if (!is_steered(in.kind())) return;
        fetch_lines(in.states[row / group_size].heading);
        prefetch(in.states[row / group_size].speed);
    }

private:
    [[nodiscard]] SALVO_INLINE u32 entry_of(u32 slot) const noexcept {
        return rows.data() != nullptr ? rows[slot] : slot * kind_room;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
