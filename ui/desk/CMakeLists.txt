tenon_library(QT PUBLIC ui_common PRIVATE patterns_desk)
