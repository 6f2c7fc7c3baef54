# playground [JOB]          build the browser playground, build/playground.html; JOB is lint, test or picture
home=tools/playground
work=build/playground

# changed_since FILE SOURCE...
changed_since() {
    made=$1
    shift
    [ ! -e "$made" ] || [ -n "$(find "$@" -newer "$made")" ]
}

need_node_modules() {
    need node:nodejs npm:npm
    if changed_since $home/node_modules/.package-lock.json $home/package-lock.json; then
        (cd $home && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
    fi
}

# em++ must not see the system's headers, so it gets a link to the library that it needs.
link_headers() {
    need nlohmann/json.hpp:nlohmann-json3-dev
    mkdir -p $work/include
    path=$(echo '#include <nlohmann/json.hpp>' | "${CXX:-c++}" -x c++ -M - | tr ' ' '\n' | grep -m 1 '/nlohmann/json.hpp$')
    ln -sfn "${path%/*}" $work/include/nlohmann
}

# Only Debian's source package has pugixml.cpp. apt fetches it with lists of its own, and so changes nothing outside.
fetch_pugixml() (
    present apt-get || fail "please set PUGIXML_SRC to the folder that holds pugixml.cpp, then try again"
    mkdir -p $work/apt/lists/partial $work/apt/none
    cd $work/apt || exit
    own_apt() {
        apt-get -qq -o Dir::Etc::SourceList="$PWD/list" -o Dir::Etc::SourceParts="$PWD/none" -o Dir::Cache="$PWD" \
            -o Dir::State::Lists="$PWD/lists" -o APT::Sandbox::User="$(id -un)" "$@" >/dev/null
    }
    [ -n "$(apt-cache madison libpugixml-dev)" ] || as_root apt-get update -qq
    apt-cache madison libpugixml-dev | awk '{ sub("/", " ", $6); print "deb-src", $5, $6; exit }' >list
    { own_apt update && own_apt source --download-only pugixml; } ||
        fail "could not fetch pugixml's source; set PUGIXML_SRC to the folder that holds pugixml.cpp"
    mkdir -p ../pugixml
    tar -xf pugixml_*.orig.tar.* -C ../pugixml --strip-components=1
    rm -r ../apt
)

build_engine() {
    need_compiler
    need_emscripten
    link_headers
    pugixml=${PUGIXML_SRC:-$work/pugixml/src}
    [ -n "${PUGIXML_SRC:-}" ] || [ -f "$pugixml/pugixml.cpp" ] || fetch_pugixml
    [ -f "$pugixml/pugixml.cpp" ] || fail "there is no pugixml.cpp in $pugixml"
    echo "./dev: compiling salvo to WebAssembly"
    emscripten -O2 -msimd128 -fno-exceptions -Wall -Wextra -Wpedantic -Wconversion -Wshadow \
        -Iinclude -isystem $work/include -isystem "$pugixml" -DPUGIXML_HEADER_ONLY -DPUGIXML_NO_XPATH \
        --no-entry -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH \
        -sEXPORTED_RUNTIME_METHODS=UTF8ToString $home/engine/exports.cpp -o $work/engine.js
}

build_page() {
    need_node_modules
    if changed_since $work/engine.js include $home/engine tools/dev/playground.sh; then build_engine; fi
    node $home/bundle.js $work/engine.js build/playground.html
}

need_browser() {
    [ -n "${CHROMIUM:-}" ] || need chromium:chromium
}

case ${1:-} in
'')
    build_page
    echo "Open file://$PWD/build/playground.html"
    ;;
lint)
    need_node_modules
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
