# godot [JOB]               build the Godot addon, build/salvo-godot-VERSION.zip; JOB is lint, test, library, bench or picture
. tools/dev/lib/godot.sh

home=bindings/godot
work=$PWD/build/godot
linux=salvo.linux.x86_64.so
windows=salvo.windows.x86_64.dll
mingw='x86_64-w64-mingw32-g++-posix'
glue_flags="-std=c++20 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Iinclude
    -isystem build/godot/api -DSALVO_SEPARATE_COMPILATION"
compiled=cmake/compiled/libsalvo_compiled.a

# Godot keeps its settings under build/, and a run that hangs is ended.
# shellcheck disable=SC2086  # $display is a command, or nothing
run_godot() {
    XDG_CONFIG_HOME=$work/user XDG_DATA_HOME=$work/user XDG_CACHE_HOME=$work/user GODOT_SILENCE_ROOT_WARNING=1 \
        ${display:-} timeout 300 "$godot" --no-header "$@"
}

on_screen() (
    need xvfb-run:xvfb xauth:xauth
    display='xvfb-run -a'
    run_godot --rendering-driver opengl3 --audio-driver Dummy "$@"
)

# logged NAME COMMAND...   runs a command of Godot's, and shows its log if it fails.
logged() {
    log=$work/$1.log
    shift
    "$@" >"$log" 2>&1 || { tail -n 80 "$log" >&2 && fail "see $log"; }
    ! grep -E 'leaked|still in use' "$log" || fail "see $log"
    grep '^passed' "$log" || true
}

# The same, where any error is a failure.
quietly() {
    logged "$@"
    ! grep -A 2 ERROR "$log" || fail "see $log"
}

dump_interface() {
    mkdir -p "$work/api"
    (cd "$work/api" && quietly dump run_godot --headless --dump-gdextension-interface)
    grep -q ClassCreationInfo4 "$work/api/gdextension_interface.h" || fail "$godot is too old: the addon needs Godot 4.4"
}

# link_glue COMPILER OUTPUT ARGUMENT...
link_glue() {
    compiler=$1 output=$2
    shift 2
    # shellcheck disable=SC2086  # one word a flag
    "$compiler" $glue_flags -shared -fPIC -fvisibility=hidden $home/src/extension.cpp -o "$output" "$@"
}

# build_library FOLDER [CMAKE OPTION...]   makes salvo::compiled at -O2.
build_library() {
    folder=$work/$1
    shift
    need_cmake
    cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DSALVO_BUILD_EXAMPLES=OFF \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG -ffunction-sections' "$@" >/dev/null
    cmake --build "$folder" --parallel "$cores" --target salvo_compiled
}

build_for_linux() {
    build_library linux
    link_glue "${CXX:-c++}" "$work/$linux" -O2 -DNDEBUG "$work/linux/$compiled" -s -static-libstdc++ -static-libgcc \
        -Wl,--gc-sections,--no-undefined,--version-script=$home/src/exports.map
}

build_for_windows() {
    need $mingw:g++-mingw-w64-x86-64-posix
    build_library windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=$mingw
    link_glue $mingw "$work/$windows" -O2 -DNDEBUG "$work/windows/$compiled" -s -static -Wl,--gc-sections
    ! x86_64-w64-mingw32-objdump -p "$work/$windows" | grep 'DLL Name' | grep -viE 'kernel32|msvcrt' ||
        fail "$windows needs a library that Windows lacks"
}

# make_project NAME   copies the demo and the addon to $project, where they still lack a library.
make_project() {
    project=$work/$1
    rm -rf "$project"
    cp -r $home/demo "$project"
    cp -r $home/addons "$project"
    cp LICENSE "$project/addons/salvo"
    mkdir "$project/addons/salvo/bin"
}

# A library for tests, which is quick to make once ./dev test has run.
build_test_library() {
    need_cmake
    need_test_libraries
    build test --target salvo_compiled
    if [ ! -f "$work/test.so" ] || [ -n "$(find $home/src build/test/$compiled -newer "$work/test.so")" ]; then
        link_glue "${CXX:-c++}" "$work/test.so" -Og -Werror -DSALVO_TEST_BACK_ENDS build/test/$compiled -lpugixml \
            -Wl,--no-undefined,--version-script=$home/src/exports.map
    fi
}

# A project with that library, the tests and the benchmark.
make_test_project() {
    build_test_library
    make_project "$1"
    cp "$work/test.so" "$project/addons/salvo/bin/$linux"
    cp -r $home/tests $home/bench "$project"
    mkdir "$project/examples"
    cp examples/patterns/*.salvo docs/godot.md README.md tests/saves/godot*.bin "$project/examples"
    # The tests' field is that of a pattern file, whatever the demo's window is.
    printf '[display]\nwindow/size/viewport_width=480\nwindow/size/viewport_height=640\n' >"$project/override.cfg"
}

# Godot 4.6 crashes as it quits if it has only just found an extension, any extension. So it is told beforehand.
import_project() {
    mkdir "$project/.godot"
    echo res://addons/salvo/salvo.gdextension >"$project/.godot/extension_list.cfg"
    quietly import run_godot --headless --path "$project" --import
}

# Opens the project in the editor for the first time, with a plugin that tests what a user would do there.
test_in_editor() {
    printf '\n[editor_plugins]\nenabled=PackedStringArray("res://tests/editor/plugin.cfg")\n' >>"$project/project.godot"
    logged editor "$@" --path "$project" --editor
    grep -q '^passed' "$log" || fail "the editor's tests did not run: see $log"
    cp $home/demo/project.godot "$project"
}

test_addon() {
    make_test_project test
    if [ ! -f "$work/peer" ] || [ -n "$(find $home/tests/peer.cpp build/test/$compiled -newer "$work/peer")" ]; then
        "${CXX:-c++}" -std=c++20 -Iinclude -DSALVO_SEPARATE_COMPILATION $home/tests/peer.cpp -o "$work/peer" \
            build/test/$compiled -lpugixml
    fi
    "$work/peer" "$project"/examples/*.salvo >"$project/examples/checksums.txt"
    test_in_editor run_godot --headless
    logged headless run_godot --headless --path "$project" --fixed-fps 60 --script tests/run.gd -- headless
    logged screen on_screen --path "$project" --fixed-fps 60 --script tests/run.gd -- screen
    # A game's pack needs no export template. It holds no library, so that lies beside it, as in a real export.
    cp $home/tests/export_presets.cfg "$project"
    rm -rf "$work/game" && mkdir -p "$work/game/addons/salvo"
    cp -r "$project/addons/salvo/bin" "$work/game/addons/salvo"
    quietly export run_godot --headless --path "$project" --export-pack Linux "$work/game/game.pck"
    (cd "$work/game" && logged game run_godot --headless --main-pack game.pck --fixed-fps 60 --script res://tests/run.gd -- exported)
}

lint_addon() {
    need clang-tidy:clang-tidy
    # shellcheck disable=SC2086  # one word a flag
    clang-tidy --quiet --header-filter=$home/ $home/src/extension.cpp $home/tests/peer.cpp -- $glue_flags
    make_test_project lint
    import_project
    mkdir "$project/help"
    quietly help run_godot --headless --path "$project" --doctool "$project/help" --gdscript-docs res://addons/salvo
    quietly strict run_godot --headless --path "$project" --script tests/lint.gd -- strict
    quietly lint run_godot --headless --path "$project" --script tests/lint.gd
}

job=${1:-}
case $job in '' | lint | test | library | bench | picture) ;; *) fail "godot takes lint, test, library, bench or picture, not '$job'" ;; esac
if ! find_godot; then
    [ "$job" = test ] || [ "$job" = lint ] || fail "$no_godot"
    echo "./dev: skipped godot $job: $no_godot"
    exit
fi
dump_interface

case $job in
'')
    need zip:zip
    build_for_linux
    build_for_windows
    make_project demo
    cp "$work/$linux" "$work/$windows" "$project/addons/salvo/bin"
    zip=$PWD/build/salvo-godot-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$work/linux/CMakeCache.txt").zip
    rm -f "$zip"
    (cd "$project" && zip -qrX "$zip" addons)
    echo "Made $zip, and a project that uses it in $project"
    ;;
lint) lint_addon ;;
test) test_addon ;;
library) build_test_library ;;
bench)
    build_for_linux
    make_project bench
    cp "$work/$linux" "$project/addons/salvo/bin"
    cp -r $home/bench "$project"
    import_project
    run_godot --headless --path "$project" --fixed-fps 60 --script bench/crowd.gd
    on_screen --path "$project" --fixed-fps 60 --disable-render-loop --script bench/run.gd
    ;;
picture)
    make_test_project test
    test_in_editor on_screen
    cp "$project/editor.png" docs/images/godot.png
    logged screen on_screen --path "$project" --fixed-fps 60 --script tests/run.gd -- screen
    cp "$project/demo.png" docs/images/godot_demo.png
    ;;
esac
