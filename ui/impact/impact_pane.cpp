#include "impact_pane.h"

#include "case_links.h"
#include "engine/cases/new_case.h"
#include "engine/impact/impact_text.h"
#include "ui/common/row_view.h"
#include "ui/common/text.h"

#include <QSplitter>

#include <algorithm>

namespace tenon::ui {
namespace {

// A row's tag is 0 for a heading, N for the Nth change, and -N for the Nth witness.

Row rowOfChange(const ChangedDecision& change, int tag)
{
    const QString source =
        change.file.empty() ? shortPlace(change.parting.place) : toQt(change.file);
    return {.cells = {{.text = toQt(cellText(change.subject)),
                       .icon = change.file.empty() ? "bulb" : "case"},
                      {toQt(change.asked.name), Cell::Look::Muted},
                      {toQt(toText(change.outcomes.before))},
                      {toQt(toText(change.outcomes.after)), Cell::Look::Strong},
                      {source, Cell::Look::Muted}},
            .key = QString::number(tag),
            .tag = tag};
}

Rows rowsOfImpact(const Impact& impact)
{
    constexpr std::size_t mostListed = 2000;
    Rows rows;
    for (const ImpactGroup& group : impact.groups) {
        Row& heading = rows.emplace_back(
            Row{.cells = {{toQt(group.title), Cell::Look::Strong, "rule", Tone::Accent,
                           counted(std::ssize(group.changes), "decision")}}});
        if (group.place)
            heading.toolTip = toQt(group.place.text());
        for (const std::size_t index :
             std::span(group.changes).first(std::min(group.changes.size(), mostListed)))
            heading.children.push_back(
                rowOfChange(impact.changed[index], static_cast<int>(index) + 1));
        if (group.changes.size() > mostListed)
            heading.children.push_back(
                {.cells = {{QObject::tr("and %L1 more, which tenon impact --json lists")
                                .arg(group.changes.size() - mostListed),
                            Cell::Look::Muted}}});
    }
    if (!impact.witnessed.empty()) {
        Row& heading = rows.emplace_back(
            Row{.cells = {{QObject::tr("Witnesses"), Cell::Look::Strong, "target", Tone::Accent,
                           QObject::tr("new cases on which the versions disagree")}}});
        for (const ChangedDecision& witness : impact.witnessed)
            heading.children.push_back(
                rowOfChange(witness, -static_cast<int>(heading.children.size()) - 1));
    }
    if (!impact.problems.empty()) {
        Row& heading = rows.emplace_back(
            Row{.cells = {{QObject::tr("Not compared"), Cell::Look::Strong, "error", Tone::Bad}}});
        for (const Diagnostic& problem :
             std::span(impact.problems).first(std::min(impact.problems.size(), mostListed)))
            heading.children.push_back({.cells = {{toQt(toText(problem))}}});
    }
    return rows;
}

} // namespace

ImpactPane::ImpactPane(Context& context)
    : m_context(context),
      m_summary(new Banner),
      m_list(new RowView(context, tr("Impact"))),
      m_detail(makeWidget(column({}, 12)))
{
    auto* detail = makeScrolling(column({m_detail, Stretch{}}));
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_list);
    splitter->addWidget(detail);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({900, 1100});
    setLayout(column({m_summary, Grow{splitter}}, 0, 0));

    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &ImpactPane::showChosen);
    connect(this, &ImpactPane::impactChanged, detail,
            [this, detail] { detail->setVisible(m_impact && !m_impact->isEmpty()); });
    setImpact({});
}

void ImpactPane::compare(Versions<Workspace> workspaces, ImpactRequest request)
{
    setImpact({});
    m_list->setEmptyText(
        "clock", tr("Comparing…"),
        tr("Running the known cases under both versions, and looking for witnesses."));
    m_comparing.start(
        [workspaces = std::move(workspaces), request = std::move(request)](
            const std::stop_token& stop) { return impactOf(workspaces, request, stop); },
        [this](Checked<Impact> impact) {
            if (impact)
                return setImpact(std::make_shared<Impact>(std::move(*impact)));
            m_list->setEmptyText(
                "error", tr("The versions cannot be compared"),
                toQt(toText(*std::ranges::min_element(impact.error(), {}, &Diagnostic::severity))));
        });
}

void ImpactPane::setImpact(std::shared_ptr<const Impact> impact)
{
    m_comparing.cancel();
    m_list->setRows({});
    m_impact = std::move(impact);
    if (!m_impact) {
        m_summary->hide();
        m_list->setEmptyText("fork", tr("Nothing to compare"),
                             tr("Change a rule, and this shows who is affected."));
    } else if (m_impact->isEmpty()) {
        const bool proven = m_impact->provesNoChange();
        m_summary->hide();
        m_list->setEmptyText(proven ? "check" : "warning",
                             proven ? tr("No decision changes")
                                    : tr("No change was found, which proves nothing"),
                             toQt(summaryOf(*m_impact)));
    } else {
        m_summary->showMessage(m_impact->search.isExhaustive() ? Tone::Accent : Tone::Warning,
                               toQt(summaryOf(*m_impact)));
    }
    if (m_impact) {
        m_list->setRows(rowsOfImpact(*m_impact),
                        {tr("Case"), tr("Slot"), tr("Old"), tr("New"), tr("From")});
        m_list->selectRow([](const Row& each) { return each.tag != 0; });
    }
    showChosen();
    emit impactChanged();
}

void ImpactPane::showChosen()
{
    auto* layout = static_cast<QVBoxLayout*>(m_detail->layout());
    clearLayout(layout);
    const int tag = m_impact && m_list->currentRow() != nullptr ? m_list->currentRow()->tag : 0;
    if (tag == 0)
        return layout->addWidget(
            makeParagraph(tr("Choose a case to see where its two proofs part."), TextStyle::Muted));

    const auto index = static_cast<std::size_t>(std::abs(tag) - 1);
    const ChangedDecision& change = tag > 0 ? m_impact->changed[index] : m_impact->witnessed[index];
    const Witness* witness = tag < 0 ? &m_impact->search.witnesses[index] : nullptr;
    layout->addWidget(makeParagraph(toQt(plainReading(change.parting)), TextStyle::Strong));
    if (!change.facts.empty()) {
        std::vector<Fact> facts;
        std::ranges::transform(change.facts, std::back_inserter(facts), &GivenFact::fact);
        layout->addWidget(makeParagraph(toQt(factsText(facts)).trimmed(), TextStyle::Code));
    }
    layout->addLayout(row({Grow{makeCard(makeSide(change, Version::Old, witness))},
                           Grow{makeCard(makeSide(change, Version::New, witness))}}));
}

QLayout* ImpactPane::makeSide(const ChangedDecision& change, Version version,
                              const Witness* witness)
{
    const bool isOld = version == Version::Old;
    const RulePtr& rule = change.parting.rule[version];
    QHBoxLayout* actions =
        row({makeButton(isOld ? tr("Old proof") : tr("New proof"), ButtonKind::Link, "proof",
                        [this, change, version] {
                            if (auto session = change.open(version))
                                m_context.follow(
                                    linkToAnswer(std::make_shared<Session>(std::move(*session)),
                                                 change.subject, change.asked));
                        })});
    if (rule)
        actions->addWidget(makeButton(isOld ? tr("Old rule") : tr("New rule"), ButtonKind::Link,
                                      "rule",
                                      [this, rule] { m_context.follow(ToSource{rule->place}); }));
    actions->addStretch();

    QHBoxLayout* heading =
        row({makeLabel(isOld ? tr("Old") : tr("New"), TextStyle::Section),
             Grow{makeParagraph(toQt(toText(change.outcomes[version])), TextStyle::Strong)}});
    if (witness != nullptr)
        heading->addWidget(makeButton(isOld ? tr("Old is right") : tr("New is right"),
                                      ButtonKind::Normal, "check",
                                      [this, own = *witness, version] { keep(own, version); }));
    QLabel* text = makeParagraph(rule ? toQt(rule->text) : tr("No such rule"),
                                 rule ? TextStyle::Code : TextStyle::Muted);
    return column({heading, text, Stretch{}, actions}, 10, 6);
}

void ImpactPane::keep(const Witness& witness, Version right)
{
    if (const QString file = keepAsCase(m_context, "witness", caseText(witness, right));
        !file.isEmpty())
        emit caseSaved(file);
}

} // namespace tenon::ui
