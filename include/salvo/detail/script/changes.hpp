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

    /// Reads the rest of a statement that began with `word`, and says whether it takes time. It gives nothing if that
    /// word begins no change.
    SALVO_COLD std::optional<bool> read(const Token& word) {
        const u32 index = index_of(property_words, word.folded);
        if (index != none) return property(word, static_cast<Property>(index));
        if (word.folded == "aim") {
            values_.add(Function::aim);
            return change(Property::heading, false);
        }
        if (word.folded == "turn") {
            source_.accept("by");
            values_.number();
            return change(Property::heading, true);
        }
        if (word.folded == "harmful") {
            values_.require_shot(word);
            values_.add(truth(false));
            return change(Property::harmless, false);
        }
        if (word.folded != "move" && word.folded != "shift") return std::nullopt;
        const bool own_axes = word.folded == "shift", relative = source_.accept("by") || own_axes;
        if (!relative && !source_.accept("to")) source_.expected(R"("to" or "by")");
        values_.point();
        return timed({.op = Op::move, .which = own_axes, .flag = relative});
    }

private:
    static constexpr u32 keys_for_once = 8;

    SALVO_COLD bool property(const Token& word, Property which) {
        if (needs_shot(which)) values_.require_shot(word);
        const bool relative = which != Property::look && source_.accept("by");
        if (!relative) source_.accept("to");
        const Token& start = source_.peek();
        const bool bare = source_.at_separator() || source_.is("}");
        if (is_switch(which) && bare)
            values_.add(truth(true));
        else if (which == Property::edges)
            edge_rule();
        else
            values_.of_type(which == Property::look ? Type::look : Type::number);

        Options& options = out_.code.options;
        if (which == Property::once || which == Property::rehit) options.keys = keys_for_once;
        out_.code.sets_pace |= which == Property::pace;
        if (is_of_beam(which)) options.beams = true;
        if (which == Property::trail) options.trail = greater(options.trail, longest(start, relative));
        return change(which, relative);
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

    SALVO_COLD bool change(Property which, bool relative) {
        if (source_.is("over") && !can_ease(which))
            source_.fail_at(source_.peek(), "\"", property_words[static_cast<u8>(which)].name,
                            "\" changes only at once");
        return timed({.op = Op::change, .which = static_cast<u8>(which), .flag = relative});
    }

    SALVO_COLD bool timed(Instruction instruction) {
        const bool takes_time = source_.accept("over");
        if (takes_time) values_.number();
        if (takes_time && source_.accept("ease")) {
            const bool in = source_.accept("in"), out = source_.accept("out");
            if (!in && !out) source_.expected(R"("in", "out" or "in out")");
            instruction.curve = in && out ? Curve::in_out : in ? Curve::in : Curve::out;
        }
        out_.add(instruction);
        return takes_time;
    }

    Assembler& out_;
    Source& source_;
    Expressions& values_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
