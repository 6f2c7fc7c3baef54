// Says what is wrong and where. Nothing is allocated until something is.
#pragma once

#include "../../limits.hpp"

#include <string>
#include <string_view>
#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Joins text and integers.
template <class... Pieces>
[[nodiscard]] SALVO_NOINLINE std::string words(const Pieces&... pieces) {
    std::string text;
    const auto append = [&]<class Piece>(const Piece& piece) {
        if constexpr (std::is_integral_v<Piece>)
            text += std::to_string(piece);
        else
            text += piece;
    };
    (append(pieces), ...);
    return text;
}

/// Not std::tolower, which follows the locale.
[[nodiscard]] constexpr char lower_case(char c) noexcept {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// The walk that finds a fault states its cause, and each caller on the way out adds its step of the path:
/// `return visit(member) || fault.in(name);`. So all three of these give false.
class Fault {
public:
    template <class... Pieces>
    bool because(const Pieces&... pieces) {
        cause_ = detail::words(pieces...);
        return false;
    }
    SALVO_NOINLINE bool in(std::string_view field) { return under(words(".", field)); }
    SALVO_NOINLINE bool at(std::size_t index) { return under(words("[", index, "]")); }

    /// `root.field[3]: cause`, with `root` in lower case.
    [[nodiscard]] std::string text(std::string_view root = {}) const {
        std::string place;
        for (const char c : root) place += lower_case(c);
        place += path_;
        if (place.starts_with('.')) place.erase(0, 1);
        return place.empty() ? cause_ : words(place, ": ", cause_);
    }

private:
    bool under(const std::string& step) {
        path_ = words(step, path_);
        return false;
    }

    std::string path_, cause_;
};

/// What a walk over a save carries with it.
struct Vetting : Fault {
    Limits limits;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
