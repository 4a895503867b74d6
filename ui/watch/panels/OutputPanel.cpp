#include "ui/watch/panels/OutputPanel.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/ScrollBars.h"
#include "ui/watch/Playback.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/panels/Paragraphs.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace stagelight {
namespace {

QPushButton *makeQuietButton(const QString &text) {
    auto *button = new QPushButton(text);
    button->setFocusPolicy(Qt::TabFocus);
    setRole(button, "quiet");
    return button;
}

void addDiagnostic(QTextCursor &cursor, const SourceFile &source, const Diagnostic &diagnostic,
                   const QColor &colour) {
    const LineColumn place = source.locate(diagnostic.span.begin);
    addParagraph(cursor,
                 words(diagnostic.span.end == 0 ? "{2}" : "Line {0}, column {1}: {2}",
                       std::to_string(place.line), std::to_string(place.column), diagnostic.headline()),
                 uiFont(12, QFont::DemiBold), colour);
}

void addFailure(QTextCursor &cursor, const trace::Trace &trace, const trace::Failure &failure) {
    const Theme &theme = currentTheme();
    addDiagnostic(cursor, trace.source, failure.diagnostic, theme.error);
    if (failure.op >= 0 && failure.partition >= 0) {
        const std::string &name = trace.operators[failure.op].name;
        addParagraph(cursor,
                     failure.record ? words("In {0}, in partition {1}, on the record {2}", name,
                                            failure.partition, *failure.record)
                                    : words("In {0}, in partition {1}", name, failure.partition),
                     uiFont(12), theme.text);
    }
    addParagraph(cursor, QString::fromStdString(failure.diagnostic.hint), uiFont(12), theme.muted);
}

} // namespace

OutputPanel::OutputPanel(Playback &playback, QWidget *parent)
    : Card(tr("Output"), parent), playback(playback), text(new QPlainTextEdit),
      skip(makeQuietButton(tr("Skip to the end"))), copy(makeQuietButton(tr("Copy"))) {
    text->setAccessibleName(tr("Output so far"));
    text->setReadOnly(true);
    keepRoomForScrollBar(*text);
    text->setUndoRedoEnabled(false);
    text->setMinimumHeight(36);
    text->document()->setDocumentMargin(0);
    setRole(text, "bare");
    addTrailingWidget(skip);
    addTrailingWidget(copy);
    body()->setContentsMargins(15, 0, 6, 10);
    body()->addWidget(text);

    findPrints();
    connect(&playback, &Playback::recordingChanged, this, &OutputPanel::findPrints);
    connect(&playback, &Playback::moved, this, &OutputPanel::showPosition);
    connect(&Appearance::instance(), &Appearance::changed, this, &OutputPanel::write);
    connect(skip, &QPushButton::clicked, this,
            [this] { this->playback.seek(this->playback.recording()->replay.end()); });
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(QString::fromStdString(this->playback.instant().output()));
    });
}

void OutputPanel::findPrints() {
    const trace::Replay &replay = playback.recording()->replay;
    printSizes = {{0, 0}};
    for (int moment = 1; moment <= replay.end().moment; ++moment) {
        if (const std::size_t size = replay.printedAt(moment).size(); size > 0) {
            printSizes[moment] = size;
        }
    }
}

void OutputPanel::showPosition() {
    const trace::Instant instant = playback.instant();
    const auto [lastPrint, size] = *std::prev(printSizes.upper_bound(instant.lastWholeMoment()));
    const Contents contents{.lastPrint = lastPrint,
                            .lastPrintSize = size,
                            .notices = instant.trace().notices.size(),
                            .failed = instant.failure() != nullptr,
                            .ended = instant.moment().kind == trace::Moment::Kind::End};
    skip->setVisible(!playback.isAtEnd());
    copy->setVisible(contents.lastPrint > 0);
    if (contents != shown || shownTrace.lock() != playback.recording()->trace) {
        shown = contents;
        shownTrace = playback.recording()->trace;
        write();
    }
}

void OutputPanel::write() {
    // Laying out more would stall a step; Copy gives it all.
    constexpr qsizetype longestOutput = 20'000;
    const trace::Instant instant = playback.instant();
    const trace::Trace &trace = instant.trace();
    const Theme &theme = currentTheme();
    text->clear();
    QTextCursor cursor(text->document());
    cursor.beginEditBlock();

    QString printed = QString::fromStdString(instant.output());
    const qsizetype newest =
        printed.size() - QString::fromStdString(instant.replay().printedAt(shown.lastPrint)).size();
    if (printed.endsWith('\n')) {
        printed.chop(1);
    }
    addParagraph(cursor, printed.left(longestOutput), codeFont(12), theme.text);
    if (printed.size() > longestOutput) {
        addParagraph(cursor,
                     words("… and {0} more. Copy gives all of it.",
                           trace::plural(printed.size() - longestOutput, "{0} character", "{0} characters")),
                     uiFont(12), theme.muted);
    }
    if (trace.log && !trace.log->ranFromHere) {
        addParagraph(cursor, tr("An event log does not hold what the program printed."), uiFont(),
                     theme.muted);
    } else if (shown.lastPrint == 0 && !shown.failed) {
        addParagraph(cursor, shown.ended ? tr("The program printed nothing.") : tr("Nothing printed yet."),
                     uiFont(), theme.muted);
    }
    for (const Diagnostic &notice : trace.notices) {
        addDiagnostic(cursor, trace.source, notice, theme.warning);
        addParagraph(cursor, QString::fromStdString(notice.hint), uiFont(12), theme.muted);
    }
    const int failureStart = cursor.atStart() ? 0 : cursor.position() + 1;
    if (const trace::Failure *failure = instant.failure()) {
        addFailure(cursor, trace, *failure);
    }
    cursor.endEditBlock();
    // Coming from the end brings the news to the top of the view, as far as the text allows.
    text->setTextCursor(cursor);
    const int news = shown.failed ? failureStart : static_cast<int>(std::min(newest, longestOutput));
    cursor.setPosition(std::min(news, cursor.position()));
    text->setTextCursor(cursor);
}

} // namespace stagelight
