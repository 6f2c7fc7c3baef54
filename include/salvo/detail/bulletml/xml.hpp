// Turns a file into a Tree of the elements that play. Where a file strays from BulletML's grammar, libbulletml decides:
// what that library plays is kept, what it passes over gives a warning, and what it fails on is refused.
#pragma once

#include "../core/bitset.hpp"
#include "../text/warnings.hpp"
#include "formula_reader.hpp"
#include "grammar.hpp"
#include "xml_lines.hpp"

#include <utility>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

[[nodiscard]] SALVO_COLD inline std::string_view trimmed(std::string_view text) noexcept {
    text.remove_prefix(lesser(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

class XmlReader {
public:
    XmlReader(Tree& tree, Fault& fault, Warnings& warnings) noexcept
        : tree_(tree), fault_(fault), warnings_(warnings) {}

    /// After a failure, the line of the cause.
    [[nodiscard]] u32 line() const noexcept { return line_; }

    SALVO_COLD bool read(std::string_view bytes) {
        // pugixml wants UTF-16 to be aligned, and a fragment that it parses in place to end in a zero character.
        std::vector<char> copy(bytes.size() + 4);
        std::copy(bytes.begin(), bytes.end(), copy.begin());

        // As a fragment, text around the root is kept, and so can be refused. A DOCTYPE is only ever skipped.
        pugi::xml_document document;
        constexpr unsigned options = pugi::parse_cdata | pugi::parse_escapes | pugi::parse_fragment;
        const pugi::xml_parse_result parsed =
            document.load_buffer_inplace(copy.data(), copy.size(), options, encoding_of(bytes));
        lines_ = XmlLines(bytes, parsed.encoding);
        note_encoding(parsed.encoding);

        // pugixml takes a zero for the end of the file.
        if (XmlLines search = lines_; search.go_to_zero()) {
            line_ = search.line();
            return fault_("a zero byte is not XML");
        }
        if (!parsed) {
            go_to(parsed.offset);
            const char* hint = parsed.status == pugi::status_end_element_mismatch
                                   ? " (is a tag here or above left open?)"
                               : parsed.status == pugi::status_bad_attribute ? " (does a value lack its quotes?)"
                                                                             : "";
            return fault_("this is not well-formed XML: ", parsed.description(), hint);
        }

        // Room for every element, so that none ever moves.
        std::size_t count = 0;
        document.find_node([&](pugi::xml_node node) {
            count += is_element(node);
            return false;
        });
        tree_.elements.reserve(count);

        for (const pugi::xml_node node : document.children())
            if (!(is_element(node) ? top_level(node) : blank(node, "outside <bulletml>"))) return false;
        if (tree_.elements.empty()) return fault_("there is no <bulletml> element");
        return true;
    }

private:
    /// pugixml finds the encoding, but knows UTF-16 with no byte-order mark only by a "<" at its very start. Such files
    /// have always been allowed blank lines there too.
    [[nodiscard]] SALVO_COLD static pugi::xml_encoding encoding_of(std::string_view bytes) noexcept {
        const auto blank_at = [&](std::size_t at) {
            return bytes.size() >= 2 && blanks.find(bytes[at]) < blanks.size() && bytes[1 - at] == '\0';
        };
        return blank_at(0) ? pugi::encoding_utf16_le : blank_at(1) ? pugi::encoding_utf16_be : pugi::encoding_auto;
    }

    SALVO_COLD void note_encoding(pugi::xml_encoding encoding) noexcept {
        if (encoding == pugi::encoding_latin1) tree_.encoding = Encoding::latin1;
        if (encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be)
            tree_.encoding = Encoding::utf16;
    }

    [[nodiscard]] static bool is_element(pugi::xml_node node) noexcept { return node.type() == pugi::node_element; }

    [[nodiscard]] static std::string_view unprefixed(std::string_view name) noexcept {
        return name.substr(name.find(':') + 1);
    }

    /// The set that holds the tag of an element. It is empty for an unknown name, and for text.
    [[nodiscard]] SALVO_COLD static Tags tag_of(pugi::xml_node node) noexcept {
        const std::size_t found = find_name(tag_names, unprefixed(node.name()));
        return found == std::size(tag_names) ? 0 : Tags{1} << found;
    }

    [[nodiscard]] SALVO_COLD static std::string listed(Tags tags) {
        std::string all;
        for (const u32 tag : SetBits{tags}) all += words(all.empty() ? "<" : " or <", tag_names[tag].name, ">");
        return all;
    }

    [[nodiscard]] static std::string inside(const Element& parent) { return words("in <", name_of(parent.tag), ">"); }

    /// Goes to an element, and finds its tag.
    SALVO_COLD bool identify(pugi::xml_node node, Tags& tag) {
        go_to(node.offset_debug());
        tag = tag_of(node);
        if (tag == 0) return unknown("element", unprefixed(node.name()), tag_names, fault_);
        return true;
    }

    SALVO_COLD bool misplaced(Tags tag, std::string_view place, Tags allowed) {
        return fault_(listed(tag), " is not allowed ", place, allowed != 0 ? "; expected " : "", listed(allowed));
    }

    SALVO_COLD bool top_level(pugi::xml_node node) {
        constexpr Tags root = any_of(Tag::bulletml);
        Tags tag = 0;
        if (!identify(node, tag)) return false;
        if (tree_.elements.empty()) return tag == root ? element(node, tag, 1) : misplaced(tag, "as the root", root);
        if (tag == root) return fault_("<bulletml> is outside <bulletml>");
        warn(listed(tag), " is ignored outside <bulletml>");
        return true;
    }

    /// Adds an element to the tree, and then all that it holds.
    SALVO_COLD bool element(pugi::xml_node node, Tags tag, u32 nesting, bool detached = false) {
        if (nesting > most_nesting) return too_deep();
        const std::size_t first = tree_.elements.size();
        Element& out = tree_.elements.emplace_back();
        out.tag = static_cast<Tag>(std::countr_zero(tag));
        out.detached = detached;
        out.line = line_;
        out.text.first = static_cast<u32>(tree_.text.size());
        if (!attributes(node, out) || !children(node, nesting, out)) return false;
        out.extent = static_cast<u32>(tree_.elements.size() - first);
        return true;
    }

    SALVO_COLD bool children(pugi::xml_node node, u32 nesting, Element& parent) {
        const Content rule = content_of(parent.tag);

        // Wherever they stand, an <action> is preferred to an <actionRef>, and a <bullet> to a <bulletRef>.
        Tags present = 0, awaited = rule.optional;
        if (rule.needed[0] != 0)
            for (const pugi::xml_node inner : node.children()) present |= tag_of(inner);
        for (const Tags set : rule.needed) awaited |= first_of(set & present);

        // After the body of a repeat or the bullet of a fire, libbulletml runs whatever follows it.
        const Tags body = awaited & (actions | bullets);
        Tags seen = 0;
        for (const pugi::xml_node inner : node.children()) {
            Tags tag = 0;
            if (!is_element(inner)) {
                if (!text(inner, parent)) return false;
                continue;
            }
            if (!identify(inner, tag)) return false;
            const bool running = (seen & body) != 0;
            if ((tag & (rule.many | (awaited & ~seen) | (running ? commands : 0))) != 0) {
                seen |= tag;
                if (!element(inner, tag, nesting + 1)) return false;
            } else if (!stray(tag, parent, running, seen) || !skip(inner, tag, nesting + 1)) {
                return false;
            }
        }
        for (const Tags set : rule.needed) {
            if (set == 0 || (present & set) != 0) continue;
            line_ = parent.line;
            return fault_("there is no ", listed(set), " ", inside(parent));
        }
        return true;
    }

    /// Warns of an element that has no part to play where it stands, or refuses it if it could be misread.
    SALVO_COLD bool stray(Tags tag, const Element& parent, bool running, Tags seen) {
        const bool another_bullet = running && (tag & bullets) != 0;
        if (another_bullet && parent.tag == Tag::fire)
            return fault_("there is more than one ", listed(bullets), " in <fire>");
        if (another_bullet || parent.is(formulas | any_of(Tag::action)) || tag == any_of(Tag::bulletml))
            return misplaced(tag, inside(parent), content_of(parent.tag).allowed());

        warnings_.add(line_, [&] {
            const bool command = (tag & commands) != 0;
            return words((seen & tag) != 0 ? "a second " : "", listed(tag), " is ignored ", inside(parent),
                         !command                    ? ""
                         : parent.tag == Tag::repeat ? ", since it comes before the action"
                                                     : "; a command belongs in an <action>");
        });
        return true;
    }

    /// Passes over an ignored element. References can still find a labelled definition in it, so that is kept.
    SALVO_COLD bool skip(pugi::xml_node node, Tags tag, u32 nesting) {
        if (nesting > most_nesting) return too_deep();
        if ((tag & definitions) != 0)
            for (const pugi::xml_attribute attribute : node.attributes())
                if (is_named(attribute, "label") && !trimmed(attribute.value()).empty())
                    return element(node, tag, nesting, true);
        for (const pugi::xml_node inner : node.children())
            if (Tags held = 0; is_element(inner) && !(identify(inner, held) && skip(inner, held, nesting + 1)))
                return false;
        return true;
    }

    [[nodiscard]] static bool is_named(pugi::xml_attribute attribute, std::string_view name) noexcept {
        return same_name(unprefixed(attribute.name()), name);
    }

    SALVO_COLD bool attributes(pugi::xml_node node, Element& out) {
        const bool typed = out.is(amounts | any_of(Tag::bulletml)),
                   takes_one = typed || out.is(definitions | references);
        const Field known[] = {{typed ? "type" : "label"}};
        if (out.is(amounts)) out.mode = out.tag == Tag::direction ? Mode::aim : Mode::absolute;
        bool given = false;
        for (const pugi::xml_attribute attribute : node.attributes()) {
            const std::string_view name = attribute.name(), value = trimmed(attribute.value());
            if (name.starts_with("xml") || name.starts_with("xsi:")) continue;  // XML's own
            if (takes_one && is_named(attribute, known[0].name)) {
                if (std::exchange(given, true)) return fault_("\"", known[0].name, "\" is given twice");
                if (!typed)
                    append_text(value, out);
                else if (!type(value, out))
                    return false;
            } else if (out.tag == Tag::bulletml && value == "horizontal") {
                tree_.horizontal = true;  // libbulletml looks only at the values of the root's attributes
            } else {
                warnings_.add(line_, [&] {
                    return words("the attribute \"", excerpt(name), "\" is ignored ", inside(out),
                                 takes_one ? suggestion(name, known) : "");
                });
            }
        }
        if (out.is(references) && out.text.count == 0) return fault_("<", name_of(out.tag), "> needs a label");
        return true;
    }

    SALVO_COLD bool type(std::string_view typed, Element& out) {
        if (out.tag == Tag::bulletml) {
            static constexpr Field screens[] = {{"horizontal"}, {"vertical"}, {"none"}};
            const std::size_t found = find_name(screens, typed);
            if (found == 0) tree_.horizontal = true;
            if (found == std::size(screens))
                warn("the type \"", excerpt(typed), "\" is ignored in <bulletml>", suggestion(typed, screens));
            return true;
        }
        static constexpr Field modes[] = {{"aim"}, {"absolute"}, {"relative"}, {"sequence"}};
        const bool may_aim = out.tag == Tag::direction;
        const std::size_t found = find_name(modes, typed);
        if (found == std::size(modes))
            return unknown("type", typed, std::span<const Field>(modes).subspan(may_aim ? 0 : 1), fault_);
        if (found != 0 || may_aim)
            out.mode = static_cast<Mode>(found + 1);
        else
            warn("the type \"aim\" is ignored ", inside(out), ", which is absolute");
        return true;
    }

    SALVO_COLD bool text(pugi::xml_node node, Element& parent) {
        if (!parent.is(formulas)) return blank(node, inside(parent));
        append_text(node.value(), parent);
        return true;
    }

    SALVO_COLD void append_text(std::string_view text, Element& out) {
        tree_.text += text;
        out.text.count += static_cast<u32>(text.size());
    }

    SALVO_COLD bool blank(pugi::xml_node text, std::string_view place) {
        const std::string_view all = text.value(), found = trimmed(all);
        if (found.empty()) return true;
        go_to(text.offset_debug() + (found.data() - all.data()));
        return fault_("stray text \"", excerpt(found.substr(0, found.find_first_of("\r\n"))), "\" ", place);
    }

    bool too_deep() { return fault_("elements nest more than ", most_nesting, " deep"); }

    SALVO_COLD void warn(const auto&... pieces) {
        warnings_.add(line_, [&] { return words(pieces...); });
    }

    SALVO_COLD void go_to(std::ptrdiff_t offset) noexcept {
        lines_.go_to(offset);
        line_ = lines_.line();
    }

    Tree& tree_;
    Fault& fault_;
    Warnings& warnings_;
    XmlLines lines_;
    u32 line_ = 1;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
