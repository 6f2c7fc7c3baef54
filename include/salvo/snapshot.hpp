// Saves state as bytes, and brings it back. It needs only the standard library.
#pragma once

#include "detail/saves/envelope.hpp"
#include "limits.hpp"
#include "result.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {

/// Gives the state of the parts as bytes, in a new vector. Equal state gives equal bytes, on every platform and however
/// it came about.
///
/// A part is any of salvo's values or pools, an integer, a `bool`, an enum, a described struct, or an array, vector,
/// optional or variant of parts. To describe a struct, give it a function `salvo_fields` that names all of its members
/// in order: `static constexpr auto salvo_fields() { return "shots gun rng score"; }`.
template <class... Parts>
[[nodiscard]] std::vector<std::byte> snapshot(const Parts&... parts) {
    const detail::PartList<const Parts...> list(parts...);
    const u32 version = detail::version_for(list);
    std::vector<std::byte> bytes(detail::snapshot_size(version, list));
    detail::save_snapshot(bytes, version, list);
    return bytes;
}

/// Gives the most bytes that a snapshot of these parts can take while each pool and vector keeps its `capacity()`, so
/// `reserve` vectors first. One that does not exist yet, as in an empty optional, counts as having no capacity. It
/// rises with the number of a scene's targets, and while a shot remembers more keys than `Options::keys`.
template <class... Parts>
[[nodiscard]] std::size_t snapshot_bound(const Parts&... parts) {
    return (detail::overhead(sizeof...(Parts)) + ... + detail::Binary<Parts>::bound(&parts));
}

/// Writes `snapshot(parts...)` to the start of `buffer`, and gives its size in bytes. A success allocates nothing. If
/// the buffer is too small, it writes nothing, and the error gives the size. It is quickest with a buffer of
/// `snapshot_bound` bytes.
template <class... Parts>
Result<std::size_t> snapshot_into(std::span<std::byte> buffer, const Parts&... parts) {
    const detail::PartList<const Parts...> list(parts...);
    const u32 version = detail::version_for(list);
    if (buffer.size() < salvo::snapshot_bound(parts...))
        if (const std::size_t size = detail::snapshot_size(version, list); size > buffer.size())
            return Error{detail::words("the snapshot needs ", size, " bytes, and the buffer has ", buffer.size())};
    return detail::save_snapshot(buffer, version, list);
}

/// Loads a snapshot into parts of the same types, in the same order. `bytes` must be exactly one snapshot, and may be
/// untrusted. If it is refused, no part has changed.
///
/// A pool takes the saved capacity and options. A success allocates nothing if each pool has those already, and each
/// vector has room, unless a part is a `Scene` or a `script::Player`.
template <class... Parts>
Result<void> restore(std::span<const std::byte> bytes, Limits limits, Parts&... parts) {
    static_assert(!(std::is_const_v<Parts> || ...), "salvo::restore changes its parts, so they cannot be const");
    return detail::load_snapshot(bytes, limits, detail::PartList<Parts...>(parts...));
}

/// Loads a snapshot under the default `Limits`.
template <class... Parts>
    requires(!(std::is_same_v<std::remove_const_t<Parts>, Limits> || ...))
Result<void> restore(std::span<const std::byte> bytes, Parts&... parts) {
    return salvo::restore(bytes, Limits{}, parts...);
}

}  // namespace SALVO_ABI
}  // namespace salvo
