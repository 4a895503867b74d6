#include "ui/build/Palette.h"

#include "engine/pipeline/Offer.h"
#include "ui/build/BlockPainter.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Tabs.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

namespace stagelight {
namespace {

using pipeline::BlockType;

constexpr int blockTypeRole = Qt::UserRole;
constexpr int foldNoteRole = Qt::UserRole + 1; ///< Of a heading: what a click on it would do.
constexpr int isUnfoldedRole = Qt::UserRole + 2;

/// Null for a heading.
const BlockType *entryType(const QVariant &data) {
    return data.value<const BlockType *>();
}

const BlockType *entryType(const QListWidgetItem *item) {
    return item ? entryType(item->data(blockTypeRole)) : nullptr;
}

QString categoryHeading(BlockType::Category category) {
    switch (category) {
    case BlockType::Category::Read: return Palette::tr("Read");
    case BlockType::Category::Recipe: return Palette::tr("Recipes");
    case BlockType::Category::Narrow: return Palette::tr("Narrow");
    case BlockType::Category::Wide: return Palette::tr("Wide: these shuffle");
    case BlockType::Category::Action: return Palette::tr("Actions: these start a job");
    case BlockType::Category::Shared: return Palette::tr("Shared variables");
    case BlockType::Category::Inspect: break;
    }
    return Palette::tr("Inspect: no job starts");
}

/// How well a block answers a search, from 0 for not at all.
int searchScore(const BlockType &type, const QString &query) {
    const QString title = toQString(type.title);
    if (title.startsWith(query, Qt::CaseInsensitive)) {
        // "Sum" is on its way to the recipe, while "sum" is the action.
        return 3 + (title.startsWith(query) ? 2 : 0) + (title.size() == query.size() ? 1 : 0);
    }
    if (type.isAboutFrames() && toQString(type.operation).compare(query, Qt::CaseInsensitive) == 0) {
        return 3;
    }
    if (title.contains(query, Qt::CaseInsensitive)) {
        return 2;
    }
    return toQString(type.spokenName()).contains(QString(query).remove(' '), Qt::CaseInsensitive) ? 1 : 0;
}

class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem & /*option*/, const QModelIndex &index) const override {
        return {100, entryType(index.data(blockTypeRole)) ? 29 : 30};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override {
        const Theme &theme = currentTheme();
        // Entries keep their width whether or not the scroll bar shows.
        const QRectF row(option.rect.topLeft(), QSizeF(option.widget->width() - 14, option.rect.height()));
        const QString text = index.data().toString();
        const BlockType *type = entryType(index.data(blockTypeRole));
        const bool isCurrent = option.state.testFlag(QStyle::State_Selected);
        const bool isHovered = option.state.testFlag(QStyle::State_MouseOver);
        if (!type) {
            const QRectF line = row.adjusted(0, 6, 0, 0);
            const QString note = index.data(foldNoteRole).toString();
            const QFont noteFont = uiFont(11, isCurrent || isHovered ? QFont::Bold : QFont::Normal);
            paintText(*painter, line, note, noteFont, theme.accent, Qt::AlignRight);
            paintText(*painter, line.adjusted(0, 0, -textWidth(note, noteFont) - 2, 0), text,
                      uiFont(12, QFont::DemiBold), theme.muted);
            return;
        }
        const QRectF box = row.adjusted(0, 1, 0, -1);
        paintStripedBox(*painter, box, 7, stripeColour(*type, type->shuffles, theme),
                        isCurrent   ? theme.accentSoft
                        : isHovered ? theme.well
                                    : theme.card,
                        isCurrent ? theme.accent : theme.border);
        paintText(*painter, box.adjusted(16, 0, -6, 0), text, uiFont(13), theme.text);
    }
};

} // namespace

Palette::Palette(QWidget *parent)
    : Card(tr("Blocks"), parent), searchField(new QLineEdit),
      family(new Tabs(Tabs::Look::Segmented, {tr("RDD"), tr("DataFrame")})), list(new QListWidget),
      nothingFound(plainLabel(tr("No block has that name."), "note")) {
    searchField->setPlaceholderText(tr("Search blocks"));
    searchField->setAccessibleName(tr("Search blocks"));
    setRole(searchField, "search");
    family->setAccessibleName(tr("Kind of blocks"));
    family->setExpanding(true);
    family->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    list->setAccessibleName(tr("Blocks"));
    setRole(list, "bare");
    list->setItemDelegate(new EntryDelegate(list));
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->viewport()->setAttribute(Qt::WA_Hover);
    list->viewport()->setCursor(Qt::PointingHandCursor);

    auto *searchRow = new QVBoxLayout;
    searchRow->setContentsMargins(0, 0, 14, 0);
    searchRow->setSpacing(6);
    searchRow->addWidget(family);
    searchRow->addWidget(searchField);
    body()->setContentsMargins(15, 0, 1, 8);
    body()->setSpacing(4);
    body()->addLayout(searchRow);
    body()->addWidget(nothingFound);
    body()->addWidget(list, 1);

    for (QWidget *watched : std::initializer_list<QWidget *>{searchField, list, list->viewport()}) {
        watched->installEventFilter(this);
    }
    connect(searchField, &QLineEdit::textChanged, this, &Palette::filter);
    connect(family, &QTabBar::currentChanged, this, [this] {
        filter();
        list->scrollToTop();
    });
}

void Palette::offer(pipeline::Api api) {
    if (std::exchange(offeredApi, api) == api) {
        return;
    }
    list->clear();
    family->setCurrentIndex(0);
    family->setVisible(api != pipeline::Api::Scalding);
    const BlockType *previous = nullptr;
    for (const BlockType *type : pipeline::offeredTypes(api)) {
        if (!previous || previous->category != type->category) {
            list->addItem(categoryHeading(type->category));
        }
        auto *item = new QListWidgetItem(toQString(type->title), list);
        item->setData(blockTypeRole, QVariant::fromValue(type));
        item->setData(Qt::AccessibleDescriptionRole, toQString(describeType(*type)));
        item->setToolTip(plainToolTip(toQString(describeType(*type))));
        previous = type;
    }
    filter();
}

void Palette::follow(pipeline::Holder holder) {
    if (std::exchange(followed, holder) != holder && (holder == pipeline::Holder::Rdd || holdsRows(holder))) {
        family->setCurrentIndex(holdsRows(holder) ? 1 : 0);
        filter();
    }
}

/// A search looks among the other kind of blocks when it finds nothing among those shown.
bool Palette::listsFrames(const QString &query) const {
    const bool showsFrames = family->currentIndex() == 1;
    for (int row = 0; row < list->count(); ++row) {
        if (const BlockType *type = entryType(list->item(row));
            type && isForFrames(*type) == showsFrames && searchScore(*type, query) > 0) {
            return showsFrames;
        }
    }
    return !showsFrames;
}

void Palette::filter() {
    const QString query = searchField->text().trimmed();
    const bool forFrames = listsFrames(query);
    QListWidgetItem *best = nullptr;
    int bestScore = 0;
    for (int row = 0; row < list->count();) {
        QListWidgetItem *heading = list->item(row++);
        const bool isUnfolded = heading->data(isUnfoldedRole).toBool();
        int foldable = 0;
        bool hasMatch = false;
        for (; const BlockType *type = entryType(list->item(row)); ++row) {
            const bool isPerKey = type->worksOn(pipeline::Holder::FrameKeyed);
            const bool isListed = isForFrames(*type) == forFrames && (!isPerKey || type->worksOn(followed));
            const int score = isListed ? searchScore(*type, query) : 0;
            const bool folds = isListed && query.isEmpty() && !isCommon(*type) && !isPerKey;
            list->item(row)->setHidden(score == 0 || (folds && !isUnfolded));
            foldable += folds ? 1 : 0;
            hasMatch = hasMatch || score > 0;
            if (score > bestScore) {
                best = list->item(row);
                bestScore = score;
            }
        }
        const QString note = foldable == 0 ? QString() : isUnfolded ? tr("fewer") : tr("+%1").arg(foldable);
        heading->setHidden(!hasMatch);
        heading->setFlags(foldable == 0 ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        heading->setData(foldNoteRole, note);
        heading->setToolTip(foldable == 0 ? QString()
                            : isUnfolded  ? tr("Show only the common ones")
                                          : tr("Show %1 more").arg(foldable));
    }
    nothingFound->setVisible(!best);
    if (!query.isEmpty()) {
        list->scrollToTop();
        list->setCurrentItem(best);
    }
}

void Palette::toggleFold(QListWidgetItem *heading) {
    heading->setData(isUnfoldedRole, !heading->data(isUnfoldedRole).toBool());
    filter();
}

void Palette::endSearch() {
    searchField->clear();
    list->setCurrentItem(nullptr);
}

void Palette::search(const QString &text) {
    searchField->setFocus(Qt::OtherFocusReason);
    searchField->setText(text);
}

QWidget *Palette::viewport() const {
    return list->viewport();
}

QRect Palette::revealEntry(const QString &title) {
    QListWidgetItem *heading = nullptr;
    for (int row = 0; row < list->count(); ++row) {
        QListWidgetItem *item = list->item(row);
        heading = entryType(item) ? heading : item;
        if (item->text() == title) {
            if (entryType(item)) {
                family->setCurrentIndex(isForFrames(*entryType(item)) ? 1 : 0);
            }
            if (item->isHidden()) {
                toggleFold(heading);
            }
            list->scrollToItem(item);
            return list->visualItemRect(item);
        }
    }
    return {};
}

void Palette::choose(QListWidgetItem *item) {
    if (const BlockType *type = entryType(item)) {
        endSearch();
        emit chosen(*type);
    } else if (item) {
        toggleFold(item);
    }
}

bool Palette::handleKey(QObject *watched, QKeyEvent &event) {
    switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: choose(list->currentItem()); return true;
    case Qt::Key_Escape:
        held = nullptr;
        isDragging = false;
        endSearch();
        emit cancelled();
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down: return watched == searchField && QCoreApplication::sendEvent(list, &event);
    default: return false;
    }
}

bool Palette::handleMouse(QMouseEvent &event) {
    QListWidgetItem *under = list->itemAt(event.position().toPoint());
    if (event.type() == QEvent::MouseMove) {
        isDragging = held && (isDragging || (event.position() - pressPoint).manhattanLength() >=
                                                QApplication::startDragDistance());
        if (isDragging) {
            emit dragged(*held, viewport()->mapToGlobal(event.position().toPoint()));
        }
        return true;
    }
    if (event.button() != Qt::LeftButton) {
        return false;
    }
    const bool pressesHeading = event.type() == QEvent::MouseButtonPress && !entryType(under);
    if (pressesHeading || (event.type() == QEvent::MouseButtonDblClick && entryType(under))) {
        held = nullptr;
        choose(under);
        return true;
    }
    if (event.type() == QEvent::MouseButtonPress) {
        held = entryType(under);
        pressPoint = event.position();
    } else if (const BlockType *type = std::exchange(held, nullptr); std::exchange(isDragging, false)) {
        endSearch();
        emit dropped(*type);
        return true;
    }
    return false;
}

bool Palette::eventFilter(QObject *watched, QEvent *event) {
    switch (event->type()) {
    case QEvent::KeyPress: return handleKey(watched, *static_cast<QKeyEvent *>(event));
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove: return watched == viewport() && handleMouse(*static_cast<QMouseEvent *>(event));
    default: return false;
    }
}

} // namespace stagelight
