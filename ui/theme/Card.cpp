#include "ui/theme/Card.h"

#include "ui/theme/ElidedLabel.h"

#include <QBoxLayout>

namespace stagelight {

Card::Card(const QString &title, QWidget *parent)
    : QFrame(parent), header(new QWidget(this)), headerRow(new QHBoxLayout(header)),
      titleLabel(new ElidedLabel({}, "title")), noteLabel(new ElidedLabel({}, "note")),
      content(new QVBoxLayout) {
    header->setFixedHeight(38);
    header->hide();
    headerRow->setContentsMargins(15, 2, 15, 0);
    headerRow->setSpacing(10);
    headerRow->addWidget(titleLabel);
    headerRow->addWidget(noteLabel, 1);
    // The note takes what the title leaves.
    noteLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    noteLabel->setAlignment(Qt::AlignRight);

    content->setContentsMargins(15, 0, 15, 14);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(header, 0, Qt::AlignTop);
    column->addLayout(content, 1);
    content->setSpacing(8);
    setTitle(title);
}

void Card::setTitle(const QString &title) {
    titleLabel->setText(title);
    titleLabel->setHidden(title.isEmpty());
    setAccessibleName(title);
    if (!title.isEmpty()) {
        header->show();
    }
}

void Card::setNote(const QString &note) {
    noteLabel->setText(note);
    if (!note.isEmpty()) {
        header->show();
    }
}

QString Card::title() const {
    return titleLabel->text();
}

QString Card::note() const {
    return noteLabel->text();
}

void Card::addLeadingWidget(QWidget *widget) {
    headerRow->insertWidget(headerRow->indexOf(noteLabel), widget);
    header->show();
}

void Card::addTrailingWidget(QWidget *widget) {
    headerRow->addWidget(widget);
    header->show();
}

} // namespace stagelight
