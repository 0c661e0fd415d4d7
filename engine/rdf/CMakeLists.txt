pkg_check_modules(SERD REQUIRED serd-0) # for its header: the library is loaded when first needed
tenon_library(PUBLIC engine_syntax PRIVATE engine_system)
target_include_directories(engine_rdf SYSTEM PRIVATE ${SERD_INCLUDE_DIRS})
