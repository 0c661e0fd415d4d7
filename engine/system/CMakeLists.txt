find_package(OpenSSL REQUIRED)
tenon_library(PUBLIC engine_syntax PRIVATE OpenSSL::Crypto Threads::Threads)
