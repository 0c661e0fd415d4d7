tenon_library(PUBLIC engine_cases PRIVATE engine_system)
