// Tells whether two states differ, and where. It needs only the standard library.
#pragma once

#include "detail/saves/difference.hpp"
#include "snapshot.hpp"

#ifdef SALVO_DEFINITIONS
#include "detail/saves/xxh3.hpp"
#endif

#include <optional>
#include <string>

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {

/// XXH3 of what `write(out)` writes. It is hashed a bufferful at a time.
#ifndef SALVO_DEFINITIONS
u64 hash_written(FunctionRef<void(Writer&)> write);
#else
// Never inlined, so that the 12 KB buffer does not join the stack frame of a game.
SALVO_NOINLINE SALVO_COMPILED u64 hash_written(FunctionRef<void(Writer&)> write) {
    const auto drain = [](void* stream, std::span<const std::byte> bytes) {
        static_cast<xxh3::Stream*>(stream)->update(bytes);
    };
    alignas(64) std::byte buffer[3 * Writer::most_at_once];
    xxh3::Stream stream;
    Writer out(buffer, drain, &stream);
    write(out);
    stream.update(out.written());
    return stream.finish();
}
#endif

/// The hash of a PartList. A brief one reads only the ids and positions of shots.
[[nodiscard]] u64 hash_parts(const auto& parts, bool brief) {
    const auto save = [&](Writer& out) {
        out.brief = brief;
        detail::save_body(out, detail::version_for(parts), parts);
    };
    return hash_written(FunctionRef<void(Writer&)>(&save));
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

/// Gives a 64-bit XXH3 hash of the state of the parts, which may be any that `snapshot` takes. Equal state gives an
/// equal hash on every platform, and the order of the parts matters. It detects accidents, not forgery. It allocates
/// nothing.
template <class... Parts>
[[nodiscard]] u64 checksum(const Parts&... parts) {
    return detail::hash_parts(detail::PartList<const Parts...>(parts...), false);
}

/// Gives the low 32 bits of `checksum`, for network libraries that carry no more.
template <class... Parts>
[[nodiscard]] u32 checksum32(const Parts&... parts) {
    return static_cast<u32>(salvo::checksum(parts...));
}

/// Gives a hash that is cheap enough to take on every tick. It is like `checksum`, but of a `Shots` it reads only the
/// id and position of each shot. So a difference in another field shows only once it has moved or ended a shot.
template <class... Parts>
[[nodiscard]] u64 quick_checksum(const Parts&... parts) {
    return detail::hash_parts(detail::PartList<const Parts...>(parts...), true);
}

/// Says where two states first differ, as in `shots.live[17].vel[1]: 40 vs 41`, or gives nothing if they are equal. The
/// text is for a person to read, and its wording may change. It allocates.
template <class T>
[[nodiscard]] std::optional<std::string> first_difference(const T& a, const T& b) {
    static_assert(!detail::OneOf<T, std::vector<std::byte>, std::span<std::byte>, std::span<const std::byte>>,
                  "salvo: snapshots hold no names; pass parts of the saved types too: first_difference(a, b, game)");
    detail::Fault fault;
    if (detail::same(a, b, fault)) return std::nullopt;
    return fault.text(detail::root_name<T>());
}

/// Says where two snapshots first differ, or gives nothing if they hold equal states. Snapshots hold no names, so pass
/// as `like` any parts of the types that were saved, in the same order. Those are copied, and not changed. If either
/// snapshot cannot be restored, the answer says why. It allocates.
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
