# What each optional part needs. The checkout and the installed package both ask here.

# Sets salvo_part_library for the part, or else salvo_part_problem. A target that the project
# already has is preferred to a search.
function(salvo_find_dependency part)
    set(problem "")
    if(part STREQUAL json)
        set(target nlohmann_json::nlohmann_json)
        set(package nlohmann_json 3.11)
        set(advice "nlohmann/json 3.11 or later (apt: nlohmann-json3-dev; vcpkg: nlohmann-json; Conan: nlohmann_json)")
    elseif(part STREQUAL bulletml)
        set(target pugixml::pugixml)
        set(package pugixml 1.11)
        set(advice "pugixml 1.11 or later (apt: libpugixml-dev; vcpkg and Conan: pugixml)")
    else()
        set(salvo_part_problem "salvo has no part '${part}'. Its parts are compiled, json, bulletml and c." PARENT_SCOPE)
        return()
    endif()

    if(NOT TARGET ${target})
        find_package(${package} QUIET)
    endif()
    if(NOT TARGET ${target})
        string(CONCAT problem "salvo::${part} needs ${advice}, which was not found. "
                              "Install it, add it to your project before salvo, or point CMAKE_PREFIX_PATH at it.")
    endif()
    set(salvo_part_library ${target} PARENT_SCOPE)
    set(salvo_part_problem "${problem}" PARENT_SCOPE)
endfunction()
