#include "ui/watch/panels/ProgramPanel.h"

#include "ui/document/CodeEditor.h"
#include "ui/document/Document.h"
#include "ui/watch/Playback.h"

#include <QRegularExpression>
#include <QVBoxLayout>

namespace stagelight {

ProgramPanel::ProgramPanel(Document &document, Playback &playback, QWidget *parent)
    : Card(tr("Program"), parent), document(document), playback(playback), editor(new CodeEditor(document)) {
    editor->setReadOnly(true);
    editor->setMinimumHeight(60);
    body()->setContentsMargins(4, 0, 4, 8);
    body()->addWidget(editor);
    connect(&playback, &Playback::moved, this, &ProgramPanel::showPosition);
}

void ProgramPanel::showPosition() {
    const trace::Instant instant = playback.instant();
    const trace::Trace &trace = instant.trace();
    const std::optional<Span> span = instant.span();
    const std::optional<Span> lit = span ? document.currentSpan(trace, *span) : std::nullopt;
    if (lit != editor->litSpan()) {
        editor->setLitSpan(lit);
    }

    std::map<Span, const std::string *> values;
    for (int index = 0; index <= instant.moment().event; ++index) {
        if (const trace::DriverEvent &event = trace.driver[index];
            event.kind == trace::DriverEvent::Kind::Value) {
            values[event.span] = &event.text;
        }
    }
    std::vector<CodeEditor::Annotation> annotations;
    for (const auto &[expression, value] : values) {
        if (const std::optional<Span> current = document.currentSpan(trace, expression)) {
            annotations.push_back({*current, QString::fromStdString(*value)});
        }
    }
    // The program on show is the user's, so it says where a rerun had something else.
    for (const TextEdit &edit :
         document.text() == trace.source.text() ? std::vector<TextEdit>() : document.runEdits()) {
        if (const std::optional<Span> current = document.currentSpan(*document.originalTrace(), edit.span)) {
            const QString code =
                QString::fromStdString(edit.replacement).remove(QRegularExpression("^, ")).trimmed();
            annotations.push_back({*current, tr("what if: %1").arg(code)});
        }
    }
    if (annotations != editor->annotations()) {
        editor->setAnnotations(std::move(annotations));
    }
}

} // namespace stagelight
