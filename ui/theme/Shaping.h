#pragma once

#include <QFont>

namespace stagelight {

/// The theme's fonts forgo shaping, to be rid of ligatures. This gives it back for a text that needs it, as
/// Arabic does to join its letters.
QFont shapedFor(const QString &text, QFont font);

} // namespace stagelight
