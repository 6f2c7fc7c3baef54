// Turns JSON as people save and type it into strict UTF-8 JSON, with every line where it was.
#pragma once

#include "../saves/fault.hpp"

#include <span>

namespace salvo::inline v1::detail::json {

inline void append_utf8(std::string& text, u32 code) {
    const u32 more = u32{code >= 0x80} + u32{code >= 0x800};
    constexpr u32 lead[] = {0, 0xc0, 0xe0};
    text += static_cast<char>(lead[more] | code >> 6 * more);
    for (u32 i = more; i-- > 0;) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

/// Drops a byte-order mark, and decodes UTF-16, which without one shows by the zero half of its first character.
inline bool to_utf8(std::string_view bytes, std::string& text, Fault& fault) {
    const bool marked = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (!marked && (bytes.size() < 2 || (bytes[0] == '\0') == (bytes[1] == '\0'))) {
        text = bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
        return true;
    }
    if (bytes.size() % 2 != 0) return fault.because("the text is UTF-16, and is cut short within a character");

    const std::size_t high = bytes.starts_with("\xfe\xff") || bytes[0] == '\0' ? 0 : 1;
    const auto byte = [&](std::size_t at) { return u32{static_cast<unsigned char>(bytes[at])}; };
    for (std::size_t at = marked ? 2 : 0; at < bytes.size(); at += 2) {
        const u32 code = byte(at + high) << 8 | byte(at + 1 - high);
        append_utf8(text, code / 0x800 == 0xd800 / 0x800 ? 0xfffd : code);  // no name needs a surrogate pair
    }
    return true;
}

/// Writes spaces over comments and trailing commas.
inline bool blank_extras(std::string& text, Fault& fault) {
    const auto refuse = [&](std::size_t at, const char* cause) {
        std::size_t line = 1;
        for (const char c : std::string_view(text).substr(0, at)) line += c == '\n';
        return fault.because("line ", line, ": ", cause);
    };
    // The parser would take one for the end of the text.
    if (const std::size_t at = text.find('\0'); at < text.size()) return refuse(at, "a zero byte is not JSON");

    std::size_t comma = text.size();  // the last token, if that is a comma after a value
    char last = '[';
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view(text).substr(at);
        const char c = rest[0];
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            const std::size_t end = rest[1] == '/' ? rest.find_first_of("\r\n") : rest.find("*/", 2);
            if (rest[1] == '*' && end == std::string_view::npos) return refuse(at, "this comment is never closed");
            for (char& covered : std::span(&text[at], rest.substr(0, rest[1] == '*' ? end + 2 : end).size()))
                if (covered != '\n') covered = ' ';
        } else if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
            if ((c == ']' || c == '}') && comma < text.size()) text[comma] = ' ';
            comma = c == ',' && last != '[' && last != '{' && last != ',' ? at : text.size();
            last = c;
            if (c == '"')
                for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\';
        }
    }
    return last != '[' || text.find('[') < text.size() || fault.because("the text holds no JSON");
}

}  // namespace salvo::inline v1::detail::json
