tenon_library(QT PUBLIC ui_common engine_explain)
