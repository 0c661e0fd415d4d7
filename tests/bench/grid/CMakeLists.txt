tenon_benchmark(ui_shell ui_cases Qt6::Test)
