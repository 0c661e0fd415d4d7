tenon_library(QT PUBLIC graphview_picture)
