# One program holds every test class, since linking one for each would take longer than running them.
add_executable(mutalens_tests)
mutalens_sources(mutalens_tests support core cli ui)
set_target_properties(mutalens_tests PROPERTIES AUTOMOC ON)
target_link_libraries(mutalens_tests PRIVATE mutalens_ui Qt6::Test)
target_compile_definitions(mutalens_tests PRIVATE
    MUTALENS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/projects" MUTALENS_CLI="$<TARGET_FILE:mutalens>"
    MUTALENS_NODE_TOOLS="${PROJECT_SOURCE_DIR}/build/node"
    MUTALENS_TOOLS="${PROJECT_SOURCE_DIR}/build/tools" MUTALENS_PUBLIC_REPORTS="${PROJECT_SOURCE_DIR}/../shared/reports")
target_precompile_headers(mutalens_tests PRIVATE <QtTest> <nlohmann/json.hpp> <filesystem> <expected>)

# A file `xyztest.cpp` holds the class `XyzTest`.
file(GLOB_RECURSE classes CONFIGURE_DEPENDS core/*test.cpp cli/*test.cpp ui/*test.cpp)
foreach(file IN LISTS classes)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME ${name} COMMAND mutalens_tests ${name})
endforeach()

# The verdicts must also hold where namespaces are denied, and with Debian's older Python and pytest.
add_test(NAME verdicttest-landlock COMMAND mutalens_tests verdicttest)
set_tests_properties(verdicttest-landlock PROPERTIES ENVIRONMENT "MUTALENS_TEST_CONFINEMENT=landlock;MUTALENS_TEST_PATH=/usr/bin")
set_tests_properties(verdicttest verdicttest-landlock nodeverdicttest nodeframeworktest PROPERTIES COST 100)

add_executable(mutalens_windowbench EXCLUDE_FROM_ALL)
mutalens_sources(mutalens_windowbench bench/window)
target_link_libraries(mutalens_windowbench PRIVATE mutalens_ui Qt6::Test)
