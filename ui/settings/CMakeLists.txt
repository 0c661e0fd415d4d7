find_package(Qt6Keychain REQUIRED)
tenon_library(QT PUBLIC ui_common engine_host PRIVATE Qt6Keychain::Qt6Keychain engine_system)
