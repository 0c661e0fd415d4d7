tenon_tests(engine_system)
add_dependencies(tests_ui_program tenon-workbench)
