// Finds the lines of a file from pugixml's offsets.
#pragma once

#include "../../config.hpp"

#include <pugixml.hpp>

#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// pugixml's offsets count the bytes of its own UTF-8 copy of the file, which it overwrites as it parses. So this walks
/// the file itself, and adds up how many bytes each of its code units became. It only goes forward, so all the lines of
/// a file cost one pass.
class XmlLines {
public:
    XmlLines() = default;
    XmlLines(std::string_view bytes, pugi::xml_encoding encoding) noexcept
        : bytes_(bytes), decoded_(encoding != pugi::encoding_utf8),
          big_endian_(encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf32_be) {
        if (encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be) width_ = 2;
        if (encoding == pugi::encoding_utf32_le || encoding == pugi::encoding_utf32_be) width_ = 4;
    }

    [[nodiscard]] u32 line() const noexcept { return line_; }

    void go_to(std::ptrdiff_t offset) noexcept {
        while (offset_ < offset && has_unit(at_)) step();
    }

    /// Goes to the first character that is zero, and says whether there is one.
    bool go_to_zero() noexcept {
        while (has_unit(at_) && unit(at_) != 0) step();
        return has_unit(at_);
    }

private:
    [[nodiscard]] bool has_unit(std::size_t at) const noexcept { return at + width_ <= bytes_.size(); }

    [[nodiscard]] u32 unit(std::size_t at) const noexcept {
        if (!has_unit(at)) return 0;
        u32 value = 0;
        for (std::size_t i = 0; i < width_; ++i)
            value = value << 8 | static_cast<unsigned char>(bytes_[at + (big_endian_ ? i : width_ - 1 - i)]);
        return value;
    }

    void step() noexcept {
        const u32 code = unit(at_);
        at_ += width_;
        if (code == '\n' || (code == '\r' && unit(at_) != '\n')) ++line_;
        if (!decoded_ || code < 0x80)
            offset_ += 1;
        else if (width_ == 2 && code >= 0xd800 && code < 0xe000)  // pugixml drops half a pair that stands alone
            offset_ += code < 0xdc00 && (unit(at_) & 0xfc00) == 0xdc00 ? 4 : 0;
        else
            offset_ += code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    }

    std::string_view bytes_;
    bool decoded_ = false, big_endian_ = false;
    std::size_t width_ = 1, at_ = 0;
    std::ptrdiff_t offset_ = 0;
    u32 line_ = 1;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
