tenon_benchmark(ui_shell ui_edit ui_editor ui_policy Qt6::Test)
