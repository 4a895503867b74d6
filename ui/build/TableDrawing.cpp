#include "ui/build/TableDrawing.h"

#include "engine/trace/Table.h"
#include "ui/theme/Painting.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <numeric>

namespace stagelight {
namespace {

constexpr qreal cellPadding = 7;
constexpr qreal typeLineHeight = 14;
constexpr qreal moreColumnsWidth = 32;
constexpr std::size_t mostDrawnColumns = 200;

QString shownCell(const trace::Cell &cell) {
    if (cell.kind == trace::Cell::Kind::Missing) {
        return "NULL";
    }
    QString text =
        QString::fromStdString(cell.text).replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t");
    return text.isEmpty() || text.front().isSpace() || text.back().isSpace() ? u'"' + text + u'"' : text;
}

} // namespace

TableDrawing::TableDrawing(const trace::Table &table, Style style, const trace::Table *input)
    : style(style), rowCount(std::min(style.rows, static_cast<int>(table.rows.size()))),
      nameFont(uiFont(style.rowHeight < 20 ? 11 : 12, QFont::DemiBold)),
      cellFont(codeFont(style.rowHeight < 20 ? 11 : 12)) {
    std::vector<std::size_t> order(std::min(table.columns.size(), mostDrawnColumns));
    std::iota(order.begin(), order.end(), 0);
    const auto isNew = [&](std::size_t index) {
        return input && std::ranges::count(input->columns, table.columns[index]) == 0;
    };
    // The first column tells the rows apart, so it keeps its place.
    std::stable_partition(order.begin() + (order.empty() ? 0 : 1), order.end(), isNew);
    qreal room = style.widest;
    for (const std::size_t index : order) {
        Column column = measure(table, index);
        column.isNew = isNew(index);
        const qreal available = room - (columns.size() + 1 < table.columns.size() ? moreColumnsWidth : 0);
        if (!columns.empty() && available < std::min(column.width, 64.0)) {
            break;
        }
        column.width = std::min(column.width, available);
        room -= column.width;
        columns.push_back(std::move(column));
    }
    std::ranges::sort(columns, {}, &Column::index);
    room -= columns.size() < table.columns.size() ? moreColumnsWidth : 0;
    for (Column &column : columns) {
        const qreal more = std::max(0.0, std::min(room, column.fullWidth - column.width));
        column.width += more;
        room -= more;
    }
    if (columns.size() < table.columns.size()) {
        columns.push_back({.name = QString("+%1").arg(table.columns.size() - columns.size()),
                           .width = moreColumnsWidth + 2 * cellPadding * (style.showsTypes ? 1 : 0)});
    }
}

TableDrawing::Column TableDrawing::measure(const trace::Table &table, std::size_t index) const {
    Column column{.index = index,
                  .name = QString::fromStdString(table.columns[index]).replace('\t', "\\t"),
                  .type = QString::fromStdString(table.types[index])};
    qreal widest =
        std::max(textWidth(column.name, nameFont), style.showsTypes ? textWidth(column.type, uiFont(11)) : 0);
    for (int row = 0; row < rowCount; ++row) {
        const trace::Cell &cell = table.rows[row][index];
        column.cells << shownCell(cell);
        column.isAbsent.push_back(cell.text.empty());
        column.isNumbers = column.isNumbers || cell.kind == trace::Cell::Kind::Number;
        widest = std::max(widest, textWidth(column.cells.back(), cellFont));
    }
    column.fullWidth =
        std::min(std::ceil(widest) + 2 * cellPadding + 1, table.columns.size() == 1 ? 640.0 : 260.0);
    column.width = std::min(column.fullWidth, style.widest * 0.36);
    return column;
}

qreal TableDrawing::headerHeight() const {
    return style.rowHeight + 2 + (style.showsTypes ? typeLineHeight : 0);
}

QSizeF TableDrawing::size() const {
    qreal width = 0;
    for (const Column &column : columns) {
        width += column.width;
    }
    return {width, headerHeight() + rowCount * style.rowHeight + (rowCount > 0 ? 2 : 0)};
}

void TableDrawing::paint(QPainter &painter, QPointF corner, const Theme &theme) const {
    if (columns.empty()) {
        return;
    }
    constexpr qreal radius = 6;
    const QRectF box(corner, size());
    paintBox(painter, box, radius, theme.card);
    painter.save();
    QPainterPath outline;
    outline.addRoundedRect(box, radius, radius);
    painter.setClipPath(outline, Qt::IntersectClip);
    qreal x = box.left();
    painter.fillRect(QRectF(corner, QSizeF(box.width(), headerHeight())), theme.well);
    for (const Column &column : columns) {
        if (column.isNew) {
            painter.fillRect(QRectF(x, box.top(), column.width, headerHeight()), theme.accentSoft);
        }
        const Qt::Alignment side = column.isNumbers ? Qt::AlignRight : Qt::AlignLeft;
        const qreal padding = column.type.isEmpty() ? 4 : cellPadding;
        QRectF line(x + padding, box.top() + 1, column.width - 2 * padding, style.rowHeight);
        paintText(painter, line, column.name, nameFont,
                  column.isNew            ? theme.accent
                  : column.type.isEmpty() ? theme.muted
                                          : theme.text,
                  side);
        if (style.showsTypes) {
            paintText(painter, {line.left(), line.bottom() - 3, line.width(), typeLineHeight}, column.type,
                      uiFont(11), theme.muted, side);
        }
        line.moveTop(box.top() + headerHeight() + 1);
        for (qsizetype row = 0; row < column.cells.size(); ++row, line.translate(0, style.rowHeight)) {
            paintText(painter, line, column.cells[row], cellFont,
                      column.isAbsent[row] ? theme.faint : theme.text, side);
        }
        x += column.width;
    }
    painter.restore();
    paintBox(painter, box, radius, Qt::transparent, theme.border);
}

} // namespace stagelight
