// A table of PoolShot as bytes of a fixed size, with no length and no header.
#pragma once

#include "detail/saves/binary.hpp"
#include "pool.hpp"
#include "result.hpp"

namespace salvo {
inline namespace SALVO_ABI {

/// The bytes that one slot takes: `pos`, `vel`, `ttl` and `tag`, little-endian.
template <std::size_t N>
inline constexpr std::size_t wire_slot_size = 16 * N + 8;

namespace detail {

template <std::size_t N>
std::integral_constant<std::size_t, N> dimensions(const PoolShot<N>*);

/// The N of an array, vector or span of PoolShot<N>.
template <class Table>
using DimensionsOf = decltype(detail::dimensions(std::data(std::declval<Table&>())));

}  // namespace detail

/// Writes an array, vector or span of `PoolShot` to the start of `buffer`, and gives the number of bytes used. A free
/// slot is written as all zeros. If the buffer is too small, it fails and writes nothing.
template <class Table, std::size_t N = detail::DimensionsOf<Table>::value>
Result<std::size_t> write_wire(std::span<std::byte> buffer, const Table& table) {
    const std::size_t size = std::size(table) * wire_slot_size<N>;
    if (buffer.size() < size)
        return Error{detail::words("the table needs ", size, " bytes, and the buffer has ", buffer.size())};
    detail::Writer out(buffer);
    for (const PoolShot<N>& shot : table) detail::Binary<PoolShot<N>>::save(shot.ttl > 0 ? shot : PoolShot<N>{}, out);
    return size;
}

/// Fills a table from bytes that `write_wire` wrote. It fails, and changes nothing, if they are not exactly the table's
/// size, or if a free slot is not all zeros.
template <class Table, std::size_t N = detail::DimensionsOf<Table>::value>
Result<void> read_wire(std::span<const std::byte> bytes, Table&& table) {
    const std::size_t length = std::size(table), size = length * wire_slot_size<N>;
    if (bytes.size() != size)
        return Error{detail::words("a table of ", length, " slots takes ", size, " bytes, not ", bytes.size())};

    detail::Reader trial(bytes), in(bytes);
    for (std::size_t slot = 0; slot < length; ++slot) {
        PoolShot<N> shot;
        detail::Binary<PoolShot<N>>::load(trial, shot);
        if (shot.ttl == 0 && shot != PoolShot<N>{})
            return Error{detail::words("slot ", slot, " has a ttl of 0, but is not all zeros")};
    }
    for (PoolShot<N>& shot : table) detail::Binary<PoolShot<N>>::load(in, shot);
    return {};
}

}  // namespace SALVO_ABI
}  // namespace salvo
