// What one script does in one tick.
#pragma once

#include "context.hpp"
#include "formula.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// Plays one tick of the changes that a script has under way.
SALVO_INLINE void advance_changes(Context& context, ScriptRow& script) noexcept {
    PatternRow& pattern = context.stage.patterns[script.pattern];
    Body& body = script.top() ? pattern.body : script.body;
    if (script.top()) pattern.set_anchor(pattern.place(context.stage.now), context.stage.now);
    const bool turning = script.changes[direction].left != 0;
    SALVO_UNROLL
    for (u32 dial = 0; dial < dial_count; ++dial)
        if (script.changes[dial].left != 0) body.dials[dial] = script.changes[dial].advance();
    if (script.top()) return;
    if (turning || is_zero(script.heading)) script.heading = heading_for(body.dials[direction]);
    context.pool.set_velocity(script.shot.index, body.velocity(script.heading, pattern.settings.scale), script.heading);
}

class Interpreter {
public:
    Interpreter(Context& context, u32 slot) noexcept
        : stage_(context.stage), context_(context), script_(stage_.scripts[slot]),
          pattern_(stage_.patterns[script_.pattern]), code_(*pattern_.code),
          body_(script_.top() ? pattern_.body : script_.body), cells_(stage_.scripts.cells(slot)) {}

    /// Obeys the script until it waits or ends. It gives false if the script has vanished.
    SALVO_NOINLINE bool run() {
        context_.budget.open(pattern_.meter);
        while (--pattern_.meter.steps_left >= 0 && obey(code_.instructions[script_.next++])) {
        }
        if (context_.budget.close(pattern_.meter)) ++context_.report.stopped;
        if (!vanished_) return true;
        if (script_.top())
            stage_.vanished.push(script_.pattern);
        else
            context_.vanish(script_.shot.index);
        return false;
    }

private:
    /// Says whether to go on to the next.
    SALVO_INLINE bool obey(const Instruction& instruction) {
        i64* const frame = cells_ + script_.frame;
        switch (instruction.op) {
        case Op::fire: fire(instruction.use, frame); return true;
        case Op::wait: return wait(count(instruction, frame));
        case Op::vanish: return vanished_ = true;
        case Op::change_direction: change_direction(instruction, frame); return true;
        case Op::change_speed: change_speed(instruction, frame); return true;
        case Op::accel: accelerate(instruction, frame); return true;
        case Op::repeat: frame[instruction.depth] = count(instruction, frame); return true;
        case Op::again: again(instruction); return true;
        case Op::call: call(instruction, script_.frame + instruction.depth + 1); return true;
        case Op::jump: call(instruction, 0); return true;
        case Op::leave: return leave();
        case Op::pause: break;
        }
        return false;
    }

    bool wait(i32 ticks) noexcept {
        script_.due += greater(ticks, 0);
        if (script_.due <= stage_.now) return true;
        // It moves on to its next command now, so a last wait ends a bullet's script, and stands in for a pause.
        for (;;) {
            const Instruction& instruction = code_.instructions[script_.next];
            if (instruction.op != Op::again && instruction.op != Op::leave && instruction.op != Op::pause) return false;
            ++script_.next;
            --pattern_.meter.steps_left;
            if (instruction.op == Op::again)
                again(instruction);
            else if (instruction.op == Op::pause || !leave() || pattern_.meter.steps_left < 0)
                return false;
        }
    }

    void again(const Instruction& instruction) noexcept {
        i64& times = cells_[script_.frame + instruction.depth - 1];
        if (times > 1) {
            --times;
            script_.next -= instruction.use.target + 1;
        }
    }

    void call(const Instruction& instruction, u32 frame) noexcept {
        const Routine& routine = code_.routines[instruction.use.target];
        i64 room[most_parameters];
        const i64* const parameters = bind(instruction.use, routine.arity, cells_ + script_.frame, room);
        for (u32 i = 0; i < routine.arity; ++i) cells_[frame + i] = parameters[i];
        if (frame != 0) cells_[frame - 1] = script_.next - 1;
        script_.frame = frame;
        script_.next = routine.body.first;
    }

    bool leave() noexcept {
        if (script_.frame == 0) {
            script_.next = none;
            return false;
        }
        const auto caller = static_cast<u32>(cells_[script_.frame - 1]);
        script_.frame -= code_.instructions[caller].depth + 1;
        script_.next = caller + 1;
        return true;
    }

    /// The `arity` parameters that a use gives its target, in `room` unless they are the user's own.
    SALVO_INLINE const i64* bind(const Use& use, u32 arity, const i64* parameters, i64* room) noexcept {
        if (use.in_place) return parameters;
        for (u32 i = 0; i < use.arguments.count; ++i)
            room[i] = value(code_.arguments[use.arguments.first + i], parameters).raw();
        for (u32 i = use.arguments.count; i < arity; ++i) room[i] = Fixed{1}.raw();
        return room;
    }

    void fire(const Use& use, const i64* parameters) {
        i64 firing_room[most_parameters], bullet_room[most_parameters];
        const Firing& firing = code_.firings[use.target];
        const Bullet& bullet = code_.bullets[firing.bullet.target];
        const auto set_out = [&](const auto& by) {
            if (by.speed.mode != Mode::absent) script_.last_speed = speed_for(by.speed, parameters);
            if (by.direction.mode != Mode::absent) script_.last_direction = direction_for(by.direction, parameters);
        };
        parameters = bind(use, firing.arity, parameters, firing_room);
        set_out(firing);
        parameters = bind(firing.bullet, bullet.arity, parameters, bullet_room);
        set_out(bullet);
        if (firing.speed.mode == Mode::absent && bullet.speed.mode == Mode::absent) script_.last_speed = Fixed{1};
        if (firing.direction.mode == Mode::absent && bullet.direction.mode == Mode::absent)
            script_.last_direction = aim();
        ++(launch(bullet, {{*script_.last_direction, *script_.last_speed}}, parameters) ? context_.report.fired
                                                                                        : context_.report.refused);
    }

    SALVO_INLINE bool launch(const Bullet& bullet, const Body& body, const i64* parameters) {
        if (bullet.routine != none && stage_.scripts.room() == 0) context_.sweep();
        if ((bullet.routine != none && stage_.scripts.room() == 0) || !context_.pool.options().motion) return false;

        Shot<2> shot = pattern_.settings.shot;
        shot.pos = whole(place());
        if (context_.host != nullptr) shot.tag = context_.tag_of(static_cast<u32>(&bullet - code_.bullets.data()));
        if (!context_.fits(shot) || context_.pool.ids().full()) return false;
        const Fine<2> heading = heading_for(body.dials[direction]);
        MotionState<2> state{place(), {}, {}};
        state.set_velocity(body.velocity(heading, pattern_.settings.scale), heading, false);
        const ShotId id = context_.pool.add(shot, {}, state);
        pattern_.has_fired |= script_.top();
        stage_.fired.push({id, stage_.handle(script_.pattern), bullet.label});
        if (bullet.routine == none) return true;

        const Routine& routine = code_.routines[bullet.routine];
        const u32 slot = stage_.scripts.take();
        stage_.put(
            slot,
            {.pattern = script_.pattern, .shot = id, .next = routine.body.first, .due = stage_.now, .body = body});
        for (u32 i = 0; i < routine.arity; ++i) stage_.scripts.cells(slot)[i] = parameters[i];
        stage_.newborn.push(slot);
        return true;
    }

    void change_direction(const Instruction& instruction, const i64* parameters) noexcept {
        const i32 term = count(instruction, parameters);
        const Fixed from = body_.dials[direction] = wrapped(body_.dials[direction]);
        const Fixed turn = instruction.first.mode == Mode::sequence
                               ? value(instruction.first.formula, parameters) * term
                               : short_way(from, direction_for(instruction.first, parameters));
        change(direction, from + turn, term);
    }

    void change_speed(const Instruction& instruction, const i64* parameters) noexcept {
        const i32 term = count(instruction, parameters);
        const Fixed goal = goal_for(speed, instruction.first, term, parameters);
        if (instruction.first.mode != Mode::sequence) script_.last_speed = goal;
        change(speed, goal, term);
    }

    void accelerate(const Instruction& instruction, const i64* parameters) noexcept {
        const i32 term = count(instruction, parameters);
        if (instruction.first.mode != Mode::absent)
            change(drift_x, goal_for(drift_x, instruction.first, term, parameters), term);
        if (instruction.second.mode != Mode::absent)
            change(drift_y, goal_for(drift_y, instruction.second, term, parameters), term);
    }

    void change(Dial dial, Fixed goal, i32 term) noexcept {
        script_.changes[dial] = Change::over(body_.dials[dial], goal, term, stage_.now - script_.due);
    }

    Fixed goal_for(Dial dial, const Amount& amount, i32 term, const i64* parameters) noexcept {
        Fixed given = value(amount.formula, parameters);
        if (dial == drift_y && code_.horizontal) given = -given;
        if (amount.mode == Mode::absolute) return given;
        return body_.dials[dial] + (amount.mode == Mode::sequence ? given * term : given);
    }

    SALVO_INLINE Fixed speed_for(const Amount& amount, const i64* parameters) noexcept {
        const Fixed given = value(amount.formula, parameters);
        if (amount.mode == Mode::sequence) return script_.last_speed ? *script_.last_speed + given : Fixed{1};
        return amount.mode == Mode::relative ? body_.dials[speed] + given : given;
    }

    SALVO_INLINE Fixed direction_for(const Amount& amount, const i64* parameters) noexcept {
        const Fixed given = value(amount.formula, parameters);
        switch (amount.mode) {
        case Mode::absolute: return wrapped(code_.horizontal ? given - quarter_circle : given);
        case Mode::relative: return wrapped(body_.dials[direction] + given);
        case Mode::sequence: return script_.last_direction ? wrapped(*script_.last_direction + given) : aim();
        default: return wrapped(aim() + given);
        }
    }

    i32 count(const Instruction& instruction, const i64* parameters) noexcept {
        return truncated(value(instruction.count, parameters));
    }

    SALVO_INLINE Fixed value(Formula formula, const i64* parameters) noexcept {
        const std::span terms(&code_.terms[formula.first], formula.count);
        pattern_.meter.steps_left -= formula.count;
        if (formula.count == 1 && terms[0].kind == Term::number) return terms[0].value;
        return evaluate(terms, parameters, pattern_.settings.rank, context_.rng);
    }

    // Nothing moves during a tick, so these two are worked out once.
    const Fine<2>& place() noexcept {
        if (!place_) place_ = script_.top() ? pattern_.place(stage_.now) : context_.pool.fine_pos(script_.shot.index);
        return *place_;
    }
    Fixed aim() noexcept {
        if (aim_) return *aim_;
        const std::optional<Vec<2>> point = context_.aim_point(pattern_.settings.aim, pattern_.settings.shot.pattern);
        return aim_.emplace(point ? direction_to(place(), *point) : half_circle);
    }

    Stage& stage_;
    Context& context_;
    ScriptRow& script_;
    PatternRow& pattern_;
    const Code& code_;
    Body& body_;
    i64* cells_;
    std::optional<Fine<2>> place_;
    std::optional<Fixed> aim_;
    bool vanished_ = false;
};

/// Says whether the script has more to do.
SALVO_INLINE bool act(Context& context, u32 slot) {
    ScriptRow& script = context.stage.scripts[slot];
    const i64 now = context.stage.now;
    if (script.changing()) advance_changes(context, script);
    if (script.next != none && script.due <= now && !Interpreter(context, slot).run()) return false;
    return script.next != none || script.changing() || (script.top() && script.due > now);
}

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
