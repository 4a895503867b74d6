#pragma once

#include "ui/theme/KeyColours.h"
#include "ui/window/Samples.h"

#include <QAbstractButton>

#include <memory>

namespace stagelight {

class RunProcess;

/// A sample in the gallery. Its picture is the sample's own records, from a preview made when it is first
/// seen.
class SampleCard : public QAbstractButton {
    Q_OBJECT

public:
    explicit SampleCard(Sample sample, QWidget *parent = nullptr);
    ~SampleCard() override;

    QSize sizeHint() const override { return {340, 304}; }
    QSize minimumSizeHint() const override { return {260, 304}; }

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void startPreview();
    void paintRecords(QPainter &painter, const QRectF &area) const;

    Sample sample;
    std::unique_ptr<RunProcess> preview;
    KeyColours colours;
};

} // namespace stagelight
