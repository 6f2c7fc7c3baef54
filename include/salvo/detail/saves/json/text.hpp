// Turns JSON as people save and type it into strict UTF-8 JSON, with every line where it was.
#pragma once

#include "../../text/utf8.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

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

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
