// The loop over a pool.
#pragma once

#include "pool_state.hpp"

#include <vector>  // for the iterator tags: <iterator> brings in streams

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds only a slot and asks the pool afresh at each move, so the body may change the pool.
template <std::size_t N>
class ShotIterator {
public:
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag;
    using value_type = LiveShot<N>;
    using reference = LiveShot<N>;
    using difference_type = std::ptrdiff_t;

    ShotIterator() = default;
    explicit ShotIterator(const PoolState<N>& pool) noexcept : pool_(&pool), slot_(pool.ids().live().first_from(0)) {}

    SALVO_INLINE LiveShot<N> operator*() const noexcept { return {pool_->ids().id(slot_), pool_->shot(slot_)}; }
    ShotIterator& operator++() noexcept {
        slot_ = pool_->ids().live().first_from(slot_ + 1);
        return *this;
    }
    ShotIterator operator++(int) noexcept {
        const ShotIterator before = *this;
        ++*this;
        return before;
    }
    friend bool operator==(const ShotIterator& a, const ShotIterator& b) noexcept { return a.slot_ == b.slot_; }

private:
    const PoolState<N>* pool_ = nullptr;
    u32 slot_ = SlotSet::none;
};

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class ShotIterator<2>;
SALVO_INSTANTIATE template class ShotIterator<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
