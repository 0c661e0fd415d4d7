// Any text as a monitor's formula.
#include "engine/monitors/monitor.h"

#include <nlohmann/json.hpp>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    const nlohmann::json monitor = {{"id", "fuzz"}, {"formula", std::string(data, size)}};
    tenon::Diagnostics warnings;
    (void)tenon::readMonitors(nlohmann::json::array({monitor}), warnings);
    return 0;
}
