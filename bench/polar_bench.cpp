// `sim::polar` against libm's sin and cos.
#include "support/bench.hpp"

#include <cmath>
#include <numbers>
#include <vector>

namespace bench {
namespace {

constexpr u32 calls = 10'000;

Vec<2> libm_polar(Angle angle, i32 length) {
    const double radians = angle * (2 * std::numbers::pi / full_turn);
    return {static_cast<i32>(std::lrint(length * std::cos(radians))),
            static_cast<i32>(std::lrint(length * std::sin(radians)))};
}

void convert(benchmark::State& state, auto polar) {
    Rng rng(1);
    std::vector<std::pair<Angle, i32>> inputs(calls);
    for (auto& [angle, length] : inputs) {
        angle = rng.range(-full_turn, full_turn);
        length =
            2 * rng.range(500, 1'000);  // even, so that no result is an exact half, which libm may round either way
    }
    std::vector<Vec<2>> results(calls);
    for ([[maybe_unused]] auto round : state) {
        timed(state, [&] {
            for (u32 i = 0; i < calls; ++i) results[i] = polar(inputs[i].first, inputs[i].second);
            return results.data();
        });
    }
    Digest digest;
    for (const Vec<2> result : results) digest.add(result);
    digest.publish(state);
}

const Rows rows([] {
    const Row row{"sim::polar", calls, 100};
    add(row, "salvo", [](benchmark::State& state) { convert(state, [](Angle a, i32 r) { return sim::polar(a, r); }); });
    add(row, "libm", [](benchmark::State& state) { convert(state, [](Angle a, i32 r) { return libm_polar(a, r); }); });
});

}  // namespace
}  // namespace bench
