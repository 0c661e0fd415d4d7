// Where a draft goes in the rules, and which rules it may stand in for.
#pragma once

#include "candidate.h"

namespace tenon::author {

/// With `draft` in the place of the rules that it replaces, or else at the end of the file that
/// says most about its heads. Each rule cites the request, if a document holds that.
Workspace withDraft(const Workspace& workspace, const Brief& brief, const SourcePtr& draft,
                    const Prefixes& prefixes);

/// The written rules of the programs.
std::vector<RulePtr> rulesOf(const Workspace& workspace);

/// The rule at "rules/policy.fx:12".
Result<Place> ruleAt(const Workspace& workspace, std::string_view fileAndLine);

struct Paragraph {
    std::string document;
    std::string text; ///< on one line
    std::vector<Place> citedBy;
    bool setAside = false;

    bool isCovered() const { return setAside || !citedBy.empty(); }
};

/// Those of the documents that rules cite, and of all that stand directly in a documents
/// folder.
std::vector<Paragraph> policyParagraphs(const Workspace& workspace,
                                        const std::stop_token& stop = {});

/// With each run of white space as one blank.
std::string onOneLine(std::string_view text);

} // namespace tenon::author
