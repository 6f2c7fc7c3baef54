// Compiles frames and repeats.
#pragma once

#include "assembler.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// `body()` compiles what the frame or the repeat applies to.
template <class Body>
class Repeats {
public:
    Repeats(Assembler& out, Body body) noexcept : out_(out), source_(out.source), values_(out.values), body_(body) {}

    /// Reads the rest of one that began with `word`.
    SALVO_COLD Flow read(const Token& word, Shape shape) {
        return shape == Shape::same || repeats_in_space(shape) ? loop(word, shape) : framed(shape);
    }

private:
    SALVO_COLD Flow framed(Shape shape) {
        if (shape == Shape::turned || shape == Shape::facing) values_.number();
        if (shape == Shape::offset && !values_.at_point()) {
            values_.number();
            values_.add(Fixed{});
        } else if (shape == Shape::offset || shape == Shape::at || shape == Shape::toward) {
            values_.point();
        }
        enter_frame(shape);
        return body_();
    }

    SALVO_COLD void enter_frame(Shape shape) {
        out_.add({.op = Op::frame, .which = static_cast<u8>(shape), .cell = out_.top()});
        out_.frame = out_.take_cells(frame_cells);
    }

    SALVO_COLD Flow loop(const Token& word, Shape shape) {
        const bool in_space = shape != Shape::same;
        if (in_space && out_.frame == no_frame) enter_frame(Shape::same);
        const bool counted = loop_sizes(shape);
        const u16 cell = out_.keep_operands(in_space ? loop_cells : loop_size);
        name_counter(cell);

        const u32 pass = out_.add({.op = Op::pass, .which = static_cast<u8>(shape), .cell = cell});
        std::optional<u32> test;
        bool pause = false;
        std::vector<Term> every;
        for (bool named = false;;) {
            if (!test && source_.accept("while")) {
                values_.number();
                test = out_.add({Op::branch});
            } else if (!pause && source_.accept("every")) {
                values_.number_within(Fixed::from_raw(1), Fixed{INT32_MAX},
                                      "every 0 does not wait; write every 1 for each tick, or leave it out");
                pause = true;
                every = out_.take_operands();
            } else if (!named && source_.accept("as")) {
                named = true;
                out_.new_name();
            } else {
                break;
            }
        }
        const bool endless = !counted && !test;
        out_.setting.is_endless |= endless && out_.phase == none;
        out_.setting.is_stacked |= shape == Shape::stack;
        const Flow flow = in_space ? side_by_side(cell) : body_();
        out_.begin(word);
        values_.add(every);
        out_.add({.op = Op::again, .cell = cell, .target = pass});
        out_.land(pass);
        if (test) out_.land(*test);

        if (endless && !flow.waits && !pause)
            source_.fail_at(word, "this repeats for ever in one tick; give it a count, an every or a wait");
        return {flow.waits || pause, endless || (flow.ends && !test)};
    }

    /// Reads the operands that begin a loop, and says whether it has a count.
    SALVO_COLD bool loop_sizes(Shape shape) {
        values_.add(Fixed{});
        const bool bare =
            source_.is("{") || source_.at_separator() || source_.is("every") || source_.is("while") || source_.is("as");
        const bool counted = shape != Shape::same || !(bare || source_.accept("forever"));
        if (!counted || shape == Shape::mirror) {
            values_.add(Fixed{counted ? 2 : INT32_MAX});
        } else {
            values_.number_within(Fixed::ratio(1, 2), Fixed{INT32_MAX},
                                  "a count below 1 never runs its block; to go the other way, use flipped");
            values_.add(Function::round, 1);
        }
        if (shape == Shape::same) return counted;

        const auto size = [&](std::string_view name, bool wanted) {
            if (wanted) source_.expect(name);
            wanted ? values_.number() : values_.add(Fixed{1});
        };
        const bool polygon = shape == Shape::polygon;
        size(polygon ? "radius" : "over", shape != Shape::ring && shape != Shape::mirror);
        size("sides", polygon);
        size("step", polygon && source_.is("step"));
        return true;
    }

    /// Looks ahead for `as NAME`, so that `while` and `every` can use it too.
    SALVO_COLD void name_counter(u16 cell) {
        const u32 found = source_.find_in_clause("as");
        if (found == none) return;
        const u32 start = std::exchange(source_.at, found + 1);
        append(values_.variables, {.name = &out_.new_name(), .cell = cell, .constant = true});
        source_.at = start;
    }

    /// The body of a repeat in space. If it takes time, each pass but the last has a script of its own.
    SALVO_COLD Flow side_by_side(u16 cell) {
        const Scope scope(out_);
        out_.frame = out_.take_cells(frame_cells);
        const u32 split = out_.add({.op = Op::split, .cell = cell});
        const Flow flow = body_();
        if (flow.waits) {
            out_.add({.op = Op::rejoin, .cell = cell});
            out_.land(split);
            out_.note_lost_changes(split);
        } else {
            out_.code.instructions[split].op = Op::jump;
            out_.code.instructions[split].target = split + 1;
        }
        return flow;
    }

    Assembler& out_;
    Source& source_;
    Expressions& values_;
    Body body_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
