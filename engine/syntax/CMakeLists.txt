tenon_library()
