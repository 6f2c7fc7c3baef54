// Tells whether two peers have parted, and where. It needs xxHash's header, and links nothing.
#pragma once

#include "detail/saves/difference.hpp"
#include "snapshot.hpp"

#include <optional>
#include <string>

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push  // GCC 12 warns about its own AVX-512 intrinsics, where xxHash calls them
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#ifndef XXH_NO_INLINE_HINTS
// At -Og, which no macro reveals, GCC fails on the calls through pointers that xxHash forces inline.
#define XXH_NO_INLINE_HINTS 1  // NOLINT(readability-identifier-naming): xxHash's own switch
#endif
#endif
#ifdef XXH_INLINE_ALL
#include <xxhash.h>
#else
#define XXH_INLINE_ALL  // NOLINT(readability-identifier-naming): xxHash's own switch
#include <xxhash.h>
#undef XXH_INLINE_ALL
#endif
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

#if XXH_VERSION_NUMBER < 800
#error "salvo needs xxHash 0.8 or later, since XXH3 gave other values before that."
#endif

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {

/// Flattened to win back the inlining turned off above, without which GCC's -O2 -mavx2 hashes at half the speed.
SALVO_FLATTEN inline void hash_more(void* state, std::span<const std::byte> bytes) {
    XXH3_64bits_update(static_cast<XXH3_state_t*>(state), bytes.data(), bytes.size());
}

/// XXH3 of what `write(Writer&)` writes, a bufferful at a time.
template <class Write>
u64 hash_written(Write write) {
    alignas(64) std::byte buffer[3 * Writer::most_at_once];
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    Writer out(buffer, hash_more, &state);
    write(out);
    hash_more(&state, out.written());
    return XXH3_64bits_digest(&state);
}

/// A copy of a part, to restore into. A C array cannot be copied, so it starts blank.
template <class T>
struct Copy {
    explicit Copy(const T& original) : part(original) {}  // NOLINT(modernize-pass-by-value): it may be large
    T part;
};
template <class T, std::size_t Length>
struct Copy<T[Length]> {
    explicit Copy(const T (& /*original*/)[Length]) {}
    T part[Length]{};
};

}  // namespace detail

/// A hash of the state of the parts, the same on every platform. It allocates nothing.
template <class... Parts>
[[nodiscard]] u64 checksum(const Parts&... parts) {
    return detail::hash_written([&](detail::Writer& out) { detail::save_body(out, parts...); });
}

/// The low half of `checksum`, for libraries that carry 32 bits.
template <class... Parts>
[[nodiscard]] u32 checksum32(const Parts&... parts) {
    return static_cast<u32>(salvo::checksum(parts...));
}

/// Where two states first differ, such as "shots.live[17].vel[1]: 40 vs 41", or nothing if they are equal.
template <class T>
[[nodiscard]] std::optional<std::string> first_difference(const T& a, const T& b) {
    static_assert(!detail::OneOf<T, std::vector<std::byte>, std::span<std::byte>, std::span<const std::byte>>,
                  "salvo: snapshots hold no names; pass parts of the saved types too: first_difference(a, b, game)");
    detail::Fault fault;
    if (detail::same(a, b, fault)) return std::nullopt;
    return fault.text(detail::root_name<T>());
}

/// The same for two snapshots, which are restored into copies of `like`: any parts of the types that were saved.
/// If either cannot be restored, the answer says why.
template <class... Parts>
    requires(sizeof...(Parts) > 0)
[[nodiscard]] std::optional<std::string> first_difference(std::span<const std::byte> a, std::span<const std::byte> b,
                                                          const Parts&... like) {
    std::vector<std::tuple<detail::Copy<Parts>...>> sides;  // on the heap, since a game's state may be large
    sides.reserve(2);
    for (const std::span<const std::byte> bytes : {a, b}) {
        const auto load = [&](auto&... copies) { return salvo::restore(bytes, copies.part...); };
        if (const Result<void> loaded = std::apply(load, sides.emplace_back(like...)); !loaded)
            return detail::words(sides.size() == 1 ? "first" : "second", " snapshot: ", loaded.error().message);
    }

    std::optional<std::string> answer;
    detail::each_index<sizeof...(Parts)>([&]<std::size_t K>() {
        answer = salvo::first_difference(std::get<K>(sides[0]).part, std::get<K>(sides[1]).part);
        if (answer && sizeof...(Parts) > 1) answer = detail::words("part ", K + 1, ": ", *answer);
        return !answer;
    });
    return answer;
}

}  // namespace SALVO_ABI
}  // namespace salvo
