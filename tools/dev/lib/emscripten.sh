# WebAssembly and Node, for every command that builds with them.

emscripten_tools='em++:emscripten node:nodejs'

need_emscripten() {
    # shellcheck disable=SC2086  # one word a tool
    need $emscripten_tools
}

# emscripten ARGUMENT...   runs em++ as C++20, with the module embedded in the .js or .html that it writes.
# Debian's needs Debian's Node modules to optimise, and cannot load a separate .wasm under Node 18 or later.
emscripten() {
    NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs \
        em++ -std=c++20 -sSINGLE_FILE -Wno-unused-command-line-argument "$@"
}

c_functions() {
    sed -n 's/^ *\(salvo_[a-z_]*\): (.*/\1/p' bindings/js/src/abi.ts
}

# link_wasm FUNCTIONS ARGUMENT...   links a module of the JavaScript package's, which exports those functions.
# It stands alone, with none of Emscripten's JavaScript, and src/wasm.ts gives it the symbols that it lacks.
# On the whole module Binaryen's full set of passes takes 20 seconds, and gzips to more than these few do.
link_wasm() {
    exports=$(echo "$1" | sed 's/^/_/' | paste -s -d , -)
    shift
    em++ -O1 -msimd128 --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sWARN_ON_UNDEFINED_SYMBOLS=0 \
        -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1MB -sEXPORTED_FUNCTIONS="_malloc,_free,$exports" \
        -sBINARYEN_EXTRA_PASSES=--strip-debug,--duplicate-function-elimination,--reorder-functions "$@"
}

# link_js_module OUTPUT [OBJECT...]   links the whole module, once it is compiled.
link_js_module() {
    link_wasm "$(c_functions)" build/js/module.o -o "$@"
}

# changed_since FILE SOURCE...   whether FILE must be made again. A source that has gone counts as changed.
changed_since() {
    made=$1
    shift
    [ ! -e "$made" ] || [ -n "$(find "$@" -newer "$made" 2>&1)" ]
}

# need_node_modules FOLDER
need_node_modules() {
    need node:nodejs npm:npm
    if changed_since "$1/node_modules/.package-lock.json" "$1/package-lock.json"; then
        (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
    fi
}

need_browser() {
    [ -n "${CHROMIUM:-}" ] || need chromium:chromium
}

# Sets `pugixml` to the folder that holds pugixml.cpp.
need_pugixml_source() {
    pugixml=${PUGIXML_SRC:-build/pugixml/src}
    [ -n "${PUGIXML_SRC:-}" ] || [ -f "$pugixml/pugixml.cpp" ] || fetch_pugixml
    [ -f "$pugixml/pugixml.cpp" ] || fail "there is no pugixml.cpp in $pugixml"
}

# Only Debian's source package has pugixml.cpp. apt fetches it with lists of its own, and so changes nothing outside.
fetch_pugixml() (
    present apt-get || fail "please set PUGIXML_SRC to the folder that holds pugixml.cpp, then try again"
    mkdir -p build
    cd "$(mktemp -d build/apt.XXXXXX)" || exit
    trap 'rm -r "$PWD"' EXIT
    mkdir -p lists/partial none pugixml
    own_apt() {
        apt-get -qq -o Dir::Etc::SourceList="$PWD/list" -o Dir::Etc::SourceParts="$PWD/none" -o Dir::Cache="$PWD" \
            -o Dir::State::Lists="$PWD/lists" -o APT::Sandbox::User="$(id -un)" "$@" >/dev/null
    }
    [ -n "$(apt-cache madison libpugixml-dev)" ] || as_root apt-get update -qq
    apt-cache madison libpugixml-dev | awk '{ sub("/", " ", $6); print "deb-src", $5, $6; exit }' >list
    { own_apt update && own_apt source --download-only pugixml; } ||
        fail "could not fetch pugixml's source; set PUGIXML_SRC to the folder that holds pugixml.cpp"
    tar -xf pugixml_*.orig.tar.* -C pugixml --strip-components=1
    [ -d ../pugixml ] || mv pugixml ..  # a command beside this one may have fetched it too
)
