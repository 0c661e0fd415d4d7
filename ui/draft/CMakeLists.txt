tenon_library(QT PUBLIC ui_common PRIVATE engine_explain ui_impact ui_review)
