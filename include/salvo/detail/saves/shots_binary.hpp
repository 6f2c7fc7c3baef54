// The bytes of a pool: counts, generations, the stack of free slots, an entry for each live shot, and annexes.
#pragma once

#include "binary.hpp"
#include "shot_annexes.hpp"
#include "shot_entries.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct Binary<Shots<N>> {
    static constexpr u64 shape = shape_of("Shots", N);
    static constexpr std::size_t head_size = 20 + Binary<Options>::least, least = head_size + ShotAnnexes<N>::least;
    static constexpr bool simple = false;

    static std::size_t size(const Shots<N>& shots) noexcept {
        const Store<N>& store = Inside::store(shots);
        return head_size + static_cast<std::size_t>(lists_size(SavedSlots::counts(store.roster()))) +
               Annexes::size(store);
    }

    static std::size_t bound(const Shots<N>* shots) noexcept {
        const u32 all = shots ? shots->capacity() : 0;
        const u64 most =
            head_size + lists_size({all, all, 0, all}) + Annexes::bound(all, shots ? shots->options() : Options{});
        return static_cast<std::size_t>(lesser<u64>(most, SIZE_MAX));
    }

    static void save(const Shots<N>& shots, Writer& out) noexcept {
        const Store<N>& store = Inside::store(shots);
        const SlotCounts counts = SavedSlots::counts(store.roster());
        for (const u32 number : {no_sections, counts.capacity, counts.used, counts.freed, counts.aged}) out.put(number);
        Binary<Options>::save(store.options(), out);
        out.put_all({store.roster().generations(), counts.aged});
        out.put_all(SavedSlots::stack(store.roster()));
        Entries::save(store, out);
        Annexes::save(store, out);
    }

    static bool vet(Reader& in, Shots<N>* target, Vetting& vetting) {
        if (!has_bytes(in, least, vetting)) return false;
        const auto [sections, counts] = read_head(in);
        Reader again = in;
        Options options;
        if (!Binary<Options>::vet(in, nullptr, vetting)) return vetting.in("options");
        Binary<Options>::load(again, options);
        const u32 present = target ? target->capacity() : 0;
        if (sections != no_sections) return vetting.because("it has sections that only a newer salvo can read");
        if (!vet_capacity(counts.capacity, present, vetting) || !vet_counts(counts, vetting) ||
            !sound_options(options, counts.capacity, target ? &Inside::store(*target) : nullptr, vetting) ||
            !has_bytes(in, lists_size(counts), vetting))
            return false;

        const std::byte* const generations = in.take(4 * std::size_t{counts.aged});
        if (counts.aged != 0 && get_number<u32>(generations + 4 * (counts.aged - 1)) == 0)
            return vetting.because("they do not stop at the last that is not 0") || vetting.in("generations");

        const bool roomy = target && counts.used <= present;
        Buffer<u64> marks(roomy ? 0 : blocks_for(counts.used));
        Roll freed(roomy ? SavedSlots::spare(Inside::store(*target).roster()) : marks.data(), counts.capacity,
                   counts.used);
        if (!vet_stack(in, counts, freed, vetting)) return vetting.in("free");
        const std::byte* const entries = in.take(0);
        return (Entries::vet(in, counts.live(), freed, vetting) &&
                Annexes::vet(in, {entries, counts, freed}, options, vetting)) ||
               vetting.in("live");
    }

    static void load(Reader& in, Shots<N>& shots) {
        const SlotCounts counts = read_head(in).counts;
        Options options;
        Binary<Options>::load(in, options);
        Store<N>& store = Inside::reset(shots, counts, options, [&](std::span<u32> generations, std::span<u32> stack) {
            in.get_all(generations), in.get_all(stack);
        });
        Entries::load(in, store);
        Annexes::load(in, store);
    }

private:
    using Inside = Access::Inside<Shots<N>>;
    using Entries = ShotEntries<N>;
    using Annexes = ShotAnnexes<N>;

    /// `sections` has a bit for each optional list that follows the annexes. This version defines none.
    struct Head {
        u32 sections;
        SlotCounts counts;
    };
    static constexpr u32 no_sections = 0;

    static Head read_head(Reader& in) noexcept {
        return {in.get<u32>(), {in.get<u32>(), in.get<u32>(), in.get<u32>(), in.get<u32>()}};
    }

    static u64 lists_size(SlotCounts counts) noexcept {
        return 4 * (u64{counts.aged} + counts.freed) + u64{counts.live()} * Entries::entry_size;
    }

    static bool vet_counts(SlotCounts counts, Fault& fault) {
        if (const u32 needed = greater(counts.used, counts.aged); needed > counts.capacity)
            return fault.because(needed, " slots are more than the capacity of ", counts.capacity);
        return counts.freed <= counts.used || fault.because(counts.freed, " slots are free out of ", counts.used);
    }

    static bool vet_stack(Reader& in, SlotCounts counts, Roll& freed, Fault& fault) {
        for (u32 i = 0; i < counts.freed; ++i) {
            const u32 slot = in.get<u32>();
            if (!freed.call(slot, fault)) return fault.at(i);
            if (i == 0 && slot + 1 == counts.used)
                return fault.because("slot ", slot, " belongs among the fresh") || fault.at(i);
        }
        return true;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
