tenon_library(PUBLIC engine_lint engine_session
    PRIVATE engine_explain engine_system nlohmann_json::nlohmann_json)
