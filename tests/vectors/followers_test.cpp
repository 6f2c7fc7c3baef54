#include "../support/vectors.hpp"

#include <salvo/member.hpp>
#include <salvo/mover.hpp>
#include <salvo/toward.hpp>

using namespace salvo;

namespace {

template <std::size_t N>
void check_toward(const test::Json& given) {
    const Vec<N> from = test::vec<N>(given["from"]), to = test::vec<N>(given["to"]);
    CHECK(toward(from, to, given["step"]) == test::vec<N>(given["toward"]));
    CHECK(Member<N>{.offset = to}.slot_scaled(from, given["num"], given["den"]) == test::vec<N>(given["slot_scaled"]));
}

template <std::size_t N>
void check_mover(const test::Json& given) {
    Mover<N> mover(test::vec<N>(given["pos"]), given["top"]);
    for (const test::Json& op : given["ops"]) {
        if (op.contains("stun"))
            mover.stun(op["stun"]);
        else if (op.contains("slow"))
            REQUIRE(mover.slow(op["slow"][0], op["slow"][1], op["slow"][2]));
        else
            REQUIRE(mover.step(test::vec<N>(given["goal"])) == test::vec<N>(op.at("step")));
    }
}

}  // namespace

TEST_CASE("the worked cases of toward and slot_scaled", "[vectors]") {
    for (const test::Json& given : test::cases("toward", 200)) {
        INFO(given.dump());
        switch (given["from"].size()) {
        case 1: check_toward<1>(given); break;
        case 2: check_toward<2>(given); break;
        default: check_toward<3>(given);
        }
    }
}

TEST_CASE("the worked cases of Mover", "[vectors]") {
    for (const test::Json& given : test::cases("mover", 30)) {
        INFO(given.dump());
        if (given["pos"].size() == 2)
            check_mover<2>(given);
        else
            check_mover<3>(given);
    }
}
