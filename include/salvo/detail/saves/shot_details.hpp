// What is saved of a shot beyond the plain fields, and the states that no run can give those.
#pragma once

#include "../step/pool_state.hpp"
#include "catalog.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What a Motion does not say of a flight.
template <std::size_t N>
struct SavedFlight {
    std::array<Fixed, N> pos{}, vel{};
    std::array<i64, N> heading{};
    Fixed speed{};
    bool waited = false;

    static SavedFlight of(const Flight<N>& flight) noexcept {
        SavedFlight saved{.speed = Fixed::from_raw(flight.speed), .waited = flight.waited};
        for (std::size_t k = 0; k < N; ++k) {
            saved.pos[k] = Fixed::from_raw(flight.pos[k]), saved.vel[k] = Fixed::from_raw(flight.vel[k]);
            saved.heading[k] = flight.heading[k];
        }
        return saved;
    }

    [[nodiscard]] Flight<N> with(const Motion<N>& rules) const noexcept {
        Flight<N> flight;
        flight.adopt(rules);
        flight.pos = Flight<N>::raw(pos), flight.vel = Flight<N>::raw(vel), flight.heading = widened<i64, N>(heading);
        flight.speed = speed.raw(), flight.waited = waited;
        return flight;
    }

    friend bool operator==(const SavedFlight&, const SavedFlight&) = default;
};

enum class GivenKey : u32 {};
enum class IndexKey : u32 {};
using SavedKey = std::variant<IndexKey, GivenKey>;

// clang-format off
template <std::size_t N> inline constexpr std::string_view described<SavedFlight<N>> = "Flight: pos vel heading speed? waited?";
template <> inline constexpr std::string_view described<GivenKey> = "Key:";
template <> inline constexpr std::string_view described<IndexKey> = "Index:";
// clang-format on

[[nodiscard]] inline SavedKey saved_key(Key key) noexcept {
    const auto number = static_cast<u32>(key);
    return key == number ? SavedKey(IndexKey{number}) : SavedKey(GivenKey{number});
}

[[nodiscard]] inline Key loaded_key(SavedKey key) noexcept {
    const GivenKey* given = std::get_if<GivenKey>(&key);
    return given ? key_of(static_cast<u32>(*given), 0) : static_cast<Key>(*std::get_if<IndexKey>(&key));
}

/// `present` is the pool that is being loaded into, if there is one.
template <std::size_t N>
bool sound_options(Options options, u32 capacity, const Store<N>* present, Vetting& vetting) {
    constexpr u64 keys_a_slot = 16;
    const u64 held = present ? u64{present->roster().capacity()} * present->options().keys : 0;
    const u64 limit = greater(keys_a_slot * vetting.limits.capacity, held);
    if (options.keys > most_keys)
        vetting.because(options.keys, " is past the limit of ", most_keys);
    else if (u64{capacity} * options.keys > limit)
        vetting.because("that makes over ", limit, " in all; salvo::Limits can raise that");
    else
        return true;
    return vetting.in("keys") || vetting.in("options");
}

template <std::size_t N>
bool sound_extras(const Shot<N>& shot, Options options, Fault& fault) {
    if (shot.radius < 0) return fault.because(shot.radius, " is negative") || fault.in("radius");
    if (shot.alarm == 0U) return fault.because("it has no steps left") || fault.in("alarm");
    return !shot.once || options.keys != 0 || fault.because("the pool's options have no keys") || fault.in("once");
}

inline bool sound_keys(std::span<const SavedKey> keys, bool once, Options options, Fault& fault) {
    if (!once && !keys.empty()) return fault.because("only a once shot has any");
    if (keys.size() > options.keys) return fault.because("the pool's options allow ", options.keys, " at most");
    for (std::size_t i = 0; i < keys.size(); ++i)
        if (std::find(keys.data(), &keys[i], keys[i]) != &keys[i])
            return fault.because("it is listed twice") || fault.at(i);
    return true;
}

/// With an `exact` flight beside it, a Motion holds rules alone.
template <std::size_t N>
bool sound_motion(const Motion<N>& motion, bool exact, Options options, Fault& fault) {
    if (!options.motion) return fault.because("the pool's options have no motion");
    const auto negative = [&](std::string_view name) { return fault.because("it is negative") || fault.in(name); };
    if (motion.keep < Fixed{}) return negative("keep");
    if (motion.max_speed.value_or(Fixed{}) < Fixed{}) return negative("max_speed");
    if (motion.seek < 0) return negative("seek");
    if (!exact || (!motion.vel && motion.heading == Vec<N>{})) return true;
    return fault.because("the flight has this too; leave out one or the other") ||
           fault.in(motion.vel ? "vel" : "heading");
}

template <std::size_t N>
bool sound_flight(const Flight<N>& flight, const Shot<N>& shot, Fault& fault) {
    const auto within = [](const Fine<N>& v, i64 low, i64 high) {
        return on_all_axes<N>([&](std::size_t k) { return v[k] >= low && v[k] <= high; });
    };
    const auto unlike = [&](std::string_view name) {
        return fault.because("it does not round to the shot's; leave out the flight to change that") || fault.in(name);
    };
    if (!within(flight.pos, INT64_MIN, INT32_MAX * fine_one) || whole(flight.pos) != shot.pos) return unlike("pos");
    if (!within(flight.vel, -top_speed, top_speed) || whole(flight.vel) != shot.vel) return unlike("vel");

    // Rounding takes some 2^38 turns to change a heading's length by this much.
    const auto is_unit = [&] {
        return magnitude(dot(flight.heading, flight.heading) - (I128(1) << 120)).bits() <= 100;
    };
    if (!flight.steered && !is_zero(flight.vel)) {
        if (!is_zero(flight.heading))
            return fault.because("it is not 0, as it is for this motion") || fault.in("heading");
    } else if (!within(flight.heading, -2 * heading_one, 2 * heading_one) || !is_unit()) {
        return fault.because("its length is not 2^60") || fault.in("heading");
    }

    if (!flight.steered)
        return flight.speed == 0 || fault.because("it is not 0, as it is for this motion") || fault.in("speed");
    const Fine<N> expected = along(flight.heading, flight.speed);
    const u64 size = magnitude(flight.speed);
    const auto agrees = [&](std::size_t k) { return magnitude(I128(flight.vel[k]) - expected[k]) <= 4 + (size >> 50); };
    return size == top_speed || (size < top_speed && on_all_axes<N>(agrees)) ||
           fault.because("it and the heading do not give the vel") || fault.in("speed");
}

/// Gives a shot that has just been written the flight that it was saved with.
template <std::size_t N>
void load_flight(Store<N>& store, u32 slot, const Flight<N>& flight) noexcept {
    store.flights().add(slot, flight);
    store.record(slot).moving = true;
    store.wake(slot);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
