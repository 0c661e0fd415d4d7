pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
tenon_library(PRIVATE PkgConfig::UTF8PROC)
