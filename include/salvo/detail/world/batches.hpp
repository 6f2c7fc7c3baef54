// Sorts a pool's sprites and lasers by look. Within a look they keep the order in which the pool draws them.
#pragma once

#include "../../world/drawing.hpp"
#include "../core/sort.hpp"
#include "../draw/details.hpp"
#include "../draw/sprites.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class Batcher {
public:
    static void draw(const PoolState<N>& pool, const View<N>& view, Drawing<N>& out);

private:
    /// Looks below this are their own ranks, which spares a search for each shot.
    static constexpr u32 few_looks = 1024;

    explicit Batcher(Drawing<N>& out) : out_(out) {
        u32 most = 0;
        for (const Sprite<N>& sprite : out.sprites_.all()) most = greater(most, sprite.tag);
        out.looks_.clear();
        is_dense_ = most < few_looks;
        if (is_dense_) {
            for (u32 look = 0; look <= most; ++look) out.looks_.push(look);
            return;
        }
        for (const Sprite<N>& sprite : out.sprites_.all()) out.looks_.push(sprite.tag);
        u32* const first = out.looks_.data();
        sort_short(std::span(first, out.looks_.size()));
        out.looks_.end_at(std::unique(first, first + out.looks_.size()));
    }

    [[nodiscard]] std::size_t rank(u32 look) const noexcept {
        const u32* const first = out_.looks_.data();
        return is_dense_ ? look
                         : static_cast<std::size_t>(std::lower_bound(first, first + out_.looks_.size(), look) - first);
    }

    /// Gives the place of the first item of each rank, and then their number.
    u32* starts_of(const auto& items) {
        u32* const starts = out_.places_.remake_zeroed(out_.looks_.size() + 1);
        for (const auto& item : items) ++starts[rank(item.tag) + 1];
        for (std::size_t i = 0; i < out_.looks_.size(); ++i) starts[i + 1] += starts[i];
        return starts;
    }

    void sort_shots(const PoolState<N>& pool, const View<N>& view) {
        u32* const next = starts_of(out_.sprites_.all());
        DrawnShot<N>* const shots = out_.shots_.remake(out_.sprites_.size());
        const ShotColumns<N>& columns = pool.columns();
        const bool is_styled = columns.extras.may_be_styled();
        Style* const styles = out_.styles_.remake(is_styled ? out_.sprites_.size() : 0);
        out_.batches_.clear();
        for (std::size_t i = 0; i < out_.looks_.size(); ++i) {
            if (next[i] == next[i + 1]) continue;
            out_.batches_.push({out_.looks_[i], {shots + next[i], shots + next[i + 1]}});
            if (is_styled) out_.batches_.all().back().styles = {styles + next[i], styles + next[i + 1]};
        }

        const Sprite<N>* sprite = out_.sprites_.data();
        each_drawn(pool, [&](u32 slot) {
            const SpriteDetail<N> detail = detail_of(pool, slot, view);
            const bool laser = columns.is_laser(slot);
            const bool harmless = pool.harmless(slot) || columns.layers(slot) == 0 ||
                                  (columns.is_beam(slot) && columns.lasers[slot].warns());
            if (is_styled) styles[next[rank(sprite->tag)]] = style_of(columns, slot, view.alpha);
            shots[next[rank(sprite->tag)]++] = {sprite->pos, sprite->heading, detail.half, detail.radius, detail.length,
                                                detail.age,  harmless,        laser,       detail.id};
            ++sprite;
        });
    }

    void sort_lasers() {
        u32* const next = starts_of(out_.unsorted_lasers_.all());
        LaserSegment<N>* const lasers = out_.lasers_.remake(out_.unsorted_lasers_.size());
        for (Batch<N>& batch : out_.batches_.all())
            batch.lasers = {lasers + next[rank(batch.look)], lasers + next[rank(batch.look) + 1]};
        for (const LaserSegment<N>& segment : out_.unsorted_lasers_.all()) lasers[next[rank(segment.tag)]++] = segment;
    }

    Drawing<N>& out_;
    bool is_dense_;
};

template <std::size_t N>
void Batcher<N>::draw(const PoolState<N>& pool, const View<N>& view, Drawing<N>& out) {
    out.sprites_.remake(pool.ids().size());
    write_sprites(pool, view, out.sprites_.all());
    write_lasers(pool, view, out.unsorted_lasers_.remake(count_segments(pool.columns().lasers)));
    Batcher batcher(out);
    batcher.sort_shots(pool, view);
    batcher.sort_lasers();
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class Batcher<2>;
SALVO_INSTANTIATE template class Batcher<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
