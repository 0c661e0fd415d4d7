tenon_library(PUBLIC engine_session graphview_layout
    PRIVATE engine_system engine_workspace graphview_picture nlohmann_json::nlohmann_json)
