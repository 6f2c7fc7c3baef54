// Seeded inputs for property tests, from small crowded worlds to the ends of i32.
#pragma once

#include <salvo/motion.hpp>
#include <salvo/shot.hpp>
#include <salvo/sim/rng.hpp>
#include <salvo/target.hpp>

#include <vector>

namespace test {

using salvo::i32, salvo::i64, salvo::u32, salvo::u64;

/// Draws things of about one scale. A wild world mixes in every other scale, and the ends of the range. With
/// `weapons`, shots, motions and targets use owners, shields, pace and the like too.
template <std::size_t N>
class World {
public:
    World(u64 seed, i32 size, bool wild, bool weapons = false)
        : rng_(seed), size_(size), wild_(wild), weapons_(weapons) {}

    u32 below(u64 n) { return static_cast<u32>(rng_.below(n)); }
    bool one_in(u32 n) { return below(n) == 0; }

    i32 number(i64 reach) {
        if (wild_ && one_in(12)) {
            const i32 nudge = rng_.range(0, 3);
            if (one_in(2)) return one_in(2) ? INT32_MIN + nudge : INT32_MAX - nudge;
            reach = i64{1} << below(31);
        }
        return static_cast<i32>(static_cast<i64>(rng_.below(static_cast<u64>(2 * reach + 1))) - reach);
    }

    salvo::Vec<N> vec(i64 reach) {
        return salvo::detail::make_vec<N>([&](std::size_t) { return one_in(10) ? 0 : number(reach); });
    }
    salvo::Vec<N> point() { return vec(size_); }

    /// Now and then it is empty.
    salvo::Span<N> box(i32 fraction) {
        const salvo::Vec<N> corner = point();
        const i32 reach = part(fraction);
        return {corner, corner + vec(reach) + salvo::detail::make_vec<N>([&](std::size_t) { return reach; })};
    }

    std::vector<salvo::Span<N>> boxes(u32 count, i32 fraction) {
        std::vector<salvo::Span<N>> all;
        while (all.size() < count) all.push_back(box(fraction));
        return all;
    }

    salvo::Span<N> bounds() {
        if (wild_ && one_in(3)) return {salvo::detail::nowhere<N>.max, salvo::detail::nowhere<N>.min};
        if (wild_ && one_in(8)) return box(1);
        return salvo::Span<N>{}.grown(size_ - size_ / 8).grown(vec(size_ / 8));
    }

    salvo::Shot<N> shot(i32 fraction) {
        salvo::Shot<N> shot{.pos = point(), .vel = vec(part(fraction)), .half = vec(part(fraction))};
        if (!one_in(3)) shot.life = one_in(10) ? UINT32_MAX - below(2) : below(one_in(2) ? 4 : 100);
        shot.pierce = one_in(20) ? UINT32_MAX : below(3);
        shot.tag = below(1000);
        return shot;
    }

    /// One that may be round, layered, `once` and alarmed.
    salvo::Shot<N> fancy_shot(i32 fraction) {
        salvo::Shot<N> fancy = shot(fraction);
        if (one_in(3)) fancy.radius = number(part(fraction));
        if (one_in(3)) fancy.layers = below(16);
        if (one_in(4)) fancy.alarm = below(12);
        fancy.once = one_in(4);
        if (!weapons_) return fancy;
        if (one_in(3)) fancy.owner = below(4);
        if (one_in(3)) fancy.rehit = below(6);
        fancy.once |= fancy.rehit != 0 && !one_in(8);
        if (one_in(6)) fancy.muzzle = vec(part(fraction));
        if (one_in(4)) fancy.pace = pace();
        if (fancy.tag % 4 == 0) fancy.data = u64{fancy.tag} << 40;
        if (fancy.tag % 6 == 0) fancy.pattern = fancy.tag;
        return fancy;
    }

    salvo::Fixed pace() { return one_in(8) ? fixed(70) : one_in(3) ? fixed(1) : salvo::Fixed::ratio(below(9), 4); }

    std::vector<salvo::Target<N>> targets(u32 count, i32 fraction) {
        std::vector<salvo::Target<N>> all(count);
        const bool layered = one_in(2);
        for (salvo::Target<N>& target : all) {
            target.box = box(fraction);
            if (one_in(4)) target.box.max = target.box.min;
            if (one_in(2)) target.radius = number(part(fraction));
            if (one_in(3)) target.moved = vec(part(fraction));
            if (layered) target.layers = below(16);
            if (one_in(2)) target.key = below(4);
            target.role = static_cast<salvo::Role>(below(weapons_ ? 4 : 3));
        }
        return all;
    }

    salvo::Fixed fixed(i64 reach) {
        const salvo::Fixed whole{number(reach)};  // drawn first on every compiler
        return whole + salvo::Fixed::from_raw(one_in(4) ? 0 : rng_.range(INT32_MIN, INT32_MAX));
    }

    salvo::Motion<N> motion(i32 fraction) {
        const i32 speed = part(fraction);
        salvo::Motion<N> rules;
        if (one_in(3)) rules.accel = along_one_axis(fixed(speed / 16));
        if (one_in(3)) rules.thrust = fixed(speed / 16);
        if (one_in(3)) rules.keep = one_in(8) ? fixed(2) : salvo::Fixed::ratio(90 + below(15), 100);
        if (one_in(4)) rules.min_speed = fixed(speed);
        if (one_in(3)) rules.max_speed = fixed(2 * i64{speed});
        if (one_in(2)) rules.turn = number(one_in(4) ? 400'000 : 5'000);
        if (one_in(3)) {
            rules.seek = number(one_in(4) ? 400'000 : 20'000);
            rules.goal = below(4);
        }
        if (one_in(6)) rules.delay = below(4);
        if (one_in(2)) rules.bounces = below(4);
        if (one_in(4)) rules.vel = along_one_axis(one_in(3) ? salvo::Fixed{} : fixed(speed));
        if (one_in(4)) rules.heading = vec(3);
        if (one_in(4)) rules.axis = {one_in(2) ? 0 : number(3), 0, number(3)};
        if (weapons_) add_weapon_rules(rules, speed);
        return rules;
    }

private:
    void add_weapon_rules(salvo::Motion<N>& rules, i32 speed) {
        if (one_in(2)) {
            rules.restitution = one_in(3) ? salvo::Fixed{1} : one_in(8) ? fixed(1) : salvo::Fixed::ratio(below(10), 10);
            rules.bounces = below(20);
        }
        if (one_in(4)) rules.friction = fixed(0);
        if (one_in(3)) rules.edge = static_cast<salvo::EdgeRule>(below(3));
        if (one_in(8)) rules.drift = vec(speed / 4);
        if (one_in(6)) rules.drag = one_in(4) ? fixed(1) : fixed(0) / speed;
        if (one_in(6)) rules.pull = fixed(speed / 16);
        if (one_in(4)) rules.reach = number(size_);
        rules.arrive = one_in(3);
        rules.lead = one_in(3);
        rules.attached = one_in(8);
    }

    std::array<salvo::Fixed, N> along_one_axis(salvo::Fixed value) {
        std::array<salvo::Fixed, N> all{};
        all[below(N)] = value;
        return all;
    }

    i32 part(i32 fraction) const { return (size_ - 1) / fraction + 1; }

    salvo::Rng rng_;
    i32 size_;
    bool wild_, weapons_;
};

}  // namespace test
