#pragma once

#include "engine/teaching/Pages.h"
#include "ui/theme/Theme.h"

#include <QString>

/// A lesson's words as Qt's rich text, for the window, Present and the handout. What the lesson and the run
/// supply is escaped.
namespace stagelight {

QString proseHtml(const teaching::Prose &prose, const Theme &theme);

/// A paragraph of plain text in a colour.
QString paragraphHtml(const QString &text, const QColor &colour, bool isBold = false);

/// The task's solution as code of that size in pixels.
QString solutionHtml(const teaching::Task &task, int pixels);

/// The page's answer, text and question, or its mistake. `prediction` is what the student had guessed.
QString pageHtml(const teaching::Page &page, const SourceFile &source, const Theme &theme,
                 const QString &prediction = {});

} // namespace stagelight
