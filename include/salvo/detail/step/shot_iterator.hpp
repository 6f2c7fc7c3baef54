// The loop over a pool.
#pragma once

#include "pool_state.hpp"

#include <vector>  // for the iterator tags: <iterator> brings in streams

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds only a slot number and asks the pool afresh at each move, so the loop's body may change the pool.
template <std::size_t N>
class ShotIterator {
public:
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag;
    using value_type = LiveShot<N>;
    using reference = LiveShot<N>;
    using difference_type = std::ptrdiff_t;

    ShotIterator() = default;
    explicit ShotIterator(const Store<N>& store) noexcept : store_(&store), slot_(store.roster().live_from(0)) {}

    SALVO_INLINE LiveShot<N> operator*() const noexcept { return {store_->roster().id(slot_), store_->read(slot_)}; }
    ShotIterator& operator++() noexcept {
        slot_ = store_->roster().live_from(slot_ + 1);
        return *this;
    }
    ShotIterator operator++(int) noexcept {
        const ShotIterator before = *this;
        ++*this;
        return before;
    }
    friend bool operator==(const ShotIterator& a, const ShotIterator& b) noexcept { return a.slot_ == b.slot_; }

private:
    const Store<N>* store_ = nullptr;
    u32 slot_ = Slots::none;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
