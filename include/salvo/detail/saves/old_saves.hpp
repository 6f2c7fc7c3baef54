// All that exists only so that old saves open. A field that an old save lacks needs nothing here: see versions.hpp.
#pragma once

#include "../../config.hpp"

#include <string>
#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// What a file's labels were decoded from. `bytes` means that they were not.
enum class Encoding { bytes, latin1, utf16 };

/// A label as salvo read it before it left decoding to pugixml: Latin-1 stayed raw, and a character past U+FFFF in
/// UTF-16 became U+FFFD twice. Labels are part of the fingerprint, so snapshots from then hold the hash of these.
[[nodiscard]] inline std::string former_label(std::string_view label, Encoding encoding) {
    std::string former;
    for (std::size_t at = 0; at < label.size(); ++at) {
        const auto lead = static_cast<unsigned char>(label[at]);
        if (encoding == Encoding::latin1 && (lead & 0xfe) == 0xc2 && at + 1 < label.size()) {
            former += static_cast<char>(lead << 6 | (label[++at] & 0x3f));
        } else if (encoding == Encoding::utf16 && lead >= 0xf0) {
            former += "\xef\xbf\xbd\xef\xbf\xbd";
            at += 3;
        } else {
            former += label[at];
        }
    }
    return former;
}

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
