// How much a save may ask of the program that loads it.
#pragma once

#include "config.hpp"

#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// For `restore` and `read_json`.
struct Limits {
    /// The most slots that a saved pool may have, unless the pool that it is loaded into has as many. Past 2^24, which
    /// no pool exceeds, it counts as 2^24.
    u32 capacity = u32{1} << 20;

    /// The most bytes that one load may reserve for pools and lists, beyond what the parts hold already. With none it
    /// is 2 GiB, or 2 KiB for each slot of `capacity` if that is more.
    std::optional<u64> memory{};

    friend constexpr bool operator==(const Limits&, const Limits&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
