#include "ui/build/PreviewTable.h"

#include "engine/trace/Table.h"
#include "ui/theme/Appearance.h"

#include <QPainter>
#include <QScrollBar>

#include <optional>

namespace stagelight {
namespace {

class TableSheet : public QWidget {
public:
    std::optional<TableDrawing> drawing;

protected:
    void paintEvent(QPaintEvent * /*event*/) override {
        if (drawing) {
            QPainter painter(this);
            painter.setRenderHint(QPainter::Antialiasing);
            drawing->paint(painter, {}, currentTheme());
        }
    }
};

} // namespace

PreviewTable::PreviewTable(QWidget *parent) : QScrollArea(parent) {
    setAccessibleName(tr("First rows"));
    setWidget(new TableSheet);
    widget()->setAutoFillBackground(false);
    viewport()->setAutoFillBackground(false);
}

void PreviewTable::setTable(const trace::Table *table, int rows) {
    auto &sheet = *static_cast<TableSheet *>(widget());
    sheet.drawing.reset();
    QStringList columns;
    if (table) {
        sheet.drawing.emplace(*table, TableDrawing::Style{.rows = rows});
        for (std::size_t i = 0; i < table->columns.size(); ++i) {
            columns << QString::fromStdString(table->columns[i] + ' ' + table->types[i]);
        }
    }
    setAccessibleDescription(columns.join(", "));
    sheet.resize(table ? sheet.drawing->size().toSize() + QSize(1, 1) : QSize(0, 0));
    sheet.update();
}

int PreviewTable::fullHeight() const {
    return widget()->height() + horizontalScrollBar()->sizeHint().height() + 2;
}

} // namespace stagelight
