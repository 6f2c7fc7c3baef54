// What one read of a document carries with it, and the parts of the work that are the same for every type.
#pragma once

#include "../../fields/table.hpp"
#include "../../text/warnings.hpp"
#include "document.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

struct Reading : Validation {
    std::string_view root_name;  ///< What messages call the whole value.
    Document document;
    Warnings warnings;
    bool one_line = true;  ///< If the text has no line break, an error names no line.
    bool parsed = false;   ///< Whether the document is complete.
    u32 line = 0;          ///< The line of the fault, if following its path would give the wrong one.
    Node fraction;         ///< A number that was refused for its fraction, until a struct has named its unit.
    u32 most_shots = 0;    ///< The most shots that the pool being read may list.

    /// The fault, with its line and its path.
    [[nodiscard]] SALVO_COMPILED Error error() const;
};

inline bool refuse_depth(Fault& fault) { return fault("the JSON is nested more than ", most_depth, " deep"); }

/// Copies one of nlohmann's documents into `reading.document`.
template <class Json>
bool copy_document(const Json& json, Reading& reading) {
    Document& document = reading.document;
    if (document.size() > 3 * most_bytes) return reading.fault("the JSON is past the limit of 1 GiB");
    if (json.is_string()) {
        document.add_leaf(Node::string, json.template get<std::string>());
    } else if (json.is_number()) {
        const std::string text = json.dump();
        text == "null" ? document.add_leaf(Node::string, "NaN") : document.add_leaf(Node::number, text);
    } else if (json.is_boolean() || json.is_null()) {
        document.add_leaf(json.is_null() ? Node::null : Node::boolean, json.dump());
    } else {
        if (!json.is_structured()) return reading.fault("binary data is not JSON");
        if (document.depth() == most_depth) return refuse_depth(reading);
        document.open(json.is_object() ? Node::object : Node::array);
        for (auto item = json.begin(); item != json.end(); ++item) {
            if (json.is_object()) document.add_key(item.key());
            if (!detail::json::copy_document(*item, reading)) return false;
        }
        document.close();
    }
    return true;
}

/// Says what was wanted, and what `node` is instead.
SALVO_COMPILED bool expected(std::string_view wanted, Node node, Fault& fault);

SALVO_COMPILED bool read_fixed(Node node, Fixed& value, Fault& fault);

/// Reads an integer from `least` to `most`, and gives its two's complement. Only one of 64 bits may be a string.
SALVO_COMPILED bool read_integer(Node node, i64 least, u64 most, u64& bits, Reading& reading);

/// Finds the value of each field in an object. The first key that names no field goes to `stray`.
SALVO_COMPILED bool match_keys(Node node, std::span<const Field> names, std::span<Node> values, Node& stray,
                               Reading& reading);

/// Refuses the key of `stray`, which is none of `names`.
SALVO_COMPILED bool refuse_key(Node stray, std::span<const Field> names, Reading& reading);

/// Finds which of `names` a variant holds. `content` becomes its value, or no Node if only the name was given.
SALVO_COMPILED bool match_alternative(Node node, std::span<const Field> names, std::size_t& index, Node& content,
                                      Reading& reading);

/// Adds a field to the path of a fault. If the fault is a fraction, it also names the field's unit. `type` is empty
/// for a struct that is not salvo's, whose units are unknown.
SALVO_COMPILED bool refuse_field(std::string_view type, std::string_view field, Reading& reading);

/// Warns that the pattern at `node` has a count of 0 in `field`.
SALVO_COMPILED void warn_of_no_shots(Node node, std::string_view field, Reading& reading);

#ifdef SALVO_DEFINITIONS

/// Gives `fault` the path from `node` down to the value at `place`.
inline void trace_path(Node node, const char* place, Fault& fault) {
    std::size_t index = 0;
    for (const Node item : node) {
        if (item.place() > place) return;
        if (place < item.past()) {
            trace_path(item, place, fault);
            node.kind() == Node::object ? fault.in(excerpt(item.key())) : fault.at(index);
            return;
        }
        ++index;
    }
}

/// The value that a path such as ".live[3].pos" leads to. If a part of it was left out, the value around that part.
[[nodiscard]] inline Node follow_path(Node node, std::string_view path) {
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find_first_of(".[", 1)), name = step.substr(1);
        const u64 index = step.ends_with(']') ? read_decimal(name.data(), name.size() - 1).whole : UINT64_MAX;
        Node found;
        u64 at = 0;
        for (const Node item : node) {
            const bool named = node.kind() == Node::object && same_name(item.key(), name);
            if (at++ == index || (named && (!found || item.key() == name))) found = item;
        }
        if (!found) break;
        node = found;
        path.remove_prefix(step.size());
    }
    return node;
}

SALVO_COMPILED Error Reading::error() const {
    if (one_line || (line == 0 && !parsed)) return {text(root_name)};
    const u32 found = line != 0 ? line : document.line_of(follow_path(document.root(), path()).place());
    return {words("line ", found, ": ", text(root_name))};
}

SALVO_COMPILED bool expected(std::string_view wanted, Node node, Fault& fault) {
    const std::string found = node.kind() == Node::array    ? "a list"
                              : node.kind() == Node::object ? "an object"
                              : node.kind() == Node::string ? words("\"", excerpt(node.text()), "\"")
                                                            : excerpt(node.text());
    return fault("expected ", wanted, ", found ", found);
}

[[nodiscard]] inline Decimal decimal_in(Node node, bool may_be_quoted, u64 scale = Decimal::fixed_scale) noexcept {
    if (node.kind() != Node::number && !(node.kind() == Node::string && may_be_quoted)) return {};
    const std::string_view text = node.text();
    return read_decimal(text.data(), text.size(), scale);
}

SALVO_COMPILED bool read_fixed(Node node, Fixed& value, Fault& fault) {
    const Decimal decimal = decimal_in(node, true);
    if (!decimal.valid) return expected("a number", node, fault);
    if (!decimal.fits_raw())
        return fault(excerpt(node.text()), " is out of range: a Fixed is from -2^31 to under 2^31");
    value = Fixed::from_raw(decimal.raw());
    return true;
}

SALVO_COMPILED bool read_integer(Node node, i64 least, u64 most, u64& bits, Reading& reading) {
    const Decimal value = decimal_in(node, most > UINT32_MAX);
    if (!value.valid) return expected("a whole number", node, reading);
    if (value.huge || value.whole > (value.negative ? magnitude(least) : most))
        return reading.fault(excerpt(node.text()), " is not from ", least, " to ", most);
    if (!value.exact) {
        reading.fraction = node;
        return reading.fault(excerpt(node.text()), " is not a whole number");
    }
    bits = value.negative ? 0 - value.whole : value.whole;
    return true;
}

SALVO_COMPILED bool match_keys(Node node, std::span<const Field> names, std::span<Node> values, Node& stray,
                               Reading& reading) {
    if (node.kind() != Node::object)
        return expected(names.empty() ? "an object" : words("an object such as {\"", names[0].name, "\": ...}"), node,
                        reading);
    for (const Node item : node) {
        const std::size_t index = find_name(names, item.key());
        if (index == names.size()) {
            if (!stray) stray = item;
        } else if (std::exchange(values[index], item)) {
            reading.line = reading.document.line_of(item.key().data());
            return reading.fault("the key is given twice").in(names[index].name);
        }
    }
    return true;
}

SALVO_COMPILED bool refuse_key(Node stray, std::span<const Field> names, Reading& reading) {
    reading.line = reading.document.line_of(stray.key().data());
    return unknown("key", stray.key(), names, reading);
}

SALVO_COMPILED bool match_alternative(Node node, std::span<const Field> names, std::size_t& index, Node& content,
                                      Reading& reading) {
    if (node.kind() == Node::string) {
        index = find_name(names, node.text());
        if (index == names.size()) return unknown("name", node.text(), names, reading);
        return true;
    }
    if (node.kind() != Node::object) return expected("a name, or an object with one key", node, reading);

    const auto refuse = [&](std::string_view found) {
        return reading.fault("expected one key that names its kind, as in {\"", names.back().name, "\": ...}, found ",
                             found);
    };
    for (const Node item : node) {
        if (content) {
            reading.line = reading.document.line_of(item.key().data());
            return refuse(words("\"", excerpt(item.key()), "\" beside \"", excerpt(content.key()), "\""));
        }
        content = item;
    }
    if (!content) return refuse("none");
    index = find_name(names, content.key());
    if (index != names.size()) return true;
    reading.line = reading.document.line_of(content.key().data());
    return unknown("name", content.key(), names, reading);
}

/// The unit of a field of one of salvo's types.
[[nodiscard]] inline Unit unit_of(std::string_view type, std::string_view field) {
    struct Row {
        std::string_view type, field;
        Unit unit;
    };
#define SALVO_OF_SHOT(member, version, unit, range) {"Shot", #member, Unit::unit},
#define SALVO_OF_MOTION(member, version, unit, range) {"Motion", #member, Unit::unit},
    static constexpr Row table[] = {SALVO_SHOT_FIELDS(SALVO_OF_SHOT, SALVO_SKIP)
                                        SALVO_MOTION_FIELDS(SALVO_OF_MOTION, SALVO_SKIP)};
#undef SALVO_OF_SHOT
#undef SALVO_OF_MOTION
    for (const Row& row : table)
        if (row.type == type && row.field == field) return row.unit;

    const std::string alone = words(" ", field, " "), with_type = words(" ", type, ".", field, " ");
    const auto among = [&](std::string_view list) {
        return list.find(alone) < list.size() || list.find(with_type) < list.size();
    };
    if (among(" arc tilt spread spin facing Spiral.step Angle ")) return Unit::angle;
    if (among(" windup gap cooldown ttl ticks stun left total wait reload warn grow fade ")) return Unit::ticks;
    if (among(" Fire.speed Stack.step Mover.top Member.limit Ended.vel Strike.vel At.vel Lob.vel ")) return Unit::speed;
    if (among(
            " Mover.pos Member.pos Ended.pos Strike.pos prev radius muzzle min max offset moved At.target tile_size "))
        return Unit::length;
    return among(" heading forward up ") ? Unit::direction : Unit::number;
}

/// What to tell someone who gave a fraction for such a field. It is empty for a plain count.
[[nodiscard]] inline std::string unit_hint(std::string_view type, std::string_view field, Node number) {
    const Unit unit = unit_of(type, field);
    if (unit == Unit::angle || unit == Unit::signed_angle) {
        const Decimal angle = decimal_in(number, false, 1000);
        const bool example = angle.fits(INT32_MAX) && angle.parts() != 0;
        return words("; angles are whole millidegrees",
                     example ? words(", so ", excerpt(number.text()), " degrees is ", angle.raw()) : "");
    }
    if (unit == Unit::ticks) return "; times are whole ticks";
    if (unit == Unit::speed)
        return "; speeds are whole units a tick, so choose a small unit, such as 1/1000 of a pixel";
    if (unit == Unit::length) return "; lengths are whole units, so choose a small unit, such as 1/1000 of a pixel";
    if (unit == Unit::direction) return "; a direction may have any length, so scale it up";
    if (type == "Rate") return R"(; a rate is charge / cost, so one attack in 2.5 ticks is {"charge": 2, "cost": 5})";
    if (type == "Slow") return R"(; a slow is num / den, so a half is {"num": 1, "den": 2})";
    return "";
}

SALVO_COMPILED bool refuse_field(std::string_view type, std::string_view field, Reading& reading) {
    const Node number = std::exchange(reading.fraction, Node());
    if (number && !type.empty()) reading.fault(reading.cause(), unit_hint(type, field, number));
    return reading.in(field);
}

SALVO_COMPILED void warn_of_no_shots(Node node, std::string_view field, Reading& reading) {
    const Node count = follow_path(node, words(".", field));
    reading.warnings.add(reading.document.line_of(count.place()), [&] {
        Fault note;
        note(count.place() == node.place() ? "it is left out, which means 0" : "it is 0",
             ", so the pattern fires nothing");
        note.in(field);
        trace_path(reading.document.root(), node.place(), note);
        return note.text(reading.root_name);
    });
}

#endif

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
