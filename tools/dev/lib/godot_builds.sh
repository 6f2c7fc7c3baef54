# Builds the addon's library for each platform. It is one file with salvo header-only, so it holds only the 2D world.

# Those that any machine can build. Android needs $ANDROID_NDK_HOME, and iOS needs Xcode.
addon_platforms='linux.x86_64 linux.arm64 windows.x86_64 macos.arm64 macos.x86_64 web.wasm32 web.wasm32.threads'

# zig_cxx TARGET ARGUMENT...   Zig's Clang comes with each system's headers, and links its own C++ library in.
zig_cxx() {
    need_from_conda_forge zig
    target=$1
    shift
    ZIG_GLOBAL_CACHE_DIR=$PWD/build/tools/zig-cache ZIG_LOCAL_CACHE_DIR=$PWD/build/tools/zig-cache \
        zig c++ -target "$target" -shared -s "$@"
}

# Godot's web builds use Emscripten 4, which is newer than Debian's.
web_cxx() (
    tools=$PWD/build/tools/emscripten
    [ -x "$tools/bin/em++" ] || install_from_conda_forge emscripten
    # At -O2 a link would run Binaryen, of which that package has too old a version.
    micromamba run -p "$tools" em++ -msimd128 "$@" -O1 -Xclang -O2 -sSIDE_MODULE=2 -Wl,--strip-debug \
        -sEXPORTED_FUNCTIONS=_salvo_godot_init -Wno-version-check
)

android_cxx() {
    [ -d "${ANDROID_NDK_HOME:-}" ] || fail "please set ANDROID_NDK_HOME to the folder of Android's NDK"
    "$ANDROID_NDK_HOME"/toolchains/llvm/prebuilt/*/bin/clang++ -shared -s -static-libstdc++ -Wl,-z,max-page-size=16384 "$@"
}

# build_addon_for PLATFORM FOLDER   writes there the library that salvo.gdextension names.
build_addon_for() {
    file=$(sed -n "s|.*\"bin/\(salvo[.]$1[.][a-z]*\)\"|\1|p" bindings/godot/addons/salvo/salvo.gdextension)
    [ -n "$file" ] || fail "there is no platform '$1'. They are: $addon_platforms android.arm64 ios.arm64"
    echo "./dev: building $file"
    mkdir -p "$2"
    platform=$1 exports=-Wl,--version-script=bindings/godot/src/exports.map
    set -- -std=c++20 -O2 -DNDEBUG -fPIC -fvisibility=hidden -fno-exceptions -fno-rtti -Iinclude -isystem build/godot/api \
        bindings/godot/src/extension.cpp -o "$2/$file"
    case $platform in
    linux.x86_64) zig_cxx x86_64-linux-gnu.2.17 "$@" "$exports" ;;
    linux.arm64) zig_cxx aarch64-linux-gnu.2.17 "$@" "$exports" ;;
    windows.x86_64) zig_cxx x86_64-windows-gnu "$@" ;;
    macos.arm64) zig_cxx aarch64-macos.11.0 "$@" ;;
    macos.x86_64) zig_cxx x86_64-macos.10.15 "$@" ;;
    web.wasm32) web_cxx "$@" ;;
    web.wasm32.threads) web_cxx -pthread -Wno-experimental "$@" ;;
    android.arm64) android_cxx --target=aarch64-linux-android24 "$@" "$exports" ;;
    ios.arm64) xcrun --sdk iphoneos clang++ -arch arm64 -miphoneos-version-min=14.0 -dynamiclib "$@" ;;
    esac
}
