#include "opening.h"

#include "patterns/guide/catalogue.h"
#include "ui/shell/main_window.h"

#include <algorithm>

namespace tenon::ui {

void openForPatterns(QWidget& page, Context& context, const std::filesystem::path& folder,
                     const std::set<int>& patterns)
{
    context.follow(ToWorkspace{{folder}});
    auto* window = dynamic_cast<MainWindow*>(page.window());
    const auto usesDesk = [](int number) { return patternCatalogue()[number].usesDesk; };
    // The window opens the workspace from the event loop, so this comes after it.
    if (window && std::ranges::any_of(patterns, usesDesk))
        QTimer::singleShot(0, window, [window] { window->context().follow(ToPart{"desk"}); });
}

} // namespace tenon::ui
