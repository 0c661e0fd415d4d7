tenon_tests(engine_eval)
