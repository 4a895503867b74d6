#include "ui/watch/board/Ribbons.h"

#include "engine/trace/Quantities.h"
#include "engine/trace/Subjects.h"
#include "engine/trace/Totals.h"
#include "ui/graph/Arrow.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QPainter>

#include <cmath>

namespace stagelight {
namespace {

class RibbonPainter {
public:
    RibbonPainter(const DrawingFrame &frame, const BoardLayout &layout)
        : frame(frame), layout(layout), now(layout.instant()), trace(now.trace()), plan(layout.plan()),
          senders(layout.sides()[0].lanes), receivers(layout.sides()[1].lanes),
          lastColumn(static_cast<int>(plan.sides[0].columns.size()) - 1), leaving(senders.size()),
          arriving(receivers.size()) {}

    void paint() {
        addUpTraffic();
        std::vector<std::int64_t> offsets(receivers.size());
        for (int lane = 0; lane < std::ssize(senders); ++lane) {
            const BoardLayout::Cell cell = layout.cell(0, lastColumn, lane);
            if (cell.output == nullptr) {
                continue;
            }
            if (cell.produced == cell.output->count && isInSight(senders[lane])) {
                paintLane(lane, cell, offsets);
            }
            for (const trace::Traffic &traffic : trace.tasks[cell.task].sent) {
                offsets[laneOf(traffic)] += traffic.records;
            }
        }
        for (const Stroke &stroke : stressed) {
            paintStroke(stroke);
        }
    }

private:
    struct Stroke {
        qreal from;
        qreal to;
        QColor colour;
        qreal width;
    };

    int laneOf(const trace::Traffic &traffic) const { return plan.sides[1].laneOf(traffic.partition); }

    void addUpTraffic() {
        for (int lane = 0; lane < std::ssize(senders); ++lane) {
            if (const int task = plan.sides[0].tasks[lane]; task >= 0) {
                for (const trace::Traffic &traffic : trace.tasks[task].sent) {
                    leaving[lane] += traffic.records;
                    arriving[laneOf(traffic)] += traffic.records;
                    total += traffic.records;
                }
            }
        }
        const auto fit = [&](const std::vector<BoardLayout::Lane> &lanes,
                             const std::vector<std::int64_t> &counts) {
            for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
                const qreal room = lanes[lane].filledHeight() * 0.72;
                thickness = std::min(thickness, room / std::max<qreal>(1, counts[lane]));
            }
        };
        fit(senders, leaving);
        fit(receivers, arriving);
    }

    bool isInSight(const BoardLayout::Lane &lane) const {
        return total <= mostSingleRibbons ||
               std::max(std::ssize(senders), std::ssize(receivers)) <= trace::fewPartitions ||
               (lane.box.bottom() > frame.visible.top() && lane.box.top() < frame.visible.bottom());
    }

    /// The height of a lane's `index`th record, in a bundle around the lane's middle.
    qreal bundled(const BoardLayout::Lane &lane, std::int64_t count, qreal index) const {
        return lane.box.top() + lane.filledHeight() / 2 + (index - count / 2.0) * thickness;
    }

    /// From 0 for records that wait in the shuffle's files to 1 for those that have been fetched.
    qreal presence(int lane, std::int64_t index) const {
        const auto arrived = [&](const trace::Instant &instant) {
            return index <
                   recordsArrived(instant, plan.shuffle, plan.sides[1].stage, plan.sides[1].tasks[lane]);
        };
        if (!arrived(now)) {
            return 0;
        }
        return frame.earlier && !arrived(*frame.earlier) ? frame.travelled : 1;
    }

    void paintLane(int lane, const BoardLayout::Cell &cell, const std::vector<std::int64_t> &offsets) {
        const trace::Task &task = trace.tasks[cell.task];
        const bool singly = total <= mostSingleRibbons && std::ssize(task.destinations) == leaving[lane];
        // For each destination, the places of its next record among those leaving and those arriving.
        std::map<int, std::pair<std::int64_t, std::int64_t>> places;
        std::int64_t sent = 0;
        for (const trace::Traffic &traffic : task.sent) {
            places[laneOf(traffic)] = {sent, offsets[laneOf(traffic)]};
            if (!singly && isInSight(receivers[laneOf(traffic)])) {
                paintVolume(lane, traffic, sent, offsets[laneOf(traffic)]);
            }
            sent += traffic.records;
        }
        if (!singly && !frame.followed && !now.record()) {
            return;
        }
        const std::size_t kept = std::min(task.destinations.size(), cell.output->records.size());
        for (int index = 0; std::cmp_less(index, kept); ++index) {
            const int target = plan.sides[1].laneOf(task.destinations[index]);
            if (target < 0) {
                continue;
            }
            const std::int64_t leaves = places[target].first++;
            const std::int64_t arrives = places[target].second++;
            const trace::Record &record = cell.output->records[index];
            const bool isStressed = frame.follows({cell.task, cell.step, index}, record) ||
                                    isNewest({cell.task, cell.step, index});
            if ((!singly && !isStressed) || stressed.size() > mostSingleRibbons) {
                continue;
            }
            const BoardLayout::Cell end = layout.cell(1, 0, target);
            const qreal present = presence(target, arrives);
            const qreal usual = frame.followed || now.record() ? 0.28 : 0.45;
            const Stroke stroke{
                .from = singly && cell.isOneStack()
                            ? cell.slot(index).center().y()
                            : bundled(senders[lane], leaving[lane], (singly ? index : leaves) + 0.5),
                .to = singly && end.isOneStack() && arrives < end.output->count
                          ? end.slot(static_cast<int>(arrives)).center().y()
                          : bundled(receivers[target], arriving[target], arrives + 0.5),
                .colour = withAlpha(frame.colourOf(record).ink,
                                    std::lerp(isStressed ? 0.45 : 0.1, isStressed ? 0.95 : usual, present)),
                .width = singly ? std::clamp(thickness - 1, 2.5, 6.0) : 3};
            if (isStressed) {
                stressed.push_back(stroke);
            } else {
                paintStroke(stroke);
            }
        }
    }

    bool isNewest(trace::RecordId sent) const {
        return now.record() && std::ranges::count(trace.record(*now.record()).parents, sent) > 0;
    }

    QPainterPath curve(qreal from, qreal to) const {
        return curveBetween({senders.front().box.right(), from}, {receivers.front().box.left(), to},
                            Qt::Horizontal);
    }

    void paintStroke(const Stroke &stroke) const {
        frame.painter.strokePath(curve(stroke.from, stroke.to),
                                 QPen(stroke.colour, stroke.width, Qt::SolidLine, Qt::FlatCap));
    }

    void paintVolume(int lane, const trace::Traffic &traffic, std::int64_t leaves,
                     std::int64_t arrives) const {
        const int target = laneOf(traffic);
        const qreal from = bundled(senders[lane], leaving[lane], leaves);
        const qreal to = bundled(receivers[target], arriving[target], arrives);
        const qreal height = std::max(1.0, traffic.records * thickness - 1);
        QPainterPath band = curve(from, to);
        band.connectPath(curve(from + height, to + height).toReversed());
        const qreal present = presence(target, arrives);
        frame.painter.fillPath(band, withAlpha(frame.theme.accent, std::lerp(0.06, 0.24, present)));

        const QRectF start(senders[lane].box.right(), from, 64, height);
        if (height >= 12 && present > 0) {
            paintText(frame.painter, start.adjusted(4, 0, 0, 0), words(trace::Phrase(traffic.records)),
                      uiFont(11, QFont::DemiBold), frame.theme.text);
        }
        frame.mark({.box = start, .tip = describeTraffic(plan.sides[0].partitions[lane], traffic)});
    }

    const DrawingFrame &frame;
    const BoardLayout &layout;
    const trace::Instant &now;
    const trace::Trace &trace;
    const BoardPlan &plan;
    const std::vector<BoardLayout::Lane> &senders;
    const std::vector<BoardLayout::Lane> &receivers;
    int lastColumn;
    std::vector<std::int64_t> leaving;
    std::vector<std::int64_t> arriving;
    std::int64_t total = 0;
    qreal thickness = 9; ///< Of one record in a bundle.
    std::vector<Stroke> stressed;
};

} // namespace

void paintRibbons(const DrawingFrame &frame, const BoardLayout &layout) {
    if (layout.plan().shuffle >= 0) {
        RibbonPainter(frame, layout).paint();
    }
}

std::int64_t recordsArrived(const trace::Instant &instant, int shuffle, int reader, int task) {
    if (task < 0) {
        return 0;
    }
    const int step = trace::receivingStep(instant.trace().stages[reader], shuffle);
    return instant.produced(task, step);
}

QString describeTraffic(int from, const trace::Traffic &traffic) {
    return words("P{0} → P{1}: {2}, {3}", from, traffic.partition, trace::recordCount(traffic.records),
                 trace::byteCount(traffic.bytes));
}

} // namespace stagelight
