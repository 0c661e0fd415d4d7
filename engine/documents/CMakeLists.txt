find_package(pugixml REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
tenon_library(PUBLIC engine_syntax pugixml::pugixml
    PRIVATE engine_system PkgConfig::LIBZIP PkgConfig::UTF8PROC)
