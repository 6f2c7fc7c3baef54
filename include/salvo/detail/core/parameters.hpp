// A parameter that takes a list without copying it.
#pragma once

#include "../../config.hpp"

#include <initializer_list>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Any contiguous range, or a braced list: `collide({player})`. C++20's span does not take the second.
template <class T>
struct Items : std::span<const T> {
    using std::span<const T>::span;  // NOLINT(modernize-use-equals-default): clang-tidy 14 misreads it

    constexpr Items(std::span<const T> items) noexcept : std::span<const T>(items) {}
    constexpr Items(std::initializer_list<T> items) noexcept : std::span<const T>(items.begin(), items.size()) {}
};

template <class Out, class T>
concept List = requires(Out& out, T item) { out.push_back(item); };

template <class Out, class T>
concept Sink = List<Out, T> || requires(Out& out, T item) { out(item); };

template <class T, Sink<T> Out>
SALVO_INLINE constexpr void put(Out& out, T item) {
    if constexpr (List<Out, T>)
        static_cast<void>(out.push_back(item));
    else
        static_cast<void>(out(item));
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
