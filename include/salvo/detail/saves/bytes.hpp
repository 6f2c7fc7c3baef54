// Little-endian integers, in and out of memory.
#pragma once

#include "../core/arithmetic.hpp"

#include <bit>
#include <cstring>
#include <span>
#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr bool little_endian = std::endian::native == std::endian::little;

template <class T>
SALVO_INLINE void put_number(std::byte* to, T value) noexcept {
    if constexpr (little_endian)
        std::memcpy(to, &value, sizeof value);
    else
        for (std::size_t i = 0; i < sizeof value; ++i) to[i] = static_cast<std::byte>(static_cast<u64>(value) >> 8 * i);
}

template <class T>
[[nodiscard]] SALVO_INLINE T get_number(const std::byte* from) noexcept {
    std::make_unsigned_t<T> bits = 0;
    if constexpr (little_endian)
        std::memcpy(&bits, from, sizeof bits);
    else
        for (std::size_t i = 0; i < sizeof bits; ++i) bits |= static_cast<decltype(bits)>(u64(from[i]) << 8 * i);
    return static_cast<T>(bits);
}

SALVO_INLINE void put_numbers(std::byte* to, std::span<const u32> values) noexcept {
    if constexpr (!little_endian)
        for (std::size_t i = 0; i < values.size(); ++i) put_number(to + 4 * i, values[i]);
    else if (!values.empty())
        std::memcpy(to, values.data(), values.size_bytes());
}

SALVO_INLINE void get_numbers(const std::byte* from, std::span<u32> values) noexcept {
    if constexpr (!little_endian)
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = get_number<u32>(from + 4 * i);
    else if (!values.empty())
        std::memcpy(values.data(), from, values.size_bytes());
}

/// Fills memory that is known to be large enough, with no checks.
struct Cursor {
    std::byte* at;
    u32 version;

    template <class T>
    SALVO_INLINE void put(T value) noexcept {
        put_number(at, value);
        at += sizeof value;
    }
};

/// Counts the bytes that would be written, so that `save` also gives the size of a value.
struct Counter {
    std::size_t size;
    u32 version;

    template <class T>
    SALVO_INLINE void put(T /*value*/) noexcept {
        size += sizeof(T);
    }
    void put_bytes(std::span<const u8> bytes) noexcept { size += bytes.size(); }
};

/// Fills a buffer that is known to be large enough, or one that is drained whenever it is full.
class Writer {
public:
    using Drain = void (*)(void* context, std::span<const std::byte> bytes);
    static constexpr std::size_t most_at_once = 4096;

    u32 version = 1;     ///< Of the format that is being written.
    bool brief = false;  ///< Whether a pool writes only a digest, for a quick checksum.

    explicit Writer(std::span<std::byte> buffer) noexcept : buffer_(buffer), at_(buffer.data()) {}
    /// Needs a buffer of at least `most_at_once`.
    Writer(std::span<std::byte> buffer, Drain drain, void* context) noexcept
        : buffer_(buffer), at_(buffer.data()), drain_(drain), context_(context) {}

    /// The next `size` bytes, at most `most_at_once`, for the caller to fill.
    SALVO_INLINE std::byte* take(std::size_t size) noexcept {
        if (size > buffer_.size() - written().size()) [[unlikely]] {
            drain_(context_, written());
            at_ = buffer_.data();
        }
        return (at_ += size) - size;
    }

    template <class T>
    void put(T value) noexcept {
        put_number(take(sizeof value), value);
    }

    /// Calls `write(cursor)`, which puts at most `Most` bytes.
    template <std::size_t Most>
    void put_short(auto write) noexcept {
        std::byte spare[Most];
        const bool fits = Most <= buffer_.size() - written().size();
        std::byte* const start = fits ? at_ : spare;
        Cursor cursor{start, version};
        write(cursor);
        const auto size = static_cast<std::size_t>(cursor.at - start);
        if (fits) [[likely]]
            at_ = cursor.at;
        else
            std::memcpy(take(size), spare, size);
    }

    /// At most `most_at_once`.
    void put_bytes(std::span<const u8> bytes) noexcept { std::memcpy(take(bytes.size()), bytes.data(), bytes.size()); }

    void put_all(std::span<const u32> values) noexcept {
        while (!values.empty()) {
            const std::size_t count = lesser(values.size(), most_at_once / 4);
            put_numbers(take(4 * count), values.first(count));
            values = values.subspan(count);
        }
    }

    /// What has not been drained.
    [[nodiscard]] std::span<const std::byte> written() const noexcept { return {buffer_.data(), at_}; }

private:
    std::span<std::byte> buffer_;
    std::byte* at_;
    Drain drain_ = nullptr;
    void* context_ = nullptr;
};

/// It checks nothing: ask `left()` first.
class Reader {
public:
    u32 version = 1;  ///< Of the format that is being read.

    explicit Reader(std::span<const std::byte> bytes) noexcept : at_(bytes.data()), end_(at_ + bytes.size()) {}

    [[nodiscard]] std::size_t left() const noexcept { return static_cast<std::size_t>(end_ - at_); }
    const std::byte* take(std::size_t size) noexcept { return (at_ += size) - size; }

    template <class T>
    T get() noexcept {
        return get_number<T>(take(sizeof(T)));
    }

    void get_all(std::span<u32> values) noexcept { get_numbers(take(values.size_bytes()), values); }

private:
    const std::byte *at_, *end_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
