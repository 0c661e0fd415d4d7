find_package(Qt6 REQUIRED COMPONENTS DBus)
tenon_tests(tests_ui_fixture Qt6::DBus)
