// What surrounds the parts of a snapshot: a header, the shape of each part, and a check.
#pragma once

#include "../../result.hpp"
#include "pool_binary.hpp"
#include "versions.hpp"

#define SALVO_KERNELS "../saves/damage_check.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 snapshot_magic = 0x4f56'4c53;  // "SLVO"
inline constexpr std::size_t version_place = 4, header_size = 16, check_size = 8;

/// Finds damage, not tampering. A change within any one 32-bit word always shows.
[[nodiscard]] SALVO_COMPILED u64 damage_check(std::span<const std::byte> bytes) noexcept;

#ifdef SALVO_DEFINITIONS
SALVO_COMPILED u64 damage_check(std::span<const std::byte> bytes) noexcept {
    u32 state[64], words[64];
    for (u32 i = 0; i < std::size(state); ++i) state[i] = i + 1;
    const auto mix = [&](const void* from, std::size_t runs) {
        SALVO_DISPATCH(hash_words(state, static_cast<const std::byte*>(from), runs));
    };

    Reader in(bytes);
    if (const std::size_t runs = in.left() / sizeof words; little_endian) mix(in.take(runs * sizeof words), runs);
    while (in.left() != 0) {
        std::byte run[sizeof words] = {};
        const std::size_t size = lesser(in.left(), sizeof run);
        std::memcpy(run, in.take(size), size);
        get_numbers(run, words);
        mix(words, 1);
    }

    u64 hash = bytes.size();
    for (u32 i = 0; i < std::size(state); i += 2)
        hash += mix64((u64{state[i + 1]} << 32 | state[i]) + i * golden_gamma);
    return hash;
}
#endif

/// Writes the size and the check of a snapshot whose other bytes are in place.
inline void seal(std::span<std::byte> snapshot) noexcept {
    put_number<u64>(&snapshot[header_size - 8], snapshot.size());
    const std::size_t checked = snapshot.size() - check_size;
    put_number(&snapshot[checked], damage_check(snapshot.first(checked)));
}

/// Whether these bytes are exactly one undamaged snapshot, of a version that can be read.
inline bool intact(std::span<const std::byte> bytes, Fault& fault) {
    Reader in(bytes);
    if (in.left() >= 4 && in.get<u32>() != snapshot_magic)
        return fault("this is not a snapshot: it does not begin with SLVO");
    if (bytes.size() < header_size + check_size)
        return fault("the snapshot is cut short: it has only ", bytes.size(), " bytes");
    if (!valid(Version{in.get<u32>()}, fault)) return fault.in("version");

    const u64 size = in.get<u64>();
    if (size > bytes.size())
        return fault("the snapshot is cut short: it has ", bytes.size(), " of its ", size, " bytes");
    if (size < bytes.size())
        return fault("the snapshot has trailing bytes: it ends after ", size, " of these ", bytes.size());
    const std::size_t checked = bytes.size() - check_size;
    if (get_number<u64>(&bytes[checked]) != damage_check(bytes.first(checked)))
        return fault("the snapshot is damaged: its bytes do not match its check");
    return true;
}

template <class Bytes>
[[nodiscard]] Bytes body_of(Bytes snapshot) noexcept {
    return snapshot.subspan(header_size, snapshot.size() - header_size - check_size);
}

/// The bytes of a snapshot that belong to no part.
[[nodiscard]] constexpr std::size_t overhead(std::size_t parts) noexcept {
    return header_size + 4 + 8 * parts + check_size;
}

// In the functions that follow, `parts` is a PartList.

void save_body(auto& out, u32 version, const auto& parts) {
    out.version = version;
    out.put(static_cast<u32>(parts.size()));
    parts.each([&]<class T>(const T&) { out.put(Binary<T>::shape); });
    parts.each([&]<class T>(const T& part) { Binary<T>::save(part, out); });
}

/// The size of a snapshot of the parts, in a version that holds them.
[[nodiscard]] std::size_t snapshot_size(u32 version, const auto& parts) {
    Counter out{header_size + check_size, version};
    detail::save_body(out, version, parts);
    return out.size;
}

/// Writes a snapshot to the start of a buffer that is large enough, and gives its size.
std::size_t save_snapshot(std::span<std::byte> buffer, u32 version, const auto& parts) {
    put_number(buffer.data(), snapshot_magic);
    put_number(&buffer[version_place], version);
    Writer out(body_of(buffer));
    detail::save_body(out, version, parts);
    const std::size_t size = header_size + out.written().size() + check_size;
    seal(buffer.first(size));
    return size;
}

/// Says what is wrong with one of several parts, which are counted from 1.
[[nodiscard]] inline std::string part_text(const Fault& fault, std::string_view name, std::size_t part,
                                           std::size_t parts) {
    return parts == 1 ? fault.text(name) : words("part ", part, ": ", fault.text(name));
}

/// Loads the parts, once it is sure that all of them can be.
Result<void> load_snapshot(std::span<const std::byte> bytes, Limits limits, const auto& parts) {
    const std::size_t count = parts.size();
    Validation validation;
    validation.limits = limits;
    if (!intact(bytes, validation)) return Error{validation.text()};

    Reader in(body_of(bytes));
    in.version = get_number<u32>(&bytes[version_place]);
    if (!has_bytes(in, 4, validation)) return Error{validation.text()};
    if (const u32 saved = in.get<u32>(); saved != count)
        return Error{words("the number of parts is ", saved, " in the snapshot, and ", count, " in this call")};
    if (!has_bytes(in, 8 * count, validation)) return Error{validation.text()};

    Reader shapes(std::span(in.take(8 * count), 8 * count));
    Reader first = in;
    std::size_t part = 0;
    std::string_view name;
    bool sound = true;
    parts.each([&]<class T>(T& target) {
        if (!sound) return;
        ++part;
        name = root_name<T>();
        sound = shapes.get<u64>() == Binary<T>::shape
                    ? Binary<T>::validate(in, &target, validation)
                    : validation.fault("it was saved from another type, or with another dimension or other fields");
    });
    if (!sound) return Error{part_text(validation, name, part, count)};
    if (in.left() != 0) return Error{words("the snapshot has trailing bytes: ", in.left(), " after its last part")};
    parts.each([&]<class T>(T& target) { Binary<T>::load(first, target); });
    return {};
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
