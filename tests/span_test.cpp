#include "support/test.hpp"

#include <salvo/span.hpp>

using namespace salvo;

TEST_CASE("A span holds its min and not its max") {
    constexpr Aabb box{{-2, 0}, {3, 1}};
    STATIC_REQUIRE(box.contains({-2, 0}));
    CHECK(box.contains({2, 0}));
    CHECK(!box.contains({3, 0}));
    CHECK(!box.contains({0, 1}));
    CHECK(!box.empty());
    CHECK(Aabb3{{0, 0, 4}, {9, 9, 4}}.empty());
    CHECK(Aabb{}.empty());
}

TEST_CASE("Spans overlap when they share a cell") {
    const Aabb3 box{{0, 0, 0}, {4, 4, 4}};
    CHECK(box.overlaps({{3, 3, 3}, {9, 9, 9}}));
    CHECK(!box.overlaps({{3, 3, 4}, {9, 9, 9}}));
    CHECK(!box.overlaps({{2, 2, 2}, {2, 3, 3}}));
    CHECK(!box.overlaps({{3, 3, 3}, {1, 1, 1}}));
}

TEST_CASE("around and grown saturate, and around is at least one unit wide") {
    CHECK(Aabb::around({5, 5}, {2, 0}) == Aabb{{3, 5}, {7, 6}});
    CHECK(Aabb::around({5, 5}, {-4, INT32_MIN}) == Aabb{{5, 5}, {6, 6}});
    CHECK(Aabb::around({5, -5}, {INT32_MAX, INT32_MAX}) ==
          Aabb{{6 + INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX - 5}});
    CHECK(Aabb{{0, 0}, {4, 4}}.grown({1, -1}) == Aabb{{-1, 1}, {5, 3}});
    CHECK(Aabb{{-4, -4}, {4, 4}}.grown(INT32_MAX) == Aabb{{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}});
    CHECK(Aabb{{0, 0}, {4, 4}}.grown(INT32_MIN).empty());
}
