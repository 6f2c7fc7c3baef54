// Draws frames and writes them as an animated GIF, with giflib.
#pragma once

#include "script_show.hpp"

#include <gif_lib.h>

#include <array>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace preview {

using salvo::i32;
using salvo::u32;
using salvo::Vec;

/// A pixel is a hue and a brightness. Where two lights overlap, the brighter wins.
class Frame {
public:
    static constexpr u32 levels = 4;

    /// `centre` is in pixels, from the middle of the picture.
    void light(Vec<2> centre, i32 radius, u32 hue, u32 brightest = levels - 1) {
        const Vec<2> middle = centre + Vec<2>{width / 2, height / 2}, low = middle - Vec<2>{radius, radius},
                     high = middle + Vec<2>{radius, radius};
        for (i32 y = std::max(low.y, 0); y <= std::min(high.y, height - 1); ++y)
            for (i32 x = std::max(low.x, 0); x <= std::min(high.x, width - 1); ++x) {
                const i32 across = x - middle.x, down = y - middle.y;
                const i32 distance =
                    100 * (across * across + down * down) / (radius * radius);  // squared, in hundredths
                const u32 level = std::min(brightest, distance <= 13    ? 3U
                                                      : distance <= 63  ? 2U
                                                      : distance <= 115 ? 1U
                                                                        : 0U);
                GifPixelType& pixel = pixels[static_cast<u32>(y * width + x)];
                if (level > pixel % levels) pixel = static_cast<GifPixelType>(hue * levels + level);
            }
    }

    void light(const Stroke& stroke) {
        const Vec<2> way = stroke.to - stroke.from;
        const i32 radius = std::clamp(stroke.radius / 10 + 1, 1, height);
        const u32 gaps = std::min(salvo::sim::length(way) / static_cast<u32>(4 * radius), 4096U);
        for (u32 i = 0; i <= gaps; ++i)
            light((stroke.from + way * salvo::Fixed::ratio(i, gaps)) * salvo::Fixed::ratio(1, 10), radius, stroke.hue,
                  stroke.faint ? 1 : levels - 1);
    }

    [[nodiscard]] static std::array<GifColorType, hues * levels> colours() {
        constexpr u32 night = 0x0b0a1e, white = 0xffffff;
        std::array<GifColorType, hues * levels> all{};
        for (u32 i = 0; i < all.size(); ++i) {
            constexpr u32 shares[levels] = {0, 30, 100, 20};  // of the hue, in hundredths
            const auto mixed = [&](u32 shift) {
                const u32 share = shares[i % levels], other = i % levels == 3 ? white : night;
                return static_cast<GifByteType>(
                    ((palette[i / levels].colour >> shift & 0xff) * share + (other >> shift & 0xff) * (100 - share)) /
                    100);
            };
            all[i] = {mixed(16), mixed(8), mixed(0)};
        }
        return all;
    }

    std::vector<GifPixelType> pixels = std::vector<GifPixelType>(std::size_t{width} * height);
};

/// It loops for ever.
class Film {
public:
    explicit Film(const std::string& path) : path_(path), out_(path, std::ios::binary) {
        require(out_.good());
        file_ = EGifOpen(&out_, write, nullptr);  // giflib's own files can be read only by their owner
        require(file_ != nullptr);
        std::array colours = Frame::colours();
        const ColorMapObject map{static_cast<int>(colours.size()), GifBitSize(colours.size()), false, colours.data()};
        constexpr GifByteType endless[] = {1, 0, 0};
        EGifSetGifVersion(file_, true);
        require(EGifPutScreenDesc(file_, width, height, 8, 0, &map) == GIF_OK &&
                EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
                EGifPutExtensionBlock(file_, 11, "NETSCAPE2.0") == GIF_OK &&
                EGifPutExtensionBlock(file_, sizeof endless, endless) == GIF_OK &&
                EGifPutExtensionTrailer(file_) == GIF_OK);
    }
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;
    ~Film() {
        if (file_ != nullptr) EGifCloseFile(file_, nullptr);
    }

    void add(Frame frame, int centiseconds) {
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, NO_TRANSPARENT_COLOR};
        GifByteType bytes[4];
        EGifGCBToExtension(&control, bytes);
        require(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, sizeof bytes, bytes) == GIF_OK &&
                EGifPutImageDesc(file_, 0, 0, width, height, false, nullptr) == GIF_OK &&
                EGifPutLine(file_, frame.pixels.data(), width * height) == GIF_OK);
    }

    void finish() { require(EGifCloseFile(std::exchange(file_, nullptr), nullptr) == GIF_OK && out_.flush()); }

private:
    static int write(GifFileType* file, const GifByteType* bytes, int size) {
        return static_cast<std::ofstream*>(file->UserData)->write(reinterpret_cast<const char*>(bytes), size) ? size
                                                                                                              : 0;
    }

    void require(bool written) const {
        if (!written) throw std::runtime_error("cannot write " + path_);
    }

    std::string path_;
    std::ofstream out_;
    GifFileType* file_ = nullptr;
};

}  // namespace preview
