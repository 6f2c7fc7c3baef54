// The bytes of what only some shots have: extras, keys and flights.
#pragma once

#include "binary.hpp"
#include "shot_details.hpp"
#include "shot_entries.hpp"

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

/// Its keys follow it.
template <std::size_t N>
struct Annex {
    u32 index = 0;
    std::optional<SavedExtras> shot;
    std::optional<SavedMotion<N>> moving;
    std::uint16_t keys = 0;

    void add_to(Shot<N>& plain) const noexcept {
        if (shot)
            plain.radius = shot->radius, plain.layers = shot->layers, plain.once = shot->once,
            plain.alarm = shot->alarm;
    }
};

// clang-format off
template <> inline constexpr std::string_view described<SavedExtras> = "Extras: radius layers once alarm";
template <std::size_t N> inline constexpr std::string_view described<SavedMotion<N>> = "Moving: motion flight";
template <std::size_t N> inline constexpr std::string_view described<Annex<N>> = "Annex: index shot moving keys";
// clang-format on

/// An annex for each shot that needs one, in slot order, and then `Slots::none` where the next index would be.
template <std::size_t N>
class ShotAnnexes {
public:
    static constexpr std::size_t least = 4;

    static std::size_t size(const Store<N>& store) noexcept {
        std::size_t sum = least;
        each(store, false, [&](const Annex<N>& annex) { sum += Rule::size(annex) + annex.keys * key_size; });
        return sum;
    }

    static u64 bound(u32 capacity, Options options) noexcept {
        Annex<N> most{.shot = SavedExtras{.alarm = 1}, .moving = {}};
        if (options.motion) most.moving.emplace().motion.max_speed = Fixed{};
        return least + u64{capacity} * (Rule::size(most) + options.keys * key_size);
    }

    static void save(const Store<N>& store, Writer& out) noexcept {
        each(store, true, [&](const Annex<N>& annex) {
            Rule::save(annex, out);
            for (u32 i = 0; i < annex.keys; ++i)
                Binary<SavedKey>::save(saved_key(store.extras().keys(annex.index)[i]), out);
        });
        out.put(Slots::none);
    }

    static bool vet(Reader& in, typename ShotEntries<N>::Finder entries, Options options, Vetting& vetting) {
        for (u32 next = 0; has_bytes(in, least, vetting);) {
            Reader again = in;
            const u32 slot = Reader(in).get<u32>();
            if (slot == Slots::none) return in.take(least), true;
            std::optional<Shot<N>> shot = slot < next ? std::nullopt : entries.find(slot);
            if (!shot) return vetting.because("slot ", slot, " has an annex, and is out of order or not live");
            if (!Rule::vet(in, nullptr, vetting)) return vetting.at(slot);

            Annex<N> annex;
            Rule::load(again, annex);
            annex.add_to(*shot);
            if (!vet_keys(in, annex.keys, shot->once, options, vetting)) return vetting.in("keys") || vetting.at(slot);
            if (!sound_annex(annex, *shot, options, vetting)) return vetting.at(slot);
            next = slot + 1;
        }
        return false;
    }

    /// Follows `ShotEntries::load`.
    static void load(Reader& in, Store<N>& store) noexcept {
        for (Annex<N> annex; Reader(in).get<u32>() != Slots::none;) {
            Rule::load(in, annex);
            if (annex.shot) {
                Shot<N> shot = store.read(annex.index);
                annex.add_to(shot);
                store.write(annex.index, shot, store.prev(annex.index));
            }
            for (SavedKey key; annex.keys != 0; --annex.keys)
                Binary<SavedKey>::load(in, key), store.extras().remember(annex.index, loaded_key(key));
            if (annex.moving) load_flight(store, annex.index, annex.moving->flight.with(annex.moving->motion));
        }
        in.take(least);
    }

private:
    using Rule = Binary<Annex<N>>;
    static constexpr std::size_t key_size = 5;

    /// Unless it is `exact`, an annex only has the right size.
    static void each(const Store<N>& store, bool exact, auto visit) noexcept {
        if (store.extras().unused() && store.flights().unused()) return;
        for (u32 block = 0; block < store.roster().blocks(); ++block) {
            const u64 candidates =
                store.extras().unused() ? store.flights().in_block(block) : store.roster().live()[block];
            for (const u32 bit : SetBits{candidates}) {
                const u32 slot = block * block_size + bit;
                const Record<N>& record = store.record(slot);
                Shot<N> shot;
                if (record.extra) store.extras().read(slot, store.now(), shot);
                if (!has_extras(shot) && !record.moving) continue;

                Annex<N> annex{.index = slot, .shot = {}, .moving = {}};
                if (has_extras(shot))
                    annex.shot = {shot.radius, shot.layers, shot.once, shot.alarm},
                    annex.keys = store.extras()[slot].remembered;
                if (record.moving)
                    annex.moving = {store.flights().rules(slot),
                                    exact ? SavedFlight<N>::of(store.flights().get(slot)) : SavedFlight<N>{}};
                visit(annex);
            }
        }
    }

    static bool vet_keys(Reader& in, std::size_t count, bool once, Options options, Vetting& vetting) {
        if (count == 0) return true;
        SavedKey keys[most_keys + 1];
        count = lesser<std::size_t>(count, most_keys + 1);
        for (std::size_t i = 0; i < count; ++i) {
            Reader again = in;
            if (!Binary<SavedKey>::vet(in, nullptr, vetting)) return vetting.at(i);
            Binary<SavedKey>::load(again, keys[i]);
        }
        return sound_keys({keys, count}, once, options, vetting);
    }

    static bool sound_annex(const Annex<N>& annex, const Shot<N>& shot, Options options, Fault& fault) {
        if (!sound_extras(shot, options, fault)) return fault.in("shot");
        if (annex.shot ? !has_extras(shot) : !annex.moving) return fault.because("its annex holds only defaults");
        if (!annex.moving) return true;
        const auto& [motion, flight] = *annex.moving;
        if (!sound_motion(motion, true, options, fault)) return fault.in("motion");
        return sound_flight(flight.with(motion), shot, fault) || fault.in("flight");
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
