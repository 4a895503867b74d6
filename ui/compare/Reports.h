#pragma once

#include "ui/compare/ColumnPainting.h"
#include "ui/graph/Picture.h"

/// A comparison outside the window.
namespace stagelight {

/// For a terminal: a table of the measures, each program's outline, and the verdict.
QString comparisonText(const CompareSheet &sheet);
/// A row for each program, with plain numbers, and the verdict in the last column.
trace::Table comparisonTable(const CompareSheet &sheet);
/// The verdict over the columns, in the light theme.
Picture comparisonPicture(const CompareSheet &sheet, const ColumnLook &look = {});

} // namespace stagelight
