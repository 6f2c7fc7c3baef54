#include "support/test.hpp"

#include "support/draws.hpp"

#include <salvo/member.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <vector>

using namespace salvo;

namespace {

template <class Members>
concept Followable = requires(Members& members) { follow(members, Vec<2>{}); };

i32 scaled_by_remainder(i32 leader, i32 offset, i32 num, i32 den) {
    const i64 product = i64{offset} * num;
    i64 share = den == 0 ? offset : product / den;
    if (den != 0 && 2 * std::abs(product % den) >= std::abs(i64{den})) share += (product < 0) == (den < 0) ? 1 : -1;
    return static_cast<i32>(std::clamp<i64>(leader + share, INT32_MIN, INT32_MAX));
}

}  // namespace

static_assert(std::is_trivially_copyable_v<Member<3>> && std::is_aggregate_v<Member<3>>);
static_assert(Member<2>{.offset = {3, 4}}.step({10, 10}) == Vec<2>{13, 14});
static_assert(Followable<std::vector<Member<2>>>);
static_assert(!Followable<const std::vector<Member<2>>> && !Followable<std::vector<Member<3>>>);

TEST_CASE("a member snaps to its slot, or closes on it by its limit", "[member]") {
    Member<2> loose{.offset = {30, 0}}, held{.offset = {30, 0}, .limit = 20}, stuck{.offset = {30, 0}, .limit = 0};
    const Vec<2> leader{0, 40};
    CHECK(loose.step(leader) == Vec<2>{30, 40});
    CHECK(stuck.step(leader) == Vec<2>{0, 0});
    CHECK(held.step(leader) == Vec<2>{12, 16});
    CHECK(held.step(leader) == Vec<2>{24, 32});
    CHECK(held.step(leader) == Vec<2>{30, 40});
    CHECK(held.pos == held.slot(leader));
}

TEST_CASE("a scaled slot rounds halves away from the leader", "[member]") {
    const Member<2> member{.offset = {3, -3}};
    CHECK(member.slot_scaled({100, 100}, 1, 2) == Vec<2>{102, 98});
    CHECK(member.slot_scaled({100, 100}, 1, -2) == Vec<2>{98, 102});
    CHECK(member.slot_scaled({100, 100}, 5, 0) == Vec<2>{103, 97});
}

TEST_CASE("a slot saturates once, at the end", "[member]") {
    const Member<2> member{.offset = {INT32_MAX, INT32_MIN}};
    CHECK(member.slot({1, -1}) == Vec<2>{INT32_MAX, INT32_MIN});
    CHECK(member.slot_scaled({INT32_MIN, INT32_MAX}, 2, 1) == Vec<2>{INT32_MAX - 1, INT32_MIN});
    CHECK(member.slot_scaled({0, -5}, INT32_MIN, -1) == Vec<2>{INT32_MAX, INT32_MIN});
    CHECK(member.slot_scaled({0, -5}, -1, 1) == Vec<2>{-INT32_MAX, INT32_MAX - 4});
}

TEST_CASE("follow steps every member of any range", "[member]") {
    const Member<2> wing{.offset = {-10, 0}}, tail{.offset = {0, -10}, .limit = 3};
    std::vector list{wing, tail};
    std::array fixed{wing, tail};
    Member<2> raw[] = {wing, tail};

    follow(list, {0, 20});
    follow_scaled(raw, {0, 20}, 3, 2);
    follow(std::span(fixed).first(1), {0, 20});

    CHECK(list[0].pos == Vec<2>{-10, 20});
    CHECK(list[1].pos == Vec<2>{0, 3});
    CHECK(raw[0].pos == Vec<2>{-15, 20});
    CHECK(raw[1].pos == Vec<2>{0, 3});
    CHECK(fixed[0] == list[0]);
    CHECK(fixed[1] == tail);
}

TEST_CASE("a formation turns with its facing", "[member]") {
    std::array<Member<2>, 2> wing{{{.offset = {-10, 5}}, {.offset = {100, 0}, .limit = 7}}};
    follow(wing, {0, 0}, 90_deg);
    CHECK(wing[0].pos == Vec<2>{-5, -10});
    CHECK(wing[1].pos == Vec<2>{0, 7});
    follow_scaled(wing, {100, 100}, 3, 1, Vec<2>{3, 4});
    CHECK(wing[0].pos == Vec<2>{70, 85});
    CHECK(Member<2>{.offset = {301, 0}}.slot({-1'000, 0}, 60_deg) == Vec<2>{-849, 261});

    std::array<Member<3>, 1> escort{{{.offset = {1, 2, 3}}}};
    follow(escort, {}, Vec<3>{0, 9, 0});
    CHECK(escort[0].pos == Vec<3>{-2, 1, 3});
    CHECK(escort[0].slot({}, 90_deg) == Vec<3>{-2, 1, 3});
    CHECK(escort[0].slot({}, {{1, 0, 0}, {0, 0, -1}}) == Vec<3>{1, -2, -3});
    CHECK(escort[0].slot({}, {{1, 0, 0}, {0, 1, 0}}) == Vec<3>{1, 3, -2});
}

TEST_CASE("every way to face along +x is no turn at all", "[member]") {
    CHECK(Facing<2>(-full_turn) == Facing<2>{});
    CHECK(Facing<2>(Vec<2>{}) == Facing<2>{});
    CHECK(Facing<3>({7, 0, 0}, {5, 0, 2}) == Facing<3>{});
    CHECK(Facing<2>(Vec<2>{INT32_MAX, 1}) != Facing<2>{});
}

TEMPLATE_TEST_CASE_SIG("members are exact on inputs of every size", "[member]", ((std::size_t N), N), 2, 3) {
    Rng rng(N);
    for (int i = 0; i < 5'000; ++i) {
        Member<N> member{.pos = test::any_vec<N>(rng), .offset = test::any_vec<N>(rng)};
        if (i % 2 == 0) member.limit = test::any_int(rng);
        const Vec<N> leader = test::any_vec<N>(rng);
        const i32 num = test::any_int(rng), den = test::any_int(rng);
        CAPTURE(member.pos, member.offset, leader, num, den);

        Vec<N> slot;
        for (std::size_t k = 0; k < N; ++k) slot[k] = scaled_by_remainder(leader[k], member.offset[k], num, den);
        const Vec<N> next = member.limit ? toward(member.pos, slot, *member.limit) : slot;
        REQUIRE(member.slot_scaled(leader, num, den) == slot);
        REQUIRE(member.step_scaled(leader, num, den) == next);
        REQUIRE(member.pos == next);
    }
}
