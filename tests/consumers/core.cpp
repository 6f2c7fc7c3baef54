// What every consumer builds: it succeeds only if the pinned scenes give their published figures.
#ifdef SALVO_TEST_SINGLE
#include "salvo.hpp"
#else
#include <salvo/salvo.hpp>
#include <salvo/self_test.hpp>
#include <salvo/snapshot.hpp>
#endif

#include <cstdio>

int main() {
    salvo::Rng rng(1), copy;
    if (!salvo::restore(salvo::snapshot(rng), copy) || copy != rng) return 1;
    const salvo::Result<void> result = salvo::self_test();
    std::puts(result ? "the pinned scenes agree" : result.error().message.c_str());
    return result ? 0 : 1;
}
