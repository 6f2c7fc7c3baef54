// The game written with salvo, as the manual says to.
#pragma once

#include "level.hpp"

#include <salvo/snapshot.hpp>
#include <salvo/world.hpp>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

namespace frames {

class SalvoGame {
public:
    explicit SalvoGame(const Level& level)
        : world_({.capacity = level.genre.shots + 64,
                  .bounds = {{0, 0}, {units(level.genre.side), units(level.genre.side)}}}) {
        if (level.genre.walls && !world_.set_tiles({}, {tile * px, tile * px}, {tiles, tiles}, level.solid))
            std::abort();
        for (const Enemy& e : level.enemies)
            bodies_.push_back(world_.add(salvo::Target<2>::ball({units(e.x), units(e.y)}, units(Level::enemy_radius))));
        if (level.enemies.empty()) {
            const salvo::Vec<2> at{units(level.genre.side) / 2, units(level.genre.side) / 2};
            world_.add(salvo::Target<2>::ball(at, units(Level::player_radius)));
            world_.add({.box = {at, at}, .radius = units(Level::graze_radius), .role = salvo::Role::sensor});
        }
        if (level.genre.snapshots) saved_.resize(2 * salvo::snapshot_bound(world_));
        spare_ = saved_;
    }

    u32 size() const { return world_.size(); }

    void fire(const Level& level, const Volley& v) {
        salvo::Emitter gun({.pattern = salvo::Ring{v.count}, .speed = units(v.speed)});
        const salvo::Shot<2> shot{.pos = {units(v.x), units(v.y)},
                                  .life = v.life,
                                  .pierce = level.genre.pierce,
                                  .radius = units(Level::shot_radius)};
        const auto aim = salvo::Aim2::angle(i32(v.angle * 1000));
        if (v.kind == Volley::straight && !level.genre.walls)
            gun.shoot(world_, shot, aim, true, rng_);
        else
            gun.shoot(world_, shot, aim, true, rng_, motion_of(level, v));
    }

    u64 tick(const Level& level) {
        places_.resize(bodies_.size());
        std::transform(level.enemies.begin(), level.enemies.end(), places_.begin(),
                       [](const Enemy& e) { return salvo::Vec<2>{units(e.x), units(e.y)}; });
        world_.move(bodies_, places_);
        return world_.tick().strikes.size();
    }

    void draw() { world_.draw(sprites_, {.alpha = 0.5F, .scale = 1.0F / px}); }

    void save() {
        if (saved_.empty())
            copy_ = world_;
        else
            saved_size_ = *salvo::snapshot_into(saved_, world_);
    }

    void save_spare() {
        if (spare_.empty())
            spare_copy_ = world_;
        else if (!salvo::snapshot_into(spare_, world_))
            std::abort();
    }

    void load() {
        if (saved_.empty())
            world_ = copy_;
        else if (!salvo::restore(std::span(saved_).first(saved_size_), world_))
            std::abort();
    }

private:
    static constexpr i32 px = 256;
    static i32 units(float pixels) { return i32(pixels * px); }

    salvo::Motion<2> motion_of(const Level& level, const Volley& v) const {
        using namespace salvo::literals;
        salvo::Motion<2> motion{.bounces = level.genre.walls ? 3U : 0U};
        if (v.kind == Volley::thrusting) {
            motion.thrust = 0.02_fx * salvo::Fixed{px};
            motion.max_speed = salvo::Fixed{5 * px};
        } else if (v.kind == Volley::turning) {
            motion.turn = 500;
        } else if (v.kind == Volley::homing) {
            motion.seek = 3_deg;
            motion.goal = bodies_[v.goal].key;
        }
        return motion;
    }

    salvo::World<2> world_, copy_{{.capacity = 0}}, spare_copy_{{.capacity = 0}};
    salvo::Rng rng_{1};
    std::vector<salvo::BodyId> bodies_;
    std::vector<salvo::Vec<2>> places_;
    std::vector<salvo::Sprite<2>> sprites_;
    std::vector<std::byte> saved_, spare_;
    std::size_t saved_size_ = 0;
};

}  // namespace frames
