#include "receipt_log.h"

#include "engine/system/files.h"
#include "engine/workspace/receipts_format.h"

#include <algorithm>

namespace tenon {

ReceiptLog::ReceiptLog(const EpisodeOptions& options)
    : m_file(options.receiptsFile),
      m_name(!options.receiptsName.empty() ? options.receiptsName
             : m_file.empty()              ? std::string("<receipts>")
                                           : m_file.string()),
      m_text(options.resumed ? options.resumed->text() : receiptsHeading),
      m_written(m_text.size()),
      m_nextLine(1 + static_cast<int>(std::ranges::count(m_text, '\n')))
{}

Result<> ReceiptLog::begin() const
{
    return m_file.empty() ? Result<>() : writeFile(m_file, m_text);
}

Origin ReceiptLog::add(const Receipt& receipt)
{
    const SourcePtr frame = makeSource(m_name, receiptText(receipt), m_nextLine);
    m_text += frame->text();
    m_nextLine += static_cast<int>(std::ranges::count(frame->text(), '\n'));
    return {.source = m_name, .place = {frame}, .time = receipt.time};
}

Result<> ReceiptLog::flush(bool waitForDisk)
{
    const std::string_view added = std::string_view(m_text).substr(m_written);
    m_written = m_text.size();
    return m_file.empty() ? Result<>() : appendFile(m_file, added, {.waitForDisk = waitForDisk});
}

} // namespace tenon
