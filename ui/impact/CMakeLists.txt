tenon_library(QT PUBLIC ui_common engine_impact engine_explain PRIVATE ui_proof)
