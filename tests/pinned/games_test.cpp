// Forty-eight random games, as the first release played them. These hashes never change.
#include "support/test.hpp"

#include "pinned/game.hpp"
#include "support/bulletml_game.hpp"

namespace {

/// Each game in 2D and in 3D.
constexpr salvo::u64 released[24][2] = {
    {0xe5ded695e9c577fd, 0x860f65e75bb967d8}, {0x91b0937656eb47d0, 0xbc093ee001d5d356},
    {0x128e58c29eb6aba2, 0x2937b54ab67d41a3}, {0x66574c9b191835de, 0x7142abf258fda61d},
    {0xa86f7de9811c2e40, 0x24876a328e92fd8b}, {0xde956ccb7237fd8f, 0x8af59af64026064e},
    {0xd6dd40ee912a038a, 0x72e13d613d563ec6}, {0xc6faf4d214c926da, 0xc6421c5e51cb6d90},
    {0xdfc5935420654d76, 0xff283955a13f065a}, {0xfd4fb85722e2560f, 0xd922adba1bdbf2ad},
    {0xebe3963ead8ab960, 0x8bc8e3c62d9f5a53}, {0x37b772eccd0fea3d, 0x74219e931825a4b4},
    {0xfe01c640cfb5f16f, 0x1741dd723472f9ac}, {0x44f69fc9ad305423, 0x9d1ceccacde71e20},
    {0xe7c0bf81a16d688d, 0x90ce6075f118f24a}, {0xb3f28f69bf5dda7c, 0xf9468bd1425258a1},
    {0x230f3e6b09044ea6, 0x299fb990baeac390}, {0xb33403ccd58e8a18, 0x66f339da5dfef704},
    {0x048abc7c25727410, 0xff5bdc86bfad16b9}, {0xb85a54b2537149ed, 0xbf480b9e21f1c8ab},
    {0x4044031e582f48ee, 0x5aaae79252550e40}, {0x255b50c680ecceb1, 0x54e4219b5094f40b},
    {0x27992e157f1e54d4, 0xc72932b1c142fb7f}, {0x95359c8e3ced143f, 0xff21130d6421b6f3},
};

}  // namespace

TEST_CASE("Random games that make every public call give the bits of the first release") {
    for (salvo::u32 number = 0; number < std::size(released); ++number) {
        CAPTURE(number);
        CHECK(test::pinned::play<2>(number, test::bulletml_programs()) == released[number][0]);
        CHECK(test::pinned::play<3>(number, test::bulletml_programs()) == released[number][1]);
    }
}
