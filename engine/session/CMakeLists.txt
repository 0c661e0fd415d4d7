tenon_library(PUBLIC engine_analysis Threads::Threads)
