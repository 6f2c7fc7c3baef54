// A player as a World holds it, whatever its language.
//
// A World names no language. Each language specialises `Hosted` for its Program, and only a call that is given such a
// program names that. So a game compiles only the languages that it plays.
#pragma once

#include "../../script/settings.hpp"
#include "../../world/patterns.hpp"
#include "context.hpp"
#include "degrees.hpp"
#include "saved_stage.hpp"

#include <memory>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A pattern that a world is playing. It lasts for as long as any script of it does.
struct Play {
    PatternId id{};
    u32 index = 0, generation = 0;  ///< Its handle in the player.
    PlaySettings settings{};
    bool clicked = false;  ///< Whether its trigger has been pulled since it last fired.
    Vec<2> place{};        ///< Where its emitter was last seen.
    Vec<2> body_pos{};     ///< With `body_angle`, how the body that it rides stood when it last followed that.
    Angle body_angle = 0;
    Angle turned = 0;    ///< How far its body and the game have turned it from `settings.facing`.
    Vec<3> origin{};     ///< In 3D, the point of its plane from which flat places are measured.
    i32 body_depth = 0;  ///< In 3D, how far its body is from that plane.

    [[nodiscard]] BodyId owner() const noexcept { return settings.owner ? settings.owner : settings.body; }
    [[nodiscard]] std::optional<u32> owner_key() const noexcept {
        return owner() ? std::optional(owner().key) : std::nullopt;
    }
    [[nodiscard]] bool is_held_back() const noexcept { return !settings.held && !clicked; }
};

/// What all of a world's patterns share.
struct SharedSettings {
    i32 scale;
    Span<2> field;
    u32 least_scripts, most_scripts;  ///< The room that each player starts with, and may grow to.
};

/// An emitter's place, and its heading in degrees from +x.
struct EmitterPose {
    Fine<2> pos;
    Fixed heading;
};

/// A body that goes where an emitter does.
struct Escort {
    BodyId body;
    std::optional<Vec<2>> pos;  ///< It has none if the emitter has ended.
    bool jumped;
    PatternId pattern{};
};

/// What the patterns have to tell of a tick.
struct PatternNews {
    Scratch<SignalEvent<2>> sent_signals;
    Scratch<OverrunEvent> overruns;
    Scratch<Escort> escorts;
    u32 refused = 0;

    void clear() noexcept {
        sent_signals.clear();
        overruns.clear();
        escorts.clear();
        refused = 0;
    }
};

/// What the patterns of a tick act on.
struct HostedTick {
    Shots<2>& shots;
    Rng& rng;
    Host host;
    SharedSettings shared;
    u32 turns;   ///< The ticks of the world's own time that begin in it.
    Fixed lead;  ///< How far into it the first of those begins.
    PatternNews& news;
    Fixed pace;
};

class HostedPlayer {
public:
    HostedPlayer() = default;
    HostedPlayer(const HostedPlayer&) = delete;
    HostedPlayer& operator=(const HostedPlayer&) = delete;
    virtual ~HostedPlayer() = default;

    /// One of the same program, with no room.
    [[nodiscard]] virtual std::unique_ptr<HostedPlayer> blank() const = 0;
    /// Becomes a copy of one of the same program.
    virtual void copy_from(const HostedPlayer& other) = 0;
    /// Becomes as new, with this much room.
    virtual void reset(u32 capacity) = 0;

    /// The name of each look that `Host::tags` is indexed by. One that is empty has the tag 0.
    [[nodiscard]] virtual std::vector<std::string_view> looks() const = 0;
    [[nodiscard]] virtual u32 longest_trail() const noexcept = 0;

    /// Sets the handle of `play`.
    virtual Result<void> start(Play& play, std::string_view name, const SharedSettings& shared,
                               std::span<const script::Argument> arguments) = 0;
    /// Restarts the running patterns of a player of the same language, and calls `vanishing(slot)` before it ends any
    /// shot. If it fails, only this player has changed.
    virtual Result<void> take_over(const HostedPlayer& old, std::span<Play> plays, Shots<2>& shots,
                                   const SharedSettings& shared, FunctionRef<void(u32)> vanishing) = 0;

    /// Whether any script of the pattern is left. If not, the rest of these do nothing.
    [[nodiscard]] virtual bool holds(const Play& play) const noexcept = 0;
    /// It gives nothing once the emitter has stopped.
    [[nodiscard]] virtual std::optional<EmitterPose> pose(const Play& play) const noexcept = 0;
    /// If it has `jumped`, its attached shots strike nothing on the way.
    virtual void set_pose(const Play& play, const EmitterPose& pose, bool jumped) noexcept = 0;
    virtual void configure(const Play& play, const SharedSettings& shared) noexcept = 0;
    virtual void stop(const Play& play) noexcept = 0;
    virtual Result<void> set_parameter(const Play& play, std::string_view name, Fixed value) = 0;
    /// With no `play` it goes to all. It says whether the program has such a signal.
    virtual bool signal(const Play* play, std::string_view name, Fixed value) = 0;

    /// Has a body go where an emitter does, and says whether there is such an emitter.
    virtual bool give_body(EmitterId /*emitter*/, BodyId /*body*/) noexcept { return false; }
    /// Appends each such body.
    virtual void list_escorts(Scratch<Escort>& /*out*/) {}

    virtual void tick(std::span<Play> plays, const HostedTick& tick) = 0;
    /// The strikes are in slot order, and each has a Role in place of its `target`.
    virtual void hear(std::span<const Strike<2>> strikes) = 0;

    // As in Binary.
    [[nodiscard]] virtual u32 version() const = 0;
    [[nodiscard]] virtual std::size_t bound() const = 0;
    virtual void save(Counter& out) const = 0;
    virtual void save(Writer& out) const = 0;
    virtual bool validate(Reader& in, Validation& validation) = 0;
    virtual void load(Reader& in) = 0;
};

/// It has `static u64 identity(const Program&)`, a hash of all that can make a difference to a world, and is made from
/// a Program.
template <class Program>
class Hosted;

template <class Program>
concept Playable = requires(const Program& program) { Hosted<Program>::identity(program); };

/// Only this names the code of a Hosted, so with separate compilation a game compiles none of that.
template <class Program>
[[nodiscard]] std::unique_ptr<HostedPlayer> make_hosted(const Program& program) {
    return std::make_unique<Hosted<Program>>(program);
}

[[nodiscard]] inline u64 hash_with(u64 hash, std::string_view name) noexcept {
    for (const char c : name) hash = mix64(hash ^ static_cast<unsigned char>(c));
    return mix64(hash);
}

/// What is the same for every language. `Player` has a stage.
template <class Player>
class BasicHosted : public HostedPlayer {
public:
    void copy_from(const HostedPlayer& other) override { player_ = player_of(other); }

    void reset(u32 capacity) final {
        struct Head {
            u32 capacity, started;
            i64 now;
        };
        begin_load(stage(), Head{capacity, 0, 0});
    }

    [[nodiscard]] bool holds(const Play& play) const noexcept final { return stage().holds(handle(play)); }
    void stop(const Play& play) noexcept final { player_.stop(handle(play)); }

    [[nodiscard]] u32 version() const final { return Binary<Player>::version(player_); }
    [[nodiscard]] std::size_t bound() const final { return Binary<Player>::bound(&player_); }
    void save(Counter& out) const final { Binary<Player>::save(player_, out); }
    void save(Writer& out) const final { Binary<Player>::save(player_, out); }
    bool validate(Reader& in, Validation& validation) final {
        return Binary<Player>::validate(in, &player_, validation);
    }
    void load(Reader& in) final { Binary<Player>::load(in, player_); }

protected:
    explicit BasicHosted(Player player) : player_(std::move(player)) {}

    [[nodiscard]] static const Player& player_of(const HostedPlayer& other) noexcept {
        return static_cast<const BasicHosted&>(other).player_;
    }
    [[nodiscard]] auto& stage() noexcept { return stage_of(player_); }
    [[nodiscard]] const auto& stage() const noexcept { return stage_of(player_); }
    [[nodiscard]] auto handle(const Play& play) const noexcept {
        return decltype(stage().handle(0)){play.index, play.generation};
    }

    /// A player grows ahead of need, since it cannot within a tick.
    [[nodiscard]] u32 capacity_for(std::size_t used, const SharedSettings& shared) const noexcept {
        const u32 now = player_.capacity();
        if (used <= now - now / 4) return now;
        return static_cast<u32>(clamped<u64>(2 * u64{used}, now, greater(now, shared.most_scripts)));
    }

    Player player_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
