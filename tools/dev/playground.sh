# playground [JOB]          build the browser playground, build/playground.html; JOB is lint, test or picture
home=tools/playground
work=build/playground

# em++ must not see the system's headers, so it gets a link to the library that it needs.
link_headers() {
    need nlohmann/json.hpp:nlohmann-json3-dev
    mkdir -p $work/include
    path=$(echo '#include <nlohmann/json.hpp>' | "${CXX:-c++}" -x c++ -M - | tr ' ' '\n' | grep -m 1 '/nlohmann/json.hpp$')
    ln -sfn "${path%/*}" $work/include/nlohmann
}

build_engine() {
    need_compiler
    need_emscripten
    link_headers
    need_pugixml_source
    echo "./dev: compiling salvo to WebAssembly"
    emscripten -O2 -msimd128 -fno-exceptions -Wall -Wextra -Wpedantic -Wconversion -Wshadow \
        -Iinclude -isystem $work/include -isystem "$pugixml" -DPUGIXML_HEADER_ONLY -DPUGIXML_NO_XPATH \
        --no-entry -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH \
        -sEXPORTED_RUNTIME_METHODS=UTF8ToString $home/engine/exports.cpp -o $work/engine.js
}

build_page() {
    need_node_modules $home
    if changed_since $work/engine.js include $home/engine tools/dev/playground.sh; then build_engine; fi
    node $home/bundle.js $work/engine.js build/playground.html
}

case ${1:-} in
'')
    build_page
    echo "Open file://$PWD/build/playground.html"
    ;;
lint)
    need_node_modules $home
    (cd $home && npm run --silent lint)
    ;;
test)
    need_browser
    need_compiler
    need_optional_parts
    build_page
    node --test --test-reporter=spec $home/test/page.test.js
    ;;
picture)
    need_browser
    build_page
    node $home/test/picture.js docs/images/playground.jpg
    ;;
*) fail "playground takes lint, test or picture, not '$1'" ;;
esac
