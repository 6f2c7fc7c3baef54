// Forty-eight random games. A hash changes only with a correction that the changelog lists.
#include "support/test.hpp"

#include "pinned/game.hpp"
#include "support/bulletml_game.hpp"

namespace {

/// Each game in 2D and in 3D.
constexpr salvo::u64 pinned[24][2] = {
    {0x39398ee4ce054bd8, 0xcfa87d9af3cfca6d}, {0xd139f4696e3adb72, 0x30f4f5158d00a38c},
    {0x7650db634e6a82c5, 0x9e1b0dc46313ae29}, {0xfe693358f8c5237c, 0xdfffe55c0f69ca2c},
    {0xaedc43d5c2e1d139, 0x16becd3bb40c5e4f}, {0xb6a6e3642283b229, 0xbc48b13495d6ae87},
    {0xb30472622e24d53c, 0x13b204afb80ed5ac}, {0x831db3f1bd0715cb, 0x55cbb2c12ecd910d},
    {0x780c6f9da07c309f, 0xff283955a13f065a}, {0x4d2171c9feddc90e, 0x019a6c9480faa80c},
    {0x46fe575f0e189895, 0x149b6fef106e4f7e}, {0xe6691b5c63f75d71, 0xeb19106b9a4fcf74},
    {0x49398e5c00d0d32b, 0x9dd78b5fd82f4fde}, {0x0ee9927cc86ec9d5, 0xcfb13d1394e4117f},
    {0x30969e38b983bda2, 0x7c2dcb83a1be0ded}, {0xc4e322e2a4893fbc, 0xf95d8d6fef5e0285},
    {0x595072ae23588052, 0x299fb990baeac390}, {0x22e4e5923db13bf4, 0xa93105ae96d0babf},
    {0x982e8642452ca7a1, 0x5e958a05b83ec030}, {0x7fdbfc3f582e5f94, 0x9b04ca5ee21bb0d0},
    {0x89de7069a0376ca0, 0xad434cac8f3ba203}, {0xd9fb8874fa0033de, 0xd1750f01e2791061},
    {0xf352389983900347, 0xc421baea17e0ace7}, {0x0dc1d70ef19b8588, 0xd9965491f7a5c42a},
};

}  // namespace

TEST_CASE("Random games that make every call of the first release give their pinned bits") {
    for (salvo::u32 number = 0; number < std::size(pinned); ++number) {
        CAPTURE(number);
        CHECK(test::pinned::play<2>(number, test::bulletml_programs()) == pinned[number][0]);
        CHECK(test::pinned::play<3>(number, test::bulletml_programs()) == pinned[number][1]);
    }
}
