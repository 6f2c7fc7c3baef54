// One tick of a player: which scripts act and which end, and how attached shots are carried. Also what a game tells it.
#pragma once

#include "context.hpp"

#ifdef SALVO_DEFINITIONS
#include "interpreter.hpp"
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

SALVO_COMPILED void play_tick(Context& context) noexcept;

/// Sends a signal from the game to one pattern, or with `none` to all.
SALVO_COMPILED void hear_signal(Stage& stage, u32 pattern, u32 signal) noexcept;

/// `strikes` are in slot order, and `role_of` is given a target's index.
SALVO_COMPILED void hear_strikes(Stage& stage, std::span<const Strike<2>> strikes,
                                 FunctionRef<Role(u32)> role_of) noexcept;

#ifdef SALVO_DEFINITIONS
class Tick {
public:
    explicit Tick(Context& context) noexcept : context_(context), stage_(context.stage), pool_(context.pool) {}

    /// A script learns that its shot has gone when it is next woken, so that a tick does not pay for those that sleep.
    void play() noexcept {
        if (stage_.scripts.is_short_of_room()) {
            end_all([&](const Script& script, const Body& body) {
                return !script.outlives && script.wait != Wait::death && !context_.is_alive(body);
            });
        }
        play_changes();
        stage_.scripts.wheel.turn(stage_.now, stage_.scripts.blocks(), [&](u32 slot) { wake(slot); });
        if (context_.report.stopped != 0) end_stopped();

        stage_.linked.trim();
        for (u32 depth = 1, deepest = 1; depth <= deepest; ++depth) {
            stage_.linked.each([&](u32 slot) {
                const u32 its = stage_.bodies[slot].link->depth;
                deepest = greater(deepest, its);
                if (its == depth) carry(slot);
            });
        }
        stage_.listeners.trim();
        ++stage_.now;
    }

private:
    template <class ShouldEnd>
    void end_all(ShouldEnd should_end) noexcept {
        stage_.scripts.each([&](u32 slot) {
            if (should_end(stage_.scripts[slot], stage_.bodies[stage_.scripts[slot].body])) stage_.end(slot);
        });
    }

    SALVO_COLD void end_stopped() noexcept {
        stage_.patterns.each([&](u32 pattern) {
            if (const u32 emitter = stage_.patterns[pattern].emitter; emitter != none && stage_.is_stopped(pattern))
                stage_.bodies[emitter].gone = true;
        });
        end_all([&](const Script& /*script*/, const Body& body) { return stage_.is_stopped(body.pattern); });
    }

    SALVO_INLINE void wake(u32 slot) noexcept {
        Script& script = stage_.scripts[slot];
        Body& body = stage_.bodies[script.body];
        const bool pooled = context_.holds(body);
        if (!pooled && !script.outlives && !context_.is_alive(body))
            return script.wait == Wait::death ? die(slot, script, body) : stage_.end(slot);
        if (script.due > stage_.now) return stage_.scripts.wheel.add(slot, script.due);

        if (is_timed(script.wait)) return run(slot);
        if (is_reported(script.wait)) return stage_.schedule(slot, stage_.now + Wheel::spokes);
        if (script.wait != Wait::death && crosses_edge(script, body, pooled)) return run(slot);
        if (script.wait == Wait::death && pooled) watch(script, body);
        stage_.schedule(slot, stage_.now + 1);
    }

    SALVO_NOINLINE void run(u32 slot) noexcept {
        stage_.end_wait(slot);
        Actor actor(context_, stage_.scripts[slot].body);
        Meter& meter = stage_.patterns[actor.body.pattern].meter;
        context_.budget.open(meter);
        Interpreter(context_, actor).run(slot);
        if (context_.budget.close(meter)) ++context_.report.stopped;
        actor.finish();
    }

    /// A change of speed is by far the commonest, so it has a short form that reads only its ramp.
    SALVO_NOINLINE void play_changes() noexcept {
        const auto now = static_cast<u32>(stage_.now);
        u64 timing = 0;  // shots that were fired together are at the same point of their changes
        Fixed share;
        stage_.changing.trim();
        for (u32 block = 0; block < stage_.changing.blocks(); ++block) {
            const Ramp* const ramps = &stage_.ramps[block * block_size];
            for (const u32 i : SetBits{stage_.changing.in_block(block)}) {
                const Ramp& ramp = ramps[i];
                if (ramp.due() != now && pool_.ids().contains(ramp.shot)) [[likely]] {
                    if (std::exchange(timing, ramp.timing) != ramp.timing)
                        share = share_done(ramp.curve(), ramp.ticks(), ramp.due() - now - 1);
                    // The ramp's speeds are small enough that this is `part_way`, with no need to saturate.
                    const i64 speed =
                        ramp.from + static_cast<i64>(rescaled<32>(product(ramp.change, share.raw())).low());
                    if (pool_.try_set_speed(ramp.shot.index, speed)) continue;
                }
                change_any(block * block_size + i);
            }
        }
    }

    SALVO_NOINLINE void change_any(u32 slot) noexcept {
        const Script& script = stage_.scripts[slot];
        const Body& body = stage_.bodies[script.body];
        if (script.due == stage_.now || !(script.outlives || context_.is_alive(body))) return;
        Actor actor(context_, script.body);
        advance_change(script, static_cast<u32>(script.due - stage_.now - 1), actor);
        actor.finish();
        if (script.property == Property::speed && script.change_ticks() <= UINT32_MAX / 4 &&
            is_safe(Fine<2>{{script.change_from().raw(), script.change_by().raw()}}) && context_.holds(body))
            stage_.ramps[slot] = Ramp::of(script, body.shot);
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
        const Fine<2> heading = pool_.has_motion(shot) ? pool_.motions().state(shot).heading : Fine<2>{};
        script.see_heading(is_zero(heading) ? pool_.fine_vel(shot) : heading);
    }

    /// A shot that has ended outside the field has only flown away.
    SALVO_NOINLINE void die(u32 slot, Script& script, Body& body) noexcept {
        if (!std::exchange(body.gone, true)) body.heading = degrees_of(script.last_heading());
        const PatternRow& pattern = stage_.patterns[body.pattern];
        if (script.body != pattern.emitter && !pattern.settings.field->contains(whole(position_of(body.pos))))
            return stage_.end(slot);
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
        const Fixed pace = pool_.harmless(shot) ? Fixed{} : pool_.columns().rare(shot).given.pace;
        const Fixed turn =
            pool_.has_motion(shot) ? Fixed::ratio(pool_.motions().rules(shot).given.turn, 1000) : Fixed{};
        return pose_ = {slot, plus(pool_.fine_pos(shot), times(pool_.fine_vel(shot), pace)),
                        wrapped(degrees_of(pool_.heading(shot)) + turn * pace)};
    }

    void carry(u32 slot) noexcept {
        Body& body = stage_.bodies[slot];
        if (!context_.holds(body)) return stage_.detach(slot);
        Link& link = *body.link;
        Actor actor(context_, slot);
        if (context_.is_alive(stage_.bodies[link.parent])) {
            const Pose& pose = pose_of(link.parent);
            const Fixed turn = short_way(wrapped(link.facing), pose.heading) +
                               link.orbit * pool_.columns().rare(body.shot.index).given.pace;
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
    Pose pose_;  ///< The last that was asked for, since a parent's shots tend to be neighbours.
};

SALVO_COMPILED void play_tick(Context& context) noexcept { Tick(context).play(); }

SALVO_COMPILED void hear_signal(Stage& stage, u32 pattern, u32 signal) noexcept {
    send_signal(stage, pattern, signal, stage.now, [](const Body& /*body*/) { return std::optional(Fixed{}); });
}

SALVO_COMPILED void hear_strikes(Stage& stage, std::span<const Strike<2>> strikes,
                                 FunctionRef<Role(u32)> role_of) noexcept {
    if (strikes.empty()) return;
    stage.listeners.each([&](u32 slot) {
        Script& script = stage.scripts[slot];
        Body& body = stage.bodies[script.body];
        if (script.wait == Wait::signal) return;
        auto strike = std::partition_point(strikes.begin(), strikes.end(),
                                           [&](const Strike<2>& other) { return other.shot.index < body.shot.index; });
        bool woken = false;
        for (; strike != strikes.end() && strike->shot.index == body.shot.index; ++strike) {
            if (strike->shot != body.shot) continue;
            const Role role = role_of(strike->target);
            if (role != Role::sensor && script.wait == (role == Role::body ? Wait::hit : Wait::wall)) {
                stage.wake_listener(slot, stage.now, degrees_of(raw(strike->normal)));
                woken = true;
            }
            if (!strike->gone) continue;
            script.outlives = woken;
            body.gone = true;
            body.pos = as_fixed(fine(strike->contact));
            if (strike->vel != Vec<2>{}) body.heading = degrees_of(fine(strike->vel));
        }
    });
}
#endif

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
