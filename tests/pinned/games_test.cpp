// Forty-eight random games. A hash changes only with a correction that the changelog lists.
#include "support/test.hpp"

#include "pinned/game.hpp"
#include "support/bulletml_game.hpp"

namespace {

/// Each game in 2D and in 3D.
constexpr salvo::u64 pinned[24][2] = {
    {0xba721f8693d31b08, 0xc03e293a1f7554e4}, {0xffc061f53e413ed1, 0xc56ebdc2f7981a7f},
    {0x1a706f10ac3d0d32, 0x9af441efed3ac136}, {0x9a4d0ff725941d27, 0xdfffe55c0f69ca2c},
    {0x102559a62e551ed3, 0x2b9fdb08e3cffd9a}, {0xfbff6a27153bd3d5, 0x86524b04f29ccbdc},
    {0x20edbd81807deb70, 0xa18b3a16f3dbc393}, {0xf4f3691ee7923ec9, 0xee37b9c7c15a67d9},
    {0xbe7d56c49f9202a5, 0xff283955a13f065a}, {0x38fcc1bc569a8cdc, 0x3b52760c8e5dcfe3},
    {0xaa306a11880dc400, 0x149b6fef106e4f7e}, {0x8248c147af30f2f1, 0xeb19106b9a4fcf74},
    {0x7b2919406fcfcf50, 0x5b2a346b6967af49}, {0x5c4beaa669312c7f, 0x2c6caeb785a700c4},
    {0xa024b1210866a81f, 0x7e5f6e4b8bd39fa9}, {0xa3ee81e3be30b479, 0x9253a3dce776cefd},
    {0x595072ae23588052, 0x299fb990baeac390}, {0x22e4e5923db13bf4, 0xa93105ae96d0babf},
    {0x982e8642452ca7a1, 0x5e958a05b83ec030}, {0x7fdbfc3f582e5f94, 0x9b04ca5ee21bb0d0},
    {0x89de7069a0376ca0, 0xd403400660462d35}, {0xd9fb8874fa0033de, 0xd1750f01e2791061},
    {0xf352389983900347, 0xc421baea17e0ace7}, {0x7f3b68b4b9b6e98e, 0xd9965491f7a5c42a},
};

}  // namespace

TEST_CASE("Random games that make every call of the first release give their pinned bits") {
    for (salvo::u32 number = 0; number < std::size(pinned); ++number) {
        CAPTURE(number);
        CHECK(test::pinned::play<2>(number, test::bulletml_programs()) == pinned[number][0]);
        CHECK(test::pinned::play<3>(number, test::bulletml_programs()) == pinned[number][1]);
    }
}
