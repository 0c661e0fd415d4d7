tenon_library(QT PUBLIC ui_common PRIVATE engine_documents patterns_author)
