tenon_library(QT PCH pch_test PUBLIC Qt6::Test nlohmann_json::nlohmann_json)
set_property(SOURCE test.cpp PROPERTY COMPILE_DEFINITIONS TENON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
