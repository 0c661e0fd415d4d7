tenon_tests(tests_model_server patterns_audit)
add_dependencies(tests_app tenon tests_faults)
# Hundreds of runs, which are slow with sanitizers.
set_tests_properties(app/interrupted_writes_test PROPERTIES
    TIMEOUT 3600 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=3600000)
