// A game with a past: the inputs so far, and enough snapshots to go back to any tick.
#pragma once

#include "replay.hpp"

#include <stdexcept>

namespace shmup {

class Timeline {
public:
    Timeline(u32 seed, Act first) : game_(Game::start(seed, first)), record_{seed, first} {}

    [[nodiscard]] const Game& game() const { return game_; }

    void advance(Input input) {
        if (game_.finished()) return;
        if (game_.ticks == snapshots_.size() * spacing) snapshots_.push_back(snapshot(game_));
        record_.inputs.push_back(input);
        game_.tick(input);
    }

    /// Undoes up to `ticks`, by playing on from the last snapshot before then.
    void rewind(u32 ticks) {
        if (game_.ticks == 0) return;
        const u32 goal = game_.ticks - std::min(ticks, game_.ticks);
        record_.inputs.resize(goal);
        snapshots_.resize(std::min<std::size_t>(snapshots_.size(), goal / spacing + 1));
        if (const Result<void> restored = restore(snapshots_.back(), game_); !restored)
            throw std::logic_error("cannot rewind: " + restored.error().message);
        while (game_.ticks < goal) game_.tick(record_.inputs[game_.ticks]);
    }

    /// The way to the present. What was undone is not in it.
    [[nodiscard]] Replay replay() const {
        Replay replay = record_;
        replay.checksum = checksum(game_);
        return replay;
    }

private:
    static constexpr u32 spacing = second / 2;

    Game game_;
    Replay record_;
    std::vector<std::vector<std::byte>> snapshots_;
};

}  // namespace shmup
