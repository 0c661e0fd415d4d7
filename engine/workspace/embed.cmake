# Writes OUTPUT, a C++ table of the files that LIST names relative to ROOT.
file(READ ${LIST} paths)
string(STRIP "${paths}" paths)
list(LENGTH paths count)

set(entries "")
foreach(path IN LISTS paths)
    file(READ "${ROOT}/${path}" hex HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
    string(APPEND entries "        {\"${path}\"sv, \"${escaped}\"sv},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"engine/workspace/builtin_table.h\"

#include <array>

std::span<const tenon::BuiltinEntry> tenon::builtinTable()
{
    using namespace std::string_view_literals;
    static constexpr std::array<BuiltinEntry, ${count}> table{{
${entries}    }};
    return table;
}
")
