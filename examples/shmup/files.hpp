// Whole files, with failures as values.
#pragma once

#include <salvo/result.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <string>
#include <vector>

namespace shmup {

inline salvo::Error file_error(const std::string& verb) { return {"cannot " + verb + " it: " + std::strerror(errno)}; }

/// Gives a file's bytes, or only the first `most` of them.
inline salvo::Result<std::vector<char>> read_file(const std::string& path, std::size_t most) {
    std::ifstream file(path, std::ios::binary);
    std::vector<char> bytes;
    for (char block[4'096]; file && bytes.size() < most;) {
        file.read(block, sizeof block);
        bytes.insert(bytes.end(), block, block + file.gcount());
    }
    if (!file && !file.eof()) return file_error("read");
    if (bytes.size() > most) bytes.resize(most);
    return bytes;
}

/// Whether this path could be opened for writing. It leaves things as they were.
inline salvo::Result<void> writable(const std::string& path) {
    const bool is_new = !std::ifstream(path) && errno == ENOENT;
    if (!std::ofstream(path, std::ios::app)) return file_error("write");
    if (is_new) std::remove(path.c_str());
    return {};
}

}  // namespace shmup
