// A scene's own copy of a list of targets, with an index of their reaches.
#pragma once

#include "../broad/box_index.hpp"
#include "../narrow/shapes.hpp"

#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Working memory for what a BoxIndex needs of a list of targets.
template <std::size_t N>
struct Reaches {
    Scratch<Span<N>> boxes;

    /// It also calls `visit(index, target)` for each, while that is in cache.
    template <class Visit>
    SALVO_INLINE void measure(std::span<const Target<N>> targets, Visit visit) {
        Span<N>* const box = boxes.remake(targets.size());
        u32* const layers = layers_.remake(targets.size());
        u32 common = all_layers;
        for (u32 i = 0; i < targets.size(); ++i) {
            const Target<N>& target = targets[i];
            visit(i, target);
            box[i] = reach_of(view_of(target));
            common &= layers[i] = target.layers;
        }
        layered_ = common != all_layers;
    }

    /// Null if every target is on every layer.
    [[nodiscard]] const u32* layers_if_any() const noexcept { return layered_ ? layers_.data() : nullptr; }

private:
    Scratch<u32> layers_;
    bool layered_ = false;
};

template <std::size_t N>
class TargetIndex : public BoxIndex<N> {
public:
    void assign(std::span<const Target<N>> targets);

    [[nodiscard]] u32 size() const noexcept { return static_cast<u32>(stored_.size()); }
    [[nodiscard]] bool has_solids() const noexcept { return has_solids_; }

    [[nodiscard]] SALVO_INLINE TargetView<N> operator[](u32 index) const noexcept {
        const Stored& one = stored_[index];
        return {one.box,
                one.radius,
                one.moved,
                one.layers,
                one.key,
                one.role,
                one.shape == no_shape ? nullptr : &shapes_[one.shape]};
    }

private:
    static constexpr u32 no_shape = UINT32_MAX;

    struct Stored {
        Span<N> box;
        i32 radius;
        Vec<N> moved;
        u32 layers;
        std::optional<u32> key;
        Role role;
        u32 shape;
    };

    std::vector<Stored> stored_;
    std::vector<TargetShape<N>> shapes_;
    Reaches<N> reaches_;
    bool has_solids_ = false;
};

template <std::size_t N>
void TargetIndex<N>::assign(std::span<const Target<N>> targets) {
    stored_.resize(targets.size());
    shapes_.clear();
    u32 roles = 0;
    reaches_.measure(targets, [this, &roles, stored = stored_.data()](u32 i, const Target<N>& target) {
        roles |= static_cast<u32>(target.role);
        stored[i] = {target.box, target.radius, target.moved, target.layers, target.key, target.role, no_shape};
        if (!target.shape) [[likely]]
            return;
        stored[i].shape = static_cast<u32>(shapes_.size());
        shapes_.push_back(*target.shape);
    });
    static_assert(is_solid(Role{1}) && !is_solid(Role{2}) && is_solid(Role{3}));
    has_solids_ = (roles & 1) != 0;
    BoxIndex<N>::assign(reaches_.boxes.all(), reaches_.layers_if_any());
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class TargetIndex<2>;
SALVO_INSTANTIATE template class TargetIndex<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
