// A JSON document that keeps what nlohmann's own would lose: each number's digits, and keys that are given twice.
#pragma once

#include "../../text/spelling.hpp"
#include "text.hpp"

#include <nlohmann/json.hpp>

#include <vector>

#if NLOHMANN_JSON_VERSION_MAJOR == 3 && NLOHMANN_JSON_VERSION_MINOR < 11
#error "salvo needs nlohmann/json 3.11 or later."
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

inline constexpr std::size_t most_depth = 64;

struct Node {
    enum Kind { null, boolean, number, string, array, object };

    Kind kind = null;
    std::string key{};   ///< If it is in an object.
    std::string text{};  ///< A string's content, or how any other leaf is written.
    std::vector<Node> items{};
};

/// Says what was wanted, and what `node` is instead.
inline bool expected(std::string_view wanted, const Node& node, Fault& fault) {
    const std::string found = node.kind == Node::array    ? "a list"
                              : node.kind == Node::object ? "an object"
                              : node.kind == Node::string ? words("\"", excerpt(node.text), "\"")
                                                          : excerpt(node.text);
    return fault.because("expected ", wanted, ", found ", found);
}

/// Takes the events of nlohmann's parser.
class Builder {
public:
    Builder(Node& root, Fault& fault) noexcept : root_(root), fault_(fault) {}

    bool null() { return leaf(Node::null, "null"); }
    bool boolean(bool value) { return leaf(Node::boolean, value ? "true" : "false"); }
    bool number_integer(i64 value) { return leaf(Node::number, words(value)); }
    bool number_unsigned(u64 value) { return leaf(Node::number, words(value)); }
    bool number_float(double /*nearest*/, std::string text) {
        // The parser puts in the locale's decimal point.
        if (const std::size_t at = text.find_first_not_of("0123456789+-eE"); at < text.size()) text[at] = '.';
        return leaf(Node::number, std::move(text));
    }
    bool string(std::string text) { return leaf(Node::string, std::move(text)); }
    bool binary(const auto& /*bytes*/) { return fault_.because("binary data is not JSON"); }

    bool start_object(std::size_t /*size*/) { return open(Node::object); }
    bool start_array(std::size_t /*size*/) { return open(Node::array); }
    bool key(std::string text) { return key_ = std::move(text), true; }
    bool end_object() { return open_.pop_back(), true; }
    bool end_array() { return end_object(); }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/, const std::exception& error) {
        std::string_view text = error.what();  // "[json.exception.kind.101] parse error at line 3, column 7: ..."
        if (const std::size_t line = text.find(" at line "); line < text.size())
            return fault_.because(excerpt(text.substr(line + 4), 240), hint_for(text));
        fault_.because(excerpt(text.substr(text.find(' ') + 1), 80));
        for (std::size_t depth = open_.size(); depth-- > 0;) {
            const bool innermost = depth + 1 == open_.size();
            if (open_[depth]->kind == Node::object)
                fault_.in(excerpt(innermost ? key_ : open_[depth + 1]->key));
            else
                fault_.at(open_[depth]->items.size() - (innermost ? 0 : 1));
        }
        return false;
    }

private:
    static std::string_view hint_for(std::string_view error) noexcept {
        const auto has = [&](std::string_view part) { return error.find(part) != std::string_view::npos; };
        if (has("\xe2'")) return " (is that a curly quote?)";
        if (has("unexpected end of input")) return " (is a bracket left open?)";
        return has("; expected '}'") || has("; expected ']'") ? " (or is a comma missing?)" : "";
    }

    Node& add(Node::Kind kind) {
        Node& node = open_.empty() ? root_ : open_.back()->items.emplace_back();
        node.kind = kind, node.key = std::exchange(key_, {});
        return node;
    }
    bool leaf(Node::Kind kind, std::string text) { return add(kind).text = std::move(text), true; }
    bool open(Node::Kind kind) {
        if (open_.size() == most_depth) return fault_.because("the JSON is nested more than ", most_depth, " deep");
        open_.push_back(&add(kind));
        return true;
    }

    Node& root_;
    Fault& fault_;
    std::vector<Node*> open_;
    std::string key_;
};

inline bool parse(std::string_view bytes, Node& root, Fault& fault) {
    std::string text;
    Builder builder(root, fault);
    return to_utf8(bytes, text, fault) && blank_extras(text, fault) && nlohmann::json::sax_parse(text, &builder);
}

/// Plays a parsed document to a builder, which stops the recursion at `most_depth`.
template <class Json>
bool replay(const Json& json, Builder& builder) {
    if (json.is_string()) return builder.string(json.template get<std::string>());
    if (json.is_number()) return json.dump() == "null" ? builder.string("NaN") : builder.number_float(0, json.dump());
    if (json.is_boolean()) return builder.boolean(json.template get<bool>());
    if (!json.is_structured()) return json.is_null() ? builder.null() : builder.binary(json);

    if (!(json.is_object() ? builder.start_object(0) : builder.start_array(0))) return false;
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (json.is_object()) builder.key(item.key());
        if (!detail::json::replay(*item, builder)) return false;
    }
    return builder.end_object();
}

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
