// The bytes of what only some shots have: extras, keys and motions.
#pragma once

#include "pool_entries.hpp"
#include "versions.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

struct SavedExtras {
    i32 radius = 0;
    u32 layers = all_layers;
    bool once = false;
    std::optional<u32> alarm;
    i32 length = 0;
    u32 trail = 0;
    std::optional<BeamRules> beam{};
};

template <std::size_t N>
struct SavedMotion {
    Motion<N> motion;
    SavedFlight<N> flight;
};

/// Whatever a shot gains is saved here, as a new field of this or of what it holds. Its keys follow it, and then its
/// points.
template <std::size_t N>
struct Annex {
    u32 index = 0;
    std::optional<SavedExtras> shot;
    std::optional<SavedMotion<N>> moving;
    u16 keys = 0;
    u32 age = 0, beam_steps = 0;
    u16 points = 0;

    void add_to(Shot<N>& plain) const noexcept {
        if (!shot) return;
        plain.radius = shot->radius;
        plain.layers = shot->layers;
        plain.once = shot->once;
        plain.alarm = shot->alarm;
        plain.length = shot->length;
        plain.trail = shot->trail;
        plain.beam = shot->beam;
    }

    [[nodiscard]] ShotDetails<N> details(const Shot<N>& whole, std::span<const SavedKey> its_keys,
                                         std::span<const Vec<N>> its_points) const noexcept {
        return {whole,
                its_keys,
                moving ? &moving->motion : nullptr,
                moving ? &moving->flight : nullptr,
                {age, beam_steps, its_points}};
    }
};

// clang-format off
template <> inline constexpr std::string_view described<SavedExtras> = "Extras: radius layers once alarm length@2 trail@2 beam@2";
template <std::size_t N> inline constexpr std::string_view described<SavedMotion<N>> = "Moving: motion flight";
template <std::size_t N> inline constexpr std::string_view described<Annex<N>> = "Annex: index shot moving keys age@2 beam_steps@2 points@2";
// clang-format on

/// An annex for each shot that needs one, in slot order, and then `SlotSet::none` where the next index would be.
template <std::size_t N>
class ShotAnnexes {
public:
    static constexpr std::size_t least = 4;

    static std::size_t size(const PoolState<N>& pool, u32 version) noexcept {
        std::size_t sum = least;
        each(pool, false, [&](const Annex<N>& annex) {
            sum += Rule::size(annex, version) + annex.keys * key_size + annex.points * point_size;
        });
        return sum;
    }

    /// The lowest version that holds them all, if that is later than the one that the options need.
    static u32 version(const PoolState<N>& pool) noexcept {
        u32 version = 1;
        if (!pool.columns().extras.may_be_long()) return version;  // all else that is new needs new options
        each(pool, false, [&](const Annex<N>& annex) { version = greater(version, version_needed(annex)); });
        return version;
    }

    static u64 bound(u32 capacity, Options options) noexcept {
        Annex<N> most{.shot = SavedExtras{.alarm = 1}, .moving = {}};
        if (options.beams) most.shot->beam.emplace();
        if (options.motion) most.moving.emplace().motion.max_speed = Fixed{};
        return least + u64{capacity} * (Rule::size(most, static_cast<u32>(Version::current)) + options.keys * key_size +
                                        Lasers<N>::points_a_slot(options) * point_size);
    }

    static void save(const PoolState<N>& pool, Writer& out) noexcept {
        each(pool, true, [&](const Annex<N>& annex) {
            Rule::save(annex, out);
            for (u32 i = 0; i < annex.keys; ++i)
                Binary<SavedKey>::save(saved_key(pool.columns().extras.keys(annex.index)[i]), out);
            for (u32 i = 0; i < annex.points; ++i)
                Binary<Vec<N>>::save(pool.columns().lasers.points(annex.index)[i], out);
        });
        out.put(SlotSet::none);
    }

    static bool validate(Reader& in, typename ShotEntries<N>::Finder entries, Options options, Validation& validation) {
        Room room;
        for (u32 next = 0; has_bytes(in, least, validation);) {
            const u32 slot = Reader(in).get<u32>();
            if (slot == SlotSet::none) {
                in.take(least);
                return true;
            }
            std::optional<Shot<N>> shot = slot < next ? std::nullopt : entries.find(slot);
            if (!shot) return validation.because("slot ", slot, " has an annex, and is out of order or not live");
            if (!validate_annex(in, *shot, room, options, validation)) return validation.at(slot);
            next = slot + 1;
        }
        return false;
    }

    /// Follows `ShotEntries::load`.
    static void load(Reader& in, PoolState<N>& pool) noexcept {
        Room room;
        for (Annex<N> annex; Reader(in).get<u32>() != SlotSet::none;) {
            Rule::load(in, annex);
            Shot<N> shot = pool.shot(annex.index);
            annex.add_to(shot);
            if (annex.shot) pool.put(annex.index, shot, pool.columns().prev(annex.index));
            for (SavedKey& key : std::span(room.keys, annex.keys)) Binary<SavedKey>::load(in, key);
            for (Vec<N>& point : std::span(room.points, annex.points)) Binary<Vec<N>>::load(in, point);
            annex.details(shot, {room.keys, annex.keys}, {room.points, annex.points}).load(pool, annex.index);
        }
        in.take(least);
    }

private:
    using Rule = Binary<Annex<N>>;
    static constexpr std::size_t key_size = 5, point_size = 4 * N;

    /// For one annex's lists. Each holds one more than any pool allows, so that a list which is too long shows.
    struct Room {
        Room() noexcept {}  // NOLINT(modernize-use-equals-default): it leaves the points unwritten
        SavedKey keys[most_keys + 1];
        union {
            Vec<N> points[longest_trail + 1];
        };
    };

    /// Unless it is `exact`, an annex only has the right size.
    static void each(const PoolState<N>& pool, bool exact, auto visit) noexcept {
        const ShotColumns<N>& columns = pool.columns();
        const SlotSet& live = pool.ids().live();
        const bool only_motions = columns.extras.unused() && !pool.options().ages;
        if (only_motions && pool.motions().unused()) return;
        for (u32 block = 0; block < live.blocks(); ++block) {
            const u64 candidates = only_motions ? pool.motions().in_block(block) : live.in_block(block);
            for (const u32 bit : SetBits{candidates}) {
                const u32 slot = block * block_size + bit;
                Annex<N> annex{.index = slot, .shot = {}, .moving = {}};
                if (columns.records[slot].has_extra) {
                    Shot<N> shot;
                    columns.read_extra(slot, shot);
                    if (has_extras(shot))
                        annex.shot = {shot.radius, shot.layers, shot.once, shot.alarm,
                                      shot.length, shot.trail,  shot.beam};
                    annex.keys = columns.extras[slot].remembered;
                }
                if (pool.has_motion(slot))
                    annex.moving = {pool.motions().rules(slot),
                                    exact ? SavedFlight<N>::of(pool.motions().get(slot)) : SavedFlight<N>{}};
                const History<N> history = History<N>::of(columns, slot);
                annex.age = history.age;
                annex.beam_steps = history.beam_steps;
                annex.points = static_cast<u16>(history.points.size());
                if (annex.shot || annex.moving || annex.age != 0) visit(annex);
            }
        }
    }

    /// Reads past one annex and its lists.
    static bool validate_annex(Reader& in, Shot<N>& shot, Room& room, Options options, Validation& validation) {
        Annex<N> annex;
        if (!detail::validate_and_load(in, annex, validation)) return false;
        annex.add_to(shot);
        const std::span<SavedKey> keys(room.keys, lesser<std::size_t>(annex.keys, most_keys + 1));
        for (std::size_t i = 0; i < keys.size(); ++i)
            if (!detail::validate_and_load(in, keys[i], validation)) return validation.at(i) || validation.in("keys");
        const std::span<Vec<N>> points(room.points, lesser<std::size_t>(annex.points, longest_trail + 1));
        for (Vec<N>& point : points)
            if (!detail::validate_and_load(in, point, validation)) return validation.in("points");
        if (!annex.details(shot, keys, points).valid(options, validation)) return false;
        return (annex.shot ? has_extras(shot) : annex.moving || annex.age != 0) ||
               validation.because("its annex holds only defaults");
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
