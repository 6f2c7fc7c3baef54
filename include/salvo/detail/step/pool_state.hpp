// The state of a pool: its slots, and the columns that hold each shot.
#pragma once

#include "../motion/table.hpp"
#include "../storage/extras.hpp"
#include "../storage/id_pool.hpp"
#include "../storage/tracks.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What only an event needs of a shot, kept together so that the event costs one cache miss.
template <std::size_t N>
struct Record {
    Vec<N> vel;  ///< Unless it has a flight.
    u32 expiry;  ///< The tick at which its life is 0, if it is mortal.
    u32 pierce;
    bool mortal;
    bool extra, moving;  ///< Whether it has an Extra, and a Flight.
    bool picky;          ///< Whether it strikes plain boxes by anything but the plain rules.
};

template <std::size_t N>
class Store {
public:
    static constexpr u32 most_calm = UINT16_MAX;

    Store() = default;
    Store(u32 capacity, Options options)
        : options_(options), roster_(capacity), tracks_((blocks_for(capacity) + blocks_ahead) * groups_a_block),
          halves_(blocks_for(capacity) * groups_a_block), due_(blocks_for(capacity) * block_size),
          widest_(blocks_for(capacity)), records_(capacity), tags_(blocks_for(capacity) * block_size),
          extras_(capacity, options.keys), flights_(options.motion ? capacity : 0) {}

    /// Becomes a copy of one of the same capacity and options.
    void copy_from(const Store& other) noexcept {
        roster_.copy_from(other.roster_);
        ready_ = roster_.blocks(), now_ = other.now_, picky_ = other.picky_;
        tracks_.copy_from(other.tracks_, ready_ * groups_a_block);
        halves_.copy_from(other.halves_, ready_ * groups_a_block);
        due_.copy_from(other.due_, ready_ * block_size);
        widest_.copy_from(other.widest_, ready_);
        records_.copy_from(other.records_, lesser(ready_ * block_size, roster_.capacity()));
        tags_.copy_from(other.tags_, ready_ * block_size);
        extras_.copy_from(other.extras_), flights_.copy_from(other.flights_);
    }

    [[nodiscard]] const Options& options() const noexcept { return options_; }
    [[nodiscard]] Extras<N>& extras() noexcept { return extras_; }
    [[nodiscard]] const Extras<N>& extras() const noexcept { return extras_; }
    [[nodiscard]] Flights<N>& flights() noexcept { return flights_; }
    [[nodiscard]] const Flights<N>& flights() const noexcept { return flights_; }
    [[nodiscard]] Slots& roster() noexcept { return roster_; }
    [[nodiscard]] const Slots& roster() const noexcept { return roster_; }

    /// The steps taken, modulo 2^32. Only differences from it mean anything.
    [[nodiscard]] u32 now() const noexcept { return now_; }
    void tick() noexcept { ++now_; }

    [[nodiscard]] Record<N>& record(u32 slot) noexcept { return records_[slot]; }
    [[nodiscard]] const Record<N>& record(u32 slot) const noexcept { return records_[slot]; }
    [[nodiscard]] SALVO_INLINE Vec<N> pos(u32 slot) const noexcept {
        return tracks_[slot / group_size].pos(slot, now_);
    }
    [[nodiscard]] SALVO_INLINE Vec<N> half(u32 slot) const noexcept { return halves_[slot / group_size].get(slot); }
    [[nodiscard]] SALVO_INLINE Vec<N> prev(u32 slot) const noexcept {
        return tracks_[slot / group_size].prev(slot, now_);
    }
    [[nodiscard]] SALVO_INLINE Path<N> path(u32 slot) const noexcept { return {prev(slot), pos(slot), half(slot)}; }
    [[nodiscard]] const u32& tag(u32 slot) const noexcept { return tags_[slot]; }
    [[nodiscard]] i32 widest(u32 block) const noexcept { return widest_[block]; }
    [[nodiscard]] SALVO_INLINE Vec<N> vel(u32 slot) const noexcept {
        return records_[slot].moving ? whole(flights_.vel(slot)) : records_[slot].vel;
    }
    [[nodiscard]] u32 layers(u32 slot) const noexcept {
        return records_[slot].extra ? extras_[slot].layers : all_layers;
    }
    [[nodiscard]] bool once(u32 slot) const noexcept { return records_[slot].extra && extras_[slot].once; }
    [[nodiscard]] bool harmless(u32 slot) const noexcept { return records_[slot].moving && flights_.harmless(slot); }
    [[nodiscard]] u32 bounces(u32 slot) const noexcept {
        return records_[slot].moving ? flights_.rules(slot).bounces : 0;
    }
    [[nodiscard]] bool any_picky() const noexcept { return picky_ != 0; }
    [[nodiscard]] bool due(u32 slot) const noexcept { return due_[slot] == static_cast<Due>(now_); }

    /// Has the next step look at a shot whose extras or flight have changed.
    void wake(u32 slot) noexcept {
        due_[slot] = static_cast<Due>(now_);
        Record<N>& kept = records_[slot];
        const bool picky =
            harmless(slot) ||
            (kept.extra && (extras_[slot].radius > 0 || extras_[slot].layers == 0 || extras_[slot].once));
        picky_ = picky_ - std::exchange(kept.picky, picky) + picky;
    }

    /// Spares a fresh shot whose flight has no rules the look that its first step would give it.
    SALVO_INLINE void board_early(u32 slot) noexcept {
        const Record<N>& kept = records_[slot];
        if (kept.extra && extras_[slot].armed) return;
        const u32 until = now_ + (kept.mortal ? lesser(kept.expiry - now_, most_calm) : most_calm);
        if (flights_.board(slot, until)) due_[slot] = static_cast<Due>(until);
    }

    /// Moves the flights that coast or ride in convoys through the coming step, and makes due those that need a look
    /// instead.
    void fly(Sortie<N>& sortie, std::span<const Vec<N>> goals) noexcept {
        flights_.fly(sortie, tracks_.data(), goals, [&](u32 slot) { due_[slot] = static_cast<Due>(now_); });
    }

    /// Has the coming step take a shot from `from` to `to`, and `calm` more steps follow that line unattended.
    SALVO_INLINE void launch(u32 slot, Vec<N> from, Vec<N> to, u32 calm) noexcept {
        tracks_[slot / group_size].lay(slot, from, to, now_ + 1);
        due_[slot] = static_cast<Due>(now_ + 1 + lesser(calm, most_calm));
    }

    [[nodiscard]] SALVO_INLINE Shot<N> read(u32 slot) const noexcept {
        const Record<N>& kept = records_[slot];
        Shot<N> shot{.pos = pos(slot),
                     .vel = vel(slot),
                     .half = half(slot),
                     .life = kept.mortal ? std::optional(kept.expiry - now_) : std::nullopt,
                     .pierce = kept.pierce,
                     .tag = tags_[slot]};
        if (kept.extra) extras_.read(slot, now_, shot);
        return shot;
    }

    /// Writes a slot that has just been taken.
    SALVO_INLINE void fill(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept {
        write_plain(slot, shot, prev);
        if (has_extras(shot)) write_extra(slot, shot, 0), wake(slot);
    }

    /// Rewrites a live shot, all but its flight and its keys.
    void write(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept {
        const Record<N> old = records_[slot];
        write_plain(slot, shot, prev);
        records_[slot].moving = old.moving, records_[slot].picky = old.picky;
        if (has_extras(shot)) write_extra(slot, shot, old.extra ? extras_[slot].remembered : std::uint16_t{0});
        wake(slot);
    }

    SALVO_INLINE void release(u32 slot) noexcept {
        picky_ -= records_[slot].picky;
        if (records_[slot].moving) [[unlikely]]
            flights_.remove(slot);
        roster_.release(slot);
    }

    void release_all() noexcept { roster_.release_all(), extras_.clear(), flights_.clear(), picky_ = 0; }

    /// Forgets the sizes of the shots that have left a block.
    void remeasure(u32 block) noexcept {
        i32 widest = 0;
        for (const u32 bit : SetBits{roster_.live()[block]}) {
            const Vec<N> size = half(block * block_size + bit);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) widest = greater(widest, size[k]);
        }
        widest_[block] = widest;
    }

    /// Takes a slot for `shot`. There must be a free one.
    SALVO_INLINE ShotId add(const Shot<N>& shot) noexcept {
        const u32 slot = roster_.take();
        if (roster_.blocks() > ready_) [[unlikely]]
            make_ready(roster_.blocks());
        fill(slot, shot, shot.pos);
        return roster_.id(slot);
    }

    /// The blocks from `first` up to `last`, for a kernel.
    [[nodiscard]] Blocks<N> blocks(u32 first, u32 last) const noexcept {
        return {&tracks_[first * groups_a_block],
                &halves_[first * groups_a_block],
                &due_[first * block_size],
                &widest_[first],
                roster_.live() + first,
                last - first,
                now_};
    }

    /// Has `mark(Blocks, Marks&)` judge the blocks from `first` up to `last`, a run at a time, and hands each verdict
    /// to `take(first block, Marks)` while its shots are still in cache.
    template <class Mark, class Take>
    SALVO_INLINE void scan(u32 first, u32 last, Mark mark, Take take) const {
        for (Marks marks; first < last; first += Marks::most_blocks) {
            mark(blocks(first, lesser(first + Marks::most_blocks, last)), marks);
            if (marks.blocks != 0) take(first, marks);
        }
    }

    /// Starts fetching all of a shot.
    SALVO_INLINE void fetch(u32 slot) const noexcept {
        fetch_lines(tracks_[slot / group_size]);
        prefetch(&records_[slot]), prefetch(&halves_[slot / group_size]), prefetch(roster_.generations() + slot);
        prefetch(&tags_[slot]), flights_.fetch(slot);
    }

    friend bool operator==(const Store& a, const Store& b) noexcept {
        if (a.options_ != b.options_ || a.roster_ != b.roster_) return false;
        for (u32 slot = a.roster_.live_from(0); slot != Slots::none; slot = a.roster_.live_from(slot + 1)) {
            const bool moving = a.records_[slot].moving;
            if (a.read(slot) != b.read(slot) || a.prev(slot) != b.prev(slot) || moving != b.records_[slot].moving)
                return false;
            if (moving && a.flights_.get(slot) != b.flights_.get(slot)) return false;
            if (!a.once(slot)) continue;
            const std::span<const Key> ours = a.extras_.keys(slot), theirs = b.extras_.keys(slot);
            if (ours.size() != theirs.size() || std::memcmp(ours.data(), theirs.data(), ours.size_bytes()) != 0)
                return false;
        }
        return true;
    }

private:
    friend struct Access;

    SALVO_INLINE void write_size(u32 slot, Vec<N> half) noexcept {
        i32 widest = widest_[slot / block_size];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            halves_[slot / group_size].axis[k][slot % group_size] = static_cast<u32>(greater(half[k], 0));
            widest = greater(widest, half[k]);
        }
        widest_[slot / block_size] = widest;
    }

    SALVO_INLINE void write_plain(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept {
        tracks_[slot / group_size].lay(slot, prev, shot.pos, now_);
        write_size(slot, shot.half);
        records_[slot] = {shot.vel, now_ + shot.life.value_or(0), shot.pierce, shot.life.has_value(), false, false,
                          false};
        tags_[slot] = shot.tag;
        due_[slot] = static_cast<Due>(now_);
    }

    void write_extra(u32 slot, const Shot<N>& shot, std::uint16_t remembered) noexcept {
        extras_.write(slot, shot, now_, remembered);
        write_size(slot, extras_[slot].half + make_vec<N>([&](std::size_t) { return extras_[slot].radius; }));
        records_[slot].extra = true;
    }

    /// Kernels read whole blocks, so a block is zeroed before its first shot.
    SALVO_NOINLINE void make_ready(u32 blocks) noexcept {
        tracks_.zero(ready_ * groups_a_block, (blocks - ready_) * groups_a_block);
        halves_.zero(ready_ * groups_a_block, (blocks - ready_) * groups_a_block);
        due_.zero(ready_ * block_size, (blocks - ready_) * block_size);
        widest_.zero(ready_, blocks - ready_);
        ready_ = blocks;
    }

    Options options_;
    Slots roster_;
    Buffer<Tracks<N>> tracks_;
    Buffer<Columns<N>> halves_;
    Buffer<Due> due_;  ///< The tick whose step must look at each shot.
    Buffer<i32> widest_;
    Buffer<Record<N>> records_;
    Buffer<u32> tags_;  ///< Apart, since `draw` reads them all.
    Extras<N> extras_;
    Flights<N> flights_;
    u32 ready_ = 0, now_ = 0;
    u32 picky_ = 0;  ///< How many live shots are.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
