#include "ui/chart/FigureFile.h"

#include "engine/trace/FigureTable.h"
#include "ui/chart/drawing/FigurePainting.h"
#include "ui/graph/PictureFile.h"
#include "ui/theme/Theme.h"

namespace stagelight {

Picture figurePicture(trace::Figure figure) {
    const QSizeF size = figureSize(figure);
    return {size, [size, figure = std::move(figure)](QPainter &painter) {
                paintFigure(painter, size, figure, lightTheme());
            }};
}

std::string figureFile(const trace::Figure &figure, std::string_view format, double dotsPerInch) {
    const HeadlessApplication application;
    const QString title = QString::fromStdString(trace::titleOf(figure));
    return pictureBytes(figurePicture(figure), title, QString::fromUtf8(format),
                        std::max(0.1, dotsPerInch / 96))
        .toStdString();
}

} // namespace stagelight
