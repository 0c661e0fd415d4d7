find_package(Qt6 REQUIRED COMPONENTS DBus)
tenon_library(QT PUBLIC ui_common PRIVATE Qt6::DBus patterns_guide patterns_review)
