tenon_library(PUBLIC engine_syntax nlohmann_json::nlohmann_json PRIVATE engine_system)
