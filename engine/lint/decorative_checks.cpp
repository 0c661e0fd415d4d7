// decorative-check: the host is asked to measure a reply, and no acceptance depends on the result.
#include "engine/syntax/terms.h"
#include "lints.h"
#include "request_flow.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

/// The rules that fire thanks to a passed measurement: they read it as true, or negate its failure.
RuleSet gatedBy(const RequestFlow& flow, const RequestKind& request,
                const std::function<bool(const std::string&)>& isWanted)
{
    std::set<std::pair<const Rule*, bool>> seen;
    std::vector<std::pair<const Rule*, bool>> pending;
    const auto reach = [&](const RequestKind::Read& read, bool passed, bool readAsFalse) {
        const std::pair state{read.rule, read.strict || (passed && !readAsFalse)};
        if (seen.insert(state).second)
            pending.push_back(state);
    };
    for (const RequestKind::Read& read : request.reads) {
        if (const auto key = replyKey(*read.atom); key && (key->empty() || isWanted(*key)))
            reach(read, true, read.atom->terms.back().value == Value::boolean(false));
    }
    RuleSet gated;
    while (!pending.empty()) {
        const Rule* rule = pending.back().first;
        const bool passed = pending.back().second;
        pending.pop_back();
        if (passed)
            gated.insert(rule);
        flow.forEachReader(*rule,
                           [&](const RequestKind::Read& read) { reach(read, passed, false); });
    }
    return gated;
}

bool gatesAcceptance(const LintRun& run, const RequestFlow& flow, const RequestKind& request,
                     const RuleSet& gated)
{
    const RuleSet claims = flow.restingOnClaims(request);
    const auto decides = [&](const ast::Atom& head) {
        const auto element = elementOf(head);
        return element && run.vocabulary.isDecision(*element);
    };
    return std::ranges::any_of(gated, [&](const Rule* rule) {
        return claims.empty() || claims.contains(rule) || std::ranges::any_of(rule->head, decides);
    });
}

} // namespace

void lintDecorativeChecks(LintRun& run, const RequestFlow& flow)
{
    const auto report = [&](const Place& place, std::string_view what, std::string_view remedy) {
        run.warn("decorative-check", place,
                 fmt::format("Decorative Check (exact): {}, but no acceptance depends on the "
                             "result; add {} to the rule that accepts the reply",
                             what, remedy));
    };
    for (const RequestKind& request : flow.requests()) {
        for (const std::string field : {"groundIn", "mustSay"}) {
            const auto asked = request.fields.find(field);
            if (asked == request.fields.end() || request.tool != "_llm")
                continue;
            const bool quotes = field == "groundIn";
            const RuleSet gated = gatedBy(flow, request, [&](const std::string& key) {
                return quotes ? key.starts_with("quoteFound") || key == "valueQuoted"
                              : key == "saysDecision";
            });
            if (!gatesAcceptance(run, flow, request, gated)) {
                report({asked->second.rule->place.source, asked->second.atom->span},
                       fmt::format("{} has the reply of {} measured", field, request.name),
                       quotes ? "row(?I, \"quoteFound\") -> true"
                              : "result(\"saysDecision\") -> true");
            }
        }
        const auto isVerdict = [](const std::string& key) { return key != "feedback"; };
        if (request.tool == "_checkCandidate" && gatedBy(flow, request, isVerdict).empty()) {
            report(request.place(), fmt::format("{} checks a draft", request.name),
                   "result(\"status\") -> \"checked\"; result(\"failedAfter\") -> 0");
        }
    }
}

} // namespace tenon
