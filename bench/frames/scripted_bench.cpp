// A whole frame of 20,000 scripted shots that ease and curve, against the same attack in tuned floats and in LuaJIT.
#include "play.hpp"
#include "tuned_game.hpp"

#include <salvo/script.hpp>
#include <salvo/world.hpp>

#include <lua.hpp>

#include <memory>
#include <stdexcept>

namespace bench {
namespace {

constexpr u32 ring = 80, lifetime = 250, scripted_shots = ring * lifetime;
constexpr i32 pixel = 256, half_field = 1200, player_y = 300, graze = 24;

// Two shots in five are easing at any time, and half are curving.
constexpr std::string_view attack = R"(
pattern main {
  radius 3
  repeat every 1 as i {
    at (300 * sin(i * 3), 200 * sin(i * 7)), facing i * 11, ring 80 { fire seed at speed 4 }
  }
}

shot seed {
  life 250, curve 0.5, once false  # the rivals count a graze in every tick
  speed to 0.5 over 60 ease out
  wait 30
  look "amber", turn 90
  speed to 3 over 40 ease in
  look "red", curve 0
})";

class ScriptedGame {
public:
    ScriptedGame() {
        const Vec<2> at{0, player_y * pixel};
        world_.add({.box = {at, at}, .radius = graze * pixel, .role = Role::sensor});
        if (!world_.play(*script::read(attack), "main", Vec<2>{})) throw std::logic_error("the attack does not start");
    }

    u64 frame() {
        const u64 strikes = world_.tick().strikes.size();
        world_.draw(sprites_, {.alpha = 0.5F, .scale = 1.0F / pixel});
        return strikes;
    }

private:
    World<2> world_{{.capacity = scripted_shots + ring, .bounds = Aabb{}.grown(half_field * pixel)}};
    std::vector<Sprite<2>> sprites_;
};

/// The attack as a programmer would hard-code it: in columns, with each stage worked out from a shot's age.
template <class Loops>
class HardCodedGame {
public:
    u64 frame() {
        const auto i = float(fired_++);
        for (u32 k = 0; k < ring; ++k, ++size_) {
            const float angle = (11 * i + 360.0F * float(k) / ring) * frames::degree;
            const float row[columns] = {300 * std::sin(3 * i * frames::degree),
                                        200 * std::sin(7 * i * frames::degree),
                                        std::cos(angle),
                                        std::sin(angle),
                                        0,
                                        0,
                                        0,
                                        lifetime};
            for (u32 column = 0; column < columns; ++column) at(column)[size_] = row[column];
        }
        Loops::play_stages(size_, at(x), at(y), at(hx), at(hy), at(speed), at(age), at(tag), at(life));
        u64 strikes = 0;
        for (u32 first = 0; first < size_; first += run) {
            const u32 count = std::min(run, size_ - first);
            strikes += Loops::count_near(count, at(x) + first, at(y) + first, player_y, graze + 3);
            if (Loops::any_dead(count, at(life) + first)) remove_dead(first);
        }
        sprites_.resize(size_);
        Loops::paint(size_, sprites_.data(), at(x), at(y), at(hx), at(hy), at(speed), at(tag));
        return strikes;
    }

private:
    enum Column : u32 { x, y, hx, hy, speed, age, tag, life, columns };
    static constexpr u32 room = scripted_shots + 3 * ring, run = 256;

    float* at(u32 column) { return &all_[std::size_t{column} * room]; }

    void remove_dead(u32 first) {
        for (u32 i = first; i < std::min(first + run, size_); ++i) {
            if (at(life)[i] > 0) continue;
            --size_;
            for (u32 column = 0; column < columns; ++column) at(column)[i] = at(column)[size_];
        }
    }

    std::vector<float> all_ = std::vector<float>(std::size_t{columns} * room);
    u32 size_ = 0, fired_ = 0;
    std::vector<Sprite<2>> sprites_;
};

class LuaGame {
public:
    LuaGame() {
        luaL_openlibs(lua_.get());
        require(
            luaL_dofile(lua_.get(), SALVO_SOURCE_DIR "/bench/frames/scripted.lua"));  // it gives the frame's function
    }

    u64 frame() {
        lua_pushvalue(lua_.get(), -1);
        require(lua_pcall(lua_.get(), 0, 1, 0));
        const auto strikes = u64(lua_tointeger(lua_.get(), -1));
        lua_pop(lua_.get(), 1);
        return strikes;
    }

private:
    void require(int status) const {
        if (status != 0) throw std::runtime_error(lua_tostring(lua_.get(), -1));
    }

    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_{luaL_newstate(), lua_close};
};

template <class Game>
void play_attack(benchmark::State& state) {
    Game game;
    benchmark::DoNotOptimize(&game);
    u64 strikes = 0;
    for (u32 frame = 0; frame < frames::warm_up_frames; ++frame) strikes += game.frame();
    for ([[maybe_unused]] auto round : state) strikes += timed(state, [&] { return game.frame(); });
    state.counters["strikes"] = double(strikes);
}

void play_hard_coded(benchmark::State& state) {
#ifdef __x86_64__
    if (frames::Avx2Loops::run_here()) return play_attack<HardCodedGame<frames::Avx2Loops>>(state);
#endif
    play_attack<HardCodedGame<frames::BaseLoops>>(state);
}

const Rows rows([] {
    const Row row{"frame, scripted", scripted_shots, frames::timed_frames};
    add(row, "salvo", play_attack<ScriptedGame>);
    add(row, "tuned floats", play_hard_coded);
    add(row, "LuaJIT", play_attack<LuaGame>);
});

}  // namespace
}  // namespace bench
