// A player of a pattern file, as a World holds it.
#pragma once

#include "../../script/player.hpp"
#include "../player/hosted.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It is a template, so that it is compiled only for a game that has a World.
template <std::same_as<script::Program> Program>
class Hosted<Program> final : public BasicHosted<std::conditional_t<sizeof(Program) != 0, script::Player, void>> {
    using Base = BasicHosted<std::conditional_t<sizeof(Program) != 0, script::Player, void>>;
    using Base::handle, Base::player_, Base::stage;

public:
    [[nodiscard]] static u64 identity(const Program& program) noexcept {
        u64 hash = hash_with(lang::code_of(program).fingerprint, "pattern file");
        for (const auto names : {program.looks(), program.patterns(), program.signal_names()})
            for (const std::string& name : names) hash = hash_with(hash, name);
        for (const script::Parameter& parameter : program.parameters()) hash = hash_with(hash, parameter.name);
        return hash;
    }

    explicit Hosted(const Program& program) : Base({program, 0}) {}

    [[nodiscard]] std::unique_ptr<HostedPlayer> blank() const override { return std::make_unique<Hosted>(program()); }

    /// The same program may have been read twice, and events point to the names in each reading.
    void copy_from(const HostedPlayer& other) override {
        const auto is_ours = [&](const Program& one) { return &lang::code_of(one) == &lang::code_of(program()); };
        if (!is_ours(*Base::player_of(other).program()) && std::none_of(earlier_.begin(), earlier_.end(), is_ours))
            earlier_.push_back(program());
        Base::copy_from(other);
    }

    [[nodiscard]] std::vector<std::string_view> looks() const override {
        return {program().looks().begin(), program().looks().end()};
    }
    [[nodiscard]] u32 longest_trail() const noexcept override { return program().options().trail; }

    SALVO_COLD Result<void> start(Play& play, std::string_view name, const SharedSettings& shared,
                                  std::span<const script::Argument> arguments) override {
        // A refusal must change nothing, so it comes before the player grows.
        if (const Result<u32> entry = lang::find_named("pattern", program().patterns(), name); !entry)
            return entry.error();
        for (const script::Argument& argument : arguments)
            if (const Result<u32> index = lang::find_parameter(*stage().code, argument); !index) return index.error();
        make_room(shared);
        const Result<script::Handle> started = player_.start(name, play.place, settings_for(play, shared), arguments);
        if (!started) return started.error();
        play.index = started->index;
        play.generation = started->generation;
        return {};
    }

    SALVO_COLD Result<void> take_over(const HostedPlayer& old, std::span<Play> /*plays*/, Shots<2>& shots,
                                      const SharedSettings& /*shared*/, FunctionRef<void(u32)> vanishing) override {
        const script::Player& before = Base::player_of(old);
        Result<script::Player> fresh = Access::Inside<AnyPlayer>::restarted(before, program());
        if (!fresh) return fresh.error();
        const lang::Stage& ended = stage_of(before);
        ended.bodies.each([&](u32 slot) {
            if (const ShotId shot = ended.bodies[slot].shot; shots.contains(shot)) {
                vanishing(shot.index);
                shots.despawn(shot);
            }
        });
        player_ = std::move(*fresh);
        return {};
    }

    [[nodiscard]] std::optional<EmitterPose> pose(const Play& play) const noexcept override {
        if (!player_.running(handle(play))) return std::nullopt;
        const lang::Body& emitter = stage().bodies[stage().patterns[play.index].emitter];
        return EmitterPose{lang::position_of(emitter.pos), emitter.heading};
    }

    void set_pose(const Play& play, const EmitterPose& pose, bool jumped) noexcept override {
        lang::BodyRow* const body = emitter(play);
        if (body == nullptr) return;
        body->pos = as_fixed(pose.pos);
        body->heading = wrapped(pose.heading);
        if (jumped) body->jumped = stage().now;
    }

    void configure(const Play& play, const SharedSettings& shared) noexcept override {
        if (this->holds(play)) stage().patterns[play.index].settings = settings_for(play, shared);
    }

    Result<void> set_parameter(const Play& play, std::string_view name, Fixed value) override {
        return player_.set_parameter(handle(play), name, value);
    }

    bool signal(const Play* play, std::string_view name, Fixed value) override {
        return play != nullptr ? player_.signal(handle(*play), name, value) : player_.signal(name, value);
    }

    bool give_body(EmitterId id, BodyId body) noexcept override {
        if (!stage().is_running(id) || std::exchange(stage().kin[id.index].moves_owner, true)) return false;
        stage().kin[id.index].owner = body.key;
        return true;
    }

    void list_escorts(Scratch<Escort>& out) override {
        lang::Stage& played = stage();
        for (const u32 key : played.lost_owners.all()) out.push({{key}, {}, false});
        played.lost_owners.clear();
        played.emitters.each([&](u32 slot) {
            lang::Kin& kin = played.kin[slot];
            const lang::BodyRow& body = played.bodies[slot];
            if (!kin.moves_owner) return;
            kin.moves_owner = !body.gone;
            out.push({{kin.owner},
                      body.gone ? std::nullopt : std::optional(whole(lang::position_of(body.pos))),
                      body.jumped == played.now - 1,
                      played.emitter_id(slot).pattern});
        });
    }

    void tick(std::span<Play> plays, const HostedTick& tick) override {
        make_room(tick.shared);
        lang::Stage& played = stage();
        played.sent.clear();
        lang::Context context(played, tick.shots, {}, tick.rng, script::tick_budget,
                              lang::leeway * played.steps_for_all());
        context.host = &tick.host;
        held_back_.clear();
        for (const Play& play : plays) {
            lang::BodyRow* const body = emitter(play);
            if (body == nullptr) continue;
            body->turns = play.settings.paused ? 0 : tick.turns;
            body->lead = tick.lead;
            context.paces_emitters |= body->turns != 1 || tick.lead != Fixed{};
            body->has_fired = false;
            body->is_held_back = play.is_held_back();
            if (body->is_held_back) held_back_.push(played.patterns[play.index].emitter);
        }

        const auto is_paused = [&](u32 key) {
            const auto play =
                std::partition_point(plays.begin(), plays.end(), [&](const Play& one) { return one.id.key < key; });
            return play != plays.end() && play->settings.paused;
        };
        const auto pace_of = [&](u32 key) { return is_paused(key) ? Fixed{} : tick.pace; };
        context.pace_of = decltype(context.pace_of)(&pace_of);
        played.emitters.each([&](u32 slot) {
            lang::BodyRow& body = played.bodies[slot];
            body.turns = is_paused(played.emitter_id(slot).pattern.key) ? 0 : tick.turns;
            body.lead = tick.lead;
            context.paces_emitters |= body.turns != 1 || tick.lead != Fixed{};
            body.gone |= played.kin[slot].moves_owner && !tick.host.place_of(0, {played.kin[slot].owner});
        });

        lang::play_tick(context);

        for (const u32 body : held_back_.all()) played.bodies[body].is_held_back = false;
        for (Play& play : plays)
            if (const lang::BodyRow* const body = play.clicked ? emitter(play) : nullptr)
                play.clicked = !body->has_fired;
        report(plays, context.report, tick.news);
        list_escorts(tick.news.escorts);
    }

    void hear(std::span<const Strike<2>> strikes) override {
        const auto role_of = [](u32 role) { return static_cast<Role>(role); };
        lang::hear_strikes(stage(), strikes, FunctionRef<Role(u32)>(&role_of));
    }

private:
    [[nodiscard]] const Program& program() const noexcept { return *player_.program(); }

    [[nodiscard]] lang::BodyRow* emitter(const Play& play) noexcept {
        return player_.running(handle(play)) ? &stage().bodies[stage().patterns[play.index].emitter] : nullptr;
    }

    [[nodiscard]] static script::Settings settings_for(const Play& play, const SharedSettings& shared) noexcept {
        const PlaySettings& given = play.settings;
        return {shared.scale, shared.field,     given.facing, given.rank, given.target.key,
                given.layers, play.owner_key(), given.data,   play.id.key};
    }

    void make_room(const SharedSettings& shared) {
        const u32 capacity = this->capacity_for(greater(stage().scripts.size(), stage().bodies.size()), shared);
        if (capacity != player_.capacity()) grow(capacity);
    }

    SALVO_COLD void grow(u32 capacity) {
        lang::SavedPlayer saved = lang::saved_form(stage());
        saved.capacity = capacity;
        // What was teleported in this tick has yet to take its attached shots along.
        std::vector<u32> jumped;
        stage().bodies.each([&](u32 slot) {
            if (stage().bodies[slot].jumped == stage().now) jumped.push_back(slot);
        });
        lang::load(saved, stage());
        for (const u32 slot : jumped) stage().bodies[slot].jumped = stage().now;
    }

    /// The row of a pattern that has ended in this tick is still as it was.
    void report(std::span<const Play> plays, const script::Report& report, PatternNews& news) const {
        news.refused += report.refused;
        for (const script::Signal& signal : stage().sent.all()) {
            const script::Settings& its = stage().patterns[signal.handle.index].settings;
            news.sent_signals.push({signal.name,
                                    {its.pattern},
                                    {its.owner.value_or(0)},
                                    its.data,
                                    signal.pos,
                                    signal.value,
                                    signal.emitter});
        }
        for (const Play& play : plays.first(report.overrun ? plays.size() : 0)) {
            if (handle(play) == report.overrun->handle)
                news.overruns.push({play.id, report.overrun->line, report.overrun->cause, report.overrun->file});
            else if (play.index < player_.capacity() && stage().patterns[play.index].meter.stopped_in(stage().now - 1))
                news.overruns.push({play.id, 0, "it went past a limit"});
        }
    }

    Scratch<u32> held_back_;
    std::vector<Program> earlier_;
};

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template std::unique_ptr<HostedPlayer> make_hosted(const script::Program&);
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
