tenon_library(QT PUBLIC ui_common patterns_review PRIVATE patterns_audit ui_impact ui_settings)
