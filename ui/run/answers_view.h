// What the rules conclude in the current run: decisions, queries and expectations.
#pragma once

#include "engine/explain/report.h"
#include "result_list.h"

namespace tenon::ui {

/// A query with its truth, or with its answers below it. Each opens its proof.
Row queryRows(const QueryResult& query);

class AnswersView : public ResultList {
    Q_OBJECT

public:
    explicit AnswersView(Context& context);

protected:
    Maker maker(const SessionPtr& session) const override;
};

/// Each case file with its expectations, run again whenever the rules change.
class CaseResultsView : public ResultList {
    Q_OBJECT

public:
    explicit CaseResultsView(Context& context);

protected:
    Maker maker(const SessionPtr& session) const override;
};

} // namespace tenon::ui
