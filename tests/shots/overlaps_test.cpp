#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/overlaps.hpp>

#include <algorithm>
#include <array>

namespace {

using namespace salvo;

template <std::size_t N>
std::size_t compare_with_all_pairs(Overlaps<N>& overlaps, const std::vector<Span<N>>& a,
                                   const std::vector<Span<N>>& b) {
    std::vector<Hit> expected;
    for (u32 i = 0; i < a.size(); ++i)
        for (u32 j = 0; j < b.size(); ++j)
            if (a[i].overlaps(b[j])) expected.push_back({i, j});
    const auto hits = overlaps.find(a, b);
    REQUIRE(std::equal(hits.begin(), hits.end(), expected.begin(), expected.end()));
    return hits.size();
}

template <std::size_t N>
std::size_t random_lists() {
    Overlaps<N> overlaps;
    std::size_t hits = 0;
    for (u64 seed = 0; seed < 48; ++seed) {
        CAPTURE(seed);
        test::World<N> world(seed, seed % 3 == 0 ? 40 : seed % 3 == 1 ? 100'000 : INT32_MAX, seed % 2 == 0);
        constexpr u32 most[] = {3, 30, 600, 1500};
        const i32 fraction = N == 2 ? 20 : 8;
        const auto a = world.boxes(world.below(most[seed % 4]), fraction);
        hits += compare_with_all_pairs(overlaps, a, world.boxes(world.below(most[seed / 4 % 4]), fraction));
    }
    return hits;
}

}  // namespace

TEST_CASE("Overlaps finds each overlapping pair once, in order") {
    CHECK(random_lists<2>() > 1000);
    CHECK(random_lists<3>() > 1000);
}

TEST_CASE("Overlaps copes with bunches, twins, slivers and mixed sizes") {
    Overlaps<2> overlaps;
    test::World<2> world(5, 2000, false);
    auto a = world.boxes(900, 50), b = world.boxes(1200, 50);

    SECTION("two bunches far apart") {
        for (auto* list : {&a, &b})
            for (std::size_t i = 0; i < list->size(); i += 2)
                (*list)[i] = {(*list)[i].min + Vec<2>{1 << 30, 1 << 30}, (*list)[i].max + Vec<2>{1 << 30, 1 << 30}};
    }
    SECTION("thousands of each") {
        a = world.boxes(3000, 200);
        b = world.boxes(2500, 200);
    }
    SECTION("all the same box") { b.assign(1500, Aabb{{0, 0}, {100, 100}}); }
    SECTION("slivers both ways") {
        for (std::size_t i = 0; i < b.size(); ++i) {
            b[i].min[i % 2] = INT32_MIN;
            b[i].max[i % 2] = INT32_MAX;
        }
    }
    SECTION("every size at once") {
        for (std::size_t i = 0; i < b.size(); i += 7) b[i] = b[i].grown(1 << (i % 31));
    }
    CHECK(compare_with_all_pairs(overlaps, a, b) > 0);
    CHECK(compare_with_all_pairs(overlaps, b, a) > 0);
    b.resize(500);  // few enough for strips alone
    CHECK(compare_with_all_pairs(overlaps, a, b) > 0);
}

TEST_CASE("Boxes that only touch, or are empty, do not overlap") {
    const std::array<Aabb, 1> a{{{{0, 0}, {10, 10}}}};
    const std::vector<Aabb> b{{{10, 0}, {20, 10}}, {{5, 5}, {5, 9}}, {{8, 8}, {2, 2}}, {{9, 9}, {30, 30}}};
    Overlaps<2> overlaps;
    const auto hits = overlaps.find(a, b);
    REQUIRE(hits.size() == 1);
    CHECK(hits[0] == Hit{0, 3});
}
