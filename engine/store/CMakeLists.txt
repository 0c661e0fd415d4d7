tenon_library(PUBLIC engine_syntax Threads::Threads)
