tenon_tests(engine_store)
