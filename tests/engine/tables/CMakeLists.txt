tenon_tests(engine_tables)
