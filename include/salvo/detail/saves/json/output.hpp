// Where written JSON goes: straight into text, or into one of nlohmann's documents.
#pragma once

#include "../fixed_text.hpp"

#include <vector>

#ifdef SALVO_DEFINITIONS
#include <nlohmann/json.hpp>

#include <cstdlib>
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

/// Takes the tokens of one value, in order. It is an interface so that each type's form is compiled only once.
class Output {
public:
    enum Brackets { list, object };

    Output() = default;
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    virtual ~Output() = default;

    virtual void null() = 0;
    virtual void boolean(bool value) = 0;
    virtual void integer(i64 value, bool is_signed) = 0;
    virtual void fixed(Fixed value) = 0;
    virtual void string(std::string_view text) = 0;
    virtual void key(std::string_view name) = 0;
    virtual void open(Brackets brackets) = 0;
    virtual void close(Brackets brackets) = 0;
};

/// A double holds any 15 digits.
[[nodiscard]] inline bool fits_double(std::string_view text) noexcept {
    return text.size() - text.starts_with('-') - (text.find('.') < text.size()) <= 15;
}

/// Whether a Fixed comes back from the way that its double is `printed`. Not every printer finds the shortest form.
[[nodiscard]] inline bool reads_back(Fixed value, std::string_view printed) noexcept {
    const Decimal read = read_decimal(printed.data(), printed.size());
    return read.valid && read.fits_raw() && read.raw() == value.raw();
}

template <class Json>
class DocumentOutput final : public Output {
public:
    explicit DocumentOutput(Json& root) noexcept : root_(root) {}

    void null() override { next() = nullptr; }
    void boolean(bool value) override { next() = value; }
    void integer(i64 value, bool is_signed) override {
        next() = is_signed ? Json(value) : Json(static_cast<u64>(value));
    }
    void fixed(Fixed value) override {
        const std::string text = fixed_text(value);
        Json& out = next();
        out = Json::parse(text, nullptr, false);
        if (!fits_double(text) || !reads_back(value, out.dump())) out = text;
    }
    void string(std::string_view text) override { next() = std::string(text); }
    void key(std::string_view name) override { key_ = name; }
    void open(Brackets brackets) override {
        Json& out = next();
        out = brackets == list ? Json::array() : Json::object();
        open_.push_back(&out);
    }
    void close(Brackets /*brackets*/) override { open_.pop_back(); }

private:
    Json& next() {
        if (open_.empty()) return root_;
        return open_.back()->is_array() ? open_.back()->emplace_back() : (*open_.back())[key_];
    }

    Json& root_;
    std::vector<Json*> open_;
    std::string key_;
};

/// What `write(value, out)` writes, as text on one line.
SALVO_COMPILED std::string print(void (*write)(const void* value, Output& out), const void* value);

#ifdef SALVO_DEFINITIONS

/// Writes the same text as nlohmann's `dump()`, with no document in between.
class TextOutput final : public Output {
public:
    explicit TextOutput(std::string& text) noexcept : text_(text) {}

    void null() override { start("null"); }
    void boolean(bool value) override { start(value ? "true" : "false"); }
    void integer(i64 value, bool /*is_signed*/) override { start(words(value)); }

    void fixed(Fixed value) override {
        const std::string text = fixed_text(value);
        const std::size_t point = text.find('.');
        if (point == std::string::npos) return start(text);
        if (!fits_double(text)) return string(text);

        // strtod follows the locale's decimal point, so it is given an exponent instead.
        const std::string scaled = words(text.substr(0, point), text.substr(point + 1), "e-", text.size() - point - 1);
        const std::string printed = nlohmann::json(std::strtod(scaled.c_str(), nullptr)).dump();
        reads_back(value, printed) ? start(printed) : string(text);
    }

    void string(std::string_view text) override {
        constexpr std::string_view special = "\"\\\b\f\n\r\t", letters = "\"\\bfnrt", hex = "0123456789abcdef";
        start("\"");
        for (const char c : text) {
            const auto code = static_cast<unsigned char>(c);
            if (code >= ' ' && c != '"' && c != '\\')
                text_ += c;
            else if (const std::size_t at = special.find(c); at < special.size())
                text_ += {'\\', letters[at]};
            else
                text_ += {'\\', 'u', '0', '0', hex[code / 16], hex[code % 16]};
        }
        text_ += '"';
    }

    void key(std::string_view name) override {
        string(name);
        text_ += ':';
    }
    void open(Brackets brackets) override { start(brackets == list ? "[" : "{"); }
    void close(Brackets brackets) override { text_ += brackets == list ? ']' : '}'; }

private:
    /// Begins a value or a key, after a comma if it needs one.
    void start(std::string_view token) {
        if (!text_.empty() && text_.back() != '[' && text_.back() != '{' && text_.back() != ':') text_ += ',';
        text_ += token;
    }

    std::string& text_;
};

SALVO_COMPILED std::string print(void (*write)(const void* value, Output& out), const void* value) {
    std::string text;
    TextOutput out(text);
    write(value, out);
    return text;
}

#endif

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
