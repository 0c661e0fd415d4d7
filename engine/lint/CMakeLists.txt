tenon_library(PUBLIC engine_analysis engine_tables engine_workspace
    PRIVATE engine_cases engine_documents engine_host engine_logic engine_system nlohmann_json::nlohmann_json)
