tenon_tests(tests_ui_fixture ui_desk ui_guide ui_edit patterns_guide engine_explain)
add_dependencies(tests_ui_guide tenon) # which lays out
