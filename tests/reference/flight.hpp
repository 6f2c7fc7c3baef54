// A shot that has a Motion, by the rules of docs/motion.md.
#pragma once

#include "speed.hpp"
#include "steering.hpp"

#include <salvo/aim.hpp>
#include <salvo/motion.hpp>

#include <optional>

namespace test::reference {

template <std::size_t N>
struct Goal {
    salvo::Vec<N> pos, moved;
    Fixed seeker_pace;
};

template <std::size_t N>
class Flight {
public:
    using Vec = salvo::Vec<N>;
    using Motion = salvo::Motion<N>;

    /// One with no rules yet.
    Flight(Vec pos, Vec vel) : pos_(widen(pos, fixed_one)) { hold(widen(vel, fixed_one), {heading_one}); }

    Vec pos() const { return rounded(pos_, fixed_bits); }
    Vec vel() const { return rounded(fine_vel(), fixed_bits); }
    const Vector<N>& fine_pos() const { return pos_; }
    Vector<N> fine_vel() const { return sum(vel_, drift()); }
    const Motion& rules() const { return rules_; }

    /// A delayed shot strikes nothing until its first move.
    bool harmless() const { return waited_ || rules_.delay != 0; }
    bool waited() const { return waited_; }

    Motion motion() const {
        Motion all = rules_;
        all.vel.emplace();
        for (std::size_t k = 0; k < N; ++k) (*all.vel)[k] = Fixed::from_raw(fine_vel()[k]);
        all.heading = rounded(heading(), heading_bits - 30);
        return all;
    }

    void set_pos(const Vector<N>& pos) { pos_ = pos; }
    void set_vel(const Vector<N>& vel) { hold(difference(vel, drift()), heading()); }
    void spend_bounce() {
        --rules_.bounces;
        spent_ |= rules_.bounces == 0 && !is_bouncy(rules_);
    }

    void shift(const Vector<N>& units) {
        for (std::size_t k = 0; k < N; ++k) pos_[k] = in_world(times(units[k], fixed_one) + pos_[k]);
    }

    /// Takes the velocity that a bounce gives.
    void redirect(const Vector<N>& vel) {
        if (vel == fine_vel()) return;
        const bool backward = held_as_speed() && speed_ < 0;
        set_vel(vel);
        if (!backward || is_zero(vel_)) return;
        for (i64& component : *heading_) component = -component;
        speed_ = -speed_;
    }

    void set_motion(Motion wanted) {
        if (wanted.bounces == 0 && is_bouncy(wanted) && !is_bouncy(rules_) && !spent_) wanted.bounces = UINT32_MAX;
        Vector<N> vel = wanted.vel ? raw(*wanted.vel) : fine_vel();
        if (vel == fine_vel() && wanted.drift == rules_.drift)
            vel = vel_;
        else if (wanted.drift != Vec{})
            vel = difference(vel, widen(wanted.drift, fixed_one));
        // Writing back the heading that `motion` gave must not cost the real one its last bits.
        const bool aimed = wanted.heading != Vec{} && wanted.heading != motion().heading;
        const Vector<N> if_still = aimed ? heading_along(widen(wanted.heading)) : heading();
        const bool was_held_as_speed = held_as_speed();

        rules_ = wanted;
        rules_.keep = std::max(rules_.keep, Fixed{});
        rules_.seek = std::max(rules_.seek, 0);
        if (rules_.max_speed) rules_.max_speed = std::max(*rules_.max_speed, Fixed{});
        if (rules_.restitution) rules_.restitution = std::clamp(*rules_.restitution, Fixed{}, Fixed{1});
        rules_.friction = std::max(rules_.friction, Fixed{});
        rules_.drag = std::max(rules_.drag, Fixed{});
        rules_.reach = std::max(rules_.reach, 0);
        if (rules_.turn != 0) turn_ = turn_matrix<N>(rules_.turn, rules_.axis);

        const bool flies_on = was_held_as_speed && held_as_speed() && vel == vel_ && !is_zero(vel);
        if (!flies_on) hold(vel, if_still);
    }

    /// Spends the coming move on the delay, if there is one.
    void wait() {
        waited_ = rules_.delay != 0;
        if (waited_) --rules_.delay;
    }

    /// The part of any other move that lies between two times.
    void move(const std::optional<Goal<N>>& goal, Fixed from, Fixed to) {
        if (from == Fixed{} && held_as_speed())
            change_speed_and_heading(goal);
        else if (from == Fixed{})
            change_velocity(goal);
        Vector<N> way{};
        for (std::size_t k = 0; k < N; ++k) way[k] = multiplied(fine_vel(), to)[k] - multiplied(fine_vel(), from)[k];
        if (goal && rules_.attached && rules_.turn != 0) {
            const salvo::Angle done = (to * rules_.turn).round();
            const Vector<N> center = widen(goal->pos, fixed_one);
            const Vector<N> arm =
                turned(turn_matrix<N>(done - (from * rules_.turn).round(), rules_.axis), difference(pos_, center));
            for (std::size_t k = 0; k < N; ++k) pos_[k] = in_world(Int128(center[k]) + arm[k]);
            if (to - from != Fixed{1}) way = turned(turn_matrix<N>(done - rules_.turn, rules_.axis), way);
        }
        for (std::size_t k = 0; k < N; ++k) pos_[k] = in_world(Int128(pos_[k]) + way[k]);
    }

private:
    static bool is_bouncy(const Motion& rules) { return rules.restitution || rules.edge == salvo::EdgeRule::bounce; }

    Vector<N> drift() const { return widen(rules_.drift, fixed_one); }

    bool has_limit() const { return rules_.max_speed || rules_.min_speed > Fixed{}; }

    bool held_as_speed() const {
        if (rules_.accel != std::array<Fixed, N>{} || rules_.pull != Fixed{}) return false;
        return rules_.seek != 0 || rules_.turn != 0 || rules_.thrust != Fixed{} || rules_.keep != Fixed{1} ||
               has_limit() || rules_.drag != Fixed{};
    }

    Vector<N> heading() const { return heading_ ? *heading_ : heading_along(vel_); }

    /// Takes a new velocity, in the form that the rules call for.
    void hold(const Vector<N>& vel, const Vector<N>& heading_if_still) {
        for (std::size_t k = 0; k < N; ++k) vel_[k] = within_top_speed(vel[k]);
        heading_.reset();
        if (is_zero(vel_)) heading_ = heading_if_still;
        if (!held_as_speed()) return;
        heading_ = heading();
        speed_ = within_top_speed(unscaled(dot(vel_, *heading_)));
    }

    Vector<N> after_seek(const Vector<N>& way, const std::optional<Goal<N>>& goal) const {
        if (rules_.seek == 0 || !goal) return way;
        const Fixed speed = held_as_speed() ? Fixed::from_raw(std::abs(speed_)) : speed_of(vel_);
        const Vec flees = (rules_.attached ? Vec{} : goal->moved) - rules_.drift * goal->seeker_pace;
        Vec aim = goal->pos;
        const auto time = salvo::intercept(pos(), aim - flees, flees, (speed * goal->seeker_pace).round());
        if (time && rules_.lead)
            for (std::size_t k = 0; k < N; ++k)
                aim[k] = saturated(i64{aim[k]} + ((*time - Fixed{1}) * flees[k]).round());
        if (aim == pos()) return way;
        const salvo::Angle needed = (speed / speed_of(widen(aim - pos(), fixed_one)) * 120'000).round();
        return turned_toward(way, std::max(rules_.seek, rules_.arrive ? needed : 0), pos(), aim);
    }

    Fixed share_after_drag(Fixed speed) const { return Fixed{1} / (Fixed{1} + rules_.drag * speed); }

    static Vector<N> turned(const std::array<Vector<N>, N>& matrix, const Vector<N>& v) {
        Vector<N> result{};
        for (std::size_t k = 0; k < N; ++k) result[k] = within_top_speed(unscaled(dot(matrix[k], v)));
        return result;
    }

    Vector<N> after_turn(const Vector<N>& v) const { return rules_.turn == 0 ? v : turned(turn_, v); }

    i64 after_thrust(Int128 speed) const { return within_top_speed(speed + rules_.thrust.raw()); }
    i64 after_keep(i64 speed) const {
        return within_top_speed(shift_half_up(times(speed, rules_.keep.raw()), fixed_bits));
    }
    i64 max_speed() const { return rules_.max_speed ? within_top_speed(rules_.max_speed->raw()) : top_speed; }

    void change_speed_and_heading(const std::optional<Goal<N>>& goal) {
        heading_ = after_turn(after_seek(*heading_, goal));
        speed_ = after_keep(after_thrust(speed_));
        speed_ = (Fixed::from_raw(speed_) * share_after_drag(Fixed::from_raw(std::abs(speed_)))).raw();
        speed_ = std::max(speed_, rules_.min_speed.raw());
        speed_ = std::clamp(speed_, -max_speed(), max_speed());
        vel_ = scaled(*heading_, speed_);
    }

    void change_velocity(const std::optional<Goal<N>>& goal) {
        Vector<N> last_way = vel_;  // what it goes on pointing along, should it stop
        if (rules_.seek != 0 || rules_.thrust != Fixed{} || is_zero(vel_)) {
            const Vector<N> way = heading();
            const i64 speed = std::max<i64>(after_thrust(unscaled(dot(vel_, way))), 0);
            last_way = after_turn(after_seek(way, goal));
            vel_ = scaled(last_way, speed);
        } else {
            vel_ = after_turn(vel_);
            if (!is_zero(vel_)) last_way = vel_;
        }

        for (i64& component : vel_) component = after_keep(component);
        vel_ = sum(multiplied(vel_, share_after_drag(speed_of(vel_))), raw(rules_.accel));
        if (goal && goal->pos != pos()) {
            Vector<N> offset{};
            for (std::size_t k = 0; k < N; ++k) offset[k] = i64{goal->pos[k]} - pos()[k];
            vel_ = sum(vel_, scaled(heading_along(offset), rules_.pull.raw()));
        }
        if (!is_zero(vel_)) last_way = vel_;

        if (has_limit()) {
            // Three squares can pass 2^127, so they are compared without a sign.
            using Square = salvo::detail::U128;
            const Square squared(dot(vel_, vel_));
            const i64 most = max_speed(), least = std::clamp<i64>(rules_.min_speed.raw(), 0, most);
            if (squared < Square(times(least, least))) vel_ = scaled(heading_along(last_way), least);
            if (squared > Square(times(most, most))) vel_ = scaled(heading_along(last_way), most);
        }

        if (!is_zero(vel_))
            heading_.reset();
        else if (heading_ != last_way)
            heading_ = heading_along(last_way);
    }

    Motion rules_;
    std::array<Vector<N>, N> turn_{};
    Vector<N> pos_, vel_{};
    std::optional<Vector<N>> heading_;  ///< Nothing while it is held as a velocity that is not zero.
    i64 speed_ = 0;                     ///< Counts only while it is held as a speed.
    bool waited_ = false, spent_ = false;
};

}  // namespace test::reference
