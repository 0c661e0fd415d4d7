tenon_tests()
add_dependencies(tests_app tenon)
