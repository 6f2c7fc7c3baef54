// The inputs of the pinned games. Any change to what is drawn, or in what order, changes every hash: so this file names
// only the members that the first release had, and is never extended. Braces fix the order of draws on every compiler.
#pragma once

#include <salvo/salvo.hpp>

#include <algorithm>
#include <vector>

namespace test::pinned {

using namespace salvo;

/// Draws values for a world of about `size` units. An extreme one mixes in every other scale, and the ends of i32.
template <std::size_t N>
class Dice {
public:
    Dice(u64 seed, i32 size, bool extreme) : rng_(seed), size_(size), extreme_(extreme) {}

    u32 below(u64 n) { return static_cast<u32>(rng_.below(n)); }
    bool one_in(u32 n) { return below(n) == 0; }

    i32 number(i64 reach) {
        if (extreme_ && one_in(10)) {
            const i32 nudge = rng_.range(0, 3);
            if (one_in(2)) return one_in(2) ? INT32_MIN + nudge : INT32_MAX - nudge;
            reach = i64{1} << below(31);
        }
        return static_cast<i32>(static_cast<i64>(rng_.below(static_cast<u64>(2 * reach + 1))) - reach);
    }
    u32 count(u32 most) { return extreme_ && one_in(20) ? UINT32_MAX - below(2) : below(most + 1); }
    /// A length that is a small part of the world.
    i32 length() { return number(size_ / 16); }
    i32 speed() { return one_in(8) ? length() : 1 + static_cast<i32>(below(static_cast<u64>(size_ / 16))); }
    Angle angle() { return number(one_in(3) ? 400'000 : 6'000); }

    Fixed fixed(i64 reach) {
        const Fixed whole{number(reach)};
        return whole + Fixed::from_raw(one_in(4) ? 0 : rng_.range(INT32_MIN, INT32_MAX));
    }
    std::array<Fixed, N> fixeds(i64 reach) {
        std::array<Fixed, N> all{};
        for (Fixed& one : all)
            if (!one_in(3)) one = fixed(reach);
        return all;
    }

    template <std::size_t Axes = N>
    Vec<Axes> vec(i64 reach) {
        Vec<Axes> v;
        for (std::size_t k = 0; k < Axes; ++k) v[k] = one_in(10) ? 0 : number(reach);
        return v;
    }
    Vec<N> point() { return vec(size_); }
    Vec<N> offset() { return vec(size_ / 16); }

    Span<N> box() {
        const Vec<N> center = point();
        const Span<N> around = Span<N>::around(center, vec(size_ / 4));
        return around.grown(length());
    }
    Span<N> bounds() { return extreme_ && one_in(2) ? Span<N>{}.grown(INT32_MAX) : Span<N>{}.grown(size_); }

    Shot<N> plain_shot() {
        Shot<N> shot{.pos = point(), .vel = offset(), .half = offset()};
        if (!one_in(3)) shot.life = count(60);
        shot.pierce = count(3);
        shot.tag = below(1000);
        return shot;
    }
    Shot<N> shot() {
        Shot<N> shot = plain_shot();
        if (one_in(2)) shot.radius = length();
        if (one_in(3)) shot.layers = below(256);
        if (one_in(4)) shot.alarm = count(12);
        shot.once = one_in(3);
        return shot;
    }

    Motion<N> motion() {
        const i32 scale = size_ / 16;
        Motion<N> rules;
        if (one_in(3)) rules.accel = fixeds(scale / 16);
        if (one_in(3)) rules.thrust = fixed(scale / 16);
        if (one_in(4)) rules.keep = one_in(8) ? fixed(2) : Fixed::ratio(90 + below(15), 100);
        if (one_in(5)) rules.min_speed = fixed(scale);
        if (one_in(4)) rules.max_speed = fixed(2 * i64{scale});
        if (one_in(3)) rules.turn = angle();
        if (one_in(4)) rules.seek = angle();
        rules.goal = below(4);
        if (one_in(8)) rules.delay = below(4);
        if (one_in(2)) rules.bounces = count(4);
        if (one_in(4)) rules.vel = fixeds(scale);
        if (one_in(4)) rules.heading = vec(3);
        if (one_in(4)) rules.axis = vec<3>(3);
        return rules;
    }

    Target<N> target() {
        Target<N> target{.box = box()};
        if (one_in(4)) target.box.max = target.box.min;
        if (one_in(2)) target.radius = length();
        if (one_in(3)) target.moved = offset();
        if (one_in(3)) target.layers = below(256);
        if (one_in(2)) target.key = below(4);
        target.role = static_cast<Role>(below(3));
        return target;
    }

    Fire fire() {
        const Pattern patterns[] = {Single{}, Fan{below(8), angle()}, Ring{below(40)}, Spiral{below(5), angle()},
                                    Crown{below(6), angle()}};
        Fire fire{.pattern = patterns[below(5)], .rate = {1 + below(3), below(12)}};
        if (one_in(3)) fire.burst = Burst{below(4), below(3), below(5)};
        if (one_in(4)) fire.windup = below(4);
        fire.speed = speed();
        if (one_in(3)) fire.spread = angle();
        if (one_in(3)) fire.muzzle = length();
        if (one_in(4)) fire.stack = {below(4), length()};
        return fire;
    }

    auto aim() {
        const Vec<N> at = point();
        const Vec<N> vel = vec(size_ / 32);
        if constexpr (N == 2) {
            return one_in(2) ? Aim2::at(at, vel) : Aim2::angle(angle());
        } else {
            const Vec<3> up = vec(3);
            return one_in(2) ? Aim3::at(at, vel, up) : Aim3::basis(at, up);
        }
    }

    template <class Item>
    std::vector<Item> list(u32 most, Item (Dice::*draw)()) {
        std::vector<Item> all(below(most + 1));
        for (Item& item : all) item = (this->*draw)();
        return all;
    }

private:
    Rng rng_;
    i32 size_;
    bool extreme_;
};

}  // namespace test::pinned
