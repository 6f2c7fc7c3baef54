#include "support/test.hpp"

#include <salvo/detail/saves/xxh3.hpp>
#include <salvo/sim/rng.hpp>

#include "support/xxhash.hpp"

#include <vector>

using namespace salvo;

TEST_CASE("Our XXH3 gives xxHash's values, at every length and however the bytes are split") {
    Rng rng(3);
    std::vector<std::byte> bytes(4'200);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(rng.next());

    for (std::size_t size = 0; size <= bytes.size(); ++size) {
        CAPTURE(size);
        for (const u32 largest_piece : {9U, 70U, 600U, 20'000U}) {
            detail::xxh3::Stream stream;
            for (std::span<const std::byte> rest(bytes.data(), size); !rest.empty();) {
                const std::size_t piece =
                    detail::lesser(rest.size(), static_cast<std::size_t>(rng.below(largest_piece + 1)));
                stream.update(rest.first(piece));
                rest = rest.subspan(piece);
            }
            REQUIRE(stream.finish() == XXH3_64bits(bytes.data(), size));
        }
    }
}
