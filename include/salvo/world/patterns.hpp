// How to play a pattern in a World, and what it tells the game.
#pragma once

#include "../sim/math.hpp"
#include "ids.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {

/// Which way a pattern's plane lies in a 3D world. It passes through the emitter.
struct PatternPlane {
    Vec<3> right{1, 0, 0};  ///< The file's +x, at any length. Zero means +x.
    Vec<3> down{0, 1, 0};   ///< The file's +y is as near to this as it can be, at right angles to `right`. If the two
                            ///< are parallel, it is +z, or else +y.

    friend constexpr bool operator==(const PatternPlane&, const PatternPlane&) = default;
};

/// How to play a pattern, as `World::play` takes it and `World::update` changes it.
struct PlaySettings {
    /// The body that it rides. It moves and turns with that, and stops when that is removed.
    BodyId body{};
    BodyId owner{};  ///< The `Shot::owner` of its shots. By default that is `body`.
    /// What it aims at. If there is no such body, it aims at the nearest that its shots can strike.
    BodyId target{};
    u32 layers = all_layers;  ///< The `Shot::layers` that each shot starts with.
    u64 data = 0;             ///< The `Shot::data` of each shot.
    /// The emitter's heading at the start. The default is down the screen. `World::turn` changes it later.
    Angle facing = full_turn / 4;
    Fixed rank{};  ///< The difficulty, which the file reads as `rank`. It is usually from 0 to 1.
    /// Its trigger. While this is false the emitter finishes its waits and goes no further, so it never fires faster
    /// than the file says. Making it true is a click, which lasts until the emitter has fired, however soon it is let
    /// go.
    bool held = true;
    bool paused = false;          ///< Whether time stands still for the emitter. Its shots carry on.
    std::optional<i32> radius{};  ///< That of BulletML's bullets, which have none of their own. By default 4 pixels.
    std::array<BodyId, 3> other_targets{};  ///< What the file's `target 1`, `target 2` and `target 3` mean.
    PatternPlane plane{};  ///< For a 3D world. Changing it swings the pattern's shots round its emitter.

    friend constexpr bool operator==(const PlaySettings&, const PlaySettings&) = default;
};

/// A `signal` that a pattern has sent to the game.
template <std::size_t N>
struct SignalEvent {
    std::string_view name{};  ///< As the file spells it. The text lasts as long as the world.
    PatternId pattern{};      ///< The pattern that sent it.
    BodyId owner{};           ///< The owner of that pattern's shots.
    u64 data = 0;             ///< Their data.
    Vec<N> pos{};             ///< Where it was sent from.
    Fixed value{};            ///< What it was sent `with`.
    EmitterId emitter{};      ///< Its sender, if that is an emitter which the pattern has started.

    friend constexpr bool operator==(const SignalEvent&, const SignalEvent&) = default;
};

/// A pattern that went past a limit, as one does that loops without waiting. Its scripts have ended, and its shots fly
/// on.
struct OverrunEvent {
    PatternId pattern{};       ///< The pattern.
    u32 line = 0;              ///< The line of its file that it had reached, or 0 if that is not known.
    std::string_view cause{};  ///< The limit, for a person to read. Its wording may change.
    std::string_view file{};   ///< The imported file that has that line, if any.

    friend constexpr bool operator==(const OverrunEvent&, const OverrunEvent&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
