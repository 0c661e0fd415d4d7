tenon_tests(tests_model_server patterns_audit)
add_dependencies(tests_app tenon tests_faults)
set_tests_properties(app/interrupted_writes_test PROPERTIES TIMEOUT 1800) # hundreds of runs, slow with sanitizers
