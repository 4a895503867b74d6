#include "ui/document/CodeEditor.h"

#include "ui/document/Document.h"
#include "ui/document/Highlighting.h"
#include "ui/document/Indentation.h"
#include "ui/document/Languages.h"
#include "ui/document/ProblemNote.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/ScrollBars.h"

#include <QAbstractTextDocumentLayout>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>
#include <QToolTip>

#include <map>
#include <span>

namespace stagelight {
namespace {

constexpr qreal codeRowHeight = 20;
constexpr qreal codeRowBaseline = 14.5;
constexpr qreal annotationPadding = 6;
constexpr int problemNoteGap = 4;

QFont marginFont() {
    return codeFont(11);
}

/// Never the -1 that a new block starts with.
int digestOf(std::span<const ColouredSpan> colours, Span line, int characters) {
    constexpr std::uint64_t prime = 1'000'003;
    std::uint64_t digest = line.size() * prime + characters;
    for (const ColouredSpan &each : colours) {
        digest = digest * prime + (std::max(each.span.begin, line.begin) - line.begin);
        digest = digest * prime + (std::min(each.span.end, line.end) - line.begin);
        digest = digest * prime + each.colour.rgb();
    }
    return static_cast<int>(digest % std::numeric_limits<int>::max());
}

} // namespace

CodeEditor::CodeEditor(Document &document, QWidget *parent)
    : AssistedEdit(document, parent), problemNote(new ProblemNote(viewport())),
      typingPause(new QTimer(this)) {
    setAccessibleName(tr("Program"));
    setFrameShape(QFrame::NoFrame);
    setFont(codeFont(12));
    setTabStopDistance(traitsOf(document.language()).indentWidth *
                       QFontMetricsF(font()).horizontalAdvance(u' '));
    keepRoomForScrollBar(*this);
    this->document()->setUseDesignMetrics(true);

    typingPause->setSingleShot(true);
    typingPause->setInterval(700);
    connect(typingPause, &QTimer::timeout, this, &CodeEditor::showProblem);
    connect(this, &DocumentEdit::synchronised, this, &CodeEditor::restyle);
    connect(&Appearance::instance(), &Appearance::changed, this, &CodeEditor::restyle);
    connect(&Appearance::instance(), &Appearance::changed, this, &CodeEditor::showProblem);
    connect(&document, &Document::problemChanged, this, &CodeEditor::problemChanged);
    connect(&document, &Document::selectionChanged, this, [this] { setLitSpan(program().selection()); });
    lit = document.selection();
    restyle();
    arrange();
    showProblem();
}

void CodeEditor::setLitSpan(std::optional<Span> span) {
    if (std::exchange(lit, span) != span) {
        viewport()->update();
        if (lit && !isSending() && !isBeingTypedIn()) {
            reveal(linesBox(*lit));
        }
    }
}

void CodeEditor::startEditing() {
    const std::optional<Problem> problem = program().problem();
    if (const std::optional<Span> place = problem ? problem->diagnostic.span : program().selection()) {
        setTextCursor(cursorOver({place->begin, place->begin}));
    }
    setFocus();
    revealMarks();
}

void CodeEditor::setAnnotations(std::vector<Annotation> annotations) {
    if (annotations != notes) {
        notes = std::move(annotations);
        arrange();
    }
}

void CodeEditor::restyle() {
    restylesWhenShown = !isVisible();
    if (restylesWhenShown) {
        return;
    }
    const std::vector<ColouredSpan> colours =
        highlight(program().text(), program().language(), currentTheme());
    auto first = colours.begin();
    QTextCursor editing(document());
    editing.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        const int start = block.position();
        const int end = start + block.length();
        const Span line{offsetAt(start), offsetAt(end)};
        first =
            std::find_if(first, colours.end(), [&](const auto &each) { return each.span.end > line.begin; });
        const std::span within(first, std::find_if(first, colours.end(), [&](const auto &each) {
                                   return each.span.begin >= line.end;
                               }));
        // Making formats is slow, so each line remembers a digest of what it has.
        const int digest = digestOf(within, line, end - start);
        if (digest == block.userState()) {
            continue;
        }
        QList<QTextLayout::FormatRange> formats;
        for (const ColouredSpan &each : within.first(end - start > longestStyledLine ? 0 : within.size())) {
            QTextLayout::FormatRange &range = formats.emplace_back();
            range.start = std::max(start, positionAt(each.span.begin)) - start;
            range.length = std::min(end, positionAt(each.span.end)) - start - range.start;
            range.format.setForeground(each.colour);
        }
        block.layout()->setFormats(formats);
        block.setUserState(digest);
    }
    editing.endEditBlock();
    arrange();
}

void CodeEditor::problemChanged() {
    // Half-typed code is nearly always wrong, so nothing is said of it until the typing pauses.
    if (isSending()) {
        typingPause->start();
        QMetaObject::invokeMethod(this, &CodeEditor::showProblem, Qt::QueuedConnection);
    } else {
        showProblem();
    }
}

void CodeEditor::showProblem() {
    const std::optional<Problem> problem = typingPause->isActive() ? std::nullopt : program().problem();
    const std::optional<Span> before =
        std::exchange(wrong, problem ? std::optional(problem->diagnostic.span) : std::nullopt);
    QList<ExtraSelection> underlines;
    if (problem) {
        problemNote->setProblem(*problem);
        ExtraSelection &underline = underlines.emplace_back();
        underline.cursor = cursorOver(*wrong);
        underline.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        underline.format.setUnderlineColor(currentTheme().error);
    }
    setExtraSelections(underlines);
    problemNote->setVisible(problem.has_value());
    if (wrong || before) {
        arrange();
    }
    if (wrong && wrong != before && (!isBeingTypedIn() || blockAt(wrong->begin) == textCursor().block())) {
        revealMarks();
    }
}

QTextBlock CodeEditor::blockAt(std::uint32_t offset) const {
    return cursorOver({offset, offset}).block();
}

int CodeEditor::gutterWidth() const {
    const QString widest(std::max<qsizetype>(2, QString::number(document()->blockCount()).size()), u'0');
    return static_cast<int>(textWidth(widest, marginFont())) + 16;
}

/// Hangs wrapped rows under their line's indent, and opens room under the lines that have something to show.
void CodeEditor::arrange() {
    std::map<int, qreal> roomBelow;
    for (const Annotation &note : notes) {
        const QTextBlock block = blockAt(note.span.end);
        if (annotationBox(note).top() >= rowsBox(block).bottom()) {
            roomBelow[block.blockNumber()] = codeRowHeight;
        }
    }
    if (wrong) {
        const int width = std::max(80, viewport()->width() - gutterWidth());
        problemNote->resize(width, problemNote->heightForWidth(width));
        roomBelow[blockAt(wrong->begin).blockNumber()] += problemNote->height() + 2 * problemNoteGap;
    }

    QTextCursor editing(document());
    editing.beginEditBlock();
    QTextFrameFormat frame = document()->rootFrame()->frameFormat();
    frame.setMargin(0);
    frame.setLeftMargin(gutterWidth());
    // Qt leaves out the last block's own bottom margin.
    frame.setBottomMargin(6 + roomBelow[document()->blockCount() - 1]);
    if (frame != document()->rootFrame()->frameFormat()) {
        document()->rootFrame()->setFrameFormat(frame);
    }
    const qreal space = QFontMetricsF(font()).horizontalAdvance(u' ');
    const int indentWidth = traitsOf(program().language()).indentWidth;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        constexpr qsizetype deepestHang = 16;
        const qreal hang = space * std::min(deepestHang, indentLength(block.text()) + indentWidth);
        const auto room = roomBelow.find(block.blockNumber());
        const qreal below = room == roomBelow.end() ? 0 : room->second;
        if (QTextBlockFormat format = block.blockFormat();
            format.leftMargin() != hang || format.bottomMargin() != below) {
            format.setLineHeight(codeRowHeight, QTextBlockFormat::FixedHeight);
            format.setLeftMargin(hang);
            format.setTextIndent(-hang);
            format.setBottomMargin(below);
            QTextCursor(block).setBlockFormat(format);
        }
    }
    editing.endEditBlock();
    placeProblemNote();
    viewport()->update();
}

void CodeEditor::placeProblemNote() {
    if (wrong) {
        const QTextBlock block = blockAt(wrong->begin);
        const qreal end = rowsBox(block).bottom() + block.blockFormat().bottomMargin();
        problemNote->move(gutterWidth(), qRound(end) - problemNote->height() - problemNoteGap);
    }
}

void CodeEditor::reveal(const QRectF &box) {
    // The text is laid out lazily, and the scroll bar's range trails behind.
    const int height = qCeil(document()->size().height());
    verticalScrollBar()->setMaximum(std::max(0, height - viewport()->height()));
    const qreal below = std::max<qreal>(0, box.bottom() + codeRowHeight - viewport()->height());
    const qreal distance = std::min(box.top() - codeRowHeight, below);
    verticalScrollBar()->setValue(verticalScrollBar()->value() + qRound(distance));
}

void CodeEditor::revealMarks() {
    if (wrong) {
        // Of a line too long to fit, the note is the part to see.
        const QRectF line = rowsBox(blockAt(wrong->begin));
        const QRectF note = problemNote->geometry();
        reveal(line.height() > viewport()->height() ? note : line | note);
    } else if (lit) {
        reveal(linesBox(*lit));
    }
}

QRectF CodeEditor::rowsBox(const QTextBlock &block) const {
    document()->documentLayout()->blockBoundingRect(block); // lays it out
    const QTextLayout *layout = block.layout();
    if (layout->lineCount() == 0) {
        return {};
    }
    const QTextLine first = layout->lineAt(0);
    const qreal baseline = layout->position().y() + first.y() + first.ascent() - verticalScrollBar()->value();
    return {0, qRound(baseline - codeRowBaseline) * 1.0, viewport()->width() * 1.0,
            layout->lineCount() * codeRowHeight};
}

QRectF CodeEditor::linesBox(Span span) const {
    return rowsBox(blockAt(span.begin)) | rowsBox(blockAt(span.end));
}

QRectF CodeEditor::annotationBox(const Annotation &annotation) const {
    const QTextBlock block = blockAt(annotation.span.end);
    const QRectF rows = rowsBox(block);
    const qreal width = textWidth(annotation.text, marginFont()) + 2 * annotationPadding;
    QTextCursor end(block);
    end.movePosition(QTextCursor::EndOfBlock);
    QRectF box(cursorRect(end).right() + 8, rows.bottom() - codeRowHeight + 1, width, codeRowHeight - 2);
    if (box.right() > rows.right()) {
        box.moveTopLeft({gutterWidth() * 1.0, rows.bottom() + 1});
        box.setRight(std::min(box.right(), rows.right()));
    }
    return box;
}

void CodeEditor::paintLineNumbers(QPainter &painter) const {
    const Theme &theme = currentTheme();
    for (QTextBlock block = cursorForPosition({0, 0}).block(); block.isValid(); block = block.next()) {
        const qreal top = rowsBox(block).top();
        if (top > viewport()->height()) {
            break;
        }
        const bool isWrong = wrong && block == blockAt(wrong->begin);
        paintText(painter, {0, top, gutterWidth() - 10.0, codeRowHeight + 1},
                  QString::number(block.blockNumber() + 1), marginFont(), isWrong ? theme.error : theme.faint,
                  Qt::AlignRight);
    }
}

void CodeEditor::paintEvent(QPaintEvent *event) {
    const Theme &theme = currentTheme();
    QPainter painter(viewport());
    if (lit) {
        paintBox(painter, linesBox(*lit), 5, theme.accentSoft);
    }
    paintLineNumbers(painter);
    for (const Annotation &note : notes) {
        const QRectF box = annotationBox(note);
        paintBox(painter, box, 5, theme.plainKey.fill);
        paintText(painter, box.adjusted(annotationPadding, 0, -annotationPadding, 0), note.text, marginFont(),
                  theme.muted);
    }
    painter.end();
    AssistedEdit::paintEvent(event);
}

bool CodeEditor::viewportEvent(QEvent *event) {
    if (event->type() == QEvent::ToolTip) {
        const auto *help = static_cast<QHelpEvent *>(event);
        const auto under = std::ranges::find_if(
            notes, [&](const Annotation &note) { return annotationBox(note).contains(help->pos()); });
        const QString text = under == notes.end() ? hintAt(help->pos()) : under->text;
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), this);
        return true;
    }
    return AssistedEdit::viewportEvent(event);
}

void CodeEditor::resizeEvent(QResizeEvent *event) {
    AssistedEdit::resizeEvent(event);
    arrange();
    if (wrong && !isBeingTypedIn()) {
        revealMarks();
    }
}

void CodeEditor::showEvent(QShowEvent *event) {
    AssistedEdit::showEvent(event);
    if (restylesWhenShown) {
        restyle();
    }
    revealMarks();
}

void CodeEditor::scrollContentsBy(int dx, int dy) {
    AssistedEdit::scrollContentsBy(dx, dy);
    placeProblemNote();
}

} // namespace stagelight
