// Writes a save into a pool.
#pragma once

#include "pool_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class PoolLoader {
public:
    explicit PoolLoader(PoolState<N>& pool) noexcept : pool_(pool), columns_(pool.columns_) {}

    /// Drops every shot and takes on saved ids; see `IdPool::assign`. Each live shot is then a straight one, whose row
    /// is its slot. The caller must write it with `put`, or else straight into the columns at tick 0, with a wake time
    /// that allows for everything but the bounds.
    ShotColumns<N>& reset(IdCounts counts, auto write_ids) noexcept {
        pool_.ids_.assign(counts, write_ids);
        pool_.known_ = 0;
        ++pool_.edits_;
        pool_.changes_.mark_first(0);
        pool_.open_slots();
        for (ShotTable<N>& table : columns_.tables) table.clear();
        columns_.table(MotionKind::straight).take_all(pool_.ids_.live());
        for (u32 slot = 0; pool_.options_.motion && slot < counts.used; ++slot)
            columns_.set_place(slot, MotionKind::straight, slot);
        columns_.extras.clear();
        columns_.lasers.clear();
        columns_.struck.clear();
        columns_.slow.clear();
        columns_.now = 0;
        columns_.may_be_off_course = true;
        pool_.news_.clear();
        pool_.news_.may_be_scripted = false;
        pool_.news_.may_be_paced = true;
        if (pool_.options_.ages) columns_.births.zero(0, pool_.known_);
        pool_.motions_.clear();
        return columns_;
    }

    /// Writes a saved shot that came from `prev`, with no motion, keys or history yet.
    void put(u32 slot, const Shot<N>& shot, Vec<N> prev) noexcept { columns_.write(slot, shot, prev); }

    /// Gives a saved shot, whose plain fields are in place, the others of `shot`.
    void put_extras(u32 slot, Shot<N>& shot) noexcept {
        shot.pos = columns_.pos(slot);
        shot.half = columns_.half(slot);
        columns_.write_extra(slot, shot);
        if (const Extra<N>& extra = columns_.extras[slot]; extra.armed || extra.laser || extra.rare) pool_.wake(slot);
    }

    void put_age(u32 slot, u32 age) noexcept {
        if (pool_.options_.ages) columns_.births[slot] = columns_.now - age;
    }

    /// Gives a saved shot, which has its keys, its history.
    void put_history(u32 slot, const History<N>& history) noexcept {
        put_age(slot, history.age);
        if (columns_.is_laser(slot)) {
            columns_.lasers.load(slot, history.beam_steps, history.lap, history.points);
            columns_.measure(slot, columns_.pos(slot));
        }
        for (std::size_t i = 0; i < history.waits.size(); ++i) columns_.struck.set_wait(slot, i, history.waits[i]);
        for (const Values& values : history.values) pool_.set_marking(slot, values);
        for (const Styling& styling : history.styling) pool_.set_marking(slot, styling);
        if (history.scripted) pool_.set_scripted(slot, true);
        if (history.progress == Progress{}) return;
        columns_.make_rare(slot).progress = history.progress;
        pool_.wake(slot);
    }

    /// An empty set of the pool's capacity, so that checking a save allocates nothing. It is not state.
    [[nodiscard]] SlotSet& spare_set() noexcept {
        pool_.spare_set_.clear();
        return pool_.spare_set_;
    }

private:
    PoolState<N>& pool_;
    ShotColumns<N>& columns_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
