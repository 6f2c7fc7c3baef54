// Offers candidates to the game, and spends the shots that strike.
#pragma once

#include "candidates.hpp"

namespace salvo::inline v1::detail {

template <std::size_t N, class Accept>
std::span<const Strike<N>> strike(Store<N>& store, std::span<const Candidate> candidates, Accept& accept,
                                  Scratch<Strike<N>>& strikes) {
    strikes.clear();
    Strike<N>* out = strikes.room(candidates.size());
    for (const Candidate& candidate : candidates) {
        const ShotId id = candidate.shot;
        // Asked twice, since `accept` may remove the very shot that it is offered.
        if (!store.slots().contains(id) || !accept(ShotId{id}, u32{candidate.target}) || !store.slots().contains(id))
            continue;
        Record<N>& record = store.record(id.index);
        *out++ = {id, candidate.target, record.pierce == 0, store.pos(id.index), record.tag};
        if (record.pierce == 0)
            store.slots().release(id.index);
        else
            --record.pierce;
    }
    strikes.end_at(out);
    return strikes.all();
}

/// Raises a flag for as long as it lives, also if a callback throws.
class Raised {
public:
    explicit Raised(bool& flag) noexcept : flag_(flag) { flag_ = true; }
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;
    ~Raised() { flag_ = false; }

private:
    bool& flag_;
};

}  // namespace salvo::inline v1::detail
