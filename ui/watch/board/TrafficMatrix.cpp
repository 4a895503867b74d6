#include "ui/watch/board/TrafficMatrix.h"

#include "ui/theme/Painting.h"
#include "ui/watch/board/Ribbons.h"
#include "ui/watch/drawing/Words.h"

#include <QImage>
#include <QPainter>

#include <cmath>

namespace stagelight {
namespace {

class TrafficMatrix final : public Drawing {
public:
    TrafficMatrix(BoardPlan shown, const trace::Instant &instant, const Room &room)
        : plan(std::move(shown)), now(instant), extent(room.size.expandedTo({360, 200})),
          rows(static_cast<int>(plan.sides[0].tasks.size())),
          columns(static_cast<int>(plan.sides[1].tasks.size())),
          grid(76, 92, extent.width() - 84, std::min(extent.height() - 130, rows * 56.0)), received(columns) {
        for (int row = 0; row < rows; ++row) {
            for (const trace::Traffic &traffic : sentBy(row)) {
                busiest = std::max(busiest, traffic.records);
                received[columnOf(traffic)] += traffic.records;
                total += traffic.records;
            }
        }
        if (room.fit == Room::Fit::Content) {
            extent.setHeight(grid.bottom() + 38);
        }
    }

    QSizeF size() const override { return extent; }

    void paint(const DrawingFrame &frame) const override {
        const QFont font = uiFont(13, QFont::DemiBold);
        paintText(frame.painter, {0, 0, extent.width(), 26},
                  words("{0} from {1} (rows) to {2} (columns)", trace::recordCount(total),
                        trace::plural(rows, "{0} map partition", "{0} map partitions"),
                        trace::plural(columns, "{0} reduce partition", "{0} reduce partitions")),
                  font, frame.theme.muted);
        if (total > 0) {
            paintText(frame.painter, {0, 0, grid.right(), 26},
                      words("strongest cell: {0}", trace::recordCount(busiest)), uiFont(12),
                      frame.theme.muted, Qt::AlignRight);
        }
        paintText(frame.painter, {grid.left(), grid.bottom() + 20, grid.width(), 18}, plan.sides[1].foldNote,
                  uiFont(11), frame.theme.muted, Qt::AlignHCenter);
        paintTotals(frame);
        paintCells(frame);
        paintPartitionNames(frame);
    }

private:
    int columnOf(const trace::Traffic &traffic) const { return plan.sides[1].laneOf(traffic.partition); }
    qreal cellWidth() const { return grid.width() / columns; }
    qreal cellHeight() const { return grid.height() / rows; }

    /// Nothing until the map task has taken its last step.
    const std::vector<trace::Traffic> &sentBy(int row) const {
        static const std::vector<trace::Traffic> nothing;
        const int task = plan.sides[0].tasks[row];
        const bool hasWritten =
            task >= 0 && now.stepProgress(task, plan.sides[0].columns.back().steps.front()) >= 1;
        return hasWritten ? now.trace().tasks[task].sent : nothing;
    }

    void paintTotals(const DrawingFrame &frame) const {
        const QRectF chart(grid.left(), 32, grid.width(), 52);
        paintText(frame.painter, {0, chart.bottom() - 18, grid.left() - 8, 18}, words("received"), uiFont(11),
                  frame.theme.muted, Qt::AlignRight);
        const qreal most = std::max<qreal>(1, *std::ranges::max_element(received));
        const qreal inset = cellWidth() > 4 ? std::min(3.0, cellWidth() / 8) : 0;
        for (int column = 0; column < columns; ++column) {
            const QRectF whole(chart.left() + column * cellWidth(), chart.top(), cellWidth(), chart.height());
            const auto paintUpTo = [&](std::int64_t count, const QColor &colour) {
                if (count > 0) {
                    frame.painter.fillRect(
                        whole.adjusted(inset, chart.height() * (1 - count / most), -inset, 0), colour);
                }
            };
            paintUpTo(received[column], frame.theme.track);
            paintUpTo(recordsArrived(now, plan.shuffle, plan.sides[1].stage, plan.sides[1].tasks[column]),
                      frame.theme.wide);
            frame.mark({.box = whole,
                        .tip = words("P{0} gets {1}", plan.sides[1].partitions[column],
                                     trace::recordCount(received[column]))});
        }
    }

    QColor shadeOf(const DrawingFrame &frame, std::int64_t records) const {
        return blend(frame.theme.well, frame.theme.accent, 0.15 + 0.85 * records / busiest);
    }

    /// Cells that are too small to tell apart are one image, with at most a pixel for each.
    void paintCells(const DrawingFrame &frame) const {
        constexpr int mostBoxes = 1024;

        const bool asBoxes = static_cast<qreal>(rows) * columns <= mostBoxes;
        // Fewer pixels than the smallest view has, or scaling would drop whole rows.
        QImage image(QSize(columns, rows).boundedTo((grid.size() * 0.8).toSize()), QImage::Format_RGB32);
        image.fill(frame.theme.well);
        paintBox(frame.painter, grid, 4, frame.theme.well);
        for (int row = 0; row < rows; ++row) {
            for (const trace::Traffic &traffic : sentBy(row)) {
                if (asBoxes) {
                    paintBoxedCell(frame, row, traffic);
                } else {
                    image.setPixel(columnOf(traffic) * image.width() / columns, row * image.height() / rows,
                                   shadeOf(frame, traffic.records).rgb());
                }
            }
        }
        if (!asBoxes) {
            frame.painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
            frame.painter.drawImage(grid, image);
        }
    }

    void paintBoxedCell(const DrawingFrame &frame, int row, const trace::Traffic &traffic) const {
        const QRectF box(grid.left() + columnOf(traffic) * cellWidth(), grid.top() + row * cellHeight(),
                         cellWidth(), cellHeight());
        frame.painter.fillRect(box.adjusted(0.5, 0.5, -0.5, -0.5), shadeOf(frame, traffic.records));
        if (box.width() >= 24 && box.height() >= 14) {
            paintText(frame.painter, box, words(trace::Phrase(traffic.records)), uiFont(11),
                      2 * traffic.records > busiest ? frame.theme.onAccent : frame.theme.text,
                      Qt::AlignHCenter);
        }
        frame.mark({.box = box, .tip = describeTraffic(plan.sides[0].partitions[row], traffic)});
    }

    /// Every first, second, fifth, tenth and so on, as space allows.
    static int strideFor(qreal cell, qreal label) {
        int stride = 1;
        for (int turn = 0; stride * cell < label; ++turn) {
            stride = turn % 3 == 1 ? stride / 2 * 5 : stride * 2;
        }
        return stride;
    }

    void paintPartitionNames(const DrawingFrame &frame) const {
        const QFont font = uiFont(11, QFont::DemiBold);
        for (int row = 0; row < rows; row += strideFor(cellHeight(), 16)) {
            paintText(frame.painter, {0, grid.top() + (row + 0.5) * cellHeight() - 8, grid.left() - 8, 16},
                      partitionName(plan.sides[0].partitions[row]), font, frame.theme.muted, Qt::AlignRight);
        }
        for (int column = 0; column < columns; column += strideFor(cellWidth(), 44)) {
            paintText(
                frame.painter, {grid.left() + (column + 0.5) * cellWidth() - 24, grid.bottom() + 4, 48, 16},
                partitionName(plan.sides[1].partitions[column]), font, frame.theme.muted, Qt::AlignHCenter);
        }
    }

    BoardPlan plan;
    trace::Instant now;
    QSizeF extent;
    int rows;
    int columns;
    QRectF grid;
    std::vector<std::int64_t> received;
    std::int64_t busiest = 0;
    std::int64_t total = 0;
};

} // namespace

DrawingPtr drawTrafficMatrix(BoardPlan plan, const trace::Instant &instant, const Room &room) {
    return std::make_unique<TrafficMatrix>(std::move(plan), instant, room);
}

} // namespace stagelight
