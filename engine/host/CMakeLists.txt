tenon_library(PUBLIC engine_session engine_workspace engine_models engine_monitors engine_documents
    PRIVATE engine_system engine_explain Threads::Threads)
