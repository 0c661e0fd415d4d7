tenon_library(QT PUBLIC ui_common graphview_scene PRIVATE ui_proof engine_system)
