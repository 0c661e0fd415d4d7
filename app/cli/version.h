// Which Tenon this is. The build generates the definitions.
#pragma once

namespace tenon::cli {

extern const char* const version;
extern const char* const commit;

} // namespace tenon::cli
