#pragma once

#include "ui/compare/Reports.h"
#include "ui/window/Export.h"

namespace stagelight {

/// As a picture and as CSV.
Exhibit comparisonExhibit(const CompareSheet &sheet, const ColumnLook &look = {});

/// The window's Compare page. It is no view of one program, so `stagelight export` does not have it.
ExportView comparisonView();

} // namespace stagelight
