add_library(mutalens_ui STATIC)
mutalens_sources(mutalens_ui)
set_target_properties(mutalens_ui PROPERTIES AUTOMOC ON)
target_link_libraries(mutalens_ui
    PUBLIC mutalens_core mutalens_ui_resources Qt6::Widgets
    PRIVATE Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 ${MUTALENS_HIGHLIGHTER})
target_precompile_headers(mutalens_ui PRIVATE <QtWidgets> <thread> <expected>)
