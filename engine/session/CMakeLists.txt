tenon_library(PUBLIC engine_analysis engine_store Threads::Threads PRIVATE engine_eval)
