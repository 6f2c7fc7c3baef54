// Compiles waits and events, and numbers the signals.
#pragma once

#include "assembler.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

class Waits {
public:
    explicit Waits(Assembler& out) noexcept
        : out_(out), source_(out.source), values_(out.values), signal_names_(out.code.signal_names) {}

    /// The first place at which a signal is sent, and at which it is awaited.
    struct Uses {
        const Token *sent = nullptr, *awaited = nullptr;
    };
    std::vector<Uses> uses;  ///< For each signal.

    /// Reads the rest of a `signal`.
    SALVO_COLD void send() {
        const Token& name = source_.peek();
        Instruction sending{.op = Op::signal, .target = signal_name()};
        if (uses[sending.target].sent == nullptr) uses[sending.target].sent = &name;
        std::vector<Term> value;
        const auto read_value = [&] {
            if (sending.flag || !source_.accept("with")) return;
            const std::vector<Term> reach = out_.take_operands();
            sending.flag = true;
            values_.number();
            value = out_.take_operands();
            values_.add(reach);
        };
        read_value();
        if (source_.accept("within")) values_.number();
        read_value();
        values_.add(value);
        out_.add(sending);
    }

    SALVO_COLD u32 signal_name() {
        if (source_.peek().kind != Token::text) source_.expected("the name of a signal, in quotes");
        const u32 index = signal_names_.add(source_.take());
        if (index == out_.code.waits.size()) append(out_.code.waits, 0);
        if (index == uses.size()) append(uses, {});
        return index;
    }

    SALVO_COLD Flow wait() {
        const bool is_for_event = source_.accept("for"), is_until = !is_for_event && source_.accept("until");
        if ((is_for_event || is_until) && at_race()) {
            const Scope scope(out_);
            const Phase race = begin_race();
            out_.code.instructions[race.skip].target = race.skip + 1;
            out_.land(race.cut);
        } else if (is_for_event) {
            name_what_is_heard(event());
        } else if (is_until) {
            wait_until();
        } else {
            if (source_.peek().kind == Token::text) source_.expected("a time", "for a signal, write wait for");
            wait_a_time();
        }
        return {true};
    }

    SALVO_COLD void wait_a_time() {
        values_.number();
        out_.add({Op::wait});
    }

    /// It takes a condition or an event.
    SALVO_COLD void wait_until() {
        if (at_event(true)) return static_cast<void>(event());
        values_.number();
        out_.add({Op::wait_until});
    }

    /// Whether several things come next, with `or` between them, of which any is an event.
    [[nodiscard]] SALVO_COLD bool at_race() {
        const u32 start = source_.at;
        bool has_event = at_event(true), has_several = false;
        for (u32 found = source_.find_in_clause("or"); found != none; found = source_.find_in_clause("or")) {
            source_.at = found + 1;
            source_.skip_line_end();
            has_several = true;
            has_event |= at_event(false);
        }
        source_.at = start;
        return has_event && has_several;
    }

    struct Phase {
        u32 skip;  ///< A jump to where its block is started, from which the script comes back to go on after this.
        u32 cut;
    };

    /// Compiles the wait that ends a phase.
    SALVO_COLD Phase begin_phase(bool timed) {
        out_.add({.op = Op::mark, .cell = out_.top()});
        const u16 mark = out_.take_cells(1);
        const u32 skip = out_.add({Op::jump});
        constexpr std::string_view advice =
            R"(for takes only a time; to end at the first of two, write as in: until after 600 or "rage")";
        if (timed && at_race()) source_.fail_at(source_.peek(), advice);
        if (timed && source_.find_in_clause("or") != none) source_.warn(source_.peek(), advice);
        timed ? wait_a_time() : wait_until();
        return {skip, out_.add({.op = Op::cut, .cell = mark})};
    }

    /// Compiles a wait for the first of several things, as a phase. Each event has a script in it, which tells this one
    /// by the cell after its mark. This one watches that and the conditions.
    SALVO_COLD Phase begin_race() {
        out_.add({.op = Op::mark, .cell = out_.top()});
        const u16 mark = out_.take_cells(1);
        values_.add(Fixed{});
        out_.keep_operands(1);
        const u32 skip = out_.add({Op::jump});
        std::vector<Term> test{{Function::local, 0, static_cast<u16>(mark + 1)}};
        for (bool is_first = true; is_first || source_.accept("or"); is_first = false) {
            source_.skip_line_end();
            if (at_event(is_first) && !source_.is("near")) {
                const u32 fork = out_.add({Op::fork});
                event();
                out_.add({.op = Op::win, .cell = mark});
                out_.land(fork);
                continue;
            }
            at_event(is_first) ? nearness() : values_.condition();
            for (const Term& term : out_.take_operands()) append(test, term);
            append(test, {Function::either, 2});
        }
        values_.add(test);
        const u32 waiting = out_.add({.op = Op::wait_until, .which = 1}), cut = out_.add({.op = Op::cut, .cell = mark});
        for (Instruction& racer : std::span(out_.code.instructions).first(waiting).subspan(skip + 1)) {
            racer.phase = cut;
            if (racer.op == Op::win) racer.target = waiting;
        }
        return {skip, cut};
    }

    /// Compiles the wait for an event, and gives that instruction.
    SALVO_COLD Instruction event() {
        Instruction waiting{Op::wait_for};
        const Token& word = source_.peek();
        if (word.kind == Token::text) {
            waiting.which = static_cast<u8>(Wait::signal);
            waiting.target = signal_name();
            ++out_.code.waits[waiting.target];
            if (uses[waiting.target].awaited == nullptr) uses[waiting.target].awaited = &word;
        } else if (source_.is("near")) {
            nearness();
            waiting.op = Op::wait_until;
        } else if (source_.accept("age")) {
            values_.condition();
            values_.add(Function::age);
            values_.add(Function::subtract, 2);
            waiting.op = Op::wait;
        } else if (source_.accept("after")) {
            values_.condition();
            waiting.op = Op::wait;
        } else if (const u32 index = index_of(event_words, word.folded); index != none) {
            waiting.which = static_cast<u8>(event_words[index].wait);
            if (is_reported(event_words[index].wait)) values_.require_shot(word);
            source_.take();
        } else {
            source_.expected("edge, wall, hit, death, near, age, after, or a signal in quotes");
        }
        return out_.code.instructions[out_.add(waiting)];
    }

    /// Reads `as NAME` and `with NAME`.
    SALVO_COLD void name_what_is_heard(const Instruction& waiting) {
        const auto kind = static_cast<Wait>(waiting.which);
        for (bool has_direction = false, has_value = kind != Wait::signal; waiting.op == Op::wait_for;) {
            if (!has_direction && source_.accept("as")) {
                has_direction = true;
                out_.code.has_kin |= kind == Wait::death;
                values_.add(Function::heard);
            } else if (!has_value && source_.accept("with")) {
                has_value = true;
                values_.add(Function::heard_value);
            } else {
                return;
            }
            append(values_.variables, {&out_.new_name(), out_.keep_operands(1)});
        }
    }

private:
    /// Whether an event comes next, and not a condition.
    [[nodiscard]] SALVO_COLD bool at_event(bool is_first) const noexcept {
        const Token& next = source_.peek();
        const bool before_operator =
            source_.peek(1).kind == Token::mark && index_of(operators, source_.peek(1).folded) != none;
        if (next.kind == Token::text) return is_first || !before_operator;
        if (values_.find(next) != nullptr) return false;
        if (source_.is("age"))
            return is_first ? index_of(operators, source_.peek(1).folded) == none : source_.at_new_value(1);
        return source_.is("near") || source_.is("after") || index_of(event_words, next.folded) != none;
    }

    /// Reads `near 80`, as a condition.
    SALVO_COLD void nearness() {
        source_.take();
        values_.add(Function::distance);
        values_.condition();
        values_.add(Function::less, 2);
    }

    Assembler& out_;
    Source& source_;
    Expressions& values_;
    Names signal_names_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
