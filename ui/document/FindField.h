#pragma once

#include <QLineEdit>

class QTextEdit;

namespace stagelight {

/// Selects what is typed in it in an editor, ignoring case. Enter goes on, Shift+Enter back, and Escape to
/// the editor. It is hidden until opened.
class FindField : public QLineEdit {
    Q_OBJECT

public:
    explicit FindField(QTextEdit &editor, QWidget *parent = nullptr);

    /// Starts from the editor's selection, if that lies within a line.
    void open();

signals:
    /// After each search, and without a miss when it closes.
    void searched(bool hasMissed);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void findFrom(int position, bool backwards);

    QTextEdit &editor;
};

} // namespace stagelight
