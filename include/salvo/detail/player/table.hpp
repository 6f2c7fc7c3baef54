// Rows that keep their places. A new one takes the lowest that is free, so the order of the free ones is not state.
#pragma once

#include "../core/bitset.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Which slots of a table are taken. It is apart from the rows so that it is compiled once for all tables.
class TableSlots {
public:
    TableSlots() = default;
    SALVO_COLD explicit TableSlots(u32 capacity) : taken_(capacity), full_(blocks_for(capacity)), capacity_(capacity) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const TableSlots& other) noexcept {
        taken_.copy_from(other.taken_);
        full_.copy_from(other.full_);
        size_ = other.size_;
        full_blocks_ = other.full_blocks_;
    }

    [[nodiscard]] u32 capacity() const noexcept { return capacity_; }
    [[nodiscard]] u32 size() const noexcept { return size_; }
    [[nodiscard]] u32 room() const noexcept { return capacity_ - size_; }
    /// No row is past these.
    [[nodiscard]] u32 blocks() const noexcept { return taken_.blocks(); }
    [[nodiscard]] u64 in_block(u32 block) const noexcept { return taken_.in_block(block); }
    [[nodiscard]] bool has(u32 slot) const noexcept { return taken_.has(slot); }

    /// Takes the lowest free slot, whose row the caller must write. There must be one.
    u32 take() noexcept {
        if (is_full(full_blocks_)) {
            u32 group = full_blocks_ / block_size;
            while (~full_.in_block(group) == 0) ++group;
            full_blocks_ = group * block_size + lowest_bit(~full_.in_block(group));
        }
        return take(full_blocks_ * block_size + lowest_bit(~taken_.in_block(full_blocks_)));
    }
    u32 take(u32 slot) noexcept {
        taken_.add(slot);
        if (is_full(slot / block_size)) full_.add(slot / block_size);
        ++size_;
        return slot;
    }

    void release(u32 slot) noexcept {
        if (is_full(slot / block_size)) full_.remove(slot / block_size);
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
    [[nodiscard]] bool is_full(u32 block) const noexcept { return ~taken_.in_block(block) == 0; }

    SlotSet taken_;
    SlotSet full_;  ///< The blocks that have no free slot, so that `take` passes over 64 at a time.
    u32 capacity_ = 0, size_ = 0;
    u32 full_blocks_ = 0;  ///< Every block below this is full.
};

template <class Row>
class Table : public TableSlots {
public:
    Table() = default;
    explicit Table(u32 capacity) : TableSlots(capacity), rows_(capacity) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Table& other) noexcept {
        TableSlots::copy_from(other);
        each([&](u32 slot) { rows_[slot] = other.rows_[slot]; });
    }

    Row& operator[](u32 slot) noexcept { return rows_[slot]; }
    const Row& operator[](u32 slot) const noexcept { return rows_[slot]; }

private:
    Buffer<Row> rows_;
};

/// A table whose rows each have `stride` cells too, for the numbers of a script.
template <class Row, class Cell>
class CellTable : public Table<Row> {
public:
    CellTable() = default;
    CellTable(u32 capacity, u32 stride)
        : Table<Row>(capacity), cells_(static_cast<std::size_t>(lesser<u64>(u64{capacity} * stride, SIZE_MAX))),
          stride_(stride) {}

    /// Becomes a copy of one of the same capacity and stride.
    void copy_from(const CellTable& other) noexcept {
        for (u32 block = 0; block < other.blocks(); ++block) {
            const u64 rows = other.in_block(block);
            if (rows == 0) continue;
            const std::size_t first = block * block_size + lowest_bit(rows);
            const auto count = static_cast<std::size_t>(std::bit_width(rows >> lowest_bit(rows)));
            cells_.copy_from(other.cells_, first * stride_, count * stride_);
        }
        Table<Row>::copy_from(other);
    }

    [[nodiscard]] std::size_t stride() const noexcept { return stride_; }
    [[nodiscard]] Cell* cells(u32 slot) noexcept { return &cells_[slot * stride()]; }
    [[nodiscard]] const Cell* cells(u32 slot) const noexcept { return &cells_[slot * stride()]; }

private:
    Buffer<Cell> cells_;
    u32 stride_ = 1;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
