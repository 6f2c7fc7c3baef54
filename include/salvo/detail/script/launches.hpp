// Compiles `fire` and `start`.
#pragma once

#include "assembler.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

class Launches {
public:
    using Call = FunctionRef<Flow(Definition&, std::span<const Variable>)>;

    /// `block()` compiles the block that comes next, and `expand` a definition whose arguments are these.
    Launches(Assembler& out, FunctionRef<Flow()> block, Call expand) noexcept
        : out_(out), source_(out.source), values_(out.values), block_(block), expand_(expand) {}

    /// Reads the rest of a `fire`.
    SALVO_COLD void fire() {
        if (source_.peek().kind == Token::word && !source_.is("at") && !source_.is("attached")) kind_of_shot();
        const std::vector<Term> given = out_.take_operands();
        launch_.flag = source_.accept("attached");
        if (source_.accept("at")) {
            source_.expect("speed");
            values_.number();
        } else {
            values_.add(Fixed{2});
        }
        launch_.flag |= source_.accept("attached");
        const std::vector<Term> speed = out_.take_operands();
        values_.add(given);

        const bool has_block = at_block();
        if (has_block || (callee_ != nullptr && callee_->takes_list())) return own_routine(speed, has_block);
        values_.add(speed);
        out_.add(launch_);
        if (source_.is(",") && source_.peek(1).kind == Token::word && is_property(source_.peek(1)))
            source_.fail_at(
                source_.peek(1),
                "this would change what fires, not the new shot; put it in fire { }, or on a line of its own");
    }

    /// Reads the rest of a `start`.
    SALVO_COLD void start() {
        launch_.which = static_cast<u8>(Launcher::emitter);
        out_.code.has_kin = true;
        if (source_.peek().kind == Token::word && !source_.is("attached")) {
            const Token& name = source_.take();
            Definition* const found = values_.declared.find(name);
            if (found == nullptr || found->kind != Definition::pattern)
                return source_.fail_at(name, "no pattern is called \"", excerpt(name.typed), "\"",
                                       found != nullptr && found->kind == Definition::shot
                                           ? "; that is a shot, so write fire"
                                           : suggestion(name.typed, values_.declared.named(Definition::pattern)));
            call(name, *found);
        }
        launch_.flag = source_.accept("attached");
        const bool has_block = at_block();
        if (!has_block && callee_ == nullptr) source_.expected("the name of a pattern, or a block in { }");
        const Term no_speed[1];
        own_routine(no_speed, has_block);
    }

private:
    [[nodiscard]] SALVO_COLD bool is_property(const Token& word) const noexcept {
        const u32 index = index_of(property_words, word.folded);
        return index != none && !is_late(static_cast<Property>(index));
    }

    SALVO_COLD bool at_block() {
        const bool found = source_.accept_below("{");
        source_.at -= found;
        return found;
    }

    SALVO_COLD void call(const Token& name, Definition& callee) {
        Declarations::use(callee);
        name_ = &name;
        callee_ = &callee;
        launch_.target = callee.routine;
        arguments_ = values_.arguments(name, callee);
        cells_ = Expressions::cells_of(arguments_);
    }

    /// Reads a shot's name, or a variable that holds one, with its arguments.
    SALVO_COLD void kind_of_shot() {
        const Token& name = source_.peek();
        Definition* const found = values_.declared.find(name);
        if (found != nullptr && found->kind == Definition::shot) return call(source_.take(), *found);
        const Variable* const variable = values_.find(name);
        if (variable == nullptr || (variable->type != Type::any && variable->type != Type::shot))
            return source_.fail_at(
                name, "no shot is called \"", excerpt(name.typed), "\"",
                found != nullptr && found->kind == Definition::pattern ? "; that is a pattern, so leave out the fire"
                : name.folded == "speed"                               ? "; write fire at speed"
                                         : suggestion(name.typed, values_.declared.named(Definition::shot)));
        values_.variable();
        const std::vector<Term> kind = out_.take_operands();
        cells_ = static_cast<u16>(lesser(values_.arguments(Type::any), most_cells) + 1);
        values_.add(kind);
        launch_.which = static_cast<u8>(Launcher::chosen);
    }

    /// The new body gets a copy of each name that its block mentions.
    SALVO_COLD std::vector<Variable> copy_names() {
        std::vector<Variable> copies;
        const u32 opening = source_.at;
        for (const u32 end = source_.peek().partner; source_.at < end && !source_.done();) {
            const Token& token = source_.take();
            const Variable* used = token.kind == Token::word ? values_.find(token) : nullptr;
            const auto is_used = [&](const Variable& copy) { return copy.name == used->name; };
            if (used == nullptr || used->global || std::any_of(copies.begin(), copies.end(), is_used)) continue;
            values_.variables[static_cast<std::size_t>(used - values_.variables.data())].read_at = out_.here();
            append(copies, *used);
            copies.back().cell = cells_;
            copies.back().stale_in = nullptr;
            cells_ = Expressions::cells_of(copies);
            values_.add_all_of(*used);
        }
        source_.at = opening;
        return copies;
    }

    /// Compiles a routine for this launch alone. With both a name and a block, the named stages begin first and run
    /// beside the block, so what the block sets wins.
    SALVO_COLD void own_routine(std::span<const Term> speed, bool has_block) {
        const bool is_emitter = static_cast<Launcher>(launch_.which) == Launcher::emitter;
        const Instruction stages{.op = Op::stages, .which = launch_.which, .target = launch_.target};
        const u16 given = cells_;
        const std::vector<Variable> copies = has_block ? copy_names() : std::vector<Variable>{};
        values_.add(speed);
        if (!is_emitter) launch_.which = static_cast<u8>(Launcher::shot);
        launch_.target = static_cast<u32>(out_.code.routines.size());
        out_.add(launch_);
        const u32 skip = out_.add({Op::jump});
        append(out_.code.routines, out_.here());

        const Scope scope(out_);
        values_.first_visible = values_.variables.size();
        for (const Variable& copy : copies) append(values_.variables, copy);
        values_.in_shot = !is_emitter;
        out_.setting = {launch_.target};
        out_.phase = none;
        out_.frame = no_frame;
        out_.depth = 0;
        out_.take_cells(cells_);
        if (callee_ != nullptr && (is_emitter || callee_->takes_list())) {
            write_out_callee(has_block);
        } else if (callee_ != nullptr || given != 0) {
            if (given != 0) values_.add_all_of({.items = given});
            out_.add(stages);
        }
        if (has_block) block_();
        out_.add({Op::end});
        out_.land(skip);
    }

    SALVO_COLD void write_out_callee(bool beside_block) {
        if (callee_->open)
            source_.fail_at(*name_, "\"", excerpt(name_->typed),
                            "\" would begin itself; use repeat, or a shot that takes no list");
        const u32 fork = beside_block ? out_.add({Op::fork}) : none;
        expand_(*callee_, arguments_);
        if (!beside_block) return;
        out_.add({Op::end});
        out_.land(fork);
    }

    Assembler& out_;
    Source& source_;
    Expressions& values_;
    FunctionRef<Flow()> block_;
    Call expand_;

    Instruction launch_{.op = Op::fire, .target = none};
    const Token* name_ = nullptr;
    Definition* callee_ = nullptr;
    std::vector<Variable> arguments_;
    u16 cells_ = 0;  ///< Those that the new script starts with.
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
