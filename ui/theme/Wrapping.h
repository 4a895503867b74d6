#pragma once

#include <QFont>
#include <QStringList>

namespace stagelight {

/// Broken at line ends and spaces. The last line keeps all that is left, for paintText to cut.
QStringList wrappedLines(const QString &text, const QFont &font, qreal width, int mostLines);

} // namespace stagelight
