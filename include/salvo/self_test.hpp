// Says whether this build gives the published bits, on a compiler or a console that salvo has never been tried on.
#pragma once

#include "detail/self_test/gunnery.hpp"
#include "detail/self_test/play.hpp"
#include "detail/self_test/siege.hpp"
#include "detail/self_test/skirmish.hpp"
#include "detail/self_test/weapons.hpp"
#include "detail/self_test/world.hpp"
#include "detail/text/fault.hpp"
#include "result.hpp"

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {

/// What a scene comes to after 300 ticks.
struct Figures {
    u32 shots = 0;
    u64 hash = 0, events = 0;

    friend constexpr bool operator==(const Figures&, const Figures&) = default;
};

template <class Scene>
[[nodiscard]] Figures figures_of() {
    Scene scene;
    for (int tick = 0; tick < 300; ++tick) scene.tick();
    Figures figures;
    if constexpr (requires { scene.world; })
        figures = {scene.world.size(), checksum(scene.world)};
    else
        figures = {scene.shots.size(), scene_hash(scene.shots)};
    if constexpr (requires { scene.events; }) figures.events = scene.events;
    return figures;
}

struct PinnedScene {
    const char* name;
    Figures (*play)();
    Figures published;
};

inline Result<void> replay(std::span<const PinnedScene> scenes) {
    const auto text = [](Figures f) { return words(f.shots, " shots, hash ", f.hash, ", events ", f.events); };
    for (const PinnedScene& scene : scenes)
        if (const Figures got = scene.play(); got != scene.published)
            return Error{words("the ", scene.name, " scene gives ", text(got), " with ", simd_name(),
                               ", and should give ", text(scene.published))};
    return {};
}

/// All but the scenes that would bring in World. The first two never change, and the others only with a correction that
/// the changelog lists.
template <class = void>
Result<void> test_parts() {
    const PinnedScene scenes[] = {
        {"flat", figures_of<GunneryScene<2>>, {1620, 6559739396303870446U}},
        {"deep", figures_of<GunneryScene<3>>, {592, 8229261719678727378U}},
        {"flat play", figures_of<PlayScene<2>>, {377, 3337749618387647856U, 1463607114728525589U}},
        {"deep play", figures_of<PlayScene<3>>, {442, 17043371279886777795U, 4860879185003900262U}},
        {"flat world", figures_of<WorldScene<2>>, {46, 4309359400020608325U, 8010640718279424207U}},
        {"deep world", figures_of<WorldScene<3>>, {83, 7979108241765165460U, 13232906384124074292U}},
        {"flat weapons", figures_of<WeaponScene<2>>, {39, 8531515314803930941U, 18288974207749470461U}},
        {"deep weapons", figures_of<WeaponScene<3>>, {40, 16397979168944939074U, 4507208625855174636U}},
    };
    return replay(scenes);
}

}  // namespace detail

/// Plays eleven pinned scenes, which between them use emitters, motion, collisions, tiles, meshes, lasers, weapons,
/// followers and worlds in 2D and 3D. The error names the first that differs from its published figures. It allocates,
/// and touches no state of the game's.
template <class = void>  // a template, so that only a file that calls it compiles the scenes
Result<void> self_test() {
    using detail::figures_of, detail::SiegeScene;
    if (Result<void> parts = detail::test_parts(); !parts) return parts;
    const detail::PinnedScene scenes[] = {
        {"flat siege", figures_of<SiegeScene<2>>, {60, 1629451565291883451U, 13198434348001137265U}},
        {"deep siege", figures_of<SiegeScene<3>>, {64, 12092909123632164139U, 8959117082430747791U}},
        {"skirmish", figures_of<detail::SkirmishScene<3>>, {54, 16955735841790053850U, 4463038345546981669U}},
    };
    return detail::replay(scenes);
}

}  // namespace SALVO_ABI
}  // namespace salvo
