#pragma once

#include "ui/theme/Theme.h"

#include <QStringList>

#include <vector>

class QPainter;

namespace stagelight {

namespace trace {
struct Table;
}

/// The first rows of a preview under their column names, for blocks, the inspector and the CSV dialog alike.
class TableDrawing {
public:
    struct Style {
        int rows = 12;
        qreal widest = 1e6; ///< Columns that do not fit are counted instead.
        qreal rowHeight = 22;
        bool showsTypes = true;
    };

    /// Columns that `input` lacks are marked as new, and are the last to be left out.
    TableDrawing(const trace::Table &table, Style style, const trace::Table *input = nullptr);

    QSizeF size() const;
    void paint(QPainter &painter, QPointF corner, const Theme &theme) const;

private:
    struct Column {
        std::size_t index = 0;
        QString name;
        QString type;
        QStringList cells;
        std::vector<bool> isAbsent; ///< For each cell: it is null or empty, and its text says so.
        bool isNumbers = false;
        bool isNew = false;
        qreal width = 0;
        qreal fullWidth = 0; ///< It has this if the other columns leave room.
    };

    Column measure(const trace::Table &table, std::size_t index) const;
    qreal headerHeight() const;

    Style style;
    int rowCount;
    QFont nameFont;
    QFont cellFont;
    std::vector<Column> columns;
};

} // namespace stagelight
