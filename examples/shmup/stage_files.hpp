// The Stage's files: reading them with all that they import, and starting a game from their texts.
#pragma once

#include "files.hpp"
#include "stage.hpp"

namespace shmup {

struct StageFile {
    Text name;
    Text text;

    static constexpr auto salvo_fields() { return "name text"; }
};

/// `text_of(name)` gives each file that is needed, as a `Result<Text>`.
Result<Stage> start_stage(u32 rng_seed, u32 rank, auto text_of) {
    if (rank >= ranks) return Error{"it names a rank that there is not"};
    Stage stage(rng_seed, rank);
    const auto load = [&](std::string_view name) -> std::optional<std::string> {
        const Result<Text> text = text_of(std::string(name));
        if (!text) return std::nullopt;
        return std::string(text->begin(), text->end());
    };
    const std::vector<std::string_view> names(stage.world.looks().begin(), stage.world.looks().end());
    std::vector<script::Program> programs;
    for (const std::string name : {"stage.salvo", "weapons.salvo"}) {
        const Result<Text> text = text_of(name);
        if (!text) return Error{name + ": " + text.error().message};
        const Result<script::Program> program = script::read({text->data(), text->size()}, names, load);
        if (!program) return Error{name + ": " + program.error().message};
        programs.push_back(*program);
    }
    if (const Result<void> started = stage.start(programs[0], programs[1]); !started) return started.error();
    return stage;
}

/// Fails unless a game can start from them.
inline Result<std::vector<StageFile>> read_stage(const std::string& folder) {
    std::vector<StageFile> files;
    const Result<Stage> trial = start_stage(1, 0, [&](const std::string& name) -> Result<Text> {
        // A replay holds each text and may be passed on, so none may come from elsewhere on the disk.
        if (name.find("..") != std::string::npos) return Error{"it is outside the folder"};
        Result<Text> text = read_file(folder + '/' + name, 2 << 20);  // more than `read` takes, so it says so
        if (text) files.push_back({{name.begin(), name.end()}, *text});
        return text;
    });
    if (!trial) return Error{folder + ": " + trial.error().message};
    return files;
}

}  // namespace shmup
