// One game from start to report: which fight it is, and whether a person, the autopilot or a replay plays it.
#pragma once

#include "autopilot.hpp"
#include "options.hpp"
#include "pattern_folder.hpp"
#include "timeline.hpp"

#include <cinttypes>
#include <cstdio>

namespace shmup {

class Match {
public:
    /// Throws if the replay or a pattern file is refused, or the record cannot be written.
    explicit Match(const Arguments& arguments)
        : arguments_(arguments), folder_(arguments.patterns), replay_(checked_replay(arguments.replay)),
          timeline_(new_timeline()) {
        if (!replay_) expect(writable(arguments.record), arguments.record);  // better known now than after the game
    }

    /// Calls `look` with the `Warden`, the `Raid` or the `Stage`.
    void visit(auto look) const {
        std::visit([&](const auto& timeline) { look(timeline.game()); }, timeline_);
    }
    [[nodiscard]] const Arena& arena() const {
        return std::visit([](const auto& timeline) -> const Arena& { return timeline.game(); }, timeline_);
    }

    [[nodiscard]] bool by_person() const { return !replay_ && !arguments_.autopilot; }
    [[nodiscard]] bool over() const {
        if (!replay_) return arena().finished();
        return std::visit([](const auto& timeline) { return timeline.at_end(); }, timeline_);
    }
    [[nodiscard]] std::string_view label() const { return replay_ ? "replay" : by_person() ? "" : "autopilot"; }

    void advance(Input keys) {
        if (over()) return;
        if (replay_) return std::visit([](auto& timeline) { timeline.play_on(); }, timeline_);
        if (arguments_.autopilot) visit([&](const auto& fight) { keys = autopilot(fight); });
        std::visit([&](auto& timeline) { timeline.advance(keys, folder_.texts()); }, timeline_);
    }

    void rewind(u32 ticks) {
        std::visit([&](auto& timeline) { timeline.rewind(ticks); }, timeline_);
    }

    void restart() {
        finish();
        ++arguments_.seed;
        timeline_ = new_timeline();
    }

    /// Starts the next fight and says so, unless this is a replay or the Warden lacks a file. A Stage that lacks one is
    /// passed over.
    bool switch_fight() {
        if (replay_) return false;
        if (arguments_.fight == Choice::raid) {
            folder_.read();
            watching_ = true;
            if (!folder_.complete()) return false;
            arguments_.fight = Choice::warden;
        } else {
            arguments_.fight = arguments_.fight == Choice::warden && read_stage_files() ? Choice::stage : Choice::raid;
        }
        restart();
        return true;
    }

    /// Looks for edits to the pattern files. They take effect in the next tick.
    void read_files() {
        if (!watching_) return;
        const std::array before = folder_.texts();
        folder_.read();
        if (news_reads_ > 0) --news_reads_;
        for (u32 phase = 0; phase < phases; ++phase)
            if (folder_.texts()[phase] != before[phase]) {
                news_ = "reloaded " + file_name(phase);
                news_reads_ = 8;
            }
    }

    /// Names a file for a while after it has been read anew.
    [[nodiscard]] std::string reload_news() const { return news_reads_ > 0 ? news_ : ""; }

    /// What is wrong with the pattern files, for the screen.
    [[nodiscard]] std::vector<std::string> mistakes() const {
        std::vector<std::string> all;
        for (const std::string& mistake : folder_.mistakes())
            if (watching_ && !mistake.empty()) all.push_back(mistake);
        if (const auto* const timeline = std::get_if<Timeline<WardenReplay>>(&timeline_))
            if (const Warden& warden = timeline->game(); warden.overrun)
                all.push_back(file_name(warden.phase) + ": " + describe(*warden.overrun));
        if (!stage_mistake_.empty()) all.push_back(stage_mistake_);
        if (const auto* const timeline = std::get_if<Timeline<StageReplay>>(&timeline_))
            if (const Stage& stage = timeline->game(); stage.overrun)
                all.push_back("a pattern was stopped at " + describe(*stage.overrun));
        return all;
    }

    /// Prints the result and records it, unless nothing was played.
    void finish() const {
        if (arena().ticks > 0) std::visit([&](const auto& timeline) { report(timeline.replay()); }, timeline_);
    }

private:
    using AnyTimeline = std::variant<Timeline<WardenReplay>, Timeline<RaidReplay>, Timeline<StageReplay>>;

    static void expect(const auto& result, const std::string& path) {
        if (!result) throw std::runtime_error(path + ": " + result.error().message);
    }

    static std::optional<AnyReplay> checked_replay(const std::optional<std::string>& path) {
        if (!path) return std::nullopt;
        const Result<AnyReplay> replay = load(*path);
        expect(replay, *path);
        std::visit([&](const auto& either) { expect(play_back(either), *path); }, *replay);
        return *replay;
    }

    /// Says whether there is a good version, which may be an earlier one.
    bool read_stage_files() {
        const Result<std::vector<StageFile>> files = read_stage(arguments_.stage_folder);
        stage_mistake_ = files ? "" : files.error().message;
        if (files) stage_files_ = *files;
        return !stage_files_.empty();
    }

    AnyTimeline new_timeline() {
        watching_ = !replay_ && arguments_.fight == Choice::warden;
        if (replay_) return std::visit([](const auto& replay) { return AnyTimeline(Timeline(replay)); }, *replay_);
        if (arguments_.fight == Choice::raid) return Timeline(RaidReplay{arguments_.seed, arguments_.act});
        if (arguments_.fight == Choice::stage) {
            if (!read_stage_files()) throw std::runtime_error(stage_mistake_);
            return Timeline(StageReplay{arguments_.seed, arguments_.rank, stage_files_});
        }
        stage_mistake_.clear();
        folder_.read();
        if (const Result<void> complete = folder_.complete(); !complete)
            throw std::runtime_error(
                complete.error().message +
                "\nThat is a file of the Warden's. --patterns names another folder, and --act 1 needs none.");
        return Timeline(WardenReplay{arguments_.seed, arguments_.phase, folder_.texts()});
    }

    void report(const auto& played) const {
        const Arena& game = arena();
        const char* outcome = game.ship.lives == 0 ? "lost" : game.ending ? "won" : "stopped";
        std::printf("%s after %" PRIu32 " ticks, with %" PRIu32 " points and %" PRIu32 " grazes; checksum %016" PRIx64
                    "\n",
                    outcome, game.ticks, game.score, game.grazes, played.checksum);
        if (replay_) return;
        expect(save(played, arguments_.record), arguments_.record);
        std::printf("recorded in %s\n", arguments_.record.c_str());
    }

    Arguments arguments_;
    PatternFolder folder_;
    bool watching_ = false;  ///< Whether the pattern files matter now.
    std::vector<StageFile> stage_files_;
    std::string stage_mistake_, news_;
    u32 news_reads_ = 0;
    std::optional<AnyReplay> replay_;
    AnyTimeline timeline_;
};

}  // namespace shmup
