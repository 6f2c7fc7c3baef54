// A parsed JSON document, about as large as its text. It keeps what nlohmann's own would lose: each number's digits,
// keys that are given twice, and lines.
//
// The values lie in one string, in the order of the text:
//
//     a list or an object   its kind, the size of its items in bytes (u32), and the items
//     any other value       its kind, its text, and `end_mark`
//     an object's item      its key and `end_mark`, and then the value
#pragma once

#include "../../text/spelling.hpp"

#include <cstring>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

inline constexpr std::size_t most_depth = 64, most_bytes = std::size_t{1} << 30;

/// A byte that UTF-8 never holds.
inline constexpr char end_mark = '\xff';

/// One value of a Document. A loop over a list or an object gives its items.
class Node {
public:
    enum Kind : char { null, boolean, number, string, array, object };

    class Iterator {
    public:
        Iterator(const char* at, bool keyed) noexcept : at_(at), keyed_(keyed) {}

        Node operator*() const noexcept {
            if (!keyed_) return Node(at_);
            const std::string_view key = text_at(at_);
            return Node(at_ + key.size() + 1, key);
        }
        void operator++() noexcept { at_ = (**this).past(); }
        bool operator==(const Iterator&) const = default;

    private:
        const char* at_;
        bool keyed_;
    };

    /// No value.
    Node() = default;
    explicit Node(const char* at, std::string_view key = {}) noexcept : at_(at), key_(key) {}
    explicit operator bool() const noexcept { return at_ != nullptr; }

    [[nodiscard]] Kind kind() const noexcept { return static_cast<Kind>(*at_); }
    [[nodiscard]] bool has_items() const noexcept { return kind() >= array; }
    /// Its key, if it is in an object.
    [[nodiscard]] std::string_view key() const noexcept { return key_; }
    /// A string's content, or how a number, a boolean or null is written.
    [[nodiscard]] std::string_view text() const noexcept { return has_items() ? "" : text_at(at_ + 1); }

    [[nodiscard]] Iterator begin() const noexcept { return {has_items() ? at_ + head : past(), kind() == object}; }
    [[nodiscard]] Iterator end() const noexcept { return {past(), kind() == object}; }

    /// The number of items, which takes a pass over them.
    [[nodiscard]] std::size_t count() const noexcept {
        std::size_t items = 0;
        for (Iterator item = begin(); item != end(); ++item) ++items;
        return items;
    }

    /// Where it starts in the document, and where it has ended.
    [[nodiscard]] const char* place() const noexcept { return at_; }
    [[nodiscard]] const char* past() const noexcept {
        if (!has_items()) return at_ + text_at(at_ + 1).size() + 2;
        u32 size = 0;
        std::memcpy(&size, at_ + 1, sizeof size);
        return at_ + head + size;
    }

    /// The bytes before the items of a list or an object.
    static constexpr std::size_t head = 1 + sizeof(u32);

private:
    static std::string_view text_at(const char* start) noexcept {
        const char* end = start;
        while (*end != end_mark) ++end;
        return {start, static_cast<std::size_t>(end - start)};
    }

    const char* at_ = nullptr;
    std::string_view key_;
};

/// It is built by one call for each token, in the order of the text.
class Document {
public:
    [[nodiscard]] Node root() const noexcept { return Node(bytes_.data()); }
    [[nodiscard]] std::size_t depth() const noexcept { return open_.size(); }
    [[nodiscard]] std::size_t size() const noexcept { return bytes_.size(); }

    void reserve(std::size_t bytes) { bytes_.reserve(bytes); }

    /// Says which line the tokens that follow are on.
    void set_line(u32 line) {
        if (lines_.empty() || lines_.back().line != line) lines_.push_back({static_cast<u32>(size()), line});
    }

    void add_key(std::string_view key) { add_text(key); }

    void add_leaf(Node::Kind kind, std::string_view text) {
        bytes_ += static_cast<char>(kind);
        add_text(text);
    }

    void open(Node::Kind kind) {
        open_.push_back(size());
        bytes_.append(Node::head, static_cast<char>(kind));
    }

    void close() {
        const auto items = static_cast<u32>(size() - open_.back() - Node::head);
        std::memcpy(&bytes_[open_.back() + 1], &items, sizeof items);
        open_.pop_back();
    }

    /// The line of a place in the document, or 0 if it was not made from text.
    [[nodiscard]] u32 line_of(const char* place) const noexcept {
        const auto offset = static_cast<std::size_t>(place - bytes_.data());
        const auto next =
            std::partition_point(lines_.begin(), lines_.end(), [&](Line line) { return line.offset <= offset; });
        return next == lines_.begin() ? 0 : next[-1].line;
    }

private:
    struct Line {
        u32 offset, line;
    };

    void add_text(std::string_view text) {
        for (const char c : text) bytes_ += c == end_mark ? '?' : c;
        bytes_ += end_mark;
    }

    std::string bytes_;
    std::vector<Line> lines_;
    std::vector<std::size_t> open_;
};

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
