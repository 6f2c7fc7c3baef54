// How much a save may ask of the program that loads it.
#pragma once

#include "config.hpp"

#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// How much memory a save may claim when `restore` or `read_json` loads it. A save that asks for more is refused.
struct Limits {
    /// The most slots that a saved pool may have. A larger one still loads into a pool that is already as large. A
    /// value above 2^24, which no pool exceeds, counts as 2^24.
    u32 capacity = u32{1} << 20;

    /// The most bytes that one load may reserve for pools and lists, beyond what the parts hold already. With no value,
    /// the limit is 2 GiB, or 2 KiB for each slot of `capacity` if that is more. Address space that a full pool
    /// would leave untouched is not counted.
    std::optional<u64> memory{};

    friend constexpr bool operator==(const Limits&, const Limits&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
