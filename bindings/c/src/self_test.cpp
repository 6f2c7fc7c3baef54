// A file of its own, so that a program that never calls it need not link the scenes.
#include "call.hpp"

#include <salvo/self_test.hpp>

salvo_status salvo_self_test() {
    using namespace salvo::detail::c;
    return run(__func__, [](Call& call) { call.accept(salvo::self_test(), SALVO_ERROR_INPUT); });
}
