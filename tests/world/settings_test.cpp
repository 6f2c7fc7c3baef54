// Nothing else here may use WorldSettings before Game does, since that is what crashed GCC 12.
#include <salvo/world.hpp>

namespace {
struct Game {
    salvo::World<2> flat{{.capacity = 5}};
    salvo::World<3> deep{{.capacity = 7}};
};
}  // namespace

#include "support/test.hpp"

TEST_CASE("A world can be given its settings in a member's initialiser") {
    const Game game;
    CHECK(game.flat.capacity() == 5);
    CHECK(game.deep.capacity() == 7);
}
