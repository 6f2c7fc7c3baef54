// The tokens of a pattern file, and the mistakes and warnings that point at them.
#pragma once

#include "../../result.hpp"
#include "../math/decimal.hpp"
#include "../text/spelling.hpp"
#include "../text/warnings.hpp"
#include "code.hpp"

#include <map>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// `push_back`, compiled once for each type of item and not at each call.
template <class Item>
SALVO_COLD void append(std::vector<Item>& list, const std::type_identity_t<Item>& item) {
    list.push_back(item);
}

struct Token {
    enum Kind : u8 { word, number, text, mark, line_end, file_end };

    Kind kind = file_end;
    std::string_view typed{};   ///< Without its quotes, for a text.
    std::string_view folded{};  ///< The same in lower case.
    u32 line = 1, column = 1;
    u32 file = 0;     ///< Its place in `Code::files`.
    u32 partner = 0;  ///< For an opening bracket, the token that closes it.
    u32 symbol = 0;   ///< Words and texts have the same one if they are the same in lower case. Others have that of "".
    Decimal value{};  ///< For a number.
    mutable bool is_used = false;  ///< For the name in a declaration, whether anything refers to that.
};

/// The first mistake, and the warnings.
class Messages {
public:
    explicit Messages(const Code& code) noexcept : code_(code) {}

    [[nodiscard]] const std::optional<Error>& error() const noexcept { return error_; }

    template <class... Pieces>
    SALVO_INLINE void fail_at(const Token& token, const Pieces&... cause) {
        fail(token, {Piece(cause)...});
    }
    /// For a mistake of a whole file.
    SALVO_COLD void fail_in(u32 file, std::string_view cause) {
        if (!error_) error_ = Error{words(file_prefix(file), cause)};
    }

    /// A line that is compiled many times gives each warning once.
    template <class... Pieces>
    SALVO_INLINE void warn_at(u32 file, u32 line, const Pieces&... advice) {
        warn(file, line, {Piece(advice)...});
    }

    /// In the order of the files and their lines.
    [[nodiscard]] SALVO_COLD std::vector<std::string> warnings() const {
        std::vector<std::string> all;
        for (const auto& [place, advice] : warnings_)
            append(all,
                   words(file_prefix(static_cast<u32>(place >> 32)), "line ", static_cast<u32>(place), ": ", advice));
        if (has_more_) append(all, "and there are more");
        return all;
    }

    /// Says where a token is, in a message about another.
    [[nodiscard]] SALVO_COLD std::string place_of(const Token& token, const Token& from) const {
        const std::string& file = code_.files[token.file];
        return words("line ", token.line,
                     token.file == from.file ? ""
                     : token.file == 0       ? " of the main file"
                                             : words(" of \"", excerpt(file, 200), "\""));
    }

private:
    [[nodiscard]] SALVO_COLD std::string file_prefix(u32 file) const {
        return file == 0 ? "" : words("in \"", excerpt(code_.files[file], 200), "\", ");
    }

    SALVO_COLD void fail(const Token& token, std::initializer_list<Piece> cause) {
        if (!error_) fail_in(token.file, words("line ", token.line, ", column ", token.column, ": ", joined(cause)));
    }

    SALVO_COLD void warn(u32 file, u32 line, std::initializer_list<Piece> pieces) {
        const u64 place = u64{file} << 32 | line;
        std::string advice = joined(pieces);
        for (auto [at, end] = warnings_.equal_range(place); at != end; ++at)
            if (at->second == advice) return;
        has_more_ |= warnings_.size() == Warnings::most;
        if (!has_more_) warnings_.emplace(place, std::move(advice));
    }

    const Code& code_;
    std::optional<Error> error_;
    std::multimap<u64, std::string> warnings_;
    bool has_more_ = false;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
