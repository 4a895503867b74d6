#pragma once

#include "ui/document/DocumentEdit.h"

namespace stagelight {

class MethodList;
class OfferBar;

/// The help that CodeEditor gives with typing: it completes and explains names, and offers to tidy what is
/// pasted.
class AssistedEdit : public DocumentEdit {
    Q_OBJECT

public:
    AssistedEdit(Document &document, QWidget *parent);

    /// What the Spark method at a point of the viewport does; empty if there is none.
    QString hintAt(QPoint point) const;

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void insertFromMimeData(const QMimeData *source) override;

private:
    void closeMethods();
    void offerTidying(Span pasted);
    void placeOffer();

    MethodList *methods;
    OfferBar *bar;
    bool isHandlingKey = false;
};

} // namespace stagelight
