# Without optimisation, the heavy code has more functions than a plain Windows object file has room for. This reaches only
# the targets that salvo compiles, in the folder that includes it. See docs/platforms.md.
if(MSVC)
    add_compile_options(/bigobj)
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_compile_options("$<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-Wa,-mbig-obj>")
endif()
