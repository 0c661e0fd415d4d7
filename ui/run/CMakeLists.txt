tenon_library(QT PUBLIC ui_common engine_host engine_explain PRIVATE patterns_author ui_settings)
