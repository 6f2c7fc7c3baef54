// Replaces the global operator new with one that counts, and can fail. Only one file of a program may include this.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <new>

namespace test {

inline std::size_t allocations = 0;
inline std::size_t failing_from = SIZE_MAX;  // once `allocations` has reached this, each one throws

std::size_t allocations_in(auto work) {
    const std::size_t before = allocations;
    work();
    return allocations - before;
}

}  // namespace test

// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (test::allocations++ >= test::failing_from) throw std::bad_alloc();
    if (void* memory = std::malloc(size + (size == 0))) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++test::allocations;
    return std::malloc(size + (size == 0));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
// NOLINTEND(misc-definitions-in-headers)
