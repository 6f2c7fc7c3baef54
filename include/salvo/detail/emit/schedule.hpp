// When an emitter fires: charge, wind-up, burst, cooldown and reload.
#pragma once

#include "../../fire.hpp"
#include "../core/arithmetic.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Each setting is read when its countdown starts, so a changed Fire never disturbs one that is running.
struct Schedule {
    u32 charge = 0;
    Phase phase{};
    u32 spent = 0;      ///< The volleys fired from the magazine.
    u32 reloading = 0;  ///< The idle ticks until it is full again.

    /// One tick; gives the volleys due. Most ticks only gather charge, so only that part is inline.
    SALVO_INLINE constexpr u32 tick(const Fire& fire, bool trigger) noexcept {
        return (fire.magazine | reloading) != 0 ? tick_magazine(fire, trigger) : tick_attack(fire, trigger);
    }

    [[nodiscard]] constexpr u32 rounds(const Fire& fire) const noexcept {
        return fire.magazine - lesser(spent, fire.magazine);
    }

    /// Says whether a reload has begun.
    constexpr bool reload(const Fire& fire) noexcept {
        if (fire.magazine == 0 || spent == 0 || reloading != 0) return false;
        break_off(fire);
        reloading = fire.reload;
        if (reloading == 0) spent = 0;
        return true;
    }

    friend constexpr bool operator==(const Schedule&, const Schedule&) = default;

private:
    SALVO_NOINLINE constexpr u32 tick_magazine(const Fire& fire, bool trigger) noexcept {
        if (trigger && rounds(fire) == 0) reload(fire);
        if (reloading != 0) {
            tick_attack(fire, false);
            if (--reloading == 0) spent = 0;
            return 0;
        }
        const u32 due = lesser(tick_attack(fire, trigger), rounds(fire));
        spent += due;
        if (rounds(fire) == 0) break_off(fire);
        return due;
    }

    /// Drops a wind-up, or the rest of a burst.
    constexpr void break_off(const Fire& fire) noexcept {
        if (phase.kind == Phase::winding) phase = {};
        if (phase.kind == Phase::bursting) release(fire, 1);
    }

    SALVO_INLINE constexpr u32 tick_attack(const Fire& fire, bool trigger) noexcept {
        if (phase.kind != Phase::ready) return continue_attack(fire);
        const u32 cost = greater<u32>(fire.rate.cost, 1);
        const u64 raised = u64{charge} + fire.rate.charge;
        if (raised < cost) {
            charge = static_cast<u32>(raised);
            return 0;
        }
        if (!trigger) {
            charge = greater(charge, cost - 1);
            return 0;
        }
        charge = static_cast<u32>(lesser<u64>(raised, UINT32_MAX));
        return begin_attack(fire, cost);
    }

    SALVO_NOINLINE constexpr u32 begin_attack(const Fire& fire, u32 cost) noexcept {
        if (!fire.burst && fire.windup == 0) {
            const u32 due = charge / cost;
            charge %= cost;
            return due;
        }
        charge -= cost;
        if (fire.windup == 0) return release(fire, UINT32_MAX);
        phase = {.kind = Phase::winding, .left = fire.windup, .total = fire.windup};
        return 0;
    }

    SALVO_NOINLINE constexpr u32 continue_attack(const Fire& fire) noexcept {
        if (phase.kind == Phase::bursting) return --phase.wait > 0 ? 0 : release(fire, phase.left);
        if (--phase.left > 0) return 0;
        if (phase.kind == Phase::winding) return release(fire, UINT32_MAX);
        phase = {};
        return 0;
    }

    // Fires the next volley of a burst that has at most `left` to go.
    constexpr u32 release(const Fire& fire, u32 left) noexcept {
        const Burst burst = fire.burst ? *fire.burst : Burst{};
        left = clamped<u32>(burst.count, 1, left);
        if (burst.gap > 0 && left > 1) {
            phase = {.kind = Phase::bursting, .left = left - 1, .wait = burst.gap};
            return 1;
        }
        phase = {.kind = burst.cooldown > 0 ? Phase::cooling : Phase::ready, .left = burst.cooldown};
        return left;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
