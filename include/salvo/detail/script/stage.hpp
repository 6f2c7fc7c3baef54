// The state of a player: the patterns that were started, the emitters and shots that they drive, and their scripts.
#pragma once

#include "../../script/program.hpp"
#include "../player/degrees.hpp"
#include "../player/stage.hpp"
#include "events.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// A shot may be attached to one that is attached, and so on, this many times.
inline constexpr u32 most_links = 8;

/// What one `start` began. It lasts for as long as any body of it does.
struct Pattern {
    u32 generation = 0, entry = 0;
    script::Settings settings{};  ///< It always has a `field`.
    u64 chosen = 0;               ///< A bit for each `param` that the game has set.
    u32 emitter = none;           ///< Its body, until nothing needs that.

    friend bool operator==(const Pattern&, const Pattern&) = default;
};

/// What ties a shot to the body that fired it.
struct Link {
    u32 parent = 0;
    u32 depth = 1;   ///< It is above the parent's.
    Point anchor{};  ///< The parent's place and heading when it last carried the shot.
    Fixed facing{};
    Fixed orbit{};
    std::optional<u64> phase{};  ///< The phase of the parent that fired it. See `Stage::phase_of`.

    friend bool operator==(const Link&, const Link&) = default;
};

/// An emitter or a shot, for as long as it has a script, a link or a shot attached to it.
struct Body {
    u32 pattern = 0;
    ShotId shot{};  ///< No shot, for an emitter.
    i64 born = 0;   ///< It moves with the time that a shot loses or gains by the game's pace.
    Point pos{};    ///< With `heading`, it counts only while the pool does not hold the shot.
    Fixed heading{};
    i32 radius = 0;  ///< With `tag`, what the shots that it fires start with.
    u32 tag = 0;
    bool flipped = false;
    bool gone = false;  ///< Whether it has ended at `pos`. A shot may also leave the pool without this being set.
    std::optional<Link> link{};
    bool once_by_default = false;  ///< Whether it stops being `once` if it becomes a beam.

    friend bool operator==(const Body&, const Body&) = default;
};

/// What more a body has, in a program that starts emitters or asks about other bodies. The rest do not pay for it.
struct Kin {
    u32 serial = 0;     ///< It tells the bodies of one slot apart.
    u32 target = none;  ///< One of the game's or `parent_target`, if it is not the pattern's.
    Fixed seek{};       ///< How fast it turns toward its parent, if that is its target.
    u32 owner = 0;      ///< The key of the World's body that its shots belong to, if that is not the pattern's.
    Fate fate = Fate::unknown;
    bool is_started = false;  ///< Whether it is an emitter that `start` made.
    bool holds_root = false;  ///< Whether it keeps its pattern's own emitter running.
    bool moves_owner = false;

    // It does not keep its parent's row, or a shot that fires itself would keep all its forebears.
    u32 parent = none, parent_serial = 0;
    ShotId parent_shot{};
    Point parent_pos{};  ///< With `parent_heading`, as it was last seen.
    Fixed parent_heading{};

    friend bool operator==(const Kin&, const Kin&) = default;
};

struct Script {
    u32 body = 0;
    u32 next = 0;  ///< An instruction.
    i64 due = 0;   ///< The tick in which it is next looked at.
    /// The fraction of a tick that its waits have left over. It starts above 0, so that thirds add up to a whole.
    u32 spare_time = 1 << 16;
    Wait wait = Wait::time;
    bool outlives = false;  ///< Whether it goes on now that its body has gone.

    // For a change that takes time, and ends when the script is due.
    Property property = Property::heading;
    Curve curve = Curve::linear;

    // Each kind of wait keeps what it needs in these two, which saves call `total` and `values`. A wait that ends
    // leaves them as they are. Use them only through the functions below.
    u32 shared_word = 0;
    Point shared_pair{};

    u32 woken_by = 0;  ///< The number of the event that has woken it, until it runs.

    /// Waits for `which` to change `by` that much `from` there. A speed is in the game's units.
    void await_change(Property which, Curve shape, u32 ticks, Fixed from, Fixed by) noexcept {
        wait = Wait::change;
        property = which;
        curve = shape;
        shared_word = ticks;
        shared_pair = {from, by};
    }
    [[nodiscard]] u32 change_ticks() const noexcept { return shared_word; }
    [[nodiscard]] Fixed change_from() const noexcept { return shared_pair[0]; }
    [[nodiscard]] Fixed change_by() const noexcept { return shared_pair[1]; }

    /// A move is a change of place or of velocity, in the game's units.
    void await_move(Property which, Curve shape, u32 ticks, const Point& by) noexcept {
        await_change(which, shape, ticks, {}, {});
        shared_pair = by;
    }
    [[nodiscard]] const Point& move_by() const noexcept { return shared_pair; }

    /// `signal` counts only for `Wait::signal`.
    void await_event(Wait event, u32 signal) noexcept {
        wait = event;
        shared_word = signal;
    }
    [[nodiscard]] u32 awaited_signal() const noexcept { return shared_word; }

    /// What the last event gave it, for `as NAME` and `with NAME`.
    void hear(Fixed direction, Fixed value = {}) noexcept { shared_pair = {direction, value}; }
    [[nodiscard]] Fixed heard() const noexcept { return shared_pair[0]; }
    [[nodiscard]] Fixed heard_value() const noexcept { return shared_pair[1]; }

    /// The way that the shot pointed when it was last seen, while the script waits for its death.
    void see_heading(const Fine<2>& heading) noexcept { shared_pair = as_fixed(heading); }
    [[nodiscard]] Fine<2> last_heading() const noexcept { return raw(shared_pair); }

    friend bool operator==(const Script&, const Script&) = default;
};

// The rows of the tables. They add what is not saved, since it follows from the rest or lasts for only a tick.

struct PatternRow : Pattern {
    u32 users = 0;  ///< Its bodies.
    Meter meter{};
};

struct BodyRow : Body {
    u32 users = 0;
    u32 turns = 1;    ///< With `lead`, see pacing.hpp.
    Fixed lead{};     ///< How far into the coming step the present turn begins, in ticks at the game's pace.
    i64 jumped = -1;  ///< The tick in which it last moved with no `over`.
    // A World sets these for an emitter that has a trigger, before each tick.
    bool is_held_back = false;  ///< Whether its scripts stay at the ends of their waits.
    bool has_fired = false;
};

struct ScriptRow : Script {
    // For a script that waits for a signal: when it began to, and how many had been sent in that tick by then.
    i64 began_waiting = -1;
    u32 missed = 0;
};

/// All that a change of speed needs in each tick, in half a cache line. It is a copy, and has no shot until it is made.
struct Ramp {
    ShotId shot{};
    i64 from = 0, change = 0;
    u64 timing = 0;

    /// The change must take under 2^30 ticks.
    [[nodiscard]] static Ramp of(const Script& script, ShotId shot) noexcept {
        return {shot, script.change_from().raw(), script.change_by().raw(),
                static_cast<u64>(script.due) << 32 | script.change_ticks() << 2 | static_cast<u32>(script.curve)};
    }
    [[nodiscard]] u32 due() const noexcept { return static_cast<u32>(timing >> 32); }
    [[nodiscard]] u32 ticks() const noexcept { return static_cast<u32>(timing) >> 2; }
    [[nodiscard]] Curve curve() const noexcept { return static_cast<Curve>(timing & 3); }
};

class Stage : public BasicStage<script::Handle, CellTable<PatternRow, Fixed>, Scheduler<ScriptRow, Fixed>> {
public:
    Stage() = default;
    SALVO_COLD Stage(const script::Program& given, u32 capacity)
        : BasicStage(code_of(given).fingerprint, {capacity, code_of(given).globals + 1},
                     {capacity, code_of(given).cells}),
          program(given), code(&code_of(given)), bodies(capacity), ramps(capacity), changing(capacity),
          signal_listeners(capacity), phase_scripts(capacity), phase_shots(capacity), strike_listeners(capacity),
          linked(capacity), events(capacity), kin(code->has_kin ? capacity : 0), emitters(capacity), seekers(capacity),
          lingering(capacity) {
        lost_owners.room(code->has_kin ? capacity : 0);
        sent.room(capacity);
        ending.room(capacity);
        operands.room(most_operands);
    }

    [[nodiscard]] SALVO_COLD Stage blank(u32 capacity) const { return program ? Stage(*program, capacity) : Stage(); }

    void copy_from(const Stage& other) {
        BasicStage::copy_from(other);
        program = other.program;
        code = other.code;
        bodies.copy_from(other.bodies);
        changing.copy_from(other.changing);
        changing.members().each([&](u32 slot) { ramps[slot] = other.ramps[slot]; });
        signal_listeners.copy_from(other.signal_listeners);
        phase_scripts.copy_from(other.phase_scripts);
        phase_shots.copy_from(other.phase_shots);
        strike_listeners.copy_from(other.strike_listeners);
        linked.copy_from(other.linked);
        events.copy_from(other.events);
        if (has_kin()) bodies.each([&](u32 slot) { kin[slot] = other.kin[slot]; });
        emitters.copy_from(other.emitters);
        seekers.copy_from(other.seekers);
        serials = other.serials;
        marks_shots = other.marks_shots;
        sent.clear();
    }

    void clear() noexcept {
        linked.each([&](u32 slot) { detach(slot); });
        seekers.each([&](u32 slot) { set_seek(slot, {}); });
        scripts.each([&](u32 slot) { end(slot); });
        serials = 0;
        lost_owners.clear();
        events.coming.clear();
        sent.clear();
    }

    [[nodiscard]] bool has_room() const noexcept { return scripts.room() != 0 && bodies.room() != 0; }
    [[nodiscard]] bool has_kin() const noexcept { return code != nullptr && code->has_kin; }
    [[nodiscard]] u64 memory_per_slot() const noexcept {
        const u64 cells = code != nullptr ? code->cells + code->globals : 0;
        return sizeof(PatternRow) + sizeof(BodyRow) + sizeof(ScriptRow) + 2 * sizeof(Event) + sizeof(Fixed) * cells +
               (has_kin() ? sizeof(Kin) : 0);
    }

    [[nodiscard]] std::span<const Fixed> globals(u32 pattern) const noexcept {
        return {patterns.cells(pattern), code->globals};
    }
    /// The cells of a script that are in use.
    [[nodiscard]] std::span<const Fixed> locals(u32 slot) const noexcept {
        return {scripts.cells(slot), code->instructions[scripts[slot].next].depth};
    }

    /// Starts a pattern in a slot that was just taken. There must be room.
    SALVO_COLD void start(u32 slot, const Pattern& pattern, const Point& origin) noexcept {
        patterns[slot] = {pattern};
        std::fill_n(patterns.cells(slot), code->globals, Fixed{});
        for (std::size_t i = 0; i < code->parameters.size(); ++i) parameter(slot, i) = code->parameters[i].value;
        const u32 emitter = patterns[slot].emitter = bodies.take();
        put(emitter, Body{slot,
                          {},
                          now,
                          origin,
                          wrapped(Fixed::ratio(pattern.settings.facing, 1000)),
                          saturate(i64{4} * pattern.settings.scale)});
        if (has_kin()) put(emitter, Kin{.serial = next_serial(), .parent = emitter, .parent_serial = serials});
        const u32 first = scripts.take();
        put(first, Script{emitter});
        schedule(first, now);
    }

    [[nodiscard]] Fixed& parameter(u32 pattern, std::size_t index) noexcept {
        return patterns.cells(pattern)[code->parameter_cells[index]];
    }

    /// Fills a slot that was just taken.
    SALVO_INLINE void put(u32 slot, const Body& body) noexcept {
        bodies[slot] = {body};
        ++patterns[body.pattern].users;
    }
    SALVO_INLINE void put(u32 slot, const Script& script) noexcept {
        scripts[slot] = {script};
        ++bodies[script.body].users;
    }

    /// Gives a body that has just been put its Kin.
    void put(u32 slot, const Kin& its) noexcept {
        kin[slot] = its;
        if (its.is_started) emitters.add(slot);
        if (its.holds_root) ++bodies[patterns[bodies[slot].pattern].emitter].users;
        set_seek(slot, its.seek);
    }
    u32 next_serial() noexcept { return serials = serials % UINT32_MAX + 1; }

    /// A body is kept for as long as it seeks its parent, so this may free it.
    void set_seek(u32 slot, Fixed seek) noexcept {
        kin[slot].seek = seek;
        const bool seeks = seek > Fixed{};
        if (seeks == seekers.has(slot)) return;
        seekers.set(slot, seeks);
        seeks ? static_cast<void>(++bodies[slot].users) : release_body(slot);
    }

    void note_fate(u32 slot, Fate fate) noexcept {
        if (has_kin() && kin[slot].fate == Fate::unknown) kin[slot].fate = fate;
    }

    [[nodiscard]] EmitterId emitter_id(u32 slot) const noexcept {
        if (!emitters.has(slot)) return {};
        return {slot, kin[slot].serial, {patterns[bodies[slot].pattern].settings.pattern}};
    }
    [[nodiscard]] bool is_running(EmitterId id) const noexcept {
        return emitters.has(id.index) && emitter_id(id.index) == id && !bodies[id.index].gone;
    }

    /// Ends a pattern's own emitter, and those that it has started.
    void stop_emitters(u32 pattern) noexcept {
        if (patterns[pattern].emitter != none) bodies[patterns[pattern].emitter].gone = true;
        emitters.each([&](u32 slot) { bodies[slot].gone |= bodies[slot].pattern == pattern; });
    }

    [[nodiscard]] u64 about_signal(u32 pattern, u32 signal) const noexcept {
        return group_key(signal, patterns[pattern].generation);
    }

    /// Names the innermost phase that a script with these cells is in at an instruction, by the `cut` of that phase and
    /// the script that is to run it.
    [[nodiscard]] std::optional<u64> phase_of(const Instruction& at, const Fixed* cells) const noexcept {
        if (at.phase == none) return std::nullopt;
        return group_key(at.phase, static_cast<u32>(cells[code->instructions[at.phase].cell].raw()));
    }

    /// What a script that an event has woken was waiting for.
    [[nodiscard]] Wait woken_for(const Script& script) const noexcept {
        return static_cast<Wait>(code->instructions[script.next - 1].which);
    }
    [[nodiscard]] bool was_struck(const Script& script) const noexcept {
        return script.woken_by != 0 && needs_strikes(woken_for(script));
    }

    /// Call it once a new script has its cells.
    void join_phase(u32 slot) noexcept {
        if (const std::optional<u64> phase = phase_of(code->instructions[scripts[slot].next], scripts.cells(slot)))
            phase_scripts.add(slot, *phase);
    }

    /// Schedules a script that is not on the wheel, and has just begun its wait, for that tick.
    void schedule(u32 slot, i64 tick) noexcept {
        Script& script = scripts[slot];
        scripts.wheel.add(slot, script.due = tick);
        if (script.wait == Wait::change) {
            changing.add(slot, script.body);
            ramps[slot] = {};
        } else if (script.wait == Wait::signal) {
            signal_listeners.add(slot, about_signal(bodies[script.body].pattern, script.awaited_signal()));
        } else if (needs_strikes(script.wait) || was_struck(script)) {
            strike_listeners.add(slot);
        }
    }

    /// Has a script wait for nothing but its time.
    SALVO_INLINE void end_wait(u32 slot) noexcept {
        const Wait wait = std::exchange(scripts[slot].wait, Wait::time);
        if (wait == Wait::change) return changing.remove(slot);
        if (wait == Wait::signal) return signal_listeners.remove(slot);
        if (strike_listeners.has(slot)) strike_listeners.remove(slot);
    }

    /// Ends a listener's wait, and has it go on in that tick.
    SALVO_NOINLINE void wake_listener(u32 slot, i64 tick, u32 event, Fixed heard, Fixed value = {}) noexcept {
        end_wait(slot);
        scripts[slot].hear(heard, value);
        scripts[slot].woken_by = event;
        scripts.wheel.remove(slot);
        schedule(slot, tick);
    }

    SALVO_NOINLINE void end(u32 slot) noexcept {
        end_wait(slot);
        phase_scripts.remove(slot);
        release_body(scripts[slot].body);
        scripts.release(slot);
    }

    /// Drops one user of a body, and frees the body after its last.
    SALVO_INLINE void release_body(u32 slot) noexcept {
        if (--bodies[slot].users == 0) free_body(slot);
    }

    /// Counts the link that a body has been given.
    void attach(u32 slot) noexcept {
        linked.add(slot);
        if (const std::optional<u64> phase = bodies[slot].link->phase) phase_shots.add(slot, *phase);
        ++bodies[slot].users;
        ++bodies[bodies[slot].link->parent].users;
    }

    void detach(u32 slot) noexcept {
        if (!bodies[slot].link) return;
        linked.remove(slot);
        phase_shots.remove(slot);
        release_body(std::exchange(bodies[slot].link, {})->parent);
        release_body(slot);
    }

    std::optional<script::Program> program;
    const Code* code = nullptr;
    Table<BodyRow> bodies;
    Buffer<Ramp> ramps;
    Groups changing;           ///< The scripts that have a change under way, by body. Each has a ramp.
    Groups signal_listeners;   ///< The scripts that wait for a signal, by `about_signal`.
    Groups phase_scripts;      ///< The scripts that are in a phase, by `phase_of`.
    Groups phase_shots;        ///< The bodies that were attached in one.
    SlotSet strike_listeners;  ///< The scripts that wait for a death or a strike, or that a strike has woken.
    SlotSet linked;            ///< The bodies that have a link.
    Events events;
    Buffer<Kin> kin;          ///< For each body, if the code `has_kin`.
    SlotSet emitters;         ///< The bodies that `start` made.
    SlotSet seekers;          ///< The bodies that seek their parents.
    u32 serials = 0;          ///< The last that a Kin was given.
    bool marks_shots = true;  ///< Whether the pool knows which shots are its. See `adopt_shots`.

    // These are not state. They have all their room from the start, so that a tick allocates nothing.
    Scratch<script::Signal> sent;  ///< By the last tick.
    Scratch<u32> ending;           ///< The scripts of the phases that are being cut.
    Scratch<Fixed> operands;       ///< Those of the instruction that is being obeyed.
    SlotSet lingering;  ///< Newborn shots that are kept until the tick ends, for their own shots to learn their ids.
    Scratch<u32> lost_owners;  ///< The bodies of a World whose emitters have been freed in this tick.

private:
    SALVO_NOINLINE void free_body(u32 slot) noexcept {
        PatternRow& pattern = patterns[bodies[slot].pattern];
        if (pattern.emitter == slot) pattern.emitter = none;
        if (emitters.has(slot)) {
            emitters.remove(slot);
            if (kin[slot].moves_owner) lost_owners.push(kin[slot].owner);
            if (kin[slot].holds_root) release_body(pattern.emitter);
        }
        release_pattern(bodies[slot].pattern);
        bodies.release(slot);
    }
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
