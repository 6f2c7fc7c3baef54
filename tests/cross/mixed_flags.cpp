// Built twice into one program: as `with_flags`, for a newer CPU, and as `without_flags`, which is all that is called.
#include <salvo/self_test.hpp>
#include <salvo/snapshot.hpp>

bool SALVO_TEST_FUNCTION() {  // NOLINT(readability-identifier-naming)
    salvo::detail::PlayScene<2> scene;
    for (int tick = 0; tick < 50; ++tick) scene.tick();
    salvo::Shots<2> copy(0);
    return salvo::self_test() && salvo::restore(salvo::snapshot(scene.shots), copy) && copy == scene.shots;
}

#ifndef __AVX2__
int main() { return without_flags() ? 0 : 1; }
#endif
