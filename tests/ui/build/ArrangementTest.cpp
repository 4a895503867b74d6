#include "tests/ui/build/BuildFixture.h"
#include "ui/graph/LayoutClient.h"

#include <QPainter>

namespace stagelight {
namespace {

const std::string tangledProgram = R"(def main():
    a = sc.parallelize(["a"]).map(len)
    b = sc.parallelize(range(3))
    limit = 3
    for _ in range(limit):
        if limit:
            a = a.union(b).distinct()
    print(a.count(), a.first(), b.count(), b.take(1), a.sortBy(len).collect())
    for n in b.collect():
        print(n)
)";

} // namespace

TEST(Arrangement, NothingOverlapsAndFramesHoldTheirOwnBlocks) {
    const pipeline::Pipeline blocks = pipeline::readPipeline(tangledProgram).pipeline.value();
    const Arranger arranger(blocks);
    const GraphLayout layout = layOutNow(arranger.request());
    const Arrangement arrangement = arranger.arrange(&layout);

    for (int i = 0; i < std::ssize(blocks.blocks); ++i) {
        const QRectF &box = arrangement.blocks[i];
        EXPECT_TRUE(QRectF({}, arrangement.size).contains(box));
        EXPECT_EQ(std::ranges::count_if(arrangement.blocks,
                                        [&](const QRectF &other) { return other.intersects(box); }),
                  1);
        for (const Arrangement::Arrow &arrow : arrangement.arrows) {
            for (const QPainterPath &path : {arrangement.trunk(arrow.from), arrangement.arrival(arrow)}) {
                for (int percent = 0; percent <= 100 && !path.isEmpty(); ++percent) {
                    ASSERT_FALSE(box.adjusted(1, 1, -1, -1).contains(path.pointAtPercent(percent / 100.0)))
                        << arrow.from << " to " << arrow.to << " crosses " << i;
                }
            }
        }
        int depth = 0;
        for (int frame = blocks.blocks[i].frame; frame >= 0; frame = blocks.frames[frame].parent) {
            ++depth;
        }
        EXPECT_EQ(depth, std::ranges::count_if(arrangement.frames, [&](const Arrangement::Band &band) {
                      return band.top < box.top() && box.bottom() < band.bottom;
                  }));
    }
}

TEST(Arrangement, ANewBlockIsScrolledIntoView) {
    BuildFixture build("numbers = sc.parallelize(range(3))\n");
    for (int i = 0; i < 12; ++i) {
        build.user.type("glom\n");
    }
    const PipelineCanvas &canvas = build.page.canvas();
    ASSERT_TRUE(becomesTrue([&] { return canvas.isSettled(); }));
    EXPECT_EQ(build.page.model().selected(), 12);
    EXPECT_TRUE(canvas.viewport()->rect().contains(canvas.blockRect(12)));
}

TEST(BlocksPicture, ShowsEachKindOfBlockInItsColour) {
    EXPECT_TRUE(BuildFixture().page.picture().size.isEmpty());

    const Picture picture = BuildFixture(tangledProgram).page.picture();
    QImage image(picture.size.toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    picture.paint(painter);
    const auto *pixels = reinterpret_cast<const QRgb *>(image.constBits());
    const Theme &theme = lightTheme();
    for (const QColor &colour : {theme.source, theme.narrow, theme.wide, theme.action}) {
        EXPECT_GT(std::count(pixels, pixels + image.width() * image.height(), colour.rgb()), 200);
    }
}

} // namespace stagelight
