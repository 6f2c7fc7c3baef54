// Compiles the statements that change an emitter or a shot.
#pragma once

#include "../storage/lasers.hpp"
#include "assembler.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

class Changes {
public:
    explicit Changes(Assembler& out) noexcept : out_(out), source_(out.source), values_(out.values) {}

    /// Whether a statement that begins with this word is a change.
    [[nodiscard]] SALVO_COLD static bool begins(std::string_view folded) noexcept {
        constexpr Field others[] = {{"aim"}, {"turn"}, {"harmful"}, {"move"}, {"shift"}, {"trace"}};
        return index_of(property_words, folded) != none || index_of(others, folded) != none;
    }

    /// Reads the rest of one that began with `word`.
    SALVO_COLD Flow read(const Token& word) {
        const Token during{.symbol = source_.symbols.of("during")};
        const u32 found = values_.find(during) == nullptr && values_.declared.values.find(during) == none
                              ? source_.find_in_clause("during")
                              : none;
        if (word.folded == "trace") return trace(word, found);
        if (found != none) return formula(word, found);
        if (const u32 as = source_.find_in_clause("as"); as != none && values_.find(source_[as]) == nullptr)
            source_.fail_at(source_[as], "a formula needs a time before this, as in: during 60 as t");
        Instruction change = operands(word);
        const bool takes_time = source_.is("over");
        if (takes_time) {
            require_ease(change);
            source_.take();
            values_.number();
        }
        if (takes_time && source_.accept("ease")) {
            const bool in = source_.accept("in"), out = source_.accept("out");
            if (!in && !out) source_.expected(R"("in", "out" or "in out")");
            change.curve = in && out ? Curve::in_out : in ? Curve::in : Curve::out;
        }
        out_.add(change);
        return {takes_time};
    }

private:
    static constexpr u32 keys_for_once = 8;

    [[nodiscard]] static Instruction change_of(Property which, bool relative) noexcept {
        return {.op = Op::change, .which = static_cast<u8>(which), .flag = relative};
    }

    /// Reads as far as any `over`, and gives the instruction.
    SALVO_COLD Instruction operands(const Token& word) {
        if (const u32 index = index_of(property_words, word.folded); index != none)
            return property(word, static_cast<Property>(index));
        if (word.folded == "aim") {
            values_.add(Function::aim);
            return change_of(Property::heading, false);
        }
        if (word.folded == "turn") {
            source_.accept("by");
            values_.number();
            return change_of(Property::heading, true);
        }
        if (word.folded == "harmful") {
            values_.require_shot(word);
            values_.add(truth(false));
            return change_of(Property::harmless, false);
        }
        const bool own_axes = word.folded == "shift", relative = source_.accept("by") || own_axes;
        if (!relative && !source_.accept("to")) source_.expected(R"("to" or "by")");
        values_.point();
        return {.op = Op::move, .which = static_cast<u8>(own_axes ? Moved::own_axes : Moved::place), .flag = relative};
    }

    SALVO_COLD Instruction property(const Token& word, Property which) {
        if (needs_shot(which) && which != Property::orbit) values_.require_shot(word);
        const bool relative =
            which != Property::look && which != Property::tint && which != Property::target && source_.accept("by");
        if (!relative) source_.accept("to");
        if (which == Property::velocity) {
            values_.point();
            return {.op = Op::move, .which = static_cast<u8>(Moved::velocity), .flag = relative};
        }
        const Token& start = source_.peek();
        value_of(which, relative);

        Code& code = out_.code;
        if (which == Property::once || which == Property::rehit) code.options.keys = keys_for_once;
        code.sets_pace |= which == Property::pace;
        code.has_kin |= which == Property::target;
        code.options.beams |= is_of_beam(which);
        code.options.ages |= is_of_style(which);
        if (which == Property::trail) code.options.trail = greater(code.options.trail, longest(start, relative));
        return change_of(which, relative);
    }

    SALVO_COLD void value_of(Property which, bool relative) {
        if (is_switch(which) && (source_.at_separator() || source_.is("}"))) return values_.add(truth(true));
        if (which == Property::edges) return edge_rule();
        if (which == Property::target && values_.find(source_.peek()) == nullptr && source_.accept("parent")) {
            out_.code.reads_parent = true;
            return values_.add(Fixed{parent_target});
        }
        if (which == Property::tint && source_.peek().kind == Token::text)
            return source_.expected("a colour", "write it as in rgb(255, 128, 0)");
        if (which == Property::keep && !relative)
            return values_.number_within({}, Fixed{2}, "keep is a share of the speed, so for 95% write keep 0.95");
        if ((which == Property::opacity || which == Property::restitution) && !relative)
            return values_.number_within({}, one, "this is a share from 0 to 1, so for 50% write 0.5");
        values_.of_type(which == Property::look ? Type::look : Type::number);
    }

    SALVO_COLD void require_ease(const Instruction& change) {
        if (change.op == Op::change && !can_ease(static_cast<Property>(change.which)))
            source_.fail_at(source_.peek(), "\"", property_words[change.which].name, "\" changes only at once");
    }

    /// A loop with one pass for each tick. With no `during` it has no end.
    struct Ticks {
        u16 cell;
        u32 pass;
        u32 end;  ///< The token after its clause.
        bool is_endless;
    };

    /// Reads `during 60 as t`, which is at that token, and leaves the place in the source as it was.
    SALVO_COLD Ticks begin_ticks(u32 during, u32 more_cells) {
        const u32 start = source_.at;
        values_.add(Fixed{});
        if (during == none) {
            values_.add(Fixed{INT32_MAX});
        } else {
            source_.at = during + 1;
            values_.number();
            values_.add(Function::round, 1);
        }
        const bool is_endless = values_.known() == Fixed{INT32_MAX};
        for (u32 i = 0; i < more_cells; ++i) values_.add(Fixed{});
        const u16 cell = out_.keep_operands(loop_size + more_cells);
        const u32 pass = out_.add({.op = Op::pass, .cell = cell});
        if (during != none && source_.accept("as")) {
            add_cell(cell + loop_index);
            values_.add(one);
            values_.add(Function::add, 2);
            append(values_.variables, {&out_.new_name(), out_.keep_operands(1)});
        }
        return {cell, pass, std::exchange(source_.at, start), is_endless};
    }

    SALVO_COLD Flow end_ticks(const Ticks& ticks, u32 during) {
        if (during != none && source_.at != during) source_.expected(R"("during")");
        if (during != none) source_.at = ticks.end;
        out_.add({.op = Op::again, .cell = ticks.cell, .target = ticks.pass});
        out_.land(ticks.pass);
        return {true, ticks.is_endless};
    }

    void add_cell(u32 cell) { values_.add(Term{Function::local, 0, static_cast<u16>(cell)}); }

    /// A change whose value is worked out in each tick. One that adds is given the total so far, so it adds the
    /// difference from the tick before.
    SALVO_COLD Flow formula(const Token& word, u32 during) {
        const Scope scope(out_);
        const Ticks ticks = begin_ticks(during, 2);
        const Instruction change = operands(word);
        require_ease(change);
        if (change.flag) {
            const u32 count = change.op == Op::move ? 2 : 1, last = ticks.cell + loop_size,
                      total = out_.keep_operands(count);
            for (u32 i = 0; i < count; ++i) {
                add_cell(total + i);
                add_cell(last + i);
                values_.add(Function::subtract, 2);
            }
            const u32 difference = out_.keep_operands(count);
            for (u32 i = 0; i < count; ++i) add_cell(total + i);
            out_.add({.op = Op::set_local, .cell = static_cast<u16>(last)});
            for (u32 i = 0; i < count; ++i) add_cell(difference + i);
        }
        values_.add(one);
        out_.add(change);
        return end_ticks(ticks, during);
    }

    /// `trace (forward, side) as s` puts each point of a trail in each tick.
    SALVO_COLD Flow trace(const Token& word, u32 during) {
        values_.require_shot(word);
        out_.code.options.trail = greater(out_.code.options.trail, trace_trail);
        const Scope scope(out_);
        const Ticks ticks = begin_ticks(during, 0);
        values_.add(Fixed{});
        values_.add(Fixed{trace_points});
        const u16 cell = out_.keep_operands(loop_size);
        const u32 pass = out_.add({.op = Op::pass, .cell = cell}), start = source_.at;

        if (!source_.is("(")) values_.point();
        source_.skip();
        if (!source_.accept("as"))
            source_.expected(R"("as" and a name)", "the whole form is as in: trace (s * 300, 20 * sin(s * 360)) as s");
        add_cell(cell + loop_index);
        values_.add(one);
        values_.add(Function::add, 2);
        values_.add(Fixed{trace_points});
        values_.add(Function::divide, 2);
        append(values_.variables, {&out_.new_name(), out_.keep_operands(1)});
        const u32 end = std::exchange(source_.at, start);
        values_.point();
        source_.at = end;

        out_.add({.op = Op::trace, .cell = cell});
        out_.add({.op = Op::again, .cell = cell, .target = pass});
        out_.land(pass);
        values_.add(one);
        return end_ticks(ticks, during);
    }

    SALVO_COLD void edge_rule() {
        const u32 rule = index_of(edge_words, source_.peek().folded);
        if (rule == none) source_.expected("leave, wrap or bounce");
        source_.take();
        values_.add(Fixed{rule});
    }

    /// The most that the trail just read can be, since the pool must reserve that.
    SALVO_COLD u32 longest(const Token& start, bool relative) {
        std::optional<Fixed> most;
        if (out_.operands().size() == 1 && !relative) {
            const Variable* named = values_.find(start);
            if (out_.operands()[0].function == Function::number)
                most = out_.operands()[0].value;
            else if (named != nullptr)
                most = named->most;
        }
        if (!most || most->round() > i32{longest_trail})
            source_.fail_at(start, "a trail must be a plain number or a param, of at most ", longest_trail);
        return static_cast<u32>(greater(most.value_or(Fixed{}).round(), 0));
    }

    Assembler& out_;
    Source& source_;
    Expressions& values_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
