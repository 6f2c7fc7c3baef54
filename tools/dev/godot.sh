# godot [JOB | PLATFORM...] build the addon, build/salvo-godot-VERSION.zip, for these or all; JOB is lint, test, library, interface, bench or picture
. tools/dev/lib/godot.sh
. tools/dev/lib/godot_builds.sh

home=bindings/godot
work=$PWD/build/godot
linux=salvo.linux.x86_64.so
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
    if changed_since "$work/test.so" $home/src build/test/$compiled; then
        # shellcheck disable=SC2086  # one word a flag
        "${CXX:-c++}" $glue_flags -Og -Werror -DSALVO_TEST_BACK_ENDS -shared -fPIC -fvisibility=hidden \
            $home/src/extension.cpp -o "$work/test.so" build/test/$compiled -lpugixml \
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
    if changed_since "$work/peer" $home/tests/peer.cpp build/test/$compiled; then
        "${CXX:-c++}" -std=c++20 -Iinclude -DSALVO_SEPARATE_COMPILATION $home/tests/peer.cpp -o "$work/peer" \
            build/test/$compiled -lpugixml
    fi
    "$work/peer" "$project"/examples/*.salvo >"$project/examples/checksums.txt"
    test_in_editor run_godot --headless
    logged headless run_godot --headless --path "$project" --fixed-fps 60 --script tests/run.gd -- headless
    logged screen on_screen --path "$project" --fixed-fps 60 --script tests/run.gd -- screen
    test_exported_game
}

# An exported game takes no --script, so the tests are made its main loop.
test_exported_game() {
    root=$godot_home/root
    template=$root/usr/bin/godot-template-release
    if [ "$godot" != "$godot_home/godot" ] || [ ! -x "$template" ]; then
        echo "./dev: skipped the exported game, which needs the Godot that this fetches into build/tools/godot"
        return
    fi
    need patchelf:patchelf
    { cat $home/tests/export_presets.cfg && echo "custom_template/release=\"$template\""; } >"$project/export_presets.cfg"
    printf 'class_name ExportedTests\nextends "run.gd"\n' >"$project/tests/exported.gd"
    printf '[gd_scene format=3]\n[node name="Empty" type="Node"]\n' >"$project/tests/empty.tscn"
    printf '\n[application]\nrun/main_loop_type="ExportedTests"\nrun/main_scene="res://tests/empty.tscn"\n' >>"$project/project.godot"
    rm -rf "$work/game" "$project/override.cfg" && mkdir "$work/game"
    quietly export run_godot --headless --path "$project" --export-release Linux "$work/game/game"

    # Like the editor, it needs the libraries that came with it.
    libs=$root/usr/lib/x86_64-linux-gnu
    patchelf --set-interpreter "$libs/ld-linux-x86-64.so.2" --force-rpath --set-rpath "$libs:$libs/pulseaudio" "$work/game/game"
    patchelf --add-needed "$(basename "$libs"/pulseaudio/libpulsecommon*)" "$work/game/game"
    (godot=$work/game/game && logged game run_godot --headless --fixed-fps 60 -- exported && grep -q '^passed' "$log")
}

# The zip also takes any library that was built earlier, unless the sources have changed since.
make_zip() {
    need zip:zip
    for name in "$@"; do build_addon_for "$name" "$work/bin"; done
    make_project demo
    for library in "$work"/bin/*.so "$work"/bin/*.dll "$work"/bin/*.dylib "$work"/bin/*.wasm; do
        changed_since "$library" include $home/src || cp "$library" "$project/addons/salvo/bin"
    done
    zip=$PWD/build/salvo-godot-$(salvo_version).zip
    rm -f "$zip"
    (cd "$project" && zip -qrX "$zip" addons)
    echo "Made $zip, and a project that uses it in $project"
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
case $job in
lint | test | library | interface | bench | picture) ;;
*) job=zip ;;
esac
# A machine with no Godot can build the addon, if it is given the header of the interface.
if [ "$job" != zip ] || [ ! -f "$work/api/gdextension_interface.h" ]; then
    if ! find_godot; then
        [ "$job" = test ] || [ "$job" = lint ] || fail "$no_godot"
        echo "./dev: skipped godot $job: $no_godot"
        exit
    fi
    dump_interface
fi

case $job in
zip)
    [ $# -gt 0 ] || set -- linux.x86_64 windows.x86_64
    # shellcheck disable=SC2086  # one word a platform
    [ "$1" != all ] || set -- $addon_platforms
    make_zip "$@"
    ;;
interface) ;;
lint) lint_addon ;;
test) test_addon ;;
library) build_test_library ;;
bench)
    build_addon_for linux.x86_64 "$work/bin"
    make_project bench
    cp "$work/bin/$linux" "$project/addons/salvo/bin"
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
