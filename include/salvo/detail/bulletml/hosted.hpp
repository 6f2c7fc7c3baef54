// A player of a BulletML program, as a World holds it.
#pragma once

#include "../player/hosted.hpp"
#include "saved_player.hpp"
#include "tick.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It is a template, so that it is compiled only for a game that has a World.
template <std::same_as<bulletml::Program> Program>
class Hosted<Program> final : public BasicHosted<std::conditional_t<sizeof(Program) != 0, bulletml::Player, void>> {
    using Player = std::conditional_t<sizeof(Program) != 0, bulletml::Player, void>;
    using Base = BasicHosted<Player>;
    using Base::handle, Base::player_, Base::stage;

public:
    [[nodiscard]] static u64 identity(const Program& program) noexcept {
        u64 hash = hash_with(bml::code_of(program).fingerprint, "BulletML");
        for (const bml::Bullet& bullet : bml::code_of(program).bullets) hash = hash_with(hash, bullet.label);
        return hash;
    }

    explicit Hosted(const Program& program) : Base(Player({&program, 1}, 0)) {}

    [[nodiscard]] std::unique_ptr<HostedPlayer> blank() const override {
        return std::make_unique<Hosted>(stage().programs[0]);
    }

    /// A bullet's look is its label.
    [[nodiscard]] std::vector<std::string_view> looks() const override {
        std::vector<std::string_view> labels;
        for (const bml::Bullet& bullet : stage().code(0).bullets) labels.emplace_back(bullet.label);
        return labels;
    }
    [[nodiscard]] u32 longest_trail() const noexcept override { return 0; }

    SALVO_COLD Result<void> start(Play& play, std::string_view /*name*/, const SharedSettings& shared,
                                  std::span<const script::Argument> arguments) override {
        if (!arguments.empty()) return set_parameter(play, arguments[0].name, {});
        return start(play, shared) ? Result<void>{} : no_room();
    }

    SALVO_COLD Result<void> take_over(const HostedPlayer& old, std::span<Play> plays, Shots<2>& shots,
                                      const SharedSettings& shared, FunctionRef<void(u32)> vanishing) override {
        const Player& before = Base::player_of(old);
        const bml::Stage& ended = stage_of(before);
        this->reset(before.capacity());
        for (Play& play : plays) {
            if (!before.running(handle(play)))
                play.index = bulletml::Handle{}.index;
            else if (!start(play, shared))
                return no_room();
        }
        ended.scripts.each([&](u32 slot) {
            if (const ShotId shot = ended.scripts[slot].shot; shots.contains(shot)) {
                vanishing(shot.index);
                shots.despawn(shot);
            }
        });
        return {};
    }

    [[nodiscard]] std::optional<EmitterPose> pose(const Play& play) const noexcept override {
        if (!player_.running(handle(play))) return std::nullopt;
        const bml::Pattern& pattern = stage().patterns[play.index];
        return EmitterPose{pattern.place(stage().now), pattern.body.dials[bml::direction] - quarter_circle};
    }

    void set_pose(const Play& play, const EmitterPose& pose, bool /*jumped*/) noexcept override {
        if (!player_.running(handle(play))) return;
        bml::Pattern& pattern = stage().patterns[play.index];
        pattern.set_anchor(pose.pos, stage().now);
        pattern.body.dials[bml::direction] = wrapped(pose.heading + quarter_circle);
    }

    void configure(const Play& play, const SharedSettings& shared) noexcept override {
        if (this->holds(play)) stage().patterns[play.index].settings = settings_for(play, shared);
    }

    Result<void> set_parameter(const Play& /*play*/, std::string_view name, Fixed /*value*/) override {
        return Error{words("there is no param \"", name, "\": BulletML has only a rank")};
    }
    bool signal(const Play* /*play*/, std::string_view /*name*/, Fixed /*value*/) override { return false; }

    /// BulletML has no clock for each bullet, so the whole player keeps the world's time.
    void tick(std::span<Play> plays, const HostedTick& tick) override {
        for (u32 turn = 0; turn < tick.turns; ++turn) {
            make_room(0, tick.shared);
            for (const Play& play : plays)
                if (player_.running(handle(play))) begin_turn(play);
            bml::Context context(stage(), tick.shots, {}, tick.rng, bulletml::tick_budget, stage().steps_for_all());
            context.host = &tick.host;
            bml::play_tick(context);
            for (const bulletml::Fired& fired : stage().fired.all())
                if (tick.host.fired && tick.shots.contains(fired.id))
                    tick.host.fired(fired.id.index, tick.lead + Fixed{turn});
            tick.news.refused += context.report.refused;
            for (Play& play : plays) {
                if (player_.running(handle(play))) play.clicked &= !stage().patterns[play.index].has_fired;
                if (context.report.stopped != 0 && play.index < player_.capacity() &&
                    stage().patterns[play.index].meter.stopped_in(stage().now - 1))
                    tick.news.overruns.push({play.id, 0, "it took too many steps in one tick"});
            }
        }
    }

    void hear(std::span<const Strike<2>> /*strikes*/) override {}

private:
    [[nodiscard]] static bulletml::Settings settings_for(const Play& play, const SharedSettings& shared) noexcept {
        const PlaySettings& given = play.settings;
        const Shot<2> shot{.radius = given.radius.value_or(saturate(i64{4} * shared.scale)),
                           .layers = given.layers,
                           .once = true,
                           .owner = play.owner_key(),
                           .data = given.data,
                           .pattern = play.id.key};
        return {shared.scale, given.rank, shot, given.target.key, given.facing};
    }

    [[nodiscard]] Result<void> no_room() const {
        return Error{words("the program has ", player_.size(), " scripts running, and no room for more")};
    }

    bool start(Play& play, const SharedSettings& shared) {
        make_room(stage().code(0).tops.size(), shared);
        const std::optional<bulletml::Handle> started = player_.start(0, play.place, settings_for(play, shared));
        if (!started) return false;
        play.index = started->index;
        play.generation = started->generation;
        return true;
    }

    /// Puts off the top actions of a pattern that is paused, and those that its trigger holds back.
    void begin_turn(const Play& play) noexcept {
        bml::Stage& played = stage();
        bml::PatternRow& pattern = played.patterns[play.index];
        pattern.has_fired = false;
        if (!play.settings.paused && !play.is_held_back()) return;
        if (play.settings.paused) pattern.set_anchor(pattern.place(played.now), played.now + 1);
        for (u32 slot = pattern.first_top; slot != bml::none; slot = played.scripts[slot].neighbours.following) {
            if (!play.settings.paused && played.scripts[slot].due > played.now) continue;
            ++played.scripts[slot].due;
            played.scripts.wheel.remove(slot);
            played.schedule(slot, played.now + 1);
        }
    }

    void make_room(std::size_t more, const SharedSettings& shared) {
        const u32 capacity = this->capacity_for(player_.size() + more, shared);
        if (capacity != player_.capacity()) grow(capacity);
    }

    SALVO_COLD void grow(u32 capacity) {
        const bml::Stage& old = stage();
        bml::Stage roomy = old.blank(capacity);
        roomy.now = old.now;
        roomy.started = old.started;
        old.patterns.each([&](u32 slot) {
            roomy.put(roomy.patterns.take(slot), static_cast<const bml::Pattern&>(old.patterns[slot]));
        });
        old.scripts.each([&](u32 slot) {
            roomy.put(roomy.scripts.take(slot), static_cast<const bml::Script&>(old.scripts[slot]));
            roomy.schedule(slot, roomy.now);
            std::copy(old.stack(slot).begin(), old.stack(slot).end(), roomy.scripts.cells(slot));
        });
        stage().become(std::move(roomy));
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
