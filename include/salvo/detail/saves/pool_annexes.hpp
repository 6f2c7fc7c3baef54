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
};

template <std::size_t N>
struct SavedMotion {
    Motion<N> motion;
    SavedFlight<N> flight;
};

/// Whatever a shot gains is saved here, as a new field of this or of what it holds. Its keys follow it.
template <std::size_t N>
struct Annex {
    u32 index = 0;
    std::optional<SavedExtras> shot;
    std::optional<SavedMotion<N>> moving;
    std::uint16_t keys = 0;

    void add_to(Shot<N>& plain) const noexcept {
        if (!shot) return;
        plain.radius = shot->radius;
        plain.layers = shot->layers;
        plain.once = shot->once;
        plain.alarm = shot->alarm;
    }

    [[nodiscard]] ShotDetails<N> details(const Shot<N>& whole, std::span<const SavedKey> its_keys) const noexcept {
        return {whole, its_keys, moving ? &moving->motion : nullptr, moving ? &moving->flight : nullptr};
    }
};

// clang-format off
template <> inline constexpr std::string_view described<SavedExtras> = "Extras: radius layers once alarm";
template <std::size_t N> inline constexpr std::string_view described<SavedMotion<N>> = "Moving: motion flight";
template <std::size_t N> inline constexpr std::string_view described<Annex<N>> = "Annex: index shot moving keys";
// clang-format on

/// An annex for each shot that needs one, in slot order, and then `SlotSet::none` where the next index would be.
template <std::size_t N>
class ShotAnnexes {
public:
    static constexpr std::size_t least = 4;

    static std::size_t size(const PoolState<N>& pool, u32 version) noexcept {
        std::size_t sum = least;
        each(pool, false, [&](const Annex<N>& annex) { sum += Rule::size(annex, version) + annex.keys * key_size; });
        return sum;
    }

    /// The lowest version that holds them all.
    static u32 version(const PoolState<N>& pool) noexcept {
        u32 version = 1;
        each(pool, false, [&](const Annex<N>& annex) { version = greater(version, version_needed(annex)); });
        return version;
    }

    static u64 bound(u32 capacity, Options options) noexcept {
        Annex<N> most{.shot = SavedExtras{.alarm = 1}, .moving = {}};
        if (options.motion) most.moving.emplace().motion.max_speed = Fixed{};
        return least + u64{capacity} * (Rule::size(most, static_cast<u32>(Version::current)) + options.keys * key_size);
    }

    static void save(const PoolState<N>& pool, Writer& out) noexcept {
        each(pool, true, [&](const Annex<N>& annex) {
            Rule::save(annex, out);
            for (u32 i = 0; i < annex.keys; ++i)
                Binary<SavedKey>::save(saved_key(pool.columns().extras.keys(annex.index)[i]), out);
        });
        out.put(SlotSet::none);
    }

    static bool validate(Reader& in, typename ShotEntries<N>::Finder entries, Options options, Validation& validation) {
        SavedKey keys[most_keys + 1];
        for (u32 next = 0; has_bytes(in, least, validation);) {
            const u32 slot = Reader(in).get<u32>();
            if (slot == SlotSet::none) {
                in.take(least);
                return true;
            }
            std::optional<Shot<N>> shot = slot < next ? std::nullopt : entries.find(slot);
            if (!shot) return validation.because("slot ", slot, " has an annex, and is out of order or not live");
            if (!validate_annex(in, *shot, keys, options, validation)) return validation.at(slot);
            next = slot + 1;
        }
        return false;
    }

    /// Follows `ShotEntries::load`.
    static void load(Reader& in, PoolState<N>& pool) noexcept {
        SavedKey keys[most_keys];
        for (Annex<N> annex; Reader(in).get<u32>() != SlotSet::none;) {
            Rule::load(in, annex);
            Shot<N> shot = pool.shot(annex.index);
            annex.add_to(shot);
            if (annex.shot) pool.put(annex.index, shot, pool.columns().prev(annex.index));
            for (SavedKey& key : std::span(keys, annex.keys)) Binary<SavedKey>::load(in, key);
            annex.details(shot, {keys, annex.keys}).load(pool, annex.index);
        }
        in.take(least);
    }

private:
    using Rule = Binary<Annex<N>>;
    static constexpr std::size_t key_size = 5;

    /// Unless it is `exact`, an annex only has the right size.
    static void each(const PoolState<N>& pool, bool exact, auto visit) noexcept {
        const ShotColumns<N>& columns = pool.columns();
        const SlotSet& live = pool.ids().live();
        if (columns.extras.unused() && pool.motions().unused()) return;
        for (u32 block = 0; block < live.blocks(); ++block) {
            const u64 candidates = columns.extras.unused() ? pool.motions().in_block(block) : live.in_block(block);
            for (const u32 bit : SetBits{candidates}) {
                const u32 slot = block * block_size + bit;
                Annex<N> annex{.index = slot, .shot = {}, .moving = {}};
                if (columns.records[slot].has_extra) {
                    Shot<N> shot;
                    columns.extras.read(slot, columns.now, shot);
                    if (has_extras(shot)) annex.shot = {shot.radius, shot.layers, shot.once, shot.alarm};
                    annex.keys = columns.extras[slot].remembered;
                }
                if (pool.has_motion(slot))
                    annex.moving = {pool.motions().rules(slot),
                                    exact ? SavedFlight<N>::of(pool.motions().get(slot)) : SavedFlight<N>{}};
                if (annex.shot || annex.moving) visit(annex);
            }
        }
    }

    /// Reads past one annex and its keys. `room` holds one key more than any pool allows.
    static bool validate_annex(Reader& in, Shot<N>& shot, std::span<SavedKey> room, Options options,
                               Validation& validation) {
        Annex<N> annex;
        if (!detail::validate_and_load(in, annex, validation)) return false;
        annex.add_to(shot);
        const std::span<SavedKey> keys = room.first(lesser<std::size_t>(annex.keys, room.size()));
        for (std::size_t i = 0; i < keys.size(); ++i)
            if (!detail::validate_and_load(in, keys[i], validation)) return validation.at(i) || validation.in("keys");
        if (!annex.details(shot, keys).valid(options, validation)) return false;
        return (annex.shot ? has_extras(shot) : annex.moving.has_value()) ||
               validation.because("its annex holds only defaults");
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
