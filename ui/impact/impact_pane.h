// Shows what a change does: the decisions that change, by rule, and the witnesses.
#pragma once

#include "engine/impact/impact.h"
#include "ui/common/context.h"

#include <QWidget>

namespace tenon::ui {

class Banner;
class RowView;

/// A list named "Impact", and below it the chosen case with both proofs and where they part.
/// A witness has the buttons "Old is right" and "New is right", which save it as a case.
class ImpactPane : public QWidget {
    Q_OBJECT

public:
    explicit ImpactPane(Context& context);

    /// Works it out in the background, and then shows it. A newer call voids an older one.
    void compare(Versions<Workspace> workspaces, ImpactRequest request = {});
    /// Empty to show nothing.
    void setImpact(std::shared_ptr<const Impact> impact);
    /// Empty while there is none, or a newer one is being worked out.
    const std::shared_ptr<const Impact>& impact() const { return m_impact; }

signals:
    void impactChanged();
    /// `file` is its name in the workspace.
    void caseSaved(const QString& file);

private:
    void showChosen();
    QLayout* makeSide(const ChangedDecision& change, Version version, const Witness* witness);
    void keep(const Witness& witness, Version right);

    Context& m_context;
    std::shared_ptr<const Impact> m_impact;
    Banner* m_summary;
    RowView* m_list;
    QWidget* m_detail;
    Job m_comparing;
};

} // namespace tenon::ui
