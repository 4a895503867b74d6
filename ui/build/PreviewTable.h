#pragma once

#include "ui/build/TableDrawing.h"

#include <QScrollArea>

namespace stagelight {

/// A preview's table with its types, which scrolls where it is larger than the room that it has.
class PreviewTable : public QScrollArea {
    Q_OBJECT

public:
    explicit PreviewTable(QWidget *parent = nullptr);

    /// Null for none.
    void setTable(const trace::Table *table, int rows = TableDrawing::Style().rows);
    /// The height at which all rows show.
    int fullHeight() const;
};

} // namespace stagelight
