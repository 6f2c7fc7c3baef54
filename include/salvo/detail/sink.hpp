// Where a function puts its results: a container with `push_back`, or a callable that takes each.
#pragma once

#include "../config.hpp"

namespace salvo::inline SALVO_ABI::detail {

template <class Out, class T>
concept List = requires(Out& out, T item) {
    out.push_back(item);
};

template <class Out, class T>
concept Sink = List<Out, T> || requires(Out& out, T item) {
    out(item);
};

template <class T, Sink<T> Out>
SALVO_INLINE constexpr void put(Out& out, T item) {
    if constexpr (List<Out, T>)
        static_cast<void>(out.push_back(item));
    else
        static_cast<void>(out(item));
}

}  // namespace salvo::inline SALVO_ABI::detail
