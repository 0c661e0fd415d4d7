// Follows the desktop's choice of light or dark, which Qt 6.4 does not report.
#pragma once

namespace tenon::ui {

/// Asks the desktop's settings portal, now and at each change. Without one, the palette decides.
void followDesktopTheme();

} // namespace tenon::ui
