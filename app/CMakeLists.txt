set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_executable(mutalens)
mutalens_sources(mutalens cli)
target_link_libraries(mutalens PRIVATE mutalens_core CLI11::CLI11)

add_executable(mutalens-gui)
mutalens_sources(mutalens-gui gui)
target_link_libraries(mutalens-gui PRIVATE mutalens_ui)
