# js [JOB]                  pack the JavaScript package, build/salvo-VERSION.tgz; JOB is lint, test, example or bench
home=bindings/js
work=build/js
version=$(salvo_version)
tarball=build/salvo-$version.tgz

# Checks the types too.
build_scripts() {
    need_emscripten
    need_node_modules $home
    changed_since $home/dist/index.js $home/src $home/tools/describe.js $home/tsconfig.json bindings/c/include ||
        return 0
    node $home/tools/describe.js bindings/c/include/salvo/salvo.h >$home/src/abi.ts
    [ ! -d $home/dist ] || find $home/dist -type f ! -name '*.wasm' ! -name '*.base64.js' -delete
    node $home/node_modules/typescript/bin/tsc --project $home
}

# remember FILE TEXT   writes the file only if that changes it, so that its date says when it did.
remember() {
    [ "$(cat "$1" 2>/dev/null)" = "$2" ] || echo "$2" >"$1"
}

# compile NAME FLAGS_FILE FLAGS SOURCE...   makes NAME.o.
# All the sources are one file, which halves the time: the headers are read once, and unused code is never made.
# Emscripten's -Os turns inlining off, so it is turned on again. Without __OPTIMIZE__, only inlining.hpp forces any.
compile() {
    name=$work/$1 flags=$work/$2
    remember "$flags" "$3"
    shift 3
    remember "$name.cpp" "$(printf '#include "%s"\n' "$@")"
    touch "$name.d"
    # shellcheck disable=SC2046  # one word a header
    if changed_since "$name.o" "$flags" "$name.cpp" $(sed 's/^.*://; s/\\$//' "$name.d"); then
        echo "./dev: compiling $name.o to WebAssembly"
        rm -f "$name.o"
        em++ "@$flags" -MMD -c "$name.cpp" -o "$name.o"
    fi
}

# place MODULE   It is copied only once it is linked, since a link that fails leaves a file behind.
place() {
    cp "$work/$1" $home/dist
    node $home/tools/embed.js "$home/dist/$1"
}

build_whole_module() {
    compile module compile-flags "-std=c++20 -Os -sINLINING_LIMIT=0 -U__OPTIMIZE__ -msimd128 -fno-exceptions -fno-rtti
        -DNDEBUG -DSALVO_WITH_BULLETML -iquote . -Iinclude -Ibindings/c/include
        -isystem '$pugixml' -DPUGIXML_HEADER_ONLY -DPUGIXML_NO_XPATH" \
        $home/wasm/inlining.hpp bindings/c/src/*.cpp "$home"/wasm/*.cpp
    changed_since $home/dist/salvo.base64.js $work/module.o tools/dev/lib/emscripten.sh || return 0
    link_js_module $work/salvo.wasm
    place salvo.wasm
}

# Most games fetch only this one, so it is worth the time that -flto and all of Binaryen's passes take.
build_small_module() {
    from=bindings/c/src
    compile small small-flags "-std=c++20 -Oz -flto -sINLINING_LIMIT=0 -U__OPTIMIZE__ -msimd128 -msign-ext
        -mnontrapping-fptoint -fno-exceptions -fno-rtti -fno-c++-static-destructors -fno-vectorize -fno-slp-vectorize
        -DNDEBUG -DSALVO_SMALL_MODULE -iquote . -Iinclude -Ibindings/c/include" \
        $home/wasm/inlining.hpp $from/call.cpp $from/defaults.cpp $from/emitter.cpp $from/objects.cpp \
        $from/program.cpp $from/saves.cpp $from/values.cpp $from/world.cpp $from/world_patterns.cpp \
        $home/wasm/runtime.cpp
    changed_since $home/dist/salvo-world.base64.js $work/small.o tools/dev/lib/emscripten.sh || return 0
    link_wasm "$(c_functions | grep -Ev '^salvo_(pool|scene|player|pattern_def|rng|self)_|_needs$|_bulletml$')" \
        -sBINARYEN_EXTRA_PASSES=--strip-debug,--low-memory-unused,--zero-filled-memory,-Oz \
        $work/small.o -o $work/salvo-world.wasm
    place salvo-world.wasm
}

# The studio is made of this package, so it is packed only if ./dev playground has been run before.
pack() {
    build_scripts
    need_pugixml_source
    mkdir -p $work
    build_small_module &
    small=$!
    build_whole_module
    wait $small
    node $home/tools/pack.js "$version" "$pugixml/pugixml.cpp" "$(em-config EMSCRIPTEN_ROOT)" build/playground.html \
        $work/package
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
    for module in salvo-world.wasm salvo.wasm; do
        echo "$module is $(gzip -9 <$home/dist/$module | wc -c) bytes gzipped"
    done
    [ -f build/playground.html ] || echo "The package has no studio. For that, run ./dev playground first"
    echo "Packed $tarball"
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
