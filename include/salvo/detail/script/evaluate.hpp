// Works out the operands of an instruction.
#pragma once

#include "frames.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// A value that depends on the body, the game or chance.
[[nodiscard]] inline Fixed observe(Function function, const Fixed* given, const Actor& actor,
                                   Context& context) noexcept {
    const auto from_middle = [&](i64 units, std::size_t k) {
        return actor.in_pixels(capped(I128(units) - actor.middle()[k]));
    };
    const auto distance = [&](const Fine<2>& to) {
        return actor.in_pixels(length_of(plus(to, actor.place(), -1)).raw());
    };
    const auto draw = [&] { return Fixed::from_raw(static_cast<i64>(context.rng.next() >> 32)); };
    const Span<2>& field = *actor.settings.field;
    switch (function) {
    case Function::x: return from_middle(actor.place()[0], 0);
    case Function::y: return from_middle(actor.place()[1], 1);
    case Function::age: return Fixed{context.stage.now - actor.body.born};
    case Function::rank: return actor.settings.rank;
    case Function::aim: return direction_between(actor.place(), actor.target());
    case Function::distance: return distance(actor.target());
    case Function::target_x: return from_middle(actor.target()[0], 0);
    case Function::target_y: return from_middle(actor.target()[1], 1);
    case Function::left: return from_middle(field.min.x * fine_one, 0);
    case Function::right: return from_middle(field.max.x * fine_one, 0);
    case Function::top: return from_middle(field.min.y * fine_one, 1);
    case Function::bottom: return from_middle(field.max.y * fine_one, 1);
    case Function::angle_to: return direction_between(actor.place(), actor.place_of({given[0], given[1]}));
    case Function::distance_to: return distance(actor.place_of({given[0], given[1]}));
    case Function::parent_x: return from_middle(see_parent(context, actor.slot()).parent_pos[0].raw(), 0);
    case Function::parent_y: return from_middle(see_parent(context, actor.slot()).parent_pos[1].raw(), 1);
    case Function::parent_heading: return see_parent(context, actor.slot()).parent_heading;
    case Function::velocity_x: return actor.in_pixels(actor.velocity()[0]);
    case Function::velocity_y: return actor.in_pixels(actor.velocity()[1]);
    case Function::chance: return truth(draw() < given[0]);
    default:  // random, which is cut off toward its first end so that it never gives the second
        const I128 part = product((given[1] - given[0]).raw(), draw().raw());
        const auto size = static_cast<i64>((magnitude(part) >> 32).low());
        return given[0] + Fixed::from_raw(part.negative() ? -size : size);
    }
}

/// Leaves them in the stage's `operands`, and gives their number.
SALVO_INLINE u32 evaluate(const Instruction& instruction, const Script& script, const Fixed* locals, Actor& actor,
                          Context& context) noexcept {
    Fixed* const bottom = context.stage.operands.data();
    Fixed* top = bottom;
    const auto globals = [&] { return context.stage.patterns.cells(actor.body.pattern); };
    for (const Term& term : std::span(context.stage.code->terms.data() + instruction.first_term, instruction.terms)) {
        top -= term.arguments;
        switch (term.function) {
        case Function::number: *top = term.value; break;
        case Function::local: *top = locals[term.index]; break;
        case Function::global: *top = globals()[term.index]; break;
        case Function::local_item: *top = locals[term.index + place_in_list(*top, term.count)]; break;
        case Function::global_item: *top = globals()[term.index + place_in_list(*top, term.count)]; break;
        case Function::property: *top = actor.get(static_cast<Property>(term.index)); break;
        case Function::heard: *top = script.heard(); break;
        case Function::heard_value: *top = script.heard_value(); break;
        case Function::argument: *top = top[-term.index]; break;
        case Function::value: *top = Fixed::ratio(actor.marked().values.entries[term.index].thousandths, 1000); break;
        default:
            *top = is_pure(term.function) ? calculate(term.function, {top, term.arguments})
                                          : observe(term.function, top, actor, context);
        }
        ++top;
    }
    return static_cast<u32>(top - bottom);
}

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
