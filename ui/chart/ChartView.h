#pragma once

#include "engine/trace/Figure.h"
#include "ui/chart/drawing/DrawnMark.h"

#include <QWidget>

#include <memory>

namespace stagelight {

/// A figure that fills the widget. The mark under the pointer, or the one reached with the arrow keys, says
/// its values.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget *parent = nullptr);

    void setFigure(std::shared_ptr<const trace::Figure> shown);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    void forgetDrawing();
    void draw();
    /// Marks are counted through all the axes.
    void pointAt(std::optional<std::size_t> mark);
    void paintReadout(QPainter &painter) const;

    std::shared_ptr<const trace::Figure> figure;
    QPixmap drawing; ///< Kept, since pointing repaints far more often than the figure changes.
    std::vector<DrawnMarks> marks;
    std::optional<std::size_t> pointed;
    DrawnMark readout;
};

} // namespace stagelight
