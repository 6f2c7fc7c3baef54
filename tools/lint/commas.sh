#!/bin/sh
# commas.sh CLANG-QUERY ARGUMENT...   fails if the source joins statements with a comma operator, or does not compile.
set -eu
program=$1
shift
# clang-query exits with 0 whatever it finds, so only its plain word that there is nothing counts as a pass.
said=$("$program" -f "$(dirname "$0")/commas.query" --extra-arg=-w "$@" 2>&1) || true
[ "$said" != '0 matches.' ] || exit 0
printf '%s\n' "$said" | sed -e '/^Match #/d' -e '/^$/d' \
    -e 's/note: "comma" binds here/error: a comma joins two statements; write them apart/' >&2
exit 1
