#pragma once

#include "ui/compare/Sheet.h"

#include <QStringList>

/// The code that sets each program of a comparison apart from the others.
namespace stagelight {

/// Fills in each column's `code`, `keyLine` and `keyCode`.
void chooseKeyCode(std::vector<CompareSheet::Column> &columns);

/// One line of code and ever shorter forms of it, such as `.filter(word => …)`, for columns of any width.
QStringList excerptsOf(const QString &code, SourceLanguage language);

} // namespace stagelight
