tenon_library(QT PUBLIC ui_common
    PRIVATE engine_system graphview_layout patterns_guide ui_diagrams ui_shell)
