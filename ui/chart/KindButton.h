#pragma once

#include "engine/trace/ChartSettings.h"

#include <QAbstractButton>

namespace stagelight {

/// One kind of chart to choose, as a small picture of it over its name.
class KindButton : public QAbstractButton {
    Q_OBJECT

public:
    explicit KindButton(trace::ChartKind kind, QWidget *parent = nullptr);

    QSize sizeHint() const override { return {48, 52}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    trace::ChartKind kind;
};

} // namespace stagelight
