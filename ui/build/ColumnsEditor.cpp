#include "ui/build/ColumnsEditor.h"

#include "engine/trace/Table.h"
#include "ui/build/BlockFacts.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QStyledItemDelegate>

#include <algorithm>

namespace stagelight {
namespace {

constexpr int columnChipPitch = 30;

class ColumnChipDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem & /*option*/, const QModelIndex &index) const override {
        return {std::min(qRound(textWidth(index.data().toString(), codeFont(12))) + 38, 230),
                columnChipPitch};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override {
        const Theme &theme = currentTheme();
        const bool isPicked = option.state.testFlag(QStyle::State_Selected);
        const bool hasFocus = option.state.testFlag(QStyle::State_HasFocus);
        const QRectF box = QRectF(option.rect).adjusted(0, 0, -5, -4);
        paintBox(*painter, box, 7,
                 isPicked                                         ? theme.accentSoft
                 : option.state.testFlag(QStyle::State_MouseOver) ? theme.well
                                                                  : theme.card,
                 isPicked || hasFocus ? theme.accent : theme.border, hasFocus ? 2 : 1);
        paintText(*painter, {box.left() + 4, box.top(), 18, box.height()}, isPicked ? "✓" : "+",
                  uiFont(12, QFont::DemiBold), isPicked ? theme.accent : theme.faint, Qt::AlignHCenter);
        paintText(*painter, box.adjusted(23, 0, -4, 0), index.data().toString(), codeFont(12),
                  isPicked ? theme.text : theme.muted);
    }
};

} // namespace

ColumnsEditor::ColumnsEditor(const QString &name) : list(new QListWidget) {
    list->setAccessibleName(name);
    list->setItemDelegate(new ColumnChipDelegate(list));
    list->setFlow(QListView::LeftToRight);
    list->setWrapping(true);
    list->setResizeMode(QListView::Adjust);
    list->setSelectionMode(QAbstractItemView::MultiSelection);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->viewport()->setAttribute(Qt::WA_Hover);
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(list);
    setFocusProxy(list);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(list, &QListWidget::itemSelectionChanged, this, &ColumnsEditor::takeSelection);
}

void ColumnsEditor::setField(const pipeline::Field &field) {
    terms = field.terms;
    showTerms();
}

void ColumnsEditor::setTables(const trace::Table &input, const trace::Table * /*second*/) {
    if (std::exchange(columns, input.columns) != input.columns) {
        entries.clear();
        showTerms();
    }
}

void ColumnsEditor::showTerms() {
    constexpr std::size_t mostListed = 500;
    const QSignalBlocker quiet(list);
    const auto listOnce = [&](const pipeline::Term &term) {
        if (std::ranges::count(entries, term) == 0) {
            entries.push_back(term);
        }
    };
    for (std::size_t i = 0; i < std::min(columns.size(), mostListed); ++i) {
        listOnce({.form = "column", .column = columns[i]});
    }
    // What has been unpicked stays on the list, so that another click brings it back.
    std::ranges::for_each(terms, listOnce);
    const int current = list->currentRow();
    list->clear();
    for (const pipeline::Term &entry : entries) {
        auto *item =
            new QListWidgetItem(toQString(entry.form.empty() ? entry.code : entry.column).simplified(), list);
        item->setSelected(std::ranges::count(terms, entry) > 0);
    }
    list->setCurrentRow(current, QItemSelectionModel::NoUpdate);
    fitHeight();
}

void ColumnsEditor::takeSelection() {
    for (int row = 0; row < list->count(); ++row) {
        if (!list->item(row)->isSelected()) {
            std::erase(terms, entries[row]);
        } else if (std::ranges::count(terms, entries[row]) == 0) {
            terms.push_back(entries[row]);
        }
    }
    emit edited();
    emit finished();
}

void ColumnsEditor::resizeEvent(QResizeEvent *event) {
    FieldEditor::resizeEvent(event);
    fitHeight();
}

void ColumnsEditor::fitHeight() {
    constexpr int mostLines = 4;
    list->doItemsLayout();
    const auto top = [&](int row) { return list->visualItemRect(list->item(row)).top(); };
    const int lines = list->count() == 0 ? 1 : (top(list->count() - 1) - top(0)) / columnChipPitch + 1;
    list->setVerticalScrollBarPolicy(lines > mostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    list->setFixedHeight(std::min(lines, mostLines) * columnChipPitch);
}

} // namespace stagelight
