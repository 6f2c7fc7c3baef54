// What is saved of a shot beyond its plain fields, and the rules that a saved pool must keep, as bytes or as JSON.
#pragma once

#include "../../shots.hpp"
#include "capacity.hpp"
#include "catalog.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The saved form of a MotionState. The formats call it a flight.
template <std::size_t N>
struct SavedFlight {
    std::array<Fixed, N> pos{}, vel{};
    std::array<i64, N> heading{};
    Fixed speed{};
    bool waited = false;

    [[nodiscard]] SALVO_INLINE static SavedFlight of(const MotionState<N>& state, bool has_waited) noexcept {
        return {as_fixed(state.pos), as_fixed(state.vel), bit_cast<std::array<i64, N>>(state.heading),
                Fixed::from_raw(state.speed), has_waited};
    }

    [[nodiscard]] MotionState<N> state() const noexcept {
        return {raw(pos), raw(vel), widened<i64, N>(heading), speed.raw()};
    }
};

enum class GivenKey : u32 {};
enum class IndexKey : u32 {};
enum class GrazedKey : u32 {};  ///< From version 4.
using SavedKey = std::variant<IndexKey, GivenKey, GrazedKey>;

// clang-format off
template <std::size_t N> inline constexpr std::string_view described<SavedFlight<N>> = "Flight: pos vel heading speed? waited?";
template <> inline constexpr std::string_view described<GivenKey> = "Key:";
template <> inline constexpr std::string_view described<IndexKey> = "Index:";
template <> inline constexpr std::string_view described<GrazedKey> = "Grazed:";
template <> inline constexpr std::string_view described<StageTime> = "StageTime: pace lead around";
template <std::size_t N> inline constexpr std::string_view described<Death<N>> = "Death: id pos read struck?";
template <> inline constexpr std::string_view described<Values::Entry> = "Value: key thousandths";
template <> inline constexpr std::string_view described<Values> = "Values: entries";
template <> inline constexpr std::string_view described<Fade> = "Fade: from to start? ticks? curve?";
template <> inline constexpr std::string_view described<Styling> = "Styling: fades spun?";
// clang-format on

[[nodiscard]] inline SavedKey saved_key(Key key) noexcept {
    const auto number = static_cast<u32>(key);
    if (key == number) return IndexKey{number};
    return (key & key_is_grazed) != 0 ? SavedKey(GrazedKey{number}) : SavedKey(GivenKey{number});
}

[[nodiscard]] inline Key loaded_key(SavedKey key) noexcept {
    if (const GivenKey* given = std::get_if<GivenKey>(&key)) return key_is_given | static_cast<u32>(*given);
    if (const GrazedKey* grazed = std::get_if<GrazedKey>(&key))
        return key_is_given | key_is_grazed | static_cast<u32>(*grazed);
    return static_cast<Key>(*std::get_if<IndexKey>(&key));
}

/// The lowest version that holds what a pool's shots remember.
[[nodiscard]] inline u32 version_of(const StrikeMemory& memory, Options options) noexcept {
    bool needs_4 = false;
    memory.holders().each([&](u32 slot) {
        const std::span<const Key> keys = memory[slot].keys;
        needs_4 |= keys.size() > options.keys;
        for (const Key key : keys) needs_4 |= (key & key_is_grazed) != 0;
    });
    return needs_4 ? 4 : 1;
}

/// Whether a pool can hold this many deaths.
inline bool valid_deaths(std::size_t count, u32 capacity, Options options, Fault& fault) {
    if (count != 0 && !options.motion) return fault("the pool's options have no motion").in("deaths");
    if (count > capacity) return fault(count, " are more than the capacity of ", capacity).in("deaths");
    return true;
}

/// About how much memory the pools within a value reserve.
template <class T>
[[nodiscard]] u64 reserved_by(const T& value) {
    u64 sum = 0;
    if constexpr (OneOf<T, Shots<2>, Shots<3>>)
        sum = PoolAccess<(std::is_same_v<T, Shots<2>> ? 2 : 3)>::reserved(value.capacity(), value.options());
    else if constexpr (!std::is_trivially_copyable_v<T> && !OneOf<T, Scene<2>, Scene<3>>)
        detail::each_part(value, [&](const auto& part) { sum += detail::reserved_by(part); });
    return sum;
}

/// Whether a pool of this size may be loaded into `target`, which is null if there is none yet.
template <std::size_t N>
bool valid_size(u32 capacity, Options options, const Shots<N>* target, Validation& validation) {
    if (!validate_capacity(capacity, target ? target->capacity() : 0, validation)) return false;
    constexpr u64 keys_a_slot = 16;
    const u64 held = target ? u64{target->capacity()} * target->options().keys : 0;
    const u64 limit = greater(keys_a_slot * validation.limits.capacity, held);
    const auto refuse_keys = [&](const auto&... cause) { return validation.fault(cause...).in("keys").in("options"); };
    if (options.keys > most_keys) return refuse_keys(options.keys, " is past the limit of ", most_keys);
    if (u64{capacity} * options.keys > limit)
        return refuse_keys("that makes over ", limit, " in all; salvo::Limits can raise that");
    if (options.trail > longest_trail)
        return validation.fault(options.trail, " is past the limit of ", longest_trail).in("trail").in("options");
    const u64 wanted = PoolAccess<N>::reserved(capacity, options);
    return validation.reserve(wanted - lesser(wanted, target ? reserved_by(*target) : 0));
}

/// Adds a slot that a save lists, as free or as live, to `listed`. It must not be fresh, or listed before.
SALVO_INLINE bool list_slot(u32 slot, const IdCounts& counts, SlotSet& listed, Fault& fault) {
    if (slot < counts.used && !listed.has(slot)) [[likely]] {
        listed.add(slot);
        return true;
    }
    if (slot >= counts.capacity) return fault("slot ", slot, " is past the capacity of ", counts.capacity);
    return fault("slot ", slot, " is listed twice", slot < counts.used ? "" : ": it is also one of the fresh");
}

/// Whether a live shot can have this size and this last step.
template <std::size_t N>
bool valid_path(const Path<N>& path, Fault& fault) {
    for (std::size_t k = 0; k < N; ++k) {
        if (path.half[k] < 0) return fault(path.half[k], " is negative").at(k).in("half");
        if (const i64 step = i64{path.to[k]} - path.from[k]; step != saturate(step))
            return fault("no step leads from ", path.from[k], " to ", path.to[k]).at(k).in("pos");
    }
    return true;
}

/// Whether a pool would store a member as it is.
template <Range Allowed, class T>
bool valid_in(const T& value, std::string_view name, Fault& fault) {
    if constexpr (Allowed == Range::any) {
        return true;
    } else if constexpr (requires { value.has_value(); }) {
        return !value || valid_in<Allowed>(*value, name, fault);
    } else {
        T stored = value;
        clamp_to<Allowed>(stored);
        if (stored == value) [[likely]]
            return true;
        if constexpr (std::is_integral_v<T>)
            return fault(value, " is negative").in(name);
        else if constexpr (Allowed == Range::from_0)
            return fault("it is negative").in(name);
        else
            return fault("it is not from 0 to ", top_of(Allowed).floor()).in(name);
    }
}

#define SALVO_VALIDATE(member, version, unit, range)                                                                   \
    if (!valid_in<Range::range>(all.member, #member, fault)) return false;
template <std::size_t N>
bool valid_ranges(const Shot<N>& all, Fault& fault) {
    SALVO_SHOT_ANNEX_FIELDS(SALVO_VALIDATE, SALVO_SKIP)
    return true;
}
template <std::size_t N>
bool valid_ranges(const Motion<N>& all, Fault& fault) {
    SALVO_MOTION_FIELDS(SALVO_VALIDATE, SALVO_SKIP)
    return true;
}
#undef SALVO_VALIDATE

template <std::size_t N>
bool valid_extras(const Shot<N>& shot, Options options, Fault& fault) {
    if (!valid_ranges(shot, fault)) return false;
    if (shot.alarm == 0U) return fault("it has no steps left").in("alarm");
    if (shot.beam && shot.trail != 0) return fault("a beam has none").in("trail");
    switch (lack_of(shot, options)) {
    case Lack::beams: return fault("the pool's options have no beams").in("beam");
    case Lack::trail: return fault("the pool's options allow ", options.trail, " at most").in("trail");
    case Lack::nothing: break;
    }
    return true;
}

template <std::size_t N>
bool valid_history(const History<N>& history, const Shot<N>& shot, std::size_t keys, Options options, Fault& fault) {
    const auto& [age, beam_steps, points, progress, waits, scripted, lap, values, styling] = history;
    if (age != 0 && !options.ages) return fault("the pool's options have no ages").in("age");
    if (beam_steps != 0 && !shot.beam) return fault("only a beam has any").in("beam_steps");
    if (scripted && !options.motion) return fault("the pool's options have no motion").in("scripted");
    if (!options.motion && (!values.empty() || !styling.empty()))
        return fault("the pool's options have no motion").in(values.empty() ? "styling" : "values");
    for (const Styling& its : styling)
        for (const Fade& fade : its.fades)
            if (fade.curve >= curve_count || fade.ticks > INT32_MAX)
                return fault("no change is like that").in("styling");
    if (!shot.beam && points.empty() && waits.empty() && progress == Progress{} && lap == Vec<N>{}) [[likely]]
        return true;

    const u32 least = shot.beam && beam_steps != 0 ? u32{beam_points} : 0;
    const u32 most = !shot.beam ? greater<u32>(shot.trail, 1) - 1 : least != 0 ? Lasers<N>::points_a_slot(options) : 0;
    if (points.size() < least || points.size() > most)
        return fault("this shot has ", shot.beam ? "" : "at most ", shot.beam ? least : most).in("points");
    for (std::size_t k = 0; k < N && shot.beam && !points.empty(); ++k)
        if (magnitude(i64{points[beam_tip][k]} - points[beam_origin][k]) > INT32_MAX)
            return fault("no beam is so long").in("points");

    if (lap != Vec<N>{} && (shot.trail == 0 || !on_all_axes<N>([&](std::size_t k) { return history.lap[k] >= 0; })))
        return fault("only a trail has one, and it is not negative").in("lap");

    if (!valid_in<Range::to_max_pace>(progress.stages.pace, "pace", fault) ||
        !valid_in<Range::to_max_pace>(progress.stages.around, "around", fault))
        return fault.in("stages");
    if (const auto lead = progress.stages.lead; lead && (!scripted || *lead < -max_pace || *lead > 2 * max_pace))
        return fault("no scripted shot has that").in("lead").in("stages");
    if (progress.bounced && !shot.owner) return fault("only a shot with an owner notes this").in("bounced");
    if (shot.rehit == 0 && !waits.empty()) return fault("only a shot with a rehit has any").in("waits");
    if (!waits.empty() && waits.size() != keys) return fault("it needs one for each key").in("waits");
    for (std::size_t i = 0; i < waits.size(); ++i)
        if (waits[i] == 0) return fault("it has no ticks left").at(i).in("waits");
    return true;
}

inline bool valid_keys(std::span<const SavedKey> keys, bool remembers, Fault& fault) {
    if (!remembers && !keys.empty()) return fault("only a shot that is once, or has a rehit, has any");
    // As many as a pool can reserve are checked with no allocation.
    KeySet seen;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const bool twice = keys.size() <= most_keys ? std::find(keys.data(), &keys[i], keys[i]) != &keys[i]
                                                    : !seen.add(loaded_key(keys[i]));
        if (twice) return fault("it is listed twice").at(i);
    }
    return true;
}

/// With an `exact` flight beside it, a Motion holds rules alone.
template <std::size_t N>
bool valid_motion(const Motion<N>& motion, bool exact, Options options, Fault& fault) {
    if (!options.motion) return fault("the pool's options have no motion");
    if (!valid_ranges(motion, fault)) return false;
    if (!exact || (!motion.vel && motion.heading == Vec<N>{})) return true;
    return fault("the flight has this too; leave out one or the other").in(motion.vel ? "vel" : "heading");
}

template <std::size_t N>
bool valid_flight(const MotionState<N>& flight, const Motion<N>& motion, const Shot<N>& shot, Fault& fault) {
    const bool steered = is_steered(motion);
    const auto within = [](const Fine<N>& v, i64 low, i64 high) {
        return on_all_axes<N>([&](std::size_t k) { return v[k] >= low && v[k] <= high; });
    };
    const auto unlike = [&](std::string_view name) {
        return fault("it does not round to the shot's; leave out the flight to change that").in(name);
    };
    if (!within(flight.pos, INT64_MIN, INT32_MAX * fine_one) || whole(flight.pos) != shot.pos) return unlike("pos");
    if (!within(flight.vel, -top_speed, top_speed) || whole(plus(flight.vel, fine(motion.drift))) != shot.vel)
        return unlike("vel");

    // Rounding takes some 2^38 turns to change a heading's length by this much.
    const auto is_unit = [&] {
        return magnitude(dot(flight.heading, flight.heading) - (I128(1) << 120)).bits() <= 100;
    };
    if (!steered && !is_zero(flight.vel)) {
        if (!is_zero(flight.heading)) return fault("it is not 0, as it is for this motion").in("heading");
    } else if (!within(flight.heading, -2 * heading_one, 2 * heading_one) || !is_unit()) {
        return fault("its length is not 2^60").in("heading");
    }

    if (!steered && flight.speed == 0) return true;
    if (!steered) return fault("it is not 0, as it is for this motion").in("speed");
    const Fine<N> expected = along(flight.heading, flight.speed);
    const u64 size = magnitude(flight.speed);
    const auto agrees = [&](std::size_t k) { return magnitude(I128(flight.vel[k]) - expected[k]) <= 4 + (size >> 50); };
    if (size == top_speed || (size < top_speed && on_all_axes<N>(agrees))) return true;
    return fault("it and the heading do not give the vel").in("speed");
}

/// What either format says of a live shot beyond its path. Of the shot's plain fields, only `pos` and `vel` are read.
template <std::size_t N>
struct ShotDetails {
    const Shot<N>& shot;
    std::span<const SavedKey> keys;
    const Motion<N>* motion;
    const SavedFlight<N>* flight;  ///< With none, the state is what a spawn with that motion gives.
    History<N> history;

    /// Whether some run of a pool with these options can give them.
    SALVO_NOINLINE bool valid(Options options, Fault& fault) const {
        if (!valid_without_history(options, fault)) return false;
        if (!valid_keys(keys, remembers_strikes(shot), fault)) return fault.in("keys");
        return valid_history(history, shot, keys.size(), options, fault);
    }

    bool valid_without_history(Options options, Fault& fault) const {
        if (!valid_extras(shot, options, fault)) return fault.in("shot");
        if (motion && !valid_motion(*motion, flight != nullptr, options, fault)) return fault.in("motion");
        if (!flight) return true;
        if (!motion) return fault("it needs a motion").in("flight");
        if (!valid_flight(flight->state(), *motion, shot, fault)) return fault.in("flight");
        return true;
    }

    /// Gives the keys, the history and the motion to a shot that has just been written.
    SALVO_NOINLINE void load(PoolState<N>& pool, u32 slot) const {
        for (const SavedKey key : keys) pool.remember(slot, loaded_key(key));
        PoolLoader<N>(pool).put_history(slot, history);
        if (flight)
            pool.add_motion(slot, *motion, flight->state(), flight->waited);
        else if (motion)
            pool.set_motion(slot, *motion);
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
