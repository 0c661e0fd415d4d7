tenon_tests(engine_syntax)
