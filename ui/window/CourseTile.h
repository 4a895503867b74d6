#pragma once

#include "ui/window/Samples.h"

#include <QPushButton>

namespace stagelight {

/// A lesson or an exercise in the gallery: its number, or a tick once it is completed, and its title.
class CourseTile : public QPushButton {
    Q_OBJECT

public:
    CourseTile(const Sample &sample, int number, QWidget *parent = nullptr);

    QSize sizeHint() const override { return {210, 54}; }
    QSize minimumSizeHint() const override { return {150, 54}; }

protected:
    void showEvent(QShowEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    Sample sample;
    int number;
    bool isDone = false;
};

} // namespace stagelight
