# Programs that must not compile, each with the words that the compiler must say.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR MSVC)
    return()
endif()

function(salvo_refuses name words code)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/refusals/${name}.cpp)
    salvo_write(${source} "#include <salvo/snapshot.hpp>\n${code}\nauto bytes = salvo::snapshot(Part{});\n")
    add_test(NAME refuses_${name} COMMAND_EXPAND_LISTS
             COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DSALVO_SEPARATE_COMPILATION ${source}
                     "-I$<JOIN:$<TARGET_PROPERTY:salvo::json,INTERFACE_INCLUDE_DIRECTORIES>,;-I>")
    set_tests_properties(refuses_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${words}")
endfunction()

salvo_refuses(float "error[^\n]*floats differ" [[using Part = std::array<float, 2>;]])
salvo_refuses(undescribed "error[^\n]*describe this type" [[struct Part { int a; };]])
salvo_refuses(forgotten_member "must name each of its members"
              [[struct Part { int a, b; static constexpr auto salvo_fields() { return "a"; } };]])
salvo_refuses(float_for_fixed "deleted.*write `0.5_fx`" [[using Part = int;
salvo::Motion<2> motion{.thrust = 0.5};]])
salvo_refuses(accept_without_answer "error[^\n]*accept must return a bool" [[using Part = int;
void play(salvo::Shots<2>& shots) { shots.collide({salvo::Aabb{}}, [](salvo::ShotId, salvo::u32) {}); }]])
salvo_refuses(strike_accept_without_answer "error[^\n]*accept must return a bool" [[using Part = int;
void play(salvo::Shots<2>& shots) { shots.collide({salvo::Target<2>{}}, [](const salvo::Strike<2>&) {}); }]])
foreach(taken "auto" "salvo::Shot<2>")
    string(MAKE_C_IDENTIFIER ${taken} name)
    salvo_refuses(edit_of_copy_${name} "error[^\n]*this edit takes a copy" "using Part = int;
void play(salvo::Shots<2>& shots) { shots.update({}, [](${taken} shot) { shot.tag = 1; }); }")
endforeach()
salvo_refuses(late_implementation "before salvo's other headers" [[using Part = int;
#include <salvo/implementation.hpp>]])
salvo_refuses(player_json "error[^\n]*Player has no JSON" [[
#include <salvo/bulletml/player.hpp>
#include <salvo/json.hpp>
using Part = int;
auto text(const salvo::bulletml::Player& player) { return salvo::write_json(player); }]])

# A new member of Shot or Motion stops the build at each step that is forgotten, and the message names the step.
function(salvo_misses name struct steps source words)
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/refusals/${name})
    string(REPLACE "<copy>" ${copy} source ${source})
    add_test(NAME misses_${name}
             COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DROOT=${PROJECT_SOURCE_DIR} -DCOPY=${copy}
                     -DSTRUCT=${struct} -DSTEPS=${steps} -DSOURCE=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/forget.cmake)
    set_tests_properties(misses_${name} PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*${words}")
endfunction()

set(storage <copy>/include/salvo/detail/storage/extras.hpp)
set(c_structs ${PROJECT_SOURCE_DIR}/bindings/c/src/to_c.hpp)
salvo_misses(shot_line Shot 1 ${storage} "new member of Shot a FIELD line")
salvo_misses(motion_line Motion 1 ${storage} "new member of Motion a FIELD line")
salvo_misses(version Motion 2 ${storage} "raise latest_pool_version to that of added")
salvo_misses(shot_place Shot 2 ${storage} "give Shot::added a place")
salvo_misses(shot_in_c Shot 2 ${c_structs} "add added at the end of salvo_shot")
salvo_misses(motion_in_c Motion 2 ${c_structs} "add added at the end of salvo_motion")

# An old standard gets our one message from each public header, and no error that begins with other words than ours.
file(GLOB public ${PROJECT_SOURCE_DIR}/include/salvo/*.hpp ${PROJECT_SOURCE_DIR}/include/salvo/[bs]*/*.hpp)
add_test(NAME refuses_cpp17 COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 -fsyntax-only -x c++ ${public})
set_tests_properties(refuses_cpp17 PROPERTIES PASS_REGULAR_EXPRESSION "salvo needs C[+][+]20"
                                              FAIL_REGULAR_EXPRESSION "error: ([^#\"'s]|'[^s]|s[^a])")
