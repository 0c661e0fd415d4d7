tenon_tests(engine_explain engine_host engine_lint patterns_author patterns_guide
    tests_protocols)
