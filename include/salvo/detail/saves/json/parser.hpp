// Turns JSON as people save and type it into a Document, through nlohmann's parser.
#pragma once

#include "reading.hpp"

#ifdef SALVO_DEFINITIONS
#include <nlohmann/json.hpp>

#include <iterator>
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

/// Parses a file's bytes into `reading.document`.
SALVO_COMPILED bool parse(std::string_view bytes, Reading& reading);

#ifdef SALVO_DEFINITIONS

/// Writes spaces over comments and trailing commas, and leaves every line where it was.
template <class Char>
bool blank_extras(std::basic_string<Char>& text, Fault& fault) {
    const std::size_t size = text.size();
    const auto refuse = [&](std::size_t at, const char* cause) {
        return fault("line ", 1 + std::count(text.data(), text.data() + at, Char{'\n'}), ": ", cause);
    };
    // The parser would take a zero for the end of the text.
    if (const std::size_t at = text.find(Char{}); at < size) return refuse(at, "a zero byte is not JSON");

    std::size_t comma = size;  // the last token, if that is a comma after a value
    Char last = 0;
    for (std::size_t at = 0; at < size; ++at) {
        const Char c = text[at];
        if (c == '/' && text[at + 1] == '/') {
            for (; at < size && text[at] != '\r' && text[at] != '\n'; ++at) text[at] = ' ';
        } else if (c == '/' && text[at + 1] == '*') {
            const Char closing[] = {'*', '/', 0};
            const std::size_t end = text.find(closing, at + 2);
            if (end >= size) return refuse(at, "this comment is never closed");
            for (Char& covered : std::span(&text[at], end + 2 - at))
                if (covered != '\n') covered = ' ';
        } else if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
            if ((c == ']' || c == '}') && comma < size) text[comma] = ' ';
            comma = c == ',' && last != 0 && last != '[' && last != '{' && last != ',' ? at : size;
            last = c;
            if (c == '"')
                for (++at; at < size && text[at] != '"'; ++at) at += text[at] == '\\';
        }
    }
    if (last == 0) return fault("the text holds no JSON");
    return true;
}

inline void append_utf8(u32 code, std::string& text) {
    constexpr u32 leads[] = {0, 0xc0, 0xe0, 0xf0};
    u32 rest = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(leads[rest] | code >> 6 * rest);
    while (rest-- != 0) text += static_cast<char>(0x80 | (code >> 6 * rest & 0x3f));
}

/// Makes strict JSON in UTF-8 from a file's bytes. UTF-16 is decoded here, since handing it to the parser would compile
/// the parser twice. JSON begins with an ASCII character, whose zero half shows the byte order where there is no mark.
inline bool strict_text(std::string_view bytes, std::string& text, Fault& fault) {
    const bool marked = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (!marked && (bytes.size() < 2 || (bytes[0] == '\0') == (bytes[1] == '\0'))) {
        text = bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
        return blank_extras(text, fault);
    }
    const auto cut_short = [&] { return fault("the text is UTF-16, and is cut short within a character"); };
    if (bytes.size() % 2 != 0) return cut_short();

    const std::size_t high = bytes[0] == '\xfe' || bytes[0] == '\0' ? 0 : 1;
    const auto byte = [&](std::size_t at) { return u32{static_cast<unsigned char>(bytes[at])}; };
    std::u16string units;
    for (std::size_t at = marked ? 2 : 0; at < bytes.size(); at += 2)
        units += static_cast<char16_t>(byte(at + high) << 8 | byte(at + 1 - high));
    if (!blank_extras(units, fault)) return false;

    for (std::size_t at = 0; at < units.size(); ++at) {
        u32 code = units[at];
        if (code >= 0xd800 && code < 0xe000) {  // a surrogate, which is half of a character
            if (++at == units.size()) return cut_short();
            code = 0x10000 + ((code & 0x3ff) << 10 | (u32{units[at]} & 0x3ff));
        }
        append_utf8(code, text);
    }
    return true;
}

/// An iterator over the text that records how far the parser has read, since its events do not say.
struct Cursor {
    // NOLINTBEGIN(readability-identifier-naming): the standard's names
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char* at;
    const char** last_read;

    const char& operator*() const noexcept { return *at; }
    Cursor& operator++() noexcept {
        *last_read = at++;
        return *this;
    }
    bool operator==(const Cursor&) const = default;
};

/// Takes the events of nlohmann's parser.
class Builder {
public:
    Builder(const std::string& text, Reading& reading) noexcept
        : text_(text), reading_(reading), document_(reading.document) {}

    bool run() {
        const Cursor first{text_.data(), &last_read_}, last{text_.data() + text_.size(), &last_read_};
        return nlohmann::json::sax_parse(first, last, this);
    }

    bool null() { return leaf(Node::null, "null"); }
    bool boolean(bool value) { return leaf(Node::boolean, value ? "true" : "false"); }
    bool number_integer(i64 value) { return leaf(Node::number, words(value)); }
    bool number_unsigned(u64 value) { return leaf(Node::number, words(value)); }
    bool number_float(double /*nearest*/, std::string text) {
        // The parser puts in the locale's decimal point.
        if (const std::size_t at = text.find_first_not_of("0123456789+-eE"); at < text.size()) text[at] = '.';
        return leaf(Node::number, text);
    }
    bool string(const std::string& text) { return leaf(Node::string, text); }
    static bool binary(const auto& /*bytes*/) { return false; }

    bool start_object(std::size_t /*size*/) { return open(Node::object); }
    bool start_array(std::size_t /*size*/) { return open(Node::array); }
    bool key(const std::string& text) {
        note_line();
        document_.add_key(text);
        return true;
    }
    bool end_object() {
        document_.close();
        return true;
    }
    bool end_array() { return end_object(); }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/, const std::exception& error) {
        const std::string_view text = error.what();  // "[json.exception.kind.101] parse error at line 3, column 7: ..."
        if (const std::size_t line = text.find(" at line "); line < text.size())
            return reading_.fault(excerpt(text.substr(line + 4), 240), hint_for(text));

        // A number is too large for a double. A null takes its place, so that its path can be found.
        const std::size_t offset = document_.size();
        null();
        while (document_.depth() != 0) document_.close();
        reading_.line = line_;
        trace_path(document_.root(), document_.root().place() + offset, reading_);
        return reading_.fault(excerpt(text.substr(text.find(' ') + 1), 80));
    }

private:
    static std::string_view hint_for(std::string_view error) noexcept {
        const auto has = [&](std::string_view part) { return error.find(part) != std::string_view::npos; };
        if (has("\xe2'")) return " (is that a curly quote?)";
        if (has("unexpected end of input")) return " (is a bracket left open?)";
        return has("; expected '}'") || has("; expected ']'") ? " (or is a comma missing?)" : "";
    }

    /// The character that was read last is not counted: it ends the token, or else follows a number.
    void note_line() {
        for (; counted_ < last_read_; ++counted_) line_ += *counted_ == '\n';
        document_.set_line(line_);
    }

    bool leaf(Node::Kind kind, std::string_view text) {
        note_line();
        document_.add_leaf(kind, text);
        return true;
    }

    bool open(Node::Kind kind) {
        note_line();
        if (document_.depth() == most_depth) {
            reading_.line = line_;
            return refuse_depth(reading_);
        }
        document_.open(kind);
        return true;
    }

    const std::string& text_;
    Reading& reading_;
    Document& document_;
    const char* last_read_ = text_.data();
    const char* counted_ = text_.data();
    u32 line_ = 1;
};

SALVO_COMPILED bool parse(std::string_view bytes, Reading& reading) {
    if (bytes.size() > most_bytes)
        return reading.fault("the text has ", bytes.size(), " bytes, and the limit is 1 GiB");
    std::string text;
    if (!strict_text(bytes, text, reading)) return false;
    reading.one_line = text.find('\n') == std::string::npos;
    reading.document.reserve(text.size() + text.size() / 2 + 16);  // enough unless it is mostly brackets
    reading.parsed = Builder(text, reading).run();
    return reading.parsed;
}

#endif

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
