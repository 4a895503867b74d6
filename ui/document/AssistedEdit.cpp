#include "ui/document/AssistedEdit.h"

#include "engine/syntax/PastedText.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Document.h"
#include "ui/document/MethodList.h"
#include "ui/theme/OfferBar.h"

#include <QKeyEvent>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace stagelight {
namespace {

constexpr QKeyCombination tidyingKeys = Qt::CTRL | Qt::Key_Return;

} // namespace

AssistedEdit::AssistedEdit(Document &document, QWidget *parent)
    : DocumentEdit(document, parent), methods(new MethodList(*this)), bar(new OfferBar(this)) {
    // Both speak of the text as it was when they appeared.
    connect(&document, &Document::textChanged, bar, &QWidget::hide);
    connect(&document, &Document::textChanged, this, &AssistedEdit::closeMethods);
    connect(this, &QTextEdit::cursorPositionChanged, this, &AssistedEdit::closeMethods);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &AssistedEdit::closeMethods);
    connect(bar, &OfferBar::visibilityChanged, this, &AssistedEdit::placeOffer, Qt::QueuedConnection);
}

void AssistedEdit::keyPressEvent(QKeyEvent *event) {
    if (methods->handleKey(*event)) {
        return;
    }
    if (!bar->isHidden() && event->keyCombination() == tidyingKeys) {
        bar->accept();
        return;
    }
    if (event->key() == Qt::Key_Escape) {
        bar->hide();
    }
    // On macOS, the key that is labelled Control is Qt's Meta.
    const bool asks = event->key() == Qt::Key_Space &&
                      event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::MetaModifier);
    const bool suggests = asks || QStringList{".", "\"", "'"}.contains(event->text()) || !methods->isHidden();
    if (!asks) {
        const QScopedValueRollback guard(isHandlingKey, true);
        DocumentEdit::keyPressEvent(event);
    }
    if (suggests && !isReadOnly() && !textCursor().hasSelection()) {
        methods->suggest(program().source().text({0, offsetAt(textCursor().position())}),
                         program().language(), program().previewTrace());
    } else {
        methods->hide();
    }
}

QString AssistedEdit::hintAt(QPoint point) const {
    QTextCursor word = cursorForPosition(point);
    const QRect place = cursorRect(word);
    word.select(QTextCursor::WordUnderCursor);
    const bool isOnWord =
        word.hasSelection() && place.adjusted(-place.height(), 0, place.height(), 0).contains(point);
    return isOnWord
               ? methodHint(program().source().text({0, offsetAt(word.selectionEnd())}), program().language())
               : QString();
}

void AssistedEdit::closeMethods() {
    // A key updates the list instead, so that it does not flicker.
    if (!isHandlingKey) {
        methods->hide();
    }
}

void AssistedEdit::focusOutEvent(QFocusEvent *event) {
    methods->hide();
    DocumentEdit::focusOutEvent(event);
}

void AssistedEdit::resizeEvent(QResizeEvent *event) {
    DocumentEdit::resizeEvent(event);
    placeOffer();
}

void AssistedEdit::insertFromMimeData(const QMimeData *source) {
    const std::uint32_t start = offsetAt(textCursor().selectionStart());
    const qint64 kept = std::ssize(program().text()) - (offsetAt(textCursor().selectionEnd()) - start);
    if (kept + source->text().toUtf8().size() > largestProgramMegabytes << 20) {
        bar->tell(tr("Nothing was pasted: a program may be at most %1 MB. Put data in a file, and drop that "
                     "on the pipeline.")
                      .arg(largestProgramMegabytes));
        placeOffer();
        return;
    }
    DocumentEdit::insertFromMimeData(source);
    offerTidying({start, offsetAt(textCursor().position())});
}

void AssistedEdit::offerTidying(Span pasted) {
    const std::string_view text = program().source().text(pasted);
    const std::optional<std::string> tidy = tidyPasted(text, program().language());
    if (!tidy) {
        return;
    }
    const bool onlyIndents =
        QByteArrayView(text).toByteArray().simplified() == QByteArray::fromStdString(*tidy).simplified();
    // Indented lines that suit the place where they land are as they should be.
    if (onlyIndents && program().parses()) {
        return;
    }
    const QString keys = QKeySequence(tidyingKeys).toString(QKeySequence::NativeText);
    const QString question =
        onlyIndents ? tr("Remove the stray indents? (%1)") : tr("Remove the shell's prompts? (%1)");
    bar->offer(question.arg(keys), tr("Tidy"),
               [this, edit = TextEdit{pasted, *tidy}] { program().apply(tr("Tidy pasted text"), {edit}); });
    placeOffer();
    ensureCursorVisible();
}

/// Under the text rather than over it, where it would hide what was pasted.
void AssistedEdit::placeOffer() {
    constexpr int gap = 4;
    const int offerWidth = width() - 2 * gap;
    const int offerHeight = bar->heightForWidth(offerWidth);
    bar->setGeometry(gap, height() - offerHeight, offerWidth, offerHeight);
    const QMargins margins(0, 0, 0, bar->isHidden() ? 0 : offerHeight + gap);
    if (margins != viewportMargins()) {
        setViewportMargins(margins);
    }
}

} // namespace stagelight
