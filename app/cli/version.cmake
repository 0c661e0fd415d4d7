# Run at every build. OUTPUT is touched only if the version or the commit has changed.
execute_process(COMMAND git rev-parse --short HEAD WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit)
    set(commit unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
namespace tenon::cli {
extern const char* const version = "@VERSION@";
extern const char* const commit = "@commit@";
}
]] @ONLY)
