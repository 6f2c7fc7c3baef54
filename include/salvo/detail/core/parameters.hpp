// The kinds of parameter that the public functions take: lists, places for results, and callbacks.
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

/// Where a function puts its results: a container with `push_back`, or a callable that takes each.
template <class Out, class T>
concept Sink = List<Out, T> || requires(Out& out, T item) { out(item); };

template <class T, Sink<T> Out>
SALVO_INLINE constexpr void put(Out& out, T item) {
    if constexpr (List<Out, T>)
        static_cast<void>(out.push_back(item));
    else
        static_cast<void>(out(item));
}

/// Borrows a callable, so that the code which calls it need not be compiled again for each one.
template <class Signature>
class FunctionRef;

template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    FunctionRef() = default;

    template <class Callable>
    explicit FunctionRef(const Callable* callable) noexcept
        : callable_(callable), call_([](const void* erased, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(erased))(arguments...);
          }) {}

    explicit operator bool() const noexcept { return call_ != nullptr; }
    Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    const void* callable_ = nullptr;
    Result (*call_)(const void*, Arguments...) = nullptr;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
