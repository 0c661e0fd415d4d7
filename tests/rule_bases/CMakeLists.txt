tenon_library(PUBLIC engine_workspace)
# The shared header is precompiled for optimised code, which tests are not.
set_property(TARGET tests_rule_bases PROPERTY DISABLE_PRECOMPILE_HEADERS ON)
