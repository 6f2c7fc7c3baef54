// The saved form of each of salvo's values, and the states that no run can give them. The pool is in plain_pool.hpp.
#pragma once

#include "../../emitter.hpp"
#include "../../lob.hpp"
#include "../../member.hpp"
#include "../../motion.hpp"
#include "../../mover.hpp"
#include "../../pool.hpp"
#include "../../shot.hpp"
#include "../../target.hpp"
#include "../../trigger.hpp"
#include "../../world/ids.hpp"
#include "../fields/walks.hpp"
#include "../text/fault.hpp"
#include "kinds.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A version of the saved forms, in bytes and in JSON. See versions.hpp.
enum class Version : u32 { current = latest_version };

/// What a shot's annex holds of its members.
template <std::size_t N>
struct SavedExtras {
#define SALVO_DECLARE(member, ...) decltype(Shot<N>::member) member = Shot<N>{}.member;
    SALVO_SHOT_ANNEX_FIELDS(SALVO_DECLARE, SALVO_SKIP)
#undef SALVO_DECLARE
};

// What an emitter and the aims are saved as.
struct SavedEmitter {
    Fire fire;
    u32 charge = 0;
    Phase phase;
    Angle spin = 0;
    u32 spent = 0, reloading = 0;
};
enum class AimAngle : Angle {};
struct AimAt2 {
    Vec<2> target, vel;
};
struct AimAt3 {
    Vec<3> target, vel, up{0, 0, 1};
};
struct AimBasis {
    Vec<3> forward{1, 0, 0}, up{0, 0, 1};
};

// Fields are in the order of the members. Those of Shot and Motion come from fields/table.hpp.
// clang-format off
template <> inline constexpr std::string_view described<Rng> = "Rng: seed state";
template <std::size_t N> inline constexpr std::string_view described<Span<N>> = "Span: min max";
template <> inline constexpr std::string_view described<Hit> = "Hit: a b";

#define SALVO_NAME(member, ...) " " #member
#define SALVO_NAME_SINCE(member, version, ...) " " #member "@" #version
template <std::size_t N> inline constexpr std::string_view described<Shot<N>> =
    "Shot:" SALVO_SHOT_ENTRY_FIELDS(SALVO_NAME, SALVO_SKIP) SALVO_SHOT_ANNEX_FIELDS(SALVO_NAME_SINCE, SALVO_SKIP);
template <std::size_t N> inline constexpr std::string_view described<SavedExtras<N>> =
    "Extras:" SALVO_SHOT_ANNEX_FIELDS(SALVO_NAME_SINCE, SALVO_SKIP);
template <std::size_t N> inline constexpr std::string_view described<Motion<N>> =
    "Motion:" SALVO_MOTION_FIELDS(SALVO_NAME_SINCE, SALVO_SKIP);
#undef SALVO_NAME
#undef SALVO_NAME_SINCE

template <> inline constexpr std::string_view described<BeamRules> = "Beam: warn grow fade stops_at_walls";
template <> inline constexpr std::string_view described<ShotId> = "ShotId: index generation";
template <> inline constexpr std::string_view described<BodyId> = "BodyId: key";
template <> inline constexpr std::string_view described<PatternId> = "PatternId: key";
template <> inline constexpr std::string_view described<EmitterId> = "EmitterId: index serial pattern";
template <std::size_t N> inline constexpr std::string_view described<LiveShot<N>> = "LiveShot: id shot";
template <> inline constexpr std::string_view described<End> = "End: Expired Left";
template <std::size_t N> inline constexpr std::string_view described<Ended<N>> = "Ended: id end pos vel tag";
template <std::size_t N> inline constexpr std::string_view described<Strike<N>> = "Strike: shot target gone pos tag time? contact? vel? normal?";
template <> inline constexpr std::string_view described<Sweep> = "Sweep: path box";
template <> inline constexpr std::string_view described<Options> = "Options: motion keys fly_in trail@2 beams@2 ages@2";
template <> inline constexpr std::string_view described<Role> = "Role: body wall sensor shield@3";
template <std::size_t N> inline constexpr std::string_view described<Target<N>> = "Target: box radius moved layers key role shape@2 surface@4";
template <std::size_t N> inline constexpr std::string_view described<SurfaceRules<N>> = "Surface: one_way gives_layers material@5";
template <std::size_t N> inline constexpr std::string_view described<TargetShape<N>> = "Shape: kind count points";
template <> inline constexpr std::string_view described<TargetShape<2>::Kind> = "Kind: line box polygon";
template <> inline constexpr std::string_view described<TargetShape<3>::Kind> = "Kind: line box polygon";
template <std::size_t N> inline constexpr std::string_view described<ShotClash<N>> =
    "Clash: shot other gone other_gone tag other_tag time contact other_contact";
template <> inline constexpr std::string_view described<EdgeRule> = "Edge: leave wrap bounce";
template <std::size_t N> inline constexpr std::string_view described<PoolShot<N>> = "PoolShot: pos vel ttl tag";

template <> inline constexpr std::string_view described<Single> = "Single:";
template <> inline constexpr std::string_view described<Fan> = "Fan: count arc";
template <> inline constexpr std::string_view described<Ring> = "Ring: count";
template <> inline constexpr std::string_view described<Spiral> = "Spiral: arms step";
template <> inline constexpr std::string_view described<Crown> = "Crown: count tilt";
template <> inline constexpr std::string_view described<Sphere> = "Sphere: count";
template <> inline constexpr std::string_view described<Cone> = "Cone: count tilt";
template <> inline constexpr u32 added_in<Sphere> = 5;
template <> inline constexpr u32 added_in<Cone> = 5;
template <> inline constexpr std::string_view described<Rate> = "Rate: charge cost";
template <> inline constexpr std::string_view described<Burst> = "Burst: count gap cooldown";
template <> inline constexpr std::string_view described<Fire> =
    "Fire: pattern rate burst windup speed spread muzzle? stack? swept@3 magazine@3 reload@3";
template <> inline constexpr std::string_view described<Stack> = "Stack: count step";
template <> inline constexpr std::string_view described<Firing> = "Firing: volleys spawned refused";
template <> inline constexpr std::string_view described<Loft> = "Loft: low high";
template <std::size_t N> inline constexpr std::string_view described<Lob<N>> = "Lob: vel ticks";
template <> inline constexpr std::string_view described<Phase::Kind> = "Kind: Ready Winding Bursting Cooling";
template <> inline constexpr std::string_view described<Phase> = "Phase: kind left total wait";
template <> inline constexpr std::string_view described<SavedEmitter> = "Emitter: fire charge phase spin spent@3 reloading@3";
template <> inline constexpr std::string_view described<Trigger> = "Trigger: down clicked";
template <> inline constexpr std::string_view described<Telegraph> = "Telegraph: left total";
template <> inline constexpr std::string_view described<AimAngle> = "Angle:";
template <> inline constexpr std::string_view described<AimAt2> = "At: target vel";
template <> inline constexpr std::string_view described<AimAt3> = "At: target vel up";
template <> inline constexpr std::string_view described<AimBasis> = "Basis: forward up";

template <std::size_t N> inline constexpr std::string_view described<Member<N>> = "Member: pos offset limit";
template <> inline constexpr std::string_view described<Slow> = "Slow: num den ticks";
template <std::size_t N, std::size_t MaxSlows>
inline constexpr std::string_view described<Mover<N, MaxSlows>> = "Mover: pos top waypoint? stun slows";
// clang-format on

template <>
struct Access::Standin<Emitter> {
    using Plain = SavedEmitter;

    static Plain of(const Emitter& emitter) noexcept {
        const auto& [fire, schedule, spin] = emitter;
        const auto& [charge, phase, spent, reloading] = schedule;
        return {fire, charge, phase, spin, spent, reloading};
    }
    static bool put(const Plain& plain, Emitter& emitter, Validation& validation) {
        if (plain.spin < 0 || plain.spin >= full_turn)
            return validation.fault(plain.spin, " is not from 0 to ", full_turn - 1).in("spin");
        emitter.fire = plain.fire;
        emitter.schedule_ = {plain.charge, plain.phase, plain.spent, plain.reloading};
        emitter.spin_ = plain.spin;
        return true;
    }
};

template <>
struct Access::Standin<Aim2> {
    using Plain = std::variant<AimAngle, AimAt2>;

    static Plain of(const Aim2& aim) noexcept {
        const auto& [target, vel, angle, leads] = aim;
        return leads ? Plain(AimAt2{target, vel}) : Plain(AimAngle{angle});
    }
    static bool put(const Plain& plain, Aim2& aim, Validation& /*validation*/) noexcept {
        if (const auto* angle = std::get_if<AimAngle>(&plain)) aim = Aim2::angle(static_cast<Angle>(*angle));
        if (const auto* at = std::get_if<AimAt2>(&plain)) aim = Aim2::at(at->target, at->vel);
        return true;
    }
};

template <>
struct Access::Standin<Aim3> {
    using Plain = std::variant<AimBasis, AimAt3>;

    static Plain of(const Aim3& aim) noexcept {
        const auto& [toward, vel, up, leads] = aim;
        return leads ? Plain(AimAt3{toward, vel, up}) : Plain(AimBasis{toward, up});
    }
    static bool put(const Plain& plain, Aim3& aim, Validation& /*validation*/) noexcept {
        if (const auto* basis = std::get_if<AimBasis>(&plain)) aim = Aim3::basis(basis->forward, basis->up);
        if (const auto* at = std::get_if<AimAt3>(&plain)) aim = Aim3::at(at->target, at->vel, at->up);
        return true;
    }
};

// `valid` says whether a value whose fields are each in range may be loaded.

template <class T>
bool valid(const T&, Fault&) = delete;

inline bool valid(const Version& version, Fault& fault) {
    const auto found = static_cast<u32>(version), known = static_cast<u32>(Version::current);
    if (found > known) return fault("it is from a newer salvo: version ", found, ", and this one reads ", known);
    if (found == 0) return fault("there is no version 0");
    return true;
}

inline bool valid_count(u32 count, std::string_view name, Fault& fault) {
    if (count > max_volley) return fault(count, " is past the limit of ", max_volley, " shots").in(name);
    return true;
}
inline bool valid(const Fan& fan, Fault& fault) { return valid_count(fan.count, "count", fault); }
inline bool valid(const Ring& ring, Fault& fault) { return valid_count(ring.count, "count", fault); }
inline bool valid(const Spiral& spiral, Fault& fault) { return valid_count(spiral.arms, "arms", fault); }
inline bool valid(const Crown& crown, Fault& fault) { return valid_count(crown.count, "count", fault); }
inline bool valid(const Sphere& sphere, Fault& fault) { return valid_count(sphere.count, "count", fault); }
inline bool valid(const Cone& cone, Fault& fault) { return valid_count(cone.count, "count", fault); }
inline bool valid(const Stack& stack, Fault& fault) { return valid_count(stack.count, "count", fault); }

inline bool valid(const Fire& fire, Fault& fault) {
    if (fire.stack.count <= 1) return true;
    const u32 count = count_of(fire.pattern);
    if (u64{count} * fire.stack.count > max_volley)
        return fault(fire.stack.count, " volleys of ", count, " are past the limit of ", max_volley, " shots")
            .in("count")
            .in("stack");
    return true;
}

template <std::size_t N>
bool valid(const TargetShape<N>& shape, Fault& fault) {
    using Kind = typename TargetShape<N>::Kind;
    const auto [kind, count, points] = members_of(shape);
    if (kind == Kind::polygon && N != 2) return fault("a polygon is 2D only").in("kind");
    if (kind == Kind::polygon ? count > points.size() : count != (kind == Kind::line ? 2 : N))
        return fault(count, " is not a number of points for this kind").in("count");
    for (std::size_t i = count; i < points.size(); ++i)
        if (points[i] != Vec<N>{}) return fault("it is past the count, and not zero").at(i).in("points");
    if constexpr (N == 2) {
        const char* cause = kind == Kind::polygon ? polygon_fault(shape.points()) : nullptr;
        if (!cause && kind == Kind::polygon && winding_of(shape.points()) < 0)
            cause = "they must turn from +x toward +y";
        if (cause) return fault(cause).in("points");
    }
    return true;
}

inline bool valid(const Phase& phase, Fault& fault) {
    const auto [kind, left, total, wait] = phase;
    if (kind == Phase::winding) {
        if (left == 0 || left > total || wait != 0) return fault("winding needs 0 < left <= total, and no wait");
    } else if (kind == Phase::bursting) {
        if (left == 0 || left == UINT32_MAX || total != 0 || wait == 0)
            return fault("bursting needs 0 < left < 4294967295, a wait, and no total");
    } else if (kind == Phase::cooling) {
        if (left == 0 || total != 0 || wait != 0) return fault("cooling needs left > 0, and no total or wait");
    } else if (phase != Phase{}) {
        return fault("ready has no left, total or wait");
    }
    return true;
}

inline bool valid(const Telegraph& telegraph, Fault& fault) {
    if (telegraph.winding() ? telegraph.left() > telegraph.total() : telegraph.total() != 0)
        return fault("no countdown has ", telegraph.left(), " ticks left of ", telegraph.total());
    return true;
}

inline bool valid(const Rng& rng, Fault& fault) {
    const auto [seed, state] = members_of(rng);
    if ((state[0] | state[1] | state[2] | state[3]) == 0) return fault("it is all zeros").in("state");
    return true;
}

template <std::size_t N, std::size_t MaxSlows>
bool valid(const Mover<N, MaxSlows>& mover, Fault& fault) {
    const std::span<const Slow> live = mover.slows(), all(live.data(), MaxSlows);
    const auto valid_slow = [&](std::size_t i) -> bool {
        if (i >= live.size() && all[i] == Slow{}) return true;
        if (i >= live.size()) return fault("it has no ticks, or follows one that has none");
        if (all[i].den == 0) return fault("its den is 0");
        if (all[i] != in_lowest_terms(all[i])) return fault("its ratio is not in lowest terms");
        if (i != 0 && !slower(all[i - 1], all[i])) return fault("its ratio is not above that of the one before");
        return true;
    };
    for (std::size_t i = 0; i < MaxSlows; ++i)
        if (!valid_slow(i)) return fault.at(i).in("slows");
    return true;
}

template <class T>
concept HasRules = requires(const T& value, Fault& fault) { detail::valid(value, fault); };

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
