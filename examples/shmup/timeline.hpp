// A game with a past: the inputs so far, and enough snapshots to go back to any tick.
#pragma once

#include "replay.hpp"

#include <stdexcept>

namespace shmup {

template <class Replay>
class Timeline {
public:
    using Fight = typename Replay::Fight;

    /// Begins at tick 0 of a replay, which may have no inputs yet.
    explicit Timeline(Replay record) : record_(std::move(record)), game_(start(record_)) {}

    [[nodiscard]] const Fight& game() const { return game_; }
    [[nodiscard]] bool at_end() const { return game_.ticks == record_.inputs.size(); }

    /// Plays the next tick as it was recorded. There must be one.
    void play_on() {
        if (game_.ticks == snapshots_.size() * spacing) snapshots_.push_back(snapshot(game_));
        expect(record_.play_tick(game_));
    }

    /// Plays a new tick, in place of all that was rewound. The Warden needs its `texts` as they are now. Each that
    /// differs from the game's is recorded as an edit, so an edit that was rewound takes effect again when play goes
    /// on.
    void advance(Input input, [[maybe_unused]] const std::array<Text, phases>& texts = {}) {
        if (game_.finished()) return;
        forget_future(record_);
        if constexpr (has_files)
            for (u32 phase = 0; phase < phases; ++phase)
                if (texts[phase] != game_.texts[phase]) record_.edits.push_back({game_.ticks, phase, texts[phase]});
        record_.inputs.push_back(input);
        play_on();
    }

    /// Goes back by up to `ticks`, by playing on from the last snapshot before then.
    void rewind(u32 ticks) {
        if (game_.ticks == 0) return;
        const u32 goal = game_.ticks - std::min(ticks, game_.ticks);
        snapshots_.resize(std::min<std::size_t>(snapshots_.size(), goal / spacing + 1));
        if constexpr (has_files) {
            // A snapshot holds no program, so the Warden first needs those with which it was taken.
            const std::array then = record_.texts_at(static_cast<u32>(snapshots_.size() - 1) * spacing);
            for (u32 phase = 0; phase < phases; ++phase)
                if (then[phase] != game_.texts[phase]) expect(game_.load(phase, then[phase]));
        }
        expect(restore(snapshots_.back(), game_));
        while (game_.ticks < goal) play_on();
    }

    /// The way to the present. What was undone is not in it.
    [[nodiscard]] Replay replay() const {
        Replay replay = record_;
        forget_future(replay);
        replay.checksum = checksum(game_);
        return replay;
    }

private:
    static constexpr u32 spacing = second / 2;
    static constexpr bool has_files = std::is_same_v<Fight, Warden>;

    /// All that a timeline plays has been checked, so a failure is a bug.
    static void expect(const auto& result) {
        if (!result) throw std::logic_error("cannot play the game's own record: " + result.error().message);
    }

    static Fight start(const Replay& replay) {
        Result<Fight> game = replay.start();
        expect(game);
        return std::move(*game);
    }

    void forget_future(Replay& replay) const {
        replay.inputs.resize(game_.ticks);
        if constexpr (has_files)
            std::erase_if(replay.edits, [&](const Edit& edit) { return edit.tick >= game_.ticks; });
    }

    Replay record_;
    Fight game_;
    std::vector<std::vector<std::byte>> snapshots_;
};

}  // namespace shmup
