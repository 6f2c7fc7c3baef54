# WebAssembly, for every command that builds it.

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
