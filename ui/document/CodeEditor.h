#pragma once

#include "ui/document/AssistedEdit.h"

#include <optional>

class QTimer;

namespace stagelight {

class ProblemNote;

/// Shows a Document's text, numbered and coloured, and edits it. Long lines wrap. It marks the Document's
/// problem under its line, and moving the cursor sets the Document's selection. `setReadOnly` makes it a
/// viewer.
class CodeEditor : public AssistedEdit {
    Q_OBJECT

public:
    /// A few words beside the line where `span` ends, or under it where there is no room.
    struct Annotation {
        Span span;
        QString text;
        bool operator==(const Annotation &) const = default;
    };

    explicit CodeEditor(Document &document, QWidget *parent = nullptr);

    /// Lights the lines of a span and scrolls to them. The Document's selection is lit whenever it changes.
    void setLitSpan(std::optional<Span> span);
    std::optional<Span> litSpan() const { return lit; }
    /// Takes the focus, with the cursor at the Document's problem, or else at its selection.
    void startEditing();
    void setAnnotations(std::vector<Annotation> annotations);
    const std::vector<Annotation> &annotations() const { return notes; }

protected:
    bool viewportEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    /// Then nothing may scroll it away from the cursor.
    bool isBeingTypedIn() const { return hasFocus() && !isReadOnly(); }
    void restyle();
    void problemChanged();
    void showProblem();
    void arrange();
    void placeProblemNote();
    void reveal(const QRectF &box);
    void revealMarks();

    QTextBlock blockAt(std::uint32_t offset) const;
    int gutterWidth() const;
    /// In the viewport's coordinates, as are the rest.
    QRectF rowsBox(const QTextBlock &block) const;
    QRectF linesBox(Span span) const;
    QRectF annotationBox(const Annotation &annotation) const;
    void paintLineNumbers(QPainter &painter) const;

    ProblemNote *problemNote;
    QTimer *typingPause;
    std::optional<Span> lit;
    std::optional<Span> wrong;
    std::vector<Annotation> notes;
    bool restylesWhenShown = false;
};

} // namespace stagelight
