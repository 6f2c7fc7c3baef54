#!/bin/sh
# dependencies.sh [COMPILER]   checks that salvo leaves xxHash, nlohmann/json and pugixml as the user's file set them up.
set -eu
compiler=${1:-c++}
include=$(cd "$(dirname "$0")/../../include" && pwd)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

compile() { "$compiler" -std=c++20 -I"$include" "$@"; }

# macros PATTERN HEADER... lists the macros that match, after those headers.
macros() {
    pattern=$1
    shift
    printf '#include <%s>\n' "$@" | compile -xc++ -dM -E - | grep -E "^#define ($pattern)" | sort
}

same_macros() {
    macros "$1" "$2" >alone
    test -s alone
    macros "$1" "$2" "$3" | diff alone -
    macros "$1" "$3" "$2" | diff alone -
}
same_macros XXH xxhash.h salvo/checksum.hpp
same_macros 'JSON_|NLOHMANN_' nlohmann/json.hpp salvo/json.hpp
same_macros PUGI pugixml.hpp salvo/bulletml.hpp
macros XXH salvo/checksum.hpp | diff /dev/null -
grep -rn 'nlohmann::detail' "$include" | diff /dev/null -  # any 3.x may change what is private

cat >other.cpp <<'END'
#include <xxhash.h>
XXH64_hash_t digest(XXH3_state_t* state) { return XXH3_64bits_digest(state); }
END
cat >game.cpp <<'END'
#include FIRST
#include SECOND
XXH64_hash_t digest(XXH3_state_t* state);
int main() {
    XXH3_state_t* const state = XXH3_createState();
    XXH3_64bits_reset(state);
    const auto bytes = salvo::snapshot(7);
    XXH3_64bits_update(state, &bytes[16], bytes.size() - 24);
    const bool same = digest(state) == salvo::checksum(7);
    XXH3_freeState(state);
    return same ? 0 : 1;
}
END
for flags in -lxxhash '-DXXH_STATIC_LINKING_ONLY -lxxhash' -DXXH_INLINE_ALL; do
    for order in '-DFIRST=<xxhash.h> -DSECOND=<salvo/checksum.hpp>' '-DFIRST=<salvo/checksum.hpp> -DSECOND=<xxhash.h>'; do
        # shellcheck disable=SC2086
        compile $order game.cpp other.cpp $flags -o game
        ./game
    done
done

# A game that does not use xxHash links nothing, at the level for debugging too.
printf '#include <salvo/checksum.hpp>\nint main() { return salvo::checksum(1) == salvo::checksum(2); }\n' >plain.cpp
compile -Og plain.cpp -o plain
./plain
