# love [test]               play the game in examples/love, which uses the C library from LuaJIT
need_cmake
need love:love
game=build/love

# gather LIBRARY   puts the game, the header and the library in one folder.
gather() {
    rm -rf $game
    cp -R examples/love $game
    cp bindings/c/include/salvo/salvo.h $game
    cp -L "$1"/libsalvo.[sd]* $game
}

case ${1:-} in
'')
    cmake -G Ninja -B build/c -DSALVO_BUILD_C=ON -DBUILD_SHARED_LIBS=ON -DSALVO_BUILD_EXAMPLES=OFF --log-level=WARNING
    cmake --build build/c --parallel "$cores"
    gather build/c/bindings/c
    love $game
    ;;
test)
    need_test_libraries
    need xvfb-run:xvfb xauth:xauth /usr/share/doc/libgl1-mesa-dri:libgl1-mesa-dri
    build test --target salvo_c_shared
    gather build/test/tests
    mv $game/main.lua $game/game.lua
    cp tests/c/love.lua $game/main.lua
    xvfb-run --auto-servernum love $game
    ;;
*) fail "love takes test or nothing, not '$1'" ;;
esac
