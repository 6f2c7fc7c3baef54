// Runs the scripts of one body, each until it waits or ends.
#pragma once

#include "evaluate.hpp"
#include "hearing.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// A script runs as soon as it is started, within the one that started it. This bounds the stack that they use.
inline constexpr u32 most_running = 32;

inline constexpr std::string_view runaway =
    "it took over 1,000,000 steps in one tick, so something repeats or fires without a wait";
inline constexpr std::string_view over_budget =
    "all the patterns together went past the player's budget, and it was among the dearest";

/// The share of a change that is done when `left` of its ticks are still to come.
[[nodiscard]] SALVO_INLINE Fixed share_done(Curve curve, u32 ticks, u32 left) noexcept {
    return eased(curve, Fixed::from_raw(static_cast<i64>((u64{ticks - left} << 32) / ticks)));
}

[[nodiscard]] SALVO_INLINE i64 part_way(i64 from, i64 change, Fixed share) noexcept {
    return capped(rescaled<32>(product(change, share.raw())) + from);
}

/// Plays one tick of a script's change, after which `left` are still to come.
inline void advance_change(const Script& script, u32 left, Actor& actor) noexcept {
    const Fixed after = share_done(script.curve, script.change_ticks(), left);
    if (script.property != Property::heading && script.property != Property::place &&
        script.property != Property::velocity) {
        const i64 value = part_way(script.change_from().raw(), script.change_by().raw(), after);
        return script.property == Property::speed ? actor.set_speed(value)
                                                  : actor.set(script.property, Fixed::from_raw(value));
    }
    const Fixed before = share_done(script.curve, script.change_ticks(), left + 1);
    const auto part_of = [&](Fixed whole) { return whole * after - whole * before; };
    if (script.property == Property::heading) return actor.turn(part_of(script.change_by()));
    if (script.property == Property::velocity)
        return actor.set_velocity(
            plus(actor.velocity(), raw(Point{part_of(script.move_by()[0]), part_of(script.move_by()[1])})));
    const Fine<2> from = actor.pos();
    actor.move_to(make_axes<2>([&](std::size_t k) { return placed(from[k], part_of(script.move_by()[k]).raw()); }),
                  true);
}

/// Where a running script stands among the events of the tick.
struct Hearing {
    u32 from = 0;      ///< The number of the first that it can still hear, or 0 if it hears none.
    u32 own = none;    ///< Its slot, if an event has woken it and not a script that started it.
    u32 place = none;  ///< The instruction at which it woke.
};

class Interpreter {
public:
    Interpreter(Context& context, Actor& actor) noexcept
        : context_(context), stage_(context.stage), code_(*stage_.code), actor_(actor), given_(stage_.operands.data()),
          meter_(stage_.patterns[actor.body.pattern].meter) {}

    /// Runs a script that is not on the wheel, and then puts it there or ends it.
    void run(u32 slot, Hearing hearing) noexcept {
        ScriptRow& script = stage_.scripts[slot];
        ++context_.nesting;
        const std::optional<i64> due = play(slot, script, stage_.scripts.cells(slot), hearing);
        --context_.nesting;
        due ? stage_.schedule(slot, *due) : stage_.end(slot);
        if (won_ != none) [[unlikely]]
            run(std::exchange(won_, none), {hearing.from});
    }

private:
    /// Gives the tick in which to look at it again, or nothing if it has ended.
    std::optional<i64> play(u32 slot, ScriptRow& script, Fixed* cells, Hearing& hearing) noexcept {
        for (;;) {
            const Instruction& at = code_.instructions[script.next++];
            if (!spend(at, 1 + at.terms)) return std::nullopt;
            const u32 count = evaluate(at, script, cells, actor_, context_);
            switch (at.op) {
            case Op::end: return std::nullopt;
            case Op::enter: script.next = code_.entries[stage_.patterns[actor_.body.pattern].entry]; break;
            case Op::jump: script.next = at.target; break;
            case Op::branch:
                if (given_[0] == Fixed{}) script.next = at.target;
                break;
            case Op::set_local: std::copy_n(given_, count, cells + at.cell); break;
            case Op::set_global:
                std::copy_n(given_, count, stage_.patterns.cells(actor_.body.pattern) + at.cell);
                break;
            case Op::frame: {
                Frame frame = Frame::at(actor_, cells, at.frame);
                frame.enter(static_cast<Shape>(at.which), actor_,
                            {count > 0 ? given_[0] : Fixed{}, count > 1 ? given_[1] : Fixed{}});
                frame.save(cells + at.cell);
                break;
            }
            case Op::pass: begin_pass(at, script, cells); break;
            case Op::split:
                if (cells[at.cell + loop_index] + one >= cells[at.cell + loop_count]) break;
                [[fallthrough]];
            case Op::fork:
                if (!fork(at, script, cells, {hearing.from})) return std::nullopt;
                break;
            case Op::rejoin:
                if (cells[at.cell + loop_count] < Fixed{}) return std::nullopt;
                break;
            case Op::again:
                cells[at.cell + loop_index] += one;
                script.next = at.target;
                [[fallthrough]];
            case Op::wait:
                if (const i64 ticks = count != 0 ? whole_ticks(script, given_[0]) : 0) return stage_.now + ticks;
                break;
            case Op::wait_until:
                if ((given_[0] != Fixed{}) != at.flag || (at.which != 0 && !actor_.is_alive())) break;
                if (at.which != 0) script.wait = Wait::race;
                --script.next;
                return stage_.now + 1;
            case Op::wait_for:
                if (hearing.from != 0 && hears_at_once(at, script, hearing)) break;
                // No event comes to a body that has gone, so a phase that waits for one is over.
                if (!actor_.is_alive() && code_.instructions[script.next].op == Op::cut) break;
                return listen(at, script, hearing);
            case Op::fire: fire(at, cells, count - 1, {hearing.from}); break;
            case Op::signal: signal(at, slot, cells, count); break;
            case Op::change:
                if (is_of_style(static_cast<Property>(at.which))) [[unlikely]] {
                    if (const u32 ticks = restyle(at, script, count)) return stage_.now + ticks;
                    break;
                }
                [[fallthrough]];
            case Op::move:
                if (!(at.op == Op::change ? change(at, script, count) : move(at, script, count))) break;
                advance_change(script, script.change_ticks() - 1, actor_);
                return stage_.now + script.change_ticks();
            case Op::detach: stage_.detach(actor_.slot()); break;
            case Op::mark: cells[at.cell] = Fixed::from_raw(slot); break;
            case Op::cut: spend(at, cut(std::exchange(script.next, at.target) - 1, slot)); break;
            case Op::win: win(at, script, cells); return std::nullopt;
            case Op::stages:
                if (!start_stages(at, script, count, {hearing.from})) return std::nullopt;
                break;
            case Op::set_value: {
                i32& thousandths = actor_.marked().values.entries[at.target].thousandths;
                thousandths = saturate(i64{(given_[0] * 1000).round()} + (at.flag ? thousandths : 0));
                break;
            }
            case Op::trace:
                actor_.trace(place_in_list(cells[at.cell], trace_points),
                             actor_.in_units(stepped(actor_.heading(), given_[0], actor_.sided(given_[1]))));
                break;
            case Op::vanish: actor_.vanish(); return std::nullopt;
            }
        }
    }

    /// Takes steps from the pattern's budget, and says whether it may go on.
    SALVO_INLINE bool spend(const Instruction& at, u32 steps) noexcept {
        if ((meter_.steps_left -= steps) >= 0) [[likely]]
            return true;
        stop(at, context_.budget.is_shared() ? over_budget : runaway);
        return false;
    }

    SALVO_COLD void stop(const Instruction& at, std::string_view cause) noexcept {
        meter_.steps_left = -1;
        if (!context_.report.overrun)
            context_.report.overrun = {stage_.handle(actor_.body.pattern), at.line, cause, code_.files[at.file]};
    }

    static i64 whole_ticks(Script& script, Fixed time) noexcept {
        const u64 sum = static_cast<u64>(greater(time, Fixed{}).raw()) + script.spare_time;
        script.spare_time = static_cast<u32>(sum);
        return static_cast<i64>(sum >> 32);
    }

    SALVO_INLINE void begin_pass(const Instruction& at, Script& script, Fixed* cells) noexcept {
        Fixed* const loop = cells + at.cell;
        if (loop[loop_index] >= loop[loop_count]) {
            script.next = at.target;
        } else if (static_cast<Shape>(at.which) != Shape::same) {
            Frame frame = Frame::at(actor_, cells, at.frame);
            frame.enter_pass(static_cast<Shape>(at.which), loop);
            frame.save(loop + loop_cells);
        }
    }

    /// Says whether a script may be started, and if not has it reported.
    bool can_start(const Instruction& at, bool has_room) noexcept {
        constexpr u32 cost = 16;
        if (context_.nesting >= most_running)
            stop(at, "over 32 scripts each started the next in one tick, so a shot fires itself without a wait");
        if (!spend(at, cost)) return false;
        context_.report.refused += !has_room;
        return has_room;
    }

    /// Says whether the script that forked goes on.
    bool fork(const Instruction& at, Script& script, const Fixed* cells, Hearing hearing) noexcept {
        const u32 first = std::exchange(script.next, at.target);
        if (!can_start(at, stage_.scripts.room() != 0)) return true;
        const u32 slot = stage_.scripts.take();
        stage_.put(
            slot,
            Script{.body = script.body, .next = first, .spare_time = script.spare_time, .outlives = script.outlives});
        std::copy_n(cells, at.depth, stage_.scripts.cells(slot));
        if (at.op == Op::split) stage_.scripts.cells(slot)[at.cell + loop_count] = -one;
        stage_.join_phase(slot);
        run(slot, hearing);
        return actor_.is_alive() || script.outlives;
    }

    /// The routine that a `fire` or a `stages` starts, given the number of its operands before any speed. It leaves
    /// that as the number of the routine's cells.
    SALVO_INLINE u32 routine_of(const Instruction& at, u32& arguments) noexcept {
        if (static_cast<Launcher>(at.which) != Launcher::chosen) return at.target;
        const u64 routine = static_cast<u64>(given_[--arguments].raw()) - first_kind;
        if (routine < code_.arities.size() && code_.arities[static_cast<u32>(routine)] == arguments)
            return static_cast<u32>(routine);
        stop(at, "what it fires is no shot, or takes another number of values");
        return none;
    }

    /// Says whether the script that started them goes on.
    SALVO_NOINLINE bool start_stages(const Instruction& at, const Script& script, u32 arguments,
                                     Hearing hearing) noexcept {
        const u32 routine = routine_of(at, arguments);
        if (!can_start(at, stage_.scripts.room() != 0)) return true;
        const u32 slot = stage_.scripts.take();
        stage_.put(slot, Script{script.body, code_.routines[routine]});
        std::copy_n(given_, arguments, stage_.scripts.cells(slot));
        run(slot, hearing);
        return actor_.is_alive();
    }

    void fire(const Instruction& at, const Fixed* cells, u32 arguments, Hearing hearing) noexcept {
        const Fixed speed = given_[arguments];
        const u32 routine = routine_of(at, arguments);
        const bool is_emitter = static_cast<Launcher>(at.which) == Launcher::emitter;
        const BodyRow& parent = actor_.body;
        const u32 depth = parent.link ? parent.link->depth + 1 : 1;
        if (at.flag && depth > most_links) stop(at, "over 8 shots are each attached to the one before");
        if (!can_start(at, stage_.has_room() &&
                               (is_emitter || (!context_.pool.ids().full() && context_.pool.options().motion))))
            return;

        actor_.body.has_fired = true;
        const Frame frame = Frame::at(actor_, cells, at.frame);
        const u32 body = stage_.bodies.take();
        stage_.put(body, Body{parent.pattern,
                              {},
                              stage_.now,
                              as_fixed(frame.place(actor_)),
                              wrapped(frame.direction),
                              parent.radius,
                              parent.tag,
                              frame.flipped});
        stage_.bodies[body].once_by_default = true;
        if (context_.host_keeps_time()) stage_.bodies[body].lead = parent.lead;
        if (code_.has_kin) beget(stage_, actor_.slot(), body, actor_.pos(), actor_.heading(), is_emitter);
        if (at.flag) {
            stage_.bodies[body].link = {actor_.slot(),    depth, as_fixed(actor_.pos()),
                                        actor_.heading(), {},    stage_.phase_of(at, cells)};
            stage_.attach(body);
        }
        Actor born(context_, body);
        if (!is_emitter) born.be_newborn((speed + frame.boost) * frame.factor);
        if (routine != none) {
            const u32 slot = stage_.scripts.take();
            stage_.put(slot, Script{body, code_.routines[routine]});
            std::copy_n(given_, arguments, stage_.scripts.cells(slot));
            Interpreter(context_, born).run(slot, hearing);
        }
        born.finish();
    }

    /// Says whether a later event of this tick ends a wait, and then has the script hear it.
    SALVO_NOINLINE bool hears_at_once(const Instruction& at, Script& script, Hearing& hearing) noexcept {
        const auto kind = static_cast<Wait>(at.which);
        if (kind == Wait::signal && !actor_.is_alive()) return false;
        const u64 about =
            kind == Wait::signal ? stage_.about_signal(actor_.body.pattern, at.target) : about_shot(actor_.body.shot);
        const Event* const event =
            stage_.events.first_for({kind, about, hearing.from, hearing.own, actor_.pos()}, meter_.steps_left);
        if (event == nullptr) return false;
        script.hear(heard_at(*event, actor_.pos()), event->value);
        if (kind != Wait::signal && event->from) actor_.contact = position_of(*event->from);
        hearing.from = event->number + 1;
        return true;
    }

    std::optional<i64> listen(const Instruction& at, ScriptRow& script, const Hearing& hearing) noexcept {
        if (!actor_.is_alive()) return std::nullopt;
        script.await_event(static_cast<Wait>(at.which), at.target);
        // A handler that is back at its wait was not busy, and so has missed nothing.
        script.began_waiting = stage_.now;
        script.missed = script.next == hearing.place ? 0 : stage_.events.numbered;
        if (is_reported(script.wait)) return stage_.now + Wheel::spokes;
        if (script.wait == Wait::edge && !actor_.settings.field->contains(whole(actor_.pos())))
            script.wait = Wait::entry;
        if (script.wait == Wait::death) {
            actor_.body.pos = as_fixed(actor_.pos());
            script.see_heading(way_at(actor_.heading()));
        }
        return stage_.now + 1;
    }

    void signal(const Instruction& at, u32 slot, const Fixed* cells, u32 count) noexcept {
        const bool local = count > u32{at.flag};
        const Fixed value = at.flag ? given_[count - 1] : Fixed{};
        const Fine<2> from = Frame::at(actor_, cells, at.frame).place(actor_);
        const u32 pattern = actor_.body.pattern;
        const bool awaited = code_.waits[at.target] != 0;
        const bool for_scripts = awaited && stage_.events.has_room();
        const bool for_game = !local && stage_.sent.size() < stage_.sent.capacity();
        context_.report.refused += for_scripts != awaited || for_game == local;
        if (for_game)
            stage_.sent.push({stage_.handle(pattern), code_.signal_names[at.target], whole(from), value,
                              stage_.emitter_id(actor_.slot())});
        if (!for_scripts) return;
        Event event{
            .about = stage_.about_signal(pattern, at.target), .sender = slot, .from = as_fixed(from), .value = value};
        if (local) event.reach = greater<i64>(actor_.in_units(given_[0]), 0);
        stage_.events.add(event);
    }

    /// Tells the script that began a race that it is over. If that one is waiting, it runs as soon as this has ended.
    SALVO_NOINLINE void win(const Instruction& at, const Script& script, const Fixed* cells) noexcept {
        const auto slot = static_cast<u32>(cells[at.cell].raw());
        if (!stage_.scripts.has(slot) || stage_.scripts[slot].body != script.body) return;
        Script& racer = stage_.scripts[slot];
        const bool waits = is_racing(racer.wait) && racer.next == at.target;
        if (!waits && context_.nesting == 1) return;  // it has ended with its body, and this is another
        stage_.scripts.cells(slot)[at.cell + 1] = one;
        if (!waits) return;
        racer.outlives |= script.outlives;
        stage_.scripts.wheel.remove(slot);
        stage_.end_wait(won_ = slot);
    }

    /// Gives the ticks that the script is to wait. One with nothing left to do ends at once, so that a style in a
    /// `meanwhile` has no bearing on play.
    SALVO_NOINLINE u32 restyle(const Instruction& at, const Script& script, u32 count) noexcept {
        const auto ticks = static_cast<u32>(count > 1 ? greater(given_[1].round(), 0) : 0);
        actor_.restyle(static_cast<Property>(at.which), given_[0], at.flag, ticks, at.curve);
        return code_.instructions[script.next].op == Op::end ? 0 : ticks;
    }

    /// Ends all that is in a phase, given its `cut` and the script that has come to that. Gives the number that it
    /// ended.
    u32 cut(u32 place, u32 owner) noexcept {
        u32 count = 0;
        stage_.phase_shots.each(group_key(place, owner), [&](u32 slot) {
            if (stage_.bodies[slot].link->parent != actor_.slot()) return;
            Actor attached(context_, slot);
            if (attached.is_alive()) attached.vanish();
            stage_.detach(slot);
            attached.finish();
            ++count;
        });
        // Ending one may end others in its bucket, so they are listed first.
        Scratch<u32>& ending = stage_.ending;
        const std::size_t first = ending.size();
        stage_.phase_scripts.each(group_key(place, owner), [&](u32 slot) {
            if (stage_.scripts[slot].body == actor_.slot()) ending.push(slot);
        });
        for (; ending.size() != first; ++count) {
            const u32 slot = ending.all().back(), next = stage_.scripts[slot].next;
            ending.end_at(ending.data() + ending.size() - 1);
            // It may be waiting to cut a phase of its own.
            const u32 inner = next + (code_.instructions[next].op == Op::wait_until);
            if (code_.instructions[inner].op == Op::cut) count += cut(inner, slot);
            stage_.end(slot);
        }
        return count;
    }

    /// A script whose change is replaced waits out the time that it would have taken.
    void replace_changes(Property property) noexcept {
        stage_.changing.each(actor_.slot(), [&](u32 slot) {
            if (stage_.scripts[slot].property == property) stage_.end_wait(slot);
        });
    }

    /// Says whether it takes time, and then has the script wait for it.
    bool change(const Instruction& at, Script& script, u32 count) noexcept {
        const auto property = static_cast<Property>(at.which);
        const Fixed value = given_[0];
        const i32 ticks = count > 1 ? given_[1].round() : 0;
        replace_changes(property);
        if (ticks <= 0) {
            if (at.flag && property == Property::heading)
                actor_.turn(actor_.sided(value));
            else
                actor_.set(property, at.flag ? actor_.get(property) + value : value);
            return false;
        }
        Fixed from, by;
        if (property == Property::heading) {
            by = at.flag ? actor_.sided(value) : short_way(wrapped(actor_.heading()), wrapped(value));
        } else {
            const bool speed = property == Property::speed;
            const Fixed goal = speed ? Fixed::from_raw(actor_.in_units(value)) : value;
            from = speed ? Fixed::from_raw(actor_.speed()) : actor_.get(property);
            by = at.flag ? goal : goal - from;
        }
        script.await_change(property, at.curve, static_cast<u32>(ticks), from, by);
        return true;
    }

    SALVO_NOINLINE bool change_velocity(const Instruction& at, Script& script, i32 ticks) noexcept {
        const Fine<2> from = actor_.velocity(), given = actor_.in_units(Point{given_[0], given_[1]});
        const Fine<2> by = at.flag ? given : plus(given, from, -1);
        replace_changes(Property::velocity);
        if (ticks > 0)
            script.await_move(Property::velocity, at.curve, static_cast<u32>(ticks), as_fixed(by));
        else
            actor_.set_velocity(plus(from, by));
        return ticks > 0;
    }

    bool move(const Instruction& at, Script& script, u32 count) noexcept {
        const i32 ticks = count > 2 ? given_[2].round() : 0;
        if (static_cast<Moved>(at.which) == Moved::velocity) return change_velocity(at, script, ticks);
        const Point given =
            at.which != 0 ? stepped(actor_.heading(), given_[0], actor_.sided(given_[1])) : Point{given_[0], given_[1]};
        const Fine<2> from = actor_.pos(), to = at.flag ? plus(from, actor_.in_units(given)) : actor_.place_of(given);
        replace_changes(Property::place);
        if (ticks > 0)
            script.await_move(Property::place, at.curve, static_cast<u32>(ticks), as_fixed(plus(to, from, -1)));
        else
            actor_.move_to(to, false);
        return ticks > 0;
    }

    Context& context_;
    Stage& stage_;
    const Code& code_;
    Actor& actor_;
    const Fixed* given_;  ///< The operands.
    Meter& meter_;
    u32 won_ = none;  ///< The script whose race has just ended.
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
