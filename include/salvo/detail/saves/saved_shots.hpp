// A pool as plain data, which is what its JSON shows and what differences are found in.
#pragma once

#include "../../shots.hpp"
#include "catalog.hpp"
#include "saved_slots.hpp"
#include "shot_details.hpp"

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
};

template <std::size_t N>
inline constexpr std::string_view described<SavedShot<N>> = "Live: index shot prev motion? flight? keys?";
template <std::size_t N>
inline constexpr std::string_view described<SavedShots<N>> =
    "Shots: version capacity options? generations fresh free live";

/// Whether a live shot can have this size and this last step.
template <std::size_t N>
bool sound_path(const Path<N>& path, Fault& fault) {
    for (std::size_t k = 0; k < N; ++k) {
        if (path.half[k] < 0) return fault.because(path.half[k], " is negative") || fault.at(k) || fault.in("half");
        if (const i64 step = i64{path.to[k]} - path.from[k]; step != saturate(step))
            return fault.because("no step leads from ", path.from[k], " to ", path.to[k]) || fault.at(k) ||
                   fault.in("pos");
    }
    return true;
}

template <std::size_t N>
struct Access::Inside<Shots<N>> {
    static auto& store(auto& shots) noexcept { return shots.store_; }

    /// Gives a pool vetted slots, whose shots the caller must then write. Its clock starts again from 0.
    static Store<N>& reset(Shots<N>& shots, SlotCounts counts, Options options, auto fill) {
        if (shots.capacity() != counts.capacity || shots.options() != options) shots.remake(counts.capacity, options);
        shots.ended_.clear(), shots.alarms_.clear();
        shots.stepper_.forget_plans();

        Store<N>& store = shots.store_;
        SavedSlots::assign(store.roster_, counts, fill);
        if (store.roster_.blocks() > store.ready_) store.make_ready(store.roster_.blocks());
        store.widest_.zero(0, store.ready_);
        store.extras_.clear(), store.flights_.clear();
        store.now_ = store.picky_ = 0;
        return store;
    }

    /// A store's memory, to write in.
    struct Arrays {
        Tracks<N>* tracks;
        Columns<N>* halves;
        Due* due;
        Record<N>* records;
        u32* tags;
        i32* widest;
    };

    static Arrays arrays(Store<N>& store) noexcept {
        return {store.tracks_.data(),  store.halves_.data(), store.due_.data(),
                store.records_.data(), store.tags_.data(),   store.widest_.data()};
    }
};

template <std::size_t N>
struct Access::Standin<Shots<N>> {
    using Plain = SavedShots<N>;

    static Shots<N> blank() { return Shots<N>(0); }

    static Plain of(const Shots<N>& shots) {
        const Store<N>& store = shots.store_;
        const std::span generations = SavedSlots::generations(store.roster()),
                        stack = SavedSlots::stack(store.roster());
        Plain plain{.capacity = shots.capacity(),
                    .options = shots.options(),
                    .generations = {generations.begin(), generations.end()},
                    .fresh = shots.capacity() - SavedSlots::counts(store.roster()).used,
                    .free = {stack.begin(), stack.end()},
                    .live = {}};
        plain.live.reserve(shots.size());
        for (const auto [id, shot] : shots) {
            SavedShot<N>& saved = plain.live.emplace_back();
            saved.index = id.index, saved.shot = shot, saved.prev = store.prev(id.index);
            if (store.record(id.index).moving)
                saved.motion = store.flights().rules(id.index),
                saved.flight = SavedFlight<N>::of(store.flights().get(id.index));
            if (shot.once)
                for (const Key key : store.extras().keys(id.index)) saved.keys.push_back(saved_key(key));
        }
        return plain;
    }

    static bool put(const Plain& plain, Shots<N>& shots, Vetting& vetting) {
        SlotCounts counts{};
        if (!count(plain, shots.capacity(), counts, vetting) ||
            !sound_options(plain.options, counts.capacity, &shots.store_, vetting) ||
            !vet_lists(plain, counts, vetting))
            return false;

        // A person may have listed as free what carries on the fresh run. It means the same.
        std::span<const u32> free = plain.free;
        for (; !free.empty() && free.front() + 1 == counts.used; free = free.subspan(1)) --counts.used, --counts.freed;

        Store<N>& store = Inside<Shots<N>>::reset(
            shots, counts, plain.options, [&](std::span<u32> generations, std::span<u32> stack) {
                std::copy(plain.generations.begin(), plain.generations.end(), generations.begin());
                std::copy(free.begin(), free.end(), stack.begin());
            });
        for (const auto& [index, shot, prev, motion, flight, keys] : plain.live) {
            store.fill(*index, shot, prev.value_or(shot.pos));
            for (const SavedKey key : keys) store.extras().remember(*index, loaded_key(key));
            if (motion) flight ? load_flight(store, *index, flight->with(*motion)) : set_motion(store, *index, *motion);
        }
        return true;
    }

private:
    static bool count(const Plain& plain, u32 present, SlotCounts& counts, Vetting& vetting) {
        if (!plain.capacity && present == 0) return vetting.because("it is missing") || vetting.in("capacity");
        const u32 capacity = plain.capacity.value_or(present);
        if (!vet_capacity(capacity, present, vetting)) return false;

        const auto fits = [&](std::size_t needed, std::string_view name) {
            return needed <= capacity || vetting.because(needed, " slots are more than the capacity of ", capacity) ||
                   vetting.in(name);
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

    static bool vet_lists(const Plain& plain, SlotCounts counts, Fault& fault) {
        Buffer<u64> marks(blocks_for(counts.used));
        Roll roll(marks.data(), counts.capacity, counts.used);
        const auto vet_shot = [&](const SavedShot<N>& saved) {
            const auto& [index, shot, prev, motion, flight, keys] = saved;
            if (!(index ? roll.call(*index, fault) : fault.because("it is missing"))) return fault.in("index");
            if (!sound_path(Path<N>{prev.value_or(shot.pos), shot.pos, shot.half}, fault) ||
                !sound_extras(shot, plain.options, fault))
                return fault.in("shot");
            if (!sound_keys(keys, shot.once, plain.options, fault)) return fault.in("keys");
            if (motion && !sound_motion(*motion, flight.has_value(), plain.options, fault)) return fault.in("motion");
            if (!flight) return true;
            return (motion ? sound_flight(flight->with(*motion), shot, fault) : fault.because("it needs a motion")) ||
                   fault.in("flight");
        };
        for (std::size_t i = 0; i < plain.free.size(); ++i)
            if (!roll.call(plain.free[i], fault)) return fault.at(i) || fault.in("free");
        for (std::size_t i = 0; i < plain.live.size(); ++i)
            if (!vet_shot(plain.live[i])) return fault.at(i) || fault.in("live");
        for (u32 slot = 0; slot < counts.used; ++slot)
            if (!roll.has(slot)) return fault.because("slot ", slot, " is missing: it is not live, free or fresh");
        return true;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
