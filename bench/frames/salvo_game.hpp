// The game written with salvo, as the manual says to.
#pragma once

#include "level.hpp"

#include <salvo/salvo.hpp>
#include <salvo/snapshot.hpp>

#include <cstdlib>
#include <span>
#include <vector>

namespace frames {

class SalvoGame {
public:
    explicit SalvoGame(const Level& level) : shots_(level.genre.shots + 64, {.motion = true, .keys = 4}) {
        if (level.genre.walls && !scene_.set_tiles({}, {tile * px, tile * px}, {tiles, tiles}, level.solid))
            std::abort();
        if (level.genre.snapshots) saved_.resize(salvo::snapshot_bound(shots_));
        spare_ = saved_;
    }

    u32 size() const { return shots_.size(); }

    void fire(const Level& level, const Volley& v) {
        salvo::Emitter gun({.pattern = salvo::Ring{v.count}, .speed = units(v.speed)});
        const salvo::Shot<2> shot{.pos = {units(v.x), units(v.y)},
                                  .life = v.life,
                                  .pierce = level.genre.pierce,
                                  .radius = units(Level::shot_radius),
                                  .once = true};
        const auto aim = salvo::Aim2::angle(i32(v.angle * 1000));
        if (v.kind == Volley::straight && !level.genre.walls)
            gun.shoot(shots_, shot, aim, true, rng_);
        else
            gun.shoot(shots_, shot, aim, true, rng_, motion_of(level, v));
    }

    u64 tick(const Level& level) {
        const i32 side = units(level.genre.side);
        targets_.clear();
        goals_.clear();
        for (const Enemy& e : level.enemies) {
            const salvo::Vec<2> at{units(e.x), units(e.y)};
            targets_.push_back({{at, at}, units(Level::enemy_radius), {units(e.dx), units(e.dy)}});
            if (goals_.size() < Level::goals) goals_.push_back(at);
        }
        if (level.enemies.empty()) {
            const salvo::Vec<2> at{side / 2, side / 2};
            targets_.push_back(salvo::Target<2>::ball(at, units(Level::player_radius)));
            targets_.push_back({.box = {at, at}, .radius = units(Level::graze_radius), .role = salvo::Role::sensor});
        }
        shots_.step({{0, 0}, {side, side}}, goals_);
        scene_.set_targets(targets_);
        return shots_.collide(scene_).size();
    }

    void draw() { shots_.draw(sprites_, {.alpha = 0.5F, .scale = 1.0F / px}); }

    void save() {
        if (saved_.empty())
            copy_ = shots_;
        else
            saved_size_ = *salvo::snapshot_into(saved_, shots_);
    }

    void save_spare() {
        if (spare_.empty())
            spare_copy_ = shots_;
        else if (!salvo::snapshot_into(spare_, shots_))
            std::abort();
    }

    void load() {
        if (saved_.empty())
            shots_ = copy_;
        else if (!salvo::restore(std::span(saved_).first(saved_size_), shots_))
            std::abort();
    }

private:
    static constexpr i32 px = 256;
    static i32 units(float pixels) { return i32(pixels * px); }

    static salvo::Motion<2> motion_of(const Level& level, const Volley& v) {
        using namespace salvo::literals;
        salvo::Motion<2> motion{.bounces = level.genre.walls ? 3U : 0U};
        if (v.kind == Volley::thrusting) {
            motion.thrust = 0.02_fx * salvo::Fixed{px};
            motion.max_speed = salvo::Fixed{5 * px};
        } else if (v.kind == Volley::turning) {
            motion.turn = 500;
        } else if (v.kind == Volley::homing) {
            motion.seek = 3_deg;
            motion.goal = v.goal;
        }
        return motion;
    }

    salvo::Shots<2> shots_, copy_{0}, spare_copy_{0};
    salvo::Rng rng_{1};
    std::vector<salvo::Target<2>> targets_;
    salvo::Scene<2> scene_;
    std::vector<salvo::Vec<2>> goals_;
    std::vector<salvo::Sprite<2>> sprites_;
    std::vector<std::byte> saved_, spare_;
    std::size_t saved_size_ = 0;
};

}  // namespace frames
