tenon_tests(engine_rdf)
