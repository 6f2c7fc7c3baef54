# Runs `program`, expects an exit status and a regular expression, and sets `found` to what matched.
function(expect status pattern)
    execute_process(COMMAND ${program} ${ARGN} RESULT_VARIABLE result OUTPUT_VARIABLE text ERROR_VARIABLE text)
    if(NOT result STREQUAL status OR NOT text MATCHES "${pattern}")
        message(FATAL_ERROR "${ARGN}: expected ${status} and \"${pattern}\", but got ${result} and:\n${text}")
    endif()
    set(found "${CMAKE_MATCH_0}" PARENT_SCOPE)
endfunction()
