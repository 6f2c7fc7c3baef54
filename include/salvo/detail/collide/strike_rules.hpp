// What a contact does to a shot. Every collide, resolve and cast goes through `offer`.
#pragma once

#include "../core/parameters.hpp"
#include "legs.hpp"

#include <concepts>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// An `accept` takes a shot's id and a target's index or, for a list of Target, the strike that is pending.
template <class Accept>
concept AcceptsIds = std::invocable<Accept, ShotId, u32>;
template <class Accept, std::size_t N>
concept AcceptsStrikes = AcceptsIds<Accept> || std::invocable<Accept, const Strike<N>&>;
template <class Accept>
concept AcceptsAll = std::same_as<std::remove_const_t<Accept>, Every>;

/// A game's `accept`, whatever its type. With none, every strike is accepted.
template <std::size_t N>
struct StrikeFilter {
    FunctionRef<Answer<N>(const Strike<N>&)> accept{};
    bool reads_whole_strike = false;  ///< If not, it is given only the shot and the target, which cost nothing to find.
    FunctionRef<void(const Strike<N>&)> took{};  ///< Hears of each strike before it changes the shot.
};

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Answer<N> answer_of(const auto& given) noexcept {
    if constexpr (std::same_as<decltype(given), const Answer<N>&>)
        return given;
    else
        return static_cast<bool>(given) ? Answer<N>{} : Answer<N>::pass();
}

template <class Accept, std::size_t N, class... Arguments>
concept Answers = std::predicate<Accept&, Arguments...> || std::is_invocable_r_v<Answer<N>, Accept&, Arguments...>;

/// Calls `work(StrikeFilter)`, and gives its result.
template <std::size_t N, class Accept, class Work>
SALVO_INLINE auto with_filter([[maybe_unused]] Accept& accept, Work work) {
    constexpr bool by_ids = Answers<Accept, N, ShotId, u32>;
    using Ask = decltype(StrikeFilter<N>::accept);
    if constexpr (AcceptsAll<Accept>) {
        return work(StrikeFilter<N>{});
    } else if constexpr (by_ids) {
        const auto ask = [&](const Strike<N>& strike) {
            return answer_of<N>(accept(ShotId{strike.shot}, u32{strike.target}));
        };
        return work(StrikeFilter<N>{Ask(&ask), false});
    } else if constexpr (Answers<Accept, N, const Strike<N>&>) {
        const auto ask = [&](const Strike<N>& strike) { return answer_of<N>(accept(strike)); };
        return work(StrikeFilter<N>{Ask(&ask), true});
    } else {
        static_assert(by_ids,
                      "salvo: accept must return a bool: true to strike, or false to pass through; or an Answer");
        return work(StrikeFilter<N>{});
    }
}

/// Offers one contact to the game and, if it strikes, fills in `strike` and spends the shot. Says whether it struck.
/// A shot that only rests on a wall is offered too, so that the game can let it through, but makes no strike.
///
/// `Striker` is the shot: one in a pool (pool_striker.hpp) or the lone one of a cast (cast.hpp). `AnyContact` is a
/// Contact or a BoxContact.
template <std::size_t N, class Striker, class AnyContact>
SALVO_INLINE bool offer(Striker& shot, const AnyContact& contact, const StrikeFilter<N>& filter, Strike<N>& strike) {
    const Role role = contact.role;
    const bool solid = is_solid(role);
    if (!shot.can_meet(contact) || (!solid && shot.remembers(contact))) return false;

    using Kind = typename Answer<N>::Kind;
    bool rests = solid && shot.only_rests(contact);
    Answer<N> answer;
    std::optional<Landing<N>> landing;
    const auto work_out = [&] {
        if (solid || answer.kind != Kind::usual || shot.ricochets(contact))
            landing = shot.landing(contact, rests, answer);
        shot.report(contact, landing, strike);
        strike.gone =
            !landing && (solid || answer.kind == Kind::stop || (role != Role::sensor && shot.pierce(contact) == 0));
    };
    strike = {contact.id, contact.target};
    if (filter.accept) {
        if (filter.reads_whole_strike) work_out();
        answer = filter.accept(strike);
        // The callback may change or remove the very shot that it is offered.
        if (answer.kind == Kind::pass || !shot.is_live(contact)) return false;
        rests &= answer.kind == Kind::usual;
        landing.reset();
    }
    work_out();
    const bool struck = !rests || strike.gone;
    if (struck && filter.took) filter.took(strike);

    if (strike.gone) {
        shot.end(strike);
    } else {
        if (!solid) shot.remember(contact);
        if (landing)
            shot.bounce(contact, *landing, rests, answer);
        else if (role != Role::sensor)
            shot.spend_pierce(contact);
    }
    return struck;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
