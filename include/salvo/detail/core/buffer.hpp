// Memory that is not touched until it is used, so that a roomy pool costs address space and nothing more.
#pragma once

#include "arithmetic.hpp"

#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#if defined(_M_X64) && !defined(_M_ARM64EC)
#include <xmmintrin.h>
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr std::size_t cache_line = 64;

SALVO_INLINE void prefetch([[maybe_unused]] const void* address) noexcept {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
#elif defined(_M_X64) && !defined(_M_ARM64EC)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

/// Prefetches all of an object that starts on a cache line, and most of any other.
template <class T>
SALVO_INLINE void fetch_lines(const T& object) noexcept {
    SALVO_UNROLL
    for (std::size_t at = 0; at < sizeof(T); at += cache_line)
        prefetch(reinterpret_cast<const std::byte*>(&object) + at);
}

/// Whether two lists of a type that has no padding are equal.
template <class T>
[[nodiscard]] bool same_bytes(std::span<const T> a, std::span<const T> b) noexcept {
    return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0);
}

/// Room for `count` items of this size and for aligning them, or null for none.
[[nodiscard]] SALVO_COLD inline void* allocate(std::size_t count, std::size_t size) {
    // A size past the address space asks for the most there is, so that `new` fails in its usual way.
    const std::size_t most = (PTRDIFF_MAX - cache_line) / size;
    return count == 0 ? nullptr : ::operator new(lesser(count, most) * size + cache_line);
}

[[nodiscard]] SALVO_COLD inline void* first_cache_line(void* memory) noexcept {
    const std::size_t skip = cache_line - reinterpret_cast<std::uintptr_t>(memory) % cache_line;
    return memory == nullptr ? nullptr : static_cast<std::byte*>(memory) + skip;
}

/// An uninitialised array that starts on a cache line. Its owner knows which part holds values.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;
    explicit Buffer(std::size_t count)
        : memory_(allocate(count, sizeof(T))), items_(static_cast<T*>(first_cache_line(memory_))) {}
    Buffer(Buffer&& other) noexcept
        : memory_(std::exchange(other.memory_, nullptr)), items_(std::exchange(other.items_, nullptr)) {}
    Buffer& operator=(Buffer&& other) noexcept {
        std::swap(memory_, other.memory_);
        std::swap(items_, other.items_);
        return *this;
    }
    ~Buffer() { ::operator delete(memory_); }

    [[nodiscard]] T* data() noexcept { return items_; }
    [[nodiscard]] const T* data() const noexcept { return items_; }
    T& operator[](std::size_t i) noexcept { return items_[i]; }
    const T& operator[](std::size_t i) const noexcept { return items_[i]; }

    void copy_from(const Buffer& other, std::size_t count) noexcept { copy_from(other, 0, count); }
    void copy_from(const Buffer& other, std::size_t first, std::size_t count) noexcept {
        if (count != 0) std::memcpy(static_cast<void*>(items_ + first), other.items_ + first, count * sizeof(T));
    }
    void zero(std::size_t first, std::size_t count) noexcept {
        if (count != 0) std::memset(static_cast<void*>(items_ + first), 0, count * sizeof(T));
    }

private:
    void* memory_ = nullptr;
    T* items_ = nullptr;
};

/// A list that only ever grows its memory. It holds the work of one call, never state, so a copy starts empty.
template <class T>
class Scratch {
public:
    Scratch() = default;
    Scratch(const Scratch& /*other*/) noexcept {}
    Scratch(Scratch&& other) noexcept { *this = std::move(other); }
    Scratch& operator=(const Scratch& other) noexcept {
        if (this != &other) size_ = 0;
        return *this;
    }
    Scratch& operator=(Scratch&& other) noexcept {
        items_ = std::move(other.items_);
        std::swap(capacity_, other.capacity_);
        size_ = std::exchange(other.size_, 0);
        return *this;
    }
    ~Scratch() = default;

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }
    [[nodiscard]] T* data() noexcept { return items_.data(); }
    [[nodiscard]] const T* data() const noexcept { return items_.data(); }
    [[nodiscard]] std::span<T> all() noexcept { return {data(), size_}; }
    [[nodiscard]] std::span<const T> all() const noexcept { return {data(), size_}; }
    T& operator[](std::size_t i) noexcept { return items_[i]; }
    const T& operator[](std::size_t i) const noexcept { return items_[i]; }

    void clear() noexcept { size_ = 0; }
    void push(const T& item) {
        *room(1) = item;
        ++size_;
    }

    /// Makes room for `count` more and gives the end of the list, to write at. `end_at` then keeps what was written.
    T* room(std::size_t count) {
        if (count > capacity_ - size_) [[unlikely]]
            grow(size_ + count);
        return data() + size_;
    }
    void end_at(const T* end) noexcept { size_ = static_cast<std::size_t>(end - data()); }

    /// Gains `count` items of no particular value, and gives the first.
    T* extend(std::size_t count) {
        T* const first = room(count);
        size_ += count;
        return first;
    }
    /// Becomes `count` items of no particular value.
    T* remake(std::size_t count) {
        clear();
        return extend(count);
    }
    /// Becomes `count` items of all zero bits.
    T* remake_zeroed(std::size_t count) {
        remake(count);
        items_.zero(0, count);
        return data();
    }

private:
    SALVO_COLD void grow(std::size_t least) {
        const std::size_t capacity = greater(least, 2 * capacity_);
        Buffer<T> items(capacity);
        items.copy_from(items_, size_);
        items_ = std::move(items);
        capacity_ = capacity;
    }

    Buffer<T> items_;
    std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
