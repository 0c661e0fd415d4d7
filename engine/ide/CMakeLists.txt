tenon_library(PUBLIC engine_lint engine_session
    PRIVATE engine_cases engine_explain engine_monitors engine_system nlohmann_json::nlohmann_json)
