// The state of a player: the patterns that were started, and their scripts.
#pragma once

#include "../../bulletml/program.hpp"
#include "../../bulletml/settings.hpp"
#include "../../sim/rng.hpp"
#include "../player/stage.hpp"
#include "body.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// What one `start` began. It lasts for as long as any script of it does, its bullets' included.
struct Pattern {
    u32 generation = 0, program = 0;
    bulletml::Settings settings{};
    Body body{};                    ///< The emitter's, which the top actions share.
    std::array<Fixed, 2> anchor{};  ///< Where the emitter was as tick `since` began. So moving it costs nothing.
    i64 since = 0;

    [[nodiscard]] Fine<2> place(i64 now) const noexcept {
        const bool still = now == since || (body.dials[speed] == Fixed{} && !body.drifts());
        const Fine<2> vel = still ? Fine<2>{} : body.velocity(heading_for(body.dials[direction]), settings.scale);
        return make_axes<2>(
            [&](std::size_t k) { return placed(anchor[k].raw(), (Fixed::from_raw(vel[k]) * (now - since)).raw()); });
    }

    void set_anchor(const Fine<2>& at, i64 now) noexcept {
        anchor = as_fixed(at);
        since = now;
    }
};

/// A top action, or the actions of a bullet.
struct Script {
    u32 pattern = 0;
    ShotId shot{};  ///< No shot, for a top action.
    u32 next = 0;   ///< An instruction, or `none` once only a last wait or a change is left.
    u32 frame = 0;
    i64 due = 0;  ///< The sum of its waits. A pause takes a tick and adds none, so this can fall behind.
    Body body{};  ///< A bullet's own.
    std::optional<Fixed> last_direction{}, last_speed{};  ///< What `sequence` adds to.
    std::array<Change, dial_count> changes{};

    [[nodiscard]] bool top() const noexcept { return shot.index == ShotId{}.index; }
    [[nodiscard]] bool changing() const noexcept {
        return (changes[direction].left | changes[speed].left | changes[drift_x].left | changes[drift_y].left) != 0;
    }
};

/// A pattern, with what is not saved, since it follows from the rest or lasts for only a tick.
struct PatternRow : Pattern {
    const Code* code = nullptr;
    u32 users = 0;         ///< Its scripts.
    u32 first_top = none;  ///< Its top actions are a list of scripts.
    Meter meter{};
    bool has_fired = false;  ///< Whether a top action has, since a World last cleared this.
};

struct ScriptRow : Script {
    Fine<2> heading{};        ///< That of a bullet's direction, or zero until a change needs it.
    Neighbours neighbours{};  ///< Among the top actions of its pattern.
};

class Stage : public BasicStage<bulletml::Handle, Table<PatternRow>, Scheduler<ScriptRow, i64>> {
public:
    Stage() = default;
    SALVO_COLD Stage(std::span<const bulletml::Program> all, u32 capacity) : programs(all.begin(), all.end()) {
        u32 stride = 1;
        for (u32 i = 0; i < programs.size(); ++i) {
            stride = greater(stride, code(i).cells);
            fingerprint = mix64(fingerprint ^ code(i).fingerprint);
        }
        patterns = Table<PatternRow>(capacity);
        scripts = {capacity, stride};
        newborn.room(capacity);
        vanished.room(capacity);
    }

    [[nodiscard]] Stage blank(u32 capacity) const { return {programs, capacity}; }

    void copy_from(const Stage& other) noexcept {
        BasicStage::copy_from(other);
        programs = other.programs;
        fired.clear();
    }

    void clear() noexcept {
        scripts.each([&](u32 slot) { end(slot); });
        fired.clear();
    }

    [[nodiscard]] u64 memory_per_slot() const noexcept {
        return sizeof(PatternRow) + sizeof(ScriptRow) + sizeof(i64) * scripts.stride();
    }
    [[nodiscard]] const Code& code(u32 program) const noexcept { return code_of(programs[program]); }

    /// The part of a script's stack that is in use.
    [[nodiscard]] std::span<const i64> stack(u32 slot) const noexcept {
        const Script& script = scripts[slot];
        if (script.next == none) return {};
        return {scripts.cells(slot), script.frame + patterns[script.pattern].code->instructions[script.next].depth};
    }

    /// Gives the new pattern's slot. There must be room for its top actions.
    SALVO_COLD u32 start(u32 program, Vec<2> origin, const bulletml::Settings& settings) noexcept {
        const u32 pattern = patterns.take();
        const Body body{{wrapped(Fixed::ratio(settings.facing, 1000) + quarter_circle)}};
        put(pattern, {started++, program, settings, body, {Fixed{origin.x}, Fixed{origin.y}}, now});
        for (const u32 top : code(program).tops) {
            const Routine& routine = code(program).routines[top];
            const u32 slot = scripts.take();
            put(slot, {.pattern = pattern, .next = routine.body.first, .due = now});
            for (i64& parameter : std::span(scripts.cells(slot), routine.arity)) parameter = Fixed{1}.raw();
            schedule(slot, now);
        }
        return pattern;
    }

    /// Fills a slot that was just taken.
    void put(u32 slot, const Pattern& pattern) noexcept { patterns[slot] = {pattern, &code(pattern.program)}; }
    SALVO_INLINE void put(u32 slot, const Script& script) noexcept {
        scripts[slot] = {script};
        ++patterns[script.pattern].users;
        if (script.top()) scripts.link(slot, patterns[script.pattern].first_top);
    }

    /// Has a script woken when it next has something to do, which is on tick `soonest` or later.
    void schedule(u32 slot, i64 soonest) noexcept {
        scripts.wheel.add(slot, scripts[slot].changing() ? soonest : greater(scripts[slot].due, soonest));
    }

    void end(u32 slot) noexcept {
        const Script& script = scripts[slot];
        if (script.top()) scripts.unlink(slot, patterns[script.pattern].first_top);
        release_pattern(script.pattern);
        scripts.release(slot);
    }

    /// Ends each script for which `should_end(const Script&)` holds.
    template <class ShouldEnd>
    void end_all(ShouldEnd should_end) noexcept {
        scripts.each([&](u32 slot) { should_end(scripts[slot]) ? end(slot) : void(); });
    }

    void end_tops(u32 pattern) noexcept {
        while (patterns[pattern].first_top != none) end(patterns[pattern].first_top);
    }

    std::vector<bulletml::Program> programs;

    // These are not state. They are kept from tick to tick to reuse their memory.
    Scratch<bulletml::Fired> fired;  ///< By the last tick.
    Scratch<u32> newborn;            ///< Scripts that have yet to act for the first time.
    Scratch<u32> vanished;           ///< Patterns whose top actions end with this tick.
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
