# Finds, or installs, what a command needs.

fail() {
    echo "./dev: $*" >&2
    exit 1
}

# Whether a command, a path from the root, or a header (any other name with a dot) is there.
present() {
    case $1 in
    /*) [ -e "$1" ] ;;
    *.*) echo "#include <$1>" | "${CXX:-c++}" -std=c++20 -x c++ -M - >/dev/null 2>&1 ;;
    *) command -v "$1" >/dev/null 2>&1 ;;
    esac
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Commands that run side by side take turns at apt, by a lock on this folder.
apt_turn=/var/lib/apt

install_packages() {
    present apt-get || fail "please install these (by their Debian names), then try again: $*"
    [ "$(id -u)" -eq 0 ] || present sudo || fail "please run as root, then try again: apt-get install $*"
    echo "./dev: installing $*"
    as_root flock "$apt_turn" apt-get update -qq || echo "./dev: going on with the package lists at hand" >&2
    as_root flock "$apt_turn" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" ||
        fail "could not install: $*"
}

# need THING[|OTHER]:PACKAGE ...   installs the Debian package of each command or header that is missing.
need() {
    missing=
    for want in "$@"; do
        things=${want%:*}
        present "${things%|*}" || present "${things#*|}" || missing="$missing ${want##*:}"
    done
    # shellcheck disable=SC2086  # one word a package
    [ -z "$missing" ] || install_packages $missing
}

need_compiler() {
    [ -n "${CXX:-}" ] || need c++:g++
}

need_cmake() {
    need_compiler
    need cmake:cmake ninja:ninja-build
}

need_optional_parts() {
    need nlohmann/json.hpp:nlohmann-json3-dev xxhash.h:libxxhash-dev pugixml.hpp:libpugixml-dev
}

need_sanitizing_clang() {
    need clang++:clang
    echo 'int main() {}' | clang++ -fsanitize=address,undefined -x c++ - -o /dev/null 2>/dev/null ||
        install_packages "libclang-rt-$(clang++ -dumpversion | cut -d. -f1)-dev"
}

need_test_libraries() {
    need_optional_parts
    need 'catch2/catch.hpp|catch2/catch_test_macros.hpp:catch2' mpfr.h:libmpfr-dev gif_lib.h:libgif-dev
    need sdl2-config:libsdl2-dev
}

need_bench_libraries() {
    need_optional_parts
    need benchmark/benchmark.h:libbenchmark-dev box2d/box2d.h:libbox2d-dev bulletml/bulletmlrunner.h:libbulletml-dev
    need luajit-2.1/luajit.h:libluajit-5.1-dev embree3/rtcore.h:libembree-dev bullet/LinearMath/btScalar.h:libbullet-dev
    need /usr/share/games/rrootage:rrootage-data /usr/share/games/noiz2sa:noiz2sa-data \
        /usr/share/games/parsec47:parsec47-data
}

# need_from_conda_forge PROGRAM   for the few that Debian lacks. It goes under build/, and onto the end of PATH.
need_from_conda_forge() {
    PATH=$PATH:$PWD/build/tools/$1/bin
    present "$1" || install_from_conda_forge "$1"
}

# install_from_conda_forge PACKAGE   puts it in build/tools/PACKAGE.
install_from_conda_forge() {
    present micromamba || fail "please install $1, or micromamba to fetch it from conda-forge, then try again"
    echo "./dev: installing $1"
    micromamba create -y -q -p "$PWD/build/tools/$1" -c conda-forge "$1" || fail "could not install $1"
}
