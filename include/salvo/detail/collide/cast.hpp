// Finds a lone shot's strikes in order, with no memory but the stack.
#pragma once

#include "../core/parameters.hpp"
#include "narrow/touch.hpp"

#include <span>
#include <utility>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N, class Shape>
class Cast {
public:
    Cast(const Shot<N>& shot, std::span<const Shape> targets) noexcept
        : shot_(shot), targets_(targets),
          body_{shot.pos, shot.pos + shot.vel, make_vec<N>([&](std::size_t k) { return greater(shot.half[k], 0); }),
                greater(shot.radius, 0), shot.layers} {}

    template <class Out>
    u32 run(Out& out) {
        u32 strikes = 0;
        for (bool more = shot_.life != 0U; more; more = count_ == batch) {
            find_next();
            for (const Met<N>& met : std::span(found_, count_)) {
                const Target<N>& target = as_target(targets_[met.target]);
                const bool wall = target.role == Role::wall;
                if (!wall && shot_.once && target.key && key_came_before(met, *target.key)) continue;
                Strike<N> strike{.target = met.target, .pos = body_.to, .tag = shot_.tag};
                strike.gone = wall || (target.role != Role::sensor && shot_.pierce-- == 0);
                describe(strike, body_, wall && met.touch.corner ? across_seam(met) : met.touch, shot_.vel);
                put(out, strike), ++strikes;
                if (strike.gone) return strikes;
            }
        }
        return strikes;
    }

private:
    static constexpr std::size_t batch = 32;

    [[nodiscard]] std::optional<Met<N>> meet(u32 index) const noexcept {
        const std::optional<Touch<N>> met = touch(body_, as_target(targets_[index]));
        return met ? std::optional(Met<N>{index, *met}) : std::nullopt;
    }

    /// Replaces the batch with the one that follows it.
    void find_next() noexcept {
        const bool first = std::exchange(count_, 0) == 0;
        const Met<N> after = found_[batch - 1];
        for (u32 index = 0; index < targets_.size(); ++index) {
            const std::optional<Met<N>> met = meet(index);
            if (!met || !(first || after < *met) || (count_ == batch && found_[batch - 1] < *met)) continue;
            std::size_t at = count_ == batch ? batch - 1 : count_++;
            for (; at != 0 && *met < found_[at - 1]; --at) found_[at] = found_[at - 1];
            found_[at] = *met;
        }
    }

    [[nodiscard]] bool key_came_before(const Met<N>& met, u32 key) const noexcept {
        for (u32 index = 0; index < targets_.size(); ++index) {
            const Target<N>& target = as_target(targets_[index]);
            if (target.key != key || target.role == Role::wall) continue;
            if (const std::optional<Met<N>> other = meet(index); other && *other < met) return true;
        }
        return false;
    }

    /// The first wall's face that is met at the same time as this wall's corner, or else the corner.
    [[nodiscard]] Touch<N> across_seam(const Met<N>& corner) const noexcept {
        for (u32 index = 0; index < targets_.size(); ++index) {
            const std::optional<Met<N>> other =
                as_target(targets_[index]).role == Role::wall ? meet(index) : std::nullopt;
            if (other && other->touch.on_face() && !(corner.touch.time < other->touch.time)) return other->touch;
        }
        return corner.touch;
    }

    Shot<N> shot_;
    std::span<const Shape> targets_;
    Body<N> body_;
    Met<N> found_[batch]{};
    std::size_t count_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
