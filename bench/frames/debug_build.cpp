// A game that is being debugged: its own code at -O0 with asserts on, linked with the optimised salvo::compiled.
// It is a program of its own, since the linker would mix its inline functions with those of the optimised benchmarks.
#include "play.hpp"
#include "salvo_game.hpp"

namespace bench {
namespace {

const Rows rows([] { add(frames::debug_row(), "salvo", frames::play<frames::SalvoGame>(frames::debug_genre)); });

}  // namespace
}  // namespace bench
