// Gathers the events of a tick, and puts them in order.
#pragma once

#include "../../world/events.hpp"
#include "../core/sort.hpp"
#include "../step/pool_state.hpp"
#include "bodies.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The shot may have been freed, as long as its slot has not been taken again.
template <std::size_t N>
[[nodiscard]] ShotEvent<N> event_of(const PoolState<N>& pool, ShotId id, Vec<N> pos, Vec<N> vel) noexcept {
    const ShotColumns<N>& columns = pool.columns();
    const auto& given = columns.rare(id.index).given;
    return {id,  given.data, {given.owner.value_or(0)}, {given.pattern}, columns.tags[id.index], columns.age(id.index),
            pos, vel,        columns.values(id.index)};
}

/// For a live shot, where it now is.
template <std::size_t N>
[[nodiscard]] ShotEvent<N> event_of(const PoolState<N>& pool, u32 slot) noexcept {
    return event_of(pool, pool.ids().id(slot), pool.columns().pos(slot), pool.vel(slot));
}

template <std::size_t N>
[[nodiscard]] StrikeEvent<N> event_of(const ShotEvent<N>& shot, const Strike<N>& strike,
                                      const Bodies<N>& bodies) noexcept {
    StrikeEvent<N> event{shot};
    event.gone = strike.gone;
    event.time = strike.time;
    event.normal = strike.normal;
    const SceneState<N>& scene = bodies.targets();
    if (strike.target < most_lasting) {
        event.role = bodies.index().role(strike.target);
        event.body = bodies.id(strike.target);
        event.body_data = bodies.data(bodies.head_of(event.body));
        event.part = bodies.part(strike.target);
        event.material = bodies.material(strike.target);
        return event;
    }
    const TargetView<N> target = scene[strike.target];
    event.material = material_of(target);
    event.role = target.role;
    event.cell = scene.cell(strike.target);
    event.part = event.cell                       ? scene.tiles().kind_of(*event.cell)
                 : strike.target < scene.listed() ? strike.target - most_lasting
                                                  : UINT32_MAX;
    if (N == 3 && strike.target >= scene.first_triangle()) {
        const TrianglePlace place = scene.meshes()->place_of(strike.target - scene.first_triangle());
        event.mesh = place.mesh;
        event.part = place.index;
    }
    return event;
}

/// It holds no state.
template <std::size_t N>
class EventLog {
public:
    void reserve(u32 count) {
        for (Scratch<StrikeEvent<N>>* list : {&found_, &strikes_}) list->room(count);
        order_.room(count);
        scripted_.room(count);
        heard_.room(count);
        clashes_.room(count);
        endings.room(count);
        alarms.room(count);
    }

    void clear() noexcept {
        strikes_.clear();
        found_.clear();
        scripted_.clear();
        clashes_.clear();
        sent_signals.clear();
        entered.clear();
        exited.clear();
        endings.clear();
        alarms.clear();
        departed.clear();
    }

    /// Call it before the strike has changed the shot.
    void add(const PoolState<N>& pool, const StrikeEvent<N>& event, const Strike<N>& strike) {
        found_.push(event);
        if (!pool.columns().records[strike.shot.index].scripted) return;
        scripted_.push(strike);
        scripted_.all().back().target = static_cast<u32>(event.role);
    }

    /// Call it before the clash has changed the shots.
    void add(const PoolState<N>& pool, const ShotClash<N>& clash) {
        const auto side = [&](ShotId id, Vec<N> contact) { return event_of(pool, id, contact, pool.vel(id.index)); };
        clashes_.push({side(clash.shot, clash.contact), side(clash.other, clash.other_contact), clash.gone,
                       clash.other_gone, clash.time});
    }

    void add(const PoolState<N>& pool, const Ended<N>& ended) {
        endings.push(
            {event_of(pool, ended.id, ended.pos, ended.vel), ended.end == End::left ? Cause::left : Cause::expired});
    }

    /// Lists the strikes that are new in order of time, and adds the endings that they and the clashes have caused.
    void sort_strikes() {
        const std::size_t before = strikes_.size();
        sort(found_.all(), strikes_, [](const StrikeEvent<N>& strike) { return static_cast<u64>(strike.time.raw()); });
        found_.clear();
        const ClashEvent<N>* clash = clashes_.data();
        const auto end_clashed_before = [&](Fixed time) {
            for (; clash != clashes_.data() + clashes_.size() && clash->time < time; ++clash) {
                if (clash->gone) endings.push({clash->shot, Cause::clashed});
                if (clash->other_gone) endings.push({clash->other, Cause::clashed});
            }
        };
        for (const StrikeEvent<N>& strike : strikes_.all().subspan(before)) {
            end_clashed_before(strike.time);
            if (strike.gone) endings.push({static_cast<const ShotEvent<N>&>(strike), Cause::struck});
        }
        end_clashed_before(Fixed{2});
    }

    /// The strikes of scripted shots, as `HostedPlayer::hear` takes them.
    std::span<const Strike<N>> for_patterns() {
        heard_.clear();
        sort(scripted_.all(), heard_, [](const Strike<N>& strike) { return u64{strike.shot.index}; });
        return heard_.all();
    }

    [[nodiscard]] Events<N> events() const noexcept {
        return {.strikes = strikes_.all(),
                .clashes = clashes_.all(),
                .endings = endings.all(),
                .alarms = alarms.all(),
                .sent_signals = sent_signals.all(),
                .departed = departed.all(),
                .entered = entered.all(),
                .exited = exited.all()};
    }

    Scratch<EndEvent<N>> endings;
    Scratch<ShotEvent<N>> alarms;
    Scratch<SignalEvent<N>> sent_signals;
    Scratch<BodyId> departed;
    Scratch<RegionEvent<N>> entered, exited;

private:
    /// A stable sort, by a key of at most 2^32, that appends each item once.
    template <class T>
    void sort(std::span<T> items, Scratch<T>& out, auto key) {
        constexpr u32 index_bits = 31;
        u64* const order = order_.remake(items.size());
        for (std::size_t i = 0; i < items.size(); ++i) order[i] = key(items[i]) << index_bits | i;
        sort_long(order_.all());
        T* sorted = out.extend(items.size());
        for (const u64 entry : order_.all())
            *sorted++ = items[static_cast<std::size_t>(entry & first_bits(index_bits))];
    }

    Scratch<StrikeEvent<N>> found_, strikes_;
    Scratch<Strike<N>> scripted_, heard_;
    Scratch<ClashEvent<N>> clashes_;
    Scratch<u64> order_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
