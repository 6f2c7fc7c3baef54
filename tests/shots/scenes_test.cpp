#include "support/test.hpp"

#include <salvo/self_test.hpp>

#include <cstdlib>

using namespace salvo;

TEST_CASE("The pinned scenes give their published figures") {
    const Result<void> result = self_test();
    INFO(result.error().message);
    CHECK(static_cast<bool>(result));
}

TEST_CASE("A scene that differs is named, with both sets of figures") {
    const auto play = [] { return detail::Figures{1, 2, UINT64_MAX}; };
    const detail::PinnedScene scenes[] = {{"first", play, play()}, {"second", play, {1, 2, 3}}};
    const Result<void> result = detail::replay(scenes);
    CHECK(!result);
    CHECK(result.error().message == "the second scene gives 1 shots, hash 2, events 18446744073709551615 with " +
                                        std::string(simd_name()) + ", and should give 1 shots, hash 2, events 3");
}

TEST_CASE("The back end is the one that SALVO_SIMD forced, or else the widest") {
    if (const char* const expected = std::getenv("SALVO_TEST_BACK_END")) CHECK(std::string(simd_name()) == expected);
}
