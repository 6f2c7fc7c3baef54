// Turns elements into code.
#pragma once

#include "formula_reader.hpp"
#include "grammar.hpp"
#include "stacks.hpp"

#include <map>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// Each bullet, fire and labelled action is given its number first, so that a reference may come before its target.
class Compiler {
public:
    Compiler(Code& code, Fault& fault) noexcept : code_(code), fault_(fault) {}

    /// After a failure, the line of the cause.
    [[nodiscard]] u32 line() const noexcept { return line_; }

    bool compile(const Element& root) {
        code_.horizontal = root.horizontal;
        declare(root, false);
        for (const Element& child : root.children)
            if (!define(child)) return false;
        if (code_.tops.empty()) return lacks_top(root);

        const u32 too_deep = plan_stacks(code_);
        if (too_deep == none) return true;
        line_ = routine_lines_[too_deep];
        return fault_.because("references nest too deep: more than ", most_cells,
                              " calls, repeats and parameters are open at once");
    }

private:
    using Labels = std::map<std::string_view, u32>;
    using Body = std::vector<Instruction>;

    /// An action with no label, within another element, is not a definition: its commands stand in its place.
    void declare(const Element& element, bool nested) {
        u32 number = none;
        if (element.tag == Tag::bullet) number = append(code_.bullets);
        if (element.tag == Tag::fire) number = append(code_.firings);
        if (element.tag == Tag::action && !(nested && element.text.empty())) number = add_routine(element);
        if (number != none) {
            numbers_[&element] = number;
            if (!element.text.empty()) labels_for(element)[element.text] = number;  // the last of a name wins
            if (element.tag == Tag::action && element.text.starts_with("top")) code_.tops.push_back(number);
        }
        for (const Element& child : element.children) declare(child, element.tag != Tag::bulletml);
    }

    bool define(const Element& element) {
        const u32 number = numbers_[&element], outer = std::exchange(arity_, 0);
        const bool good = element.tag == Tag::bullet ? bullet(element, code_.bullets[number])
                          : element.tag == Tag::fire ? firing(element, code_.firings[number])
                                                     : action(element, number);
        arity_ = greater(arity_, outer);
        return good;
    }

    bool firing(const Element& element, Firing& out) {
        if (!amount(element, Tag::direction, out.direction) || !amount(element, Tag::speed, out.speed) ||
            !use(*element.find(any_of(Tag::bullet, Tag::bullet_ref)), out.bullet))
            return false;
        return out.arity = arity_, true;
    }

    bool bullet(const Element& element, Bullet& out) {
        if (!amount(element, Tag::direction, out.direction) || !amount(element, Tag::speed, out.speed)) return false;
        Body body;
        for (const Tag tag : {Tag::action, Tag::action_ref})  // libbulletml's order, whatever the file's
            for (const Element& child : element.children) {
                if (child.tag != tag) continue;
                if (!command(child, 0, body)) return false;
                body.push_back({Op::pause});
            }
        if (!body.empty()) {
            body.pop_back();
            finish(out.routine = add_routine(element), body);
        }
        return out.label = element.text, out.arity = arity_, true;
    }

    bool action(const Element& element, u32 routine) {
        Body body;
        return commands(element, 0, body) && (finish(routine, body), true);
    }

    bool commands(const Element& action, u32 loops, Body& body) {
        for (const Element& child : action.children)
            if (!command(child, loops, body)) return false;
        return true;
    }

    bool command(const Element& element, u32 loops, Body& body) {
        if (element.tag == Tag::action && element.text.empty()) return commands(element, loops, body);
        Instruction next{.depth = loops};
        if (!instruction(element, next)) return false;
        body.push_back(next);
        if (next.op != Op::repeat) return true;

        const std::size_t start = body.size();
        if (!command(*element.find(actions), loops + 1, body)) return false;
        body.push_back({.op = Op::again, .use = {static_cast<u32>(body.size() - start)}, .depth = loops + 1});
        return true;
    }

    bool instruction(const Element& element, Instruction& out) {
        const Element* const count = element.is(formulas) ? &element : element.find(any_of(Tag::term, Tag::times));
        if (count != nullptr && !formula(*count, out.count)) return false;
        switch (element.tag) {
        case Tag::wait: return out.op = Op::wait, true;
        case Tag::vanish: return out.op = Op::vanish, true;
        case Tag::repeat: return out.op = Op::repeat, true;
        case Tag::change_direction: return out.op = Op::change_direction, amount(element, Tag::direction, out.first);
        case Tag::change_speed: return out.op = Op::change_speed, amount(element, Tag::speed, out.first);
        case Tag::accel:
            out.op = Op::accel;
            return amount(element, Tag::horizontal, code_.horizontal ? out.second : out.first) &&
                   amount(element, Tag::vertical, code_.horizontal ? out.first : out.second);
        default: return out.op = element.is(actions) ? Op::call : Op::fire, use(element, out.use);
        }
    }

    bool use(const Element& element, Use& out) {
        if (element.is(definitions)) return out = {.target = numbers_[&element], .in_place = true}, define(element);

        line_ = element.line;
        const Labels& labels = labels_for(element);
        const auto found = labels.find(element.text);
        if (found == labels.end()) return lacks_label(element);
        if (element.children.size() > most_parameters)
            return fault_.because("there are more than ", most_parameters, " parameters");
        out = {found->second, {static_cast<u32>(code_.arguments.size()), static_cast<u32>(element.children.size())}};
        for (const Element& argument : element.children)
            if (!formula(argument, code_.arguments.emplace_back())) return false;
        return true;
    }

    bool amount(const Element& parent, Tag tag, Amount& out) {
        const Element* const element = parent.find(any_of(tag));
        return element == nullptr || (out.mode = element->mode, formula(*element, out.formula));
    }

    bool formula(const Element& element, Formula& out) {
        line_ = element.line;
        const std::size_t first = code_.terms.size();
        if (!FormulaReader(element.text, code_.terms, fault_).read())
            return fault_.in(words("in <", name_of(element.tag), ">"));
        for (const Term& term : std::span(code_.terms).subspan(first))
            if (term.kind == Term::parameter) arity_ = greater(arity_, term.index + 1);
        return out = {static_cast<u32>(first), static_cast<u32>(code_.terms.size() - first)}, true;
    }

    u32 add_routine(const Element& element) { return routine_lines_.push_back(element.line), append(code_.routines); }

    void finish(u32 routine, Body& body) {
        body.push_back({Op::leave});
        code_.routines[routine] = {arity_,
                                   {static_cast<u32>(code_.instructions.size()), static_cast<u32>(body.size())}};
        for (Instruction instruction : body) {
            instruction.routine = routine, instruction.depth += arity_;
            code_.instructions.push_back(instruction);
        }
    }

    static u32 append(auto& list) { return list.emplace_back(), static_cast<u32>(list.size() - 1); }

    Labels& labels_for(const Element& element) noexcept {
        return element.is(actions) ? actions_ : element.is(any_of(Tag::fire, Tag::fire_ref)) ? fires_ : bullets_;
    }

    /// "; did you mean ...?" for the label that is likeliest to be meant, or "".
    [[nodiscard]] static std::string hint(std::string_view typed, const Labels& labels) {
        std::vector<Field> names;
        for (const auto& [label, number] : labels) names.push_back({label});
        return suggestion(typed, names);
    }

    bool lacks_label(const Element& reference) {
        const std::string_view name = name_of(reference.tag);
        const auto has = [&](const Labels& labels) { return labels.contains(reference.text); };
        const std::string_view other = has(actions_) ? "action" : has(bullets_) ? "bullet" : has(fires_) ? "fire" : "";
        return fault_.because(
            "no <", name.substr(0, name.find("Ref")), "> has the label \"", excerpt(reference.text), "\"",
            other.empty() ? hint(reference.text, labels_for(reference)) : words("; did you mean <", other, "Ref>?"));
    }

    bool lacks_top(const Element& root) {
        line_ = root.line;
        std::string likely;
        for (const auto& [label, number] : actions_)
            if (within_edits(label.substr(0, 3), "top", 1))
                likely = words("; should \"", excerpt(label), R"(" be "top"?)");
        return fault_.because("there is no top action, whose label begins with \"top\"", likely);
    }

    Code& code_;
    Fault& fault_;
    std::map<const Element*, u32> numbers_;
    Labels actions_, bullets_, fires_;
    std::vector<u32> routine_lines_;
    u32 arity_ = 0;  ///< Of the definition that is being compiled, so far.
    u32 line_ = 1;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
