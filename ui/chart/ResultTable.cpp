#include "ui/chart/ResultTable.h"

#include "engine/trace/Cells.h"
#include "engine/trace/ChartPlan.h"
#include "ui/chart/drawing/ChartStyle.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Shaping.h"

#include <QHeaderView>
#include <QKeyEvent>

#include <cmath>
#include <numeric>

namespace stagelight {

/// Sorts an order of rows and never the rows, which belong to the trace.
class ResultTableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// False if it is the one that it has.
    bool setTable(std::shared_ptr<const trace::Table> shown) {
        if (shown == table) {
            return false;
        }
        beginResetModel();
        table = std::move(shown);
        order.resize(table ? table->rows.size() : 0);
        std::iota(order.begin(), order.end(), 0);
        endResetModel();
        return true;
    }

    int rowCount(const QModelIndex & /*parent*/) const override { return static_cast<int>(order.size()); }
    int columnCount(const QModelIndex & /*parent*/) const override {
        return table ? static_cast<int>(table->columns.size()) : 0;
    }

    QVariant data(const QModelIndex &index, int role) const override {
        const trace::Cell &cell = table->rows[order[index.row()]][index.column()];
        const bool isMissing = cell.kind == trace::Cell::Kind::Missing;
        switch (role) {
        case Qt::DisplayRole: return isMissing ? ResultTable::tr("missing") : shownText(cell);
        case Qt::FontRole: return shapedFor(chartText(cell.text), uiFont());
        case Qt::ToolTipRole: return cell.text.size() > 10 ? plainToolTip(chartText(cell.text)) : QVariant();
        case Qt::ForegroundRole: return isMissing ? currentTheme().faint : QVariant();
        case Qt::TextAlignmentRole: return alignmentOf(index.column());
        default: return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical || section >= columnCount({})) {
            return {};
        }
        return role == Qt::DisplayRole         ? chartText(trace::columnTitle(*table, section))
               : role == Qt::TextAlignmentRole ? alignmentOf(section)
                                               : QVariant();
    }

    void sort(int column, Qt::SortOrder direction) override {
        beginResetModel();
        std::iota(order.begin(), order.end(), 0);
        if (column >= 0 && column < columnCount({})) {
            std::vector<trace::SortKey> keys;
            for (const std::vector<trace::Cell> &row : table->rows) {
                keys.push_back({trace::numberOf(row[column]).value_or(NAN), row[column].text});
            }
            const auto missing = std::ranges::stable_partition(
                order, [&](int row) { return table->rows[row][column].kind != trace::Cell::Kind::Missing; });
            std::stable_sort(order.begin(), missing.begin(), [&](int a, int b) {
                return direction == Qt::AscendingOrder ? keys[a] < keys[b] : keys[b] < keys[a];
            });
        }
        endResetModel();
    }

private:
    /// The tooltip has all of a long fraction's digits.
    static QString shownText(const trace::Cell &cell) {
        const bool isLongFraction = cell.kind == trace::Cell::Kind::Number && cell.text.size() > 10 &&
                                    std::abs(cell.number) < 1e6 && cell.number != std::floor(cell.number);
        return isLongFraction ? QString::number(cell.number, 'g', 7)
                              : categoryText(cell.text).replace(u'\n', u'␊');
    }

    QVariant alignmentOf(int column) const {
        const bool holdsNumbers =
            !order.empty() && (table->rows.front()[column].kind == trace::Cell::Kind::Number ||
                               table->rows.back()[column].kind == trace::Cell::Kind::Number);
        return ((holdsNumbers ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    }

    std::shared_ptr<const trace::Table> table;
    std::vector<int> order;
};

ResultTable::ResultTable(QWidget *parent) : QTableView(parent), rows(new ResultTableModel(this)) {
    setAccessibleName(tr("Rows"));
    setAccessibleDescription(tr("Space sorts by the current column."));
    setModel(rows);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(28);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setResizeContentsPrecision(60);
    horizontalHeader()->setSortIndicatorClearable(true);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
}

void ResultTable::setTable(std::shared_ptr<const trace::Table> table) {
    if (rows->setTable(std::move(table))) {
        horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
        fitColumns();
    }
}

/// Each gets what it needs, up to a limit; what is spare is shared out, and the widest give up what is
/// lacking.
void ResultTable::fitColumns() {
    constexpr int widestColumn = 200;
    constexpr int narrowestCut = 84;
    std::vector<int> widths;
    for (int column = 0; column < rows->columnCount({}); ++column) {
        widths.push_back(std::min(
            std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)), widestColumn));
    }
    const auto spareWidth = [&] {
        return viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0);
    };
    for (int limit = widestColumn; limit > narrowestCut && spareWidth() < 0; --limit) {
        std::ranges::replace(widths, limit, limit - 1);
    }
    const int spare = spareWidth();
    for (int column = 0; column < std::ssize(widths); ++column) {
        setColumnWidth(column, widths[column] + std::max(spare, 0) / static_cast<int>(widths.size()));
    }
}

void ResultTable::resizeEvent(QResizeEvent *event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        fitColumns();
    }
}

void ResultTable::keyPressEvent(QKeyEvent *event) {
    if (event->key() != Qt::Key_Space || !currentIndex().isValid()) {
        QTableView::keyPressEvent(event);
        return;
    }
    const int column = currentIndex().column();
    const bool isSorted = horizontalHeader()->sortIndicatorSection() == column;
    const bool descends = isSorted && horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder;
    sortByColumn(descends ? -1 : column, isSorted && !descends ? Qt::DescendingOrder : Qt::AscendingOrder);
    setCurrentIndex(rows->index(0, column));
}

} // namespace stagelight
