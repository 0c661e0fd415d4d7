tenon_library(PUBLIC engine_host)
