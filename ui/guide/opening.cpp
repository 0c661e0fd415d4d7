#include "opening.h"

#include "patterns/guide/catalogue.h"
#include "patterns/guide/starter.h"
#include "ui/shell/main_window.h"

#include <algorithm>

namespace tenon::ui {

void openForPatterns(QWidget& page, Context& context, const std::filesystem::path& folder,
                     const std::set<int>& patterns)
{
    context.follow(ToWorkspace{{folder}});
    auto* window = dynamic_cast<MainWindow*>(page.window());
    const auto usesDesk = [](int number) { return patternCatalogue()[number].usesDesk; };
    if (!window || patterns.empty())
        return;
    const std::string rules = "rules/" + starterParts(patterns).front().example + ".fx";
    // The window opens the workspace from the event loop, so this comes after it.
    QTimer::singleShot(0, window,
                       [window, rules, atDesk = std::ranges::any_of(patterns, usesDesk)] {
                           Context& opened = window->context();
                           if (opened.hasWorkspace()
                               && std::ranges::count(fileNamesOf(opened.workspace()), rules) > 0)
                               opened.follow(ToFile{rules});
                           if (atDesk)
                               opened.follow(ToPart{"desk"});
                       });
}

} // namespace tenon::ui
