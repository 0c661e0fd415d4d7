tenon_library(QT PUBLIC ui_common engine_impact graphview_model PRIVATE ui_proof)
