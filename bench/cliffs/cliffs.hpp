// What the rows of `cliffs` share.
#pragma once

#include <salvo/salvo.hpp>

#include <algorithm>
#include <ctime>
#include <vector>

namespace cliffs {

using namespace salvo;

struct Row {
    const char* name;
    double (*seconds)(bool hard);
    double most;  ///< times the easy case that the hard one may cost
};

std::vector<Row> pool_rows();
std::vector<Row> scene_rows();
std::vector<Row> pattern_rows();
std::vector<Row> server_rows();

inline constexpr i32 px = 256, world = 8192 * px;
inline constexpr Aabb everywhere{{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
inline Rng rng(1);

inline Vec<2> within(i32 low, i32 high) { return {rng.range(low, high), rng.range(low, high)}; }
inline Shot<2> shot_in(i32 side) {
    return {.pos = within(0, side), .vel = within(-4 * px, 4 * px), .half = {3 * px, 3 * px}};
}
inline Target<2> target_in(i32 side) { return {Aabb::around(within(0, side), {12 * px, 12 * px})}; }

double seconds_of(auto work) {
    const std::clock_t began = std::clock();
    work();
    return double(std::clock() - began) / CLOCKS_PER_SEC;
}

/// The quickest of seven runs of `work`, or of one if it is slow. `prepare` is off the clock.
double least_seconds(auto prepare, auto work) {
    double least = 1e9;
    for (int run = 0; run < 7 && (run == 0 || least < 0.3); ++run) {
        prepare();
        least = std::min(least, seconds_of(work));
    }
    return std::max(least, 1e-6);
}

}  // namespace cliffs
