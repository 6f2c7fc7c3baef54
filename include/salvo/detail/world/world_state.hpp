// The parts of a World, and the order of its tick:
//
// 1. Each shot takes the pace of the world and of its zones.
// 2. Patterns follow their bodies, and fire.
// 3. The bodies go into the history, late shots catch up, and regions look for shots.
// 4. Seekers choose their goals, and the pool steps.
// 5. Strikes and clashes are settled together, and the patterns hear of theirs.
//
// It arranges the parts, and has no rule of theirs.
#pragma once

#include "../../world/settings.hpp"
#include "event_log.hpp"
#include "optional_parts.hpp"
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
    void reserve_events(u32 count) { log.reserve(count); }

    /// Notes the end of a shot that the game is about to free.
    void note_cancel(u32 slot) { basics.cancelled.push_back(event_of(pool(), slot)); }

    /// Call it when the game changes a shot.
    void note_edit() noexcept {
        if constexpr (N == 3)
            if (parts.flat) parts.flat->edited = true;
    }

    /// Ends a shot within a tick.
    void end_shot(u32 slot, Cause cause) {
        log.endings.push({event_of(pool(), slot), cause});
        pool().kill(slot, pool().columns().pos(slot), false);
    }

    [[nodiscard]] bool is_paced() const noexcept { return basics.pace != Fixed{1} || !bodies.zones().empty(); }
    [[nodiscard]] u64 earliest_tick() const noexcept { return basics.ticks - lesser<u64>(parts.history, past.size()); }

    Events<N> tick(Answerer<N> answer);
    /// Calls `find(filter)` to find the strikes on `seen`, which are the bodies of `late` ticks ago, and logs them.
    void take_strikes(const Bodies<N>& seen, u32 late, Answerer<N> answer,
                      FunctionRef<void(const StrikeFilter<N>&)> find);

    /// The bodies, ready for a query.
    [[nodiscard]] const Bodies<N>& indexed_bodies() const {
        bodies.index().refresh(true);
        return bodies;
    }
    u32 cast(const Bodies<N>& seen, Shot<N> shot, Answerer<N> answer,
             FunctionRef<void(const StrikeEvent<N>&)> take) const;

    [[nodiscard]] SharedSettings shared_settings(const Play& play = {}) const noexcept {
        const u32 most = static_cast<u32>(lesser<u64>(u64{4} * shots.capacity() + 65'536, Limits{}.capacity));
        return {basics.scale, Patterns::frame_of<N>(play).flat_box(basics.field.value_or(basics.bounds)),
                lesser(shots.capacity() + 1024, most), most};
    }

    // These are templates, so that only a game with patterns compiles them.

    template <class = void>
    SALVO_COLD Result<PatternId> play(KnownProgram& program, std::string_view name, Vec<N> origin,
                                      const PlaySettings& settings, std::span<const script::Argument> arguments);
    /// `player` is one of the new program, with no room.
    template <class = void>
    SALVO_COLD Result<void> reload(u64 old_identity, u64 identity, std::unique_ptr<HostedPlayer> player);

    /// Has bodies follow the emitters that they were given to, and removes those whose emitters have ended.
    SALVO_NOINLINE void follow_emitters(std::span<const Escort> escorts, auto place_of) {
        for (const Escort& escort : escorts) {
            const BodyId body = escort.body;
            if (!bodies.has(body)) continue;
            if (escort.pos) {
                const Vec<N> to = place_of(escort);
                escort.jumped ? bodies.teleport(bodies.head_of(body), to) : bodies.move(&body, &to, 1);
                continue;
            }
            patterns.catch_up_with(body, bodies);
            bodies.remove(bodies.head_of(body));
            basics.departed.push_back(body);
        }
        if (!escorts.empty()) bodies.index().refresh(false);
    }

    WorldBasics<N> basics;
    std::vector<std::string> looks;
    Shots<N> shots;
    Bodies<N> bodies;
    Patterns patterns;
    OptionalParts<N> parts;
    /// The last `parts.history + 1` ticks, the latest last. Copies of the world share them.
    std::vector<std::shared_ptr<PastTick<N>>> past;
    WorldCode<N> code;

    // These are not state.
    EventLog<N> log;
    Zones<N> zones;
    Workspace crossing_space, past_space, late_space, region_space, plane_space;

private:
    /// The pool that patterns fire into.
    [[nodiscard]] Shots<2>& pattern_shots() noexcept {
        if constexpr (N == 2)
            return shots;
        else
            return parts.flat->shots;
    }

    /// Readies the world for the shots of a program that is about to play.
    template <class = void>
    void adopt(KnownProgram& program) {
        PoolAccess<2>::state(pattern_shots()).allow_trail(program.player->longest_trail());
        program.find_tags(looks);
    }

    void play_patterns();
    void record();
    void step();
    void settle(Answerer<N> answer);

    void report_cancelled() {
        for (const ShotEvent<N>& shot : basics.cancelled) log.endings.push({shot, Cause::cancelled});
        basics.cancelled.clear();
        for (const BodyId body : basics.departed) log.departed.push(body);
        basics.departed.clear();
    }

    void set_paces();

    /// A shot that a pattern has fired in this tick, and the time that is left for it.
    struct Newborn {
        ShotId id;
        Fixed time;
    };

    // Nor are these.
    Scratch<Newborn> newborn_;
    bool may_be_paced_ = false;  ///< If not, every shot has the pace of its surroundings at 1.
};

template <std::size_t N>
WorldState<N>::WorldState(const WorldSettings<N>& settings)
    : basics{settings.bounds, settings.field, settings.scale, settings.clash, Rng(settings.seed)},
      looks(settings.looks), shots(settings.capacity, world_options),
      parts{.history = lesser(settings.history, longest_history)} {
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
    parts = other.parts;
    past = other.past;
    code = other.code;
    may_be_paced_ = other.may_be_paced_;
    return *this;
}

template <std::size_t N>
template <class>
Result<PatternId> WorldState<N>::play(KnownProgram& program, std::string_view name, Vec<N> origin,
                                      const PlaySettings& settings, std::span<const script::Argument> arguments) {
    if (basics.played == UINT32_MAX) return Error{"a world plays under 2^32 patterns"};
    const bool is_first = program.plays.empty();
    if (is_first) program.player->reset(shared_settings().least_scripts);
    Play play{.id = {basics.played + 1}, .settings = settings};
    play.origin = Patterns::frame_of<N>(play).origin_for(origin, 0);
    play.place = Patterns::frame_of<N>(play).flat_point(origin);
    Patterns::mount(play, bodies);
    if (const Result<void> started = program.player->start(play, name, shared_settings(play), arguments); !started)
        return started.error();
    if constexpr (N == 3)
        if (!parts.flat) parts.flat = {Shots<2>(shots.capacity(), world_options)};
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
    const auto cancel = [&](u32 slot) {
        if constexpr (N == 2) {
            note_cancel(slot);
        } else if (const auto& twins = parts.flat->twins; slot < twins.size() && shots.contains(twins[slot].shot)) {
            note_cancel(twins[slot].shot.index);
            shots.despawn(twins[slot].shot);
        }
    };
    if (Result<void> result =
            player->take_over(*old->player, plays, pattern_shots(), shared_settings(), FunctionRef<void(u32)>(&cancel));
        !result)
        return result;
    std::erase_if(plays, [&](const Play& play) { return !player->holds(play); });
    for (const Play& play : plays) {
        player->configure(play, shared_settings(play));
        if (std::optional<EmitterPose> pose = player->pose(play)) {
            pose->heading += Fixed::ratio(play.turned, 1000);
            player->set_pose(play, *pose, false);
        }
    }
    Scratch<Escort> ended;
    old->player->list_escorts(ended);
    for (Escort& escort : ended.all()) escort.pos.reset();
    follow_emitters(ended.all(), [](const Escort& /*escort*/) { return Vec<N>{}; });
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
    log.clear();
    report_cancelled();
    bodies.index().refresh(false);
    newborn_.clear();
    if (std::exchange(may_be_paced_, is_paced()) || is_paced()) set_paces();
    play_patterns();
    if (parts.history != 0) record();
    if (!parts.late.empty()) code.catch_up(*this, answer);
    if (!parts.regions.empty()) code.find_entries(*this, bodies, 0, {});
    Homing<N>(pool(), bodies).play([&](u32 slot, Cause cause) { end_shot(slot, cause); });
    step();
    settle(answer);
    if (!parts.regions.empty() || log.entered.size() != 0) code.find_endings(*this);
    report_cancelled();
    bodies.end_tick();
    ++basics.ticks;

    Events<N> events = log.events();
    if constexpr (N == 2) events.sent_signals = patterns.news.sent_signals.all();
    events.overruns = patterns.news.overruns.all();
    events.refused = std::exchange(basics.refused, 0) + patterns.news.refused;
    return events;
}

template <std::size_t N>
void WorldState<N>::set_paces() {
    zones.find(bodies);
    pool().ids().live().each([&](u32 slot) { zones.set_pace(pool(), bodies, slot, basics.pace); });
    for (const Newborn& newborn : newborn_.all())
        if (shots.contains(newborn.id)) zones.set_pace(pool(), bodies, newborn.id.index, newborn.time);
}

template <std::size_t N>
void WorldState<N>::play_patterns() {
    const u32 turns = ticks_due();
    const Fixed lead = std::exchange(basics.lead, basics.lead + Fixed{turns} - basics.pace);
    patterns.news.clear();
    if constexpr (N == 3) {
        if (parts.flat) code.play_planes(*this, turns, lead);
    } else if (!patterns.programs.empty()) {
        const auto vanishing = [&](u32 slot) { log.endings.push({event_of(pool(), slot), Cause::vanished}); };
        const auto fired = [&](u32 slot, Fixed late) {
            newborn_.push({pool().ids().id(slot), clamped(basics.pace - late, Fixed{}, basics.pace)});
            zones.set_pace(pool(), bodies, slot, newborn_.all().back().time);
        };
        Host host{.vanishing = decltype(Host::vanishing)(&vanishing)};
        if (is_paced()) host.fired = decltype(Host::fired)(&fired);
        patterns.follow_bodies(bodies);
        patterns.play({shots, basics.rng, host, shared_settings(), turns, lead, patterns.news, basics.pace}, bodies);
        follow_emitters(patterns.news.escorts.all(), [](const Escort& escort) { return *escort.pos; });
        pool().news().read();  // in case no player has
        // A script may have sent a shot toward a zone.
        if (!bodies.zones().empty()) set_paces();
    }
}

template <std::size_t N>
void WorldState<N>::record() {
    if (past.size() > parts.history)
        std::rotate(past.begin(), past.begin() + 1, past.end());
    else
        past.emplace_back();
    if (past.back().use_count() != 1) past.back() = std::make_shared<PastTick<N>>();
    past.back()->pace = basics.pace;
    past.back()->bodies.copy_without_level(bodies);
}

template <std::size_t N>
void WorldState<N>::step() {
    for (const Ended<N>& ended : shots.step(basics.bounds, bodies.scene)) log.add(pool(), ended);
    for (const ShotId id : shots.alarms()) log.alarms.push(event_of(pool(), id.index));
}

template <std::size_t N>
void WorldState<N>::take_strikes(const Bodies<N>& seen, u32 late, Answerer<N> answer,
                                 FunctionRef<void(const StrikeFilter<N>&)> find) {
    const SceneState<N>& scene = bodies.targets();
    const auto shot_of = [&](const Strike<N>& strike) {
        return event_of(pool(), strike.shot, strike.contact, strike.vel);
    };
    StrikeEvent<N> pending;
    const auto ask = [&](const Strike<N>& strike) {
        // An earlier answer may have removed the body, or broken the tile.
        const bool is_gone = late != 0 && strike.target < most_lasting
                                 ? !bodies.has(seen.id(strike.target))
                                 : strike.target != scene.terrain_index() && scene[strike.target].layers == 0;
        if (is_gone) return Answer<N>::pass();
        pending = event_of(shot_of(strike), strike, seen);
        pending.late = late;
        Answer<N> usual;
        if (!parts.materials.empty()) {
            const SweptShot<N> shape = Hitbox<N>(pool(), strike.shot.index).swept();
            usual = code.meet_material(*this, seen.targets(), strike.target, shape, pending);
            pending.gone &= usual == Answer<N>{};
        }
        const Answer<N> given = answer ? answer(pending) : Answer<N>{};
        return given.kind == Answer<N>::Kind::usual ? usual : given;
    };
    const bool asks = answer || late != 0 || !parts.materials.empty();
    const auto took = [&](const Strike<N>& strike) {
        if (!asks) return log.add(pool(), event_of(shot_of(strike), strike, seen), strike);
        // What it struck is reported as the answer found it.
        static_cast<ShotEvent<N>&>(pending) = shot_of(strike);
        pending.gone = strike.gone;
        log.add(pool(), pending, strike);
    };
    StrikeFilter<N> filter{{}, true, FunctionRef<void(const Strike<N>&)>(&took)};
    if (asks) filter.accept = decltype(filter.accept)(&ask);
    find(filter);
    log.sort_strikes();
}

template <std::size_t N>
void WorldState<N>::settle(Answerer<N> answer) {
    const auto clashed = [&](const ShotClash<N>& clash) { log.add(pool(), clash); };
    const auto find = [&](const StrikeFilter<N>& filter) {
        PoolAccess<N>::collider(shots).settle({pool(), basics.clash.layers}, {pool(), basics.clash.other_layers},
                                              bodies.targets(), filter,
                                              FunctionRef<void(const ShotClash<N>&)>(&clashed));
    };
    bodies.begin_strikes();
    take_strikes(bodies, 0, answer, FunctionRef<void(const StrikeFilter<N>&)>(&find));
    if constexpr (N == 3) {
        if (parts.flat) code.report_to_planes(*this);
    } else if (!patterns.programs.empty()) {
        patterns.hear(log.for_patterns());
    }
}

template <std::size_t N>
u32 WorldState<N>::cast(const Bodies<N>& seen, Shot<N> shot, Answerer<N> answer,
                        FunctionRef<void(const StrikeEvent<N>&)> take) const {
    shot.once = true;
    const SceneState<N>& scene = seen.targets();
    const auto event = [&](const Strike<N>& strike) {
        StrikeEvent<N> made = event_of<N>(
            {{}, shot.data, {shot.owner.value_or(0)}, {shot.pattern}, shot.tag, 0, strike.contact, strike.vel}, strike,
            seen);
        if (!parts.materials.empty())
            code.meet_material(*this, scene, strike.target, LoneStriker(shot, scene).swept(), made);
        return made;
    };
    const auto ask = [&](const Strike<N>& strike) { return answer(event(strike)); };
    const auto give = [&](const Strike<N>& strike) { take(event(strike)); };
    StrikeFilter<N> filter{{}, true};
    if (answer) filter.accept = decltype(filter.accept)(&ask);
    const typename SceneState<N>::Pause still(seen.targets());
    return cast_shot(shot, scene, filter, FunctionRef<void(const Strike<N>&)>(&give));
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class WorldState<2>;
SALVO_INSTANTIATE template class WorldState<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
