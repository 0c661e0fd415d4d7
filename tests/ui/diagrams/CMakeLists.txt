tenon_tests(tests_ui_fixture ui_diagrams ui_edit ui_proof ui_run)
add_dependencies(tests_ui_diagrams tenon) # which lays out
