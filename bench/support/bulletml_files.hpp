// Kenta Cho's patterns, read where Debian's rrootage-data, noiz2sa-data and parsec47-data install them.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

inline std::vector<std::string> game_patterns() {
    std::vector<std::string> paths;
    for (const std::string game : {"rrootage", "noiz2sa", "parsec47"}) {
        const std::string folder = "/usr/share/games/" + game;
        if (!std::filesystem::exists(folder)) throw std::runtime_error("please install " + game + "-data");
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
            if (entry.path().extension() == ".xml") paths.push_back(entry.path().string());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

inline std::string contents_of(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

/// A file's text, with something else wherever it has `$rand`.
inline std::string with_random(std::string text, const std::string& pinned) {
    for (std::size_t at = 0; (at = text.find("$rand", at)) < text.size();) text.replace(at, 5, pinned);
    return text;
}

}  // namespace bench
