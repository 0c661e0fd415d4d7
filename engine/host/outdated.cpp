#include "outdated.h"

#include "engine/syntax/builtins.h"
#include "requests.h"
#include "trace.h"

#include <fmt/format.h>

namespace tenon {

std::string groundChecksumOf(const Request& request)
{
    const Value* text = request.find("groundIn");
    const auto checksum = text ? findBuiltin("checksum")->apply({text, 1}) : std::nullopt;
    return checksum ? checksum->text() : std::string();
}

bool isOutdated(const Request& request, const Receipt& receipt)
{
    const std::string present = receipt.groundChecksum.empty() ? "" : groundChecksumOf(request);
    return !present.empty() && present != receipt.groundChecksum;
}

std::set<Value> outdatedRequests(const Session& session)
{
    std::set<Value> outdated;
    for (const Fact& fact : session.facts(Element::ofSlot("tool#groundChecksum"))) {
        const auto receipt = readReceipt(session, fact.subject());
        if (receipt && isOutdated(readRequest(session, fact.subject()).request, *receipt))
            outdated.insert(fact.subject());
    }
    return outdated;
}

Diagnostics warningsOfOutdated(const Session& session)
{
    Diagnostics warnings;
    for (const Value& request : outdatedRequests(session)) {
        warnings.push_back({
            .severity = Severity::Warning,
            .code = "outdated-receipt",
            .place = receiptOrigin(session, request).place,
            .message = fmt::format("the text has changed since {} read it, so its quotes are no "
                                   "evidence; read it again with 'tenon tools --retry-failed'",
                                   session.print(request)),
        });
    }
    return warnings;
}

} // namespace tenon
