tenon_library(PUBLIC patterns_review
    PRIVATE engine_cases engine_documents engine_explain graphview_model)
