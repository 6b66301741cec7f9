# Compiles the files of some folders into the program, as `:/<folder>/...`.
function(mutalens_resources target)
    add_library(${target} STATIC)
    target_link_libraries(${target} PRIVATE Qt6::Core)
    list(TRANSFORM ARGN APPEND "/*" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
    list(FILTER files EXCLUDE REGEX "(^|/)(\\.|__pycache__|addon/)")
    qt_add_resources(${target} ${target} PREFIX / FILES ${files})
    # A library needs a source file of its own, and the resources are compiled apart from it.
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
endfunction()

mutalens_resources(mutalens_core_resources languages examples reports tools)

# Node loads it, so it takes none of the flags that this program is built with, such as a sanitizer's.
set(addon ${CMAKE_CURRENT_BINARY_DIR}/fork.node)
set(addon_source ${CMAKE_CURRENT_SOURCE_DIR}/languages/javascript/addon/fork.cpp)
add_custom_command(OUTPUT ${addon} DEPENDS ${addon_source}
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++23 -O2 -Wall -Wextra -Werror -fno-exceptions -shared -fPIC -s -Wl,--as-needed
            ${addon_source} -o ${addon})
qt_add_resources(mutalens_core_resources node_addon PREFIX /languages/javascript/shim BASE ${CMAKE_CURRENT_BINARY_DIR}
                 FILES ${addon})

mutalens_resources(mutalens_ui_resources icons styles)
