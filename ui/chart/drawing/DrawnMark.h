#pragma once

#include <QPainterPath>
#include <QRectF>

#include <functional>
#include <optional>
#include <vector>

namespace stagelight {

/// What there is to say of one bar, point or slice.
struct DrawnMark {
    QPainterPath outline;
    QString heading;
    std::vector<std::pair<QString, QString>> facts; ///< Each a name, which may be empty, and a value.
};

/// The marks that were painted on one pair of axes, for pointing at. It refers to the figure.
struct DrawnMarks {
    QRectF area;
    std::size_t count = 0;
    std::function<std::optional<std::size_t>(QPointF)> indexAt;
    std::function<DrawnMark(std::size_t)> describe;
};

} // namespace stagelight
