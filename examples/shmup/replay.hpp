// A recorded game of any fight, and its file. The file holds a salvo snapshot, which is checked for damage as it
// loads.
#pragma once

#include "files.hpp"
#include "raid.hpp"
#include "stage_files.hpp"

#include <salvo/checksum.hpp>

#include <variant>

namespace shmup {

struct RaidReplay {
    using Fight = Raid;
    static constexpr std::string_view heading{};
    static constexpr std::size_t mebibytes = 1;  ///< A file is shorter than this.

    u32 seed = 0;
    Act first = Act::arrow;
    std::vector<Input> inputs{};  ///< One for each tick.
    u64 checksum = 0;             ///< Of the game after the last.

    static constexpr auto salvo_fields() { return "seed first inputs checksum"; }

    Result<Raid> start() const { return Raid(seed, first); }
    Result<void> play_tick(Raid& raid) const {
        raid.tick(inputs[raid.ticks]);
        return {};
    }
};

/// A new version of a pattern file. It is an input like a key, and takes effect just before the game leaves `tick`.
struct Edit {
    u32 tick = 0, phase = 0;
    Text text{};

    static constexpr auto salvo_fields() { return "tick phase text"; }
};

/// It holds every text that was played, so it needs no pattern file.
struct WardenReplay {
    using Fight = Warden;
    static constexpr std::string_view heading = "salvo-shmup warden 2\n", first_heading = "salvo-shmup warden\n";
    static constexpr std::size_t mebibytes = 64;

    u32 seed = 0, first = 0;
    std::array<Text, phases> texts{};  ///< At the start.
    std::vector<Edit> edits{};
    std::vector<Input> inputs{};
    u64 checksum = 0;

    static constexpr auto salvo_fields() { return "seed first texts edits inputs checksum"; }

    Result<Warden> start() const {
        if (first >= phases || std::ranges::any_of(edits, [](const Edit& edit) { return edit.phase >= phases; }))
            return Error{"it names a phase that there is not"};
        Warden warden(seed, first);
        for (u32 phase = 0; phase < phases; ++phase)
            if (const Result<void> loaded = warden.load(phase, texts[phase]); !loaded) return loaded.error();
        return warden;
    }

    Result<void> play_tick(Warden& warden) const {
        for (const Edit& edit : edits)
            if (edit.tick == warden.ticks)
                if (Result<void> loaded = warden.load(edit.phase, edit.text); !loaded) return loaded;
        warden.tick(inputs[warden.ticks]);
        return {};
    }

    /// The texts with which the game came to a tick.
    [[nodiscard]] std::array<Text, phases> texts_at(u32 tick) const {
        std::array<Text, phases> then = texts;
        for (const Edit& edit : edits)
            if (edit.tick < tick) then[edit.phase] = edit.text;
        return then;
    }
};

/// It too holds its files.
struct StageReplay {
    using Fight = Stage;
    static constexpr std::string_view heading = "salvo-shmup stage\n";
    static constexpr std::size_t mebibytes = 4;

    u32 seed = 0, rank = 0;
    std::vector<StageFile> files{};
    std::vector<Input> inputs{};
    u64 checksum = 0;

    static constexpr auto salvo_fields() { return "seed rank files inputs checksum"; }

    Result<Stage> start() const {
        return start_stage(seed, rank, [&](const std::string& name) -> Result<Text> {
            for (const StageFile& file : files)
                if (std::ranges::equal(file.name, name)) return file.text;
            return Error{"the replay lacks it"};
        });
    }

    Result<void> play_tick(Stage& stage) const {
        stage.tick(inputs[stage.ticks]);
        return {};
    }
};

using AnyReplay = std::variant<WardenReplay, RaidReplay, StageReplay>;

/// Gives the game at the end of a replay, if that is the one that was recorded.
template <class Replay>
Result<typename Replay::Fight> play_back(const Replay& replay) {
    Result<typename Replay::Fight> game = replay.start();
    if (!game) return game;
    while (game->ticks < replay.inputs.size()) {
        if (game->finished()) return Error{"it has inputs past the game's end, at tick " + std::to_string(game->ticks)};
        if (const Result<void> played = replay.play_tick(*game); !played) return played.error();
    }
    if (checksum(*game) != replay.checksum)
        return Error{"it does not play back to its checksum: it was edited, or recorded before one of the corrected "
                     "results that CHANGELOG.md lists"};
    return game;
}

template <class Replay>
Result<void> save(const Replay& replay, const std::string& path) {
    const std::vector<std::byte> bytes = snapshot(replay);
    std::ofstream file(path, std::ios::binary);
    file << Replay::heading;
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    if (!file.flush()) return file_error("write");
    return {};
}

template <class Replay>
Result<AnyReplay> parse(const std::vector<char>& file) {
    if (file.size() >= Replay::mebibytes << 20)
        return Error{"it has " + std::to_string(Replay::mebibytes) + " MiB or more, which no replay does"};
    Replay replay;
    const std::span bytes = std::as_bytes(std::span(file)).subspan(Replay::heading.size());
    if (const Result<void> restored = restore(bytes, replay); !restored)
        return Error{"cannot load it as a replay: " + restored.error().message};
    return AnyReplay(std::move(replay));
}

inline Result<AnyReplay> load(const std::string& path) {
    const Result<std::vector<char>> file = read_file(path, WardenReplay::mebibytes << 20);
    if (!file) return file.error();
    const std::string_view text(file->data(), file->size());
    if (text.starts_with(WardenReplay::first_heading))
        return Error{
            "it was recorded with salvo 0.1, and no longer plays the same: 0.2 corrected how shots bounce, and "
            "has a pattern's shot strike each target once. See CHANGELOG.md"};
    if (text.starts_with(StageReplay::heading)) return parse<StageReplay>(*file);
    return text.starts_with(WardenReplay::heading) ? parse<WardenReplay>(*file) : parse<RaidReplay>(*file);
}

}  // namespace shmup
