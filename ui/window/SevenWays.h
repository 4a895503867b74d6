#pragma once

#include <QPushButton>

namespace stagelight {

/// The sample programs that count the same words in seven ways, and their tile in the gallery.
class SevenWays : public QPushButton {
    Q_OBJECT

public:
    explicit SevenWays(QWidget *parent = nullptr);

    static QString title();
    /// In order.
    static QStringList paths();

    QSize sizeHint() const override { return {600, 68}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QStringList names;
};

} // namespace stagelight
