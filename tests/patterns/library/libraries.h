// Loads the built-in libraries under a program given as text.
#pragma once

#include "engine/session/session.h"
#include "engine/workspace/builtin_files.h"

namespace tenon::test {

inline Sources withLibraries(const std::vector<std::string>& names, std::string program,
                             std::string fileName = "main.fx")
{
    Sources sources;
    for (const std::string& name : names)
        sources.push_back(librarySource(name).value());
    sources.push_back(makeSource(std::move(fileName), std::move(program)));
    return sources;
}

} // namespace tenon::test
