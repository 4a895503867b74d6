#pragma once

#include "engine/syntax/TextEdit.h"
#include "ui/document/TextMap.h"

#include <QTextEdit>

namespace stagelight {

class Document;

/// The typing half of CodeEditor. What is typed goes to the Document as bytes, and the Document's changes
/// come back, so any number of editors agree and share one history with the blocks.
class DocumentEdit : public QTextEdit {
    Q_OBJECT

public:
    DocumentEdit(Document &document, QWidget *parent);

signals:
    /// The text has changed, from whatever side, and may now be formatted.
    void synchronised();

protected:
    /// Qt takes quadratic time to colour a line or to wrap it at words, so one longer than this gets neither.
    static constexpr int longestStyledLine = 4000;

    Document &program() const { return edited; }
    QTextCursor cursorOver(Span span) const;
    int positionAt(std::uint32_t offset) const { return map.positionAt(offset); }
    std::uint32_t offsetAt(int position) const { return map.offsetAt(position); }
    /// This editor is the cause of the signal that is being handled.
    bool isSending() const { return sending; }

    void focusInEvent(QFocusEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void insertFromMimeData(const QMimeData *source) override;

private:
    QString shownText() const;
    void sendEdit(int position);
    void sendCursor();
    void receiveEdits(const std::vector<TextEdit> &edits);
    void synchronise();
    void chooseWrapping(QStringView text);
    bool handleIndentKey(const QKeyEvent &event);
    void shiftLines(bool inwards);

    Document &edited;
    TextMap map;
    bool sending = false;
    bool receiving = false;
};

} // namespace stagelight
