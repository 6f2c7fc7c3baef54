// Plays a pattern file on a pool of shots.
#pragma once

#include "../detail/script/hearing.hpp"
#include "../detail/script/lookup.hpp"
#include "../detail/script/saved_player.hpp"
#include "../detail/script/tick.hpp"
#include "program.hpp"
#include "settings.hpp"

#include <optional>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace script {

/// Plays the patterns of one `Program` on one pool of shots. Each tick, call `tick` and then the pool's `step`. A
/// player can be copied, and passed to `snapshot`, `restore`, `checksum` and `write_json`. Names may be in any letter
/// case.
class Player {
public:
    /// Makes a player with no program and no room.
    SALVO_COMPILED Player() noexcept;

    /// Allocates room for `capacity` scripts, and keeps a copy of the program. An emitter takes one script, and so does
    /// each shot that has stages left, each `on`, each `meanwhile` and each phase. A capacity above 2^24 fails
    /// `SALVO_ASSERT` and is then clamped.
    Player(const Program& program, u32 capacity) : Player() {
        SALVO_ASSERT(capacity <= detail::most_slots, "salvo: a player's capacity is at most 2^24 scripts");
        make_room(program, detail::lesser(capacity, detail::most_slots));
    }

    /// Allocates a copy, which plays on identically. Its `sent_signals()` is empty.
    SALVO_COMPILED Player(const Player& other);
    /// Becomes a copy of `other`. It allocates only if their programs or capacities differ, or its list of events
    /// grows.
    SALVO_COMPILED Player& operator=(const Player& other);
    /// Takes the state of `other`, and leaves it equal to `Player()`.
    SALVO_COMPILED Player(Player&& other) noexcept;
    /// Drops its own state, takes that of `other`, and leaves `other` equal to `Player()`.
    SALVO_COMPILED Player& operator=(Player&& other) noexcept;
    SALVO_COMPILED ~Player();

    /// Its program, which only `Player()` lacks.
    [[nodiscard]] const std::optional<Program>& program() const noexcept { return stage_.program; }
    /// The most scripts that it can hold.
    [[nodiscard]] u32 capacity() const noexcept { return stage_.capacity(); }
    /// The number of scripts that it holds. One whose shot has gone may still be counted for up to 32 ticks, unless
    /// room is short.
    [[nodiscard]] u32 size() const noexcept { return stage_.scripts.size(); }

    /// The budget that `set_budget` gave it, if any.
    [[nodiscard]] std::optional<u32> budget() const noexcept { return stage_.budget; }
    /// Limits the steps that all its patterns together may take in a tick. With no value, the limit is 10,000,000.
    /// After a tick that goes past it, the dearest patterns are stopped until the rest fit. The budget is state.
    void set_budget(std::optional<u32> steps) noexcept { stage_.budget = steps; }

    /// Starts the pattern of this name with its emitter at `origin`, and gives its handle. It begins in the next
    /// `tick`. It fails if there is no such pattern or no room, or if a setting or an argument is not allowed.
    SALVO_COMPILED Result<Handle> start(std::string_view name, Vec<2> origin, Settings settings = {},
                                        detail::Items<Argument> arguments = {});

    /// Whether a pattern's emitter still has a script, a shot attached to it or an emitter that it has started. Its
    /// other shots may outlast that.
    [[nodiscard]] bool running(Handle handle) const noexcept {
        return stage_.holds(handle) && stage_.patterns[handle.index].emitter != detail::lang::none &&
               !emitter(handle).gone;
    }

    /// Gives the position of a pattern's emitter, or nothing if the pattern is not running.
    [[nodiscard]] std::optional<Vec<2>> position(Handle handle) const noexcept {
        if (!running(handle)) return std::nullopt;
        return Vec<2>{emitter(handle).pos[0].round(), emitter(handle).pos[1].round()};
    }

    /// Puts a pattern's emitter at `origin` and, with a `facing`, points it that way. It says whether the pattern is
    /// running.
    bool move(Handle handle, Vec<2> origin, std::optional<Angle> facing = {}) noexcept {
        if (!running(handle)) return false;
        detail::lang::Body& body = stage_.bodies[stage_.patterns[handle.index].emitter];
        body.pos = detail::as_fixed(detail::fine(origin));
        if (facing) body.heading = detail::wrapped(Fixed::ratio(*facing, 1000));
        return true;
    }

    /// Ends a pattern's emitter as `vanish` would, with those that it has started, and says whether it was running. The
    /// shots that are attached to them vanish in the next `tick`, and the others carry on with their scripts.
    bool stop(Handle handle) noexcept {
        const bool was_running = running(handle);
        if (stage_.holds(handle)) stage_.stop_emitters(handle.index);
        return was_running;
    }

    /// Changes a `param` for a pattern and its shots. A value outside its range counts as the nearer end. It fails if
    /// there is no such `param`, or no script of theirs is left.
    SALVO_COMPILED Result<void> set_parameter(Handle handle, std::string_view name, Fixed value);

    /// Changes `rank` for a pattern and its shots, and says whether any script of theirs is left.
    bool set_rank(Handle handle, Fixed rank) noexcept { return stage_.set_rank(handle, rank); }

    /// Changes `Settings::field`, as when the screen scrolls. It says whether it did, which needs a script of the
    /// pattern to be left and a field that is not empty.
    bool set_field(Handle handle, Span<2> field) noexcept {
        if (!stage_.holds(handle) || field.empty()) return false;
        stage_.patterns[handle.index].settings.field = field;
        return true;
    }

    /// Sends a signal to every pattern, which hears it and its value in the next `tick`. It says whether the program
    /// has a signal of that name. It allocates only while the player's list of events grows.
    bool signal(std::string_view name, Fixed value = {}) { return send(detail::lang::none, name, value); }
    /// Sends a signal to one pattern and its shots. It also gives `false` if no script of theirs is left.
    bool signal(Handle handle, std::string_view name, Fixed value = {}) {
        return stage_.holds(handle) && send(handle.index, name, value);
    }

    /// Tells it the strikes that `collide` has just given, for `on hit` and `on wall`. Pass the same targets or scene,
    /// before they change. It allocates only while the player's list of events grows.
    void report_strikes(std::span<const Strike<2>> strikes, detail::Items<Target<2>> targets) {
        report_with(strikes, [&](u32 index) { return index < targets.size() ? targets[index].role : Role::sensor; });
    }
    /// The same for a scene.
    void report_strikes(std::span<const Strike<2>> strikes, const Scene<2>& scene) {
        report_with(strikes, [&](u32 index) { return detail::SceneAccess::state(scene)[index].role; });
    }

    /// Plays one tick, in which `aim` means toward `aim_at`. Always pass the same pool. If that lacks an option that
    /// a shot needs, it fails `SALVO_ASSERT` and the shot is refused. It allocates nothing.
    Report tick(Shots<2>& shots, Vec<2> aim_at, Rng& rng) noexcept { return tick(shots, std::span(&aim_at, 1), rng); }

    template <class = void>  // so that `{}` and `{0, 0}` mean the one point
    /// Plays one tick with several points to aim at. Each pattern's `Settings::aim` is an index into them.
    Report tick(Shots<2>& shots, std::span<const Vec<2>> aim_points, Rng& rng) noexcept {
        SALVO_ASSERT(shots.options().motion, "salvo: a pattern file needs a pool with Options::motion");
        stage_.sent.clear();
        detail::lang::Context context(stage_, shots, aim_points, rng, tick_budget,
                                      detail::lang::leeway * stage_.steps_for_all());
        detail::lang::play_tick(context);
        detail::expect_room(context.lack);
        return context.report;
    }

    /// The signals that the last `tick` sent, in order, apart from those with a `within`. The list is valid until the
    /// next `tick`, and holds up to `capacity()`.
    [[nodiscard]] std::span<const Signal> sent_signals() const noexcept { return stage_.sent.all(); }

    /// Changes to a new version of its file. Each running pattern begins again where its emitter is, with the same
    /// handle and settings, and the `param`s that the game set if they are still allowed. Shots that have a script or
    /// are attached vanish, and the rest fly on with their tags, which mean the same only if `read` was given the
    /// game's looks.
    ///
    /// It fails, and changes nothing, if the program lacks a running pattern or needs an option that the pool lacks.
    SALVO_COMPILED Result<void> reload(const Program& program, Shots<2>& shots);

    /// Equal players have the same program and capacity, and the same scripts in every detail. It allocates.
    friend bool operator==(const Player& a, const Player& b) { return a.equals(b); }

private:
    friend struct detail::Access;

    SALVO_COMPILED void make_room(const Program& program, u32 capacity);
    [[nodiscard]] SALVO_COMPILED bool equals(const Player& other) const;

    [[nodiscard]] const detail::lang::Body& emitter(Handle handle) const noexcept {
        return stage_.bodies[stage_.patterns[handle.index].emitter];
    }

    void choose(u32 pattern, u32 parameter, Fixed value) noexcept {
        stage_.parameter(pattern, parameter) = value;
        stage_.patterns[pattern].chosen |= u64{1} << parameter;
    }

    bool send(u32 pattern, std::string_view name, Fixed value) {
        const u32 index = program() ? detail::lang::index_in(program()->signal_names(), name) : detail::lang::none;
        if (index != detail::lang::none) detail::lang::hear_signal(stage_, pattern, index, value);
        return index != detail::lang::none;
    }

    void report_with(std::span<const Strike<2>> strikes, const auto& role_of) {
        detail::lang::hear_strikes(stage_, strikes, detail::FunctionRef<Role(u32)>(&role_of));
    }

    /// A player of another program, in which each running pattern begins again.
    SALVO_COMPILED Result<Player> restarted(const Program& program) const;
    /// Starts one of the patterns of `old` in the same slot.
    SALVO_COMPILED Result<void> restart(const Player& old, u32 slot);

    detail::StageValue<detail::lang::Stage> stage_;
};

#ifdef SALVO_DEFINITIONS
SALVO_COMPILED Player::Player() noexcept = default;
SALVO_COMPILED Player::Player(const Player& other) = default;
SALVO_COMPILED Player::Player(Player&& other) noexcept = default;
SALVO_COMPILED Player& Player::operator=(const Player& other) = default;
SALVO_COMPILED Player& Player::operator=(Player&& other) noexcept = default;
SALVO_COMPILED Player::~Player() = default;

SALVO_COMPILED void Player::make_room(const Program& program, u32 capacity) { stage_.become({program, capacity}); }

SALVO_COMPILED Result<Handle> Player::start(std::string_view name, Vec<2> origin, Settings settings,
                                            detail::Items<Argument> arguments) {
    if (!stage_.has_room()) return Error{detail::words("the player has no room: its capacity is ", capacity())};
    const Result<u32> entry = detail::lang::find_named("pattern", program()->patterns(), name);
    if (!entry) return entry.error();
    if (settings.scale <= 0) return Error{"the scale must be positive"};
    if (!settings.field) settings.field = Span<2>::around(origin, Vec<2>{240, 320} * settings.scale);
    if (settings.field->empty()) return Error{"the field is empty"};
    for (const Argument& argument : arguments)
        if (const Result<u32> index = detail::lang::find_parameter(*stage_.code, argument); !index)
            return index.error();

    const u32 slot = stage_.patterns.take();
    stage_.start(slot, {stage_.started++, *entry, settings}, detail::as_fixed(detail::fine(origin)));
    for (const Argument& argument : arguments)
        choose(slot, *detail::lang::find_parameter(*stage_.code, argument), argument.value);
    return stage_.handle(slot);
}

SALVO_COMPILED Result<void> Player::set_parameter(Handle handle, std::string_view name, Fixed value) {
    if (!stage_.holds(handle)) return Error{"that pattern has ended"};
    const Result<u32> index = detail::lang::find_named("param", stage_.code->parameters, name);
    if (!index) return index.error();
    const Parameter& parameter = stage_.code->parameters[*index];
    choose(handle.index, *index, detail::clamped(value, parameter.least, parameter.most));
    return {};
}

SALVO_COMPILED Result<void> Player::reload(const Program& program, Shots<2>& shots) {
    if (const char* const lacking = detail::lang::lacking_option(shots.options(), program.options()))
        return Error{detail::words("the new program needs a pool with more of Options::", lacking)};
    Result<Player> fresh = restarted(program);
    if (!fresh) return fresh.error();
    stage_.bodies.each([&](u32 slot) { shots.despawn(stage_.bodies[slot].shot); });
    *this = std::move(*fresh);
    return {};
}

SALVO_COMPILED Result<Player> Player::restarted(const Program& program) const {
    Player fresh(program, capacity());
    fresh.stage_.now = stage_.now;
    fresh.stage_.started = stage_.started;
    fresh.stage_.budget = stage_.budget;
    Result<void> result;
    stage_.patterns.each([&](u32 slot) {
        if (result && running(stage_.handle(slot))) result = fresh.restart(*this, slot);
    });
    if (!result) return result.error();
    return fresh;
}

SALVO_COMPILED Result<void> Player::restart(const Player& old, u32 slot) {
    const detail::lang::Pattern& pattern = old.stage_.patterns[slot];
    const Result<u32> entry =
        detail::lang::find_named("pattern", program()->patterns(), old.program()->patterns()[pattern.entry]);
    if (!entry) return entry.error();
    stage_.start(stage_.patterns.take(slot), {pattern.generation, *entry, pattern.settings},
                 old.stage_.bodies[pattern.emitter].pos);
    for (u32 i = 0; i < old.program()->parameters().size(); ++i) {
        const Fixed value = old.stage_.globals(slot)[old.stage_.code->parameter_cells[i]];
        const Result<u32> index =
            detail::lang::find_parameter(*stage_.code, {old.program()->parameters()[i].name, value});
        if (index && (pattern.chosen >> i & 1) != 0) choose(slot, *index, value);
    }
    return {};
}

SALVO_COMPILED bool Player::equals(const Player& other) const {
    return detail::lang::saved_form(stage_) == detail::lang::saved_form(other.stage_);
}
#endif

}  // namespace script
}  // namespace SALVO_ABI
}  // namespace salvo
