#include "case_links.h"

#include "engine/cases/new_case.h"
#include "ui/common/text.h"

namespace tenon::ui {

Link linkToAnswer(SessionPtr session, const Value& subject, const Element& asked,
                  const std::optional<Value>& preferred)
{
    const std::vector<Value> values = outcomeOf(*session, subject, asked).values;
    if (!preferred && values.empty())
        return ToGoal{goalFor(subject, asked), {}, std::move(session)};
    return ToFact{factFor(subject, asked, preferred ? *preferred : values.front()),
                  std::move(session)};
}

QString keepAsCase(Context& context, std::string_view stem, std::string_view text)
{
    const auto name = saveCase(context.workspace(), stem, text);
    if (!name) {
        context.report(name.error());
        return {};
    }
    context.notify(QObject::tr("Saved as %1").arg(toQt(*name)));
    context.reload();
    return toQt(*name);
}

QString shortPlace(const Place& place)
{
    return place ? toQt(place.file()).section('/', -1) + ':' + QString::number(place.start().line)
                 : QString();
}

} // namespace tenon::ui
