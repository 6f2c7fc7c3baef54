// What a material does to a shot that strikes it.
#pragma once

#include "../collide/scene/crossing.hpp"
#include "world_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct Materials {
    static bool valid(const MaterialRules& rules, Fault& fault) {
        if (rules.resistance.value_or(Fixed{}) < Fixed{}) return fault("it is negative").in("resistance");
        if (rules.glance < 0 || rules.glance > full_turn / 4)
            return fault("it is not from 0 to 90 degrees").in("glance");
        if (rules.glance_keep < Fixed{} || rules.glance_keep > Fixed{1})
            return fault("it is not from 0 to 1").in("glance_keep");
        if (rules.sheet < 0) return fault("it is negative").in("sheet");
        return true;
    }

    static Result<void> set(WorldState<N>& world, u8 number, const MaterialRules& rules) {
        if (Fault fault; !valid(rules, fault)) return Error{fault.text()};
        std::vector<KnownMaterial>& all = world.parts.materials;
        auto place =
            std::find_if(all.begin(), all.end(), [&](const KnownMaterial& one) { return one.number >= number; });
        if (place == all.end() || place->number != number) place = all.insert(place, {number});
        place->rules = rules;
        world.code.meet_material = meet;
        return {};
    }

    /// See WorldCode.
    static Answer<N> meet(const WorldState<N>& world, const SceneState<N>& scene, u32 index, const SweptShot<N>& shape,
                          StrikeEvent<N>& strike);

private:
    /// Fills in the strike's `exit`, `thickness` and `cost`.
    static void measure(const WorldState<N>& world, const SceneState<N>& scene, SweptShot<N> shape, u32 index,
                        Vec<N> moved, StrikeEvent<N>& strike) {
        // The target is where the tick leaves it.
        const Vec<N> carried = moved * (Fixed{1} - strike.time);
        shape.from = strike.pos + carried;
        const auto sheet_of = [&](u8 material) {
            const MaterialRules* const rules = world.parts.rules_of(material);
            return rules != nullptr ? rules->sheet : 0;
        };
        Crossing<N>& crossing = world.crossing_space.template as<Crossing<N>>();
        const Fine<N> way = heading_of(widened<i64, N>(strike.vel) - widened<i64, N>(moved));
        const std::optional<Vec<N>> exit = crossing.find(scene, shape, index, way, FunctionRef<i32(u8)>(&sheet_of));
        if (!exit) return;
        strike.exit = *exit - carried;
        strike.thickness = crossing.thickness([](u8 /*material*/) { return true; }).round();

        // Where materials overlap, the hardest counts. So each step up in resistance costs the thickness of all above
        // it.
        const auto resistance_of = [&](u8 material) {
            const MaterialRules* const rules = world.parts.rules_of(material);
            return rules != nullptr ? rules->resistance : std::nullopt;
        };
        Fixed cost;
        for (Fixed below;;) {
            std::optional<Fixed> next;
            bool can_cross = true;
            crossing.each_material([&](u8 material) {
                const std::optional<Fixed> own = resistance_of(material);
                can_cross &= own.has_value();
                if (own > below && (!next || own < next)) next = own;
            });
            if (!can_cross) return;
            if (!next) break;
            cost += (*next - below) * crossing.thickness([&](u8 material) { return resistance_of(material) > below; });
            below = *next;
        }
        strike.cost = cost.round();
    }
};

template <std::size_t N>
Answer<N> Materials<N>::meet(const WorldState<N>& world, const SceneState<N>& scene, u32 index,
                             const SweptShot<N>& shape, StrikeEvent<N>& strike) {
    const MaterialRules* const rules = world.parts.rules_of(strike.material);
    const u32 slot = strike.shot.index;
    if (rules == nullptr || strike.role == Role::sensor || index == scene.terrain_index()) return {};

    const PoolState<N>& pool = world.pool();
    const bool flies = pool.ids().contains(strike.shot) && !pool.columns().is_beam(slot);
    const Vec<N> moved = scene[index].moved;
    const Fine<N> normal = heading_of(raw(strike.normal));
    // A grenade meets the floor that it lies on in every tick.
    const Bouncer<N> bouncer(const_cast<PoolState<N>&>(pool));
    if (flies && !strike.gone && is_solid(strike.role) && bouncer.can_rest(slot) &&
        bouncer.against(slot, {normal, moved}).rests())
        return {};

    measure(world, scene, shape, index, moved, strike);
    if (!flies || strike.role == Role::shield) return {};

    const Fine<N> vel = plus(pool.fine_vel(slot), fine(moved), -1);
    const Fixed speed = length_of(vel), approach = -component(vel, normal);
    const Fixed sine = Fixed::from_raw(cos_sin(to_turn(rules->glance)).sin >> (unit_bits - 32));
    if (approach > Fixed{} && approach < speed * sine && pool.bounces(slot) == 0) {
        const Vec<N> away = whole(times(plus(vel, along(normal, approach.raw()), 2), rules->glance_keep));
        if (dot(widened<i64, N>(away), normal) > 0) return Answer<N>::redirect(away + moved);
    }
    if (!rules->resistance || !strike.cost || speed - Fixed{*strike.cost} < Fixed{1}) return {};
    return Answer<N>::redirect(whole(along(heading_of(vel), (speed - Fixed{*strike.cost}).raw())) + moved,
                               is_solid(strike.role) ? strike.exit : std::nullopt);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template struct Materials<2>;
SALVO_INSTANTIATE template struct Materials<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
