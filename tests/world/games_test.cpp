// Seeded games: against the same calls made by hand on the parts, and against themselves across rollbacks.
#include "support/test.hpp"

#include "support/random.hpp"
#include "support/world_game.hpp"

#include <salvo/json.hpp>

#include <map>
#include <set>

using namespace salvo;

namespace {

constexpr i32 arena_size = 20'000;

/// Replaces a world with what one of the ways of saving gives back.
template <std::size_t N>
void reload_by(u32 way, const World<N>& saved, World<N>& world) {
    if (way == 0) world = saved;
    if (way == 1) REQUIRE(restore(snapshot(saved), world).error().message.empty());
    if (way == 2) REQUIRE(restore_json(write_json(saved), world).error().message.empty());
    REQUIRE(first_difference(saved, world).value_or("").empty());
    REQUIRE((checksum(world) == checksum(saved) && snapshot(world).size() <= snapshot_bound(world)));
}

/// What a game without a World has to write.
template <std::size_t N>
struct Parts {
    Shots<N> shots{300, {.motion = true, .fly_in = true, .trail = 16, .beams = true, .ages = true}};
    Scene<N> scene;
    script::Player player;
    Rng rng{0};
    std::map<u32, Target<N>> bodies;  // in the order of the world's slots, which breaks ties

    std::vector<Strike<N>> tick(Span<N> bounds) {
        std::vector<Target<N>> list;
        for (auto& [slot, body] : bodies) {
            list.push_back(body);
            body.moved = {};
        }
        scene.set_targets(list);
        if constexpr (N == 2) player.tick(shots, list[0].box.min, rng);
        shots.step(bounds, scene);
        const std::span<const Strike<N>> strikes = shots.collide(scene);
        if constexpr (N == 2) player.report_strikes(strikes, scene);
        return {strikes.begin(), strikes.end()};
    }
};

template <std::size_t N>
void play_against_parts(u64 seed) {
    test::World<N> dice(seed, arena_size, false, true);
    const Span<N> bounds = Span<N>{}.grown(arena_size);
    World<N> world({.capacity = 300, .bounds = bounds});
    Parts<N> parts;
    const auto add = [&](Target<N> target) {
        target.moved = {};
        target.key = world.add(target).key;
        parts.bodies[detail::index_in_key(*target.key)] = target;
    };
    add(test::with_role(Target<N>::ball(dice.point(), 500), Role::sensor));
    const BodyId beacon{*parts.bodies[0].key};

    std::vector<std::uint8_t> kinds(N == 2 ? 64 : 512);
    for (std::uint8_t& kind : kinds) kind = dice.one_in(9);
    const Span<N> map = Span<N>{}.grown(16'000), cell = Span<N>{}.grown(4000), count = Span<N>{}.grown(8);
    REQUIRE((world.set_tiles(map.min, cell.max, count.max, kinds) &&
             parts.scene.set_tiles(map.min, cell.max, count.max, kinds)));
    if constexpr (N == 2) {
        const script::Program program = test::program_of(R"(repeat every 7 { aimed, fan 3 over random(10, 50) {
            fire at speed 2 { bounces 1, on hit { ring 2 { fire at speed 3 } }, on wall { turn 20 }, wait 30, vanish } } })");
        const PatternId id = *world.play(program, "main", {0, 0}, {.target = beacon});
        parts.player = script::Player(program, 1324);
        REQUIRE(parts.player.start("main", {}, {.scale = 256, .field = bounds, .pattern = id.key}));
    }

    std::size_t strikes = 0;
    for (int tick = 0; tick < 80; ++tick) {
        for (const Target<N>& target : dice.targets(dice.below(3), 10))
            if (!target.box.empty()) add(target);
        std::erase_if(parts.bodies, [&](auto& body) {
            return body.first != 0 && dice.one_in(40) && world.remove({*body.second.key});
        });
        for (auto& [slot, body] : parts.bodies) {
            if (dice.one_in(2)) continue;
            const Vec<N> by = dice.vec(dice.one_in(9) ? 4000 : 200), to = world.get(BodyId{*body.key})->pos + by;
            body.moved = dice.one_in(9) ? Vec<N>{} : by;
            body.box = {body.box.min + by, body.box.max + by};
            REQUIRE((body.moved == by ? world.move(BodyId{*body.key}, to) : world.teleport({*body.key}, to)));
        }
        for (int i = 0; i < 4; ++i) {
            Shot<N> shot = dice.fancy_shot(30);
            Motion<N> motion = dice.motion(30);
            motion = {.accel = motion.accel,
                      .thrust = motion.thrust,
                      .turn = motion.turn,
                      .goal = beacon.key,
                      .delay = motion.delay,
                      .bounces = motion.bounces,
                      .restitution = motion.restitution,
                      .pull = motion.pull};
            i == 0 ? world.spawn(shot) : world.spawn(shot, motion);
            shot.once = true;
            motion.goal = 0;
            i == 0 ? parts.shots.spawn(shot) : parts.shots.spawn(shot, motion);
        }
        if (dice.one_in(10)) {
            const World<N> saved = world;
            test::strikes_in(world, 3);
            reload_by(dice.below(3), saved, world);
        }

        using Summary = std::tuple<ShotId, u32, bool, Fixed, i32, i32>;
        std::multiset<Summary> got, expected;
        Fixed last;
        for (const StrikeEvent<N>& s : world.tick().strikes) {
            got.emplace(s.shot, s.body.key, s.gone, s.time, s.pos.x, s.vel.y);
            REQUIRE(std::exchange(last, s.time) <= s.time);
        }
        for (const Strike<N>& s : parts.tick(bounds))
            expected.emplace(s.shot, parts.scene.target(s.target).key.value_or(0), s.gone, s.time, s.contact.x,
                             s.vel.y);
        REQUIRE((got == expected && world.size() == parts.shots.size()));
        for (const auto [id, shot] : parts.shots) REQUIRE(world.get(id) == shot);
        strikes += got.size();
    }
    CHECK(strikes > 50);
}

/// A game that uses all of a world. Each tick's input follows from its number alone.
template <std::size_t N>
class Brawl {
public:
    Brawl(u64 seed, bool wild) : seed_(seed), wild_(wild) {}

    static World<N> start() {
        return World<N>({.capacity = 200, .bounds = Span<N>{}.grown(arena_size), .clash = {1, 2}});
    }

    /// Gives a hash of the events.
    u64 tick(World<N>& world, std::set<ShotId>* ended = nullptr) const {
        test::World<N> dice(mix64(seed_) + world.ticks(), arena_size, wild_, true);
        for (int i = 0; i < 3; ++i) change_a_body(world, dice);
        for (int i = 0; i < 3; ++i) fire(world, dice);
        if constexpr (N == 2) change_a_pattern(world, dice);
        if (dice.one_in(15)) world.set_pace(dice.one_in(2) ? Fixed{1} : Fixed::ratio(dice.below(9), 3));
        if (dice.one_in(15)) world.cancel(Target<N>::ball(dice.point(), 5000));
        if (dice.one_in(15)) world.set_fixed(dice.targets(3, 8));
        if (dice.one_in(5)) world.scroll(dice.vec(500));

        const auto answer = [&](const StrikeEvent<N>& strike) {
            if (dice.one_in(9)) change_a_body(world, dice);
            if (dice.one_in(9)) fire(world, dice);
            if (dice.one_in(20)) world.despawn(strike.shot);
            return dice.one_in(2) ? Answer<N>{}
                                  : Answer<N>{static_cast<typename Answer<N>::Kind>(dice.below(5)), dice.vec(700)};
        };
        const Events<N> events = dice.one_in(2) ? world.tick() : world.tick(answer);
        u64 hash = checksum(events.refused, u64{events.clashes.size()}, u64{events.sent_signals.size()});
        for (const StrikeEvent<N>& s : events.strikes)
            hash = checksum(hash, static_cast<const ShotEvent<N>&>(s), s.body, s.part, s.time);
        for (const EndEvent<N>& end : events.endings) {
            hash = checksum(hash, static_cast<const ShotEvent<N>&>(end));
            if (ended != nullptr) REQUIRE(ended->insert(end.shot).second);
        }
        return hash;
    }

private:
    static BodyId any_body(const World<N>& world, test::World<N>& dice) {
        std::vector<BodyId> all;
        world.bodies_within(all, Target<N>::ball({}, 3 * arena_size));
        const BodyId guess{1 + dice.below(20)};  // it may be a zone, or stale
        return all.empty() || dice.one_in(4) ? guess : all[dice.below(all.size())];
    }

    static std::vector<Target<N>> parts_from(test::World<N>& dice) {
        std::vector<Target<N>> parts = dice.targets(1 + dice.below(3), 12);
        const Vec<N> middle = parts[0].box.min, arm = dice.vec(4000);
        if (dice.one_in(3)) parts[0].shape = Target<N>::capsule(middle - arm, middle + arm, 0).shape;
        if (dice.one_in(5)) parts.back().surface = {dice.vec(1), dice.below(4)};
        return parts;
    }

    static void change_a_body(World<N>& world, test::World<N>& dice) {
        const BodyId id = any_body(world, dice);
        const Vec<N> near = world.get(id).value_or(Body<N>{}).pos + dice.vec(900);
        switch (dice.below(10)) {
        case 0: {
            const BodySettings<N> settings{.graze = dice.number(900),
                                           .pace = dice.one_in(4) ? std::optional(dice.pace()) : std::nullopt};
            world.add(parts_from(dice), settings);
            break;
        }
        case 1: world.add(parts_from(dice)[0]); break;
        case 2: world.remove(id); break;
        case 3: world.teleport(id, near); break;
        case 4: world.turn(id, dice.number(400'000)); break;
        case 5: world.set_parts(id, parts_from(dice)); break;
        case 6:
            world.update(
                id, [&](Body<N>& body) { body = {body.pos, {}, body.angle, 5, dice.number(900), dice.one_in(2)}; });
            break;
        default: world.move(id, near);
        }
    }

    static void fire(World<N>& world, test::World<N>& dice) {
        Shot<N> shot = dice.fancy_shot(30);
        Motion<N> motion = dice.motion(30);
        shot.life = 10 + dice.below(40);
        if (shot.owner) shot.owner = any_body(world, dice).key;
        motion.goal = any_body(world, dice).key;
        motion.ricochet = dice.one_in(4);
        if (dice.one_in(9)) shot.trail = dice.below(24);
        if (dice.one_in(9)) shot.length = dice.number(20'000);
        if (dice.one_in(12)) shot.beam = BeamRules{.warn = dice.below(3)};
        dice.one_in(3) ? world.spawn(shot) : world.spawn(shot, motion);
    }

    void change_a_pattern(World<2>& world, test::World<2>& dice) const {
        const PatternId id{1 + dice.below(1 + world.ticks() / 8)};
        const BodyId body = any_body(world, dice);
        const PlaySettings settings{.layers = dice.below(4), .held = !dice.one_in(3), .paused = dice.one_in(5)};
        switch (dice.below(16)) {
        case 0: static_cast<void>(world.play(files_[dice.below(2)], "main", body, settings)); break;
        case 1: static_cast<void>(world.play(xml_, "top", dice.point(), settings)); break;
        case 2: world.stop(id); break;
        case 3: world.signal("go"); break;
        case 4: world.move(id, dice.point()); break;
        case 5:
        case 6:
            world.update(id, [&](PlaySettings& old) {
                old = {dice.one_in(2) ? old.body : body, {}, body, 3, 1, 0, {}, settings.held, settings.paused};
            });
            break;
        default: break;
        }
    }

    u64 seed_;
    bool wild_;
    script::Program files_[2] = {test::program_of(R"(fire attached { look "orb", orbit 3, shift (20, 0) }
            repeat 6 every 4 { aimed { fire at speed 2 { seek 3, on death { signal "dead" }, speed to 4 over 9, wait 9, vanish } } })"),
                                 test::program_of(R"(on "go" { fire { look "rose", trail 30, life 20 } }
            repeat 9 every 3 { shift (5, 0) over 2, fire at speed random(1, 3) { on hit { fire { life 5 } } } })")};
    bulletml::Program xml_ =
        test::bulletml_of("<changeSpeed><speed>1</speed><term>9</term></changeSpeed><repeat><times>5</"
                          "times><action><fire><bullet label='pea'>"
                          "<action><wait>9</wait><vanish/></action></bullet></fire><wait>3</wait></action></repeat>");
};

template <std::size_t N>
void play_with_rollbacks(u64 seed) {
    const Brawl<N> game(seed, seed % 4 == 0);
    World<N> straight = game.start(), rolled = game.start();
    std::vector<World<N>> saves;
    std::vector<u64> events;
    std::set<ShotId> seen, ended;
    for (int tick = 0; tick < 100; ++tick) {
        saves.push_back(straight);
        events.push_back(game.tick(straight, &ended));
        for (const auto [id, shot] : straight) seen.insert(id);
    }
    saves.push_back(straight);
    for (const ShotId id : seen) REQUIRE(straight.contains(id) != ended.contains(id));

    Rng rng(seed);
    for (u64 tick = 0; tick < 100; tick = rolled.ticks()) {
        CAPTURE(tick);
        const u64 heard = game.tick(rolled);
        if (heard != events[tick]) FAIL(first_difference(saves[tick + 1], rolled).value_or("only the events differ"));
        if (rng.below(8) == 0)
            reload_by(static_cast<u32>(rng.below(3)), saves[tick - rng.below(std::min<u64>(tick + 1, 6))], rolled);
    }
    CHECK(first_difference(straight, rolled).value_or("").empty());
}

}  // namespace

TEST_CASE("A world gives what the same calls on its parts give") {
    for (u64 seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        play_against_parts<2>(seed);
        play_against_parts<3>(seed);
    }
}

TEST_CASE("A world that is rolled back in any way plays on the same, and ends each shot once") {
    for (u64 seed = 1; seed <= 8; ++seed) {
        CAPTURE(seed);
        play_with_rollbacks<2>(seed);
        play_with_rollbacks<3>(seed);
    }
}
