// The parts of a World, and the order of its tick:
//
// 1. Each shot takes the pace of the world and of its zones.
// 2. Patterns follow their bodies, and fire.
// 3. Seekers choose their goals, and the pool steps.
// 4. Strikes and clashes are settled together, and the patterns hear of theirs.
//
// It arranges the parts, and has no rule of theirs.
#pragma once

#include "../../world/settings.hpp"
#include "event_log.hpp"
#include "patterns.hpp"
#include "zones.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Any shot works with these. A reflected beam keeps its bends where a trail would be, and a longer trail widens that.
inline constexpr Options world_options{.motion = true, .fly_in = true, .trail = 16, .beams = true, .ages = true};

/// The state of a world that none of its parts holds, but for its looks.
template <std::size_t N>
struct WorldBasics {
    Span<N> bounds{};
    std::optional<Span<N>> field{};
    i32 scale = 256;
    ClashLayers clash{};
    Rng rng{};
    Fixed pace{1};
    Fixed lead{};  ///< How far into the coming tick the next of the world's own begins: from 0, and below 1.
    u64 ticks = 0;
    u32 played = 0;  ///< The key of the last pattern.
    // What the next tick has to report.
    u32 refused = 0;
    std::vector<ShotEvent<N>> cancelled{};
    std::vector<BodyId> departed{};
};

/// A game's answer to a strike that is pending.
template <std::size_t N>
using Answerer = FunctionRef<Answer<N>(const StrikeEvent<N>&)>;

template <std::size_t N>
class WorldState {
public:
    SALVO_COLD explicit WorldState(const WorldSettings<N>& settings);
    SALVO_COLD WorldState(const WorldState& other);
    WorldState& operator=(const WorldState& other);
    SALVO_COLD WorldState(WorldState&& other) noexcept;
    SALVO_COLD WorldState& operator=(WorldState&& other) noexcept;
    SALVO_COLD ~WorldState();

    [[nodiscard]] PoolState<N>& pool() noexcept { return PoolAccess<N>::state(shots); }
    [[nodiscard]] const PoolState<N>& pool() const noexcept { return PoolAccess<N>::state(shots); }
    /// Whether a tick is waiting on the game's answer.
    [[nodiscard]] bool in_tick() noexcept { return PoolAccess<N>::collider(shots).busy(); }

    /// Call it once the parts have been made or loaded.
    void finish_load() noexcept {
        pool().code().in_world = true;
        pool().pack();
        may_be_paced_ = true;
    }

    [[nodiscard]] u32 ticks_due() const noexcept { return static_cast<u32>(-(basics.lead - basics.pace).floor()); }
    /// At a pace of 1, its own ticks begin with the game's again.
    void set_pace(Fixed pace) noexcept {
        basics.pace = stored_pace(pace);
        if (pace == Fixed{1}) basics.lead = {};
    }
    void reserve_events(u32 count) { log_.reserve(count); }

    /// Notes the end of a shot that the game is about to free.
    void note_cancel(u32 slot) { basics.cancelled.push_back(event_of(pool(), slot)); }

    Events<N> tick(Answerer<N> answer);

    /// The bodies, ready for a query.
    [[nodiscard]] const Bodies<N>& indexed_bodies() const {
        bodies.index().refresh(true);
        return bodies;
    }
    u32 cast(Shot<N> shot, Answerer<N> answer, FunctionRef<void(const StrikeEvent<N>&)> take) const;

    // What is only for 2D is a template, since Clang 14 ignores a `requires` when it instantiates a whole class.

    template <class = void>
    [[nodiscard]] SharedSettings shared_settings() const noexcept {
        const u32 most = static_cast<u32>(lesser<u64>(u64{4} * shots.capacity() + 65'536, Limits{}.capacity));
        return {basics.scale, basics.field.value_or(basics.bounds), lesser(shots.capacity() + 1024, most), most};
    }

    template <class = void>
    SALVO_COLD Result<PatternId> play(KnownProgram& program, std::string_view name, Vec<2> origin,
                                      const PlaySettings& settings, std::span<const script::Argument> arguments);
    /// `player` is one of the new program, with no room.
    template <class = void>
    SALVO_COLD Result<void> reload(u64 old_identity, u64 identity, std::unique_ptr<HostedPlayer> player);

    WorldBasics<N> basics;
    std::vector<std::string> looks;
    Shots<N> shots;
    Bodies<N> bodies;
    Patterns patterns;  ///< It stays empty in 3D.

private:
    /// Readies the world for the shots of a program that is about to play.
    void adopt(KnownProgram& program) {
        pool().allow_trail(program.player->longest_trail());
        program.find_tags(looks);
    }

    void play_patterns();
    void step();
    void settle(Answerer<N> answer);

    void report_cancelled() {
        for (const ShotEvent<N>& shot : basics.cancelled) log_.endings.push({shot, Cause::cancelled});
        basics.cancelled.clear();
        for (const BodyId body : basics.departed) log_.departed.push(body);
        basics.departed.clear();
    }

    /// Has bodies follow the emitters that they were given to, and removes those whose emitters have ended.
    template <class = void>
    SALVO_NOINLINE void follow_emitters(std::span<const Escort> escorts) {
        for (const auto& [body, pos, jumped] : escorts) {
            if (!bodies.has(body)) continue;
            if (pos) {
                jumped ? bodies.teleport(bodies.head_of(body), *pos) : bodies.move(&body, &*pos, 1);
                continue;
            }
            patterns.catch_up_with(body, bodies);
            bodies.remove(bodies.head_of(body));
            basics.departed.push_back(body);
        }
    }

    [[nodiscard]] bool is_paced() const noexcept { return basics.pace != Fixed{1} || !bodies.zones().empty(); }
    void set_paces();

    /// A shot that a pattern has fired in this tick, and the time that is left for it.
    struct Newborn {
        ShotId id;
        Fixed time;
    };

    // These are not state.
    EventLog<N> log_;
    Zones<N> zones_;
    Scratch<Newborn> newborn_;
    bool may_be_paced_ = false;  ///< If not, every shot has the pace of its surroundings at 1.
};

template <std::size_t N>
WorldState<N>::WorldState(const WorldSettings<N>& settings)
    : basics{settings.bounds, settings.field, settings.scale, settings.clash, Rng(settings.seed)},
      looks(settings.looks), shots(settings.capacity, world_options) {
    finish_load();
}

template <std::size_t N>
WorldState<N>::WorldState(const WorldState& other) = default;
template <std::size_t N>
WorldState<N>::WorldState(WorldState&& other) noexcept = default;
template <std::size_t N>
WorldState<N>& WorldState<N>::operator=(WorldState&& other) noexcept = default;
template <std::size_t N>
WorldState<N>::~WorldState() = default;

/// Its lists of events stay as they are.
template <std::size_t N>
WorldState<N>& WorldState<N>::operator=(const WorldState& other) {
    if (this == &other) return *this;
    basics = other.basics;
    looks = other.looks;
    shots = other.shots;
    bodies = other.bodies;
    patterns = other.patterns;
    may_be_paced_ = other.may_be_paced_;
    return *this;
}

template <std::size_t N>
template <class>
Result<PatternId> WorldState<N>::play(KnownProgram& program, std::string_view name, Vec<2> origin,
                                      const PlaySettings& settings, std::span<const script::Argument> arguments) {
    if (basics.played == UINT32_MAX) return Error{"a world plays under 2^32 patterns"};
    const bool is_first = program.plays.empty();
    if (is_first) program.player->reset(shared_settings().least_scripts);
    Play play{.id = {basics.played + 1}, .settings = settings, .place = origin};
    Patterns::mount(play, bodies);
    if (const Result<void> started = program.player->start(play, name, shared_settings(), arguments); !started)
        return started.error();
    if (is_first) {
        program.name = program.given_name.empty() ? std::string(name) : program.given_name;
        adopt(program);
    }
    program.plays.push_back(play);
    return PatternId{++basics.played};
}

template <std::size_t N>
template <class>
Result<void> WorldState<N>::reload(u64 old_identity, u64 identity, std::unique_ptr<HostedPlayer> player) {
    KnownProgram& fresh = patterns.add(identity, [&] { return player->blank(); });
    const KnownProgram* const named = patterns.find(old_identity);
    if (named == nullptr) return {};

    // A rollback may have brought back an earlier version than the one that the game holds.
    KnownProgram* old = nullptr;
    for (KnownProgram& program : patterns.programs) {
        if (program.plays.empty() || program.family != named->family) continue;
        if (old != nullptr) return Error{"the world is playing two versions of that file"};
        old = &program;
    }
    if (old != nullptr && old != &fresh && !fresh.plays.empty())
        return Error{"the world is playing that new program already"};
    const auto join_family = [&] {
        fresh.family = named->family;
        if (fresh.given_name.empty()) fresh.given_name = named->given_name;
    };
    if (old == nullptr) {
        join_family();
        return {};
    }

    std::vector<Play> plays = old->plays;
    const auto cancel = [&](u32 slot) { note_cancel(slot); };
    if (Result<void> result =
            player->take_over(*old->player, plays, shots, shared_settings(), FunctionRef<void(u32)>(&cancel));
        !result)
        return result;
    std::erase_if(plays, [&](const Play& play) { return !player->holds(play); });
    Scratch<Escort> ended;
    old->player->list_escorts(ended);
    for (Escort& escort : ended.all()) escort.pos.reset();
    follow_emitters(ended.all());
    // The old program stays known, for older saves, but needs no room.
    old->plays.clear();
    old->player->reset(0);
    join_family();
    fresh.player->copy_from(*player);
    fresh.name = old->name;
    fresh.plays = std::move(plays);
    adopt(fresh);
    return {};
}

template <std::size_t N>
Events<N> WorldState<N>::tick(Answerer<N> answer) {
    log_.clear();
    report_cancelled();
    bodies.index().refresh(false);
    newborn_.clear();
    if (std::exchange(may_be_paced_, is_paced()) || is_paced()) set_paces();
    play_patterns();
    Homing<N>(pool(), bodies).play([&](u32 slot, Cause cause) {
        log_.endings.push({event_of(pool(), slot), cause});
        pool().kill(slot, pool().columns().pos(slot), false);
    });
    step();
    settle(answer);
    report_cancelled();
    bodies.end_tick();
    ++basics.ticks;

    Events<N> events = log_.events();
    events.sent_signals = patterns.news.sent_signals.all();
    events.overruns = patterns.news.overruns.all();
    events.refused = std::exchange(basics.refused, 0) + patterns.news.refused;
    return events;
}

template <std::size_t N>
void WorldState<N>::set_paces() {
    zones_.find(bodies);
    pool().ids().live().each([&](u32 slot) { zones_.set_pace(pool(), bodies, slot, basics.pace); });
    for (const Newborn& newborn : newborn_.all())
        if (shots.contains(newborn.id)) zones_.set_pace(pool(), bodies, newborn.id.index, newborn.time);
}

template <std::size_t N>
void WorldState<N>::play_patterns() {
    [[maybe_unused]] const u32 turns = ticks_due();
    [[maybe_unused]] const Fixed lead = std::exchange(basics.lead, basics.lead + Fixed{turns} - basics.pace);
    patterns.news.clear();
    if constexpr (N == 2) {
        if (patterns.programs.empty()) return;
        const auto vanishing = [&](u32 slot) { log_.endings.push({event_of(pool(), slot), Cause::vanished}); };
        const auto fired = [&](u32 slot, Fixed late) {
            newborn_.push({pool().ids().id(slot), clamped(basics.pace - late, Fixed{}, basics.pace)});
            zones_.set_pace(pool(), bodies, slot, newborn_.all().back().time);
        };
        const auto place_of = [&](BodyId body) {
            return bodies.has(body) ? std::optional(bodies.middle(bodies.head_of(body))) : std::nullopt;
        };
        const Host host{{},
                        {},
                        decltype(Host::place_of)(&place_of),
                        decltype(Host::vanishing)(&vanishing),
                        is_paced() ? decltype(Host::fired)(&fired) : decltype(Host::fired)()};
        patterns.play({shots, basics.rng, host, shared_settings(), turns, lead, patterns.news, basics.pace}, bodies);
        if (patterns.news.escorts.size() != 0) {
            follow_emitters(patterns.news.escorts.all());
            bodies.index().refresh(false);
        }
        pool().news().read();  // in case no player has
        // A script may have sent a shot toward a zone.
        if (!bodies.zones().empty()) set_paces();
    }
}

template <std::size_t N>
void WorldState<N>::step() {
    for (const Ended<N>& ended : shots.step(basics.bounds, bodies.scene)) {
        log_.endings.push(
            {event_of(pool(), ended.id, ended.pos, ended.vel), ended.end == End::left ? Cause::left : Cause::expired});
    }
    for (const ShotId id : shots.alarms()) log_.alarms.push(event_of(pool(), id.index));
}

template <std::size_t N>
void WorldState<N>::settle(Answerer<N> answer) {
    const SceneState<N>& scene = bodies.targets();
    const auto shot_of = [&](const Strike<N>& strike) {
        return event_of(pool(), strike.shot, strike.contact, strike.vel);
    };
    StrikeEvent<N> pending;
    const auto ask = [&](const Strike<N>& strike) {
        // An earlier answer may have removed the body, or broken the tile.
        if (strike.target != scene.terrain_index() && scene[strike.target].layers == 0) return Answer<N>::pass();
        return answer(pending = event_of(shot_of(strike), strike, bodies));
    };
    const auto took = [&](const Strike<N>& strike) {
        if (!answer) return log_.add(pool(), event_of(shot_of(strike), strike, bodies), strike);
        // What it struck is reported as the answer found it.
        static_cast<ShotEvent<N>&>(pending) = shot_of(strike);
        pending.gone = strike.gone;
        log_.add(pool(), pending, strike);
    };
    const auto clashed = [&](const ShotClash<N>& clash) { log_.add(pool(), clash); };
    StrikeFilter<N> filter{{}, true, FunctionRef<void(const Strike<N>&)>(&took)};
    if (answer) filter.accept = decltype(filter.accept)(&ask);

    bodies.begin_strikes();
    PoolAccess<N>::collider(shots).settle({pool(), basics.clash.layers}, {pool(), basics.clash.other_layers}, scene,
                                          filter, FunctionRef<void(const ShotClash<N>&)>(&clashed));
    log_.sort_strikes();
    if constexpr (N == 2)
        if (!patterns.programs.empty()) patterns.hear(log_.for_patterns());
}

template <std::size_t N>
u32 WorldState<N>::cast(Shot<N> shot, Answerer<N> answer, FunctionRef<void(const StrikeEvent<N>&)> take) const {
    shot.once = true;
    const auto event = [&](const Strike<N>& strike) {
        return event_of<N>(
            {{}, shot.data, {shot.owner.value_or(0)}, {shot.pattern}, shot.tag, 0, strike.contact, strike.vel}, strike,
            bodies);
    };
    const auto ask = [&](const Strike<N>& strike) { return answer(event(strike)); };
    const auto give = [&](const Strike<N>& strike) { take(event(strike)); };
    StrikeFilter<N> filter{{}, true};
    if (answer) filter.accept = decltype(filter.accept)(&ask);
    const typename SceneState<N>::Pause still(indexed_bodies().targets());
    return cast_shot(shot, std::as_const(bodies.targets()), filter, FunctionRef<void(const Strike<N>&)>(&give));
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class WorldState<2>;
SALVO_INSTANTIATE template class WorldState<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
