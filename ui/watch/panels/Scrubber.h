#pragma once

#include <QSlider>

namespace stagelight {

class Playback;

/// The playback's place among the moments of the replay, with a tick where each job starts.
class Scrubber : public QSlider {
    Q_OBJECT

public:
    explicit Scrubber(Playback &playback, QWidget *parent = nullptr);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    qreal xOf(qreal moment) const;

    Playback &playback;
};

} // namespace stagelight
