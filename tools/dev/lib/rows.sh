# The platforms of ./dev cross. The host is x86-64 Linux.

all_rows='gcc-O0 gcc-fast clang-O0 clang-fast libc++-O0 libc++-fast gcc-11 no-avx aarch64 armhf i686 s390x
          mingw as-msvc as-clang-cl wasm wasm-simd'

# row NAME   sets, for that row:
#   tools          what `need` must find
#   compile, run   the commands that build a program, and that go before it to run it
#   suffix         how the program's name ends
#   back_end       the one that salvo must choose, unless that depends on the host
#   own_branches   whether it compiles code of salvo's that ./dev test does not
row() {
    run='' suffix='' back_end='' own_branches=''
    case $1 in
    *-O0) level=-O0 ;;
    *-fast) level='-O3 -march=native -ffast-math' ;;
    *) level=-O2 ;;
    esac
    case $1 in
    gcc-O0 | gcc-fast) tools=g++:g++ compile="g++ $level" ;;
    clang-O0 | clang-fast) tools=clang++-19:clang-19 compile="clang++-19 $level" ;;
    libc++-O0 | libc++-fast)
        tools='clang++-19:clang-19 /usr/lib/llvm-19/lib/libc++.so:libc++-19-dev'
        compile="clang++-19 -stdlib=libc++ $level"
        ;;
    gcc-11) tools=g++-11:g++-11 compile="g++-11 $level" ;;
    no-avx) tools='g++:g++ qemu-x86_64:qemu-user' compile="g++ $level" run='qemu-x86_64 -cpu qemu64' back_end=sse2 ;;
    aarch64) emulated aarch64-linux-gnu aarch64 neon && own_branches=yes ;;
    armhf) emulated arm-linux-gnueabihf arm scalar ;;
    i686) emulated i686-linux-gnu i386 scalar ;;
    s390x) emulated s390x-linux-gnu s390x scalar ;;
    mingw)
        tools='x86_64-w64-mingw32-g++-posix:g++-mingw-w64-x86-64-posix wine:wine /usr/lib/wine/wine64:wine64'
        compile="x86_64-w64-mingw32-g++-posix $level -static" suffix=.exe back_end=sse2 run=in_wine
        ;;
    as-msvc | as-clang-cl)
        tools=clang++-19:clang-19 own_branches=yes
        compile="clang++-19 $level -fms-extensions -fconstexpr-steps=100000 -include guest/as_msvc.hpp"
        # MSVC takes any intrinsic in any function, and Clang only does so with flags.
        [ "$1" = as-clang-cl ] || compile="$compile -DSALVO_TEST_AS_CL -mavx2 -mxsave"
        ;;
    wasm | wasm-simd)
        tools=$emscripten_tools suffix=.js run=node back_end=scalar
        compile="emscripten $level -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH"
        compile="$compile -sTOTAL_STACK=65536 -sSTACK_OVERFLOW_CHECK=2"  # the default since Emscripten 3.1.27
        [ "$1" = wasm ] || compile="$compile -msimd128" back_end=wasm own_branches=yes
        ;;
    *) fail "there is no row '$1'. There are: $(echo "$all_rows" | xargs) mixed-flags" ;;
    esac
}

# emulated TRIPLE CPU BACK_END
emulated() {
    tools="$1-g++:g++-$1 qemu-$2:qemu-user" compile="$1-g++ $level -static -Wno-psabi" run=qemu-$2 back_end=$3
}

in_wine() {
    WINEPREFIX=$PWD/build/wine WINEDEBUG=-all wine "$@"
}
