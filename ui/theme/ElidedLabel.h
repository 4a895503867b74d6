#pragma once

#include <QLabel>

namespace stagelight {

/// One line of plain text that gives way when space is short: it is cut with … and shown whole in a tooltip.
class ElidedLabel : public QLabel {
    Q_OBJECT

public:
    /// See Appearance for the roles.
    explicit ElidedLabel(const QString &text = {}, const char *role = "", QWidget *parent = nullptr);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
};

} // namespace stagelight
