// The memory that a full 2D pool touches, as the growth of the process's resident pages. Linux with glibc only.
#include "baseline/plain_pool.hpp"
#include "support/scene.hpp"

#ifdef __GLIBC__

#include <fstream>

#include <malloc.h>
#include <sys/prctl.h>

namespace bench {
namespace {

constexpr u32 slots = 1'000'000;

double resident_bytes() {
    malloc_trim(0);  // or pages that were freed earlier would be used again unseen
    std::ifstream totals("/proc/self/smaps_rollup");
    for (std::string word; totals >> word && word != "Anonymous:";) {
    }
    double kibibytes = 0;
    totals >> kibibytes;
    return kibibytes * 1024;
}

/// With `all_end`, every shot then leaves in one step, which also fills the list of events and the free list.
template <class Pool, bool all_end>
void fill(benchmark::State& state) {
    constexpr i32 reach = 1 << 20;
    Rng rng(1);
    const std::vector<Aabb> targets{random_target<2>(rng, reach)};

    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);  // one touch would count as two megabytes
    for ([[maybe_unused]] auto round : state) {
        const double before = resident_bytes();
        Pool pool(slots);
        while (pool.size() < slots) pool.spawn(random_shot<2>(rng, reach));
        timed(state, [&] { return pool.step({{-reach, -reach}, {reach, reach}}); });
        pool.collide(targets);
        if (all_end) pool.step({{2 * reach, 2 * reach}, {3 * reach, 3 * reach}});
        benchmark::DoNotOptimize(pool);
        state.counters["bytes"] = (resident_bytes() - before) / slots;
    }
    prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0);
}

template <bool all_end>
void against_plain(const std::string& work) {
    add({work, slots}, "salvo", fill<Shots<2>, all_end>);
    add({work, slots}, "plain", fill<baseline::PlainPool<2>, all_end>);
}

const Rows rows([] {
    against_plain<false>("memory a slot, full");
    against_plain<true>("memory a slot, all ending");
});

}  // namespace
}  // namespace bench

#endif
