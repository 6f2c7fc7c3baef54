// Forty-eight random games. A hash changes only with a correction that the changelog lists.
#include "support/test.hpp"

#include "pinned/game.hpp"
#include "support/bulletml_game.hpp"

namespace {

/// Each game in 2D and in 3D.
constexpr salvo::u64 pinned[24][2] = {
    {0xe420859bf0c8217b, 0xfeb81b4b3363f05f}, {0xea2528a73ee3b1bd, 0xc228fc239a56fb2e},
    {0x1a706f10ac3d0d32, 0x33c4ce09829a299d}, {0x8e5dd90abea49531, 0xdfffe55c0f69ca2c},
    {0x02323b64da08d470, 0x71308e4432084638}, {0xd32abf673914447d, 0xac5ea6f1fcdb6e95},
    {0x06335392fcbbd3c1, 0x205587ca69c3da0a}, {0x0276edb411bea331, 0x7bb0234583a0b379},
    {0xbd9ee03b9b2e51df, 0xff283955a13f065a}, {0xe43d4f3dadf86144, 0xaa160534bc74dedf},
    {0xfd38ed64cd8db7c8, 0x149b6fef106e4f7e}, {0x6ca3eb37752ca8dd, 0xeb19106b9a4fcf74},
    {0x7ca5dca1a9591a14, 0xb06a645fb5f10b86}, {0x6a4b481311683ec9, 0x36e30b1a4349d01a},
    {0x3239bbd255658b56, 0x3ec5d16f97c6f409}, {0x25fc0bedc6bce717, 0xb3f3ca32239b689c},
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
