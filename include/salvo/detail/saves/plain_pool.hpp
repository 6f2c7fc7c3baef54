// A pool as plain data, which is what its JSON shows and what differences are found in.
#pragma once

#include "old_saves.hpp"
#include "pool_rules.hpp"
#include "saved_scene.hpp"
#include "versions.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct SavedShot {
    std::optional<u32> index;
    Shot<N> shot;
    std::optional<Vec<N>> prev;  ///< Left out, it is the shot's own position.
    std::optional<Motion<N>> motion;
    std::optional<SavedFlight<N>> flight;  ///< Left out, it is as a spawn with that motion makes it.
    std::vector<SavedKey> keys;
    u32 age = 0, beam_steps = 0;
    std::vector<Vec<N>> points;
    u32 phase = 0;
    FormerPause pause = 0;
    bool bounced = false;
    std::vector<u32> waits;
    bool carried = false, spent = false, scripted = false;
    StageTime stages{};
    Vec<N> lap{};
    std::optional<Values> values{};
    std::optional<Styling> styling{};

    [[nodiscard]] static SavedShot of(u32 slot, const ShotState<N>& state) {
        // Each member is named, so that a new one stops the build until it is saved.
        const auto& [its_shot, its_prev, history, its_keys, its_motion, its_flight, waited] = state;
        const auto& [its_age, steps, its_points, progress, its_waits, is_scripted, its_lap, its_values, its_styling] =
            history;
        SavedShot saved{slot,
                        its_shot,
                        its_prev,
                        its_motion,
                        {},
                        {},
                        its_age,
                        steps,
                        {its_points.begin(), its_points.end()},
                        progress.phase,
                        0,
                        progress.bounced,
                        {its_waits.begin(), its_waits.end()},
                        progress.carried,
                        progress.spent,
                        is_scripted,
                        progress.stages,
                        its_lap,
                        its_values.only(),
                        its_styling.only()};
        if (its_motion) saved.flight = SavedFlight<N>::of(its_flight, waited);
        for (const Key key : its_keys) saved.keys.push_back(saved_key(key));
        return saved;
    }

    [[nodiscard]] ShotDetails<N> details() const noexcept {
        return {shot,
                keys,
                motion ? &*motion : nullptr,
                flight ? &*flight : nullptr,
                {age,
                 beam_steps,
                 {points},
                 {phase, bounced, carried, spent, stages},
                 {waits},
                 scripted,
                 lap,
                 values,
                 styling}};
    }
};

template <std::size_t N>
struct SavedShots {
    Version version = Version::current;
    std::optional<u32> capacity;
    Options options;
    std::vector<u32> generations;
    std::optional<u32> fresh;  ///< Left out, it is all the slots past those listed.
    std::vector<u32> free;
    std::vector<SavedShot<N>> live;
    std::vector<Death<N>> deaths{};
};

template <std::size_t N>
inline constexpr std::string_view described<SavedShot<N>> =
    "Live: index shot prev motion? flight? keys? age@2 beam_steps@2 points@2 phase@3 pause@3 bounced@3 waits@3 "
    "carried@4 spent@4 scripted@4 stages@4 lap@4 values@4 styling@4";
template <std::size_t N>
inline constexpr std::string_view described<SavedShots<N>> =
    "Shots: version capacity options? generations fresh free live deaths@4";

template <std::size_t N>
struct Access::Standin<Shots<N>> {
    using Plain = SavedShots<N>;

    static Shots<N> blank() { return Shots<N>(0); }
    SALVO_COLD static Plain of(const Shots<N>& shots);
    SALVO_COLD static bool put(const Plain& plain, Shots<N>& shots, Validation& validation);

private:
    SALVO_COLD static bool count(const Plain& plain, const Shots<N>& target, IdCounts& counts, Validation& validation) {
        if (!plain.capacity && target.capacity() == 0) return validation.fault("it is missing").in("capacity");
        const u32 capacity = plain.capacity.value_or(target.capacity());
        if (!valid_size(capacity, plain.options, &target, validation)) return false;

        const auto fits = [&](std::size_t needed, std::string_view name) -> bool {
            if (needed > capacity)
                return validation.fault(needed, " slots are more than the capacity of ", capacity).in(name);
            return true;
        };
        if (!fits(plain.generations.size(), "generations") || !fits(plain.fresh.value_or(0), "fresh")) return false;
        u32 listed = 0;
        const auto reach = [&](u32 slot) { listed = greater(listed, slot < capacity ? slot + 1 : 0); };
        for (const u32 slot : plain.free) reach(slot);
        for (const SavedShot<N>& saved : plain.live) reach(saved.index.value_or(0));
        counts = {capacity, plain.fresh ? capacity - *plain.fresh : listed, static_cast<u32>(plain.free.size()),
                  static_cast<u32>(plain.generations.size())};
        return true;
    }

    SALVO_COLD static bool validate_lists(const Plain& plain, IdCounts counts, Fault& fault) {
        SlotSet listed(counts.used);
        const auto validate_shot = [&](const SavedShot<N>& saved) -> bool {
            const Shot<N>& shot = saved.shot;
            if (!saved.index) return fault("it is missing").in("index");
            if (!list_slot(*saved.index, counts, listed, fault)) return fault.in("index");
            if (!valid_path(Path<N>{saved.prev.value_or(shot.pos), shot.pos, shot.half}, fault))
                return fault.in("shot");
            return saved.details().valid(plain.options, fault);
        };
        for (std::size_t i = 0; i < plain.free.size(); ++i)
            if (!list_slot(plain.free[i], counts, listed, fault)) return fault.at(i).in("free");
        for (std::size_t i = 0; i < plain.live.size(); ++i)
            if (!validate_shot(plain.live[i])) return fault.at(i).in("live");
        for (u32 slot = 0; slot < counts.used; ++slot)
            if (!listed.has(slot)) return fault("slot ", slot, " is missing: it is not live, free or fresh");
        return valid_deaths(plain.deaths.size(), counts.capacity, plain.options, fault);
    }
};

template <std::size_t N>
SavedShots<N> Access::Standin<Shots<N>>::of(const Shots<N>& shots) {
    const PoolState<N>& pool = PoolAccess<N>::state(shots);
    const IdPool& ids = pool.ids();
    const IdCounts counts = ids.counts();
    Plain plain{.capacity = counts.capacity,
                .options = pool.options(),
                .generations = std::vector<u32>(ids.generations(), ids.generations() + counts.aged),
                .fresh = counts.capacity - counts.used,
                .free = {ids.stack().begin(), ids.stack().end()},
                .live = {},
                .deaths = {pool.news().deaths().begin(), pool.news().deaths().end()}};
    plain.live.reserve(counts.live());
    ids.live().each([&](u32 slot) { plain.live.push_back(SavedShot<N>::of(slot, pool.whole_shot(slot))); });
    plain.version = Version{greater(version_needed(plain), version_of(pool.columns().struck, plain.options))};
    return plain;
}

template <std::size_t N>
bool Access::Standin<Shots<N>>::put(const Plain& plain, Shots<N>& shots, Validation& validation) {
    IdCounts counts{};
    if (!count(plain, shots, counts, validation) || !validate_lists(plain, counts, validation)) return false;

    // A person may have listed as free what carries on the fresh run. It means the same.
    std::span<const u32> free = plain.free;
    for (; !free.empty() && free.front() + 1 == counts.used; free = free.subspan(1)) {
        --counts.used;
        --counts.freed;
    }
    PoolAccess<N>::reset(shots, counts, plain.options, [&](std::span<u32> generations, std::span<u32> stack) {
        std::copy(plain.generations.begin(), plain.generations.end(), generations.begin());
        std::copy(free.begin(), free.end(), stack.begin());
    });
    PoolState<N>& pool = PoolAccess<N>::state(shots);
    for (const SavedShot<N>& saved : plain.live) {
        PoolLoader<N>(pool).put(*saved.index, saved.shot, saved.prev.value_or(saved.shot.pos));
        saved.details().load(pool, *saved.index);
    }
    for (const Death<N>& death : plain.deaths) pool.news().add(death);
    return true;
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template struct Access::Standin<Shots<2>>;
SALVO_INSTANTIATE template struct Access::Standin<Shots<3>>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
