// One shot as a few bytes, from which another pool flies the same path.
#pragma once

#include "compact.hpp"
#include "pool_rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The heading and speed of a MotionState.
template <std::size_t N>
struct PackedCourse {
    std::array<i64, N> heading{};
    i64 speed = 0;

    friend bool operator==(const PackedCourse&, const PackedCourse&) = default;
};

/// The fields that most shots set come first, since the first byte has a bit for only seven.
template <std::size_t N>
struct PackedShot {
    Shot<N> shot{.once = true};
    std::optional<Motion<N>> motion{};  ///< With no `vel` or `heading`.
    std::array<Bits32, N> pos_fraction{}, vel_fraction{};
    u32 late = 0;
    std::optional<PackedCourse<N>> course{};  ///< Unless it is what the velocity gives.
    std::vector<Key> struck{};
    u32 phase = 0;
    bool bounced = false, spent = false;
    bool is_waiting = false;   ///< Whether its `phase` is that of a tick of its delay.
    std::vector<u32> waits{};  ///< One for each key that it has `struck`, if it has a `rehit`.
};

// clang-format off
template <std::size_t N> inline constexpr std::string_view described<PackedCourse<N>> = "Course: heading speed";
template <std::size_t N> inline constexpr std::string_view described<PackedShot<N>> =
    "Packed: shot motion pos_fraction vel_fraction late course struck phase bounced spent is_waiting waits";
// clang-format on

template <std::size_t N>
struct ShotPacker {
    static constexpr std::size_t most_bytes = 4096;

    /// Appends the bytes of a live shot, which has `late` ticks to catch up on.
    static void pack(const PoolState<N>& pool, u32 slot, u32 late, std::vector<std::byte>& out);
    static bool read(std::span<const std::byte> bytes, PackedShot<N>& packed, Fault& fault);
    /// Adds a shot that has been read. The pool must have the room and the options.
    static ShotId add(PoolState<N>& pool, const PackedShot<N>& packed);

    /// Finds damage, not tampering.
    [[nodiscard]] static u32 seal_of(std::span<const std::byte> bytes) noexcept {
        u64 hash = mix64(N);
        for (const std::byte byte : bytes) hash = mix64(hash ^ static_cast<u64>(byte));
        return static_cast<u32>(hash);
    }

private:
    [[nodiscard]] static std::array<Bits32, N> fraction_of(const Fine<N>& exact) noexcept {
        std::array<Bits32, N> fraction{};
        for (std::size_t k = 0; k < N; ++k) fraction[k] = Bits32{static_cast<u32>(exact[k])};
        return fraction;
    }

    /// The value that has this fraction and rounds to `rounded`.
    [[nodiscard]] static Fine<N> with_fraction(Vec<N> rounded, const std::array<Bits32, N>& fraction) noexcept {
        return make_axes<N>([&](std::size_t k) {
            const auto part = i64{static_cast<u32>(fraction[k])};
            const bool went_up = part > fine_one / 2 || (part == fine_one / 2 && rounded[k] > 0);
            return (Fixed{rounded[k]} + Fixed::from_raw(went_up ? part - fine_one : part)).raw();
        });
    }

    [[nodiscard]] static MotionState<N> state_of(const PackedShot<N>& packed) noexcept {
        const Motion<N> rules = lasting_part(*packed.motion);
        MotionState<N> state{with_fraction(packed.shot.pos, packed.pos_fraction), {}, {}};
        state.set_velocity(plus(with_fraction(packed.shot.vel, packed.vel_fraction), fine(rules.drift), -1),
                           {heading_one}, is_steered(rules));
        if (packed.course) {
            state.heading = widened<i64, N>(packed.course->heading);
            state.speed = packed.course->speed;
        }
        return state;
    }
};

template <std::size_t N>
void ShotPacker<N>::pack(const PoolState<N>& pool, u32 slot, u32 late, std::vector<std::byte>& out) {
    const ShotState<N> whole_shot = pool.whole_shot(slot);
    const Progress& progress = whole_shot.history.progress;
    PackedShot<N> packed{whole_shot.shot, whole_shot.motion};
    packed.shot.pattern = 0;
    packed.shot.pace = paced(packed.shot.pace, progress.stages.pace);
    if (std::optional<BeamRules>& beam = packed.shot.beam) {
        const u32 steps = whole_shot.history.beam_steps, warned = lesser(steps, beam->warn);
        beam->warn -= warned;
        beam->grow -= lesser(steps - warned, beam->grow);
    }
    if (const MotionState<N>& flight = whole_shot.flight; packed.motion) {
        packed.pos_fraction = fraction_of(flight.pos);
        packed.vel_fraction = fraction_of(flight.vel);
        if (state_of(packed) != flight) packed.course = {bit_cast<std::array<i64, N>>(flight.heading), flight.speed};
    }
    packed.late = late;
    const std::span<const Key> keys = whole_shot.keys.last(lesser<std::size_t>(whole_shot.keys.size(), most_keys));
    packed.struck.assign(keys.begin(), keys.end());
    const std::span<const u32> waits =
        whole_shot.history.waits.last(lesser(whole_shot.history.waits.size(), keys.size()));
    packed.waits.assign(waits.begin(), waits.end());
    packed.phase = progress.phase;
    packed.is_waiting = whole_shot.waited && progress.phase != 0;
    packed.bounced = progress.bounced;
    packed.spent = progress.spent;

    const std::size_t first = out.size();
    CompactWriter writer(out);
    writer.put(packed);
    writer.put(Bits32{seal_of(std::span(out).subspan(first))});
}

template <std::size_t N>
bool ShotPacker<N>::read(std::span<const std::byte> bytes, PackedShot<N>& packed, Fault& fault) {
    if (bytes.size() <= sizeof(u32) || bytes.size() > most_bytes)
        return fault("a packed shot has from 5 to ", most_bytes, " bytes, not ", bytes.size());
    const std::span<const std::byte> body = bytes.first(bytes.size() - sizeof(u32));
    if (get_number<u32>(body.data() + body.size()) != seal_of(body))
        return fault("the packed shot is damaged, or is not from a ", N, "D world");
    CompactReader reader(body, fault);
    if (!reader.get(packed)) return false;
    if (reader.left() != 0) return fault("the packed shot has trailing bytes");

    const Shot<N>& shot = packed.shot;
    if (shot.trail > longest_trail) return fault("it is past the limit of ", longest_trail).in("trail").in("shot");
    if (packed.bounced && !shot.owner) return fault("it has no owner").in("bounced");
    for (const Key key : packed.struck)
        if (key != loaded_key(saved_key(key))) return fault(key, " is no key").in("struck");
    if (!packed.motion) return true;
    if (!valid_motion(*packed.motion, true, {.motion = true}, fault)) return fault.in("motion");
    if (!valid_flight(state_of(packed), *packed.motion, shot, fault)) return fault.in("course");
    return true;
}

template <std::size_t N>
ShotId ShotPacker<N>::add(PoolState<N>& pool, const PackedShot<N>& packed) {
    const ShotId id = pool.add(packed.shot);
    if (packed.motion) pool.add_motion(id.index, *packed.motion, state_of(packed), packed.is_waiting);
    pool.set_progress(id.index, {.phase = packed.phase, .bounced = packed.bounced, .spent = packed.spent});
    for (std::size_t i = 0; i < packed.struck.size(); ++i)
        if (!pool.columns().struck[id.index].covers(packed.struck[i]))
            pool.remember(id.index, packed.struck[i], i < packed.waits.size() ? packed.waits[i] : 0);
    return id;
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template struct ShotPacker<2>;
SALVO_INSTANTIATE template struct ShotPacker<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
