// A file of its own, so that a program that never calls it need not link the scenes.
#include "call.hpp"

#include <salvo/self_test.hpp>

namespace salvo::detail::c {
namespace {

Result<void> play_pinned_scenes() {
#ifdef SALVO_WITH_WORLDS
    return self_test();
#else
    return test_parts();
#endif
}

}  // namespace
}  // namespace salvo::detail::c

salvo_status salvo_self_test() {
    using namespace salvo::detail::c;
    return run(__func__, [](Call& call) { call.accept(play_pinned_scenes(), SALVO_ERROR_INPUT); });
}
