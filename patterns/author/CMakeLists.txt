tenon_library(PUBLIC engine_host engine_session engine_workspace
    PRIVATE engine_cases engine_documents engine_explain engine_lint)
