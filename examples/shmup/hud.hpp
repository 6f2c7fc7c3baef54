// The words: the panel beside the field, and banners over it.
#pragma once

#include "painter.hpp"

#include <cstdio>
#include <string>

namespace shmup {

inline constexpr float panel_width = 300, panel_left = field_width + 28;

/// Running means, in seconds.
struct Times {
    double tick = 0, batch = 0, render = 0, frame = 0;
};

inline void draw_banner(Canvas& canvas, std::string_view title, std::string_view note, Colour colour) {
    const Colour shade = faded(night, 0.7F);
    canvas.box({0, 310}, {field_width, 410}, shade, shade);
    canvas.centred_text({field_width / 2, 328}, 30, colour, title);
    canvas.centred_text({field_width / 2, 378}, 12, white, note);
}

struct Announcement {
    std::string_view title, note;
    Colour colour;
};

inline Announcement announcement(const Warden& warden) {
    static constexpr std::string_view notes[phases] = {"stone stops a beam, and crystal melts", "their tails bite too",
                                                       "go slowly, and watch the thin lines"};
    return {phase_names[warden.phase], notes[warden.phase], rose};
}

inline Announcement announcement(const Raid& raid) {
    static constexpr std::pair<std::string_view, std::string_view> acts[] = {
        {"arrow", "only the white dot can be struck"}, {"wheel", "graze shots for points"},
        {"wall", "a bomb turns shots into gems"},      {"lances", "step out of the lines"},
        {"hunters", "they tire after two seconds"},    {"blossom", "go slowly, and find the gaps"}};
    const auto& [title, note] = acts[static_cast<u32>(raid.act)];
    return {title, note, raid.boss_fight() ? rose : cyan};
}

inline Announcement announcement(const Stage&) { return {"warning", "break each phase, or outlast it", rose}; }

/// Whether the act has a time limit to show.
inline bool timed(const Warden& warden) { return !warden.ending; }
inline bool timed(const Raid& raid) { return raid.boss_fight() && !raid.ending; }
inline bool timed(const Stage& stage) {
    return std::ranges::any_of(stage.foes, [](const Foe& foe) { return foe.is_boss() && foe.health > 0_fx; });
}

inline u32 shot_count(const Stage& stage) { return stage.world.size(); }
inline u32 shot_count(const Warden& warden) { return warden.world.size(); }
inline u32 shot_count(const Raid& raid) { return raid.hostile.size(); }

/// Announces an act, or the end.
inline void draw_news(Canvas& canvas, const Arena& game, const Announcement& act) {
    if (game.ship.lives == 0)
        draw_banner(canvas, "game over", "hold R to undo it, or press Enter", rose);
    else if (game.ending)
        draw_banner(canvas, "all clear", "Enter plays again, and F the next fight", gold);
    else if (game.warning.winding())
        draw_banner(canvas, act.title, act.note, act.colour);
}

/// Across the top of the field, in lines that break between words where they can.
inline void draw_mistakes(Canvas& canvas, std::span<const std::string> mistakes) {
    constexpr std::size_t columns = 48, most_lines = 6;
    constexpr Colour shade{70, 8, 28, 235};
    float y = 0;
    for (std::string_view rest : mistakes)
        for (std::size_t line = 0; line < most_lines && !rest.empty(); ++line) {
            const std::size_t end = rest.size() <= columns ? rest.size() : std::min(rest.rfind(' ', columns), columns);
            canvas.box({0, y}, {field_width, y + 24}, shade, shade);
            canvas.text({12, y + 6}, 12, white, rest.substr(0, end));
            rest.remove_prefix(end);
            if (rest.starts_with(' ')) rest.remove_prefix(1);
            y += 24;
        }
}

inline void draw_row(Canvas& canvas, float y, std::string_view label, std::string_view value) {
    canvas.text({panel_left, y}, 12, grey, label);
    canvas.text({panel_left + 248 - 12 * real(value.size()), y}, 12, white, value);
}

inline void draw_panel(Canvas& canvas, std::string_view mode) {
    static constexpr std::pair<std::string_view, std::string_view> keys[] = {
        {"move", "arrows"},   {"fire", "Z"},  {"bomb", "X"},         {"go slowly", "Shift"}, {"rewind", "hold R"},
        {"stress test", "S"}, {"pause", "P"}, {"new game", "Enter"}, {"next fight", "F"},    {"quit", "Esc"}};
    canvas.box({field_width, 0}, {field_width + panel_width, field_height}, {13, 13, 30, 255}, {13, 13, 30, 255});
    canvas.line({field_width, 0}, {field_width, field_height}, 1, faded(grey, 0.5F));
    canvas.text({panel_left, 36}, 36, cyan, "salvo");
    canvas.text({panel_left, 90}, 12, rose, mode);
    float y = 392;
    for (const auto& [action, key] : keys) draw_row(canvas, y += 28, action, key);
}

inline void draw_figures(Canvas& canvas, const Arena& game, u32 shots, bool with_time) {
    const std::string score = std::to_string(10'000'000 + game.score).substr(1);
    canvas.text({panel_left, 140}, 12, grey, "score");
    canvas.text({panel_left, 164}, 24, gold, score);
    draw_row(canvas, 220, "lives", "");
    draw_row(canvas, 252, "bombs", "");
    for (u32 i = 0; i < game.ship.lives; ++i) draw_hull(canvas, {panel_left + 234 - 28 * real(i), 228}, 0.7F);
    for (u32 i = 0; i < game.ship.bombs; ++i) canvas.arc({panel_left + 234 - 28 * real(i), 258}, 7, 2, gold);
    draw_row(canvas, 284, "grazes", std::to_string(game.grazes));
    draw_row(canvas, 316, "shots", std::to_string(shots));
    if (with_time) draw_row(canvas, 348, "time left", std::to_string((phase_limit - game.act_ticks) / second));
}

inline void draw_figures(Canvas& canvas, const Storm& storm, const Times& times) {
    const auto row = [&](float y, std::string_view label, double seconds) {
        char text[32];
        std::snprintf(text, sizeof text, "%.2f ms", 1'000 * seconds);
        draw_row(canvas, y, label, text);
    };
    canvas.text({panel_left, 140}, 12, grey, "shots");
    canvas.text({panel_left, 164}, 24, gold, std::to_string(storm.shots.size()));
    canvas.text({panel_left, 220}, 12, cyan, "simulation");
    row(248, "a tick", times.tick);
    canvas.text({panel_left, 292}, 12, cyan, "drawing");
    row(320, "vertices", times.batch);
    row(348, "SDL call", times.render);
    row(376, "a frame", times.frame);
}

}  // namespace shmup
