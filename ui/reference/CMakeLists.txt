tenon_library(QT PUBLIC ui_common PRIVATE engine_lint)
qt_add_resources(ui_reference manual PREFIX / BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/docs/language.md)
