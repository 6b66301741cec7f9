# The source text is English, so its "translation" holds only the plural forms. `./dev translations` updates the files.
file(GLOB catalogues CONFIGURE_DEPENDS *.ts)
qt_add_lrelease(mutalens_core_resources TS_FILES ${catalogues} QM_FILES_OUTPUT_VARIABLE compiled OPTIONS -silent)
qt_add_resources(mutalens_core_resources translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
