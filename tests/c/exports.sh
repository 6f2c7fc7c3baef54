#!/bin/sh
# exports.sh NM LIBRARY LIST   checks that the shared library exports the functions of the header, and nothing else.
set -eu
exported=$("$1" --dynamic --defined-only "$2" | awk '{ print $3 }' | sort)
declared=$(grep '^salvo_' "$3" | sort)
[ "$exported" = "$declared" ] || { printf '%s\n' "$exported" "$declared" | sort | uniq -u && exit 1; }
