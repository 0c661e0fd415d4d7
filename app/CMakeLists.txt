tenon_add_folders()
