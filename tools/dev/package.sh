# package [WAY...]          get salvo in each way that docs/install.md gives, outside the checkout; by default all
all_ways='subdirectory fetch install c copy single neighbours vcpkg conan'
# shellcheck disable=SC2086  # one word a way
[ $# -gt 0 ] || set -- $all_ways
need_cmake
need_optional_parts
need git:git pkg-config:pkg-config python3:python3
for way in "$@"; do
    case $way in
    subdirectory | fetch | install | c | copy | single) ;;
    neighbours) need X11/Xlib.h:libx11-dev glm/glm.hpp:libglm-dev /usr/lib/qt5/bin/moc:qtbase5-dev ;;
    vcpkg) need zip:zip unzip:unzip curl:curl && need_from_conda_forge vcpkg ;;
    conan) need_from_conda_forge conan ;;
    *) fail "there is no way '$way'. There are: $all_ways" ;;
    esac
done

# A repository of the files as they are now, and the consumers apart from it.
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
checkout=$away/salvo
mkdir "$checkout"
cp -R CMakeLists.txt LICENSE cmake docs examples include tests tools "$checkout"
mkdir "$checkout/bindings"
cp -R bindings/c "$checkout/bindings"
cp -R tests/consumers "$away"
git -C "$checkout" init -q -b main
git -C "$checkout" add .
git -C "$checkout" -c user.name=dev -c user.email=dev@localhost -c commit.gpgsign=false commit -qm 'The files'

. tests/consumers/ways.sh
rm -rf build/package
mkdir -p build/package
in_parallel "$PWD/build/package" consume "$@"
for way in "$@"; do
    grep -q 'the pinned scenes agree' "build/package/consume.logs/$way/log" || fail "$way never ran the pinned scenes"
    printf '%-14s the pinned scenes agree\n' "$way"
done
