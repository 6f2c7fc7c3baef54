// Keeps the stages of shots in step with their flight, when the game has changed their pace.
//
// The pool counts the time that has passed for such a shot. In each tick its stages then take as many turns as there
// are ticks of their own that begin within the coming step: none, one or several. Their times are moved to suit, so the
// rest of the player sees only whole ticks.
#pragma once

#include "context.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

class Pacing {
public:
    explicit Pacing(Context& context) noexcept : context_(context), stage_(context.stage), pool_(context.pool) {}

    /// Gives each shot its turns, and puts off the stages of those that have none. It gives the most that any has.
    SALVO_NOINLINE u32 begin() noexcept {
        u32 most = 1;
        stage_.bodies.each([&](u32 slot) {
            BodyRow& body = stage_.bodies[slot];
            if (context_.holds(body) && pool_.columns().is_rare(body.shot.index)) give_turns(body);
            most = greater(most, body.turns);
        });
        stage_.changing.members().each([&](u32 slot) {
            const BodyRow& body = stage_.bodies[stage_.scripts[slot].body];
            if (body.turns != 1 || body.lead != Fixed{}) stage_.ramps[slot] = {};
        });
        move_times(1, [](const BodyRow& body) { return body.turns == 0; });
        return most;
    }

    /// Brings forward the stages of the shots that have this turn, which is not the first.
    SALVO_NOINLINE void begin_turn(u32 turn) noexcept {
        move_times(-1, [&](const BodyRow& body) { return body.turns > turn; });
    }

    SALVO_NOINLINE void end() noexcept {
        stage_.bodies.each([&](u32 slot) {
            stage_.bodies[slot].turns = 1;
            stage_.bodies[slot].lead = {};
        });
    }

private:
    void give_turns(BodyRow& body) noexcept {
        const Rare<2>& rare = pool_.columns().rare(body.shot.index);
        const Fixed pace = rare.game_pace(), lead = rare.progress.stages.lead.value_or(Fixed{});
        StageTime time = rare.progress.stages;
        time.lead.reset();
        if (pace != Fixed{1} || lead != Fixed{}) {
            body.turns = static_cast<u32>(greater(-(lead - pace).floor(), 0));
            body.lead = body.turns != 0 ? lead : Fixed{};
            time.lead = lead + Fixed{body.turns};
        }
        pool_.set_stage_time(body.shot.index, time);
    }

    /// A script that an event has woken runs at once, whatever its shot's pace.
    void move_times(i32 ticks, auto concerns) noexcept {
        stage_.bodies.each([&](u32 slot) {
            BodyRow& body = stage_.bodies[slot];
            if (!concerns(body)) return;
            body.born += ticks;
            if (ticks < 0) body.lead += Fixed{1};
        });
        stage_.scripts.each([&](u32 slot) {
            Script& script = stage_.scripts[slot];
            if (!is_timed(script.wait) || script.woken_by != 0 || !concerns(stage_.bodies[script.body])) return;
            stage_.scripts.wheel.remove(slot);
            stage_.scripts.wheel.add(slot, script.due += ticks);
            if (script.wait == Wait::change) stage_.ramps[slot] = {};
        });
    }

    Context& context_;
    Stage& stage_;
    PoolState<2>& pool_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
