// Turns elements into code.
#pragma once

#include "formula_reader.hpp"
#include "grammar.hpp"
#include "stacks.hpp"

#include <map>
#include <utility>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// Each bullet, fire and labelled action is given its number first, so that a reference may come before its target.
class Compiler {
public:
    Compiler(Tree& tree, Code& code, Fault& fault) noexcept : tree_(tree), code_(code), fault_(fault) {}

    /// After a failure, the line of the cause.
    [[nodiscard]] u32 line() const noexcept { return line_; }

    /// Empties the tree.
    SALVO_COLD bool compile() {
        code_.horizontal = tree_.horizontal;
        Element& root = tree_.elements.front();
        declare(root, root);
        allocate();
        for (const Element& child : root)
            if (!define(child)) return false;
        for (const Element& element : tree_.elements)
            if (element.detached && !define(element)) return false;
        if (code_.tops.empty()) return lacks_top(root);

        tree_.elements = std::vector<Element>();
        code_.instructions.resize(finished_);
        if (code_.terms.size() < code_.terms.capacity() / 2) code_.terms.shrink_to_fit();

        const u32 too_deep = plan_stacks(code_);
        if (too_deep == none) return true;
        line_ = routine_lines_[too_deep];
        return fault_("references nest too deep: more than ", most_cells,
                      " calls, repeats and parameters are open at once");
    }

private:
    using Labels = std::map<std::string_view, const Element*>;

    /// How long the lists of the code can become. A list that grew by doubling would need twice the memory.
    struct Sizes {
        u32 bullets = 0, firings = 0, bullet_routines = 0, instructions = 0, terms = 0, arguments = 0;
    };

    /// Numbers the definitions in an element, and adds up the room that its code needs. An action with no label, within
    /// another element, is not a definition: its commands stand in its place.
    SALVO_COLD void declare(Element& element, const Element& parent) {
        const std::string_view text = tree_.text_of(element);
        const bool nested = parent.tag != Tag::bulletml;
        const bool inlined = element.tag == Tag::action && nested && text.empty();
        if (element.tag == Tag::bullet) element.number = sizes_.bullets++;
        if (element.tag == Tag::fire) element.number = sizes_.firings++;
        if (element.tag == Tag::action && !inlined) element.number = add_routine(element);
        if (element.number != none && !text.empty()) labels_for(element)[text] = &element;  // the last of a name wins
        if (element.tag == Tag::action && text.starts_with("top")) code_.tops.push_back(element.number);
        if (element.tag == Tag::fire && element.find(commands) != nullptr) {
            fire_routines_[&element] = add_routine(element);
            sizes_.instructions += 2;  // its `fire` and its `leave`
        }

        if (element.is(commands) && nested && !inlined) ++sizes_.instructions;
        if (element.tag == Tag::repeat || (element.tag == Tag::action && !inlined)) ++sizes_.instructions;  // its end
        if (element.is(actions) && parent.tag == Tag::bullet) ++sizes_.instructions;  // the `pause` or `leave` after it
        if (element.tag == Tag::bullet && element.find(actions) != nullptr) ++sizes_.bullet_routines;
        if (element.tag == Tag::param) ++sizes_.arguments;
        if (element.is(formulas)) {
            ++sizes_.terms;
            for (const char c : text) sizes_.terms += c == '+' || c == '-' || c == '*' || c == '/' || c == '%' ? 2 : 0;
        }

        for (Element* child = &element + 1; child != &element + element.extent; child += child->extent)
            declare(*child, element);
    }

    SALVO_COLD void allocate() {
        code_.bullets.resize(sizes_.bullets);
        code_.firings.resize(sizes_.firings);
        code_.routines.reserve(routine_lines_.size() + sizes_.bullet_routines);
        code_.routines.resize(routine_lines_.size());
        code_.instructions.resize(sizes_.instructions);
        code_.terms.reserve(sizes_.terms);
        code_.arguments.reserve(sizes_.arguments);
        pending_ = sizes_.instructions;
    }

    SALVO_COLD bool define(const Element& element) {
        const u32 outer = std::exchange(arity_, 0);
        const bool good = element.tag == Tag::bullet ? bullet(element, code_.bullets[element.number])
                          : element.tag == Tag::fire ? firing(element, code_.firings[element.number])
                                                     : routine(element, element.number, pending_);
        arity_ = greater(arity_, outer);
        return good;
    }

    SALVO_COLD bool firing(const Element& element, Firing& out) {
        if (!amount(element, Tag::direction, out.direction) || !amount(element, Tag::speed, out.speed) ||
            !use(*element.find(bullets), out.bullet))
            return false;
        out.arity = arity_;

        const auto found = fire_routines_.find(&element);
        if (found == fire_routines_.end()) return true;
        const u32 start = pending_;
        push({.op = Op::fire, .use = {.target = element.number, .in_place = true}});
        return routine(element, found->second, start);
    }

    SALVO_COLD bool bullet(const Element& element, Bullet& out) {
        if (!amount(element, Tag::direction, out.direction) || !amount(element, Tag::speed, out.speed)) return false;
        const u32 start = pending_;
        bool has_actions = false;
        for (const Tag tag : {Tag::action, Tag::action_ref})  // libbulletml's order, whatever the file's
            for (const Element& child : element) {
                if (child.tag != tag) continue;
                if (std::exchange(has_actions, true)) push({Op::pause});
                if (!command(child, 0)) return false;
            }
        if (has_actions) {
            out.routine = add_routine(element);
            code_.routines.emplace_back();
            finish(out.routine, start);
        }
        out.label = tree_.text_of(element);
        out.arity = arity_;
        return true;
    }

    SALVO_COLD bool routine(const Element& element, u32 number, u32 start) {
        if (!commands_in(element, 0)) return false;
        finish(number, start);
        return true;
    }

    /// `loops` is the number of repeats that are open around them.
    SALVO_COLD bool commands_in(const Element& parent, u32 loops) {
        for (const Element& child : parent)
            if (child.is(commands) && !command(child, loops)) return false;
        return true;
    }

    SALVO_COLD bool command(const Element& element, u32 loops) {
        if (element.tag == Tag::action && element.number == none) return commands_in(element, loops);
        Instruction next{.op = op_of(element.tag), .depth = loops};
        if (!operands(element, next)) return false;
        push(next);
        if (next.op != Op::repeat) return true;

        const u32 start = pending_;
        if (!commands_in(element, loops + 1)) return false;
        push({.op = Op::again, .use = {start - pending_}, .depth = loops + 1});
        return true;
    }

    [[nodiscard]] SALVO_COLD static Op op_of(Tag command) noexcept {
        switch (command) {
        case Tag::wait: return Op::wait;
        case Tag::vanish: return Op::vanish;
        case Tag::repeat: return Op::repeat;
        case Tag::change_direction: return Op::change_direction;
        case Tag::change_speed: return Op::change_speed;
        case Tag::accel: return Op::accel;
        case Tag::fire:
        case Tag::fire_ref: return Op::fire;
        default: return Op::call;
        }
    }

    SALVO_COLD bool operands(const Element& element, Instruction& out) {
        const Element* const count = element.is(formulas) ? &element : element.find(any_of(Tag::term, Tag::times));
        if (count != nullptr && !formula(*count, out.count)) return false;
        switch (out.op) {
        case Op::change_direction: return amount(element, Tag::direction, out.first);
        case Op::change_speed: return amount(element, Tag::speed, out.first);
        case Op::accel:
            return amount(element, Tag::horizontal, code_.horizontal ? out.second : out.first) &&
                   amount(element, Tag::vertical, code_.horizontal ? out.first : out.second);
        case Op::call: return use(element, out.use);
        case Op::fire:
            if (!use(element, out.use)) return false;
            if (const auto found = fire_routines_.find(target_of(element)); found != fire_routines_.end()) {
                out.op = Op::call;
                out.use.target = found->second;
            }
            return true;
        default: return true;
        }
    }

    /// The definition that an element is or refers to, or null.
    SALVO_COLD const Element* target_of(const Element& element) {
        if (element.is(definitions)) return &element;
        const Labels& labels = labels_for(element);
        const auto found = labels.find(tree_.text_of(element));
        return found == labels.end() ? nullptr : found->second;
    }

    SALVO_COLD bool use(const Element& element, Use& out) {
        line_ = element.line;
        const Element* const target = target_of(element);
        if (target == nullptr) return lacks_label(element);
        if (target == &element) {
            out = {.target = element.number, .in_place = true};
            return define(element);
        }

        out = {target->number, {static_cast<u32>(code_.arguments.size()), 0}};
        for ([[maybe_unused]] const Element& argument : element) ++out.arguments.count;
        if (out.arguments.count > most_parameters)
            return fault_("there are more than ", most_parameters, " parameters");
        for (const Element& argument : element)
            if (!formula(argument, code_.arguments.emplace_back())) return false;
        return true;
    }

    SALVO_COLD bool amount(const Element& parent, Tag tag, Amount& out) {
        const Element* const element = parent.find(any_of(tag));
        if (element == nullptr) return true;
        out.mode = element->mode;
        return formula(*element, out.formula);
    }

    SALVO_COLD bool formula(const Element& element, Formula& out) {
        line_ = element.line;
        const std::size_t first = code_.terms.size();
        if (!FormulaReader(tree_.text_of(element), code_.terms, fault_).read())
            return fault_.in(words("in <", name_of(element.tag), ">"));
        for (const Term& term : std::span(code_.terms).subspan(first))
            if (term.kind == Term::parameter) arity_ = greater(arity_, term.index + 1);
        out = {static_cast<u32>(first), static_cast<u32>(code_.terms.size() - first)};
        return true;
    }

    SALVO_COLD u32 add_routine(const Element& element) {
        routine_lines_.push_back(element.line);
        return static_cast<u32>(routine_lines_.size() - 1);
    }

    // A routine that is defined within another is finished first, and each must lie in one piece. So finished routines
    // fill `code_.instructions` from the front, while unfinished ones are stacked backward from its end.

    SALVO_COLD void push(const Instruction& instruction) noexcept {
        SALVO_ASSERT(pending_ > finished_, "salvo: declare() counts every instruction");
        code_.instructions[--pending_] = instruction;
    }

    /// Makes a routine of all that was pushed since `pending_` was `start`.
    SALVO_COLD void finish(u32 routine, u32 start) noexcept {
        push({Op::leave});
        code_.routines[routine] = {arity_, {finished_, start - pending_}};
        std::reverse(code_.instructions.data() + pending_, code_.instructions.data() + start);
        while (pending_ != start) {
            Instruction& instruction = code_.instructions[finished_++];
            instruction = code_.instructions[pending_++];
            instruction.routine = routine;
            instruction.depth += arity_;
        }
    }

    Labels& labels_for(const Element& element) noexcept {
        return element.is(actions) ? actions_ : element.is(bullets) ? bullets_ : fires_;
    }

    /// "; did you mean ...?" for the label that is likeliest to be meant, or "".
    [[nodiscard]] SALVO_COLD static std::string hint(std::string_view typed, const Labels& labels) {
        std::vector<Field> names;
        for (const auto& [label, element] : labels) names.push_back({label});
        return suggestion(typed, names);
    }

    SALVO_COLD bool lacks_label(const Element& reference) {
        const std::string_view name = name_of(reference.tag), label = tree_.text_of(reference);
        const auto has = [&](const Labels& labels) { return labels.contains(label); };
        const std::string_view other = has(actions_) ? "action" : has(bullets_) ? "bullet" : has(fires_) ? "fire" : "";
        return fault_("no <", name.substr(0, name.find("Ref")), "> has the label \"", excerpt(label), "\"",
                      other.empty() ? hint(label, labels_for(reference)) : words("; did you mean <", other, "Ref>?"));
    }

    SALVO_COLD bool lacks_top(const Element& root) {
        line_ = root.line;
        std::string likely;
        for (const auto& [label, element] : actions_)
            if (within_edits(label.substr(0, 3), "top", 1))
                likely = words("; should \"", excerpt(label), R"(" be "top"?)");
        return fault_("there is no top action, whose label begins with \"top\"", likely);
    }

    Tree& tree_;
    Code& code_;
    Fault& fault_;
    Sizes sizes_;
    std::map<const Element*, u32> fire_routines_;  ///< Of each fire that has commands after its bullet.
    Labels actions_, bullets_, fires_;
    std::vector<u32> routine_lines_;
    u32 finished_ = 0, pending_ = 0;
    u32 arity_ = 0;  ///< Of the definition that is being compiled, so far.
    u32 line_ = 1;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
