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
        : slots_(capacity), tracks_(std::size_t{blocks_for(capacity)} * tracks_a_block),
          due_(std::size_t{blocks_for(capacity)} * block_size), records_(capacity) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Store& other) noexcept {
        slots_.copy_from(other.slots_);
        ready_ = slots_.blocks(), now_ = other.now_;
        tracks_.copy_from(other.tracks_, std::size_t{ready_} * tracks_a_block);
        due_.copy_from(other.due_, std::size_t{ready_} * block_size);
        records_.copy_from(other.records_, lesser(ready_ * block_size, slots_.capacity()));
    }

    [[nodiscard]] Slots& slots() noexcept { return slots_; }
    [[nodiscard]] const Slots& slots() const noexcept { return slots_; }

    /// The steps taken, modulo 2^32. Only differences from it mean anything.
    [[nodiscard]] u32 now() const noexcept { return now_; }
    void tick() noexcept { ++now_; }

    [[nodiscard]] Tracks<N>& tracks(u32 slot) noexcept { return tracks_[slot / Tracks<N>::width]; }
    [[nodiscard]] const Tracks<N>& tracks(u32 slot) const noexcept { return tracks_[slot / Tracks<N>::width]; }
    [[nodiscard]] static constexpr u32 lane(u32 slot) noexcept { return slot % Tracks<N>::width; }
    [[nodiscard]] Record<N>& record(u32 slot) noexcept { return records_[slot]; }
    [[nodiscard]] const Record<N>& record(u32 slot) const noexcept { return records_[slot]; }
    /// The tick whose step must look at this shot. Until then it follows its track unattended.
    [[nodiscard]] u32& due(u32 slot) noexcept { return due_[slot]; }

    [[nodiscard]] SALVO_INLINE Vec<N> pos(u32 slot) const noexcept { return tracks(slot).pos(lane(slot), now_); }
    [[nodiscard]] SALVO_INLINE Path<N> path(u32 slot) const noexcept { return tracks(slot).path(lane(slot), now_); }

    [[nodiscard]] SALVO_INLINE Shot<N> read(u32 slot) const noexcept {
        const Record<N>& kept = records_[slot];
        return {.pos = pos(slot),
                .vel = kept.vel,
                .half = tracks(slot).extent(lane(slot)),
                .life = kept.mortal ? std::optional(kept.expiry - now_) : std::nullopt,
                .pierce = kept.pierce,
                .tag = kept.tag};
    }

    SALVO_INLINE void write(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept {
        tracks(slot).lay(lane(slot), prev, shot.pos, now_);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) tracks(slot).half[k][lane(slot)] = greater(shot.half[k], 0);
        records_[slot] = {shot.vel, now_ + shot.life.value_or(0), shot.pierce, shot.tag, shot.life.has_value()};
        due_[slot] = now_;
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
        return {&tracks(first * block_size), &due_[std::size_t{first} * block_size], slots_.live() + first,
                last - first, now_};
    }

    /// Has `mark(Blocks, Marks&)` judge the blocks from `first` up to `last`, and calls `visit(slot)` for each slot
    /// that it marks, in order. The two take turns, so that a visit finds its shot still in cache.
    template <class Mark, class Visit>
    SALVO_INLINE void scan(u32 first, u32 last, Mark mark, Visit visit) const {
        for (Marks marks; first < last; first += Marks::most_blocks) {
            mark(blocks(first, lesser(first + Marks::most_blocks, last)), marks);
            for (const u32 block : SetBits{marks.blocks})
                for (const u32 bit : SetBits{marks.lanes[block]}) visit((first + block) * block_size + bit);
        }
    }

    friend bool operator==(const Store& a, const Store& b) noexcept {
        if (a.slots_ != b.slots_) return false;
        for (u32 slot = a.slots_.live_from(0); slot != Slots::none; slot = a.slots_.live_from(slot + 1))
            if (a.read(slot) != b.read(slot) || a.path(slot).from != b.path(slot).from) return false;
        return true;
    }

private:
    static constexpr u32 tracks_a_block = block_size / Tracks<N>::width;

    /// Kernels read whole blocks, so a block is zeroed before its first shot.
    SALVO_NOINLINE void make_ready(u32 blocks) noexcept {
        tracks_.zero(std::size_t{ready_} * tracks_a_block, std::size_t{blocks - ready_} * tracks_a_block);
        due_.zero(std::size_t{ready_} * block_size, std::size_t{blocks - ready_} * block_size);
        ready_ = blocks;
    }

    Slots slots_;
    Buffer<Tracks<N>> tracks_;
    Buffer<u32> due_;
    Buffer<Record<N>> records_;
    u32 ready_ = 0, now_ = 0;
};

}  // namespace salvo::inline v1::detail
