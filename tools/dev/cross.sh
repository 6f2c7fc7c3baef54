# cross [ROW...]            check that compilers, CPUs and systems all give the same bits; by default every row
. tools/dev/lib/rows.sh

out=build/cross
# shellcheck disable=SC2086  # one word a row
[ $# -gt 0 ] || set -- $all_rows mixed-flags
rows=
mixed=
wants=
for name in "$@"; do
    if [ "$name" = mixed-flags ]; then mixed=yes && name=no-avx; else rows="$rows $name"; fi
    row "$name"
    wants="$wants $tools"
done
need_optional_parts
# shellcheck disable=SC2086
need $wants

# Cross compilers may see these two headers of the host's, and no others.
rm -rf $out
mkdir -p $out/include
ln -s /usr/include/nlohmann /usr/include/xxhash.h $out/include

# shellcheck disable=SC2086  # commands of several words
play() {
    row "$1"
    name=$1
    set -- -std=c++20 -Iinclude -Itests -isystem $out/include -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
    [ -z "$own_branches" ] ||
        $compile "$@" -fsyntax-only -include guest/hostile_macros.hpp -x c++ include/salvo/self_test.hpp -w
    $compile "$@" -Wframe-larger-than=32768 tests/cross/workout.cpp -o "$out/$name$suffix"
    $run "$out/$name$suffix" play "$out/$name.snapshot" >"$out/$name.played"
}

# Each row resumes the next one's snapshot. `compare` finds them all equal, so that stands for every pair.
resume() {
    row "$1"
    ring="$rows$rows "
    next=${ring#* "$1" }
    $run "$out/$1$suffix" resume "$out/${next%% *}.snapshot" >"$out/$1.resumed"
}

# Prints a line for each row, and fails unless all agree with the first.
compare() {
    format='%-14s %-8s %-7s %-17s %-17s %s\n'
    # shellcheck disable=SC2059
    printf "$format" row 'back end' checks 'tick 300' 'tick 600' 'resumed to 600'
    first=
    odd=
    for name in "$@"; do
        row "$name"
        read -r used checks saved ended <<END
$(tr -d '\r' <"$out/$name.played")
END
        resumed=$(tr -d '\r' <"$out/$name.resumed")
        # shellcheck disable=SC2059
        printf "$format" "$name" "$used" "$checks" "$saved" "$ended" "$resumed"
        [ "$checks $saved $ended" = "${first:=$checks $saved $ended}" ] && [ "$resumed" = "$ended" ] &&
            [ "$used" = "${back_end:-$used}" ] && cmp -s "$out/$1.snapshot" "$out/$name.snapshot" || odd="$odd $name"
    done
    [ -z "$odd" ] || fail "these rows differ from $1, or have the wrong back end:$odd"
}

# shellcheck disable=SC2086
if [ -n "$rows" ]; then
    in_parallel $out play $rows
    in_parallel $out resume $rows
    compare $rows
fi
[ -z "$mixed" ] || . tests/cross/mixed_flags.sh
