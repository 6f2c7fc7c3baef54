// How much a save may ask of the program that loads it.
#pragma once

#include "config.hpp"

namespace salvo {
inline namespace SALVO_ABI {

/// For `restore` and `read_json`.
struct Limits {
    /// The most slots that a saved pool may have, unless the pool that it is loaded into has as many. Past 2^24, which
    /// no pool exceeds, it counts as 2^24.
    u32 capacity = u32{1} << 20;

    friend constexpr bool operator==(const Limits&, const Limits&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
