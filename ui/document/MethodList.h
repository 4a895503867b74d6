#pragma once

#include "ui/document/Completion.h"

#include <QFrame>

#include <memory>

class QLabel;
class QListWidget;
class QTextEdit;

namespace stagelight {

/// What the method whose name ends this text takes and does; empty if it is none of Spark's.
QString methodHint(std::string_view before, SourceLanguage language);

/// Floats under an editor's cursor with the methods that could follow, and what the chosen one does. The
/// editor keeps the focus, and passes its keys on.
class MethodList : public QFrame {
    Q_OBJECT

public:
    explicit MethodList(QTextEdit &editor);

    /// Shows the methods that complete `before`, the text up to the cursor, or hides if there are none.
    void suggest(std::string_view before, SourceLanguage language,
                 std::shared_ptr<const trace::Trace> preview);
    /// Returns whether the key was for the list.
    bool handleKey(const QKeyEvent &event);

private:
    void place();
    void insertChosen();

    QTextEdit &editor;
    QListWidget *names;
    QLabel *description;
    std::shared_ptr<const trace::Trace> columnSource; ///< `shown` points into it.
    Completion shown;
    QString typed;
    bool hasBrowsed = false;
};

} // namespace stagelight
