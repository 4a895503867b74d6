#pragma once

#include "engine/syntax/TextEdit.h"

#include <QTextEdit>

#include <memory>
#include <optional>

namespace stagelight {

class Document;
class ProblemNote;
class PythonHighlighter;
class TextMap;

/// Shows a Document's text and edits it. Typing goes to the Document, so any number of editors agree and
/// share one history with the blocks. Long lines wrap. It marks the Document's problem, and moving the
/// cursor sets the Document's selection. `setReadOnly` makes it a viewer.
class CodeEditor : public QTextEdit {
    Q_OBJECT

public:
    /// A few words after the line where `span` ends.
    struct Annotation {
        Span span;
        QString text;
        bool operator==(const Annotation &) const = default;
    };

    explicit CodeEditor(Document &document, QWidget *parent = nullptr);
    ~CodeEditor() override;

    /// Lights the lines of a span and scrolls to them. The Document's selection is lit whenever it changes.
    void setLitSpan(std::optional<Span> span);
    std::optional<Span> litSpan() const { return lit; }
    void setAnnotations(std::vector<Annotation> annotations);
    const std::vector<Annotation> &annotations() const { return notes; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    bool canInsertFromMimeData(const QMimeData *source) const override;
    void insertFromMimeData(const QMimeData *source) override;

private:
    void sendEdit(int position, int removed, int added);
    void receiveEdits(const std::vector<TextEdit> &edits);
    void sendCursor();
    void showProblem();
    void arrange();
    void reveal(Span span);
    QTextCursor cursorAt(std::uint32_t offset) const;
    QRectF linesBox(Span span) const;
    QRectF annotationBox(const Annotation &annotation) const;
    void paintBands(QPainter &painter, const QWidget &surface) const;
    void paintGutter();

    Document &program;
    std::unique_ptr<TextMap> map;
    QWidget *gutter;
    ProblemNote *problemNote;
    PythonHighlighter *highlighter;
    std::optional<Span> lit;
    std::optional<Span> wrong;
    std::vector<Annotation> notes;
    bool sending = false;   ///< This editor is changing the Document.
    bool receiving = false; ///< The Document is changing this editor.
};

} // namespace stagelight
