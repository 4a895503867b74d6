#include "ui/compare/ColumnCard.h"

#include "engine/trace/Quantities.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/theme/Phrases.h"
#include "ui/theme/PlainText.h"

#include <QDir>
#include <QHelpEvent>
#include <QPainter>
#include <QToolButton>
#include <QToolTip>

namespace stagelight {

ColumnCard::ColumnCard(const CompareSheet &sheet, const ColumnLook &look, int index, QWidget *parent)
    : QWidget(parent), sheet(sheet), look(look), index(index), watch(new QToolButton(this)),
      removal(new QToolButton(this)) {
    setFocusPolicy(Qt::TabFocus);
    setMinimumSize(120, 400);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    watch->setObjectName("watch");
    watch->setText(tr("Watch"));
    watch->setToolTip(tr("Open this run in Watch"));
    removal->setObjectName("remove");
    removal->setText("×");
    removal->setToolTip(tr("Take this program out of the comparison"));
    for (QToolButton *button : {watch, removal}) {
        setRole(button, "link");
        button->setCursor(Qt::PointingHandCursor);
        button->setFocusPolicy(Qt::TabFocus);
    }
    connect(watch, &QToolButton::clicked, this, &ColumnCard::requestWatch);
    connect(removal, &QToolButton::clicked, this, &ColumnCard::removalRequested);
}

void ColumnCard::refresh() {
    const CompareSheet::Column &column = sheet.columns[index];
    setAccessibleName(QString("%1 %2").arg(QString::number(index + 1), column.title));
    setAccessibleDescription(
        tr("%1. %2 jobs, %3 stages, %4 tasks, %5 records shuffled, %6. Result: %7. Enter opens it in "
           "Watch, and Delete takes it out.")
            .arg(column.outline.text(), QString::number(column.measures.jobs),
                 QString::number(column.measures.stages), QString::number(column.measures.tasks),
                 QString::number(column.measures.recordsShuffled),
                 words(trace::timeSpan(column.measures.time)), resultText(column, 3)));
    watch->setAccessibleName(tr("Watch %1").arg(accessibleName()));
    removal->setAccessibleName(tr("Remove %1").arg(accessibleName()));
    watch->setVisible(column.trace != nullptr);
    update();
}

void ColumnCard::requestWatch() {
    if (sheet.columns[index].trace) {
        emit watchRequested();
    }
}

QString ColumnCard::tipAt(QPointF point) const {
    constexpr qsizetype mostLines = 40;
    const CompareSheet::Column &column = sheet.columns[index];
    const ColumnLayout layout(sheet, rect(), look.showsCode);
    if (layout.title.united(layout.kind).contains(point)) {
        return column.title + u'\n' + QDir::toNativeSeparators(column.path);
    }
    if (layout.keyCode.contains(point) || layout.code.contains(point)) {
        const QStringList lines = QString::fromStdString(column.text).trimmed().split(u'\n');
        return lines.mid(0, mostLines).join(u'\n') + (lines.size() > mostLines ? "\n…" : "");
    }
    if (layout.outline.contains(point)) {
        return column.outline.text().replace("; ", "\n").replace(" ⇒ ", "\n⇒ ").section(u'\n', 0, mostLines);
    }
    return layout.result.contains(point) && !look.stop ? resultText(column, column.result.leadingRows.size())
                                                       : QString();
}

bool ColumnCard::event(QEvent *event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto *help = static_cast<QHelpEvent *>(event);
    const QString tip = tipAt(help->pos());
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainToolTip(tip), this);
    return true;
}

void ColumnCard::paintEvent(QPaintEvent * /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintColumn(painter, currentTheme(), rect(), sheet, index, look);
    if (hasFocus()) {
        paintBox(painter, rect(), 10, Qt::transparent, currentTheme().accent, 2);
    }
}

void ColumnCard::resizeEvent(QResizeEvent * /*event*/) {
    const ColumnLayout layout(sheet, rect(), look.showsCode);
    for (const auto &[button, line] : {std::pair(removal, layout.title), std::pair(watch, layout.kind)}) {
        QRect place({}, QSize(button == watch ? button->sizeHint().width() : 20, 20));
        place.moveCenter(line.center().toPoint());
        place.moveRight(width() - 7);
        button->setGeometry(place);
    }
}

void ColumnCard::keyPressEvent(QKeyEvent *event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        requestWatch();
    } else if (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) {
        emit removalRequested();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ColumnCard::mouseDoubleClickEvent(QMouseEvent * /*event*/) {
    requestWatch();
}

} // namespace stagelight
