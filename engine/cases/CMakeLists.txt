tenon_library(PUBLIC engine_explain engine_tables engine_workspace Threads::Threads)
