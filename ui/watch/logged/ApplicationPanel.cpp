#include "ui/watch/logged/ApplicationPanel.h"

#include "engine/trace/LogNarration.h"
#include "engine/trace/Quantities.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/ScrollBars.h"
#include "ui/watch/Playback.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/panels/Paragraphs.h"

#include <QPlainTextEdit>
#include <QScrollBar>
#include <QVBoxLayout>

namespace stagelight {
namespace {

constexpr qsizetype mostListed = 100;

QStringList executorLines(const trace::Trace &trace) {
    std::vector<std::int64_t> tasks(trace.executors.size());
    for (const trace::Task &task : trace.tasks) {
        if (task.executor >= 0) {
            ++tasks[task.executor];
        }
    }
    QStringList lines;
    for (std::size_t id = 0; id < tasks.size(); ++id) {
        const trace::Executor &executor = trace.executors[id];
        lines << words("{0} on {1}: {2}, {3}", trace::executorName(executor), executor.host,
                       trace::plural(executor.cores, "{0} core", "{0} cores"), trace::taskCount(tasks[id]));
        if (executor.removed) {
            lines.back() += words(". Removed: {0}", executor.whyRemoved);
        }
    }
    return lines;
}

QStringList failureLines(const trace::Trace &trace) {
    QStringList lines;
    for (const trace::Task &task : trace.tasks) {
        if (task.state == trace::Task::State::Failed) {
            lines << (lines.size() >= mostListed
                          ? QString()
                          : words("Stage {0}, P{1}, attempt {2}: {3}", trace.stages[task.stage].sparkId,
                                  task.partition, task.attempt + 1, task.error));
        }
    }
    return lines;
}

} // namespace

ApplicationPanel::ApplicationPanel(Playback &playback, QWidget *parent)
    : Card(tr("Application"), parent), playback(playback), text(new QPlainTextEdit) {
    text->setAccessibleName(tr("Application, executors and failed tasks"));
    text->setReadOnly(true);
    keepRoomForScrollBar(*text);
    text->setUndoRedoEnabled(false);
    text->setMinimumHeight(60);
    text->document()->setDocumentMargin(0);
    setRole(text, "bare");
    body()->setContentsMargins(15, 0, 6, 10);
    body()->addWidget(text);
    connect(&playback, &Playback::recordingChanged, this, &ApplicationPanel::describe);
    connect(&Appearance::instance(), &Appearance::changed, this, &ApplicationPanel::describe);
}

void ApplicationPanel::describe() {
    const trace::Trace &trace = *playback.recording()->trace;
    const Theme &theme = currentTheme();
    const trace::LogOrigin log = trace.log.value_or(trace::LogOrigin());
    const int scrolled = text->verticalScrollBar()->value();
    text->clear();
    QTextCursor cursor(text->document());
    const auto addList = [&](const QString &heading, const QStringList &lines, const QColor &colour) {
        if (!lines.isEmpty()) {
            addParagraph(cursor, cursor.atStart() ? heading : u'\n' + heading, uiFont(13, QFont::DemiBold),
                         theme.text);
            addParagraph(cursor, lines.first(std::min(lines.size(), mostListed)).join(u'\n'), uiFont(12),
                         colour);
        }
        if (lines.size() > mostListed) {
            addParagraph(cursor, words("… and {0} more", lines.size() - mostListed), uiFont(12), theme.muted);
        }
    };
    QStringList about{QString::fromStdString(log.id), QString::fromStdString(log.master),
                      trace.duration > 0 ? words(trace::timeSpan(trace.duration)) : QString()};
    about.removeAll(QString());
    addList(QString::fromStdString(log.name),
            {about.join(" · "), tr("The log does not hold the program's text.")}, theme.muted);
    addList(tr("Executors"), executorLines(trace), theme.text);
    addList(tr("Failed tasks"), failureLines(trace), theme.error);
    text->verticalScrollBar()->setValue(scrolled);
    setNote(words(trace::runnerName(log)));
}

} // namespace stagelight
