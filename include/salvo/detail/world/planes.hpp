// Patterns in a 3D world.
//
// They fire into a flat pool of their own, and each flat shot has a *twin* in the world, which is what strikes and is
// drawn. While a script or a motion drives the flat shot, a tick runs the scripts, steps it, and has the twin end its
// own step at the same place. What a strike or the game does to the twin is copied back.
#pragma once

#include "../core/sort.hpp"
#include "world_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds only working memory, and is a template so that only a game which uses it compiles it.
template <std::size_t N>
class Planes {
public:
    /// Call it before a pattern starts, or once a world has been loaded.
    static void bring(WorldState<N>& world) {
        world.code.play_planes = play;
        world.code.report_to_planes = report;
        if (!world.parts.flat) return;
        PoolState<2>& pool = PoolAccess<2>::state(world.parts.flat->shots);
        pool.code().in_world = true;
        pool.pack();
    }

    // See WorldCode.
    static void play(WorldState<N>& world, u32 turns, Fixed lead);
    static void report(WorldState<N>& world);

private:
    /// A Sheet as it is, and as it was when its shots last moved.
    struct Placing {
        PlaneFrame<3> now, before;
        bool has_moved, is_used;
    };

    static Planes& of(WorldState<N>& world) {
        Planes& own = world.plane_space.template as<Planes>();
        own.world_ = &world;
        own.flat_ = &*world.parts.flat;
        own.pool_ = &PoolAccess<2>::state(own.flat_->shots);
        return own;
    }

    /// The twin of a live flat shot, or null if it has none.
    [[nodiscard]] Twin* twin_of(u32 slot) const noexcept {
        Twin* const twin = slot < flat_->twins.size() ? &flat_->twins[slot] : nullptr;
        return twin != nullptr && twin->shot != ShotId{} && pool_->ids().contains({slot, twin->generation}) ? twin
                                                                                                            : nullptr;
    }

    [[nodiscard]] Placing& placing_of(u32 pattern) noexcept {
        const std::vector<Sheet>& sheets = flat_->sheets;
        if (last_ >= sheets.size() || sheets[last_].pattern.key != pattern) {
            const auto is_before = [&](const Sheet& sheet) { return sheet.pattern.key < pattern; };
            last_ = static_cast<std::size_t>(std::partition_point(sheets.begin(), sheets.end(), is_before) -
                                             sheets.begin());
        }
        return placings_[last_];
    }
    [[nodiscard]] Placing& placing_at(u32 slot) noexcept {
        return placing_of(pool_->columns().rare(slot).given.pattern);
    }

    /// The patterns must have followed their bodies.
    void place_sheets() {
        std::vector<Sheet>& sheets = flat_->sheets;
        const auto place_of = [&](PatternId id) {
            return std::partition_point(sheets.begin(), sheets.end(),
                                        [&](const Sheet& one) { return one.pattern < id; });
        };
        world_->patterns.each_play([&](const Play& play) {
            if (const auto place = place_of(play.id); place == sheets.end() || place->pattern != play.id)
                sheets.insert(place, {play.id, play.settings.plane, play.origin});
        });
        placings_.clear();
        for (const Sheet& sheet : sheets) {
            const PlaneFrame<3> frame(sheet.plane, sheet.origin);
            placings_.push_back({frame, frame, false, false});
        }
        placings_.push_back({{{}, {}}, {{}, {}}, false, false});  // for a shot of no pattern, in a save that was edited
        world_->patterns.each_play([&](const Play& play) {
            const Sheet now{play.id, play.settings.plane, play.origin};
            Placing& placing = placing_of(play.id.key);
            placing.is_used = true;
            placing.has_moved = std::exchange(sheets[last_], now) != now;
            if (placing.has_moved) placing.now = {now.plane, now.origin};
        });
    }

    /// Copies the members that are the same in any dimension, and says whether any differed.
    static bool copy_scalars(const auto& from, auto& to, bool with_life) noexcept {
        const auto tied = [](auto& shot) {
            return std::tie(shot.pierce, shot.tag, shot.radius, shot.layers, shot.once, shot.length, shot.trail,
                            shot.beam, shot.owner, shot.rehit, shot.pace, shot.data);
        };
        if (tied(from) == tied(to) && (!with_life || from.life == to.life)) return false;
        tied(to) = tied(from);
        if (with_life) to.life = from.life;
        return true;
    }

    /// Has a flat shot take on what a bounce, a shield or the game has done to its twin.
    void read_back(u32 slot, u32 twin, const PlaneFrame<3>& frame) {
        const PoolState<3>& deep = world_->pool();
        const Rare<3>& rare = deep.columns().rare(twin);
        // At another pace, the two may finish a move in different ticks.
        const bool keeps_step = rare.pace() == Fixed{1} && rare.progress.phase == 0;
        if (Shot<2> shot = pool_->read(slot); copy_scalars(deep.read(twin), shot, keeps_step)) {
            pool_->allow_trail(shot.trail);
            pool_->update(slot, shot);
        }
        if (deep.bounces(twin) < pool_->bounces(slot))
            for (u32 left = lesser(pool_->bounces(slot) - deep.bounces(twin), most_bounces_a_step); left != 0; --left)
                Bouncer<2>(*pool_).spend_bounce(slot);
        if (is_far(deep.columns().pos(twin), whole(frame.point(pool_->fine_pos(slot)))))
            pool_->place(slot, frame.flat_point(deep.fine_pos(twin)), false);
        if (deep.fine_vel(twin) != frame.vector(pool_->fine_vel(slot))) {
            const Fine<2> vel = frame.flat_vector(deep.fine_vel(twin));
            pool_->has_motion(slot) ? pool_->set_velocity(slot, vel, pool_->heading(slot))
                                    : pool_->set_course(slot, heading_of(vel), length_of(vel).raw());
        }
    }

    /// Whether rounding cannot account for the gap.
    [[nodiscard]] static bool is_far(Vec<3> a, Vec<3> b) noexcept {
        return !on_all_axes<3>([&](std::size_t k) { return magnitude(i64{a[k]} - b[k]) <= 1; });
    }

    void set_time(u32 slot, Fixed around) noexcept {
        if (pool_->columns().rare(slot).progress.stages.around == around) return;
        StageTime stages = pool_->columns().rare(slot).progress.stages;
        stages.around = around;
        pool_->set_stage_time(slot, stages);
    }
    void take_pace(u32 slot, u32 twin) noexcept {
        set_time(slot, world_->pool().columns().rare(twin).progress.stages.around);
    }

    /// Gives a flat shot that has just been fired its twin, if the world has room.
    Twin* make_twin(u32 slot, const PlaneFrame<3>& frame) {
        if (world_->shots.full()) {
            ++world_->patterns.news.refused;
            pool_->release(slot);
            return nullptr;
        }
        const Shot<2> flat = pool_->read(slot);
        Shot<3> shot{.pattern = flat.pattern};
        copy_scalars(flat, shot, true);
        MotionState<3> state{frame.point(pool_->fine_pos(slot)), {}, {}};
        state.set_velocity(frame.vector(pool_->fine_vel(slot)), heading_of(frame.vector(pool_->heading(slot))), false);
        shot.pos = whole(state.pos);
        world_->pool().allow_trail(shot.trail);
        if (slot >= flat_->twins.size()) flat_->twins.resize(slot + 1);
        flat_->twins[slot] = {pool_->ids().id(slot).generation, world_->pool().add(shot, {}, state), true, true};
        return &flat_->twins[slot];
    }

    /// Has a twin take on what the scripts have done to its flat shot. `time` is the world's for it in this tick.
    void write_through(u32 slot, u32 twin, Fixed time) {
        PoolState<3>& deep = world_->pool();
        if (Shot<3> shot = deep.read(twin); copy_scalars(pool_->read(slot), shot, true)) {
            deep.allow_trail(shot.trail);
            deep.update(twin, shot);
        }
        const Rare<2>& rare = pool_->columns().rare(slot);
        if (rare.has_values) deep.set_marking(twin, pool_->columns().extras.values(slot));
        if (rare.has_styling) deep.set_marking(twin, pool_->columns().extras.styling(slot));
        deep.set_stage_time(twin, {rare.progress.stages.pace, {}, deep.columns().rare(twin).progress.stages.around});
        world_->zones.set_pace(deep, world_->bodies, twin, time);
        take_pace(slot, twin);

        // The twin needs only the rules that the world applies. Those that move it have been applied already.
        const Motion<2> flat = pool_->has_motion(slot) ? pool_->motions().motion(slot) : Motion<2>{};
        const Motion<3> own = deep.has_motion(twin) ? deep.motions().motion(twin) : Motion<3>{.delay = ~flat.delay};
        const Vec<3> drift = whole(placing_at(slot).now.vector(fine(flat.drift)));
        if (std::tie(own.delay, own.bounces, own.restitution, own.friction, own.drift) !=
            std::tie(flat.delay, flat.bounces, flat.restitution, flat.friction, drift))
            deep.set_motion(twin, {.delay = flat.delay,
                                   .bounces = flat.bounces,
                                   .restitution = flat.restitution,
                                   .friction = flat.friction,
                                   .drift = drift});
        if (!homes(flat)) return;
        const BodyId goal = Homing<3>(deep, world_->bodies).goal_for(twin, {flat.goal}, flat.seek != 0, flat.reach);
        if (goal.key != flat.goal) set_goal(*pool_, slot, goal.key);
    }

    /// Has the coming step of a twin end where that of its flat shot has.
    void steer(u32 slot, u32 twin, const Placing& placing) {
        PoolState<3>& deep = world_->pool();
        const PlaneFrame<3>& frame = placing.now;
        const Vec<2> start = pool_->columns().prev(slot);
        if (is_far(deep.columns().pos(twin), placing.before.point(start)))
            deep.place(twin, frame.point(fine(start)), false);
        const Fine<3> vel = frame.vector(pool_->fine_vel(slot));
        const bool is_still = is_zero(vel) || deep.motions().rules(twin).rare;
        deep.set_velocity(twin, vel, is_still ? heading_of(frame.vector(pool_->heading(slot))) : Fine<3>{});
        const Fixed pace = deep.motions().counters(twin).delay != 0 ? Fixed{} : deep.columns().rare(twin).pace();
        const Fine<3> from = plus(frame.point(pool_->fine_pos(slot)), pace == Fixed{1} ? vel : times(vel, pace), -1);
        if (from != deep.fine_pos(twin)) deep.place(twin, from, true);
    }

    /// Takes a twin that flies straight along with its plane.
    void carry(u32 twin, const Placing& placing) {
        PoolState<3>& deep = world_->pool();
        const Fine<3> heading = heading_of(placing.now.vector(placing.before.flat_vector(deep.heading(twin))));
        deep.set_velocity(twin, placing.now.vector(placing.before.flat_vector(deep.fine_vel(twin))), heading);
        deep.place(twin, placing.now.point(placing.before.flat_point(deep.fine_pos(twin))), true);
    }

    void end_twin(u32 slot, Cause cause) {
        if (slot >= flat_->twins.size()) return;
        const ShotId twin = std::exchange(flat_->twins[slot], {}).shot;
        if (world_->shots.contains(twin)) world_->end_shot(twin.index, cause);
    }

    void run_scripts(u32 turns, Fixed lead);
    void step();

    WorldState<N>* world_ = nullptr;
    FlatShots* flat_ = nullptr;
    PoolState<2>* pool_ = nullptr;
    std::vector<Placing> placings_;
    std::size_t last_ = 0;
    Scratch<u32> flat_slots_;
    Scratch<Strike<2>> strikes_;
    Scratch<u64> order_;
};

template <std::size_t N>
void Planes<N>::play(WorldState<N>& world, u32 turns, Fixed lead) {
    Planes& own = of(world);
    world.patterns.follow_bodies(world.bodies);
    own.place_sheets();
    const bool edited = std::exchange(own.flat_->edited, false);
    own.pool_->ids().live().each([&](u32 slot) {
        const Twin* const twin = own.twin_of(slot);
        if (twin == nullptr || !world.shots.contains(twin->shot)) return own.pool_->release(slot);
        if (!twin->is_driven) return;
        if (edited) own.read_back(slot, twin->shot.index, own.placing_at(slot).before);
        own.take_pace(slot, twin->shot.index);
    });
    own.run_scripts(turns, lead);
    own.step();
}

template <std::size_t N>
void Planes<N>::run_scripts(u32 turns, Fixed lead) {
    WorldState<N>& world = *world_;
    const Fixed pace = world.basics.pace;
    const auto vanishing = [&](u32 slot) {
        if (twin_of(slot) != nullptr) end_twin(slot, Cause::vanished);
    };
    const auto fired = [&](u32 slot, Fixed late) { set_time(slot, clamped(pace - late, Fixed{}, pace)); };
    Host host{.vanishing = decltype(Host::vanishing)(&vanishing)};
    if (world.is_paced()) host.fired = decltype(Host::fired)(&fired);
    PatternNews& news = world.patterns.news;
    world.patterns.play({flat_->shots, world.basics.rng, host, world.shared_settings(), turns, lead, news, pace},
                        world.bodies);
    pool_->news().read();  // in case no player has

    for (const SignalEvent<2>& sent : news.sent_signals.all())
        world.log.sent_signals.push({sent.name, sent.pattern, sent.owner, sent.data,
                                     placing_of(sent.pattern.key).now.point(sent.pos), sent.value, sent.emitter});
    world.follow_emitters(news.escorts.all(),
                          [&](const Escort& escort) { return placing_of(escort.pattern.key).now.point(*escort.pos); });

    // A flat shot may have ended with its pattern, and its slot may be another's by now.
    for (u32 slot = 0; slot < flat_->twins.size(); ++slot)
        if (twin_of(slot) == nullptr) end_twin(slot, Cause::vanished);
    pool_->ids().live().each([&](u32 slot) {
        Placing& placing = placing_at(slot);
        Twin* twin = twin_of(slot);
        const Fixed time = twin != nullptr ? pace : pool_->columns().rare(slot).progress.stages.around;
        if (twin == nullptr && (twin = make_twin(slot, placing.now)) == nullptr) return;
        placing.is_used = true;
        if (!world.shots.contains(twin->shot)) return pool_->release(slot);
        // A wall that stops the head of a trail takes its motion away.
        if (twin->is_driven && (twin->may_change || placing.has_moved || !world.pool().has_motion(twin->shot.index)))
            write_through(slot, twin->shot.index, time);
        else if (placing.has_moved)
            carry(twin->shot.index, placing);
    });
}

template <std::size_t N>
void Planes<N>::step() {
    const Bodies<N>& bodies = world_->bodies;
    Span<2> bounds = nowhere<2>;
    for (const Placing& placing : placings_)
        if (placing.is_used) bounds = hull(bounds, placing.now.flat_box(world_->basics.bounds));
    const auto find = [&](const Seeker<2>& seeker) -> std::optional<Goal<2>> {
        const std::optional<Goal<3>> goal = find_goal(bodies.targets(), Seeker<3>{seeker.index});
        if (!goal) return std::nullopt;
        const PlaneFrame<3>& frame = placing_at(seeker.slot).now;
        return Goal<2>{frame.flat_point(goal->pos), whole(frame.flat_vector(fine(goal->moved)))};
    };
    Stepper<2>& stepper = PoolAccess<2>::stepper(flat_->shots);
    stepper.step(*pool_, bounds, {{}, decltype(Goals<2>::among_targets)(&find)});
    for (const Ended<2>& ended : stepper.ended()) {
        if (flat_->twins[ended.id.index].is_driven)
            end_twin(ended.id.index, ended.end == End::left ? Cause::left : Cause::expired);
        flat_->twins[ended.id.index] = {};
    }

    pool_->ids().live().each([&](u32 slot) {
        Twin& twin = flat_->twins[slot];
        if (!twin.is_driven || !world_->shots.contains(twin.shot)) return;
        steer(slot, twin.shot.index, placing_at(slot));
        const bool moves = pool_->has_motion(slot);
        twin.may_change = pool_->columns().records[slot].scripted ||
                          (moves && (Bouncer<2>(*pool_).can_rest(slot) || homes(pool_->motions().rules(slot).given)));
        twin.is_driven = twin.may_change || moves;
    });
}

template <std::size_t N>
void Planes<N>::report(WorldState<N>& world) {
    Planes& own = of(world);
    std::vector<Twin>& twins = own.flat_->twins;
    const Events<N> events = world.log.events();

    // It is not cleared, so what it gives has to be confirmed.
    if (own.flat_slots_.size() != world.shots.capacity()) own.flat_slots_.remake_zeroed(world.shots.capacity());
    for (u32 slot = 0;
         !(events.strikes.empty() && events.clashes.empty() && events.endings.empty()) && slot < twins.size(); ++slot)
        if (twins[slot].shot.index < world.shots.capacity()) own.flat_slots_[twins[slot].shot.index] = slot;
    const auto flat_slot = [&](ShotId shot) {
        const u32 slot = own.flat_slots_[shot.index];
        return own.twin_of(slot) != nullptr && twins[slot].shot == shot ? std::optional(slot) : std::nullopt;
    };

    own.order_.clear();
    for (u32 i = 0; i < events.strikes.size(); ++i)
        if (const std::optional<u32> slot = flat_slot(events.strikes[i].shot)) own.order_.push(u64{*slot} << 32 | i);
    sort_long(own.order_.all());
    own.strikes_.clear();
    for (const u64 entry : own.order_.all()) {
        const auto slot = static_cast<u32>(entry >> 32);
        const StrikeEvent<N>& strike = events.strikes[static_cast<u32>(entry)];
        const PlaneFrame<3>& frame = own.placing_at(slot).now;
        own.strikes_.push({.shot = own.pool_->ids().id(slot),
                           .target = static_cast<u32>(strike.role),
                           .gone = strike.gone,
                           .contact = frame.flat_point(strike.pos),
                           .vel = whole(frame.flat_vector(fine(strike.vel))),
                           .normal = as_fixed(frame.flat_vector(raw(strike.normal)))});
    }
    for (const EndEvent<N>& ending : events.endings) {
        const std::optional<u32> slot = flat_slot(ending.shot);
        if (!slot) continue;
        if (ending.cause == Cause::struck || ending.cause == Cause::clashed)
            own.pool_->kill(*slot, own.placing_at(*slot).now.flat_point(ending.pos));
        else
            own.pool_->release(*slot);
        twins[*slot] = {};
    }
    world.patterns.hear(own.strikes_.all());
    const auto read_back = [&](ShotId shot) {
        const std::optional<u32> slot = flat_slot(shot);
        if (slot && twins[*slot].is_driven && world.shots.contains(shot))
            own.read_back(*slot, shot.index, own.placing_at(*slot).now);
    };
    for (const StrikeEvent<N>& strike : events.strikes) read_back(strike.shot);
    for (const ClashEvent<N>& clash : events.clashes)
        for (const ShotId shot : {clash.shot.shot, clash.other.shot}) read_back(shot);
    // One that rests on a wall slides along it with no strike.
    own.pool_->motions().members().each([&](u32 slot) {
        const Twin* const twin = own.twin_of(slot);
        if (twin != nullptr && twin->may_change && world.shots.contains(twin->shot) &&
            Bouncer<2>(*own.pool_).can_rest(slot))
            own.read_back(slot, twin->shot.index, own.placing_at(slot).now);
    });

    while (!twins.empty() && twins.back() == Twin{}) twins.pop_back();
    std::vector<Sheet>& sheets = own.flat_->sheets;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < sheets.size(); ++i)
        if (own.placings_[i].is_used) sheets[kept++] = sheets[i];
    sheets.resize(kept);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class Planes<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
