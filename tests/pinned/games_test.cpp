// Forty-eight random games. A hash changes only with a correction that the changelog lists.
#include "support/test.hpp"

#include "pinned/game.hpp"
#include "support/bulletml_game.hpp"

namespace {

/// Each game in 2D and in 3D.
constexpr salvo::u64 pinned[24][2] = {
    {0x3432c5c2f85770aa, 0x386443e36c62610b}, {0x6a6555adb5098753, 0x4c3edbf4f8f89c0e},
    {0x1a706f10ac3d0d32, 0x819275c4d3f1371c}, {0xb755adf7be01277d, 0xdfffe55c0f69ca2c},
    {0x80d9c689187d7dab, 0x231cc707890d9abc}, {0x607b727dca0c4df6, 0x06de26b2aec7afb6},
    {0x5a13956638532eff, 0xb585807fc7e8375c}, {0xe0d01ad3eb22bcff, 0x8e7a0db32e7e3d84},
    {0x3b235c6b6d5a9b7e, 0xff283955a13f065a}, {0x6995a247413ccca5, 0xbc037c7608142200},
    {0x46afb566c35a8bd9, 0x149b6fef106e4f7e}, {0x6a4c359d06f61032, 0xeb19106b9a4fcf74},
    {0x3231e5404d2ccf1f, 0x22f0e19661211085}, {0x6e3f4d3efb06e934, 0xa3666fe6269a0f0d},
    {0xf1341c665e396b25, 0x75e944ebdfdbb2f5}, {0xdc7128c122781c53, 0x594c9cc3d09a827a},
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
