// A parameter that takes a list without copying it.
#pragma once

#include "../config.hpp"

#include <initializer_list>
#include <span>

namespace salvo::inline SALVO_ABI::detail {

/// Any contiguous range, or a braced list: `collide({player})`. C++20's span does not take the second.
template <class T>
struct Items : std::span<const T> {
    using std::span<const T>::span;  // NOLINT(modernize-use-equals-default): clang-tidy 14 misreads it

    constexpr Items(std::span<const T> items) noexcept : std::span<const T>(items) {}
    constexpr Items(std::initializer_list<T> items) noexcept : std::span<const T>(items.begin(), items.size()) {}
};

}  // namespace salvo::inline SALVO_ABI::detail
