tenon_tests(tests_model_server)
add_dependencies(tests_app tenon)
