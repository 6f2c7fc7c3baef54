// The candidates of a collide in which shapes, layers, roles or keys have a say, in the order in which they are
// offered.
#pragma once

#include "../broad/broad_phase.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct Contact : Met<N> {
    ShotId shot;
    Role role;
    Key key;
    Body<N> body;
};

template <std::size_t N>
class Contacts {
public:
    /// Tests pairs of a slot and a target, in which each slot's are together.
    template <class Shape>
    std::span<const Contact<N>> list(const Store<N>& store, std::span<const Hit> pairs, std::span<const Shape> targets,
                                     std::optional<Sweep> sweep) {
        list_.clear();
        bool walls = false;
        for (std::size_t i = 0; i < pairs.size();) {
            const u32 slot = pairs[i].a;
            store.fetch(pairs[lesser(i + 4, pairs.size() - 1)].a);
            const bool harmless = store.harmless(slot);
            const Body<N> body = body_of(store, slot);
            const std::size_t first = list_.size();
            for (; i < pairs.size() && pairs[i].a == slot; ++i) {
                const Target<N>& target = as_target(targets[pairs[i].b]);
                const std::optional<Touch<N>> met = harmless ? std::nullopt : touch(body, target, sweep);
                if (!met) continue;
                list_.push(
                    {{pairs[i].b, *met}, store.roster().id(slot), target.role, key_of(target.key, pairs[i].b), body});
                walls |= target.role == Role::wall;
            }
            if (list_.size() - first > 1) order(list_.all().subspan(first));
        }

        // A bounce looks at the walls after a callback, which may have changed the game's list.
        if constexpr (std::is_same_v<Shape, Target<N>>)
            if (walls && store.options().motion)
                std::copy(targets.begin(), targets.end(), targets_.remake(targets.size()));
        return list_.all();
    }

    /// The targets of the last list, if a shot may bounce off one.
    [[nodiscard]] std::span<const Target<N>> targets() const noexcept { return targets_.all(); }

private:
    /// Sorts one shot's. Where it meets one wall's corner and another's face at once, the corner is only a seam
    /// between two tiles, and takes the normal of the face.
    static void order(std::span<Contact<N>> run) {
        std::sort(run.begin(), run.end());
        for (std::size_t first = 0, last = 0; first < run.size(); first = last) {
            const Touch<N>* face = nullptr;
            for (; last < run.size() && !(run[first].touch.time < run[last].touch.time); ++last) {
                const Touch<N>& met = run[last].touch;
                if (face == nullptr && run[last].role == Role::wall && met.on_face()) face = &met;
            }
            for (Contact<N>& contact : run.subspan(first, last - first))
                if (face != nullptr && contact.role == Role::wall && contact.touch.corner)
                    contact.touch.normal = face->normal;
        }
    }

    Scratch<Contact<N>> list_;
    Scratch<Target<N>> targets_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
