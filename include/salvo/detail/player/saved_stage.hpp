// What the saves of all players have in common.
//
// A game that plays patterns need not save them, so this only declares the rules of saves/. The call that saves a
// player has included those, and templates look for them no sooner.
#pragma once

#include "../saves/bytes.hpp"
#include "../saves/capacity.hpp"
#include "../saves/kinds.hpp"
#include "stage.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <class T>
struct Binary;

struct AnyPlayer;

template <>
struct Access::Inside<AnyPlayer> {
    static auto& stage(auto& player) noexcept { return player.stage_; }
    static auto restarted(const auto& player, const auto& program) { return player.restarted(program); }
};

[[nodiscard]] auto& stage_of(auto& player) noexcept { return Access::Inside<AnyPlayer>::stage(player); }

/// Checks a saved clock, and that `target` may grow to the saved capacity.
SALVO_COLD bool validate_head(i64 now, u32 capacity, const auto& target, Validation& validation) {
    if (now < 0 || now > i64{1} << 62) return validation.fault("no run lasts for ", now, " ticks");
    return validate_capacity(capacity, target.capacity(), validation) &&
           validation.reserve(target.memory_per_slot() * (capacity - lesser(capacity, target.capacity())));
}

/// Checks the slot of the next row of a table, and raises `lowest` past it.
inline bool validate_slot(u32 slot, u32& lowest, u32 capacity, Validation& validation) {
    if (slot < lowest || slot >= capacity)
        return validation.fault("slot ", slot, " is out of order, or past the capacity");
    lowest = slot + 1;
    return true;
}

/// Empties a stage for the rows of a valid save, and gives it the capacity and the counters of that one's `head`.
template <class Stage>
void begin_load(StageValue<Stage>& stage, const auto& head) {
    if (head.capacity != stage.capacity()) stage.become(stage.blank(head.capacity));
    stage.clear();
    stage.now = head.now;
    stage.started = head.started;
}

/// The bytes of a table: each row's slot, and then the part of the row that is `Saved`.
template <class Saved>
struct SavedRows {

    /// The most that one row can take.
    [[nodiscard]] static std::size_t bound() noexcept { return sizeof(u32) + Binary<Saved>::bound(nullptr); }

    static void save(const auto& table, u32 slot, auto& out) noexcept {
        out.put(slot);
        Binary<Saved>::save(table[slot], out);
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
