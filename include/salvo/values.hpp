// The numbers that a pattern file writes on a shot for the game.
#pragma once

#include "sim/fixed.hpp"

#include <array>
#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {

/// The `value`s that a pattern file has given a shot, such as its damage.
struct Values {
    /// One of them.
    struct Entry {
        u32 key = 0;          ///< The `key_of` its name, or 0 if this entry is not in use.
        i32 thousandths = 0;  ///< A thousand times the value.

        friend constexpr bool operator==(const Entry&, const Entry&) = default;
    };

    std::array<Entry, 8> entries{};  ///< In the order of the file.

    /// A hash of a name, which is the same in any letter case and is never 0.
    [[nodiscard]] static constexpr u32 key_of(std::string_view name) noexcept {
        u32 hash = 2'166'136'261;
        for (const char c : name)
            hash = (hash ^ static_cast<unsigned char>(c >= 'A' && c <= 'Z' ? c + 32 : c)) * 16'777'619;
        return hash + (hash == 0);
    }

    /// Gives the value of this name, or 0 if the shot has none.
    [[nodiscard]] constexpr Fixed operator[](std::string_view name) const noexcept {
        const u32 key = key_of(name);
        for (const Entry& entry : entries)
            if (entry.key == key) return Fixed::ratio(entry.thousandths, 1000);
        return {};
    }

    friend constexpr bool operator==(const Values&, const Values&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
