#include "ui/chart/ChartPage.h"

#include "ui/chart/ChartControls.h"
#include "ui/chart/ChartView.h"
#include "ui/chart/ResultTable.h"
#include "ui/chart/drawing/ChartStyle.h"
#include "ui/document/Document.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Card.h"
#include "ui/theme/OfferBar.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Splitter.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedLayout>

#include <map>

namespace stagelight {
namespace {

QPushButton *headerButton(Card &card, const QString &text, const QString &name) {
    auto *button = new QPushButton(text);
    button->setAccessibleName(name);
    button->setToolTip(name);
    setRole(button, "quiet");
    card.addTrailingWidget(button);
    return button;
}

QScrollArea *scrollingDown(QWidget *content) {
    auto *area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    area->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    return area;
}

} // namespace

ChartPage::ChartPage(Document &document, QWidget *parent)
    : QWidget(parent), document(document), states(new QStackedLayout),
      emptyHeadline(plainLabel({}, "invitation")), emptyAdvice(plainLabel({})), emptyAction(new QPushButton),
      controls(new ChartControls), savedNote(plainLabel({}, "note")), subjectBox(new QComboBox),
      remark(new OfferBar), view(new ChartView), rows(new ResultTable) {
    settingsCard = makeSettingsCard();
    chartCard = makeChartCard();
    tableCard = makeTableCard();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, cardGap, pageMargin, pageMargin);
    layout->addLayout(states); // first, or it would show its first page as a window
    states->addWidget(makeEmptyState());
    states->addWidget(makeSplitter(Qt::Horizontal, {{settingsCard, 20}, {chartCard, 60}, {tableCard, 20}}));

    for (const auto signal :
         {&Document::runStarted, &Document::runFinished, &Document::runReplaced, &Document::staleChanged}) {
        connect(&document, signal, this, &ChartPage::invalidate);
    }
    connect(controls, &ChartControls::chosen, this, &ChartPage::save);
    connect(controls, &ChartControls::tried, this, &ChartPage::showChart);
    connect(subjectBox, &QComboBox::activated, this, [this](int index) {
        picked = index;
        invalidate();
    });
}

QWidget *ChartPage::makeEmptyState() {
    auto *page = new QWidget;
    auto *column = new QVBoxLayout(page);
    column->setSpacing(14);
    emptyAdvice->setWordWrap(true);
    emptyAdvice->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    emptyAdvice->setFixedSize(460, 36);
    setRole(emptyAction, "primary");
    column->addStretch(2);
    for (QWidget *each : std::initializer_list<QWidget *>{emptyHeadline, emptyAdvice, emptyAction}) {
        column->addWidget(each, 0, Qt::AlignHCenter);
    }
    column->addStretch(3);
    connect(emptyAction, &QPushButton::clicked, this, [this] {
        run && !run->log && !document.isRunStale() ? emit codeRequested() : emit runRequested();
    });
    return page;
}

Card *ChartPage::makeSettingsCard() {
    auto *card = new Card(tr("Settings"));
    reset = headerButton(*card, tr("Reset"), tr("Reset the chart, and take its comment out of the program"));
    connect(reset, &QPushButton::clicked, this, [this] { save(std::nullopt); });
    savedNote->setWordWrap(true);
    savedNote->setContentsMargins(0, 0, 14, 0);
    card->body()->setContentsMargins(15, 2, 1, 12);
    card->body()->addWidget(scrollingDown(controls), 1);
    card->body()->addWidget(savedNote);
    card->setMinimumWidth(296);
    return card;
}

Card *ChartPage::makeChartCard() {
    auto *card = new Card;
    subjectBox->setAccessibleName(tr("Result to chart"));
    subjectBox->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    subjectBox->setMaxVisibleItems(20);
    subjectBox->setProperty("role", "title");
    card->addLeadingWidget(subjectBox);
    connect(headerButton(*card, tr("Copy"), tr("Copy the chart to the clipboard")), &QPushButton::clicked,
            this, &ChartPage::copyRequested);
    connect(headerButton(*card, tr("Save as…"), tr("Save the chart as PNG, SVG or PDF")),
            &QPushButton::clicked, this, [this] { emit exportRequested({}); });
    card->body()->setContentsMargins(1, 0, 1, 6);
    card->body()->setSpacing(0);
    card->body()->addWidget(remark);
    card->body()->addWidget(scrollingDown(view), 1);
    card->setMinimumWidth(360);
    return card;
}

Card *ChartPage::makeTableCard() {
    auto *card = new Card(tr("Table"));
    connect(headerButton(*card, tr("CSV…"), tr("Save the rows as CSV")), &QPushButton::clicked, this,
            [this] { emit exportRequested("csv"); });
    card->body()->setContentsMargins(8, 0, 4, 8);
    card->body()->addWidget(rows);
    card->setMinimumWidth(220);
    return card;
}

const Chart &ChartPage::chart() {
    refresh();
    return shown;
}

void ChartPage::showEvent(QShowEvent * /*event*/) {
    refresh();
}

void ChartPage::focusInEvent(QFocusEvent * /*event*/) {
    if (QWidget *first = subjects.empty() ? static_cast<QWidget *>(emptyAction) : view; first->isVisible()) {
        first->setFocus();
    }
}

void ChartPage::invalidate() {
    isCurrent = false;
    if (isVisible()) {
        refresh();
    }
}

void ChartPage::readRun() {
    // The last chart stays until the next is ready.
    if (document.isRunning() || run == document.runTrace()) {
        return;
    }
    run = document.runTrace();
    const std::size_t countBefore = subjects.size();
    subjects = run ? chartSubjects(run) : std::vector<ChartSubject>();
    picked = subjects.size() == countBefore ? picked : std::nullopt;
    subjectBox->clear();
    for (const ChartSubject &subject : subjects) {
        subjectBox->addItem(subject.title);
    }
    if (!subjects.empty()) {
        const trace::ChartComments comments(run->source.text(), document.language(), actionSpans(subjects));
        subjectBox->setCurrentIndex(picked.value_or(static_cast<int>(likeliestSubject(subjects, comments))));
    }
}

void ChartPage::refresh() {
    if (std::exchange(isCurrent, true)) {
        return;
    }
    readRun();
    const bool hadFocus = hasFocus() || emptyAction->hasFocus();
    states->setCurrentIndex(subjects.empty() ? 0 : 1);

    if (subjects.empty()) {
        showEmptyState();
        return;
    }
    if (hadFocus) {
        view->setFocus();
    }
    nameSubjects();
    const ChartSubject &subject = subjects[subjectBox->currentIndex()];
    const trace::ChartComments comments = currentComments();
    const std::optional<Span> action = currentAction();
    const bool isPresent = action && comments.edit(*action, {});
    std::optional<trace::ReadSettings> saved;
    if (isPresent) {
        saved = comments.settingsOf(*action);
    } else if (subject.result) {
        saved = trace::ChartComments(run->source.text(), document.language(), actionSpans(subjects))
                    .settingsOf(subject.span);
    }
    const trace::ChartSettings settings = saved ? saved->settings : trace::ChartSettings();
    showChart(settings);
    rows->setTable(shown.table);
    const QString count = fullNumber(static_cast<double>(shown.table->rowCount));
    tableCard->setTitle(shown.table->rowCount > std::ssize(shown.table->rows)
                            ? tr("First %1").arg(fullNumber(static_cast<double>(shown.table->rows.size())))
                        : shown.table->rowCount == 1 ? tr("1 row")
                                                     : tr("%1 rows").arg(count));
    settingsCard->setVisible(shown.plan.has_value());
    if (shown.plan) {
        controls->display(shown.table, settings, *shown.plan);
    }
    showRemarks(saved, isPresent);
}

/// A new comment moves the lines below it.
void ChartPage::nameSubjects() {
    std::map<Span, int> lines;
    for (int index = 0; index < subjectBox->count(); ++index) {
        const ChartSubject &subject = subjects[index];
        const auto [line, isNew] = lines.try_emplace(subject.span);
        if (isNew) {
            const std::optional<Span> now = document.currentSpan(*run, subject.span);
            line->second =
                (now ? document.source() : run->source).locate(now.value_or(subject.span).begin).line;
        }

        subjectBox->setItemText(index, subject.name(line->second));
    }
}

void ChartPage::showEmptyState() {

    shown = {};
    view->setFigure(nullptr);
    rows->setTable(nullptr);
    const bool isFresh = run && !run->log && !document.isRunStale();
    const bool hadFocus = emptyAction->hasFocus();
    emptyAction->setVisible(!document.isRunning() && !document.isEventLog());
    if (hadFocus) {
        setFocus(); // Hiding the button hands the focus out of the page.
    }
    emptyAction->setText(isFresh ? tr("Go to the program") : tr("Run the program"));
    if (document.isRunning()) {
        emptyHeadline->setText(tr("Running…"));
        emptyAdvice->setText(tr("The chart appears when the run ends."));
    } else if (run && run->log) {
        emptyHeadline->setText(tr("An event log holds no results"));
        emptyAdvice->setText(tr("It records jobs, stages and tasks. Charts come from a run in Stagelight."));
    } else if (!isFresh) {
        emptyHeadline->setText(tr("Nothing to chart yet"));
        emptyAdvice->setText(tr("After a run, the result of any action can be charted here, and so can "
                                "whatever the program plots."));
    } else if (run->failure) {
        emptyHeadline->setText(tr("The run failed before it had a result"));
        emptyAdvice->setText(chartText(run->failure->diagnostic.headline()));
    } else {
        emptyHeadline->setText(run->outcome == trace::Trace::Outcome::Cancelled
                                   ? tr("The run was cancelled before it had a result")
                                   : tr("The program gave no result"));
        emptyAdvice->setText(tr(
            "A chart shows what an action gives, such as collect, take or show. The Chart block adds one."));
    }
}

void ChartPage::showChart(const trace::ChartSettings &settings) {
    shown = makeChart(subjects[subjectBox->currentIndex()], settings);
    view->setFigure(shown.figure);
}

void ChartPage::showRemarks(const std::optional<trace::ReadSettings> &saved, bool canSave) {
    const bool isMalformed = canSave && saved && saved->error;
    const bool isStale = document.isRunStale();
    // Writing the comment afresh would lose the part that could not be read.
    controls->setEnabled(canSave && !isMalformed);
    reset->setVisible(canSave && saved);
    savedNote->setText(isMalformed ? tr("Correct the chart: comment, or reset it.")
                       : !canSave  ? (isStale ? tr("Run again to change this chart.")
                                              : tr("Give the action a line of its own to change this chart."))
                       : saved     ? tr("Saved as a comment in the program.")
                                   : tr("Your choices are saved in the program."));
    chartCard->setNote(document.isRunning() ? tr("running…")
                       : isStale            ? tr("out of date")
                       : shown.plan         ? QString()
                                            : tr("drawn by the program"));
    const auto offerCode = [this](const QString &message, std::optional<Span> span) {
        remark->offer(message, tr("Show the code"), [this, span] {
            document.select(span);
            emit codeRequested();
        });
    };
    if (isMalformed) {
        const int line = document.source().locate(saved->error->span.begin).line;
        offerCode(tr("Line %1: %2.").arg(line).arg(chartText(saved->error->message)), saved->error->span);
    } else if (isStale && !document.isRunning()) {
        remark->offer(tr("The program or its input has changed since this chart was made."), tr("Run again"),
                      [this] { emit runRequested(); });
    } else if (shown.plan && !shown.plan->problem.empty()) {
        offerCode(chartText(shown.plan->problem), currentAction());
    } else if (run->failure && !document.isRunning()) {
        offerCode(tr("The run failed after this. %1").arg(chartText(run->failure->diagnostic.headline())),
                  document.currentSpan(*run, run->failure->diagnostic.span));
    } else {
        remark->hide();
    }
}

trace::ChartComments ChartPage::currentComments() const {
    std::vector<Span> spans = actionSpans(subjects);
    std::ranges::sort(spans);
    spans.erase(std::ranges::unique(spans).begin(), spans.end());
    std::vector<Span> actions;
    for (const Span span : spans) {
        if (const std::optional<Span> now = document.currentSpan(*run, span)) {
            actions.push_back(*now);
        }
    }
    return {document.text(), document.language(), actions};
}

std::optional<Span> ChartPage::currentAction() const {
    const ChartSubject &subject = subjects[subjectBox->currentIndex()];
    return subject.result ? document.currentSpan(*run, subject.span) : std::nullopt;
}

void ChartPage::save(const std::optional<trace::ChartSettings> &settings) {
    const std::optional<Span> action = subjects.empty() ? std::nullopt : currentAction();
    if (!action) {
        return;
    }
    const trace::ChartComments comments = currentComments();
    picked = subjectBox->currentIndex();
    if (const std::optional<TextEdit> edit = settings ? comments.edit(*action, *settings) : std::nullopt) {
        document.apply(tr("Change chart"), {*edit});
    } else if (const std::optional<Span> comment = comments.spanOf(*action); comment && !settings) {
        document.apply(tr("Reset chart"), {comments.removalAt(*comment)});
    }
}

} // namespace stagelight
