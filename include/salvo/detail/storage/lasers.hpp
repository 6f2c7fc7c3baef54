// What beams and trails keep from one tick to the next.
#pragma once

#include "../../shot.hpp"
#include "../core/bitset.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 longest_trail = 1024;

struct Laser {
    std::optional<BeamRules> beam;
    u32 trail = 0;
    u32 steps = 0;  ///< Those that a beam has taken, up to UINT32_MAX. It is 0 for a trail.
    u32 count = 0;  ///< The points in use.

    [[nodiscard]] bool warns() const noexcept { return beam && steps <= beam->warn; }

    /// A beam's radius now, given its full one and the moves that it has left. It is at least 1, so that a beam is
    /// round.
    [[nodiscard]] i32 beam_radius(i32 full, u32 life) const noexcept {
        const auto share = [&](u64 done, u64 ticks) {
            return static_cast<u64>(full) * lesser(done, ticks + 1) / (ticks + 1);
        };
        const u64 grown = share(steps - lesser(steps, beam->warn), beam->grow),
                  faded = share(u64{life} + 1, beam->fade);
        return static_cast<i32>(greater<u64>(lesser(grown, faded), 1));
    }
};

/// The points of a beam that has taken a step, now and at the end of the tick before. Its tip is its end, unless a wall
/// has cut it.
enum BeamPoint : u32 { beam_origin, beam_tip, beam_end, last_origin, last_tip, last_end, beam_points };

/// A trail's points are the positions before its present one, the latest first.
template <std::size_t N>
class Lasers {
public:
    [[nodiscard]] static constexpr u32 points_a_slot(Options options) noexcept {
        return greater<u32>(options.trail, options.beams ? u32{beam_points} : 0);
    }

    Lasers() = default;
    Lasers(u32 capacity, Options options)
        : room_(points_a_slot(options)), members_(room_ != 0 ? capacity : 0), lasers_(room_ != 0 ? capacity : 0),
          points_(static_cast<std::size_t>(lesser<u64>(u64{capacity} * room_, SIZE_MAX))) {}

    /// Becomes a copy of one of the same capacity and options.
    void copy_from(const Lasers& other) noexcept {
        members_.copy_from(other.members_);
        members_.each([&](u32 slot) {
            lasers_[slot] = other.lasers_[slot];
            points_.copy_from(other.points_, std::size_t{slot} * room_, lasers_[slot].count);
        });
    }

    /// The live shots that are beams or have trails.
    [[nodiscard]] const SlotSet& members() const noexcept { return members_; }
    [[nodiscard]] const Laser& operator[](u32 slot) const noexcept { return lasers_[slot]; }
    [[nodiscard]] std::span<const Vec<N>> points(u32 slot) const noexcept {
        return {&points_[std::size_t{slot} * room_], lasers_[slot].count};
    }

    void clear() noexcept { members_.clear(); }
    SALVO_INLINE void remove(u32 slot) noexcept {
        if (members_.has(slot)) members_.remove(slot);
    }

    /// Takes the rules of a shot that is a laser. One that stays the same kind keeps its points, as far as they fit.
    void write(u32 slot, const Shot<N>& shot) noexcept {
        Laser& laser = lasers_[slot];
        if (!members_.has(slot) || laser.beam.has_value() != shot.beam.has_value()) laser = {};
        members_.add(slot);
        laser.beam = shot.beam;
        laser.trail = shot.beam ? 0 : shot.trail;
        if (!shot.beam) laser.count = lesser(laser.count, shot.trail - 1);
    }

    /// Gives a laser that has just been written the rest of its saved state.
    void load(u32 slot, u32 steps, std::span<const Vec<N>> saved) noexcept {
        lasers_[slot].steps = steps;
        lasers_[slot].count = static_cast<u32>(saved.size());
        for (std::size_t i = 0; i < saved.size(); ++i) first(slot)[i] = saved[i];
    }

    void drop_trail(u32 slot) noexcept {
        if (members_.has(slot) && !lasers_[slot].beam) lasers_[slot].count = 0;
    }

    /// Records the position that a trail's head is leaving.
    void extend_trail(u32 slot, Vec<N> from) noexcept {
        Laser& laser = lasers_[slot];
        laser.count = lesser(laser.count + 1, laser.trail - 1);
        if (laser.count == 0) return;
        std::memmove(static_cast<void*>(first(slot) + 1), first(slot), (laser.count - 1) * sizeof(Vec<N>));
        *first(slot) = from;
    }

    /// Gives a beam its place for this tick, in which it has begun this many steps.
    void move_beam(u32 slot, Vec<N> origin, Vec<N> tip, u32 steps) noexcept {
        Laser& laser = lasers_[slot];
        Vec<N>* const ends = first(slot);
        // Before its first step it was only a point.
        for (const u32 point : {beam_origin, beam_tip, beam_end})
            ends[last_origin + point] = laser.count != 0 ? ends[point] : origin;
        ends[beam_origin] = origin;
        ends[beam_tip] = ends[beam_end] = tip;
        laser.count = beam_points;
        laser.steps = static_cast<u32>(clamped<u64>(u64{laser.steps} + steps, 1, UINT32_MAX));
    }

    /// Ends a beam at `tip` for the rest of this tick. It does nothing to any other shot.
    void cut_beam(u32 slot, Vec<N> tip) noexcept {
        if (members_.has(slot) && lasers_[slot].beam && lasers_[slot].count != 0) first(slot)[beam_tip] = tip;
    }

private:
    [[nodiscard]] Vec<N>* first(u32 slot) noexcept { return &points_[std::size_t{slot} * room_]; }

    u32 room_ = 0;  ///< Points a slot.
    SlotSet members_;
    Buffer<Laser> lasers_;
    Buffer<Vec<N>> points_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
