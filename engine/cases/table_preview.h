// How the start of a table would be read under a mapping that is not saved yet.
#pragma once

#include "mapping.h"

namespace tenon {

struct ColumnPreview {
    std::string heading;
    std::string meaning;  ///< as in `TableMapping::columns`
    std::string kind;     ///< such as "date"
    std::string examples; ///< its first values, as the rules get them
};

struct TablePreview {
    std::size_t rows = 0; ///< that were looked at
    std::vector<ColumnPreview> columns;
    std::vector<std::string> meanings; ///< that a column could have
    Diagnostics problems;              ///< errors first
};

Result<TablePreview> previewOf(const Workspace& workspace, const std::string& table,
                               const TableMapping& mapping, const std::stop_token& stop = {});

} // namespace tenon
