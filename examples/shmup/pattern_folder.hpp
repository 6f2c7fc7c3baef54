// The Warden's files as they are on the disk: the last good text of each, and what is wrong with it now.
#pragma once

#include "files.hpp"
#include "warden.hpp"

namespace shmup {

inline std::string file_name(u32 phase) { return std::string(phase_names[phase]) + ".salvo"; }

inline std::string describe(const OverrunEvent& overrun) {
    return "line " + std::to_string(overrun.line) + ": " + std::string(overrun.cause);
}

class PatternFolder {
public:
    explicit PatternFolder(std::string path) : path_(std::move(path)) {}

    /// Reads each file again. It compares bytes, since two quick saves may have the same time.
    void read() {
        for (u32 phase = 0; phase < phases; ++phase) {
            const Result<Text> text = read_file(path_ + '/' + file_name(phase), size_limit);
            if (text && *text == seen_[phase]) continue;
            seen_[phase] = text ? std::optional(*text) : std::nullopt;
            const Result<void> tried = text ? try_out(phase, *text) : text.error();
            mistakes_[phase] = tried ? "" : file_name(phase) + ": " + tried.error().message;
            if (tried) texts_[phase] = *text;
        }
    }

    /// Fails unless every file has been good at some time.
    Result<void> complete() const {
        for (u32 phase = 0; phase < phases; ++phase)
            if (texts_[phase].empty()) return Error{path_ + '/' + mistakes_[phase]};
        return {};
    }

    [[nodiscard]] const std::array<Text, phases>& texts() const { return texts_; }
    /// For each file, its name, the line and the cause, or nothing.
    [[nodiscard]] const std::array<std::string, phases>& mistakes() const { return mistakes_; }

private:
    static constexpr std::size_t size_limit = 64 << 10;  // since a replay holds every version

    /// Plays the first seconds aside, because a loop that never waits is found only by running it.
    static Result<void> try_out(u32 phase, const Text& text) {
        if (text.size() == size_limit) return Error{"it has 64 KiB or more, which is too long"};
        Warden trial(1, phase);
        if (Result<void> loaded = trial.load(phase, text); !loaded) return loaded;
        while (trial.ticks < 5 * second && !trial.overrun) trial.tick({});
        if (trial.overrun) return Error{describe(*trial.overrun)};
        return {};
    }

    std::string path_;
    std::array<std::optional<Text>, phases> seen_;
    std::array<Text, phases> texts_;
    std::array<std::string, phases> mistakes_;
};

}  // namespace shmup
