// A recorded game, and its file. The file is a salvo snapshot, which is checked for damage as it loads.
#pragma once

#include "rules.hpp"

#include <salvo/checksum.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <string>

namespace shmup {

struct Replay {
    u32 seed = 0;
    Act first = Act::arrow;
    std::vector<Input> inputs{};  ///< One for each tick.
    u64 checksum = 0;             ///< Of the game after the last.

    static constexpr auto salvo_fields() { return "seed first inputs checksum"; }
};

/// Gives the game at the end of a replay, if that is the one that was recorded.
inline Result<Game> play_back(const Replay& replay) {
    Game game = Game::start(replay.seed, replay.first);
    for (const Input input : replay.inputs) {
        if (game.finished()) return Error{"it has inputs past the game's end, at tick " + std::to_string(game.ticks)};
        game.tick(input);
    }
    if (checksum(game) != replay.checksum)
        return Error{"it does not play back to its checksum: it was edited, or recorded with other rules"};
    return game;
}

inline Error file_error(const std::string& verb) { return {"cannot " + verb + " it: " + std::strerror(errno)}; }

/// Whether `save` could open this path. It leaves things as they were.
inline Result<void> writable(const std::string& path) {
    const bool is_new = !std::ifstream(path) && errno == ENOENT;
    if (!std::ofstream(path, std::ios::app)) return file_error("write");
    if (is_new) std::remove(path.c_str());
    return {};
}

inline Result<void> save(const Replay& replay, const std::string& path) {
    const std::vector<std::byte> bytes = snapshot(replay);
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    if (!file.flush()) return file_error("write");
    return {};
}

inline Result<Replay> load(const std::string& path) {
    std::vector<std::byte> bytes(1 << 20);  // many times what the longest game takes
    std::ifstream file(path, std::ios::binary);
    if (file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        return Error{"it has 1 MiB or more, which no replay does"};
    if (!file.eof()) return file_error("read");
    bytes.resize(static_cast<std::size_t>(file.gcount()));

    Replay replay;
    if (const Result<void> restored = restore(bytes, replay); !restored)
        return Error{"cannot load it as a replay: " + restored.error().message};
    return replay;
}

}  // namespace shmup
