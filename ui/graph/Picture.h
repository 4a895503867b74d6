#pragma once

#include <QSizeF>

#include <functional>

class QPainter;

namespace stagelight {

/// A drawing that can go to any device: an image, an SVG file or a PDF page. The painter arrives
/// antialiased, over a white background, with the origin at the top left. An empty size means that there is
/// nothing to show.
struct Picture {
    QSizeF size;
    std::function<void(QPainter &)> paint;
};

} // namespace stagelight
