#!/bin/sh
# features.sh COMPILER NM   checks that a game compiles the code of a feature only if it brings that feature in.
set -eu
cd "$(dirname "$0")/../.."
object=$(mktemp)
trap 'rm -f "$object"' EXIT

# With no optimisation nothing is inlined or dropped, so the symbols are all that the game has instantiated.
symbols_of() {
    "$compiler" -std=c++20 -Iinclude -c -x c++ - -o "$object"
    "$nm" -C "$object"
}
compiler=$1 nm=$2
jam=$(symbols_of <bench/compile/jam_game.cpp)
more=$(sed 's/shots(4096)/shots(4096, {})/; s/collide(ships)/collide(ships, [](ShotId, u32) { return true; })/' \
    bench/compile/jam_game.cpp | symbols_of)

for feature in 'MotionRules<2[a-z]*>::advance' 'Rebound<2' 'SweptBeam<2' 'trail_contact' 'search_beam<2' 'PoolState<2[a-z]*>::copy_from'; do
    echo "$more" | grep -q "$feature" || { echo "a game with Options and an accept has no $feature" && exit 1; }
    ! echo "$jam" | grep -q "$feature" || { echo "the jam game compiles $feature" && exit 1; }
done

world=$(printf '#include <salvo/world.hpp>\nint main() { salvo::World<2> w; w.tick(); return !restore(snapshot(w), w); }' | symbols_of)
echo "$world" | grep -q 'WorldState<2[a-z]*>::tick' || { echo "the game with a world has no tick" && exit 1; }
deep=$(printf '#include <salvo/world.hpp>\nint main() { salvo::World<3> w, copy = w; w.tick(); }' | symbols_of)
for part in 'Bvh' 'Crossing<' 'Rewind<' 'Regions<' 'ShotPacker<' 'Planes<'; do
    ! echo "$deep" | grep -q "$part" || { echo "a plain 3D world compiles $part" && exit 1; }
    grep -rq "${part%<} {" include/salvo/detail || { echo "there is no $part" && exit 1; }
done
! echo "$world" | grep -q 'lang::\|bml::' || { echo "a world with no patterns compiles a language" && exit 1; }
