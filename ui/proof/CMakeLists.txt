tenon_library(QT PUBLIC ui_common graphview_model)
