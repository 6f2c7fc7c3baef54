// One game from start to report, and who plays it: a person, the autopilot or a replay.
#pragma once

#include "autopilot.hpp"
#include "options.hpp"
#include "timeline.hpp"

#include <cinttypes>
#include <cstdio>

namespace shmup {

class Match {
public:
    /// Throws if the replay is refused, or the record cannot be written.
    explicit Match(const Arguments& arguments)
        : arguments_(arguments), replay_(checked_replay(arguments.replay)),
          timeline_(replay_ ? replay_->seed : arguments.seed, replay_ ? replay_->first : arguments.first) {
        if (!replay_) expect(writable(arguments.record), arguments.record);  // better known now than after the game
    }

    [[nodiscard]] const Game& game() const { return timeline_.game(); }
    [[nodiscard]] bool by_person() const { return !replay_ && !arguments_.autopilot; }
    [[nodiscard]] bool over() const { return replay_ ? game().ticks == replay_->inputs.size() : game().finished(); }
    [[nodiscard]] std::string_view label() const { return replay_ ? "replay" : by_person() ? "" : "autopilot"; }

    void advance(Input keys) {
        if (over()) return;
        timeline_.advance(replay_ ? replay_->inputs[game().ticks] : by_person() ? keys : autopilot(game()));
    }

    void rewind(u32 ticks) { timeline_.rewind(ticks); }

    void restart() {
        finish();
        timeline_ = replay_ ? Timeline(replay_->seed, replay_->first) : Timeline(++arguments_.seed, arguments_.first);
    }

    /// Prints the result and records it, unless nothing was played.
    void finish() const {
        if (game().ticks == 0) return;
        const Replay played = timeline_.replay();
        const char* outcome = game().ship.lives == 0 ? "lost" : game().ending ? "won" : "stopped";
        std::printf("%s after %" PRIu32 " ticks, with %" PRIu32 " points and %" PRIu32 " grazes; checksum %016" PRIx64
                    "\n",
                    outcome, game().ticks, game().score, game().grazes, played.checksum);
        if (replay_) return;
        expect(save(played, arguments_.record), arguments_.record);
        std::printf("recorded in %s\n", arguments_.record.c_str());
    }

private:
    static void expect(const auto& result, const std::string& path) {
        if (!result) throw std::runtime_error(path + ": " + result.error().message);
    }

    static std::optional<Replay> checked_replay(const std::optional<std::string>& path) {
        if (!path) return std::nullopt;
        const Result<Replay> replay = load(*path);
        expect(replay, *path);
        expect(play_back(*replay), *path);
        return *replay;
    }

    Arguments arguments_;
    std::optional<Replay> replay_;
    Timeline timeline_;
};

}  // namespace shmup
