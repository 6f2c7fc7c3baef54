// Bounces, by docs/bounces.md.
#pragma once

#include "candidates.hpp"
#include "speed.hpp"

#include <salvo/motion.hpp>

#include <cstdlib>

namespace test::reference {

/// A shot as it meets a surface.
template <std::size_t N>
struct Impact {
    Vector<N> vel, normal, wall_vel;
    salvo::Motion<N> motion;
    Fixed pace;
    Vector<N> support{};  ///< The normal of what it rested on when this leg began, if that moves as the wall does.
    bool is_eighth = false;

    Fixed approach() const { return -speed_along(difference(vel, wall_vel), normal); }
    Fixed press() const { return -speed_along(raw(motion.accel), normal); }

    bool is_gentle(Fixed speed, Fixed accel) const {
        if (accel <= Fixed{}) return false;
        return speed <= accel * (std::max(pace, Fixed{1}) + Fixed{1}) || speed <= accel * 4 / speed;
    }

    static Vector<N> flattened(const Vector<N>& v, const Vector<N>& heading) {
        return difference(v, scaled(heading, speed_along(v, heading).raw()));
    }

    bool rests() const {
        const Vector<N> accel = raw(motion.accel);
        const Vector<N> downhill = speed_along(accel, support) < Fixed{} ? flattened(accel, support) : accel;
        return approach() <= Fixed{} || is_gentle(approach(), press()) ||
               is_gentle(approach(), -speed_along(downhill, normal));
    }

    Vector<N> slide_in_corner(const Vector<N>& slide) const {
        const Vector<N> across = flattened(support, normal), accel = raw(motion.accel);
        if (speed_of(across).raw() < heading_one / 64) return slide;
        const Vector<N> away = heading_along(across);
        const Fixed speed = speed_along(slide, away);
        const bool stays =
            speed <= Fixed{} || (speed_along(accel, away) < Fixed{} && is_gentle(speed, speed_of(accel)));
        if (!stays) return slide;
        return N == 2 ? Vector<N>{} : flattened(slide, away);
    }

    Vector<N> new_vel(Fixed met, Fixed left) const {
        if (is_eighth && rests()) return wall_vel;
        if (approach() <= Fixed{}) return vel;
        const Fixed half = Fixed::from_raw(fixed_one / 2), true_approach = approach() + press() * (met - half);
        Fixed outward = motion.restitution.value_or(Fixed{1}) * true_approach + press() * (left - half);
        if (rests() || outward <= press() || outward < Fixed{}) outward = {};

        Vector<N> slide = sum(difference(vel, wall_vel), scaled(normal, approach().raw()));
        if (motion.friction != Fixed{} && !is_zero(slide)) {
            const Fixed speed = speed_of(slide) - motion.friction * (approach() + outward);
            slide = scaled(heading_along(slide), std::max<i64>(speed.raw(), 0));
        }
        if (rests()) slide = slide_in_corner(slide);
        return sum(sum(slide, scaled(normal, outward.raw())), wall_vel);
    }

    /// How far a velocity takes it from the wall in this share of a tick.
    Vector<N> travel(const Vector<N>& velocity, Fixed share) const {
        return multiplied(difference(multiplied(velocity, pace), wall_vel), share);
    }

    Fixed height(const Vector<N>& point, salvo::Vec<N> above) const {
        return speed_along(difference(point, widen(above, fixed_one)), normal);
    }

    /// The share of a tick in which its velocity goes as deep as it has.
    Fixed overrun(const Vector<N>& old_end, salvo::Vec<N> rest, Fixed remaining) const {
        const Fixed speed = speed_along(travel(vel, Fixed{1}), normal);
        if (remaining == Fixed{} || speed >= Fixed{}) return remaining;
        return std::clamp(height(old_end, rest) / speed, Fixed{}, Fixed{1});
    }

    Vector<N> new_pos(const Vector<N>& old_end, const Vector<N>& velocity, salvo::Vec<N> rest, Fixed remaining) const {
        const Vector<N> fine_rest = widen(rest, fixed_one);
        if (remaining == Fixed{}) return fine_rest;
        Vector<N> end{}, whole_way{};
        for (std::size_t k = 0; k < N; ++k) {
            const i64 contact = in_world(Int128(old_end[k]) - travel(vel, remaining)[k]);
            const i64 near_rest = std::clamp(contact, in_world(Int128(fine_rest[k]) - 2 * fixed_one),
                                             in_world(Int128(fine_rest[k]) + 2 * fixed_one));
            end[k] = in_world(Int128(near_rest) + travel(velocity, remaining)[k]);
        }
        const Fixed wanted = speed_along(travel(velocity, overrun(old_end, rest, remaining)), normal);
        const Vector<N> lift = scaled(normal, (wanted - height(end, rest)).raw());
        for (std::size_t k = 0; k < N; ++k) {
            end[k] = in_world(Int128(end[k]) + lift[k]);
            whole_way[k] = shift_half_away(end[k], fixed_bits) - rest[k];
        }
        if (velocity != wall_vel && !(dot(whole_way, normal) < 0)) return end;

        Vector<N> way = travel(velocity, remaining);
        if (const Fixed outward = speed_along(way, normal); outward < Fixed{})
            way = difference(way, scaled(normal, outward.raw()));
        for (std::size_t k = 0; k < N; ++k) {
            const i64 down = way[k] >> fixed_bits, up = down + (way[k] % fixed_one != 0);
            if (normal[k] != 0) end[k] = saturated(rest[k] + (normal[k] > 0 ? up : down)) * fixed_one;
        }
        return end;
    }
};

/// The targets, as they move in the last `share` of the tick.
template <std::size_t N>
Targets<N> during(Targets<N> targets, Fixed share) {
    for (salvo::Target<N>& target : targets)
        for (std::size_t k = 0; k < N; ++k)
            target.moved[k] = saturated(Ratio{share.raw(), fixed_one}.share_of(target.moved[k]));
    return targets;
}

template <std::size_t N>
struct Landing {
    salvo::Vec<N> place;
    Fixed remaining;
};

/// One contact with something solid, on a leg that takes the last `share` of the tick.
template <std::size_t N>
struct WallContact {
    Path<N> path;
    Candidate<N> hit;
    const Targets<N>& targets;
    Fixed share;

    /// Whether the shot began in a target or met it earlier, so that it is no obstacle.
    bool has_passed(u32 index) const {
        if (index == hit.target) return hit.touch.entry == Entry::inside;
        const auto met = touch(path, during(Targets<N>{targets[index]}, share)[0]);
        return met && (met->entry == Entry::inside || Candidate<N>{index, *met}.comes_before(hit));
    }

    bool crosses(const Landing<N>& from, const Landing<N>& to) const {
        const Targets<N> first = during(targets, from.remaining), last = during(targets, to.remaining);
        for (u32 index = 0; index < targets.size(); ++index) {
            Path<N> way = path;
            way.from = from.place;
            way.to = to.place + last[index].moved;
            if (is_solid(targets[index].role) && touch(way, first[index]) && !has_passed(index)) return true;
        }
        return false;
    }

    bool is_free(const Landing<N>& tried) const {
        const Targets<N> later = during(targets, tried.remaining);
        bool near_moving = false;
        for (u32 index = 0; index < targets.size(); ++index) {
            salvo::Target<N> still = later[index];
            Path<N> there = path.still_at(tried.place + std::exchange(still.moved, {}));
            if (!is_solid(still.role)) continue;
            if (touch(there, still) && !has_passed(index)) return false;
            for (std::size_t k = 0; k < N; ++k) there.half[k] = saturated(i64{there.half[k]} + 3);
            near_moving |= targets[index].moved != salvo::Vec<N>{} && touch(there, still);
        }
        return !near_moving || !crosses({path.from, share}, tried);
    }

    Fixed left_after(Ratio time) const { return share - Fixed::from_raw(time.share_of(share.raw())); }

    /// The last free place and time before the contact.
    Landing<N> landing() const {
        const salvo::Vec<N> moved = during(targets, share)[hit.target].moved;
        i64 longest = 1;
        for (std::size_t k = 0; k < N; ++k)
            longest = std::max(longest, std::abs(i64{path.to[k]} - path.from[k] - moved[k]));
        std::vector<Ratio> tries{hit.touch.time};
        const i64 travelled = hit.touch.time.share_of(longest);
        for (i64 back = 1; back < travelled; back *= 2) tries.push_back({travelled - back, longest});

        for (const Ratio time : tries) {
            Landing<N> tried{{}, left_after(time)};
            for (std::size_t k = 0; k < N; ++k)
                tried.place[k] = saturated(path.from[k] + time.share_of(i64{path.to[k]} - path.from[k]));
            if (is_free(tried)) return tried;
        }
        return {path.from, share};
    }

    salvo::Vec<N> carried(const Landing<N>& free) const {
        return free.place + during(targets, free.remaining)[hit.target].moved;
    }

    /// What a strike reports as its `contact`.
    salvo::Vec<N> free_place() const {
        Landing<N> free{{}, left_after(hit.touch.time)};
        for (std::size_t k = 0; k < N; ++k)
            free.place[k] = static_cast<i32>(hit.touch.time.between(path.from[k], path.to[k]));
        if (hit.touch.entry == Entry::inside) return free.place;
        if (!is_free(free)) free = landing();
        const bool overrun = carried(free) != free.place && crosses(free, {free.place, {}});
        const salvo::Vec<N> place = overrun ? carried(free) : free.place;
        for (const i32 radius : {1, 0})
            for (u32 axes = 0; path.radius == 1 && axes < 1U << N; ++axes) {
                salvo::Vec<N> at;
                for (std::size_t k = 0; k < N; ++k) at[k] = saturated(i64{place[k]} - (axes >> k & 1));
                if (fits(at, 0) && fits(at, radius)) return at;
            }
        return place;
    }

    bool fits(salvo::Vec<N> at, i32 radius) const {
        const Targets<N> now = during(targets, {});
        for (u32 index = 0; index < targets.size(); ++index)
            if (is_solid(now[index].role) && touch(Path<N>{at, at, {}, radius, path.layers, path.spared}, now[index]) &&
                !has_passed(index))
                return false;
        return true;
    }
};

}  // namespace test::reference
