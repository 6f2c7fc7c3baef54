// The bytes of the live shots: a row for each, in slot order. A rollback game runs these loops many times a frame.
#pragma once

#include "saved_shots.hpp"

namespace salvo::inline v1::detail {

template <std::size_t N>
struct ShotRows {
    /// Where each number is in a row. `step` is `pos` less the previous position.
    enum : std::size_t {
        pos = 0,
        step = pos + 4 * N,
        half = step + 4 * N,
        vel = half + 4 * N,
        life = vel + 4 * N,
        pierce = life + 4,
        tag = pierce + 4,
        mortal = tag + 4,
        row_size = mortal + 1
    };
    static_assert(block_size * row_size <= Writer::most_at_once);

    static void save(const Store<N>& store, Writer& out) noexcept {
        for (u32 block = 0; block < store.slots().blocks(); ++block) {
            const Blocks<N> in = store.blocks(block, block + 1);
            const Record<N>* const records = &store.record(block * block_size);
            std::byte* row = out.take(count_bits(*in.live) * row_size);
            for (const std::size_t slot : SetBits{*in.live}) {
                const Tracks<N>& tracks = in.tracks[slot / group_size];
                const Record<N>& record = records[slot];
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k) {
                    const u32 move = tracks.move.axis[k][slot % group_size];
                    put_number(row + pos + 4 * k, tracks.base.axis[k][slot % group_size] + move * in.now);
                    put_number(row + step + 4 * k, move);
                    put_number(row + half + 4 * k, in.halves[slot / group_size].axis[k][slot % group_size]);
                    put_number(row + vel + 4 * k, record.vel[k]);
                }
                put_number(row + life, (record.expiry - in.now) & (0 - u32{record.mortal}));
                put_number(row + pierce, record.pierce), put_number(row + tag, record.tag);
                row[mortal] = std::byte{record.mortal};
                row += row_size;
            }
        }
    }

    /// Whether some run can give each of `count` rows.
    static bool all_sound(const std::byte* row, u32 count) noexcept {
        u32 signs = 0, strays = 0;
        for (; count != 0; --count, row += row_size) {
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                const u32 to = get_number<u32>(row + pos + 4 * k), move = get_number<u32>(row + step + 4 * k);
                signs |= get_number<u32>(row + half + 4 * k) | ((to ^ move) & (to ^ (to - move)));
            }
            const auto limited = static_cast<u32>(row[mortal]);
            strays |= (limited >> 1) | (get_number<u32>(row + life) & (limited - 1));
        }
        return (signs >> 31 | strays) == 0;
    }

    /// Says what is wrong with a row that is not sound.
    static bool explain(const std::byte* row, Fault& fault) {
        const auto vec = [&](std::size_t at) {
            return make_vec<N>([&](std::size_t k) { return get_number<i32>(row + at + 4 * k); });
        };
        const Vec<N> from =
            make_vec<N>([&](std::size_t k) { return static_cast<i32>(i64{vec(pos)[k]} - vec(step)[k]); });
        if (!sound_path(Path<N>{from, vec(pos), vec(half)}, fault)) return false;
        return fault.because("it is neither a limit nor the lack of one") || fault.in("life");
    }

    /// Writes each live slot of a store that has just been reset, so that its clock is 0 and its blocks are stale.
    static void load(const std::byte* row, Store<N>& store) noexcept {
        for (u32 block = 0; block < store.slots().blocks(); ++block) {
            const auto out = Access::Inside<Shots<N>>::block(store, block);
            u32 widest = 0;
            for (const std::size_t slot : SetBits{store.slots().live()[block]}) {
                Tracks<N>& tracks = out.tracks[slot / group_size];
                Record<N>& record = out.records[slot];
                bool on_course = true;
                SALVO_UNROLL
                for (std::size_t k = 0; k < N; ++k) {
                    const u32 move = get_number<u32>(row + step + 4 * k), size = get_number<u32>(row + half + 4 * k);
                    tracks.base.axis[k][slot % group_size] = get_number<u32>(row + pos + 4 * k);
                    tracks.move.axis[k][slot % group_size] = move;
                    out.halves[slot / group_size].axis[k][slot % group_size] = size;
                    record.vel[k] = get_number<i32>(row + vel + 4 * k);
                    on_course &= move == static_cast<u32>(record.vel[k]);
                    widest = greater(widest, size);
                }
                const u32 left = get_number<u32>(row + life), limited = static_cast<u32>(row[mortal]);
                record.expiry = left, record.mortal = limited != 0;
                record.pierce = get_number<u32>(row + pierce), record.tag = get_number<u32>(row + tag);
                // Waking early does no harm, so a long life may wrap.
                out.due[slot] = static_cast<Due>((left | (limited - 1)) & (0 - u32{on_course}));
                row += row_size;
            }
            out.widest = static_cast<i32>(widest);
        }
    }
};

}  // namespace salvo::inline v1::detail
