// The receipts file of a running episode.
#pragma once

#include "episode.h"

namespace tenon {

/// Keeps the text also if there is no file. On disk there are only ever whole receipts.
class ReceiptLog {
public:
    explicit ReceiptLog(const EpisodeOptions& options);

    /// Replaces the file.
    Result<> begin() const;
    /// Adds to the text, and gives the place that the receipt has there.
    Origin add(const Receipt& receipt);
    /// Writes what was added since the last call.
    Result<> flush(bool waitForDisk);

    const std::string& text() const { return m_text; }

private:
    std::filesystem::path m_file;
    std::string m_name;
    std::string m_text;
    std::size_t m_written = 0;
    int m_nextLine = 1;
};

} // namespace tenon
