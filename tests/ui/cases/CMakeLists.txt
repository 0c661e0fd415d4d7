tenon_tests(tests_ui_fixture ui_cases ui_proof)
