// Reaches the members of a struct by their order.
#pragma once

#include "../../config.hpp"

#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr std::size_t most_members = 32;

#define SALVO_BIND(count, ...)                                                                                         \
    if constexpr (Count == (count)) {                                                                                  \
        auto& [__VA_ARGS__] = object; /* an error here: the type's description must name each of its members */        \
        return visit(__VA_ARGS__);                                                                                     \
    }

struct Access {
    /// Specialised for a class whose saved form is not simply its members. See `HasStandin`.
    template <class T>
    struct Standin {};

    /// Specialised by code that needs some other way into a class.
    template <class T>
    struct Inside;

    /// Gives `visit(members...)`. It does not compile unless there are exactly `Count`.
    template <std::size_t Count, class T>
    SALVO_INLINE static constexpr auto with_members([[maybe_unused]] T& object, auto visit) {
        static_assert(Count <= most_members, "salvo: past 32 members, split the struct or list member pointers");
        static_assert(Count > 0 || std::is_empty_v<T>, "salvo: the description must name each member of the struct");
        if constexpr (Count == 0) return visit();
        // clang-format off
        SALVO_BIND(1, a)
        SALVO_BIND(2, a, b)
        SALVO_BIND(3, a, b, c)
        SALVO_BIND(4, a, b, c, d)
        SALVO_BIND(5, a, b, c, d, e)
        SALVO_BIND(6, a, b, c, d, e, f)
        SALVO_BIND(7, a, b, c, d, e, f, g)
        SALVO_BIND(8, a, b, c, d, e, f, g, h)
        SALVO_BIND(9, a, b, c, d, e, f, g, h, i)
        SALVO_BIND(10, a, b, c, d, e, f, g, h, i, j)
        SALVO_BIND(11, a, b, c, d, e, f, g, h, i, j, k)
        SALVO_BIND(12, a, b, c, d, e, f, g, h, i, j, k, l)
        SALVO_BIND(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
        SALVO_BIND(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
        SALVO_BIND(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
        SALVO_BIND(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
        SALVO_BIND(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
        SALVO_BIND(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
        SALVO_BIND(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
        SALVO_BIND(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
        SALVO_BIND(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
        SALVO_BIND(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
        SALVO_BIND(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
        SALVO_BIND(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
        SALVO_BIND(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
        SALVO_BIND(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
        SALVO_BIND(27, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A)
        SALVO_BIND(28, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A, B)
        SALVO_BIND(29, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A, B, C)
        SALVO_BIND(30, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A, B, C, D)
        SALVO_BIND(31, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A, B, C, D, E)
        SALVO_BIND(32, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, A, B, C, D, E, F)
        // clang-format on
    }
};

#undef SALVO_BIND

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
