#include "ui/graph/Canvas.h"

#include "tests/ui/Scratch.h"
#include "ui/graph/Arrow.h"

#include <QPainter>
#include <QScrollBar>

namespace stagelight {
namespace {

struct BlankCanvas : Canvas {
    explicit BlankCanvas(QSizeF size) {
        resize(400, 300);
        show();
        setContentSize(size);
        QCoreApplication::processEvents();
    }
    void paintContent(QPainter & /*painter*/, const QRectF & /*visible*/) override {}
};

TEST(Canvas, CentresSmallContent) {
    const BlankCanvas canvas({200, 100});
    EXPECT_EQ(canvas.toViewport({0, 0}), QPointF(100, 100));
}

TEST(Canvas, FitsUntilTheUserZooms) {
    BlankCanvas canvas({500, 100});
    canvas.setFitting(Qt::Horizontal | Qt::Vertical);
    EXPECT_DOUBLE_EQ(canvas.zoom(), 0.8);
    EXPECT_EQ(canvas.horizontalScrollBar()->maximum(), 0);

    QTest::keyClick(&canvas, Qt::Key_Plus);
    const qreal chosen = canvas.zoom();
    EXPECT_GT(chosen, 0.8);
    canvas.setContentSize({5000, 100});
    EXPECT_EQ(canvas.zoom(), chosen);

    QTest::keyClick(&canvas, Qt::Key_0);
    EXPECT_DOUBLE_EQ(canvas.zoom(), 0.6);
}

TEST(Canvas, DraggingCarriesTheContent) {
    const BlankCanvas canvas({2000, 2000});
    QWindow *window = canvas.windowHandle();
    QTest::mousePress(window, Qt::LeftButton, {}, {200, 200});
    QTest::mouseMove(window, {150, 120});
    QTest::mouseRelease(window, Qt::LeftButton, {}, {150, 120});
    EXPECT_EQ(canvas.toContent({150, 120}), QPointF(200, 200));
}

TEST(Canvas, RevealsAnArea) {
    BlankCanvas canvas({2000, 2000});
    const QRectF area(1500, 900, 100, 50);
    canvas.reveal(area);
    EXPECT_TRUE(
        QRectF(canvas.viewport()->rect()).contains(QRectF(canvas.toViewport(area.topLeft()), area.size())));
}

TEST(Arrow, EndsInAHeadAtTheLastPoint) {
    QImage image(100, 40, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    paintArrow(painter, curveBetween({10, 20}, {90, 20}, Qt::Horizontal), Qt::black, wideArrowWidth);
    EXPECT_EQ(image.pixelColor(40, 20), Qt::black);
    EXPECT_EQ(image.pixelColor(40, 22), Qt::white);
    EXPECT_EQ(image.pixelColor(82, 22), Qt::black);
    EXPECT_EQ(image.pixelColor(91, 20), Qt::white);
}

} // namespace
} // namespace stagelight
