// The state of a pool: its slots, and the columns that hold each shot.
#pragma once

#include "slots.hpp"
#include "tracks.hpp"

namespace salvo::inline v1::detail {

/// What only an event needs of a shot, kept together so that the event costs one cache miss.
template <std::size_t N>
struct Record {
    Vec<N> vel;
    u32 expiry;  ///< The tick at which its life is 0, if it is mortal.
    u32 pierce, tag;
    bool mortal;
};

template <std::size_t N>
class Store {
public:
    Store() = default;
    explicit Store(u32 capacity)
        : slots_(capacity), tracks_(blocks_for(capacity) * groups_a_block),
          halves_(blocks_for(capacity) * groups_a_block), due_(blocks_for(capacity) * block_size),
          widest_(blocks_for(capacity)), records_(capacity) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Store& other) noexcept {
        slots_.copy_from(other.slots_);
        ready_ = slots_.blocks(), now_ = other.now_;
        tracks_.copy_from(other.tracks_, ready_ * groups_a_block);
        halves_.copy_from(other.halves_, ready_ * groups_a_block);
        due_.copy_from(other.due_, ready_ * block_size);
        widest_.copy_from(other.widest_, ready_);
        records_.copy_from(other.records_, lesser(ready_ * block_size, slots_.capacity()));
    }

    [[nodiscard]] Slots& slots() noexcept { return slots_; }
    [[nodiscard]] const Slots& slots() const noexcept { return slots_; }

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
    [[nodiscard]] i32 widest(u32 block) const noexcept { return widest_[block]; }

    /// Has the coming step take a shot from `from` to `to`, and `calm` more steps follow that line unattended.
    SALVO_INLINE void launch(u32 slot, Vec<N> from, Vec<N> to, u32 calm) noexcept {
        tracks_[slot / group_size].lay(slot, from, to, now_ + 1);
        due_[slot] = static_cast<Due>(now_ + 1 + lesser<u32>(calm, UINT16_MAX));
    }

    [[nodiscard]] SALVO_INLINE Shot<N> read(u32 slot) const noexcept {
        const Record<N>& kept = records_[slot];
        return {.pos = pos(slot),
                .vel = kept.vel,
                .half = half(slot),
                .life = kept.mortal ? std::optional(kept.expiry - now_) : std::nullopt,
                .pierce = kept.pierce,
                .tag = kept.tag};
    }

    SALVO_INLINE void write(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept {
        tracks_[slot / group_size].lay(slot, prev, shot.pos, now_);
        i32 widest = widest_[slot / block_size];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            halves_[slot / group_size].axis[k][slot % group_size] = static_cast<u32>(greater(shot.half[k], 0));
            widest = greater(widest, shot.half[k]);
        }
        widest_[slot / block_size] = widest;
        records_[slot] = {shot.vel, now_ + shot.life.value_or(0), shot.pierce, shot.tag, shot.life.has_value()};
        due_[slot] = static_cast<Due>(now_);
    }

    /// Forgets the sizes of the shots that have left a block.
    void remeasure(u32 block) noexcept {
        i32 widest = 0;
        for (const u32 bit : SetBits{slots_.live()[block]}) {
            const Vec<N> size = half(block * block_size + bit);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) widest = greater(widest, size[k]);
        }
        widest_[block] = widest;
    }

    /// Takes a slot for `shot`. There must be a free one.
    SALVO_INLINE ShotId add(const Shot<N>& shot) noexcept {
        const u32 slot = slots_.take();
        if (slots_.blocks() > ready_) [[unlikely]]
            make_ready(slots_.blocks());
        write(slot, shot, shot.pos);
        return slots_.id(slot);
    }

    /// The blocks from `first` up to `last`, for a kernel.
    [[nodiscard]] Blocks<N> blocks(u32 first, u32 last) const noexcept {
        return {&tracks_[first * groups_a_block],
                &halves_[first * groups_a_block],
                &due_[first * block_size],
                &widest_[first],
                slots_.live() + first,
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
        SALVO_UNROLL
        for (std::size_t at = 0; at < sizeof(Tracks<N>); at += 64)
            prefetch(reinterpret_cast<const std::byte*>(&tracks_[slot / group_size]) + at);
        prefetch(&records_[slot]), prefetch(&halves_[slot / group_size]), prefetch(slots_.generations() + slot);
    }

    friend bool operator==(const Store& a, const Store& b) noexcept {
        if (a.slots_ != b.slots_) return false;
        for (u32 slot = a.slots_.live_from(0); slot != Slots::none; slot = a.slots_.live_from(slot + 1))
            if (a.read(slot) != b.read(slot) || a.prev(slot) != b.prev(slot)) return false;
        return true;
    }

private:
    friend struct Access;

    /// Kernels read whole blocks, so a block is zeroed before its first shot.
    SALVO_NOINLINE void make_ready(u32 blocks) noexcept {
        tracks_.zero(ready_ * groups_a_block, (blocks - ready_) * groups_a_block);
        halves_.zero(ready_ * groups_a_block, (blocks - ready_) * groups_a_block);
        due_.zero(ready_ * block_size, (blocks - ready_) * block_size);
        widest_.zero(ready_, blocks - ready_);
        ready_ = blocks;
    }

    Slots slots_;
    Buffer<Tracks<N>> tracks_;
    Buffer<Columns<N>> halves_;
    Buffer<Due> due_;  ///< The tick whose step must look at each shot.
    Buffer<i32> widest_;
    Buffer<Record<N>> records_;
    u32 ready_ = 0, now_ = 0;
};

}  // namespace salvo::inline v1::detail
