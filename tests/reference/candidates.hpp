// The targets that one step meets, in the order in which they are offered, and what a strike on each reports.
#pragma once

#include "touch.hpp"

#include <vector>

namespace test::reference {

template <std::size_t N>
using Targets = std::vector<salvo::Target<N>>;

template <std::size_t N>
Targets<N> as_targets(const Targets<N>& targets) {
    return targets;
}

/// An empty box gets no layer, since a round shot could strike it as a core.
template <std::size_t N>
Targets<N> as_targets(const std::vector<salvo::Span<N>>& boxes) {
    Targets<N> targets;
    targets.reserve(boxes.size());
    for (const salvo::Span<N>& box : boxes) targets.push_back({.box = box, .layers = box.empty() ? 0 : UINT32_MAX});
    return targets;
}

/// What a `once` shot remembers: a target's key or, below zero so that it equals no key, its index.
template <std::size_t N>
i64 identity(const Targets<N>& targets, u32 index) {
    return targets[index].key ? i64{*targets[index].key} : -1 - i64{index};
}

/// What a strike adds to that memory. A graze of a key is kept apart, so that it does not spare a body with that key.
template <std::size_t N>
i64 memory_of(const Targets<N>& targets, u32 index) {
    const bool grazes_key = targets[index].role == salvo::Role::sensor && targets[index].key;
    return identity(targets, index) + (grazes_key ? i64{1} << 40 : 0);
}

template <std::size_t N>
struct Candidate {
    u32 target;
    Touch<N> touch;

    bool comes_before(const Candidate& other) const {
        return touch.time == other.touch.time ? target < other.target : touch.time < other.touch.time;
    }
};

/// A wall's corner takes the normal of the first wall whose surface is entered at the same instant.
template <std::size_t N>
void smooth_seams(std::vector<Candidate<N>>& all, const Targets<N>& targets) {
    const auto is_wall = [&](const Candidate<N>& one, Entry entry) {
        return is_solid(targets[one.target].role) && one.touch.entry == entry;
    };
    for (Candidate<N>& corner : all) {
        if (!is_wall(corner, Entry::corner)) continue;
        for (const Candidate<N>& face : all) {
            if (!is_wall(face, Entry::surface) || face.touch.time != corner.touch.time) continue;
            corner.touch.normal = face.touch.normal;
            break;
        }
    }
}

template <std::size_t N>
std::vector<Candidate<N>> candidates(const Path<N>& path, const Targets<N>& targets, salvo::Sweep sweep) {
    std::vector<Candidate<N>> all;
    u32 index = 0;
    for (const salvo::Target<N>& target : targets) {
        if (const auto met = touch(path, target, sweep)) all.push_back({index, *met});
        ++index;
    }
    std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.comes_before(b); });
    smooth_seams(all, targets);
    return all;
}

/// Fills in a strike's time, contact, velocity and normal.
template <std::size_t N>
void add_details(salvo::Strike<N>& strike, const Path<N>& path, const Touch<N>& met, salvo::Vec<N> vel) {
    strike.time = salvo::Fixed::from_raw(met.time.between(0, fixed_one));
    strike.vel = vel;
    for (std::size_t k = 0; k < N; ++k) {
        strike.contact[k] = static_cast<i32>(met.time.between(path.from[k], path.to[k]));
        strike.normal[k] = salvo::Fixed::from_raw(shift_half_away(met.normal[k], heading_bits - fixed_bits));
    }
}

/// Takes from `shot` what a strike on a body or a sensor costs, and says whether that ends it.
template <std::size_t N>
bool pay_for_strike(salvo::Shot<N>& shot, salvo::Role role) {
    if (role == salvo::Role::sensor) return false;
    if (shot.pierce == 0) return true;
    --shot.pierce;
    return false;
}

}  // namespace test::reference
