// The tokens of a pattern file and of its imports, with a place in them.
#pragma once

#include "scanner.hpp"
#include "words.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// After a mistake every token reads as the end of the file, so the compiler's loops run out by themselves.
class Source : public Messages {
public:
    using Messages::Messages;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source() = default;

    /// Appends the tokens of the next of `Code::files`, and gives the place of its first.
    SALVO_COLD u32 add_file(std::string_view text) {
        const auto file = static_cast<u32>(texts_.size()), first = static_cast<u32>(tokens_.size());
        bytes_ += lesser<std::size_t>(text.size(), most_bytes + 1);
        if (bytes_ > most_bytes)
            fail_in(file, file == 0 ? "the file is past the limit of 1 MiB"
                                    : "the files together are past the limit of 1 MiB");
        texts_.push_back({std::string(error() ? "" : text)});
        Scanner(texts_.back(), file, tokens_, symbols, *this).scan_all();
        if (file == 0) end_ = tokens_.back();
        return first;
    }

    [[nodiscard]] const Token& operator[](u32 index) const noexcept {
        return error() || index >= tokens_.size() ? end_ : tokens_[index];
    }
    [[nodiscard]] const Token& peek(u32 ahead = 0) const noexcept { return (*this)[at + ahead]; }
    [[nodiscard]] bool done() const noexcept { return peek().kind == Token::file_end; }

    /// Whether a token is this keyword or mark.
    [[nodiscard]] SALVO_COLD bool is(std::string_view folded, u32 ahead = 0) const noexcept {
        return peek(ahead).kind != Token::text && peek(ahead).folded == folded;
    }

    /// Whether a statement ends here.
    [[nodiscard]] bool at_separator() const noexcept { return peek().kind == Token::line_end || is(",") || is(";"); }
    /// Whether a statement, or the head of a block, ends here.
    [[nodiscard]] bool at_clause_end() const noexcept { return done() || at_separator() || is("{") || is("}"); }

    /// Whether a token can only begin a value, and so cannot go on with one.
    [[nodiscard]] SALVO_COLD bool at_new_value(u32 ahead) const noexcept {
        const Token& token = peek(ahead);
        return token.kind == Token::number || is("(", ahead) || is("forever", ahead) ||
               (token.kind == Token::word && index_of(reserved_words, token.folded) == none);
    }

    /// Passes a token, or all that is in the brackets which it opens.
    void skip() noexcept { at = greater(at, peek().partner) + 1; }
    /// The place of a keyword in the rest of this clause and outside any brackets, or `none`.
    [[nodiscard]] SALVO_COLD u32 find_in_clause(std::string_view folded) {
        const u32 start = at;
        for (; !at_clause_end() && !is(folded); skip()) count_token();
        const u32 found = is(folded) ? at : none;
        at = start;
        return found;
    }

    /// It never goes past the end of a file.
    SALVO_COLD const Token& take() {
        count_token();
        return done() ? peek() : (*this)[at++];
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

    SALVO_COLD void expected(std::string_view wanted, std::string_view advice = {}) {
        const Token& found = peek();
        const std::string cure = likely_cure();
        fail_at(found, "expected ", wanted, ", but found ",
                found.kind == Token::line_end   ? "the end of the line"
                : found.kind == Token::file_end ? "the end of the file"
                : found.kind == Token::text     ? words("the text \"", excerpt(found.typed), "\"")
                                                : words("\"", excerpt(found.typed), "\""),
                cure, advice.empty() || !cure.empty() ? "" : words("; ", advice));
    }
    SALVO_COLD void too_large() {
        fail_at(peek(), "with each call written out, the file is past the limit of ", most_code, " parts");
    }

    template <class... Pieces>
    SALVO_INLINE void warn(const Token& token, const Pieces&... advice) {
        warn_at(token.file, token.line, advice...);
    }

    /// Counts one more level of blocks, calls, imports or brackets, until `ascend`.
    SALVO_COLD void descend() {
        if (++nesting_ > most_nesting) fail_at(peek(), "this is nested past the limit of ", most_nesting, " levels");
    }
    void ascend() noexcept { --nesting_; }

    u32 at = 0;  ///< The next token.
    Symbols symbols;

private:
    void count_token() {
        if (++taken_ > 16 * most_code) too_large();
    }

    /// What to add to a message about the next token, which is out of place.
    [[nodiscard]] SALVO_COLD std::string likely_cure() const {
        const Token &found = peek(), &last = (*this)[at - 1];
        const bool after_comma = last.kind == Token::mark && last.typed == ",";
        const Token &whole = (*this)[at - 1 - after_comma], &fraction = peek(!after_comma);
        if ((after_comma || is(",")) && whole.kind == Token::number && fraction.kind == Token::number &&
            fraction.column == whole.column + whole.typed.size() + 1)
            return words("; write a decimal with a point, as in ", excerpt(whole.typed), ".", excerpt(fraction.typed));
        if (found.kind != Token::word) return {};
        if (const u32 unit = index_of(unit_words, found.folded); unit != none && last.kind == Token::number)
            return words("; ", unit_words[unit].advice);
        return index_of(clause_words, found.folded) == none ? near_clause_word(found.folded) : "";
    }

    std::deque<FileText> texts_;
    std::deque<Token> tokens_;
    Token end_;
    std::size_t bytes_ = 0;
    u32 taken_ = 0, nesting_ = 0;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
