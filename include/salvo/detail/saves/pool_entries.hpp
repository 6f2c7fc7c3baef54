// The bytes of the live shots. A rollback game runs these loops many times a frame.
#pragma once

#include "bytes.hpp"
#include "pool_rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// There is an entry for each live shot. Entry i is the shot in slot i or, if that slot is free, the next of those
/// whose slots lie past the last entry. So a pool with few holes is copied as it lies, and only the holes are patched.
///
/// Entries go in groups of eight, like the pool's columns. A group is a column for each axis of `pos`, then of `step`
/// (`pos` less the previous position), then of `half`; and then a row for each entry. The last group may be narrower.
template <std::size_t N>
class ShotEntries {
    enum Column : std::size_t { pos = 0, step = N, half = 2 * N, columns = 3 * N };
    /// `mortal` is one byte. Where it is 0, so is `life`.
    enum Row : std::size_t { vel = 0, life = 4 * N, pierce = life + 4, tag = pierce + 4, mortal = tag + 4, row_size };

public:
    static constexpr std::size_t entry_size = 4 * columns + row_size;

    static void save(const PoolState<N>& pool, Writer& out) noexcept {
        const ShotColumns<N>& columns = pool.columns();
        const u32 now = columns.now;
        if (pool.ids().size() == 0) return;
        const Record<N>* const records = columns.records.data();
        const u32* const tags = columns.tags.data();

        const auto put_path = [now](Group<std::byte> group, u32 lane, const Tracks<N>& tracks, u32 row, Vec<N> size) {
            const Vec<N> to = tracks.pos(row, now), move = tracks.move.get(row);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                put_number(group.cell(pos + k, lane), to[k]);
                put_number(group.cell(step + k, lane), move[k]);
                put_number(group.cell(half + k, lane), size[k]);
            }
        };
        const auto put_row = [=](std::byte* to, u32 slot, Vec<N> velocity, u32 moves) {
            const Record<N> record = records[slot];
            const u32 last[] = {record.pierce, tags[slot]};
            to[mortal] = std::byte{record.mortal};
            put_vec(to + vel, velocity);
            put_number(to + life, moves & (0 - u32{record.mortal}));
            put_numbers(to + pierce, last);
        };

        const ShotTable<N>& straight = columns.table(MotionKind::straight);
        if (straight.is_packed() || !columns.extras.unused() || !pool.motions().unused()) {
            // The columns hold a round shot's extent, and a motion keeps its own velocity.
            const auto any_shot = [&](Group<std::byte> group, u32 lane, u32 slot) {
                const auto [table, row] = columns.place(slot);
                const Vec<N> size =
                    records[slot].has_extra ? columns.extras[slot].half : table.halves[row / group_size].get(row);
                const Vec<N> velocity = pool.vel(slot);
                const u32 moves = columns.life(slot);
                put_path(group, lane, table.tracks[row / group_size], row, size);
                put_row(group.row(lane), slot, velocity, moves);
            };
            const auto nothing = [](auto... /*places*/) {};
            return walk(pool.ids(), out, nothing, nothing, any_shot);
        }
        const Tracks<N>* const all_tracks = straight.tracks.data();
        const Columns<N>* const halves = straight.halves.data();
        const auto whole = [=](Group<std::byte> group, u32 first) {
            const Tracks<N> tracks = all_tracks[first / group_size];
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                u32 at[group_size];
                for (u32 i = 0; i < group_size; ++i) at[i] = tracks.base.axis[k][i] + tracks.move.axis[k][i] * now;
                put_numbers(group.cell(pos + k), at);
                put_numbers(group.cell(step + k), tracks.move.axis[k]);
                put_numbers(group.cell(half + k), halves[first / group_size].axis[k]);
            }
        };
        const auto cells = [=](Group<std::byte> group, u32 lane, u32 slot) {
            put_path(group, lane, all_tracks[slot / group_size], slot, halves[slot / group_size].get(slot));
        };
        walk(pool.ids(), out, whole, cells, [=](Group<std::byte> group, u32 lane, u32 slot) {
            put_row(group.row(lane), slot, records[slot].vel, records[slot].expiry - now);
        });
    }

    /// Writes each live slot of a pool that has just been reset.
    static void load(Reader& in, const IdPool& ids, ShotColumns<N>& memory) noexcept {
        ShotTable<N>& table = memory.table(MotionKind::straight);
        // Plain pointers, which a compiler need not load again after each byte that is written.
        const struct {
            Tracks<N>* tracks;
            Columns<N>* halves;
            Record<N>* records;
            u32* tags;
            WakeTime* wake_times;
        } out{table.tracks.data(), table.halves.data(), memory.records.data(), memory.tags.data(),
              table.wake_times.data()};
        const auto whole = [=](Group<const std::byte> group, u32 first) {
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                get_numbers(group.cell(pos + k), out.tracks[first / group_size].base.axis[k]);
                get_numbers(group.cell(step + k), out.tracks[first / group_size].move.axis[k]);
                get_numbers(group.cell(half + k), out.halves[first / group_size].axis[k]);
            }
        };
        const auto cells = [=](Group<const std::byte> group, u32 lane, u32 slot) {
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                out.tracks[slot / group_size].base.axis[k][slot % group_size] = group.get(pos + k, lane);
                out.tracks[slot / group_size].move.axis[k][slot % group_size] = group.get(step + k, lane);
                out.halves[slot / group_size].axis[k][slot % group_size] = group.get(half + k, lane);
            }
        };
        const auto row = [=](Group<const std::byte> group, u32 lane, u32 slot) {
            const std::byte* const from = group.row(lane);
            const u32 left = get_number<u32>(from + life), limited = static_cast<u32>(from[mortal]);
            const u32 pierces = get_number<u32>(from + pierce), tagged = get_number<u32>(from + tag);
            const Vec<N> speed = make_vec<N>([&](std::size_t k) { return get_number<i32>(from + vel + 4 * k); });
            u32 off_course = 0;
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) off_course |= group.get(step + k, lane) ^ static_cast<u32>(speed[k]);
            Record<N>& record = out.records[slot];
            record.vel = speed;
            record.expiry = left;
            record.pierce = pierces;
            out.tags[slot] = tagged;
            record.mortal = limited != 0;
            record.has_extra = record.has_motion = record.scripted = false;
            // Waking early does no harm, so a long life may wrap.
            out.wake_times[slot] = static_cast<WakeTime>((left | (limited - 1)) & (0 - u32{off_course == 0}));
        };
        walk(ids, in, whole, cells, row);
        for (u32 block = 0; block < ids.live().blocks(); ++block)
            table.widest[block] = widest_in(out.halves + block * groups_a_block);
    }

    /// Reads past the entries, and says whether some run can give each. `freed` has the free slots.
    static bool validate(Reader& in, u32 count, const SlotSet& freed, Fault& fault) {
        const std::byte* const all = in.take(count * entry_size);
        const u32 whole = count / group_size * group_size;
        u32 flaws = flaws_in(group_of(all, count, whole), 0, count - whole);
        for (u32 first = 0; first < whole; first += group_size)
            flaws |= flaws_in({all + first * entry_size, group_size}, 0, group_size);
        if (flaws == 0) return true;

        for (u32 entry = 0, tail = count;; ++entry) {
            while (freed.has(entry) && freed.has(tail)) ++tail;
            const u32 slot = freed.has(entry) ? tail++ : entry, lane = entry % group_size;
            const auto group = group_of(all, count, entry);
            if (flaws_in(group, lane, lane + 1) != 0) return explain(group, lane, fault).at(slot);
        }
    }

    /// Looks shots up among entries that have been validated, by slots that ascend.
    class Finder {
    public:
        Finder(const std::byte* all, IdCounts counts, const SlotSet& freed) noexcept
            : all_(all), freed_(freed), count_(counts.live()), used_(counts.used), tail_(count_) {}

        /// Reads its `pos` and `vel`, and says whether the slot is live.
        bool find(u32 slot, Shot<N>& shot) noexcept {
            if (slot >= used_ || freed_.has(slot)) return false;
            for (; tail_ <= slot; ++tail_)
                if (!freed_.has(tail_))
                    while (!freed_.has(past_hole_++)) {
                    }
            const u32 entry = slot < count_ ? slot : past_hole_ - 1, lane = entry % group_size;
            const auto group = group_of(all_, count_, entry);
            shot.pos = make_vec<N>([&](std::size_t k) { return get_number<i32>(group.cell(pos + k, lane)); });
            shot.vel = make_vec<N>([&](std::size_t k) { return get_number<i32>(group.row(lane) + vel + 4 * k); });
            return true;
        }

    private:
        const std::byte* all_;
        const SlotSet& freed_;
        u32 count_, used_;
        u32 tail_, past_hole_ = 0;  ///< The live slots below `tail_` fill the holes below `past_hole_`.
    };

private:
    template <class Byte>
    struct Group {
        Byte* bytes;
        std::size_t lanes;

        Byte* cell(std::size_t column, std::size_t lane = 0) const noexcept {
            return bytes + 4 * (column * lanes + lane);
        }
        Byte* row(std::size_t lane) const noexcept { return cell(columns) + lane * row_size; }
        u32 get(std::size_t column, std::size_t lane) const noexcept { return get_number<u32>(cell(column, lane)); }
    };

    /// The group that holds one of `count` entries.
    static Group<const std::byte> group_of(const std::byte* all, u32 count, u32 entry) noexcept {
        const u32 first = entry / group_size * group_size;
        return {all + first * entry_size, lesser(count - first, group_size)};
    }

    /// Pairs entries with slots. `whole(group, first slot)` moves the columns of eight slots as they lie, and
    /// `cells(group, lane, slot)` those of one; `row` takes the same as `cells`.
    SALVO_INLINE static void walk(const IdPool& ids, auto& stream, auto whole, auto cells, auto row) noexcept {
        using Byte = std::remove_pointer_t<decltype(stream.take(0))>;
        const u32 count = ids.size();
        u32 first = 0, tail = count;
        const auto alone = [&](Group<Byte> group, u32 lane, bool in_place) {
            const u32 slot = in_place ? first + lane : (tail = ids.live().first_from(tail) + 1) - 1;
            cells(group, lane, slot);
            row(group, lane, slot);
        };
        const auto kept = [&] { return ids.live().in_block(first / block_size) >> first % block_size & 0xff; };

        for (; count - first >= group_size; first += group_size) {
            const Group<Byte> group{stream.take(group_size * entry_size), group_size};
            whole(group, first);
            if (const u64 here = kept(); here == 0xff) {
                SALVO_UNROLL
                for (u32 lane = 0; lane < group_size; ++lane) row(group, lane, first + lane);
            } else {
                for (const u32 lane : SetBits{here}) row(group, lane, first + lane);
                for (const u32 lane : SetBits{here ^ 0xff}) alone(group, lane, false);
            }
        }
        const Group<Byte> last{stream.take((count - first) * entry_size), count - first};
        for (u32 lane = 0; lane < last.lanes; ++lane) alone(last, lane, (kept() >> lane & 1) != 0);
    }

    /// Not 0 if a half is negative, a previous position is outside i32, or a life is not well formed.
    SALVO_INLINE static u32 flaws_in(Group<const std::byte> group, std::size_t first, std::size_t end) noexcept {
        u32 signs = 0, strays = 0;
        for (std::size_t lane = first; lane < end; ++lane) {
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                const u32 to = group.get(pos + k, lane), move = group.get(step + k, lane);
                signs |= group.get(half + k, lane) | ((to ^ move) & (to ^ (to - move)));
            }
        }
        u32 flags = 0;
        SALVO_UNROLL
        for (std::size_t lane = first; lane < end; ++lane) {
            const auto limited = static_cast<u32>(group.row(lane)[mortal]);
            flags |= limited;
            strays |= get_number<u32>(group.row(lane) + life) & (limited - 1);
        }
        return signs >> 31 | flags >> 1 | strays;
    }

    SALVO_COLD static Refusal explain(Group<const std::byte> group, u32 lane, Fault& fault) {
        Path<N> path;
        for (std::size_t k = 0; k < N; ++k) {
            path.to[k] = static_cast<i32>(group.get(pos + k, lane));
            path.from[k] = static_cast<i32>(group.get(pos + k, lane) - group.get(step + k, lane));
            path.half[k] = static_cast<i32>(group.get(half + k, lane));
        }
        if (!valid_path(path, fault)) return Refusal(fault);
        return fault("it is neither a limit nor the lack of one").in("life");
    }

    SALVO_INLINE static void put_vec(std::byte* to, const Vec<N>& vec) noexcept {
        put_numbers(to, bit_cast<std::array<u32, N>>(vec));
    }

    /// Dead lanes count too, which is allowed and spares a mask. A lane at a time, compilers vectorise it.
    static i32 widest_in(const Columns<N>* halves) noexcept {
        i32 lanes[group_size] = {}, widest = 0;
        for (const Columns<N>& group : std::span(halves, groups_a_block)) {
            SALVO_UNROLL
            for (const auto& axis : group.axis)
                for (u32 i = 0; i < group_size; ++i) lanes[i] = greater(lanes[i], static_cast<i32>(axis[i]));
        }
        for (const i32 lane : lanes) widest = greater(widest, lane);
        return widest;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
