// What beams and trails keep from one tick to the next.
#pragma once

#include "../../shot.hpp"
#include "../core/bitset.hpp"
#include "../math/direction.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 longest_trail = 1024;

template <std::size_t N>
struct Laser {
    std::optional<BeamRules> beam;
    u32 trail = 0;
    u32 steps = 0;  ///< Those that a beam has taken, up to UINT32_MAX. It is 0 for a trail.
    u32 count = 0;  ///< The points in use.
    Vec<N> lap{};   ///< On each axis on which a trail has wrapped, how far that took it.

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

    /// Where the line of a trail that leads from `points[i]` to `newer` begins. At a wrap that is on the side of
    /// `newer`, and one point farther back, so that the line reaches the edge.
    [[nodiscard]] Vec<N> line_start(Vec<N> newer, std::span<const Vec<N>> points, std::size_t i) const noexcept {
        if (lap == Vec<N>{}) return points[i];
        const Vec<N> start = unwrapped(points[i], newer);
        return start == points[i] || i + 1 == points.size() ? start : unwrapped(points[i + 1], start);
    }

    /// A point, moved by the whole laps that bring it nearest to `other`.
    [[nodiscard]] SALVO_NOINLINE Vec<N> unwrapped(Vec<N> point, Vec<N> other) const noexcept {
        return make_vec<N>([&](std::size_t k) {
            const i64 gap = i64{other[k]} - point[k], half = gap < 0 ? -(lap[k] - 1) / 2 : (lap[k] - 1) / 2;
            return lap[k] == 0 ? point[k] : saturate(point[k] + (gap + half) / lap[k] * lap[k]);
        });
    }
};

/// The points of a beam that has taken a step, now and at the end of the tick before. Its tip is its end, unless a wall
/// has cut it. After these comes the end of each of its reflections.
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

    /// Becomes a copy of one of the same capacity, and no more room.
    void copy_from(const Lasers& other) noexcept {
        members_.copy_from(other.members_);
        members_.each([&](u32 slot) {
            lasers_[slot] = other.lasers_[slot];
            std::copy_n(other.points(slot).data(), lasers_[slot].count, first(slot));
        });
    }

    /// The live shots that are beams or have trails.
    [[nodiscard]] const SlotSet& members() const noexcept { return members_; }
    [[nodiscard]] const Laser<N>& operator[](u32 slot) const noexcept { return lasers_[slot]; }
    [[nodiscard]] std::span<const Vec<N>> points(u32 slot) const noexcept {
        return {&points_[std::size_t{slot} * room_], lasers_[slot].count};
    }

    /// How far all that a laser lies on, or has swept over, reaches from `center` along each axis.
    [[nodiscard]] SALVO_NOINLINE Axes<i64, N> reach(u32 slot, Vec<N> center) const noexcept {
        const Laser<N>& laser = lasers_[slot];
        const std::span<const Vec<N>> all = points(slot);
        const i64 margin = 1 + (laser.beam && !all.empty() ? bulge(all) : 0);
        Axes<i64, N> most{};
        const auto take_in = [&](Vec<N> point) {
            for (std::size_t k = 0; k < N; ++k)
                most[k] = greater(most[k], static_cast<i64>(magnitude(i64{point[k]} - center[k])) + margin);
        };
        for (const Vec<N> point : all) take_in(point);
        for (std::size_t i = 0; laser.lap != Vec<N>{} && i < all.size(); ++i)
            take_in(laser.line_start(i == 0 ? center : all[i - 1], all, i));
        return most;
    }

    void clear() noexcept { members_.clear(); }
    SALVO_INLINE void remove(u32 slot) noexcept {
        if (members_.has(slot)) members_.remove(slot);
    }

    /// Takes the rules of a shot that is a laser. One that stays the same kind keeps its points, as far as they fit.
    void write(u32 slot, const Shot<N>& shot) noexcept {
        Laser<N>& laser = lasers_[slot];
        if (!members_.has(slot) || laser.beam.has_value() != shot.beam.has_value()) laser = {};
        members_.add(slot);
        laser.beam = shot.beam;
        laser.trail = shot.beam ? 0 : shot.trail;
        if (!shot.beam) laser.count = lesser(laser.count, shot.trail - 1);
    }

    /// Gives a laser that has just been written the rest of its saved state.
    void load(u32 slot, u32 steps, Vec<N> lap, std::span<const Vec<N>> saved) noexcept {
        lasers_[slot].lap = lap;
        lasers_[slot].steps = steps;
        lasers_[slot].count = static_cast<u32>(saved.size());
        for (std::size_t i = 0; i < saved.size(); ++i) first(slot)[i] = saved[i];
    }

    void drop_trail(u32 slot) noexcept {
        if (!members_.has(slot) || lasers_[slot].beam) return;
        lasers_[slot].count = 0;
        lasers_[slot].lap = {};
    }

    /// Has a laser strike nothing on its way through a jump: a trail is dropped, and a beam is taken along.
    void jump(u32 slot, Vec<N> by) noexcept {
        drop_trail(slot);
        for (u32 i = 0; members_.has(slot) && i < lasers_[slot].count; ++i) first(slot)[i] += by;
    }

    /// Notes that a trail's head has wrapped on an axis. If the bounds have changed size since it last did, the trail
    /// ends at that wrap.
    void wrap_trail(u32 slot, std::size_t axis, i32 width) noexcept {
        if (!members_.has(slot) || lasers_[slot].beam) return;
        Laser<N>& laser = lasers_[slot];
        const Vec<N>* const point = first(slot);
        for (u32 i = 1; laser.lap[axis] != width && i < laser.count; ++i)
            if (laser.unwrapped(point[i], point[i - 1])[axis] != point[i][axis]) laser.count = i;
        laser.lap[axis] = width;
    }

    /// Records the position that a trail's head is leaving.
    void extend_trail(u32 slot, Vec<N> from) noexcept {
        Laser<N>& laser = lasers_[slot];
        laser.count = lesser(laser.count + 1, laser.trail - 1);
        if (laser.count == 0) return;
        std::memmove(static_cast<void*>(first(slot) + 1), first(slot), (laser.count - 1) * sizeof(Vec<N>));
        *first(slot) = from;
    }

    /// Gives a beam its place for this tick, in which it has begun this many steps.
    void move_beam(u32 slot, Vec<N> origin, Vec<N> tip, u32 steps) noexcept {
        Laser<N>& laser = lasers_[slot];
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
        if (members_.has(slot) && lasers_[slot].beam && lasers_[slot].count != 0)
            first(slot)[lasers_[slot].count > beam_points ? lasers_[slot].count - 1 : u32{beam_tip}] = tip;
    }

    /// Has a beam that has been cut go on to `end` for the rest of this tick, and says whether it had room to.
    bool reflect_beam(u32 slot, Vec<N> end) noexcept {
        if (lasers_[slot].count == room_) return false;
        first(slot)[lasers_[slot].count++] = end;
        return true;
    }

    /// Makes room for longer trails.
    SALVO_COLD void widen(u32 capacity, Options options) {
        Lasers wider(capacity, options);
        wider.copy_from(*this);
        *this = std::move(wider);
    }

private:
    /// At least as much as the arc of a beam's end stands out from its chord, which is under chord^2 / (4 * length).
    [[nodiscard]] static i64 bulge(std::span<const Vec<N>> ends) noexcept {
        u64 chord = 0, length = 0, last_length = 0;
        for (std::size_t k = 0; k < N; ++k) {
            const i64 arm = i64{ends[beam_end][k]} - ends[beam_origin][k],
                      last_arm = i64{ends[last_end][k]} - ends[last_origin][k];
            chord += magnitude(arm - last_arm);
            length = greater(length, magnitude(arm));
            last_length = greater(last_length, magnitude(last_arm));
        }
        if (length == 0 || last_length == 0) return 0;
        const u64 half = lesser<u64>(chord / 2, UINT32_MAX), longer = greater(length, last_length);
        return static_cast<i64>(lesser(half * half / longer, 2 * longer));
    }

    [[nodiscard]] Vec<N>* first(u32 slot) noexcept { return &points_[std::size_t{slot} * room_]; }

    u32 room_ = 0;  ///< Points a slot.
    SlotSet members_;
    Buffer<Laser<N>> lasers_;
    Buffer<Vec<N>> points_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
