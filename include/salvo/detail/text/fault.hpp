// Says what is wrong and where. Nothing is allocated until there is a fault.
#pragma once

#include "../../limits.hpp"
#include "../core/arithmetic.hpp"

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A piece of a message: text, or an integer.
class Piece {
public:
    Piece(std::string_view text) noexcept : text_(text) {}
    template <class T>
        requires std::is_integral_v<T>
    Piece(T number) noexcept : number_(static_cast<u64>(number)), kind_(std::is_signed_v<T> ? integer : natural) {}

    SALVO_COLD void append_to(std::string& text) const {
        if (kind_ == plain)
            text += text_;
        else
            text += kind_ == integer ? std::to_string(static_cast<i64>(number_)) : std::to_string(number_);
    }

private:
    enum Kind { plain, integer, natural };

    std::string_view text_;
    u64 number_ = 0;
    Kind kind_ = plain;
};

[[nodiscard]] SALVO_COLD inline std::string joined(std::initializer_list<Piece> pieces) {
    std::string text;
    for (const Piece& piece : pieces) piece.append_to(text);
    return text;
}

/// Joins text and integers. The work is in `joined`, so that it is compiled once and not for each list of types.
template <class... Pieces>
[[nodiscard]] std::string words(const Pieces&... pieces) {
    return joined({Piece(pieces)...});
}

/// Not std::tolower, which follows the locale.
[[nodiscard]] constexpr char lower_case(char c) noexcept {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

[[nodiscard]] inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = lower_case(c);
    return lower;
}

class Fault;

/// What a check returns when it fails. It converts to false, and can first add steps to the path of its fault.
class Refusal {
public:
    explicit Refusal(Fault& fault) noexcept : fault_(&fault) {}

    Refusal in(std::string_view field) const;
    Refusal at(std::size_t index) const;

    constexpr operator bool() const noexcept { return false; }

private:
    Fault* fault_;
};

/// The check that finds a fault states its cause, and each caller on the way out adds its step of the path:
///
///     if (slow.den == 0) return fault("its den is 0");
///     if (!valid_slow(i)) return fault.at(i).in("slows");   // slows[2]: its den is 0
class Fault {
public:
    template <class... Pieces>
    Refusal operator()(const Pieces&... cause) {
        return set_cause({Piece(cause)...});
    }
    SALVO_COLD Refusal in(std::string_view field) { return under({Piece("."), field}); }
    SALVO_COLD Refusal at(std::size_t index) { return under({Piece("["), index, Piece("]")}); }

    [[nodiscard]] std::string_view path() const noexcept { return path_; }
    [[nodiscard]] std::string_view cause() const noexcept { return cause_; }

    /// `root.field[3]: cause`, with `root` in lower case.
    [[nodiscard]] SALVO_COLD std::string text(std::string_view root = {}) const {
        std::string place = lower_case(root) + path_;
        if (place.starts_with('.')) place.erase(0, 1);
        return place.empty() ? cause_ : words(place, ": ", cause_);
    }

private:
    SALVO_COLD Refusal set_cause(std::initializer_list<Piece> pieces) {
        cause_ = joined(pieces);
        return Refusal(*this);
    }

    SALVO_COLD Refusal under(std::initializer_list<Piece> step) {
        path_ = words(joined(step), path_);
        return Refusal(*this);
    }

    std::string path_, cause_;
};

inline Refusal Refusal::in(std::string_view field) const { return fault_->in(field); }
inline Refusal Refusal::at(std::size_t index) const { return fault_->at(index); }

/// One name in a list: a field of a struct, a value of an enum, or a word of a format.
struct Field {
    std::string_view name;
    bool sparse = false;  ///< Whether JSON leaves the field out while it has its default.
    u32 version = 1;      ///< The version of the formats that added it.
};

/// What a walk over a save carries with it.
struct Validation : Fault {
    Limits limits;

    template <class... Pieces>
    Refusal fault(const Pieces&... cause) {
        return (*this)(cause...);
    }

    /// Counts memory that the load would reserve, and refuses it once the total is past the limit.
    bool reserve(u64 bytes) {
        const u64 limit = limits.memory.value_or(u64{greater<u32>(limits.capacity, 1 << 20)} << 11);
        if (bytes > limit - reserved_)
            return fault("loading it would reserve over ", limit >> 20, " MiB in all; salvo::Limits can raise that");
        reserved_ += bytes;
        return true;
    }

private:
    u64 reserved_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
