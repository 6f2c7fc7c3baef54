// One tick of a player: which scripts act and which end, and how attached shots are carried.
#pragma once

#include "context.hpp"

#ifdef SALVO_DEFINITIONS
#include "../saves/old_saves.hpp"
#include "../step/speed_setter.hpp"
#include "interpreter.hpp"
#include "pacing.hpp"
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

SALVO_COMPILED void play_tick(Context& context) noexcept;

#ifdef SALVO_DEFINITIONS
class Tick {
public:
    explicit Tick(Context& context) noexcept : context_(context), stage_(context.stage), pool_(context.pool) {}

    /// A script learns that its shot has gone when it is next woken, so that a tick does not pay for those that sleep.
    void play() noexcept {
        if (!std::exchange(stage_.marks_shots, true)) adopt_old_shots();
        pool_.news().read();
        stage_.events.begin_tick();
        if (stage_.scripts.is_short_of_room()) {
            end_all([&](const Script& script, const Body& body) {
                return !script.outlives && script.wait != Wait::death && !is_racing(script.wait) &&
                       !context_.is_alive(body);
            });
        }
        pool_.news().may_be_paced || context_.paces_emitters ? play_paced_turns() : play_turn();
        if (stage_.events.coming.size() != 0) deliver_signals();
        if (context_.budget.spent() > stage_.steps_for_all()) stop_dearest();
        if (context_.report.stopped != 0) end_stopped();

        if (stage_.has_kin()) play_kin();
        stage_.linked.trim();
        for (u32 depth = 1, deepest = 1; depth <= deepest; ++depth) {
            stage_.linked.each([&](u32 slot) {
                const u32 its = stage_.bodies[slot].link->depth;
                deepest = greater(deepest, its);
                if (its == depth) carry(slot);
            });
        }
        stage_.strike_listeners.trim();
        for (Groups* groups : {&stage_.signal_listeners, &stage_.phase_scripts, &stage_.phase_shots}) groups->trim();
        ++stage_.now;
    }

private:
    SALVO_COLD void adopt_old_shots() noexcept {
        adopt_shots(stage_, pool_, stage_.code != nullptr && stage_.code->sets_pace, [&](const Body& body) {
            return stage_.patterns[body.pattern].settings.field->contains(whole(position_of(body.pos)));
        });
    }

    SALVO_NOINLINE void play_kin() noexcept {
        if (stage_.lingering.blocks() != 0) {
            stage_.bodies.each([&](u32 slot) {
                if (stage_.lingering.has(stage_.kin[slot].parent)) see_parent(context_, slot);
            });
            stage_.lingering.each([&](u32 slot) { stage_.release_body(slot); });
            stage_.lingering.clear();
        }
        stage_.seekers.each([&](u32 slot) { seek_parent(slot); });
        stage_.seekers.trim();
        stage_.emitters.trim();
        if (stage_.emitters.blocks() != 0) end_idle_emitters();
    }

    /// A started emitter expires once nothing is left of it but handlers of its own death.
    void end_idle_emitters() noexcept {
        const auto count_handlers = [&](u32 each) {
            stage_.strike_listeners.each([&](u32 slot) {
                const Script& script = stage_.scripts[slot];
                if (script.wait == Wait::death) stage_.bodies[script.body].users += each;
            });
        };
        count_handlers(~u32{0});
        stage_.emitters.each([&](u32 slot) {
            BodyRow& body = stage_.bodies[slot];
            if (body.users == 0 && !std::exchange(body.gone, true)) stage_.note_fate(slot, Fate::expired);
        });
        count_handlers(1);
    }

    void seek_parent(u32 slot) noexcept {
        const Body& body = stage_.bodies[slot];
        if (!context_.holds(body)) return stage_.set_seek(slot, {});
        Actor actor(context_, slot);
        const Fixed most = pool_.harmless(body.shot.index)
                               ? Fixed{}
                               : stage_.kin[slot].seek * pool_.columns().rare(body.shot.index).pace();
        const Fixed wanted = short_way(actor.heading(), direction_between(actor.pos(), actor.target()));
        actor.turn(clamped(wanted, -most, most));
        actor.finish();
    }

    SALVO_NOINLINE void play_turn() noexcept {
        play_changes();
        stage_.scripts.wheel.turn(stage_.now, stage_.scripts.blocks(), [&](u32 slot) { wake(slot); });
    }

    SALVO_NOINLINE void play_paced_turns() noexcept {
        Pacing pacing(context_);
        for (const u32 most = pacing.begin(); turn_ < most; ++turn_) {
            if (turn_ != 0) pacing.begin_turn(turn_);
            play_turn();
        }
        pacing.end();
    }

    /// The signals of this tick wake their listeners now, so that it makes no difference which script ran first.
    SALVO_NOINLINE void deliver_signals() noexcept {
        stage_.events.sort_coming();
        stage_.events.each_signal([&](u64 about) {
            u32 pattern = none, last = 0;  // the instruction that is blamed
            i64 steps = 0;                 // it counts down
            stage_.signal_listeners.each(about, [&](u32 slot) {
                const ScriptRow& script = stage_.scripts[slot];
                const Body& body = stage_.bodies[script.body];
                pattern = lesser(pattern, body.pattern);
                last = greater(last, script.next - 1);
                if (steps < -i64{script::tick_budget}) return;
                const bool is_new = script.began_waiting == stage_.now;
                const Listener listener{Wait::signal, about, is_new ? script.missed + 1 : 1, is_new ? slot : none,
                                        context_.holds(body) ? pool_.fine_pos(body.shot.index) : position_of(body.pos)};
                if (const Event* const event = stage_.events.first_for(listener, steps))
                    stage_.wake_listener(slot, stage_.now + 1, event->number, heard_at(*event, listener.pos),
                                         event->value);
            });
            if (pattern == none) return;
            Meter& meter = stage_.patterns[pattern].meter;
            context_.budget.open(meter);
            meter.steps_left += greater(steps, -meter.steps_left - 1);
            if (context_.budget.close(meter)) stop(pattern, last, context_.budget.is_shared() ? over_budget : runaway);
        });
    }

    SALVO_COLD void stop(u32 pattern, u32 instruction, std::string_view cause) noexcept {
        const Instruction& at = stage_.code->instructions[instruction];
        stage_.patterns[pattern].meter.steps_left = -1;
        ++context_.report.stopped;
        if (!context_.report.overrun)
            context_.report.overrun = {stage_.handle(pattern), at.line, cause, stage_.code->files[at.file]};
    }

    /// Stops patterns, the dearest first, until the rest fit the budget. If some have been held to their shares, none
    /// that was dearer than that is spared.
    SALVO_COLD void stop_dearest() noexcept {
        const Budget& budget = context_.budget;
        const auto cost = [&](u32 pattern) { return budget.spent_by(stage_.patterns[pattern].meter); };
        const auto room_past = [&](i64 limit) {
            i64 room = stage_.steps_for_all();
            stage_.patterns.each([&](u32 pattern) { room -= cost(pattern) <= limit ? cost(pattern) : 0; });
            return room;
        };
        const i64 dearest = budget.spent() > leeway * stage_.steps_for_all() ? budget.share() : script::tick_budget;
        i64 spared = 0;  // all that cost this much or less fit
        for (i64 step = i64{1} << 20; step != 0; step /= 2)
            if (spared + step <= dearest && room_past(spared + step) >= 0) spared += step;
        i64 room = room_past(spared);
        stage_.patterns.each([&](u32 pattern) {
            const i64 its = cost(pattern);
            if (its <= spared || (its == spared + 1 && its <= dearest && (room -= its) >= 0)) return;
            stop(pattern, stage_.code->entries[stage_.patterns[pattern].entry], over_budget);
        });
    }

    template <class ShouldEnd>
    void end_all(ShouldEnd should_end) noexcept {
        stage_.scripts.each([&](u32 slot) {
            if (should_end(stage_.scripts[slot], stage_.bodies[stage_.scripts[slot].body])) stage_.end(slot);
        });
    }

    SALVO_COLD void end_stopped() noexcept {
        stage_.patterns.each([&](u32 pattern) {
            if (stage_.is_stopped(pattern)) stage_.stop_emitters(pattern);
        });
        end_all([&](const Script& /*script*/, const Body& body) { return stage_.is_stopped(body.pattern); });
    }

    SALVO_INLINE void wake(u32 slot) noexcept {
        Script& script = stage_.scripts[slot];
        BodyRow& body = stage_.bodies[script.body];
        const bool pooled = context_.holds(body);
        if (!pooled && !script.outlives && !context_.is_alive(body)) {
            if (script.wait == Wait::death) return die(slot, script, body);
            if (script.wait != Wait::race) return stage_.end(slot);
            script.wait = Wait::last_lap;  // the end of its body may yet win it, later in this tick
            return stage_.scripts.wheel.add(slot, script.due = stage_.now + 1);
        }
        if (script.due > stage_.now) return stage_.scripts.wheel.add(slot, script.due);

        if (body.is_held_back && script.wait == Wait::time && script.woken_by == 0) [[unlikely]]
            return stage_.scripts.wheel.add(slot, script.due = stage_.now + 1);
        if (is_timed(script.wait) || is_racing(script.wait)) return run(slot);
        if (is_reported(script.wait)) return stage_.scripts.wheel.add(slot, script.due = stage_.now + Wheel::spokes);
        if (script.wait != Wait::death && crosses_edge(script, body, pooled)) return run(slot);
        if (script.wait == Wait::death && pooled) watch(script, body);
        stage_.scripts.wheel.add(slot, script.due = stage_.now + 1);
    }

    SALVO_NOINLINE void run(u32 slot) noexcept {
        stage_.end_wait(slot);
        Script& script = stage_.scripts[slot];
        // A pattern that is only now beginning hears all that the game has sent it.
        Hearing hearing{script.next == 0};
        Actor actor(context_, script.body);
        if (script.woken_by != 0) [[unlikely]]
            hearing = resume(slot, actor);
        Meter& meter = stage_.patterns[actor.body.pattern].meter;
        context_.budget.open(meter);
        Interpreter(context_, actor).run(slot, hearing);
        if (context_.budget.close(meter)) ++context_.report.stopped;
        actor.finish();
    }

    /// For a script that an event has woken.
    SALVO_NOINLINE Hearing resume(u32 slot, Actor& actor) noexcept {
        Script& script = stage_.scripts[slot];
        i64 uncounted = 0;
        const Listener listener{stage_.woken_for(script), about_shot(actor.body.shot), script.woken_by, none, {}};
        if (const Event* const strike =
                stage_.was_struck(script) ? stage_.events.first_for(listener, uncounted) : nullptr;
            strike != nullptr && strike->from)
            actor.contact = position_of(*strike->from);
        return {std::exchange(script.woken_by, 0) + 1, slot, script.next};
    }

    /// A change of speed is by far the commonest, so it has a short form that reads only its ramp.
    SALVO_NOINLINE void play_changes() noexcept {
        stage_.changing.trim();
        const SlotSet& changing = stage_.changing.members();
        if (turn_ != 0) return changing.each([&](u32 slot) { change_any(slot); });
        for (u32 block = 0; block < changing.blocks(); ++block) {
            const Ramp* const ramps = &stage_.ramps[block * block_size];
            for (u64 left = changing.in_block(block); (left = play_ramps(ramps, left)) != 0;) {
                const u32 slot = block * block_size + lowest_bit(left);
                if (make_ramp(slot)) continue;
                change_any(slot);
                left &= left - 1;
            }
        }
    }

    /// Plays these ramps of a block in order, and gives those from the first that needs more than the short form.
    SALVO_INLINE u64 play_ramps(const Ramp* ramps, u64 left) noexcept {
        const auto now = static_cast<u32>(stage_.now);
        // Shots that were fired together are at the same point of their changes.
        u64 timing = timing_;
        i64 share = share_;
        SpeedSetter<2> speeds(pool_);
        for (; left != 0; left &= left - 1) {
            const Ramp& ramp = ramps[lowest_bit(left)];
            if (ramp.timing != timing) [[unlikely]] {
                if (ramp.timing == 0) break;
                if (ramp.due() == now) continue;
                timing = ramp.timing;
                share = share_done(ramp.curve(), ramp.ticks(), ramp.due() - now - 1).raw();
            }
            // The ramp's speeds are small enough that this is `part_way`, with no need to saturate.
            if (!speeds.try_set(ramp.shot,
                                ramp.from + static_cast<i64>(rescaled<32>(product(ramp.change, share)).low())))
                break;
        }
        timing_ = timing;
        share_ = share;
        return left;
    }

    /// Gives a change that has no ramp one if it can, and says whether it did.
    bool make_ramp(u32 slot) noexcept {
        const Script& script = stage_.scripts[slot];
        const BodyRow& body = stage_.bodies[script.body];
        if (stage_.ramps[slot].timing != 0 || script.property != Property::speed ||
            script.change_ticks() > UINT32_MAX / 4 ||
            !is_safe(Fine<2>{{script.change_from().raw(), script.change_by().raw()}}) || body.turns != 1 ||
            body.lead != Fixed{} || !context_.holds(body))
            return false;
        stage_.ramps[slot] = Ramp::of(script, body.shot);
        return true;
    }

    SALVO_NOINLINE void change_any(u32 slot) noexcept {
        const Script& script = stage_.scripts[slot];
        const BodyRow& body = stage_.bodies[script.body];
        if (script.due == stage_.now || body.turns <= turn_ || !(script.outlives || context_.is_alive(body))) return;
        Actor actor(context_, script.body);
        advance_change(script, static_cast<u32>(script.due - stage_.now - 1), actor);
        actor.finish();
    }

    /// Says whether the body has just left the field. The script is then given the direction back in.
    SALVO_INLINE bool crosses_edge(Script& script, const Body& body, bool pooled) const noexcept {
        const Span<2>& field = *stage_.patterns[body.pattern].settings.field;
        const Vec<2> pos = pooled ? pool_.columns().pos(body.shot.index) : whole(position_of(body.pos));
        if (field.contains(pos)) script.wait = Wait::edge;
        if (field.contains(pos) || script.wait == Wait::entry) return false;
        script.hear(Fixed{pos.x < field.min.x ? 0 : pos.x >= field.max.x ? 180 : pos.y < field.min.y ? 90 : 270});
        return true;
    }

    /// Once a shot has gone, the pool cannot say where it was.
    void watch(Script& script, Body& body) const noexcept {
        const u32 shot = body.shot.index;
        body.pos = as_fixed(pool_.fine_pos(shot));
        const Fine<2> heading = pool_.has_motion(shot) ? pool_.state(shot).heading : Fine<2>{};
        script.see_heading(is_zero(heading) ? pool_.fine_vel(shot) : heading);
    }

    /// A shot that the pool has no news of has only left, or been taken away.
    SALVO_NOINLINE void die(u32 slot, Script& script, Body& body) noexcept {
        if (!body.gone) {
            const Death<2>* const death = pool_.news().find(body.shot);
            if (death == nullptr) return stage_.end(slot);
            if (death->pos != whole(position_of(body.pos))) body.pos = as_fixed(fine(death->pos));
            body.heading = degrees_of(script.last_heading());
            body.gone = true;
            stage_.note_fate(script.body, death->struck ? Fate::struck : Fate::expired);
        }
        if (stage_.has_kin()) {
            stage_.note_fate(script.body, Fate::stopped);
            script.hear(Fixed{static_cast<u8>(stage_.kin[script.body].fate)});
        }
        script.outlives = true;
        run(slot);
    }

    /// Where a body will be, and which way it will point, after the pool's next step.
    struct Pose {
        u32 body = none;
        Fine<2> pos{};
        Fixed heading{};
    };

    const Pose& pose_of(u32 slot) noexcept {
        const Body& body = stage_.bodies[slot];
        if (pose_.body == slot) return pose_;
        if (!context_.holds(body)) return pose_ = {slot, position_of(body.pos), body.heading};
        const u32 shot = body.shot.index;
        const Fixed pace = pool_.harmless(shot) ? Fixed{} : pool_.columns().rare(shot).pace();
        const Fixed turn =
            pool_.has_motion(shot) ? Fixed::ratio(pool_.motions().rules(shot).given.turn, 1000) : Fixed{};
        return pose_ = {slot, plus(pool_.fine_pos(shot), times(pool_.fine_vel(shot), pace)),
                        wrapped(degrees_of(pool_.heading(shot)) + turn * pace)};
    }

    /// Takes a shot to where its parent begins the coming step, with nothing struck on the way.
    SALVO_NOINLINE void jump_along(Actor& actor, Link& link) noexcept {
        const Body& parent = stage_.bodies[link.parent];
        const u32 shot = parent.shot.index;
        const Fine<2> start = context_.holds(parent)
                                  ? plus(pool_.fine_pos(shot), fine(pool_.columns().rare(shot).given.muzzle), -1)
                                  : position_of(parent.pos);
        actor.move_to(plus(actor.pos(), plus(start, raw(link.anchor), -1)), false);
        link.anchor = as_fixed(start);
    }

    void carry(u32 slot) noexcept {
        BodyRow& body = stage_.bodies[slot];
        const bool pooled = context_.holds(body);
        // An emitter has nothing left to do once only its link keeps it.
        if (!pooled && (!stage_.emitters.has(slot) || body.gone || body.users == 1)) return stage_.detach(slot);
        Link& link = *body.link;
        Actor actor(context_, slot);
        if (context_.is_alive(stage_.bodies[link.parent])) {
            if (stage_.bodies[link.parent].jumped == stage_.now) jump_along(actor, link);
            const Pose& pose = pose_of(link.parent);
            const Fixed turn =
                short_way(wrapped(link.facing), pose.heading) +
                link.orbit * (pooled ? pool_.columns().rare(body.shot.index).pace() : context_.emitter_pace(body));
            Fine<2> arm = plus(actor.pos(), raw(link.anchor), -1);
            if (turn != Fixed{}) {
                arm = turned_by(arm, way_at(turn));
                actor.turn(turn);
            }
            actor.move_to(plus(pose.pos, arm), true);
            link.anchor = as_fixed(pose.pos);
            link.facing = pose.heading;
        } else {
            actor.vanish();
            stage_.detach(slot);
        }
        actor.finish();
    }

    Context& context_;
    Stage& stage_;
    PoolState<2>& pool_;
    u32 turn_ = 0;    ///< See pacing.hpp.
    u64 timing_ = 0;  ///< That of the last ramp that was played, which had done this share.
    i64 share_ = 0;
    Pose pose_;  ///< The last that was asked for, since a parent's shots tend to be neighbours.
};

SALVO_COMPILED void play_tick(Context& context) noexcept { Tick(context).play(); }
#endif

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
