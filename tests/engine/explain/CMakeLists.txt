tenon_tests(engine_explain)
