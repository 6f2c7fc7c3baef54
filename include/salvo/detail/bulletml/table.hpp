// Rows that keep their places. A new one takes the lowest that is free, so the order of the free ones is not state.
#pragma once

#include "../core/bitset.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

template <class Row>
class Table {
public:
    Table() = default;
    explicit Table(u32 capacity) : rows_(capacity), taken_(capacity), capacity_(capacity) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Table& other) noexcept {
        taken_.copy_from(other.taken_);
        size_ = other.size_;
        full_blocks_ = other.full_blocks_;
        each([&](u32 slot) { rows_[slot] = other.rows_[slot]; });
    }

    [[nodiscard]] u32 capacity() const noexcept { return capacity_; }
    [[nodiscard]] u32 size() const noexcept { return size_; }
    [[nodiscard]] u32 room() const noexcept { return capacity_ - size_; }
    /// No row is past these.
    [[nodiscard]] u32 blocks() const noexcept { return taken_.blocks(); }
    [[nodiscard]] bool has(u32 slot) const noexcept { return taken_.has(slot); }

    Row& operator[](u32 slot) noexcept { return rows_[slot]; }
    const Row& operator[](u32 slot) const noexcept { return rows_[slot]; }

    /// Takes the lowest free slot, whose row the caller must write. There must be one.
    u32 take() noexcept {
        while (~taken_.in_block(full_blocks_) == 0) ++full_blocks_;
        return take(full_blocks_ * block_size + lowest_bit(~taken_.in_block(full_blocks_)));
    }
    u32 take(u32 slot) noexcept {
        taken_.add(slot);
        ++size_;
        return slot;
    }

    void release(u32 slot) noexcept {
        taken_.remove(slot);
        taken_.trim();
        --size_;
        full_blocks_ = lesser(full_blocks_, slot / block_size);
    }

    /// Calls `visit(slot)` for each row in order. It may release that row.
    template <class Visit>
    void each(Visit visit) const {
        taken_.each(visit);
    }

private:
    Buffer<Row> rows_;
    SlotSet taken_;
    u32 capacity_ = 0, size_ = 0, full_blocks_ = 0;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
