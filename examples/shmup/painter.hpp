// What the field looks like, part of the way from the last tick to this one. It only reads the game.
#pragma once

#include "canvas.hpp"
#include "raid.hpp"
#include "stage.hpp"
#include "storm.hpp"

namespace shmup {

inline constexpr float field_width = 600, field_height = 720;
inline constexpr Colour white{255, 255, 255, 255}, cyan{90, 225, 255, 255}, rose{255, 80, 150, 255},
    gold{255, 205, 80, 255}, grey{135, 145, 185, 255}, night{7, 7, 20, 255}, teal{70, 215, 205, 255};
inline constexpr Colour colours[kinds] = {
    rose, {70, 140, 255, 255}, gold, {255, 100, 50, 255}, {90, 255, 160, 255}, {195, 105, 255, 255}, cyan, cyan, gold};

/// A file may work out a look as a number, so any tag must give a colour.
inline Colour look_colour(u32 tag) {
    static constexpr Colour of_looks[std::size(looks)] = {
        rose, {80, 160, 255, 255}, gold, {255, 135, 55, 255}, colours[seed], colours[petal], {255, 60, 60, 255}, white};
    return of_looks[(tag - first_look) % std::size(looks)];
}

/// A colour under a pattern file's tint and opacity.
inline Colour styled(Colour colour, const Style& style) {
    const auto times = [&](Uint8 part, std::size_t i) {
        return static_cast<Uint8>(static_cast<float>(part) * style.color[i]);
    };
    return {times(colour.r, 0), times(colour.g, 1), times(colour.b, 2), times(colour.a, 3)};
}

inline Style style_of(const Batch<2>& batch, std::size_t i) { return batch.styles.empty() ? Style{} : batch.styles[i]; }

inline float real(std::integral auto number) { return static_cast<float>(number); }
inline float pixels(i32 units) { return real(units) / px; }
inline Point on_screen(Vec<2> pos) { return {pixels(pos.x - field.min.x), pixels(pos.y - field.min.y)}; }

inline void draw_hull(Canvas& canvas, Point pos, float size) {
    static constexpr Point hull[] = {{0, -18}, {5, -4}, {15, 10}, {6, 8}, {0, 12}, {-6, 8}, {-15, 10}, {-5, -4}};
    canvas.shape(hull, pos, size, {15, 55, 90, 255}, cyan);
}

/// Room that is reused from frame to frame.
struct DrawLists {
    std::vector<Sprite<2>> sprites;
    Drawing<2> drawing;
};

struct Painter {
    Canvas& canvas;
    DrawLists& lists;
    float alpha = 1;

    void draw(const Raid& raid) {
        draw_sky(time_of(raid), {20, 10, 42, 255});
        for (const Enemy& enemy : raid.enemies)
            if (!raid.ending) draw_windups(enemy);
        draw_shots(raid.friendly);
        for (const Enemy& enemy : raid.enemies) draw_enemy(raid, enemy, time_of(raid));
        draw_below_hostile(raid);
        draw_shots(raid.hostile);
        draw_above_hostile(raid);
    }

    void draw(const Warden& warden) {
        draw_sky(time_of(warden), {6, 22, 44, 255});
        draw_world(warden, [&] {
            draw_tiles(warden.world);
            if (!warden.ending || warden.ship.lives == 0) draw_warden(warden);
        });
    }

    void draw(const Stage& stage) {
        draw_sky(time_of(stage), {8, 34, 34, 255});
        draw_world(stage, [&] {
            for (const Foe& foe : stage.foes) draw_foe(foe, time_of(stage));
        });
    }

    void draw(const Storm& storm) {
        for (const Sprite<2>& sprite : sprites_of(storm.shots))
            canvas.spot({sprite.pos[0], sprite.pos[1]}, 1.2F, colours[sprite.tag]);
        draw_ship(storm.ship, 0);
        canvas.arc(between(storm.ship.was, storm.ship.pos), pixels(Storm::shield), 2, white);
    }

private:
    static constexpr Point drone[] = {{0, 1.2F},   {0.5F, 0.2F},   {1.15F, -0.1F},  {0.8F, -0.9F},
                                      {0, -0.45F}, {-0.8F, -0.9F}, {-1.15F, -0.1F}, {-0.5F, 0.2F}};

    [[nodiscard]] Point between(Vec<2> was, Vec<2> now) const {
        return on_screen(was) * (1 - alpha) + on_screen(now) * alpha;
    }

    [[nodiscard]] float time_of(const Arena& game) const { return real(game.ticks) - 1 + alpha; }
    [[nodiscard]] View<2> view() const { return {.alpha = alpha, .scale = 1.0F / px, .origin = field.min}; }
    std::span<const Sprite<2>> sprites_of(const Shots<2>& shots) { return shots.draw(lists.sprites, view()); }

    /// What `draw_bodies` draws goes over the lasers, and under the other hostile shots.
    void draw_world(const auto& game, auto draw_bodies) {
        const std::span batches = game.world.draw(lists.drawing, view());
        for (const Batch<2>& batch : batches)
            for (std::size_t i = 0; batch.look < first_look && i < batch.shots.size(); ++i)
                draw_shot(static_cast<Kind>(batch.look), batch.shots[i], style_of(batch, i));
        for (const Batch<2>& batch : batches) draw_lasers(batch);
        draw_bodies();
        draw_below_hostile(game);
        for (const Batch<2>& batch : batches)
            if (batch.look >= first_look) draw_look(batch);
        draw_above_hostile(game);
    }

    void draw_below_hostile(const Arena& game) {
        draw_shots(game.gems);
        draw_sparks(game.sparks);
        if (game.ship.lives > 0) draw_ship(game.ship, time_of(game));
    }

    void draw_above_hostile(const Arena& game) {
        if (game.ship.lives > 0) draw_hitbox(game.ship);
        if (game.bomb.winding()) draw_bomb(game);
    }

    void draw_sky(float time, Colour top) {
        canvas.box(0, {field_width, field_height}, top, night);
        Rng stars(1);
        for (int i = 0; i < 110; ++i) {
            const float x = real(stars.range(0, 600)), y = real(stars.range(0, 720)),
                        speed = real(stars.range(2, 12)) / 5;
            const Point pos(x, std::fmod(y + time * speed, field_height));
            canvas.line(pos, pos + Point(0, 2 * speed), 0.8F, faded(grey, speed / 4));
        }
    }

    void draw_shots(const Shots<2>& shots) {
        for (const Sprite<2>& sprite : sprites_of(shots)) draw_shot(static_cast<Kind>(sprite.tag), sprite);
    }

    /// It takes a `Sprite` or a `DrawnShot`.
    void draw_shot(Kind kind, const auto& shot, const Style& style = {}) {
        const Point pos(shot.pos[0], shot.pos[1]), way(shot.heading[0], shot.heading[1]);
        const Colour colour = styled(colours[kind], style);
        const float radius = pixels(shot_of(kind).radius);
        if (kind == bolt || kind == missile) {
            canvas.spot(pos, way, (kind == bolt ? 15 : 9) * style.scale, (kind == bolt ? 2 : 3) * style.scale,
                        faded(colour, 0.6F));
        } else if (kind == gem) {
            canvas.glow(pos, 9, colour);
        } else {
            const float stretch = kind == lance ? 3.2F : kind == petal || kind == hunter ? 1.7F : 1;
            if (kind == hunter) canvas.spot(pos - way * 20.0F, way, 24, 4, faded(colour, 0.4F));
            draw_orb(pos, way, radius, stretch, colour);
        }
    }

    void draw_orb(Point pos, Point way, float radius, float stretch, Colour colour) {
        canvas.glow(pos, 4 * radius + 4, faded(colour, 0.55F));
        canvas.spot(pos, way, (radius + 3) * stretch, radius + 3, colour);
        canvas.spot(pos, way, radius * stretch, radius, {255, 255, 255, colour.a});
    }

    /// Shots from a pattern file, which chooses their colours and sizes.
    void draw_look(const Batch<2>& batch) {
        for (std::size_t i = 0; i < batch.shots.size(); ++i) {
            const DrawnShot<2>& shot = batch.shots[i];
            const Style style = style_of(batch, i);
            if (shot.laser != 0 && shot.length > 0) continue;  // a beam has no head
            const float radius = std::max(shot.radius, 1.0F);
            draw_orb({shot.pos[0], shot.pos[1]}, Point(shot.heading[0], shot.heading[1]) * heading(style.angle / tau),
                     radius * std::abs(style.scale), 1 + shot.length / (2 * radius + 3),
                     styled(look_colour(batch.look), style));
        }
    }

    /// Every halo goes down before any core, so that the pieces of a trail join up.
    void draw_lasers(const Batch<2>& batch) {
        for (const bool core : {false, true})
            for (const LaserSegment<2>& laser : batch.lasers) {
                const Point from(laser.from[0], laser.from[1]), to(laser.to[0], laser.to[1]);
                const auto shot = std::ranges::find(batch.shots, laser.id, &DrawnShot<2>::id);
                const Style style = style_of(batch, static_cast<std::size_t>(shot - batch.shots.begin()));
                const Colour colour = styled(look_colour(laser.tag), style);
                if (laser.radius == 0) {
                    if (core) canvas.line(from, to, 1.4F, faded(colour, 0.7F));
                } else if (core) {
                    canvas.line(from, to, 2 * laser.radius + 3, colour);
                    canvas.line(from, to, 1.2F * laser.radius * (1 - laser.start),
                                faded(white, (1 - laser.start) * style.color[3]));
                } else if (laser.start == 0 && laser.end == 1) {
                    canvas.halo(from, to, 3 * laser.radius + 6, faded(colour, 0.6F));
                    canvas.glow(to, 6 * laser.radius, colour);
                } else {
                    canvas.glow(to, 3 * laser.radius + 8, faded(colour, 0.2F));
                    canvas.spot(to, laser.radius + 2, colour);
                }
            }
    }

    /// A tile has an edge only where its neighbour is of another stuff, and a crystal dims as it wears.
    void draw_tiles(const World<2>& world) {
        for (i32 y = 0; y < stage_cells.y; ++y)
            for (i32 x = 0; x < stage_cells.x; ++x) {
                const std::uint8_t kind = world.tile({x, y});
                if (kind == 0) continue;
                const float half = pixels(tile_size) / 2;
                const Point centre = Point(real(2 * x + 1), real(2 * y + 1)) * half, corner(half, half);
                if (kind != stone) {
                    static constexpr Point square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
                    const float left = real(kind) / crystal;
                    canvas.shape(square, centre, half - 1.5F, {12, 52, 66, 200}, faded(teal, 0.35F + left / 2));
                    canvas.shape(square, centre, corner * 0.42F * left, faded(teal, 0.25F), faded(teal, 0.5F));
                    continue;
                }
                canvas.box(centre - corner, centre + corner, {34, 40, 70, 255}, {26, 30, 56, 255});
                for (const Vec<2> side : {Vec<2>{1, 0}, Vec<2>{0, 1}, Vec<2>{-1, 0}, Vec<2>{0, -1}}) {
                    const Point out(real(side.x), real(side.y));
                    if (world.tile(Vec<2>{x, y} + side) != stone)
                        canvas.line(centre + out * corner, centre + out * std::conj(corner), 1.8F, grey);
                }
            }
    }

    /// An eye that follows the ship, in a crown of rays.
    void draw_warden(const Warden& warden) {
        static constexpr Point ray[] = {{0.6F, 0}, {0, 0.13F}, {-0.2F, 0}, {0, -0.13F}};
        static constexpr Colour themes[phases] = {gold, colours[seed], rose}, fill{14, 20, 44, 255};
        const Point pos = between(warden.boss_was, warden.boss), gaze = between(warden.ship.was, warden.ship.pos) - pos;
        const float radius = pixels(Warden::radius), time = time_of(warden);
        const Colour theme = themes[warden.phase];
        canvas.glow(pos, 3.4F * radius, faded(theme, 0.5F));
        for (int i = 0; i < 16; ++i) {
            const Point way = heading(real(i) / 16 + time / 900) * radius;
            canvas.shape(ray, pos + way * 0.9F, way * (i % 2 == 0 ? 1 : 0.6F), fill, i % 2 == 0 ? theme : grey);
        }
        canvas.spot(pos, radius, fill);
        canvas.arc(pos, radius * 0.72F, 2, warden.flash > 0 ? white : theme);
        const Point pupil = pos + gaze / (std::abs(gaze) + 1) * (radius / 5);
        canvas.spot(pupil, radius / 2, theme);
        canvas.spot(pupil, {0, 1}, radius / 2.4F, radius / 7, night);
        canvas.arc(pos, radius * 1.75F, 2.5F, faded(white, 0.7F),
                   real(std::max(warden.health, 0)) / Warden::full_health);
    }

    /// The boss is a drone with wings.
    void draw_foe(const Foe& foe, float time) {
        static constexpr Point wing[] = {{-0.7F, 0}, {0.3F, -0.55F}, {0.9F, -0.35F}, {0.7F, 0.3F}, {0, 0.45F}};
        constexpr Colour fill{18, 26, 44, 255};
        const Point pos = between(foe.was, foe.pos);
        const float radius = pixels(foe.radius), beat = std::sin(time * tau / 44) / 40;
        const Colour theme = foe.is_boss() ? colours[petal] : gold;
        canvas.glow(pos, 2.8F * radius, faded(theme, 0.4F));
        if (foe.is_boss())
            for (const float turns : {0.08F + beat, 0.42F - beat, -0.06F + beat, 0.56F - beat}) {
                const Point way = heading(turns) * radius * (turns > 0 && turns < 0.5F ? 1 : 1.4F);
                canvas.shape(wing, pos + way, way, fill, theme);
                canvas.arc(pos + way * 1.3F, radius / 5, 2, gold);
            }
        canvas.shape(drone, pos, radius, fill, foe.flash > 0 ? white : theme);
        canvas.spot(pos, radius / 3, theme);
        if (foe.health > 0_fx && foe.health < foe.full_health)
            canvas.arc(pos, radius * 1.6F, 2, faded(white, 0.7F),
                       real((foe.health / foe.full_health * 100).round()) / 100);
    }

    /// They fade with their life, which a Sprite does not carry.
    void draw_sparks(const Shots<2>& sparks) {
        for (const auto [id, spark] : sparks) {
            const Point head = between(spark.pos - spark.vel, spark.pos);
            const Point tail = between(spark.pos - spark.vel * 4, spark.pos - spark.vel * 3);
            canvas.line(tail, head, 1.6F, faded(colours[spark.tag], real(spark.life.value_or(0)) / 16));
        }
    }

    /// A ring closes on a gun that is about to fire, and lances show the lines that they will take.
    void draw_windups(const Enemy& enemy) {
        const Point pos = between(enemy.was, enemy.place.pos);
        for (const Gun& gun : enemy.guns) {
            const Phase phase = gun.emitter.phase();
            if (phase.kind != Phase::winding) continue;
            const float done = 1 - (real(phase.left) - alpha) / real(phase.total), radius = pixels(enemy.radius);
            const Colour colour = faded(colours[gun.kind], done);
            canvas.glow(pos, radius * (1.5F + 1.5F * done), colour);
            canvas.arc(pos, radius * (3 - 2 * done), 2, colour);
            if (gun.kind != lance || !gun.mark) continue;

            Rng unused;
            Emitter(gun.emitter).volley2(enemy.place.pos, Aim2::at(*gun.mark), unused, [&](Vec<2> vel) {
                canvas.line(pos, on_screen(enemy.place.pos + vel * 120), 0.5F + 1.5F * done, faded(colour, 0.6F));
            });
        }
    }

    void draw_enemy(const Raid& game, const Enemy& enemy, float time) {
        static constexpr Point blade[] = {{0.55F, 0}, {0, 0.26F}, {-0.3F, 0}, {0, -0.26F}};
        static constexpr Kind themes[] = {pellet, bead, seed, lance, hunter, petal};

        const Point pos = between(enemy.was, enemy.place.pos);
        const float radius = pixels(enemy.radius);
        const Colour theme = colours[themes[static_cast<u32>(game.act)]], fill{32, 18, 52, 255};
        canvas.glow(pos, 2.6F * radius, faded(theme, 0.4F));
        if (game.boss_fight() && &enemy == &game.enemies.front()) {
            for (int i = 0; i < 8; ++i) {
                const Point outer = heading(real(i) / 8 + time / 500) * radius;
                const Point inner = heading(real(i) / 8 - time / 300) * radius * 0.6F;
                canvas.shape(blade, pos + outer * 0.85F, outer, fill, theme);
                canvas.shape(blade, pos + inner * 0.8F, inner, fill, grey);
            }
            canvas.arc(pos, radius * 1.6F, 2.5F, faded(white, 0.7F), real(std::max(enemy.health, 0)) / boss_health);
        } else {
            canvas.shape(drone, pos, radius, fill, enemy.flash > 0 ? white : theme);
        }
        canvas.spot(pos, radius / 3, theme);
        if (enemy.flash > 0) canvas.glow(pos, radius * 0.7F, white);
    }

    void draw_ship(const Ship& ship, float time) {
        const Point pos = between(ship.was, ship.pos);
        canvas.glow(pos, 40, faded(cyan, 0.3F));
        canvas.spot(pos + Point(0, 17), {0, 1}, 11 + 2 * std::sin(time * 1.3F), 3.5F, gold);
        draw_hull(canvas, pos, 1);
        if (ship.shield > 0) canvas.arc(pos, 28, 2, faded(cyan, real(ship.shield) / second));
    }

    void draw_hitbox(const Ship& ship) {
        const Point pos = between(ship.was, ship.pos);
        canvas.arc(pos, pixels(Ship::graze), 0.6F, faded(cyan, 0.25F));
        canvas.spot(pos, pixels(Ship::hitbox) + 3, night);
        canvas.spot(pos, pixels(Ship::hitbox) + 1, white);
    }

    void draw_bomb(const Arena& game) {
        const float left = real(game.bomb.left()) / bomb_ticks;
        const float radius = pixels(game.bomb_radius()) * (1 - (1 - alpha) / real(bomb_ticks - game.bomb.left()));
        canvas.glow(on_screen(game.bomb_pos), 1.5F * radius, faded(cyan, left * 0.7F));
        canvas.arc(on_screen(game.bomb_pos), radius, 8, faded(white, 2 * left));
    }
};

}  // namespace shmup
