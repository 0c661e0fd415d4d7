tenon_library(QT PUBLIC ui_common PRIVATE patterns_desk ui_run ui_settings)
