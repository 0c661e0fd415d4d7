tenon_library(QT PUBLIC ui_common ui_impact PRIVATE patterns_review)
