// The bytes of a pool: counts, generations, the stack of free slots, an entry for each live shot, annexes, and deaths.
#pragma once

#include "../storage/slot_order.hpp"
#include "binary.hpp"
#include "plain_pool.hpp"
#include "pool_annexes.hpp"
#include "pool_entries.hpp"

#define SALVO_KERNELS "../saves/pool_digest.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct Binary<Shots<N>> {
    static constexpr u64 shape = shape_of("Shots", N);
    static constexpr std::size_t counts_size = 20, least = counts_size + Binary<Options>::least + ShotAnnexes<N>::least;
    static constexpr bool simple = false;

    static u32 version(const Shots<N>& shots) noexcept;
    static std::size_t bound(const Shots<N>* shots) noexcept;
    static void save(const Shots<N>& shots, Counter& out) noexcept;
    static void save(const Shots<N>& shots, Writer& out) noexcept;
    static bool validate(Reader& in, Shots<N>* target, Validation& validation);
    static void load(Reader& in, Shots<N>& shots);

    /// Those of a pool that `validate` has passed.
    [[nodiscard]] static Options options_in(Reader in) noexcept {
        Options options;
        in.take(counts_size);
        Binary<Options>::load(in, options);
        return options;
    }

private:
    using Entries = ShotEntries<N>;
    using Annexes = ShotAnnexes<N>;

    /// `sections` has a bit for each optional list that follows the annexes.
    struct Head {
        u32 sections;
        IdCounts counts;
    };
    static constexpr u32 with_deaths = 1;

    static void save_deaths(const PoolState<N>& pool, auto& out) noexcept {
        const std::span<const Death<N>> deaths = pool.news().deaths();
        if (!deaths.empty()) out.put(static_cast<u32>(deaths.size()));
        for (const Death<N>& death : deaths) Binary<Death<N>>::save(death, out);
    }

    SALVO_COLD static bool validate_deaths(Reader& in, u32 capacity, Options options, Validation& validation) {
        if (!has_bytes(in, sizeof(u32), validation)) return validation.in("deaths");
        const u32 count = in.get<u32>();
        if (count == 0) return validation.fault("the list is empty").in("deaths");
        if (!valid_deaths(count, capacity, options, validation)) return false;
        for (u32 i = 0; i < count; ++i)
            if (!Binary<Death<N>>::validate(in, nullptr, validation)) return validation.at(i).in("deaths");
        return true;
    }

    static Head read_head(Reader& in) noexcept {
        return {in.get<u32>(), {in.get<u32>(), in.get<u32>(), in.get<u32>(), in.get<u32>()}};
    }

    static u64 lists_size(IdCounts counts) noexcept {
        return 4 * (u64{counts.aged} + counts.freed) + u64{counts.live()} * Entries::entry_size;
    }

    static bool validate_counts(IdCounts counts, Fault& fault) {
        if (const u32 needed = greater(counts.used, counts.aged); needed > counts.capacity)
            return fault(needed, " slots are more than the capacity of ", counts.capacity);
        if (counts.freed > counts.used) return fault(counts.freed, " slots are free out of ", counts.used);
        return true;
    }

    static bool validate_stack(Reader& in, IdCounts counts, SlotSet& freed, Fault& fault) {
        for (u32 i = 0; i < counts.freed; ++i) {
            const u32 slot = in.get<u32>();
            if (!list_slot(slot, counts, freed, fault)) return fault.at(i);
            if (i == 0 && slot + 1 == counts.used) return fault("slot ", slot, " belongs among the fresh").at(i);
        }
        return true;
    }
};

template <std::size_t N>
u32 Binary<Shots<N>>::version(const Shots<N>& shots) noexcept {
    return greater(version_needed(shots.options()), Annexes::version(PoolAccess<N>::state(shots)));
}

template <std::size_t N>
void Binary<Shots<N>>::save(const Shots<N>& shots, Counter& out) noexcept {
    const PoolState<N>& pool = PoolAccess<N>::state(shots);
    Binary<Options>::save(pool.options(), out);
    out.size +=
        counts_size + static_cast<std::size_t>(lists_size(pool.ids().counts())) + Annexes::size(pool, out.version);
    save_deaths(pool, out);
}

template <std::size_t N>
std::size_t Binary<Shots<N>>::bound(const Shots<N>* shots) noexcept {
    const u32 all = shots ? shots->capacity() : 0;
    const Options options = shots ? shots->options() : Options{};
    const u64 unreserved = shots ? PoolAccess<N>::state(*shots).columns().struck.unreserved() : 0;
    const u64 most = counts_size + Binary<Options>::bound(nullptr) + lists_size({all, all, 0, all}) +
                     Annexes::bound(all, options, unreserved) +
                     (options.motion ? sizeof(u32) + u64{all} * Binary<Death<N>>::least : 0);
    return static_cast<std::size_t>(lesser<u64>(most, SIZE_MAX));
}

template <std::size_t N>
void Binary<Shots<N>>::save(const Shots<N>& shots, Writer& out) noexcept {
    const PoolState<N>& pool = PoolAccess<N>::state(shots);
    if (out.brief) {
        out.put(pool.ids().size());
        SlotOrder<N> order(pool.columns());
        pool.ids().live().each_block([&](u32 block, u64 live) {
            out.put(
                SALVO_DISPATCH(digest_block(order.block(block, live), block * block_size, pool.ids().generations())));
        });
        return;
    }
    const IdCounts counts = pool.ids().counts();
    const u32 sections = pool.news().deaths().empty() ? 0 : with_deaths;
    for (const u32 number : {sections, counts.capacity, counts.used, counts.freed, counts.aged}) out.put(number);
    Binary<Options>::save(pool.options(), out);
    out.put_all({pool.ids().generations(), counts.aged});
    out.put_all(pool.ids().stack());
    Entries::save(pool, out);
    Annexes::save(pool, out);
    save_deaths(pool, out);
}

template <std::size_t N>
bool Binary<Shots<N>>::validate(Reader& in, Shots<N>* target, Validation& validation) {
    if (!has_bytes(in, least, validation)) return false;
    const auto [sections, counts] = read_head(in);
    Options options;
    if (!detail::validate_and_load(in, options, validation)) return validation.in("options");
    if (sections > (in.version >= 4 ? with_deaths : 0))
        return validation.fault("it has sections that only a newer salvo can read");
    if (!valid_size(counts.capacity, options, target, validation) || !validate_counts(counts, validation) ||
        !has_bytes(in, lists_size(counts), validation))
        return false;

    const std::byte* const generations = in.take(4 * std::size_t{counts.aged});
    if (counts.aged != 0 && get_number<u32>(generations + 4 * (counts.aged - 1)) == 0)
        return validation.fault("they do not stop at the last that is not 0").in("generations");

    const bool roomy = target && counts.used <= target->capacity();
    SlotSet own(roomy ? 0 : counts.used);
    SlotSet& freed = roomy ? PoolLoader<N>(PoolAccess<N>::state(*target)).spare_set() : own;
    if (!validate_stack(in, counts, freed, validation)) return validation.in("free");
    const std::byte* const entries = in.take(0);
    if (!Entries::validate(in, counts.live(), freed, validation) ||
        !Annexes::validate(in, {entries, counts, freed}, options, validation))
        return validation.in("live");
    return sections == 0 || validate_deaths(in, counts.capacity, options, validation);
}

template <std::size_t N>
void Binary<Shots<N>>::load(Reader& in, Shots<N>& shots) {
    const auto [sections, counts] = read_head(in);
    Options options;
    Binary<Options>::load(in, options);
    const auto read_ids = [&](std::span<u32> generations, std::span<u32> stack) {
        in.get_all(generations);
        in.get_all(stack);
    };
    ShotColumns<N>& memory = PoolAccess<N>::reset(shots, counts, options, read_ids);
    PoolState<N>& pool = PoolAccess<N>::state(shots);
    Entries::load(in, pool.ids(), memory);
    Annexes::load(in, pool);
    Death<N> death;
    for (u32 left = sections == 0 ? 0 : in.get<u32>(); left != 0; --left) {
        Binary<Death<N>>::load(in, death);
        pool.news().add(death);
    }
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template struct Binary<Shots<2>>;
SALVO_INSTANTIATE template struct Binary<Shots<3>>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
