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

    SALVO_COLD u32 signal_name() {
        if (source_.peek().kind != Token::text) source_.expected("the name of a signal, in quotes");
        const u32 index = signal_names_.add(source_.take());
        if (index == out_.code.waits.size()) append(out_.code.waits, 0);
        return index;
    }

    SALVO_COLD Flow wait() {
        if (source_.accept("for")) {
            name_what_is_heard(event());
        } else if (source_.accept("until")) {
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
        const Token& next = source_.peek();
        const bool sized =
            source_.is("near") || (source_.is("age") && index_of(operators, source_.peek(1).folded) == none);
        if (next.kind == Token::text ||
            (values_.find(next) == nullptr && (sized || index_of(event_words, next.folded) != none))) {
            event();
        } else {
            values_.number();
            out_.add({Op::wait_until});
        }
    }

    /// Compiles the wait for an event, and gives that instruction.
    SALVO_COLD Instruction event() {
        Instruction waiting{Op::wait_for};
        const Token& word = source_.peek();
        if (word.kind == Token::text) {
            waiting.which = static_cast<u8>(Wait::signal);
            waiting.target = signal_name();
            ++out_.code.waits[waiting.target];
        } else if (source_.accept("near")) {
            values_.add(Function::distance);
            values_.number();
            values_.add(Function::less, 2);
            waiting.op = Op::wait_until;
        } else if (source_.accept("age")) {
            values_.number();
            values_.add(Function::age);
            values_.add(Function::subtract, 2);
            waiting.op = Op::wait;
        } else if (const u32 index = index_of(event_words, word.folded); index != none) {
            waiting.which = static_cast<u8>(event_words[index].wait);
            if (is_reported(event_words[index].wait)) values_.require_shot(word);
            source_.take();
        } else {
            source_.expected("edge, wall, hit, death, near, age, or a signal in quotes");
        }
        return out_.code.instructions[out_.add(waiting)];
    }

    SALVO_COLD void name_what_is_heard(const Instruction& waiting) {
        if (waiting.op != Op::wait_for || static_cast<Wait>(waiting.which) == Wait::death || !source_.accept("as"))
            return;
        values_.add(Function::heard);
        append(values_.variables, {&out_.new_name(), out_.keep_operands(1)});
    }

private:
    Assembler& out_;
    Source& source_;
    Expressions& values_;
    Names signal_names_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
