tenon_tests(engine_system)
