// A file of its own, so that a program that never calls it need not link the scenes.
#include "call.hpp"

#include <salvo/self_test.hpp>

namespace salvo::detail::c {
namespace {

Result<void> play_pinned_scenes() {
#ifdef SALVO_WITH_WORLDS
    return self_test();
#else
    // Those of `self_test`, but for the two that would bring in World.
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
#endif
}

}  // namespace
}  // namespace salvo::detail::c

salvo_status salvo_self_test() {
    using namespace salvo::detail::c;
    return run(__func__, [](Call& call) { call.accept(play_pinned_scenes(), SALVO_ERROR_INPUT); });
}
