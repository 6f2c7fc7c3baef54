// Brings text as people save it to one encoding.
#pragma once

#include "fault.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline void append_utf8(std::string& text, u32 code) {
    const u32 more = u32{code >= 0x80} + u32{code >= 0x800};
    constexpr u32 lead[] = {0, 0xc0, 0xe0};
    text += static_cast<char>(lead[more] | code >> 6 * more);
    for (u32 i = more; i-- > 0;) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

/// Drops a byte-order mark, and decodes UTF-16, which without one shows by the zero half of its first character.
inline bool to_utf8(std::string_view bytes, std::string& text, Fault& fault) {
    const bool marked = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (!marked && (bytes.size() < 2 || (bytes[0] == '\0') == (bytes[1] == '\0'))) {
        text = bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
        return true;
    }
    if (bytes.size() % 2 != 0) return fault.because("the text is UTF-16, and is cut short within a character");

    const std::size_t high = bytes.starts_with("\xfe\xff") || bytes[0] == '\0' ? 0 : 1;
    const auto byte = [&](std::size_t at) { return u32{static_cast<unsigned char>(bytes[at])}; };
    for (std::size_t at = marked ? 2 : 0; at < bytes.size(); at += 2) {
        const u32 code = byte(at + high) << 8 | byte(at + 1 - high);
        append_utf8(text, code / 0x800 == 0xd800 / 0x800 ? 0xfffd : code);  // no name needs a surrogate pair
    }
    return true;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
