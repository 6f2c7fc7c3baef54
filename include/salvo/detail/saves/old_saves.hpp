// All that exists only so that old saves open. A field that an old save lacks needs nothing here: see versions.hpp.
#pragma once

#include "../../sim/fixed.hpp"

#include <string>
#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// In version 3, a shot with a `rehit` that had no room for a key struck nothing for a while. The field is now written
/// as 0 and ignored, so such a shot goes on at once, with the keys that it did remember.
using FormerPause = u32;

/// Until version 4 a pool did not know which of its shots had scripts. A player that was loaded from such a save tells
/// it in its first tick. The pace that those shots have is then taken for their scripts' own, if any script sets one.
/// And a shot that has just ended has died if it was last seen in the field, since the pool cannot say.
void adopt_shots(auto& stage, auto& pool, bool sets_pace, auto is_in_field) noexcept {
    stage.bodies.each([&](u32 slot) {
        auto& body = stage.bodies[slot];
        if (body.gone || body.shot.index == UINT32_MAX) return;
        if (!pool.ids().contains(body.shot)) {
            body.gone = is_in_field(body);
            return;
        }
        const u32 shot = body.shot.index;
        pool.set_scripted(shot, true);
        pool.news().may_be_paced = true;
        if (!sets_pace) return;
        pool.set_stage_time(shot, {pool.columns().rare(shot).pace()});
        pool.set_pace(shot, Fixed{1});
    });
}

}  // namespace detail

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
