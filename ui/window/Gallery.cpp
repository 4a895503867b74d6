#include "ui/window/Gallery.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/ElidedLabel.h"
#include "ui/theme/PlainText.h"
#include "ui/window/Course.h"
#include "ui/window/CourseTile.h"
#include "ui/window/HelpDialog.h"
#include "ui/window/RecentFiles.h"
#include "ui/window/SampleCard.h"
#include "ui/window/SevenWays.h"

#include <QDir>
#include <QGridLayout>
#include <QPushButton>

namespace stagelight {
namespace {

constexpr int galleryColumns = 3;
constexpr int galleryGap = 16;

QGridLayout *galleryGrid() {
    auto *grid = new QGridLayout;
    grid->setHorizontalSpacing(galleryGap);
    for (int column = 0; column < galleryColumns; ++column) {
        grid->setColumnStretch(column, 1);
    }
    return grid;
}

void addToGallery(QGridLayout &grid, QWidget *item) {
    const int place = grid.count();
    grid.addWidget(item, place / galleryColumns, place % galleryColumns);
}

QHBoxLayout *galleryHeading(const QString &title, const QString &note) {
    auto *row = new QHBoxLayout;
    row->setContentsMargins(0, 6, 0, 0);
    row->setSpacing(12);
    row->addWidget(plainLabel(title, "section"), 0, Qt::AlignBottom);
    row->addWidget(plainLabel(note, "description"), 1, Qt::AlignBottom);
    return row;
}

QPushButton *recentButton(const QFileInfo &file) {
    auto *button = new QPushButton;
    setRole(button, "tile");
    button->setAccessibleName(file.fileName());
    button->setToolTip(plainToolTip(QDir::toNativeSeparators(file.filePath())));
    button->setCursor(Qt::PointingHandCursor);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto *lines = new QVBoxLayout(button);
    lines->setContentsMargins(20, 9, 20, 9);
    lines->setSpacing(0);
    lines->addWidget(new ElidedLabel(file.fileName(), "title"));
    lines->addWidget(new ElidedLabel(QDir::toNativeSeparators(file.path()), "note"));
    return button;
}

} // namespace

Gallery::Gallery(QWidget *parent)
    : QScrollArea(parent), recent(new QWidget), recentGrid(galleryGrid()),
      create(new QPushButton(tr("New Python pipeline"))), resume(new QPushButton) {
    auto *recentColumn = new QVBoxLayout(recent);
    recentColumn->setContentsMargins(0, 6, 0, 0);
    recentColumn->setSpacing(12);
    recentColumn->addWidget(plainLabel(tr("Recent"), "section"));
    recentColumn->addLayout(recentGrid);

    auto *sheet = new QWidget;
    sheet->setMaximumWidth(1180);
    auto *column = new QVBoxLayout(sheet);
    column->setContentsMargins(32, 14, 32, 28);
    column->setSpacing(12);
    column->addStretch(2);
    column->addLayout(makeWelcome());
    column->addSpacing(4);
    column->addWidget(recent);
    column->addLayout(makeCourseHeading());
    column->addLayout(makeCourse(Shelf::Lessons));
    column->addLayout(
        galleryHeading(tr("Exercises"), tr("Write the missing lines, and have the result checked.")));
    column->addLayout(makeCourse(Shelf::Exercises));
    column->addLayout(galleryHeading(tr("Samples"), tr("Whole programs to watch and to change.")));
    auto *seven = new SevenWays;
    connect(seven, &SevenWays::clicked, this, &Gallery::sevenWaysChosen);
    column->addWidget(seven);
    column->addLayout(makeSamples());
    column->addStretch(3);

    setAccessibleName(tr("Gallery"));
    setFocusPolicy(Qt::NoFocus);
    setAlignment(Qt::AlignHCenter);
    setWidgetResizable(true);
    setWidget(sheet);
    sheet->setAutoFillBackground(false);
    showRecentFiles();
}

QLayout *Gallery::makeWelcome() {
    auto *icon = new QLabel;
    icon->setPixmap(QIcon(":/icons/stagelight.svg").pixmap(QSize(76, 76), devicePixelRatio()));
    auto *words = new QVBoxLayout;
    words->setSpacing(2);
    words->addStretch();
    words->addWidget(plainLabel(tr("Stagelight"), "brand"));
    QLabel *tagline =
        plainLabel(tr("Build a Spark program from blocks, then watch every record move."), "tagline");
    tagline->setWordWrap(true);
    words->addWidget(tagline);
    words->addStretch();

    create->setObjectName("newPipeline");
    connect(create, &QPushButton::clicked, this, [this] { emit newRequested(SourceLanguage::Python); });
    auto *createScala = new QPushButton(tr("New Scala pipeline"));
    connect(createScala, &QPushButton::clicked, this, [this] { emit newRequested(SourceLanguage::Scala); });
    auto *open = new QPushButton(tr("Open…"));
    open->setToolTip(tr("Or drop a program or a notebook anywhere in this window"));
    connect(open, &QPushButton::clicked, this, &Gallery::openRequested);

    auto *row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(icon);
    row->addSpacing(6);
    row->addLayout(words, 1);
    for (QPushButton *button : {create, createScala, open}) {
        button->setProperty("large", true);
        row->addWidget(button);
    }
    return row;
}

QLayout *Gallery::makeCourseHeading() {
    auto *glossary = new QPushButton(tr("Spark's words"));
    glossary->setToolTip(tr("What RDD, partition, task and the rest mean"));
    setRole(glossary, "quiet");
    connect(glossary, &QPushButton::clicked, this,
            [this] { HelpDialog::showTopic(HelpDialog::Topic::Words, *window()); });
    connect(resume, &QPushButton::clicked, this, [this] { emit sampleChosen(nextLesson); });
    QHBoxLayout *row =
        galleryHeading(tr("Course"), tr("Short lessons, in order. Predict what Spark will do, then see it."));
    row->addWidget(glossary);
    row->addWidget(resume);
    return row;
}

/// The main button is the course's for someone who has no program of their own yet.
void Gallery::showEvent(QShowEvent *event) {
    QScrollArea::showEvent(event);
    const std::vector<Sample> lessons = findSamples(Shelf::Lessons);
    const auto next = std::ranges::find_if_not(lessons, isCompleted, &Sample::path);
    nextLesson = next == lessons.end() ? QString() : next->path;
    resume->setHidden(nextLesson.isEmpty());
    resume->setText(next == lessons.begin() ? tr("New to Spark? Start here")
                                            : tr("Go on with lesson %1").arg(next - lessons.begin() + 1));
    const bool isLearning = !nextLesson.isEmpty() && recent->isHidden();
    setRole(resume, isLearning ? "primary" : "");
    setRole(create, isLearning ? "" : "primary");
}

QLayout *Gallery::makeCourse(Shelf shelf) {
    constexpr int columns = 5;
    auto *grid = new QGridLayout;
    grid->setSpacing(8);
    for (const Sample &sample : findSamples(shelf)) {
        const int place = grid->count();
        auto *tile = new CourseTile(sample, place + 1);
        connect(tile, &CourseTile::clicked, this, [this, path = sample.path] { emit sampleChosen(path); });
        grid->addWidget(tile, place / columns, place % columns);
        grid->setColumnStretch(place % columns, 1);
    }
    return grid;
}

QLayout *Gallery::makeSamples() {
    QGridLayout *grid = galleryGrid();
    grid->setVerticalSpacing(galleryGap);
    for (const Sample &sample : findSamples()) {
        auto *card = new SampleCard(sample);
        connect(card, &SampleCard::clicked, this, [this, path = sample.path] { emit sampleChosen(path); });
        addToGallery(*grid, card);
    }
    return grid;
}

void Gallery::showRecentFiles() {
    while (const std::unique_ptr<QLayoutItem> item{recentGrid->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater(); // its click may be what led here
    }
    const QStringList paths = recentFiles().mid(0, galleryColumns);
    for (const QString &path : paths) {
        QPushButton *button = recentButton(QFileInfo(path));
        connect(button, &QPushButton::clicked, this, [this, path] { emit fileChosen(path); });
        addToGallery(*recentGrid, button);
    }
    // A grid leaves no gap beside an empty column, and the rest would not line up with the samples.
    while (recentGrid->count() < galleryColumns) {
        addToGallery(*recentGrid, new QWidget);
    }
    recent->setHidden(paths.isEmpty());
}

} // namespace stagelight
