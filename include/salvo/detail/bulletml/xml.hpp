// Turns a file into elements that follow the grammar. This is all that uses pugixml.
#pragma once

#include "../core/bitset.hpp"
#include "../text/utf8.hpp"
#include "formula_reader.hpp"
#include "grammar.hpp"

#include <pugixml.hpp>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

[[nodiscard]] inline std::string_view trimmed(std::string_view text) noexcept {
    text.remove_prefix(lesser(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

class XmlReader {
public:
    explicit XmlReader(Fault& fault) noexcept : fault_(fault) {}

    /// After a failure, the line of the cause.
    [[nodiscard]] u32 line() const noexcept { return line_; }

    bool read(std::string_view bytes, Element& root) {
        if (!to_utf8(bytes, text_, fault_)) return false;
        // pugixml would take one for the end of the file.
        if (const std::size_t at = text_.find('\0'); at < text_.size())
            return go_to(at), fault_.because("a zero byte is not XML");

        // As a fragment, text around the root is kept, and so can be refused. A DOCTYPE is only ever skipped.
        pugi::xml_document document;
        constexpr unsigned options = pugi::parse_cdata | pugi::parse_escapes | pugi::parse_fragment;
        const pugi::xml_parse_result parsed =
            document.load_buffer(text_.data(), text_.size(), options, pugi::encoding_utf8);
        if (!parsed) {
            go_to(static_cast<std::size_t>(parsed.offset));
            const char* hint = parsed.status == pugi::status_end_element_mismatch
                                   ? " (is a tag here or above left open?)"
                               : parsed.status == pugi::status_bad_attribute ? " (does a value lack its quotes?)"
                                                                             : "";
            return fault_.because("this is not well-formed XML: ", parsed.description(), hint);
        }

        for (const pugi::xml_node node : document.children()) {
            if (node.type() != pugi::node_element) {
                if (!blank(node, "outside <bulletml>")) return false;
            } else if (root.line != 0) {
                return go_to(node), fault_.because("<", excerpt(node.name()), "> is outside <bulletml>");
            } else if (!name(node, any_of(Tag::bulletml), "as the root", root) || !content(node, 1, root)) {
                return false;
            }
        }
        return root.line != 0 || fault_.because("there is no <bulletml> element");
    }

private:
    [[nodiscard]] static std::string_view unprefixed(std::string_view name) noexcept {
        return name.substr(name.find(':') + 1);
    }

    [[nodiscard]] static std::string listed(Tags tags) {
        std::string all;
        for (const u32 tag : SetBits{tags}) all += words(all.empty() ? "<" : " or <", tag_names[tag].name, ">");
        return all;
    }

    bool name(pugi::xml_node node, Tags allowed, std::string_view place, Element& out) {
        go_to(node);
        const std::string_view typed = unprefixed(node.name());
        const std::size_t found = find_name(tag_names, typed);
        if (found == std::size(tag_names)) return unknown("element", typed, tag_names, fault_);
        out.tag = static_cast<Tag>(found), out.line = line_;
        return out.is(allowed) || fault_.because("<", name_of(out.tag), "> is not allowed ", place,
                                                 allowed != 0 ? "; expected " : "", listed(allowed));
    }

    bool content(pugi::xml_node node, u32 nesting, Element& out) {
        if (nesting > most_nesting) return fault_.because("elements nest more than ", most_nesting, " deep");
        if (!attributes(node, out)) return false;

        const Content rule = content_of(out.tag);
        const std::string place = words("in <", name_of(out.tag), ">");
        Tags seen = 0;
        for (const pugi::xml_node inner : node.children()) {
            if (inner.type() != pugi::node_element) {
                if (out.is(formulas))
                    out.text += inner.value();
                else if (!blank(inner, place))
                    return false;
                continue;
            }
            Element& child = out.children.emplace_back();
            if (!name(inner, rule.allowed(), place, child)) return false;
            Tags rivals = any_of(child.tag) & ~rule.many;
            for (const Tags set : rule.needed) rivals |= child.is(set) ? set : 0;
            if ((seen & rivals) != 0) return fault_.because("there is more than one ", listed(rivals), " ", place);
            seen |= any_of(child.tag);
            if (!content(inner, nesting + 1, child)) return false;
        }
        for (const Tags set : rule.needed)
            if (set != 0 && (seen & set) == 0)
                return line_ = out.line, fault_.because("there is no ", listed(set), " ", place);
        return true;
    }

    bool attributes(pugi::xml_node node, Element& out) {
        const bool typed = out.is(amounts | any_of(Tag::bulletml));
        const Field known[] = {{typed ? "type" : "label"}};
        bool given = false;
        for (const pugi::xml_attribute attribute : node.attributes()) {
            const std::string_view full = attribute.name(), value = trimmed(attribute.value());
            if (full.starts_with("xml") || full.starts_with("xsi:")) continue;  // XML's own
            if (!typed && !out.is(definitions | references))
                return fault_.because("<", name_of(out.tag), "> takes no attribute, but has \"", excerpt(full), "\"");
            if (find_name(known, unprefixed(full)) != 0) return unknown("attribute", full, known, fault_);
            if (std::exchange(given, true)) return fault_.because("\"", known[0].name, "\" is given twice");
            if (!typed)
                out.text = value;
            else if (!type(value, out))
                return false;
        }
        if (!given && out.is(amounts)) out.mode = out.tag == Tag::direction ? Mode::aim : Mode::absolute;
        return !out.is(references) || !out.text.empty() || fault_.because("<", name_of(out.tag), "> needs a label");
    }

    bool type(std::string_view typed, Element& out) {
        static constexpr Field screens[] = {{"horizontal"}, {"vertical"}, {"none"}};
        static constexpr Field modes[] = {{"aim"}, {"absolute"}, {"relative"}, {"sequence"}};
        const std::span<const Field> names =
            out.tag == Tag::bulletml ? screens : std::span<const Field>(modes).subspan(out.tag != Tag::direction);
        const std::size_t found = find_name(names, typed);
        if (found == names.size()) return unknown("type", typed, names, fault_);
        if (out.tag == Tag::bulletml)
            out.horizontal = found == 0;
        else
            out.mode = static_cast<Mode>(&names[found] - modes + 1);
        return true;
    }

    bool blank(pugi::xml_node text, std::string_view place) {
        const std::string_view all = text.value(), stray = trimmed(all);
        if (stray.empty()) return true;
        go_to(static_cast<std::size_t>(text.offset_debug() + (stray.data() - all.data())));
        return fault_.because("stray text \"", excerpt(stray.substr(0, stray.find_first_of("\r\n"))), "\" ", place);
    }

    void go_to(pugi::xml_node node) noexcept { go_to(static_cast<std::size_t>(node.offset_debug())); }

    /// Only ever forward, so all the lines of a file cost one pass.
    void go_to(std::size_t offset) noexcept {
        for (; at_ < lesser(offset, text_.size()); ++at_)
            line_ += text_[at_] == '\n' || (text_[at_] == '\r' && text_[at_ + 1] != '\n');
    }

    Fault& fault_;
    std::string text_;
    std::size_t at_ = 0;
    u32 line_ = 1;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
