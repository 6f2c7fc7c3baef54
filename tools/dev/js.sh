# js [JOB]                  pack the JavaScript package, build/salvo-VERSION.tgz; JOB is lint, test, example or bench
home=bindings/js
work=build/js
version=$(sed -n 's/^#define SALVO_VERSION_[A-Z]* //p' include/salvo/config.hpp | paste -s -d . -)
tarball=build/salvo-$version.tgz

# Checks the types too.
build_scripts() {
    need_emscripten
    need_node_modules $home
    changed_since $home/dist/index.js $home/src $home/tools/describe.js $home/tsconfig.json bindings/c/include ||
        return 0
    node $home/tools/describe.js bindings/c/include/salvo/salvo.h >$home/src/abi.ts
    rm -f $home/dist/*.js $home/dist/*.ts
    (cd $home && node_modules/.bin/tsc)
}

# remember FILE TEXT   writes the file only if that changes it, so that its date says when it did.
remember() {
    [ "$(cat "$1" 2>/dev/null)" = "$2" ] || echo "$2" >"$1"
}

# All the sources are one file, which halves the time: the headers are read once, and unused code is never made.
# Emscripten's -Os turns inlining off, so it is turned on again. Without __OPTIMIZE__, salvo forces none of it.
compile_module() {
    need_pugixml_source
    mkdir -p $work
    remember $work/module.cpp "$(printf '#include "%s"\n' bindings/c/src/*.cpp "$home"/wasm/*.cpp)"
    remember $work/compile-flags "-std=c++20 -Os -sINLINING_LIMIT=0 -U__OPTIMIZE__ -msimd128 -fno-exceptions -fno-rtti
        -DNDEBUG -DSALVO_WITH_BULLETML -iquote . -Iinclude -Ibindings/c/include
        -isystem '$pugixml' -DPUGIXML_HEADER_ONLY -DPUGIXML_NO_XPATH"
    touch $work/module.d
    # shellcheck disable=SC2046  # one word a header
    if changed_since $work/module.o $work/compile-flags $work/module.cpp $(sed 's/^.*://; s/\\$//' $work/module.d); then
        echo "./dev: compiling salvo to WebAssembly"
        rm -f $work/module.o
        em++ @$work/compile-flags -MMD -c $work/module.cpp -o $work/module.o
    fi
}

link_module() {
    changed_since $home/dist/salvo.wasm $work/module.o tools/dev/lib/emscripten.sh || return 0
    link_js_module $work/salvo.wasm
    cp $work/salvo.wasm $home/dist  # only now, since a link that fails leaves a file behind
}

pack() {
    build_scripts
    compile_module
    link_module
    node $home/tools/pack.js "$version" "$pugixml/pugixml.cpp" "$(em-config EMSCRIPTEN_ROOT)" $work/package
    npm pack ./$work/package --pack-destination build --loglevel=error >/dev/null
}

# The other side of the snapshot exchange.
build_client() {
    need_cmake
    need_test_libraries
    library=build/test/cmake/compiled/libsalvo_compiled.a
    if changed_since $library include cmake/compiled; then build test --target salvo_compiled; fi
    if changed_since $work/client $library $home/test/client.cpp; then
        "${CXX:-c++}" -std=c++20 -Wall -Wextra -Werror -DSALVO_SEPARATE_COMPILATION -Iinclude $home/test/client.cpp \
            $library -o $work/client
    fi
}

case ${1:-} in
'')
    pack
    echo "Packed $tarball, whose module is $(gzip -9 <$home/dist/salvo.wasm | wc -c) bytes gzipped"
    ;;
lint)
    build_scripts
    (cd $home && npm run --silent lint)
    ;;
test)
    need_browser
    pack
    build_client
    SALVO_TARBALL=$PWD/$tarball SALVO_CLIENT=$PWD/$work/client node --test --test-reporter=spec $home/test/*.test.js
    ;;
example)
    pack
    node $home/tools/serve.js
    ;;
bench)
    pack
    node $home/tools/bench.js
    ;;
*) fail "js takes lint, test, example or bench, not '$1'" ;;
esac
