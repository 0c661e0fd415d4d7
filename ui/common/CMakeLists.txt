find_package(Qt6 REQUIRED COMPONENTS Svg)
tenon_library(QT PUBLIC engine_session engine_workspace PRIVATE Qt6::Svg engine_documents)

file(GLOB resources CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/resources/icons/* ${PROJECT_SOURCE_DIR}/resources/themes/*)
qt_add_resources(ui_common look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
