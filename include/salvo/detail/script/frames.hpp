// Frames, which say from where, which way and how fast a `fire` goes.
#pragma once

#include "actor.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// The direction of `to` as seen from `from`, or straight down if they are the same.
[[nodiscard]] inline Fixed direction_between(const Fine<2>& from, const Fine<2>& to) noexcept {
    const Fine<2> offset = plus(to, from, -1);
    return is_zero(offset) ? quarter_circle : degrees_of(offset);
}

/// A step forward and to the side of a direction, along the field's axes.
[[nodiscard]] inline Point stepped(Fixed direction, Fixed forward, Fixed side) noexcept {
    return as_fixed(turned_by({{forward.raw(), side.raw()}}, way_at(direction)));
}

struct Frame {
    Point offset{};  ///< In pixels, from the body or, if `pinned`, from the middle of the field.
    Fixed direction{};
    Fixed boost{}, factor = one;  ///< A speed gains the first, and is then multiplied by the second.
    bool flipped = false, pinned = false;

    /// The frame at a cell of a script, or the body's own.
    [[nodiscard]] SALVO_INLINE static Frame at(const Actor& actor, const Fixed* cells, u16 cell) noexcept {
        if (cell == no_frame) return {.direction = actor.heading(), .flipped = actor.body.flipped};
        const Fixed* const its = cells + cell;
        return {{its[0], its[1]}, its[2], its[3], its[4], (its[5].raw() & 1) != 0, (its[5].raw() & 2) != 0};
    }

    SALVO_INLINE void save(Fixed* cells) const noexcept {
        const Fixed all[frame_cells] = {offset[0], offset[1], direction,
                                        boost,     factor,    Fixed::from_raw((flipped ? 1 : 0) | (pinned ? 2 : 0))};
        std::copy_n(all, frame_cells, cells);
    }

    [[nodiscard]] SALVO_INLINE Fine<2> place(const Actor& actor) const noexcept {
        const Fine<2> from = pinned ? actor.middle() : actor.place(), by = actor.in_units(offset);
        return {{placed(from[0], by[0]), placed(from[1], by[1])}};
    }

    /// Becomes a frame within this one.
    void enter(Shape shape, const Actor& actor, const Point& given) noexcept {
        if (shape == Shape::turned) turn(given[0]);
        if (shape == Shape::facing) direction = given[0];
        if (shape == Shape::aimed) direction = direction_between(place(actor), actor.target());
        if (shape == Shape::toward) direction = direction_between(place(actor), actor.place_of(given));
        if (shape == Shape::offset) step(given[0], given[1]);
        if (shape == Shape::flipped) flipped = !flipped;
        if (shape != Shape::at) return;
        offset = given;
        pinned = true;
    }

    /// Becomes the frame of one pass of a repeat in space.
    SALVO_INLINE void enter_pass(Shape shape, const Fixed* loop) noexcept {
        const i64 index = loop[loop_index].floor(), count = loop[loop_count].floor();
        const auto share = [](Fixed whole, i64 num, i64 den) { return whole * num / greater<i64>(den, 1); };
        const auto centred = [&] { return share(loop[loop_size], 2 * index - (count - 1), 2 * (count - 1)); };
        if (shape == Shape::ring) turn(Fixed::ratio(360 * index, count));
        if (shape == Shape::fan) turn(centred());
        if (shape == Shape::line) step({}, centred());
        if (shape == Shape::stack) boost += share(loop[loop_size], index, count - 1);
        if (shape == Shape::mirror) flipped ^= index != 0;
        if (shape == Shape::polygon) enter_polygon_pass(index, count, loop);
    }

private:
    SALVO_INLINE void turn(Fixed degrees) noexcept { direction = flipped ? direction - degrees : direction + degrees; }

    void step(Fixed forward, Fixed side) noexcept {
        const Point by = stepped(direction, forward, flipped ? -side : side);
        offset = {offset[0] + by[0], offset[1] + by[1]};
    }

    /// A speed in step with the distance from the middle keeps the outline's shape as it grows.
    void enter_polygon_pass(i64 index, i64 count, const Fixed* loop) noexcept {
        const i64 sides = greater(loop[loop_sides].round(), 1), skip = loop[loop_step].round() % sides;
        const Fixed along_outline = Fixed::ratio(index * sides, count);
        const i64 side = along_outline.floor();
        const auto corner = [&](i64 number) { return way_at(Fixed::ratio(360 * (number * skip % sides), sides)); };
        const Fine<2> first = corner(side),
                      point = plus(first, times(corner(side + 1) - first, along_outline - Fixed{side}));
        const Fixed distance = Fixed::from_raw(round_shift(length_of(point).raw(), heading_bits - 32));
        turn(degrees_of(point));
        step(loop[loop_size] * distance, {});
        factor *= distance;
    }
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
