tenon_library(PUBLIC engine_explain engine_workspace PRIVATE engine_system Threads::Threads)
