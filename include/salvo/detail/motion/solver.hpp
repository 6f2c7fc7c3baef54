// Flies a motion outside any pool: to list its path, or to find the aim that meets a target.
#pragma once

#include "../../lob.hpp"
#include "rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
std::span<Vec<N>> trace(const Shot<N>& shot, const Motion<N>& motion, std::span<Vec<N>> out,
                        std::span<const Vec<N>> points) noexcept {
    const MotionRules<N> rules = MotionRules<N>::of(lasting_part(motion));
    MotionState<N> state = MotionState<N>::straight(shot.pos, shot.vel);
    state.adopt(motion, {}, false, rules.steered);
    if (shot.life) out = out.first(lesser<std::size_t>(out.size(), *shot.life));
    const Goals<N> goals{points};
    for (Vec<N>& place : out) {
        const i32 reach = rules.given.reach;
        rules.advance(state, reach != 0 ? goals.nearest({0, reach, whole(state.pos)}) : goals.at(motion.goal));
        place = whole(state.pos);
    }
    return out;
}

/// It fires trial shots by the same rule as a step, and turns the aim by Newton's method until the miss is gone.
template <std::size_t N>
class AimSolver {
public:
    AimSolver(Vec<N> from, Vec<N> target, Vec<N> target_vel, i32 speed, const Motion<N>& motion) noexcept
        : rules_(MotionRules<N>::of(lasting_part(motion))), from_(fine(from)), target_vel_(fine(target_vel)),
          target_(plus(fine(target), target_vel_, motion.delay)), speed_(speed * fine_one), delay_(motion.delay) {}

    [[nodiscard]] std::optional<Lob<N>> solve(Loft loft) const noexcept;

private:
    static constexpr u32 most_moves = 16'384, most_rounds = 24;
    static constexpr i64 close_enough = fine_one / 256, farthest_miss = fine_one / 4;
    static constexpr int nudge_bits = 16;  ///< Slopes are measured by a turn of 2^-16 radians.

    /// A flight, at the moment when it first stops nearing the target, or is below that and falling away.
    struct Trial {
        Fine<N> aim, miss;
        u32 moves;
        Fixed distance;
    };

    [[nodiscard]] MotionState<N> launch(const Fine<N>& aim) const noexcept {
        MotionState<N> state{from_, {}, {}};
        rules_.set_velocity(state, plus(along(aim, speed_), fine(rules_.given.drift)), aim);
        return state;
    }

    /// With `falling`, it ignores the part of the flight that goes against `accel`.
    [[nodiscard]] Trial fly(const Fine<N>& aim, bool falling) const noexcept {
        // Halved, so that a sum of three products fits.
        const auto opposed = [](const Fine<N>& a, const Fine<N>& b) {
            return dot(make_axes<N>([&](std::size_t k) { return a[k] >> 1; }), b).negative();
        };
        const Fine<N> accel = plus({}, raw(rules_.given.accel)), upward = Fine<N>{} - accel;
        MotionState<N> state = launch(aim);
        Fine<N> target = target_, miss = plus(state.pos, target, -1);
        u32 moves = 0;
        for (bool nearing = false; moves < most_moves;) {
            ++moves;
            rules_.advance(state, std::nullopt);
            target = plus(target, target_vel_);
            const Fine<N> before = std::exchange(miss, plus(state.pos, target, -1)), step = plus(miss, before, -1);
            if (falling && opposed(state.vel, accel)) continue;
            nearing |= opposed(before, step);
            if (opposed(miss, step) || (!nearing && !(opposed(upward, miss) && opposed(upward, step)))) continue;
            const Fine<N> way = heading_of(step);
            miss = plus(before, along(way, lesser(component(before, way), Fixed{}).raw()), -1);
            break;
        }
        return {aim, miss, moves, length_of(miss)};
    }

    /// Headings at right angles to the aim and to each other.
    [[nodiscard]] static std::array<Fine<N>, N - 1> sides_of(const Fine<N>& aim) noexcept {
        if constexpr (N == 2) {
            return {Fine<2>{-aim[1], aim[0]}};
        } else {
            const Frame frame = Frame::along(widened<I128, 3>(aim), {});
            return {heading_of(frame.side), heading_of(frame.up)};
        }
    }

    /// The turn of the aim, as an offset to it, that would leave the least miss if the miss changed in proportion.
    [[nodiscard]] Fine<N> correction(const Trial& trial, bool falling) const noexcept {
        const std::array<Fine<N>, N - 1> sides = sides_of(trial.aim);
        std::array<Fine<N>, N - 1> slopes;
        for (std::size_t i = 0; i < N - 1; ++i) {
            const Fine<N> nudged = heading_of(trial.aim + along(sides[i], heading_one >> nudge_bits));
            slopes[i] = plus(fly(nudged, falling).miss, trial.miss, -1);
        }
        // Least squares, by making the second slope perpendicular to the first. The answers are in nudges.
        const Fine<N> first = heading_of(slopes[0]);
        std::array<Fixed, N - 1> nudges{};
        Fine<N> miss = trial.miss;
        if constexpr (N == 3) {
            const Fine<N> second = without(slopes[1], first);
            nudges[1] = -component(miss, heading_of(second)) / length_of(second);
            miss = plus(miss, times(slopes[1], nudges[1]));
        }
        nudges[0] = -component(miss, first) / length_of(slopes[0]);

        Fixed largest{1 << (nudge_bits - 1)};  // half a radian, past which slopes say little
        for (const Fixed count : nudges) largest = greater(largest, greater(count, -count));
        Fine<N> turn;
        for (std::size_t i = 0; i < N - 1; ++i)
            turn = turn + along(sides[i], (nudges[i] / largest).raw() * (i64{1} << (heading_bits - 33)));
        return turn;
    }

    [[nodiscard]] std::optional<Lob<N>> search(const Fine<N>& start, bool falling) const noexcept {
        Trial best = fly(heading_of(start), falling);
        for (u32 round = 0; round < most_rounds && best.distance.raw() > close_enough; ++round) {
            Fine<N> turn = correction(best, falling);
            Trial next = fly(heading_of(best.aim + turn), falling);
            for (int tries = 0; tries < 6 && next.distance >= best.distance; ++tries) {
                for (i64& part : turn.on) part /= 3;
                next = fly(heading_of(best.aim + turn), falling);
            }
            if (next.distance >= best.distance) break;
            best = next;
        }
        if (best.distance.raw() > farthest_miss || best.moves > UINT32_MAX - delay_) return std::nullopt;
        return Lob<N>{as_fixed(rules_.velocity(launch(best.aim))), best.moves + delay_};
    }

    MotionRules<N> rules_;
    Fine<N> from_, target_vel_;
    Fine<N> target_;  ///< Where it is when the delay ends.
    i64 speed_;
    u32 delay_;
};

/// The low arc is sought from a straight aim, and the high one from nearly overhead. Each is the other's fallback.
template <std::size_t N>
std::optional<Lob<N>> AimSolver<N>::solve(Loft loft) const noexcept {
    const Fine<N> at_target = heading_of(plus(target_, from_, -1));
    if (is_zero(raw(rules_.given.accel))) return search(at_target, false);
    const Fine<N> up = Fine<N>{} - heading_of(raw(rules_.given.accel));
    const Fine<N> overhead = up + along(at_target, heading_one / 16);
    std::optional<Lob<N>> found = loft == Loft::high ? search(overhead, true) : search(at_target, false);
    if (!found) found = search(loft == Loft::high ? overhead : up + at_target, false);
    if (!found) found = loft == Loft::high ? search(at_target, false) : search(overhead, true);
    return found;
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class AimSolver<2>;
SALVO_INSTANTIATE template class AimSolver<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
