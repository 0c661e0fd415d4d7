#include "impact_page.h"

#include "ui/common/text.h"
#include "ui/common/widgets.h"

#include <QFileDialog>
#include <QTime>

#include <algorithm>

namespace tenon::ui {
namespace {

Sources savedPrograms(Workspace workspace)
{
    for (const SourcePtr& program : Sources(workspace.programs()))
        workspace = workspace.withoutUnsavedText(program->name());
    return workspace.programs();
}

QString timeNow()
{
    return QTime::currentTime().toString("HH:mm");
}

} // namespace

ImpactPage::ImpactPage(Context& context)
    : View(context),
      m_baselineName(makeLabel({}, TextStyle::Strong)),
      m_pane(new ImpactPane(context))
{
    QPushButton* fromNow =
        makeButton(tr("Compare from here on"), ButtonKind::Link, "refresh", [this] {
            setBaseline(this->context().workspace().programs(),
                        tr("the rules at %1").arg(timeNow()));
        });
    QPushButton* other = makeButton(tr("Another version…"), ButtonKind::Link, "folder",
                                    [this] { chooseBaseline(); });
    setLayout(column({makeBar(row({makeLabel(tr("Old version:"), TextStyle::Muted), m_baselineName,
                                   Stretch{}, fromNow, other})),
                      Grow{m_pane}},
                     0, 0));
    setBaseline(savedPrograms(context.workspace()), tr("the files as saved at %1").arg(timeNow()));
    refreshOn(&Context::evaluated);
    refreshOn(&Context::filesChanged);
}

void ImpactPage::refresh()
{
    const Workspace& now = context().workspace();
    const auto text = [](const SourcePtr& source) { return source->text(); };
    if (std::ranges::equal(m_baseline, now.programs(), {}, text, text))
        m_pane->setImpact({});
    else
        m_pane->compare({now.withPrograms(m_baseline), now});
}

void ImpactPage::setBaseline(Sources programs, const QString& name)
{
    m_baseline = std::move(programs);
    m_baselineName->setText(name);
    invalidate();
}

void ImpactPage::chooseBaseline()
{
    const QString file = QFileDialog::getOpenFileName(this, tr("Choose the old version"), {},
                                                      tr("Rules or a workspace (*.fx tenon.json)"));
    if (file.isEmpty())
        return;
    if (const auto other = Workspace::open({toPath(file)}))
        setBaseline(other->programs(), oneLine(toQt(other->title()), 40));
    else
        context().report(other.error());
}

} // namespace tenon::ui
