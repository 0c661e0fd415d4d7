tenon_library(QT PUBLIC ui_common PRIVATE ui_editor ui_run engine_cases engine_documents)
