#include "support/test.hpp"

#include <salvo/self_test.hpp>

#include <cstdlib>

using namespace salvo;

namespace {

/// Switches the whole run to the back end that CTest names. The widest is left for salvo to find by itself.
const char* const wanted_back_end = [] {
    const char* const name = std::getenv("SALVO_TEST_BACK_END");
    if (name != nullptr && std::string(name) != simd_name())
        detail::forced_back_end = std::string(name) == "scalar" ? detail::BackEnd::scalar : detail::BackEnd::base;
    return name;
}();

}  // namespace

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

TEST_CASE("The back end is the one that this run is for") {
    if (wanted_back_end != nullptr) CHECK(std::string(simd_name()) == wanted_back_end);
}
