// Sorts a pool's shots by look into the buffers of 2D MultiMeshes.
#pragma once

#include "calls.hpp"

#include <algorithm>
#include <cmath>

namespace glue {

/// Fills one MultiMesh's buffer. The whole buffer is uploaded, so it is kept only a little longer than it must be.
class Instances {
public:
    /// Its mesh is scaled to `fit` times a shot's radius, or keeps its own size if that is 0.
    const float fit;
    const bool turns;

    Instances(const Floats& buffer, float fit_to_radius, bool turned)
        : fit(fit_to_radius), turns(turned), buffer_(buffer), room_(buffer.items()), next_(room_.data()) {}

    /// Adds a mesh whose x axis runs along a unit vector.
    void add(float x, float y, float along_x, float along_y, float scale_x, float scale_y) {
        if (next_ == room_.data() + room_.size()) fit_to(count());
        float* const out = next_;
        next_ += width;
        out[0] = along_x * scale_x;
        out[1] = -along_y * scale_y;
        out[2] = 0;
        out[3] = x;
        out[4] = along_y * scale_x;
        out[5] = along_x * scale_y;
        out[6] = 0;
        out[7] = y;
    }

    /// Gives the number that were added.
    std::size_t finish() {
        if (room_.size() > (count() + count() / 2 + 2 * spare) * width) fit_to(count());
        return count();
    }

private:
    static constexpr std::size_t width = 8, spare = 64;

    std::size_t count() const { return static_cast<std::size_t>(next_ - room_.data()) / width; }

    // Out of line, so that `add` is small enough to be inlined.
    [[gnu::noinline]] void fit_to(std::size_t used) {
        room_ = buffer_.resize((used + used / 8 + spare) * width);
        next_ = room_.data() + used * width;
    }

    Floats buffer_;
    std::span<float> room_;
    float* next_;
};

/// Runs one of salvo's draw calls into `scratch`, which grows if it must.
template <class Item>
std::span<const Item> drawn(decltype(salvo_pool_draw)* draw, Handle pool, const salvo_view& view,
                            const Bytes& scratch) {
    std::span<std::uint8_t> room = scratch.items();
    u32 count = 0;
    salvo_status status = draw(pool, &view, room.data(), room.size(), &count);
    if (status == SALVO_ERROR_BUFFER) {
        room = scratch.resize(std::size_t{count} * 2 * sizeof(Item));
        status = draw(pool, &view, room.data(), room.size(), &count);
    }
    must(status);
    return {reinterpret_cast<const Item*>(room.data()), count};
}

inline bool is_beam(Handle pool, salvo_id id) {
    salvo_shot shot = salvo_default_shot();
    must(salvo_pool_get(pool, &id, 1, &shot, nullptr, nullptr));
    return shot.beam;
}

/// In pixels. A beam that warns has no radius, and is drawn this thin.
inline constexpr float least_radius = 0.5F;

inline void add_lasers(std::span<Instances> looks, std::span<const salvo_segment2> segments) {
    for (const salvo_segment2& segment : segments) {
        const float dx = segment.to[0] - segment.from[0], dy = segment.to[1] - segment.from[1];
        const float length = std::sqrt(dx * dx + dy * dy);
        if (length == 0) continue;
        Instances& look = looks[segment.tag < looks.size() ? segment.tag : 0];
        look.add(segment.from[0] + dx / 2, segment.from[1] + dy / 2, dx / length, dy / length, length / 2,
                 std::max(segment.radius, least_radius) * look.fit);
    }
}

/// `details` may be empty if no look is fitted to its shots.
inline void add_sprites(std::span<Instances> looks, std::span<const salvo_sprite2> sprites,
                        std::span<const salvo_detail2> details, Handle pool, bool beams) {
    for (std::size_t i = 0; i < sprites.size(); ++i) {
        const salvo_sprite2& sprite = sprites[i];
        Instances& look = looks[sprite.tag < looks.size() ? sprite.tag : 0];
        float scale_x = 1, scale_y = 1;
        if (look.fit != 0) {
            const salvo_detail2& detail = details[i];
            scale_x = scale_y = std::max(detail.radius, least_radius) * look.fit;
            // A beam's sprite marks only its origin.
            if (detail.length != 0 && !(beams && is_beam(pool, detail.id))) scale_x += detail.length / 2 * look.fit;
        }
        look.add(sprite.pos[0], sprite.pos[1], look.turns ? sprite.heading[0] : 1, look.turns ? sprite.heading[1] : 0,
                 scale_x, scale_y);
    }
}

/// Fills `buffers`, and gives the number of instances in each. There is one for the lasers of each look, and then one
/// for the sprites of each. `styles` has the `fit` and `turns` of each buffer, and `scratch` is two lists of bytes.
inline Ints pool_draw(Handle pool, double alpha, double scale, bool beams, const Floats& styles, const Array& buffers,
                      const Array& scratch) {
    const std::span<const float> style = styles.items();
    const std::size_t looks = style.size() / 4;
    if (looks == 0) throw std::invalid_argument("there is no look to draw with");
    std::vector<Instances> all;
    all.reserve(2 * looks);
    for (std::size_t i = 0; i < 2 * looks; ++i)
        all.emplace_back(buffers[i].as<Floats>(), style[2 * i], style[2 * i + 1] != 0);
    const std::span<Instances> lasers = std::span(all).first(looks), sprites = std::span(all).last(looks);

    salvo_view view = salvo_default_view();
    view.alpha = static_cast<float>(alpha);
    view.scale = static_cast<float>(scale);
    const auto first = scratch[0].as<Bytes>(), second = scratch[1].as<Bytes>();
    add_lasers(lasers, drawn<salvo_segment2>(salvo_pool_draw_lasers, pool, view, first));

    std::span<const salvo_detail2> details;
    if (std::any_of(sprites.begin(), sprites.end(), [](const Instances& look) { return look.fit != 0; }))
        details = drawn<salvo_detail2>(salvo_pool_draw_details, pool, view, second);
    add_sprites(sprites, drawn<salvo_sprite2>(salvo_pool_draw, pool, view, first), details, pool, beams);

    Ints counts;
    i64* out = counts.resize(all.size()).data();
    for (Instances& instances : all) *out++ = static_cast<i64>(instances.finish());
    return counts;
}

}  // namespace glue
