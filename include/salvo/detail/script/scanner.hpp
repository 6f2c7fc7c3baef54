// Cuts one file into tokens.
//
// A pattern's tokens are read again at each call of it. So all the work that grows with a token's length is done here,
// once: numbers are parsed, and names are numbered.
#pragma once

#include "brackets.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

class Symbols {
public:
    SALVO_COLD Symbols() { of({}); }

    /// The `Token::symbol` of a text, which need not be in any file.
    SALVO_COLD u32 of(std::string_view typed) {
        return numbers_.try_emplace(lower_case(typed), static_cast<u32>(numbers_.size())).first->second;
    }

private:
    std::map<std::string, u32> numbers_;
};

/// A file's bytes. Its tokens point into them.
struct FileText {
    std::string typed, folded = lower_case(typed);
};

class Scanner {
public:
    Scanner(const FileText& text, u32 file, std::deque<Token>& tokens, Symbols& symbols, Messages& messages) noexcept
        : text_(text.typed), folded_(text.folded), file_(file), tokens_(tokens), symbols_(symbols), messages_(messages),
          brackets_(tokens, messages) {}

    /// Appends the tokens, of which the last is the end of the file.
    SALVO_COLD void scan_all() {
        using namespace std::string_view_literals;
        if (const std::string_view start = text_.substr(0, 4);
            start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") || start.find('\0') < start.size()) {
            const bool wide = start.find("\0\0"sv) < start.size();
            messages_.fail_in(file_,
                              words("the file is in UTF-", wide ? 32 : 16, ", or is not text; save it as UTF-8"));
        }
        if (text_.starts_with("\xef\xbb\xbf")) offset_ = 3;
        while (offset_ < text_.size() && !messages_.error()) scan();
        brackets_.finish();
        tokens_.push_back(here(Token::file_end));
    }

private:
    [[nodiscard]] char next(std::size_t ahead = 0) const noexcept {
        return offset_ + ahead < text_.size() ? folded_[offset_ + ahead] : '\n';
    }
    [[nodiscard]] bool at_line_end() const noexcept { return next() == '\n' || next() == '\r'; }
    [[nodiscard]] static bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }

    /// The next character, by its number in Unicode. That means nothing if its bytes are not UTF-8.
    [[nodiscard]] SALVO_COLD u32 code_point() const noexcept {
        const auto first = static_cast<unsigned char>(next());
        const int size = std::countl_one(first);
        u32 point = first & 0x7fU >> size;
        for (std::size_t i = 1; i < static_cast<std::size_t>(lesser(size, 4)); ++i)
            point = point << 6 | (static_cast<unsigned char>(next(i)) & 0x3fU);
        return point;
    }

    /// Past ASCII, that is anything outside the blocks of signs, spaces and wide forms of ASCII.
    [[nodiscard]] SALVO_COLD bool at_letter() const noexcept {
        const u32 c = code_point();
        const auto among = [c](u32 first, u32 last) { return c >= first && c <= last; };
        if (c < 0xc0) return among('a', 'z') || c == '_';
        return c != 0xd7 && c != 0xf7 && !among(0x2000, 0x2bff) && !among(0x3000, 0x3004) && !among(0x3008, 0x3020) &&
               !among(0xfe00, 0xff65) && !among(0xfff0, 0xffff);
    }

    /// Passes one character, and gives it.
    SALVO_COLD std::string_view advance() {
        const auto ones = [&](std::size_t ahead) { return std::countl_one(static_cast<unsigned char>(next(ahead))); };
        std::size_t size = 1;
        while (ones(0) > 1 && ones(size) == 1) ++size;
        if (ones(0) != 0 && (size == 1 || size > 4 || size != static_cast<std::size_t>(ones(0))))
            messages_.fail_at(here(Token::mark),
                              "the file is not in UTF-8, but perhaps Latin-1 or Shift JIS; save it as UTF-8");
        ++column_;
        return text_.substr(std::exchange(offset_, offset_ + size), size);
    }

    [[nodiscard]] Token here(Token::Kind kind) const noexcept { return {kind, {}, {}, line_, column_, file_}; }

    SALVO_COLD void add(Token token, std::size_t first, std::size_t end) {
        token.typed = text_.substr(first, end - first);
        token.folded = folded_.substr(first, end - first);
        if (token.kind == Token::word || token.kind == Token::text) token.symbol = symbols_.of(token.typed);
        if (token.kind == Token::number) token.value = read_decimal(token.folded.data(), token.folded.size());
        brackets_.see(tokens_.emplace_back(token));
    }

    SALVO_COLD void end_line() {
        const bool is_first = tokens_.empty() || tokens_.back().kind == Token::file_end;
        if (!brackets_.continue_line() && !is_first && tokens_.back().kind != Token::line_end)
            tokens_.push_back(here(Token::line_end));
        offset_ += next() == '\r' && next(1) == '\n' ? 2U : 1U;
        ++line_;
        column_ = 1;
    }

    SALVO_COLD void scan() {
        const std::size_t first = offset_;
        if (at_line_end()) {
            end_line();
        } else if (next() == '#' || (next() == '/' && next(1) == '/')) {
            while (!at_line_end()) advance();
        } else if (next() == '/' && next(1) == '*') {
            const std::size_t end = text_.find("*/", first + 2);
            if (end == std::string_view::npos)
                return messages_.fail_at(here(Token::mark), "this comment is never closed with */");
            while (offset_ < end + 2) at_line_end() ? end_line() : static_cast<void>(advance());
        } else if (next() == '"') {
            const Token token = here(Token::text);
            for (advance(); next() != '"' && !at_line_end();) advance();
            if (at_line_end()) return messages_.fail_at(token, "this \" is not closed on its line");
            add(token, first + 1, offset_);
            advance();
        } else if (at_letter() || is_digit(next()) || (next() == '.' && is_digit(next(1)))) {
            const Token token = here(at_letter() ? Token::word : Token::number);
            while (at_letter() || is_digit(next()) || (next() == '.' && token.kind == Token::number)) advance();
            add(token, first, offset_);
            if (token.kind == Token::number && text_.substr(offset_).starts_with("\xc2\xb0"))
                advance();  // a degree sign
        } else {
            scan_mark();
        }
    }

    SALVO_COLD void scan_mark() {
        const std::size_t first = offset_;
        const Token token = here(Token::mark);
        const u32 point = code_point();
        const std::string_view c = advance();
        if (point == ' ' || point == '\t' || point == 0xa0 || point == 0x3000) return;  // no-break and wide spaces too
        const auto among = [&](std::string_view marks) { return c.size() == 1 && marks.find(c) < marks.size(); };
        if (among("<>=!") && next() == '=')
            advance();
        else if (!among("{}()[],;+-*/%^<>="))
            return refuse(token, c, point);
        add(token, first, offset_);
    }

    SALVO_COLD void refuse(const Token& token, std::string_view c, u32 point) {
        if (point < ' ' || point == 0x7f)
            return messages_.fail_at(token, "the control character ", point, " means nothing here");
        std::string advice;
        if (point > 0xff00 && point < 0xff5f)
            advice = words("; it is a full-width one, so switch to half-width and type ",
                           std::string(1, static_cast<char>(point - 0xfee0)));
        if (point == '\'' || point == 0x201c || point == 0x201d || point == 0x300c)
            advice = "; put a text in plain \" quotes";
        if (point == '&' || point == '|' || point == '!') advice = "; write and, or, not";
        if (point == 0x2212 || (point >= 0x2010 && point <= 0x2015))
            advice = "; write a minus as the plain - of the keyboard";
        if (point == 0xd7 || point == 0xf7) advice = "; write * to multiply, and / to divide";
        if (point == 0x2260 || point == 0x2264 || point == 0x2265) advice = "; write !=, <= or >=";
        if (point == 0xb0) advice = "; angles are in degrees already, so leave it out";
        messages_.fail_at(token, "the character ", c, " means nothing here", advice);
    }

    std::string_view text_, folded_;
    u32 file_;
    std::deque<Token>& tokens_;
    Symbols& symbols_;
    Messages& messages_;
    Brackets brackets_;
    std::size_t offset_ = 0;
    u32 line_ = 1, column_ = 1;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
