// Random scenes, each with the flat list that it stands for.
#pragma once

#include "random.hpp"

#include <salvo/scene.hpp>

namespace test {

/// A target that may have any shape, about `1 / fraction` of the world across.
template <std::size_t N>
salvo::Target<N> any_shaped_target(World<N>& world, i32 size, i32 fraction) {
    using Target = salvo::Target<N>;
    Target target = world.targets(1, fraction)[0];
    const i32 reach = (size - 1) / fraction + 1;
    const salvo::Vec<N> at = target.box.min, a = world.vec(reach), b = world.vec(reach);
    Target shaped = target;
    switch (world.below(6)) {
    case 0: shaped = Target::capsule(at + a, at + b, 0); break;
    case 1: shaped = Target::turned_box(at, a, b); break;
    case 2:
        if constexpr (N == 2)
            if (const auto made = Target::polygon({at, at + a, at + b})) shaped = *made;
        break;
    default: break;
    }
    target.box = shaped.box;
    target.shape = shaped.shape;
    return target;
}

/// It keeps its own plain record of all that it has told the scene.
template <std::size_t N>
class RandomScene {
public:
    using Target = salvo::Target<N>;
    using Vec = salvo::Vec<N>;

    salvo::Scene<N> scene;

    RandomScene(World<N>& world, i32 size, u32 most_targets, i32 fraction)
        : size_(size), most_targets_(most_targets), fraction_(fraction) {
        if (!world.one_in(4)) fixed_ = targets(world);
        scene.set_fixed(fixed_);
        if (world.one_in(4)) return;

        std::size_t cells = 1;
        for (std::size_t k = 0; k < N; ++k) {
            count_[k] = 1 + static_cast<i32>(world.below(N == 2 ? 24 : 7));
            tile_size_[k] = 1 + static_cast<i32>(world.below(static_cast<u64>(size / 2 / count_[k]) + 1));
            origin_[k] = -static_cast<i32>(world.below(static_cast<u64>(size / 2) + 1));
            cells *= static_cast<std::size_t>(count_[k]);
        }
        while (kinds_.size() < cells) kinds_.push_back(any_kind(world));
        made_ = scene.set_tiles(origin_, tile_size_, count_, kinds_) && scene.set_kind(2, salvo::Role::body, 3) &&
                scene.set_kind(3, salvo::Role::sensor);
    }

    /// Whether the scene has taken all that it was told.
    bool is_sound() const { return made_; }

    void move_targets(World<N>& world) {
        moving_ = targets(world);
        scene.set_targets(moving_);
    }

    void change_tile(World<N>& world) {
        if (kinds_.empty()) return;
        const u32 number = world.below(kinds_.size());
        kinds_[number] = any_kind(world);
        made_ &= static_cast<bool>(scene.set_tile(cell(number), kinds_[number]));
    }

    void scroll(World<N>& world) {
        const Vec offset = world.vec(size_ / 4), moved = world.vec(size_ / fraction_);
        if (!scene.scroll(offset, moved)) return;
        offset_ = offset;
        moved_ = moved;
    }

    std::vector<Target> flat() const {
        std::vector<Target> all = fixed_;
        for (u32 number = 0; number < kinds_.size(); ++number) {
            Vec corner = origin_;
            for (std::size_t k = 0; k < N; ++k) corner[k] += cell(number)[k] * tile_size_[k];
            constexpr salvo::Role roles[] = {salvo::Role::body, salvo::Role::wall, salvo::Role::body,
                                             salvo::Role::sensor};
            constexpr u32 layers[] = {0, salvo::all_layers, 3, salvo::all_layers};
            all.push_back({.box = {corner, corner + tile_size_},
                           .layers = layers[kinds_[number]],
                           .role = roles[kinds_[number]]});
        }
        for (Target& target : all) {
            target.box = {target.box.min + offset_, target.box.max + offset_};
            target.moved += moved_;
        }
        all.insert(all.begin(), moving_.begin(), moving_.end());
        return all;
    }

    u32 listed() const { return static_cast<u32>(moving_.size() + fixed_.size()); }

    Vec cell(u32 number) const {
        Vec at;
        for (std::size_t k = 0; k < N; ++k) {
            at[k] = static_cast<i32>(number % static_cast<u32>(count_[k]));
            number /= static_cast<u32>(count_[k]);
        }
        return at;
    }

private:
    static std::uint8_t any_kind(World<N>& world) {
        return static_cast<std::uint8_t>(world.one_in(3) ? 1 + world.below(2) * world.below(3) : 0);
    }

    /// Now and then one is far larger than the rest, or a crowd stands far away.
    std::vector<Target> targets(World<N>& world) const {
        std::vector<Target> all(world.below(most_targets_ + 1));
        const Vec away = world.one_in(4) ? world.vec(INT32_MAX) : Vec{};
        for (Target& target : all) {
            target = any_shaped_target(world, size_, world.one_in(12) ? 2 : fraction_);
            if (world.one_in(3)) target.box = {target.box.min + away, target.box.max + away};
        }
        return all;
    }

    i32 size_;
    u32 most_targets_;
    i32 fraction_;
    bool made_ = true;
    std::vector<Target> moving_, fixed_;
    std::vector<std::uint8_t> kinds_;
    Vec origin_, tile_size_, count_, offset_, moved_;
};

}  // namespace test
