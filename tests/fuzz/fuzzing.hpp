// What the fuzzers share.
#pragma once

#include <salvo/snapshot.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace fuzzing {

inline constexpr salvo::Limits limits{.capacity = 4'096};  // larger pools would only slow the search

inline void require(bool holds, const std::string& what) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", what.c_str());
    std::abort();
}

/// Offers an input as a file, and then as a snapshot.
void try_both(const std::uint8_t* data, std::size_t size, auto try_file, auto try_snapshot) {
    try_file({reinterpret_cast<const char*>(data), size});
    if (size < salvo::detail::header_size + salvo::detail::check_size) return;
    const auto input = std::as_bytes(std::span(data, size));
    std::vector<std::byte> resealed(input.begin(), input.end());  // or nearly every input would stop at the check
    salvo::detail::seal(resealed);
    try_snapshot(resealed);
}

}  // namespace fuzzing
