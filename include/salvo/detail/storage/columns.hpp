// The columns that hold every field of every shot, apart from its motion.
#pragma once

#include "extras.hpp"
#include "lasers.hpp"
#include "strike_memory.hpp"
#include "tracks.hpp"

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

/// Plain memory, with the clock that gives tracks and lives their meaning. It does not know which slots are live.
template <std::size_t N>
struct ShotColumns {
    Buffer<Tracks<N>> tracks;
    Buffer<Columns<N>> halves;  ///< With the radius added, and all else that reaches out from the centre.
    Buffer<i32> widest;         ///< For each block, at least the largest of its halves.
    Buffer<Record<N>> records;
    Buffer<u32> tags;    ///< Apart from the records, since `draw` reads them all.
    Buffer<u32> births;  ///< The tick at which each was spawned. It has memory only with `Options::ages`.
    Extras<N> extras;
    Lasers<N> lasers;
    StrikeMemory struck;
    u32 now = 0;  ///< The steps taken, modulo 2^32. Only differences from it mean anything.

    ShotColumns() = default;
    ShotColumns(u32 capacity, Options options)
        : tracks((blocks_for(capacity) + blocks_ahead) * groups_a_block), halves(blocks_for(capacity) * groups_a_block),
          widest(blocks_for(capacity)), records(blocks_for(capacity) * block_size),
          tags(blocks_for(capacity) * block_size), births(options.ages ? blocks_for(capacity) * block_size : 0),
          extras(capacity), lasers(capacity, options), struck(capacity, options.keys) {}

    /// Copies what any step may change, from columns of the same capacity and options. The rest is in `copy_group`.
    void copy_from(const ShotColumns& other, const SlotSet& live) noexcept {
        live.each_run_of_blocks([&](u32 first, u32 count) {
            tracks.copy_from(other.tracks, first * groups_a_block, count * groups_a_block);
            widest.copy_from(other.widest, first, count);
        });
        extras.copy_from(other.extras);
        lasers.copy_from(other.lasers);
        struck.copy_from(other.struck);
        now = other.now;
    }

    /// Copies what only an event changes, for a group of slots of which these are live.
    SALVO_INLINE void copy_group(const ShotColumns& other, u32 group, u64 live) {
        const u32 first = group * group_size;
        halves[group] = other.halves[group];
        records.copy_from(other.records, first, group_size);
        tags.copy_from(other.tags, first, group_size);
        if (births.data() != nullptr) births.copy_from(other.births, first, group_size);
        if (other.extras.unused()) return;
        extras.copy_slots(other.extras, first, group_size);
        for (const u32 i : SetBits{live}) {
            if (other.records[first + i].has_extra) extras.copy_rest(other.extras, first + i);
            if (other.struck.holders().has(first + i)) struck.copy_slot(other.struck, first + i);
        }
    }

    /// Zeroes the columns that kernels read a whole block at a time.
    void zero(u32 first_block, u32 blocks) noexcept {
        tracks.zero(first_block * groups_a_block, blocks * groups_a_block);
        halves.zero(first_block * groups_a_block, blocks * groups_a_block);
        tags.zero(first_block * block_size, blocks * block_size);
        widest.zero(first_block, blocks);
    }

    [[nodiscard]] SALVO_INLINE Vec<N> pos(u32 slot) const noexcept { return tracks[slot / group_size].pos(slot, now); }
    [[nodiscard]] SALVO_INLINE Vec<N> prev(u32 slot) const noexcept {
        return tracks[slot / group_size].prev(slot, now);
    }
    [[nodiscard]] SALVO_INLINE Vec<N> half(u32 slot) const noexcept { return halves[slot / group_size].get(slot); }
    [[nodiscard]] SALVO_INLINE Path<N> path(u32 slot) const noexcept { return {prev(slot), pos(slot), half(slot)}; }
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

    /// The moves that a shot has left, or UINT32_MAX if there is no limit.
    [[nodiscard]] SALVO_INLINE u32 life(u32 slot) const noexcept {
        return records[slot].mortal ? records[slot].expiry - now : UINT32_MAX;
    }

    [[nodiscard]] Shot<N> read(u32 slot) const noexcept {
        const Record<N>& record = records[slot];
        Shot<N> shot{.pos = pos(slot),
                     .vel = record.vel,
                     .half = half(slot),
                     .life = record.mortal ? std::optional(record.expiry - now) : std::nullopt,
                     .pierce = record.pierce,
                     .tag = tags[slot]};
        if (record.has_extra) read_extra(slot, shot);
        return shot;
    }

    void read_extra(u32 slot, Shot<N>& shot) const noexcept {
        extras.read(slot, now, shot);
        if (!extras[slot].laser) return;
        shot.trail = lasers[slot].trail;
        shot.beam = lasers[slot].beam;
    }

    /// Writes a shot that came from `prev`, and that has no motion.
    SALVO_INLINE void write(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept {
        tracks[slot / group_size].set_step(slot, prev, shot.pos, now);
        records[slot] = {shot.vel, now + shot.life.value_or(0), shot.pierce, shot.life.has_value(), false, false};
        tags[slot] = shot.tag;
        write_half(slot, shot.half);
        if (has_extras(shot)) write_extra(slot, shot);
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
        if (kept != Progress{}) make_rare(slot).progress = kept;
    }

    /// Works out the half of a shot that has an Extra, for when its centre is at `center`. A long shot may point any
    /// way.
    void measure(u32 slot, Vec<N> center) noexcept {
        const Extra<N>& extra = extras[slot];
        const i64 along = extra.laser && lasers[slot].beam ? 0 : (i64{extra.length} + 1) / 2;
        const Axes<i64, N> laser = extra.laser ? lasers.reach(slot, center) : Axes<i64, N>{};
        write_half(slot, make_vec<N>([&](std::size_t k) {
                       // A half of 0 is one unit wide, and that unit lies beyond the end of the line.
                       const i64 line = along + (along != 0 && extra.half[k] == 0 && extra.radius == 0);
                       return saturate(greater(line, laser[k]) + extra.half[k] + extra.radius);
                   }));
    }

    /// Does to one shot what advancing the clock does to them all.
    void pass_tick(u32 slot) noexcept {
        Tracks<N>& group = tracks[slot / group_size];
        group.set_step(slot, group.prev(slot, now + 1), group.pos(slot, now + 1), now);
        --records[slot].expiry;
        if (records[slot].has_extra) --extras[slot].alarm;
        if (births.data() != nullptr) --births[slot];
    }

    /// Starts fetching a shot from memory.
    SALVO_INLINE void fetch(u32 slot) const noexcept {
        fetch_lines(tracks[slot / group_size]);
        prefetch(&records[slot]);
        prefetch(&halves[slot / group_size]);
        prefetch(&tags[slot]);
    }

private:
    SALVO_INLINE void write_half(u32 slot, Vec<N> size) noexcept {
        i32 most = widest[slot / block_size];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            halves[slot / group_size].axis[k][slot % group_size] = static_cast<u32>(greater(size[k], 0));
            most = greater(most, size[k]);
        }
        widest[slot / block_size] = most;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
