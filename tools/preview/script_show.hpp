// Plays a pattern file on a field of 480 by 640 pixels. The preview and the gallery both draw it.
#pragma once

#include <salvo/script.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace preview {

inline constexpr salvo::i32 width = 480, height = 640;

struct Hue {
    std::string_view name;
    salvo::u32 colour;
};

/// A look with one of these names is drawn in that colour.
inline constexpr Hue palette[] = {{"amber", 0xffa733}, {"rose", 0xff3d8b}, {"sky", 0x22c8ff},  {"violet", 0x8a6bff},
                                  {"gold", 0xffe14d},  {"red", 0xff5544},  {"mint", 0x4dffb0}, {"white", 0xdfe6ff}};
inline constexpr salvo::u32 hues = std::size(palette), ship_hue = hues - 2, emitter_hue = hues - 1;

/// An emitter near the middle of the field, and a ship to aim at that drifts from side to side below it.
struct Places {
    salvo::i32 scale = 256, ticks = 0;

    [[nodiscard]] salvo::Vec<2> origin() const { return salvo::Vec<2>{0, -80} * scale; }
    [[nodiscard]] salvo::Vec<2> ship() const { return {salvo::sim::polar(ticks * 900, 120 * scale).y, 260 * scale}; }
    [[nodiscard]] salvo::Aabb field(salvo::i32 margin = 0) const {
        return salvo::Aabb::around({}, salvo::Vec<2>{width / 2 + margin, height / 2 + margin} * scale);
    }
};

/// A line with round ends, in tenths of a pixel from the middle of the field.
struct Stroke {
    salvo::Vec<2> from, to;
    salvo::i32 radius = 0;
    salvo::u32 hue = 0;
    bool faint = false;  ///< Whether it is harmless.
};

class ScriptShow {
public:
    /// With no `pattern` it plays `main`, or else the first.
    ScriptShow(const salvo::script::Program& program, salvo::u32 capacity, salvo::i32 scale, salvo::Fixed rank,
               salvo::u64 seed, const std::string& pattern = {})
        : shots(capacity, program.options()), player(program, capacity), rng(seed), places_{scale} {
        const salvo::script::Settings settings{.scale = scale, .field = places_.field(), .rank = rank};
        if (program.patterns().empty()) throw std::runtime_error("the file has no pattern to start");
        auto started = player.start(pattern.empty() ? "main" : pattern, places_.origin(), settings);
        if (!started && pattern.empty()) started = player.start(program.patterns()[0], places_.origin(), settings);
        if (!started) throw std::runtime_error(started.error().message);
        handle = *started;
        for (const std::string& look : program.looks()) {
            const auto* named = std::ranges::find(palette, look, &Hue::name);
            hues_.push_back(
                static_cast<salvo::u32>(named != std::end(palette) ? named - palette : std::ssize(hues_) % ship_hue));
        }
    }

    salvo::script::Report tick() {
        const salvo::script::Report report = player.tick(shots, places_.ship(), rng);
        shots.step(places_.field(16), {places_.ship()});
        ++places_.ticks;
        return report;
    }

    [[nodiscard]] std::vector<Stroke> strokes() const {
        std::vector<Stroke> all;
        const auto add = [&](salvo::Vec<2> from, salvo::Vec<2> to, salvo::i32 radius, salvo::u32 hue,
                             bool faint = false) {
            const salvo::Fixed tenths = salvo::Fixed::ratio(10, places_.scale);
            all.push_back({from * tenths, to * tenths, (tenths * radius).round(), hue, faint});
        };
        const auto hue_of = [&](salvo::u32 tag) { return tag < hues_.size() ? hues_[tag] : 0; };
        std::vector<salvo::LaserSegment<2>> lasers;
        for (const salvo::LaserSegment<2>& line : shots.draw_lasers(lasers)) {
            const auto point = [](std::array<float, 2> at) { return salvo::Vec<2>{whole(at[0]), whole(at[1])}; };
            const bool faint = line.radius == 0 || shots.get(line.id)->layers == 0;
            add(point(line.from), point(line.to), std::max(whole(line.radius), places_.scale), hue_of(line.tag), faint);
        }
        for (const auto [id, shot] : shots) {
            const auto motion = shots.motion(id);
            const salvo::Vec<2> way = motion ? motion->heading : shot.vel;
            const salvo::Style style = shots.style(id);
            const auto scaled = [&](salvo::i32 size) {
                return whole(static_cast<float>(size) * std::abs(style.scale));
            };
            const salvo::Angle angle = salvo::sim::atan2(way.y, way.x) + whole(style.angle * 57'295.78F);
            const salvo::Vec<2> half = salvo::sim::polar(angle, scaled(shot.length / 2));
            if (!shot.beam && style.color[3] > 0)
                add(shot.pos - half, shot.pos + half, scaled(shot.radius), hue_of(shot.tag),
                    shot.layers == 0 || style.color[3] < 0.5F);
        }
        if (const auto emitter = player.position(handle)) add(*emitter, *emitter, 9 * places_.scale, emitter_hue);
        add(places_.ship(), places_.ship(), 6 * places_.scale, ship_hue);
        return all;
    }

    salvo::Shots<2> shots;
    salvo::script::Player player;
    salvo::Rng rng;
    salvo::script::Handle handle;

private:
    static salvo::i32 whole(float units) { return static_cast<salvo::i32>(std::clamp(units, -2e9F, 2e9F)); }

    Places places_;
    std::vector<salvo::u32> hues_;  ///< For each look.
};

}  // namespace preview
