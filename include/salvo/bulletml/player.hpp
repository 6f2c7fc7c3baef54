// Plays BulletML programs on a pool of shots. It needs only the standard library.
#pragma once

#include "../detail/bulletml/hosted.hpp"
#include "../detail/bulletml/saved_player.hpp"
#include "../detail/bulletml/tick.hpp"
#include "program.hpp"
#include "settings.hpp"

#include <optional>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace bulletml {

/// Plays BulletML programs on a pool of shots. It runs up to `capacity()` scripts: one for each top action, and one for
/// each bullet that has actions left. Each tick, call `tick` and then the pool's `step`. A player can be passed to
/// `snapshot`, `restore` and `checksum`.
class Player {
public:
    /// Makes a player with no programs and no room.
    Player() = default;

    /// Allocates room for `capacity` scripts, and keeps copies of the programs. A capacity above 2^24 fails
    /// `SALVO_ASSERT` and is then clamped.
    Player(std::span<const Program> programs, u32 capacity)
        : stage_(programs, detail::lesser(capacity, detail::most_slots)) {
        SALVO_ASSERT(capacity <= detail::most_slots, "salvo: a player's capacity is at most 2^24 scripts");
    }

    /// Allocates a copy, which plays on identically. Its `fired()` is empty.
    Player(const Player& other) = default;
    /// Becomes a copy of `other`. It allocates only if their programs or capacities differ.
    Player& operator=(const Player& other) = default;
    /// Takes the state of `other`, and leaves it equal to `Player()`.
    Player(Player&& other) noexcept = default;
    /// Drops its own state, takes that of `other`, and leaves `other` equal to `Player()`.
    Player& operator=(Player&& other) noexcept = default;
    ~Player() = default;

    /// The most scripts that it can hold.
    [[nodiscard]] u32 capacity() const noexcept { return stage_.capacity(); }
    /// The number of scripts that it holds. A script whose shot has gone may still be counted for up to 32 ticks,
    /// unless room is short.
    [[nodiscard]] u32 size() const noexcept { return stage_.scripts.size(); }

    /// The budget that `set_budget` gave it. With none, it keeps to 10,000,000 steps.
    [[nodiscard]] std::optional<u32> budget() const noexcept { return stage_.budget; }
    /// Limits the steps of all patterns together in each tick. With no value, it is the usual limit. Once a tick has
    /// taken that many, any pattern that goes past an equal share of them is stopped, and counted in `Report::stopped`.
    /// So a tick takes at most about twice `steps`, and 0 stops every pattern that acts. `tick_budget` still holds for
    /// each pattern. The budget is state: it is copied, compared and saved.
    void set_budget(std::optional<u32> steps) noexcept { stage_.budget = steps; }

    /// Starts a pattern, which is one run of the program with this index, and gives its handle. Its top actions begin
    /// in the next `tick`. It gives nothing if there is no room for them all. An index past the programs fails
    /// `SALVO_ASSERT` and is refused.
    std::optional<Handle> start(u32 program, Vec<2> origin, const Settings& settings = {}) noexcept {
        SALVO_ASSERT(program < stage_.programs.size(), "salvo: the player has no program of that index");
        if (program >= stage_.programs.size() || stage_.code(program).tops.size() > stage_.scripts.room())
            return std::nullopt;
        return stage_.handle(stage_.start(program, origin, settings));
    }

    /// Whether any top action of a pattern is still going, even if only in a last `wait`. Its bullets may outlast them.
    [[nodiscard]] bool running(Handle handle) const noexcept {
        return stage_.holds(handle) && stage_.patterns[handle.index].first_top != detail::bml::none;
    }

    /// Gives the position of a pattern's emitter, or nothing if the pattern is not running. Top actions move the
    /// emitter just as a bullet's actions move the bullet.
    [[nodiscard]] std::optional<Vec<2>> position(Handle handle) const noexcept {
        if (!running(handle)) return std::nullopt;
        return detail::whole(stage_.patterns[handle.index].place(stage_.now));
    }

    /// Puts a pattern's emitter at `origin`, and says whether the pattern is running.
    bool move(Handle handle, Vec<2> origin) noexcept {
        if (!running(handle)) return false;
        stage_.patterns[handle.index].set_anchor(detail::fine(origin), stage_.now);
        return true;
    }

    /// Changes `$rank` for a pattern and its bullets, and says whether any script of theirs is left.
    bool set_rank(Handle handle, Fixed rank) noexcept { return stage_.set_rank(handle, rank); }

    /// Ends the top actions of a pattern, and says whether it was running. Its bullets carry on, with their scripts.
    bool stop(Handle handle) noexcept {
        if (!running(handle)) return false;
        stage_.end_tops(handle.index);
        return true;
    }

    /// Plays one tick, in which aimed bullets aim at `aim_at`. Always pass the same pool. If that lacks
    /// `Options::motion`, it fails `SALVO_ASSERT` and every bullet is refused. It allocates only while its lists grow.
    Report tick(Shots<2>& shots, Vec<2> aim_at, Rng& rng) { return tick(shots, std::span(&aim_at, 1), rng); }

    template <class = void>  // so that `{}` and `{0, 0}` mean the one point
    /// Plays one tick with several points to aim at. Each pattern's `Settings::aim` is an index into them.
    Report tick(Shots<2>& shots, std::span<const Vec<2>> aim_points, Rng& rng) {
        SALVO_ASSERT(shots.options().motion, "salvo: BulletML needs a pool with Options::motion");
        detail::bml::Context context(stage_, shots, aim_points, rng, tick_budget, stage_.steps_for_all());
        detail::bml::play_tick(context);
        detail::expect_room(context.lack);
        return context.report;
    }

    /// The bullets that the last `tick` fired, in order. The list is valid until the next `tick`.
    [[nodiscard]] std::span<const Fired> fired() const noexcept { return stage_.fired.all(); }

    /// Equal players have the same programs, capacity and budget, and the same scripts in every detail.
    friend bool operator==(const Player& a, const Player& b) {
        detail::Fault unread;
        return detail::same(a, b, unread);
    }

private:
    friend struct detail::Access;

    detail::StageValue<detail::bml::Stage> stage_;
};

}  // namespace bulletml

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template std::unique_ptr<detail::HostedPlayer> detail::make_hosted(const bulletml::Program&);
#endif

}  // namespace SALVO_ABI
}  // namespace salvo
