# Adds a member to a copy of the sources, takes the first STEPS of the steps that it needs, and compiles SOURCE.
# The variables are COMPILER, ROOT, COPY, STRUCT (Shot or Motion), STEPS and SOURCE.
file(REMOVE_RECURSE ${COPY})
file(COPY ${ROOT}/include DESTINATION ${COPY})

function(insert path before text)
    file(READ ${COPY}/include/salvo/${path} code)
    string(REPLACE "${before}" "${text}${before}" changed "${code}")
    if(changed STREQUAL code)
        message(FATAL_ERROR "${path} no longer has: ${before}")
    endif()
    file(WRITE ${COPY}/include/salvo/${path} "${changed}")
endfunction()

string(TOLOWER ${STRUCT} header)
insert(${header}.hpp "friend constexpr bool operator==(const ${STRUCT}&" "u32 added = 0; ")
if(STEPS GREATER 1)
    set(after_Shot "\n\n#define SALVO_MOTION_FIELDS")
    set(after_Motion "\n\n// The properties that are no member")
    insert(detail/fields/table.hpp "${after_${STRUCT}}" " FIELD(added, 99, number, any)")
endif()
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -I${COPY}/include -I${ROOT}/bindings/c/include
                        -x c++ ${SOURCE})
