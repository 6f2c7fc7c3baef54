// A whole frame: fire, move, collide and fill a draw buffer, all on the clock. And the games whose frames are timed.
#pragma once

#include "level.hpp"

namespace frames {

inline constexpr u32 warm_up_frames = 400;  ///< until slots are reused out of order, as in a game
inline constexpr u32 timed_frames = 450;

/// Gives the number of strikes.
template <class Game>
u64 play_frame(Level& level, Game& game) {
    level.move_enemies();
    while (game.size() < level.genre.shots) game.fire(level, level.next_volley());
    if (level.genre.replays) {
        game.save();
        for (u32 again = 0; again < level.genre.replays; ++again) {
            game.tick(level);
            game.save_spare();
        }
        game.load();
    }
    const u64 strikes = game.tick(level);
    game.draw();
    return strikes;
}

/// Calls `visit(name, genre)` for each row of the table.
void each_genre(auto visit) {
    visit("jam", Genre{.shots = 300, .enemies = 30, .side = 720, .thrusting = 10, .turning = 10, .homing = 10});
    visit("danmaku", danmaku(2'000));
    visit("danmaku", danmaku(20'000));
    visit("danmaku", danmaku(200'000, 2'000));
    visit("horde", Genre{.shots = 2'000, .enemies = 3'000, .side = 4'000, .homing = 20, .pierce = 3});
    visit("horde", Genre{.shots = 20'000, .enemies = 30'000, .side = 12'600, .homing = 20, .pierce = 3});
    visit("dungeon", Genre{.shots = 500, .enemies = 100, .side = tile * tiles, .walls = true});

    Genre rollback = danmaku(2'000);
    rollback.replays = 8;
    visit("rollback by copy", rollback);
    rollback.snapshots = true;
    visit("rollback by snapshot", rollback);
}

}  // namespace frames
