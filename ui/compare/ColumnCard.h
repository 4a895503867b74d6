#pragma once

#include "ui/compare/ColumnPainting.h"

#include <QWidget>

class QToolButton;

namespace stagelight {

/// One program's column on the Compare page. Enter or a double click opens it in Watch; Delete removes it.
class ColumnCard : public QWidget {
    Q_OBJECT

public:
    /// The page owns the sheet and the look, and calls `refresh` when either has changed.
    ColumnCard(const CompareSheet &sheet, const ColumnLook &look, int index, QWidget *parent = nullptr);

    void refresh();

signals:
    void watchRequested();
    void removalRequested();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    QString tipAt(QPointF point) const;
    void requestWatch();

    const CompareSheet &sheet;
    const ColumnLook &look;
    const int index;
    QToolButton *watch;
    QToolButton *removal;
};

} // namespace stagelight
