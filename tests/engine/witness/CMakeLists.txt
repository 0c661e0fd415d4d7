tenon_tests(engine_witness)
