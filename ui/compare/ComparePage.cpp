#include "ui/compare/ComparePage.h"

#include "engine/pipeline/Rivals.h"
#include "ui/compare/ColumnCard.h"
#include "ui/compare/CompareControls.h"
#include "ui/compare/VerdictBanner.h"
#include "ui/compare/WatchedColumn.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Document.h"
#include "ui/document/Languages.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Card.h"
#include "ui/theme/PlainText.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QStackedLayout>

namespace stagelight {
namespace {

QStringList droppedFiles(const QDropEvent &event) {
    QStringList paths;
    for (const QUrl &url : event.mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

QPushButton *barButton(const QString &text, const char *objectName, const QString &tip) {
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

} // namespace

ComparePage::ComparePage(Document &document, QWidget *parent)
    : QWidget(parent), document(document), compared(new Comparison(this)), states(new QStackedLayout(this)),
      banner(new VerdictBanner) {
    setFocusPolicy(Qt::ClickFocus);
    setAcceptDrops(true);
    states->addWidget(makeInvitation());
    states->addWidget(makeBoard());
    connect(compared, &Comparison::changed, this, &ComparePage::readComparison);
    // A program or its input may have been edited in another application.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this] {
        if (isVisible()) {
            showSheet();
        }
    });
}

QWidget *ComparePage::makeInvitation() {
    auto *heading = plainLabel(tr("Put programs side by side"), "invitation");
    auto *add = new QPushButton(tr("Compare with another program…"));
    add->setObjectName("compareWith");
    setRole(add, "primary");
    connect(add, &QPushButton::clicked, this, &ComparePage::chooseFiles);
    auto *seven = new QPushButton(tr("See seven ways to count words"));
    seven->setObjectName("seven");
    connect(seven, &QPushButton::clicked, this, &ComparePage::sevenRequested);
    auto *buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(add);
    buttons->addWidget(seven);
    buttons->addStretch();

    auto *page = new QWidget;
    auto *lines = new QVBoxLayout(page);
    lines->setSpacing(14);
    lines->addStretch(2);
    lines->addWidget(heading, 0, Qt::AlignHCenter);
    lines->addWidget(
        plainLabel(tr("Run up to seven on one input, to see whether they agree and which moves most data.")),
        0, Qt::AlignHCenter);
    lines->addLayout(buttons);
    lines->addWidget(
        plainLabel(tr("In Build, select a reduceByKey, coalesce, cache or join to set it against its rival."),
                   "note"),
        0, Qt::AlignHCenter);
    lines->addStretch(3);
    return page;
}

QWidget *ComparePage::makeBoard() {
    cardRow = new QHBoxLayout;
    cardRow->setSpacing(8);
    auto *board = new QWidget;
    auto *lines = new QVBoxLayout(board);
    lines->setContentsMargins(pageMargin, 10, pageMargin, 10);
    lines->setSpacing(9);
    lines->addWidget(banner);
    lines->addLayout(cardRow, 1);
    lines->addWidget(makeBottomBar());
    return board;
}

QWidget *ComparePage::makeBottomBar() {
    adding = barButton(tr("Add a program"), "add", tr("Up to seven. You can also drop files on this page."));
    code = barButton(tr("Code"), "code", tr("Show each program, with the lines that set it apart"));
    stepping =
        barButton(tr("Step together"), "step", tr("Go through all the programs one operator at a time"));
    earlier = barButton("‹", "earlier", tr("Step back (Left)"));
    later = barButton("›", "later", tr("Step on (Right)"));
    running = barButton({}, "runAll", {});
    earlier->setAccessibleName(tr("Step back"));
    later->setAccessibleName(tr("Step on"));
    code->setCheckable(true);
    stepping->setCheckable(true);
    running->setMinimumWidth(80);
    connect(adding, &QPushButton::clicked, this, &ComparePage::chooseFiles);
    connect(code, &QPushButton::toggled, this, [this](bool isOn) {
        looking.showsCode = isOn;
        showSheet();
    });
    connect(stepping, &QPushButton::clicked, this,
            [this](bool isOn) { stepTo(isOn ? std::optional(0) : std::nullopt); });
    connect(earlier, &QPushButton::clicked, this, [this] { stepTo(step.value_or(0) - 1); });
    connect(later, &QPushButton::clicked, this, [this] { stepTo(step.value_or(-1) + 1); });
    connect(running, &QPushButton::clicked, this,
            [this] { compared->isBusy() ? compared->cancel() : runAll(); });

    auto *row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(new CompareControls(*compared));
    row->addWidget(adding);
    row->addStretch();
    for (QPushButton *button : {code, earlier, later, stepping, running}) {
        row->addWidget(button);
    }
    auto *bar = new Card;
    bar->setObjectName("compareBar");
    bar->body()->setContentsMargins(10, 7, 10, 7);
    bar->body()->addLayout(row);
    return bar;
}

ComparedProgram ComparePage::ownProgram() const {
    ComparedProgram program = ComparedProgram::fromRequest(document.request());
    program.currentText = [&own = document] { return std::optional(own.text()); };
    return program;
}

void ComparePage::compare(std::vector<ComparedProgram> programs, const QString &title) {
    name = title;
    closeWatch();
    compared->setPrograms(std::move(programs));
}

void ComparePage::compareRivals(const pipeline::Rivalry &rivalry) {
    std::vector<ComparedProgram> programs;
    for (const pipeline::Wording &wording : {rivalry.own, rivalry.rival}) {
        programs.push_back({.title = QString::fromStdString(wording.name), .request = document.request()});
        applyEdits(programs.back().request.text, wording.edits);
    }
    compare(std::move(programs));
}

void ComparePage::chooseFiles() {
    addFiles(QFileDialog::getOpenFileNames(
        this, tr("Programs to compare"), document.folder(),
        tr("Programs and notebooks (%1);;All files (*)").arg(programPatterns().join(u' '))));
}

void ComparePage::compareFiles(const QStringList &paths, const QString &title) {
    compare({});
    addFiles(paths);
    name = title;
    emit changed();
}

void ComparePage::addFiles(const QStringList &paths) {
    std::vector<ComparedProgram> programs;
    QStringList complaints;
    const auto isOwn = [this](const QString &path) { return QFileInfo(path) == QFileInfo(document.path()); };
    if (compared->count() == 0 && paths.size() == 1) {
        programs.push_back(ownProgram());
    }
    for (const QString &path : paths) {
        try {
            if (compared->count() + std::ssize(programs) == Comparison::mostPrograms) {
                complaints
                    << tr("“%1” does not fit: seven programs are the most.").arg(QFileInfo(path).fileName());
            } else {
                programs.push_back(isOwn(path) && paths.size() > 1 ? ownProgram()
                                                                   : ComparedProgram::fromFile(path));
            }
        } catch (const DiskError &error) {
            complaints << error.what();
        }
    }
    if (!programs.empty()) {
        name.clear();
        compared->add(std::move(programs));
    }
    if (!complaints.isEmpty()) {
        auto *box = new QMessageBox(QMessageBox::Warning, {}, complaints.join(u'\n'), QMessageBox::Ok, this);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    }
}

void ComparePage::runAll() {
    closeWatch();
    compared->run();
}

void ComparePage::watch(int column) {
    closeWatch();
    watched = new WatchedColumn(compared->columns().at(column), compared->nameOf(column));
    connect(watched, &WatchedColumn::closed, this, &ComparePage::closeWatch);
    states->addWidget(watched);
    states->setCurrentWidget(watched);
    watched->setFocus();
    const CompareSheet::Column &own = shown.columns[column];
    if (const auto stop = looking.stop ? CompareSheet::stopOf(own, *looking.stop) : std::nullopt) {
        watched->seek(own.outline.stages[stop->stage].stages.front(), CompareSheet::placeOf(own, *stop).step);
    }
    emit changed();
}

void ComparePage::closeWatch() {
    if (watched) {
        setFocus();
        states->removeWidget(watched);
        std::exchange(watched, nullptr)->deleteLater(); // its button may be what led here
        showSheet();
        emit changed();
    }
}

void ComparePage::stepTo(std::optional<int> wanted) {
    // Stepping past the end comes back to the verdict.
    step = wanted && *wanted < std::ssize(shown.stops) ? std::optional(std::max(*wanted, 0)) : std::nullopt;
    if (!step && (earlier->hasFocus() || later->hasFocus())) {
        stepping->setFocus();
    }
    showSheet();
}

void ComparePage::readComparison() {
    shown = CompareSheet(*compared);
    step.reset();
    while (cards.size() > shown.columns.size()) {
        if (cards.back()->hasFocus()) {
            setFocus();
        }
        cards.back()->hide();
        cards.back()->deleteLater(); // its button may be what led here
        cards.pop_back();
    }
    while (cards.size() < shown.columns.size()) {
        const int index = static_cast<int>(cards.size());
        auto *card = new ColumnCard(shown, looking, index);
        connect(card, &ColumnCard::watchRequested, this, [this, index] { watch(index); });
        connect(card, &ColumnCard::removalRequested, this, [this, index] {
            name.clear();
            compared->remove(index);
        });
        cardRow->addWidget(card, 1);
        setTabOrder(cards.empty() ? static_cast<QWidget *>(running) : cards.back(), card);
        cards.push_back(card);
    }
    showSheet();
    emit changed();
}

void ComparePage::showSheet() {
    if (!watched) {
        states->setCurrentIndex(cards.empty() ? 0 : 1);
    }
    looking.stop = step ? std::optional(shown.stops[*step]) : std::nullopt;
    const bool isBusy = compared->isBusy();
    if (step) {
        banner->say(CompareSheet::Tone::Neutral, tr("Step %1 of %2").arg(*step + 1).arg(shown.stops.size()),
                    shown.narrate(*looking.stop));
    } else if (!isBusy && compared->isStale()) {
        banner->say(CompareSheet::Tone::Doubtful,
                    tr("A program or its input has changed since. Run all again."), shown.headline);
    } else {
        banner->say(shown.tone, shown.headline, shown.findings);
    }
    std::ranges::for_each(cards, &ColumnCard::refresh);
    adding->setEnabled(compared->count() < Comparison::mostPrograms);
    stepping->setEnabled(!isBusy && !shown.stops.empty());
    stepping->setChecked(step.has_value());
    earlier->setVisible(step.has_value());
    later->setVisible(step.has_value());
    running->setText(isBusy ? tr("Cancel") : tr("Run all"));
    setRole(running, isBusy ? "danger" : "primary");
}

void ComparePage::showEvent(QShowEvent * /*event*/) {
    showSheet();
}

void ComparePage::keyPressEvent(QKeyEvent *event) {
    const bool canStep = !watched && stepping->isEnabled() && !cards.empty();
    if (canStep && (event->key() == Qt::Key_Right || event->key() == Qt::Key_PageDown)) {
        stepTo(step.value_or(-1) + 1);
    } else if (canStep && step && (event->key() == Qt::Key_Left || event->key() == Qt::Key_PageUp)) {
        stepTo(*step - 1);
    } else if (canStep && step && event->key() == Qt::Key_Escape) {
        stepTo(std::nullopt);
    } else if (event->key() == Qt::Key_Escape && window()->isFullScreen()) {
        window()->setWindowState(window()->windowState() ^ Qt::WindowFullScreen);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ComparePage::dragEnterEvent(QDragEnterEvent *event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!watched && !droppedFiles(*event).isEmpty());
}

void ComparePage::dropEvent(QDropEvent *event) {
    QStringList programs;
    CompareSettings settings = compared->settings();
    for (const QString &path : droppedFiles(*event)) {
        if (QDir::match(programPatterns(), QFileInfo(path).fileName())) {
            programs << path;
        } else {
            settings.input = path;
        }
    }
    addFiles(programs);
    if (compared->count() > 0 && settings != compared->settings()) {
        compared->setSettings(settings);
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace stagelight
