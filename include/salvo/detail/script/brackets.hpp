// Pairs the brackets of a file. If they do not pair up, its indentation shows which is likely to be missing.
#pragma once

#include "token.hpp"

#include <deque>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

class Brackets {
public:
    Brackets(std::deque<Token>& tokens, Messages& messages) noexcept : tokens_(tokens), messages_(messages) {}

    /// Whether a line goes on past its end.
    [[nodiscard]] bool continue_line() const noexcept {
        return !open_.empty() && tokens_[open_.back().token].typed != "{";
    }

    /// Call it for each token but a line's end, once that is the last.
    SALVO_COLD void see(const Token& token) {
        const bool is_mark = token.kind == Token::mark;
        if (token.line != line_) begin_line(token);
        if (is_mark && (token.typed == "{" || token.typed == "(" || token.typed == "[")) {
            append(open_, {static_cast<u32>(tokens_.size() - 1), indent_});
            if (open_.size() > most_nesting)
                messages_.fail_at(token, "this is nested past the limit of ", most_nesting, " levels");
        } else if (is_mark && (token.typed == "}" || token.typed == ")" || token.typed == "]")) {
            close(token);
        } else if (!open_.empty() && tokens_[open_.back().token].line == line_) {
            open_.back().shows_layout = true;
        }
    }

    /// Call it at the end of the file.
    SALVO_COLD void finish() {
        if (open_.empty()) return;
        const Token& opener = tokens_[open_.back().token];
        if (opener.typed == "{" && unclosed_ != nullptr)
            messages_.fail_at(*unclosed_, "this { is never closed; by the indentation, its } belongs before line ",
                              unclosed_before_);
        messages_.fail_at(opener, "this ", opener.typed, " is never closed");
    }

private:
    struct Open {
        u32 token;
        u32 indent;                 ///< That of its line.
        bool shows_layout = false;  ///< Whether anything has followed on its line, or farther in.
    };

    SALVO_COLD void begin_line(const Token& token) {
        line_ = token.line;
        if (continue_line()) return;
        indent_ = token.column;
        if (open_.empty()) return;
        Open& block = open_.back();
        const bool closes = token.kind == Token::mark && token.typed == "}";
        // An `else` that has lost the brace before it is still about as far in as its `if`.
        const bool lost_brace = token.kind == Token::word && token.folded == "else" && indent_ < block.indent + 2;
        if (indent_ + closes > block.indent && !lost_brace) {
            block.shows_layout |= !closes;
        } else if (unclosed_ == nullptr && (block.shows_layout || indent_ < block.indent)) {
            unclosed_ = &tokens_[block.token];
            unclosed_before_ = line_;
        }
    }

    SALVO_COLD void close(const Token& token) {
        const std::string_view c = token.typed;
        if (open_.empty()) {
            if (c == "}" && unopened_ != nullptr) messages_.fail_at(*unopened_, "by the indentation, this } has no {");
            return messages_.fail_at(token, "this ", c, " closes nothing");
        }
        Token& opener = tokens_[open_.back().token];
        if (opener.typed != (c == "}" ? "{" : c == ")" ? "(" : "["))
            return messages_.fail_at(token, "this ", c, " cannot close the ", opener.typed, " of line ", opener.line,
                                     ", column ", opener.column);
        if (c == "}" && unopened_ == nullptr && indent_ > open_.back().indent) unopened_ = &token;
        opener.partner = static_cast<u32>(tokens_.size() - 1);
        open_.pop_back();
    }

    std::deque<Token>& tokens_;
    Messages& messages_;
    std::vector<Open> open_;
    u32 line_ = 0, indent_ = 0;
    // The first brace of each kind that the indentation disagrees with.
    const Token *unclosed_ = nullptr, *unopened_ = nullptr;
    u32 unclosed_before_ = 0;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
