# playground [JOB]          build the browser playground, build/playground.html; JOB is lint, test or picture
. tools/dev/lib/godot.sh

home=tools/playground
work=build/playground

# The page is made of the JavaScript package's scripts and object file.
need_package() {
    need_node_modules $home
    ./dev js
}

# em++ must not see the system's headers, so it gets a link to the library that it needs.
link_headers() {
    need_compiler
    need nlohmann/json.hpp:nlohmann-json3-dev
    mkdir -p $work/include
    path=$(echo '#include <nlohmann/json.hpp>' | "${CXX:-c++}" -x c++ -M - | tr ' ' '\n' | grep -m 1 '/nlohmann/json.hpp$')
    ln -sfn "${path%/*}" $work/include/nlohmann
}

build_module() {
    link_headers
    echo "./dev: compiling the page's own C++ to WebAssembly"
    rm -f $work/salvo.wasm
    em++ @build/js/compile-flags -isystem $work/include -c $home/wasm/weapon.cpp -o $work/weapon.o
    link_js_module $work/linked.wasm $work/weapon.o
    mv $work/linked.wasm $work/salvo.wasm  # only now, since a link that fails leaves a file behind
}

build_page() {
    need_package
    if changed_since $work/salvo.wasm build/js/salvo.wasm include $home/wasm; then build_module; fi
    node $home/bundle.js $work/salvo.wasm build/playground.html
}

# What the copied programs are built with and run by.
prepare_programs() {
    need_cmake
    need_test_libraries
    export SALVO_LIBRARY=build/test/cmake/compiled/libsalvo_compiled.a
    if changed_since $SALVO_LIBRARY include cmake/compiled; then build test --target salvo_compiled; fi
    if find_godot; then
        export SALVO_GODOT="$godot" SALVO_GODOT_LIBRARY=build/godot/test.so
        if changed_since $SALVO_GODOT_LIBRARY include bindings/godot/src; then ./dev godot library; fi
    else
        export SALVO_NO_GODOT="$no_godot"
    fi
}

case ${1:-} in
'')
    build_page
    echo "Open file://$PWD/build/playground.html"
    ;;
lint)
    need_package
    (cd $home && npm run --silent lint)
    ;;
test)
    need_browser
    [ -n "${FIREFOX:-}" ] || need firefox-esr:firefox-esr
    build_page
    prepare_programs
    node --test --test-concurrency=2 --test-reporter=spec $home/test/*.test.js
    ;;
picture)
    need_browser
    build_page
    node $home/test/picture.js docs/images/playground.jpg
    ;;
*) fail "playground takes lint, test or picture, not '$1'" ;;
esac
