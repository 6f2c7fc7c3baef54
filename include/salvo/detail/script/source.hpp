// A pattern file as tokens, with a place in them and the first mistake.
//
// A pattern's tokens are read again at each call of it. So all the work that grows with a token's length is done here,
// once: numbers are parsed, and names are numbered.
#pragma once

#include "../../result.hpp"
#include "../math/decimal.hpp"
#include "../text/spelling.hpp"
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
    u32 partner = 0;  ///< For an opening bracket, the token that closes it.
    u32 symbol = 0;   ///< Words and texts have the same one if they are the same in lower case. Others have that of "".
    u32 value = 0;    ///< For a number, its place among those of the file.
};

/// After a mistake every token reads as the end of the file, so the compiler's loops run out by themselves.
class Source {
public:
    SALVO_COLD explicit Source(std::string_view text) : text_(text) {
        symbol_of({});
        if (!is_plain_text()) return;
        folded_ = lower_case(text_);
        while (offset_ < text_.size() && !error_) scan();
        if (!open_.empty()) fail_at(tokens_[open_.back()], "this ", tokens_[open_.back()].typed, " is never closed");
        end_ = {Token::file_end, {}, {}, line_, column_};
    }
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source() = default;

    [[nodiscard]] const std::optional<Error>& error() const noexcept { return error_; }
    [[nodiscard]] const Token& operator[](u32 index) const noexcept {
        return error_ || index >= tokens_.size() ? end_ : tokens_[index];
    }
    [[nodiscard]] const Token& peek(u32 ahead = 0) const noexcept { return (*this)[at + ahead]; }
    [[nodiscard]] bool done() const noexcept { return peek().kind == Token::file_end; }

    [[nodiscard]] const Decimal& value_of(const Token& number) const noexcept { return numbers_[number.value]; }
    /// The `Token::symbol` of a text, which need not be in the file.
    SALVO_COLD u32 symbol_of(std::string_view typed) {
        return symbols_.try_emplace(lower_case(typed), static_cast<u32>(symbols_.size())).first->second;
    }

    /// Whether a token is this keyword or mark.
    [[nodiscard]] bool is(std::string_view folded, u32 ahead = 0) const noexcept {
        return peek(ahead).kind != Token::text && peek(ahead).folded == folded;
    }

    /// Whether a statement ends here.
    [[nodiscard]] bool at_separator() const noexcept { return peek().kind == Token::line_end || is(",") || is(";"); }

    SALVO_COLD const Token& take() {
        if (++taken_ > 8 * most_code) too_large();
        return (*this)[at++];
    }
    bool accept(std::string_view folded) { return is(folded) && take().kind != Token::file_end; }
    SALVO_COLD void expect(std::string_view folded) {
        if (!accept(folded)) expected(words("\"", folded, "\""));
    }
    /// Takes a keyword or mark that may be on the next line.
    SALVO_COLD bool accept_below(std::string_view folded) {
        at += peek().kind == Token::line_end && is(folded, 1);
        return accept(folded);
    }
    void skip_line_end() noexcept { at += peek().kind == Token::line_end; }

    template <class... Pieces>
    SALVO_INLINE void fail_at(const Token& token, const Pieces&... cause) {
        fail(token, {Piece(cause)...});
    }
    SALVO_COLD void expected(std::string_view wanted, std::string_view advice = {}) {
        const Token& found = peek();
        fail_at(found, "expected ", wanted, ", but found ",
                found.kind == Token::line_end   ? "the end of the line"
                : found.kind == Token::file_end ? "the end of the file"
                : found.kind == Token::text     ? words("the text \"", excerpt(found.typed), "\"")
                                                : words("\"", excerpt(found.typed), "\""),
                advice.empty() ? "" : "; ", advice);
    }
    SALVO_COLD void too_large() {
        fail_at(peek(), "with each call written out, the file is past the limit of ", most_code, " parts");
    }

    /// Counts one more level of blocks, calls or brackets, until `ascend`.
    SALVO_COLD void descend() {
        if (++nesting_ > most_nesting) too_deep(peek());
    }
    void ascend() noexcept { --nesting_; }

    u32 at = 0;  ///< The next token.

private:
    SALVO_COLD void fail(const Token& token, std::initializer_list<Piece> cause) {
        if (!error_) error_ = Error{words("line ", token.line, ", column ", token.column, ": ", joined(cause))};
    }

    void too_deep(const Token& token) { fail_at(token, "this is nested past the limit of ", most_nesting, " levels"); }

    SALVO_COLD bool is_plain_text() {
        using namespace std::string_view_literals;
        if (text_.size() > most_bytes) {
            error_ = Error{"the file is past the limit of 1 MiB"};
        } else if (const std::string_view start = text_.substr(0, 4);
                   start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") || start.find('\0') < start.size()) {
            const bool wide = start.find("\0\0"sv) < start.size();
            error_ = Error{words("the file is in UTF-", wide ? 32 : 16, ", or is not text; save it as UTF-8")};
        }
        if (text_.starts_with("\xef\xbb\xbf")) text_.remove_prefix(3);
        return !error_;
    }

    [[nodiscard]] char next(std::size_t ahead = 0) const noexcept {
        return offset_ + ahead < text_.size() ? folded_[offset_ + ahead] : '\n';
    }
    [[nodiscard]] bool at_line_end() const noexcept { return next() == '\n' || next() == '\r'; }
    [[nodiscard]] static bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
    [[nodiscard]] static bool is_letter(char c) noexcept { return (c >= 'a' && c <= 'z') || c == '_'; }

    /// Passes one character, and gives it.
    SALVO_COLD std::string_view advance() {
        const auto ones = [&](std::size_t ahead) { return std::countl_one(static_cast<unsigned char>(next(ahead))); };
        std::size_t size = 1;
        while (ones(0) > 1 && ones(size) == 1) ++size;
        if (ones(0) != 0 && (size == 1 || size > 4 || size != static_cast<std::size_t>(ones(0))))
            fail_at(here(Token::mark), "the file is not in UTF-8, but perhaps Latin-1 or Shift JIS; save it as UTF-8");
        ++column_;
        return text_.substr(std::exchange(offset_, offset_ + size), size);
    }

    [[nodiscard]] Token here(Token::Kind kind) const noexcept { return {kind, {}, {}, line_, column_}; }

    SALVO_COLD void add(Token token, std::size_t first, std::size_t end) {
        token.typed = text_.substr(first, end - first);
        token.folded = std::string_view(folded_).substr(first, end - first);
        if (token.kind == Token::word || token.kind == Token::text) token.symbol = symbol_of(token.typed);
        if (token.kind == Token::number) {
            token.value = static_cast<u32>(numbers_.size());
            append(numbers_, read_decimal(token.folded.data(), token.folded.size()));
        }
        append(tokens_, token);
    }

    SALVO_COLD void scan() {
        const std::size_t first = offset_;
        if (at_line_end()) {
            const bool in_brackets = !open_.empty() && tokens_[open_.back()].typed != "{";
            if (!in_brackets && !tokens_.empty() && tokens_.back().kind != Token::line_end)
                append(tokens_, here(Token::line_end));
            offset_ += next() == '\r' && next(1) == '\n' ? 2U : 1U;
            ++line_;
            column_ = 1;
        } else if (next() == '#' || (next() == '/' && next(1) == '/')) {
            while (!at_line_end()) advance();
        } else if (next() == '"') {
            const Token token = here(Token::text);
            for (advance(); next() != '"' && !at_line_end();) advance();
            if (at_line_end()) return fail_at(token, "this \" is not closed on its line");
            add(token, first + 1, offset_);
            advance();
        } else if (is_letter(next()) || is_digit(next()) || (next() == '.' && is_digit(next(1)))) {
            const Token token = here(is_letter(next()) ? Token::word : Token::number);
            while (is_letter(next()) || is_digit(next()) || (next() == '.' && token.kind == Token::number)) advance();
            add(token, first, offset_);
        } else {
            scan_mark();
        }
    }

    SALVO_COLD void scan_mark() {
        const std::size_t first = offset_;
        const Token token = here(Token::mark);
        const std::string_view c = advance();
        if (c == " " || c == "\t" || c == "\xc2\xa0" || c == "\xe3\x80\x80") return;  // no-break and wide spaces too
        const auto among = [&](std::string_view marks) { return c.size() == 1 && marks.find(c) < marks.size(); };
        if (among("<>=!") && next() == '=')
            advance();
        else if (!among("{}()[],;+-*/%<>="))
            return refuse(token, c);
        add(token, first, offset_);
        if (among("{([")) append(open_, static_cast<u32>(tokens_.size() - 1));
        if (open_.size() > most_nesting) too_deep(token);
        if (!among("})]")) return;

        if (open_.empty()) return fail_at(token, "this ", c, " closes nothing");
        Token& opener = tokens_[open_.back()];
        if (opener.typed != (c == "}" ? "{" : c == ")" ? "(" : "["))
            return fail_at(token, "this ", c, " cannot close the ", opener.typed, " of line ", opener.line, ", column ",
                           opener.column);
        opener.partner = static_cast<u32>(tokens_.size() - 1);
        open_.pop_back();
    }

    SALVO_COLD void refuse(const Token& token, std::string_view c) {
        if (c.size() == 1 && (c[0] < ' ' || c[0] > '~'))
            return fail_at(token, "the control character ", static_cast<unsigned char>(c[0]), " means nothing here");
        const bool quote = c == "'" || c == "\xe2\x80\x9c" || c == "\xe2\x80\x9d";
        const bool logic = c == "&" || c == "|" || c == "!";
        fail_at(token, "the character ", c, " means nothing here",
                quote   ? "; put a text in plain \" quotes"
                : logic ? "; write and, or, not"
                        : "");
    }

    std::string_view text_;
    std::string folded_;
    std::vector<Token> tokens_;
    std::map<std::string, u32> symbols_;
    std::vector<Decimal> numbers_;
    Token end_;
    std::optional<Error> error_;
    u32 taken_ = 0, nesting_ = 0;

    // For the scan.
    std::size_t offset_ = 0;
    u32 line_ = 1, column_ = 1;
    std::vector<u32> open_;  ///< The brackets that are open.
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
