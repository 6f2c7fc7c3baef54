// The files in tests/saves. `./dev saves` writes them again.
#pragma once

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>

namespace test {

/// The content of a saved file. With SALVO_REMAKE_SAVES in the environment, that first becomes `fresh`.
inline std::string saved_file(const std::string& name, const std::string& fresh) {
    const std::string path = std::string(SALVO_TESTS_DIR) + "/saves/" + name;
    if (std::getenv("SALVO_REMAKE_SAVES") != nullptr) std::ofstream(path, std::ios::binary) << fresh;
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace test
