// A button for an Emitter that a player holds.
#pragma once

#include "emitter.hpp"

namespace salvo {
inline namespace SALVO_ABI {

/// Remembers a click until the gun is ready for it. An `Emitter` alone never fires faster than its rate, but ignores a
/// click that has ended by the time it could fire. A copy of a trigger is a complete save.
class Trigger {
public:
    /// Gives what to pass as the gun's trigger in this tick, when the button is `down` or not.
    constexpr bool pulls(const Emitter& gun, bool down) {
        const bool pulled = (clicked_ |= down && !down_) || down;
        down_ = down;
        if (clicked_) {
            Emitter with = gun, without = gun;
            clicked_ = with.tick(true) == without.tick(false) && with == without;
        }
        return pulled;
    }

    friend constexpr bool operator==(const Trigger&, const Trigger&) = default;

private:
    friend struct detail::Access;

    bool down_ = false, clicked_ = false;
};

}  // namespace SALVO_ABI
}  // namespace salvo
