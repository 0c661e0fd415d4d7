// The impact of the rules as typed, against an earlier version of them.
#pragma once

#include "ui/common/part.h"
#include "ui/impact/impact_pane.h"

class QLabel;

namespace tenon::ui {

class ImpactPage : public View {
    Q_OBJECT

public:
    explicit ImpactPage(Context& context);

protected:
    void refresh() override;

private:
    void setBaseline(Sources programs, const QString& name);
    void chooseBaseline();

    Sources m_baseline;
    QLabel* m_baselineName;
    ImpactPane* m_pane;
};

} // namespace tenon::ui
