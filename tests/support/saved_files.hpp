// The files in tests/saves. `./dev saves` writes those that are missing.
#pragma once

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>

namespace test {

inline std::string saved_path(const std::string& name) { return std::string(SALVO_TESTS_DIR) + "/saves/" + name; }

inline std::string released_file(const std::string& name) {
    std::ifstream file(saved_path(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// The same. With SALVO_REMAKE_SAVES in the environment, a file that is missing first becomes `fresh`.
inline std::string saved_file(const std::string& name, const std::string& fresh) {
    if (std::getenv("SALVO_REMAKE_SAVES") != nullptr && released_file(name).empty())
        std::ofstream(saved_path(name), std::ios::binary) << fresh;
    return released_file(name);
}

}  // namespace test
