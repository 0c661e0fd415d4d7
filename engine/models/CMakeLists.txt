find_package(CURL REQUIRED) # for its headers: http.cpp loads the library when first needed
tenon_library(PUBLIC engine_syntax nlohmann_json::nlohmann_json PRIVATE engine_system)
target_include_directories(engine_models SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
