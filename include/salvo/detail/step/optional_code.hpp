// The code that a game compiles only if it asks for it.
//
// A feature is chosen at run time, so a direct call would compile every feature into every game. Instead the engine
// reaches a feature through a pointer, and only the call that brings the feature in names the function. A function of a
// template that nothing names is never compiled.
//
// To add a feature, give it a pointer here, and set that in the public call which allows it.
#pragma once

#include "../../sprite.hpp"
#include "../motion/goals.hpp"

#include <memory>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class PoolState;
template <std::size_t N>
class Stepper;
template <std::size_t N>
class Hitbox;
template <std::size_t N>
struct Contact;
template <std::size_t N>
struct LaserSearch;
template <std::size_t N>
struct LaserTest;

/// Each pointer is null until a call has made its feature possible. A copy of the pool takes them along.
template <std::size_t N>
struct OptionalCode {
    // `Shots(capacity, options)` and `restore` bring these.

    /// Moves the motions that are not due, and lists those that are.
    void (*advance_motions)(Stepper<N>&, PoolState<N>&, const Goals<N>&) noexcept = nullptr;
    /// Writes the sprites of the shots that have a motion.
    void (*draw_motions)(const PoolState<N>&, const View<N>&, std::span<Sprite<N>>) noexcept = nullptr;
    /// The general step of a shot that has a motion, or is a laser.
    void (*step_any)(Stepper<N>&, PoolState<N>&, u32 slot, const Goals<N>&) noexcept = nullptr;
    /// The broad phase of a beam or a trail.
    void (*search_laser)(const Hitbox<N>&, LaserSearch<N>&) = nullptr;
    /// Its narrow phase.
    std::optional<Contact<N>> (*laser_contact)(const Hitbox<N>&, const LaserTest<N>&) = nullptr;

    // A `collide` with an `accept` brings this.

    /// Makes one pool a copy of another.
    void (*copy_pool)(std::unique_ptr<PoolState<N>>& copy, const PoolState<N>&) = nullptr;

    /// Whether a World is playing it. Then goals are keys, beams reflect, and a trail's tail flies on at a wall.
    bool in_world = false;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
