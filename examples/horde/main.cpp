// One headless round of a horde game. An autopilot plays a minute, while the hero's weapon gains upgrades that stack.
#include <salvo/checksum.hpp>
#include <salvo/script.hpp>
#include <salvo/world.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <utility>
#include <vector>

using namespace salvo;

constexpr i32 px = 256, shot_speed = 6 * px, sight = 300 * px, hop = 120 * px;  // a pixel is many whole units
constexpr u32 horde = 200, round_ticks = 60 * 60, upgrade_every = 150;
constexpr Span<2> arena = Span<2>{}.grown(640 * px);
constexpr std::array<Span<2>, 3> walls{{{{-260 * px, -150 * px}, {-240 * px, 150 * px}},
                                        {{240 * px, -150 * px}, {260 * px, 150 * px}},
                                        {{-120 * px, 240 * px}, {120 * px, 260 * px}}}};

// Each side has its own layer, or foes would aim at each other.
constexpr u32 hurts_hero = 1, hurts_foes = 2;

constexpr std::array pattern_files{
    R"(pattern main { wait random(0, 240), repeat every 240 { look "dart", aimed { fire at speed 2 } } })",
    R"(pattern main { repeat { wait until distance < 260, look "spit", aimed, fan 3 over 30 { fire }, wait 200 } })",
    R"(pattern main { wait random(0, 400), repeat every 400 { ring 6 { fire petal at speed 1.5 } } }
       shot petal { look "petal", curve 0.5, life 150 })",
    R"(pattern main { wait random(0, 300), repeat every 300 { aimed { fire mine at speed 3 } } }
       shot mine { look "mine", speed to 0 over 60, wait 30, ring 4 { fire { life 40 } }, vanish })",
};
using Programs = std::vector<script::Program>;  // they never change, so they are not part of the state

enum Upgrade : u32 { multishot, pierce, ricochet, split, chain, orbit, boomerang, growth, blast, heavy, crit, kinds };

// What each of the hero's shots carries. It lives in Shot::data, so it rolls back with the world.
struct Payload {
    i32 damage = 0;
    std::uint16_t ricochets = 0;
    bool splits = false, outbound = false;
};

struct Foe {
    BodyId body;
    i32 health = 0;  // at 0 or less, the slot is free
    static constexpr auto salvo_fields() { return "body health"; }
};

// All of the state, so a copy is a save.
struct Game {
    World<2> world{{.bounds = arena, .seed = 7}};
    BodyId hero = world.add({.radius = 6 * px, .layers = hurts_hero});
    std::array<Foe, horde> foes{};
    std::array<u32, kinds> level{};
    Emitter gun{{.rate = {1, 24}, .speed = shot_speed}};
    Emitter moons{{.rate = {1, 60}, .muzzle = 40 * px}};  // shots of no speed, which the hero swings round
    u32 kills = 0, crits = 0, wounds = 0;
    static constexpr auto salvo_fields() { return "world hero foes level gun moons kills crits wounds"; }

    Game() {
        std::vector<Target<2>> fixed;
        fixed.reserve(std::size(walls));
        for (const Span<2>& box : walls) fixed.push_back({.box = box, .role = Role::wall});
        world.set_fixed(fixed);
    }

    void advance(const Programs& programs, Vec<2> stick) {
        if (world.ticks() % upgrade_every == upgrade_every - 1) ++level[world.ticks() / upgrade_every % kinds];
        world.move(hero, walk(place(hero), stick));
        shoot();
        for (u32 slot = 0; slot < horde; ++slot) {
            if (foes[slot].health <= 0) summon(slot, programs[slot % programs.size()]);
            const Vec<2> at = place(foes[slot].body);
            const i32 speed = px / 2 + static_cast<i32>(slot);  // each has its own, so that they string out
            world.move(foes[slot].body, walk(at, toward(at, place(hero), speed) - at));
        }
        fly();
    }

    Vec<2> place(BodyId body) const { return world.get(body)->pos; }

    // Walls stop shots, but bodies are the game's to move. One axis at a time slides them along a wall.
    static Vec<2> walk(Vec<2> at, Vec<2> step) {
        for (const Vec<2> leg : {Vec<2>{step.x, 0}, Vec<2>{0, step.y}}) {
            const auto blocks = [&](const Span<2>& wall) { return wall.grown(8 * px).contains(at + leg); };
            if (arena.contains(at + leg) && std::ranges::none_of(walls, blocks)) at = at + leg;
        }
        return at;
    }

    void summon(u32 slot, const script::Program& program) {
        Target<2> shape = Target<2>::ball(sim::polar(world.rng().range(0, full_turn), 600 * px), 8 * px);
        shape.layers = hurts_foes;
        foes[slot] = {world.add(shape, {.data = slot}), 30 + static_cast<i32>(world.ticks() / 10)};
        // The pattern rides the body, and stops when that is removed.
        const Result<PatternId> attack = world.play(program, "main", foes[slot].body, {.layers = hurts_hero});
        if (!attack) std::puts(attack.error().message.c_str());
    }

    // Both emitters fire the same shot, so every upgrade works on bolts and moons alike.
    void shoot() {
        const Vec<2> at = place(hero);
        const Payload load{20 + 15 * static_cast<i32>(level[heavy]), static_cast<std::uint16_t>(level[ricochet]),
                           level[split] > 0, level[boomerang] > 0};
        Shot<2> shot{.pos = at,
                     .life = 180,
                     .pierce = level[pierce],
                     .radius = 3 * px,
                     .layers = hurts_foes,
                     .owner = hero.key,
                     .data = std::bit_cast<u64>(load)};

        const BodyId victim = next_foe(at, sight, {}, {});
        gun.fire.pattern = Fan{1 + 2 * level[multishot], 16_deg * static_cast<i32>(level[multishot])};
        Shot<2> bolt = shot;
        if (load.outbound) bolt.alarm = 45;  // when it turns for home
        gun.shoot(world, bolt, Aim2::at(victim ? place(victim) : at), bool(victim), world.rng());

        // A moon circles until a foe is within reach, and then lets go and homes.
        moons.fire.pattern = Ring{level[orbit] * (1 + level[multishot])};
        moons.shoot(world, shot, Aim2{}, true, world.rng(),
                    {.turn = 8_deg, .seek = 12_deg, .goal = hero.key, .reach = 90 * px, .attached = true});
    }

    void fly() {
        const Events<2> events = world.tick([&](const StrikeEvent<2>& strike) {
            wounds += strike.body == hero;
            return strike.role == Role::body && strike.body != hero ? hit(strike) : Answer<2>{};
        });
        for (const ShotEvent<2>& alarm : events.alarms) turn_home(alarm.shot);

        const i32 gain = static_cast<i32>(level[growth]) * px / 12;
        for (const auto [id, shot] : world)
            if (shot.layers & hurts_foes)
                world.update(id, [&](Shot<2>& grown) { grown.radius = std::min(grown.radius + gain, 16 * px); });
    }

    void turn_home(ShotId id) {
        world.set_motion(id, {.seek = 12_deg, .goal = hero.key, .arrive = true});
        world.set_struck(id, {});  // so it cuts the same foes on its way back
        world.update(id, [&](Shot<2>& shot) {
            Payload load = std::bit_cast<Payload>(shot.data);
            if (std::exchange(load.outbound, false)) shot.pierce += level[boomerang];
            shot.data = std::bit_cast<u64>(load);
            shot.alarm.reset();
        });
    }

    // Runs just before each strike on a foe, in order of time, so no shot is wasted on the dead.
    Answer<2> hit(const StrikeEvent<2>& strike) {
        Payload load = std::bit_cast<Payload>(strike.data);
        const bool critical = world.rng().below(100) < 15 * level[crit];
        const i32 damage = critical ? 2 * load.damage : load.damage;
        crits += critical;

        const Vec<2> center = place(strike.body);  // asked first, since the hit may remove it
        hurt(strike.body, damage);
        std::vector<BodyId> caught;
        if (level[blast] > 0) world.blast(caught, strike.pos, static_cast<i32>(level[blast]) * 20 * px, hurts_foes);
        for (const BodyId id : caught)
            if (id != strike.body) hurt(id, damage / 2);
        arc(center, strike.body, damage / 2);
        if (load.splits) shatter(strike, load.damage / 2);

        if (level[heavy] > 0) load.damage = load.damage * 3 / 4;  // it starts stronger, and falls with each hit
        const std::span<const BodyId> struck = world.struck(strike.shot);
        const BodyId next = load.ricochets > 0 ? next_foe(strike.pos, hop, strike.body, struck) : BodyId{};
        if (next) --load.ricochets;
        load.splits = false;
        world.update(strike.shot, [&](Shot<2>& shot) { shot.data = std::bit_cast<u64>(load); });
        // A ricochet costs no pierce, so the two add up.
        if (next) return Answer<2>::redirect(velocity_toward(strike.pos, place(next), shot_speed));
        if (!strike.gone || !load.outbound) return {};  // it pierces, or ends
        turn_home(strike.shot);                         // a boomerang that is spent on its way out comes back early
        return Answer<2>::bounce();
    }

    BodyId next_foe(Vec<2> from, i32 reach, BodyId last, std::span<const BodyId> earlier) const {
        return world.nearest(from, reach, hurts_foes, [&](BodyId id) {
            return id != last && std::ranges::find(earlier, id) == earlier.end() && world.sees(from, place(id));
        });
    }

    // Chain lightning is instant, and so needs no shot.
    void arc(Vec<2> from, BodyId first, i32 damage) {
        std::vector<BodyId> links{first};
        while (links.size() <= level[chain]) {
            const BodyId next = next_foe(from, hop, first, links);
            if (!next) return;
            from = place(next);
            links.push_back(next);
            hurt(next, damage);
        }
    }

    // Fragments copy their parent's size, pierce and layers, but do not split again or come home.
    void shatter(const StrikeEvent<2>& strike, i32 damage) {
        const Shot<2> parent = *world.get(strike.shot);
        const Shot<2> piece{.pos = strike.pos,
                            .life = 20,
                            .pierce = parent.pierce,
                            .radius = parent.radius,
                            .layers = hurts_foes,
                            .owner = hero.key,
                            .data = std::bit_cast<u64>(Payload{damage})};
        Emitter({.pattern = Fan{1 + level[split], 70_deg}, .speed = shot_speed})
            .shoot(world, piece, Aim2::at(strike.pos + strike.vel), true, world.rng(),
                   [&](ShotId id, u32) { world.set_struck(id, {strike.body}); });  // they are born touching it
    }

    void hurt(BodyId id, i32 damage) {
        Foe& foe = foes[world.get(id)->data];
        foe.health -= damage;
        if (foe.health <= 0 && world.remove(id)) ++kills;
    }
};

// It reads only the state, so a replay gets the same inputs. It laps the middle, and leans away from the nearest foe.
Vec<2> autopilot(const Game& game) {
    const Vec<2> at = game.place(game.hero);
    Vec<2> stick = toward(at, sim::polar(static_cast<Angle>(game.world.ticks() % 720) * 500, 170 * px), 2 * px) - at;
    if (const BodyId foe = game.world.nearest(at, 50 * px, hurts_foes))
        stick = stick - (toward(at, game.place(foe), px) - at);
    return stick;
}

int main() {  // NOLINT(bugprone-exception-escape): a failed allocation may as well end it
    Programs programs;
    for (const char* text : pattern_files) {
        const Result<script::Program> program = script::read(text);
        if (!program) {
            std::puts(program.error().message.c_str());
            return 2;
        }
        programs.push_back(*program);
    }
    const auto play_until = [&](Game& game, u64 end) {
        while (game.world.ticks() < end) game.advance(programs, autopilot(game));
    };

    Game game;
    play_until(game, round_ticks / 2);
    const Game save = game;
    play_until(game, round_ticks);
    const u64 sum = checksum(game);
    std::printf("%u kills, %u crits, %u wounds, %u shots in flight\n", game.kills, game.crits, game.wounds,
                game.world.size());

    game = save;  // roll back, and play the second half again
    play_until(game, round_ticks);
    const bool same = checksum(game) == sum;
    std::printf("checksum %016llx, %s after a rollback\n", static_cast<unsigned long long>(sum),
                same ? "the same" : "DIFFERENT");
    return same ? 0 : 1;
}
