// Plays BulletML files in salvo and in libbulletml, and compares every bullet; then plays each with rollbacks.
//   bulletml_proof [FILE...]      with none, the patterns of three games
#include "baseline/libbulletml_game.hpp"
#include "support/bulletml_files.hpp"

#include <salvo/bulletml.hpp>
#include <salvo/checksum.hpp>

#include <cstdio>

namespace {

using namespace salvo;
using Game = baseline::BulletmlGame;
using Point = Game::Point;

constexpr u32 ticks = 600, flight = 60, capacity = 1 << 18;
constexpr i32 scale = 1000;
constexpr double tolerance = 0.5;
constexpr Vec<2> origin{0, -100 * scale}, aim{37 * scale, 181 * scale};

Point in_pixels(Vec<2> pos) { return {double(pos.x) / scale, double(pos.y) / scale}; }

/// Where a bullet was last seen in its first `flight` ticks, and after how many of them.
struct Trace {
    u32 age = 0;
    Point pos{};
};

/// The bullets that were born on each tick.
class Births {
public:
    /// Names a bullet, to `see` it by.
    struct Key {
        u32 tick, index;
    };

    Key add(u32 tick) {
        by_tick[tick].emplace_back();
        return Key{tick, static_cast<u32>(by_tick[tick].size() - 1)};
    }
    void see(Key key, Point pos) {
        if (Trace& trace = by_tick[key.tick][key.index]; trace.age < flight) trace = {trace.age + 1, pos};
    }

    std::vector<std::vector<Trace>> by_tick{ticks + flight};
};

// Neither side has walls: a bullet that grazes one would part the two for no fault of either.
Births play_ours(const std::string& text, double rank, double random) {
    const Result<bulletml::Program> program = bulletml::read(bench::with_random(text, std::to_string(random)));
    if (!program) throw std::runtime_error(program.error().message);
    static Shots<2> shots(capacity, {.motion = true});
    static std::vector<Births::Key> keys(capacity);
    shots.clear();
    bulletml::Player player({&*program, 1}, capacity);
    player.start(0, origin, {.scale = scale, .rank = Fixed::ratio(std::lround(rank * 1024), 1024)});

    Births births;
    Rng rng;
    for (u32 tick = 0; tick < ticks + flight; ++tick) {
        const bulletml::Report report = player.tick(shots, aim, rng);
        if (report.refused != 0 || report.stopped != 0) throw std::runtime_error("it met a limit");
        for (const bulletml::Fired& fired : player.fired()) keys[fired.id.index] = births.add(tick);
        shots.step(Aabb{}.grown(INT32_MAX));
        for (const auto [id, shot] : shots) births.see(keys[id.index], in_pixels(shot.pos));
    }
    return births;
}

Births play_theirs(BulletMLParser& parser, double rank, double random) {
    Game game(parser, {in_pixels(origin), in_pixels(aim), rank, random});
    Births births;
    std::vector<Births::Key> keys;
    for (u32 tick = 0; tick < ticks + flight; ++tick) {
        game.run_scripts();
        while (keys.size() < game.fired()) keys.push_back(births.add(tick));
        game.move([](Point) { return true; });
        for (const Game::Bullet& bullet : std::span(game.bullets()).subspan(1))
            births.see(keys[bullet.serial - 1], bullet.pos);
    }
    return births;
}

struct Tally {
    std::size_t bullets = 0;
    double farthest = 0;
};

/// Pairs each of our bullets with the nearest of theirs, since scripts take their turns in another order.
void compare(const Births& ours, Births theirs, Tally& tally) {
    for (u32 tick = 0; tick < ticks; ++tick) {
        const auto fail = [&](const auto&... cause) {
            throw std::runtime_error(detail::words("tick ", tick, ": ", cause...));
        };
        std::vector<Trace>& others = theirs.by_tick[tick];
        if (ours.by_tick[tick].size() != others.size()) fail(ours.by_tick[tick].size(), " bullets vs ", others.size());
        for (const Trace& trace : ours.by_tick[tick]) {
            const auto distance = [&](const Trace& other) {
                const double x = trace.pos.x - other.pos.x, y = trace.pos.y - other.pos.y;
                return trace.age == other.age ? std::sqrt(x * x + y * y) : HUGE_VAL;
            };
            const auto nearest = std::ranges::min_element(others, {}, distance);
            if (distance(*nearest) > tolerance) fail("a bullet is ", std::to_string(distance(*nearest)), " pixels off");
            ++tally.bullets;
            tally.farthest = std::max(tally.farthest, distance(*nearest));
            *nearest = others.back();
            others.pop_back();
        }
    }
}

bool agrees(const std::string& path, Tally& tally) {
    const std::string text = bench::contents_of(path);
    const std::unique_ptr<BulletMLParser> parser = baseline::parse_bulletml(path);
    bool same = true;
    for (const double rank : {0.0, 0.5, 1.0})
        for (const double random : {0.0, 0.25, 0.5, 0.875}) {
            try {
                compare(play_ours(text, rank, random), play_theirs(*parser, rank, random), tally);
            } catch (const std::runtime_error& difference) {
                std::printf("%s, $rank %g, $rand %g: %s\n", path.c_str(), rank, random, difference.what());
                same = false;
            }
            if (text.find("$rand") == std::string::npos) break;
        }
    if (!same && text.find("changeDirection") != std::string::npos && text.find("sequence") != std::string::npos) {
        std::printf("%s: Debian's patched libbulletml may be the cause. Its `sequence` fire after a changeDirection "
                    "adds to the turn's goal; salvo's, like upstream's, adds to the last fire. See docs/bulletml.md.\n",
                    path.c_str());
    }
    return same;
}

/// The checksum after a play with real draws, on which about one tick in `rarity` saves and one goes back to the save.
u64 checksum_after(const bulletml::Program& program, Fixed rank, u32 rarity) {
    Shots<2> shots(1 << 14, {.motion = true});
    bulletml::Player player({&program, 1}, 1 << 14);
    Rng rng(1), chance(2);
    u32 tick = 0;
    player.start(0, origin, {.scale = scale, .rank = rank});
    for (std::vector<std::byte> saved; tick < ticks; ++tick) {
        if (rarity != 0 && chance.below(rarity) == 0) {
            if (saved.empty())
                saved = snapshot(shots, player, rng, tick);
            else if (const Result<void> back = restore(std::exchange(saved, {}), shots, player, rng, tick); !back)
                throw std::runtime_error(back.error().message);
        }
        const bulletml::Report report = player.tick(shots, aim, rng);
        if (report.refused != 0 || report.stopped != 0) throw std::runtime_error("it met a limit");
        shots.step(Aabb{}.grown(320 * scale));
    }
    return checksum(shots, player, rng);
}

bool rolls_back(const std::string& path) {
    const Result<bulletml::Program> program = bulletml::read(bench::contents_of(path));
    for (const Fixed rank : {0_fx, 0.5_fx, 1_fx}) {
        if (!program || checksum_after(*program, rank, 0) != checksum_after(*program, rank, 20)) {
            std::printf("%s: it does not roll back\n", path.c_str());
            return false;
        }
    }
    return true;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> paths =
        argc > 1 ? std::vector<std::string>(argv + 1, argv + argc) : bench::game_patterns();
    Tally tally;
    std::size_t same = 0, rolled = 0;
    for (const std::string& path : paths) {
        same += agrees(path, tally);
        rolled += rolls_back(path);
    }
    std::printf("%zu of %zu files agree: %zu bullets, at most %.4f pixels apart\n", same, paths.size(), tally.bullets,
                tally.farthest);
    std::printf("%zu of %zu files play, and roll back to the same checksum\n", rolled, paths.size());
    return same == paths.size() && rolled == paths.size() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bulletml_proof: %s\n", error.what());
    return 1;
}
