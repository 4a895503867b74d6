#include "ui/window/Workspace.h"

#include "ui/build/BuildPage.h"
#include "ui/chart/ChartPage.h"
#include "ui/compare/ComparePage.h"
#include "ui/document/Document.h"
#include "ui/lessons/LessonPage.h"
#include "ui/spark/SparkBar.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/ElidedLabel.h"
#include "ui/theme/OfferBar.h"
#include "ui/theme/Tabs.h"
#include "ui/watch/WatchPage.h"
#include "ui/window/CoresButton.h"
#include "ui/window/DiskBar.h"
#include "ui/window/ExportMenu.h"
#include "ui/window/FetchBar.h"
#include "ui/window/FileRemedies.h"
#include "ui/window/InputPrompt.h"
#include "ui/window/Rescue.h"
#include "ui/window/Samples.h"
#include "ui/window/Saving.h"

#include <QBoxLayout>
#include <QPointer>
#include <QStackedWidget>
#include <QTimer>
#include <QToolButton>

namespace stagelight {

Workspace::Workspace(std::unique_ptr<Document> document, QWidget *parent)
    : QWidget(parent), program(std::move(document)), rescue(std::make_unique<RescueCopy>(*program)),
      pages(new QStackedWidget), building(new BuildPage(*program)), watching(new WatchPage(*program)),
      lessons(new LessonPage(*program, watching)), title(new ElidedLabel({}, "section")),
      status(new ElidedLabel({}, "note")),
      pageTabs(new Tabs(Tabs::Look::Segmented, {tr("Build"), tr("Watch"), tr("Compare"), tr("Chart")})),
      cores(new CoresButton(*program)), exports(new ExportMenu(*this)), runButton(new QPushButton) {
    pages->addWidget(building);
    pages->addWidget(lessons);
    addComparePage();
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(makeTopBar());
    column->addWidget(new DiskBar(*program));
    column->addWidget(makeRescueWarning());
    auto *remedies = new FileRemedies(*program);
    column->addWidget(remedies);
    spark = new SparkBar(*program);
    column->addWidget(spark);
    connect(spark, &SparkBar::runStarted, this, [this] { showPage(Page::Watch); });
    auto *downloads = new FetchBar(*program);
    column->addWidget(downloads);
    auto *prompt = new InputPrompt(*program);
    column->addWidget(prompt);
    column->addWidget(addChartPage());
    column->addWidget(pages, 1);

    connect(prompt, &InputPrompt::focusReleased, this, [this] { pages->currentWidget()->setFocus(); });
    connect(downloads, &FetchBar::focusReleased, prompt, &InputPrompt::focusReleased);
    connect(downloads, &FetchBar::runWanted, this, &Workspace::run);
    connect(remedies, &FileRemedies::remedied, this, &Workspace::run);
    connect(lessons, &LessonPage::editRequested, this, &Workspace::editProgram);
    connect(static_cast<ExportMenu *>(exports), &ExportMenu::succeeded, this, &Workspace::confirm);
    connect(pageTabs, &Tabs::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(pageTabs, &Tabs::tabBarClicked, this, [this](int index) {
        if (index >= 0) {
            showPage(static_cast<Page>(index));
        }
    });
    connect(runButton, &QPushButton::clicked, this, [this] { isRunning() ? cancelRun() : run(); });
    for (const auto signal :
         {&Document::fileChanged, &Document::runStarted, &Document::rerunStarted, &Document::runFinished}) {
        connect(program.get(), signal, this, &Workspace::showState);
    }
    showState();
}

Workspace::~Workspace() {
    // These refer to the document, which would otherwise go first.
    pages->disconnect(this);
    delete pages;
    delete cores;
}

QWidget *Workspace::makeTopBar() {
    auto *home = new QToolButton;
    home->setObjectName("home");
    home->setIcon(QIcon(":/icons/stagelight.svg"));
    home->setIconSize({26, 26});
    home->setAccessibleName(tr("Gallery"));
    home->setToolTip(tr("Close this program and go to the gallery"));
    connect(home, &QToolButton::clicked, this, &Workspace::galleryRequested);
    auto *exportButton = new QPushButton(tr("Export"));
    exportButton->setMenu(exports);
    auto *presentButton = new QPushButton(tr("Present"));
    presentButton->setToolTip(tr("Show the run on the whole screen (F5)"));
    if (program->isEventLog()) {
        presentButton->hide();
    }
    connect(presentButton, &QPushButton::clicked, this, &Workspace::present);
    pageTabs->setObjectName("pages");
    pageTabs->setAccessibleName(tr("Page"));
    runButton->setObjectName("run");

    auto *left = new QHBoxLayout;
    left->addWidget(home);
    left->addWidget(title);
    left->addWidget(status);
    left->addStretch();
    auto *right = new QHBoxLayout;
    right->addStretch();
    for (QPushButton *button :
         std::initializer_list<QPushButton *>{cores, exportButton, presentButton, runButton}) {
        button->setMinimumWidth(88);
        button->setFocusPolicy(Qt::TabFocus);
        right->addWidget(button);
    }

    auto *bar = new QFrame;
    bar->setObjectName("topBar");
    bar->setFixedHeight(52);
    auto *row = new QHBoxLayout(bar);
    row->setContentsMargins(pageMargin - 2, 0, pageMargin, 0);
    row->setSpacing(8);
    row->addLayout(left, 1);
    row->addWidget(pageTabs);
    row->addLayout(right, 1);
    return bar;
}

QWidget *Workspace::makeRescueWarning() {
    auto *bar = new OfferBar;
    connect(rescue.get(), &RescueCopy::troubleChanged, bar, [this, bar](const QString &trouble) {
        if (trouble.isEmpty()) {
            bar->hide();
        } else {
            bar->offer(tr("Until you save, a crash would lose your edits. %1").arg(trouble), tr("&Save now"),
                       [this] { Saving(*program, window()).save(); });
        }
    });
    return bar;
}

QWidget *Workspace::addChartPage() {
    charting = new ChartPage(*program);
    pages->addWidget(charting);
    auto *menu = static_cast<ExportMenu *>(exports);
    connect(charting, &ChartPage::runRequested, this, &Workspace::run);
    connect(charting, &ChartPage::codeRequested, this, [this] { showPage(Page::Build); });
    connect(charting, &ChartPage::copyRequested, menu, [menu] { menu->copyView("chart"); });
    connect(charting, &ChartPage::exportRequested, menu,
            [menu](const QString &ending) { menu->exportView("chart", ending); });

    auto *lead = new OfferBar;
    connect(program.get(), &Document::runStarted, lead, &QWidget::hide);
    connect(pages, &QStackedWidget::currentChanged, lead, &QWidget::hide);
    connect(program.get(), &Document::runFinished, lead, [this, lead] {
        const bool turns = std::exchange(turnsToFigure, false);
        const Document::TracePtr trace = program->runTrace();
        if (trace->figures.empty() || trace != program->originalTrace() || page() == Page::Chart) {
            return;
        }
        if (turns && page() == Page::Watch && !trace->failure) {
            showPage(Page::Chart);
        } else {
            lead->offer(tr("The program drew a chart."), tr("Show it"), [this] { showPage(Page::Chart); });
        }
    });
    return lead;
}

QMenu *Workspace::coresMenu() const {
    return cores->menu();
}

Workspace::Page Workspace::page() const {
    return static_cast<Page>(pages->currentIndex());
}

void Workspace::showPage(Page page) {
    pageTabs->setCurrentIndex(static_cast<int>(page));
    pages->currentWidget()->setFocus();
}

void Workspace::editProgram() {
    showPage(Page::Build);
    building->editProgram();
}

void Workspace::findInProgram() {
    showPage(Page::Build);
    building->findInProgram();
}

void Workspace::run() {
    commitTyping();
    if (isComparing()) {
        comparing->runAll();
        return;
    }
    turnsToFigure = page() != Page::Watch;
    program->run();
    if (page() != Page::Chart) {
        showPage(Page::Watch);
    }
}

void Workspace::present() {
    if (isComparing()) {
        window()->setWindowState(window()->windowState() ^ Qt::WindowFullScreen);
        return;
    }
    commitTyping();
    showPage(Page::Watch);
    lessons->present();
}

/// As a focus proxy, the page would take this widget out of Tab's chain, and all its controls with it.
void Workspace::focusInEvent(QFocusEvent * /*event*/) {
    pages->currentWidget()->setFocus();
}

void Workspace::commitTyping() {
    if (QWidget *field = focusWidget(); field && field->hasFocus()) {
        const QPointer<QWidget> survivor = field;
        field->clearFocus();
        (survivor ? survivor.data() : this)->setFocus();
    }
}

void Workspace::confirm(const QString &words) {
    confirmation = words;
    showState();
    QTimer::singleShot(std::chrono::seconds(6), this, [this, words] {
        if (confirmation == words) {
            confirmation.clear();
            showState();
        }
    });
}

void Workspace::showState() {
    QStringList states;
    if (isSamplePath(program->path())) {
        states << tr("sample");
    }
    if (program->isNotebook()) {
        states << tr("notebook");
    }
    if (program->isModified()) {
        states << tr("edited");
    }
    if (program->isEventLog()) {
        states << tr("event log");
        pageTabs->hide();
    } else if (program->runRequest() && program->runRequest()->runner == RunRequest::Runner::Spark) {
        states << tr("on Spark");
    }
    const bool hasOwnTitle = isComparing() && !comparing->title().isEmpty();
    title->setText(hasOwnTitle ? comparing->title() : program->displayName());
    status->setText(!confirmation.isEmpty() ? "✓ " + confirmation
                    : hasOwnTitle           ? QString()
                                            : states.join(" · "));
    cores->setHidden(isComparing() || program->isEventLog()); // Compare sets them for all its programs
    const bool isRunning = this->isRunning();
    runButton->setText(isRunning ? tr("Cancel") : program->isEventLog() ? tr("Reload") : tr("Run"));
    setRole(runButton, isRunning ? "danger" : "primary");
    emit stateChanged();
}

} // namespace stagelight
