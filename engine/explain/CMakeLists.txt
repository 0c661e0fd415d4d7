tenon_library(PUBLIC engine_session nlohmann_json::nlohmann_json)
