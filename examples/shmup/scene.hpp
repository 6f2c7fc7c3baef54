// What the field looks like, part of the way from the last tick to this one. It only reads the game.
#pragma once

#include "canvas.hpp"
#include "storm.hpp"

namespace shmup {

inline constexpr float field_width = 600, field_height = 720;
inline constexpr Colour white{255, 255, 255, 255}, cyan{90, 225, 255, 255}, rose{255, 80, 150, 255},
    gold{255, 205, 80, 255}, grey{135, 145, 185, 255}, night{7, 7, 20, 255};
inline constexpr Colour colours[kinds] = {
    rose, {70, 140, 255, 255}, gold, {255, 100, 50, 255}, {90, 255, 160, 255}, {195, 105, 255, 255}, cyan, cyan, gold};

inline float real(std::integral auto number) { return static_cast<float>(number); }
inline float pixels(i32 units) { return real(units) / px; }
inline Point on_screen(Vec<2> pos) { return {pixels(pos.x - field.min.x), pixels(pos.y - field.min.y)}; }

inline void draw_hull(Canvas& canvas, Point pos, float size) {
    static constexpr Point hull[] = {{0, -18}, {5, -4}, {15, 10}, {6, 8}, {0, 12}, {-6, 8}, {-15, 10}, {-5, -4}};
    canvas.shape(hull, pos, size, {15, 55, 90, 255}, cyan);
}

struct Scene {
    Canvas& canvas;
    std::vector<Sprite<2>>& sprites;  ///< Room that is reused from frame to frame.
    float alpha = 1;

    void draw(const Game& game) {
        const float time = real(game.ticks) - 1 + alpha;
        draw_sky(time);
        for (const Enemy& enemy : game.enemies)
            if (!game.ending) draw_windups(enemy);
        draw_shots(game.friendly);
        for (const Enemy& enemy : game.enemies) draw_enemy(game, enemy, time);
        draw_shots(game.gems);
        draw_sparks(game.sparks);
        if (game.ship.lives > 0) draw_ship(game.ship, time);
        draw_shots(game.hostile);
        if (game.ship.lives > 0) draw_hitbox(game.ship);
        if (game.bomb.winding()) draw_bomb(game);
    }

    void draw(const Storm& storm) {
        for (const Sprite<2>& sprite : sprites_of(storm.shots))
            canvas.spot({sprite.pos[0], sprite.pos[1]}, 1.2F, colours[sprite.tag]);
        draw_ship(storm.ship, 0);
        canvas.arc(between(storm.ship.was, storm.ship.pos), pixels(Storm::shield), 2, white);
    }

private:
    [[nodiscard]] Point between(Vec<2> was, Vec<2> now) const {
        return on_screen(was) * (1 - alpha) + on_screen(now) * alpha;
    }

    std::span<const Sprite<2>> sprites_of(const Shots<2>& shots) {
        return shots.draw(sprites, {.alpha = alpha, .scale = 1.0F / px, .origin = field.min});
    }

    void draw_sky(float time) {
        canvas.box(0, {field_width, field_height}, {20, 10, 42, 255}, night);
        Rng stars(1);
        for (int i = 0; i < 110; ++i) {
            const float x = real(stars.range(0, 600)), y = real(stars.range(0, 720)),
                        speed = real(stars.range(2, 12)) / 5;
            const Point pos(x, std::fmod(y + time * speed, field_height));
            canvas.line(pos, pos + Point(0, 2 * speed), 0.8F, faded(grey, speed / 4));
        }
    }

    void draw_shots(const Shots<2>& shots) {
        for (const Sprite<2>& sprite : sprites_of(shots)) {
            const Point pos(sprite.pos[0], sprite.pos[1]), way(sprite.heading[0], sprite.heading[1]);
            const auto kind = static_cast<Kind>(sprite.tag);
            const Colour colour = colours[kind];
            const float radius = pixels(shot_of(kind).radius);
            if (kind == bolt || kind == missile) {
                canvas.spot(pos, way, kind == bolt ? 15 : 9, kind == bolt ? 2 : 3, faded(colour, 0.6F));
            } else if (kind == gem) {
                canvas.glow(pos, 9, colour);
            } else {
                const float stretch = kind == lance ? 3.2F : kind == petal || kind == hunter ? 1.7F : 1;
                if (kind == hunter) canvas.spot(pos - way * 20.0F, way, 24, 4, faded(colour, 0.4F));
                canvas.glow(pos, 4 * radius + 4, faded(colour, 0.55F));
                canvas.spot(pos, way, (radius + 3) * stretch, radius + 3, colour);
                canvas.spot(pos, way, radius * stretch, radius, white);
            }
        }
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

    void draw_enemy(const Game& game, const Enemy& enemy, float time) {
        static constexpr Point drone[] = {{0, 1.2F},   {0.5F, 0.2F},   {1.15F, -0.1F},  {0.8F, -0.9F},
                                          {0, -0.45F}, {-0.8F, -0.9F}, {-1.15F, -0.1F}, {-0.5F, 0.2F}};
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

    void draw_bomb(const Game& game) {
        const float left = real(game.bomb.left()) / bomb_ticks;
        const float radius = pixels(game.bomb_radius()) * (1 - (1 - alpha) / real(bomb_ticks - game.bomb.left()));
        canvas.glow(on_screen(game.bomb_pos), 1.5F * radius, faded(cyan, left * 0.7F));
        canvas.arc(on_screen(game.bomb_pos), radius, 8, faded(white, 2 * left));
    }
};

}  // namespace shmup
