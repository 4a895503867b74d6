#include "ui/watch/lineage/LineageDrawing.h"

#include "engine/trace/Totals.h"
#include "ui/graph/Arrow.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QPainter>

#include <numeric>

namespace stagelight {
namespace {

class LineageDrawing final : public Drawing {
public:
    LineageDrawing(std::shared_ptr<const PlacedLineage> lineage, const trace::Instant &instant, int selected,
                   bool bracketsFusion)
        : placed(std::move(lineage)), graph(placed->graph), layout(placed->layout), now(instant),
          trace(now.trace()), selected(selected), bracketsFusion(bracketsFusion) {
        if (const int op = now.moment().op; op >= 0 && op < std::ssize(graph.nodeOf)) {
            current = graph.nodeOf[op];
        }
    }

    QSizeF size() const override { return layout.size + QSizeF(2, 2); }

    QRectF focus() const override {
        if (current >= 0) {
            return layout.nodes[current].adjusted(-30, -26, 30, 0);
        }
        for (int node = 0; node < std::ssize(graph.nodes); ++node) {
            if (std::ranges::count(graph.work[node], now.moment().stage, &Lineage::Work::stage) > 0) {
                return layout.nodes[node].adjusted(-10, -26, 30, 0);
            }
        }
        return now.position().moment == 0 && !layout.nodes.empty() ? layout.nodes.front() : QRectF();
    }

    void paint(const DrawingFrame &frame) const override {
        std::vector<bool> begun(graph.stages.size());
        for (const Lineage::Node &node : graph.nodes) {
            begun[node.group] = begun[node.group] || now.exists(node.ops.front());
        }
        std::vector<int> groups;
        for (int group = 0; group < std::ssize(graph.stages); ++group) {
            if (begun[group] && layout.clusters[group].intersects(frame.visible)) {
                groups.push_back(group);
                paintBox(frame.painter, layout.clusters[group], 10, frame.theme.well,
                         isRunning(group) ? frame.theme.accent : frame.theme.track, 1, Qt::DashLine);
            }
        }
        paintEdges(frame);
        for (const int group : groups) {
            paintTitle(frame, group);
        }
        for (int node = 0; node < std::ssize(graph.nodes); ++node) {
            if (!layout.nodes[node].intersects(frame.visible)) {
                continue;
            }
            frame.painter.setOpacity(1);
            paintBox(frame.painter, layout.nodes[node], 8, {}, frame.theme.track, 1, Qt::DotLine);
            if (now.exists(graph.nodes[node].ops.front())) {
                frame.painter.setOpacity(opacityOf(frame, graph.nodes[node].ops.front()));
                paintNode(frame, node);
            }
        }
        frame.painter.setOpacity(1);
        if (bracketsFusion) {
            for (const auto &[rddId, nodes] : graph.fused) {
                paintBracket(frame, rddId, nodes);
            }
        }
    }

private:
    void paintEdges(const DrawingFrame &frame) const {
        constexpr QMarginsF head(8, 8, 8, 8);
        for (int index = 0; index < std::ssize(graph.edges); ++index) {
            const Lineage::Edge &edge = graph.edges[index];
            const QPainterPath &path = layout.edges[index];
            if (now.exists(edge.op) && (path.controlPointRect() + head).intersects(frame.visible)) {
                frame.painter.setOpacity(opacityOf(frame, edge.op));
                paintArrow(frame.painter, path, edge.wide ? frame.theme.wide : frame.theme.muted,
                           edge.wide ? wideArrowWidth : narrowArrowWidth);
            }
        }
        frame.painter.setOpacity(1);
    }

    /// Under the nodes that exist so far.
    void paintBracket(const DrawingFrame &frame, int rddId, const std::vector<int> &nodes) const {
        QRectF all;
        for (const int node : nodes) {
            all |= now.exists(graph.nodes[node].ops.front()) ? layout.nodes[node] : QRectF();
        }
        if (all.isNull()) {
            return;
        }
        const QRectF line(all.left() + 4, all.bottom() + 1, all.width() - 8, 5);
        frame.painter.setPen(QPen(frame.theme.accent, 1.5));
        frame.painter.drawPolyline(
            QPolygonF({line.topLeft(), line.bottomLeft(), line.bottomRight(), line.topRight()}));
        const QString name = words("PythonRDD[{0}]", std::to_string(rddId));
        const QFont font = uiFont(9, QFont::Bold);
        QRectF label(0, 0, textWidth(name, font) + 10, 12);
        label.moveCenter({line.center().x(), line.bottom()});
        paintBox(frame.painter, label, 6, frame.theme.accent);
        paintText(frame.painter, label, name, font, frame.theme.card, Qt::AlignHCenter);
    }

    static qreal opacityOf(const DrawingFrame &frame, int op) {
        return frame.earlier && !frame.earlier->exists(op) ? std::min(1.0, 2 * frame.travelled) : 1;
    }

    /// A finished run shows all the work that it did, rather than what its last job skipped.
    bool isOverview() const { return now.moment().kind == trace::Moment::Kind::End && now.moment().job < 0; }

    /// Of the stages that run a group, the one to name: in the latest job that has started, the latest that
    /// has started, else the first.
    int stageOf(int group) const {
        const std::vector<int> &stages = graph.stages[group];
        const auto ran =
            std::ranges::find_if(stages, [&](int stage) { return !trace.stages[stage].skipped; });
        if (isOverview() && ran != stages.end()) {
            return *ran;
        }
        int shown = -1;
        for (const int stage : stages) {
            const int job = trace.stages[stage].job;
            if (now.jobPhase(job) == trace::Phase::Ahead) {
                break;
            }
            const bool hasLeft = shown >= 0 && now.stagePhase(shown) != trace::Phase::Current;
            if (shown < 0 || trace.stages[shown].job < job ||
                (hasLeft && now.stagePhase(stage) != trace::Phase::Ahead)) {
                shown = stage;
            }
        }
        return shown;
    }

    bool isRunning(int group) const {
        return now.moment().stage >= 0 && stageOf(group) == now.moment().stage;
    }

    /// On a plate, since Graphviz knows nothing of titles and may lead an arrow through one.
    void paintTitle(const DrawingFrame &frame, int group) const {
        const QRectF &box = layout.clusters[group];
        const int stage = stageOf(group);
        const QRectF line(box.left() + 11, box.top() + 4, box.width() - 14, 18);
        const QFont font = uiFont(12, QFont::DemiBold);
        QString title = words("not run yet");
        if (stage >= 0) {
            title = words(trace.stages[stage].skipped ? "Stage {0} · skipped" : "Stage {0}",
                          trace.stages[stage].sparkId);
            if (trace.stages[stage].skipped && textWidth(title, font) > line.width()) {
                title = words("{0} · skipped", trace.stages[stage].sparkId);
            }
        }
        const QColor &quiet = stage < 0 ? frame.theme.faint : frame.theme.muted;
        const QRectF plate(line.left() - 3, line.top() + 1,
                           std::min(line.width(), textWidth(title, font) + 6), 15);
        paintBox(frame.painter, plate, 4, frame.theme.well);
        paintText(frame.painter, line, title, font, isRunning(group) ? frame.theme.accent : quiet);
    }

    /// The node's steps in the stage that last ran it, or is about to.
    std::vector<Lineage::Work> workOf(int node) const {
        const int preferred = stageOf(graph.nodes[node].group);
        std::vector<Lineage::Work> found;
        for (const Lineage::Work work : graph.work[node]) {
            if (work.stage > preferred) {
                break;
            }
            if (!found.empty() && found.back().stage != work.stage) {
                found.clear();
            }
            found.push_back(work);
        }
        return found;
    }

    /// For each partition, how far the node's steps have got.
    std::vector<qreal> progressOf(const std::vector<Lineage::Work> &work, int partitions) const {
        std::vector<qreal> progress(partitions);
        const trace::Stage &stage = trace.stages[work.front().stage];
        // After a union, a node's partitions are those of the tasks that took its step.
        const bool byPartition = stage.partitions == partitions;
        int next = 0;
        for (const int id : stage.tasks) {
            const trace::Task &task = trace.tasks[id];
            qreal sum = 0;
            int steps = 0;
            for (const Lineage::Work step : work) {
                if (task.outputs.empty() || trace::outputOf(task, step.step) != nullptr) {
                    sum += now.stepProgress(id, step.step);
                    ++steps;
                }
            }
            if (const int place = byPartition ? task.partition : next; steps > 0 && place < partitions) {
                progress[place] = std::max(progress[place], sum / steps);
                ++next;
            }
        }
        return progress;
    }

    std::vector<qreal> pipsOf(int node, const std::vector<Lineage::Work> &latest, int partitions) const {
        std::vector<qreal> pips(partitions);
        if (isOverview()) {
            for (const Lineage::Work work : graph.work[node]) {
                std::ranges::transform(pips, progressOf({work}, partitions), pips.begin(), std::ranges::max);
            }
        } else if (!latest.empty()) {
            pips = trace.stages[latest.front().stage].skipped ? std::vector<qreal>(partitions, 1)
                                                              : progressOf(latest, partitions);
        }
        return pips;
    }

    void paintPips(const DrawingFrame &frame, const QRectF &row, const std::vector<qreal> &progress,
                   const QColor &colour) const {
        constexpr qreal gap = 3;
        const auto count = static_cast<qreal>(progress.size());
        const qreal width = std::min(18.0, (row.width() + gap) / count - gap);
        if (width < 5) {
            const QFont font = uiFont(10, QFont::DemiBold);
            const QString label = words(trace::Phrase(std::ssize(progress)));
            paintText(frame.painter, row, label, font, frame.theme.muted, Qt::AlignRight);
            paintBar(frame, row.adjusted(0, 0, -textWidth(label, font) - 5, 0),
                     std::reduce(progress.begin(), progress.end()) / count, colour);
            return;
        }
        qreal x = row.center().x() - (count * (width + gap) - gap) / 2;
        for (const qreal share : progress) {
            paintBar(frame, {x, row.top(), width, row.height()}, share, colour);
            x += width + gap;
        }
    }

    static void paintBadge(const DrawingFrame &frame, const QRectF &node, const QString &text,
                           const QColor &colour, Qt::Edge edge) {
        const QFont font = uiFont(10, QFont::Bold);
        const qreal width = textWidth(text, font) + 10;
        // Mostly outside, to clear the title and the pips of a low node.
        const QRectF box(node.right() - width + 3, edge == Qt::TopEdge ? node.top() - 8 : node.bottom() - 4,
                         width, 12);
        paintBox(frame.painter, box, 6, colour);
        paintText(frame.painter, box, text, font, frame.theme.card, Qt::AlignHCenter);
    }

    void paintNode(const DrawingFrame &frame, int index) const {
        const Lineage::Node &node = graph.nodes[index];
        const Theme &theme = frame.theme;
        const QRectF &box = layout.nodes[index];
        const auto rounds =
            std::ranges::partition_point(node.ops, [&](int op) { return now.exists(op); }) - node.ops.begin();
        const int op = index == current ? now.moment().op : node.ops[rounds - 1];
        const std::vector<Lineage::Work> work = workOf(index);
        const bool skipped = !isOverview() && !work.empty() && trace.stages[work.front().stage].skipped;
        const bool failed = index == current && now.failure() != nullptr;

        if (index == selected) {
            paintBox(frame.painter, box.adjusted(-4, -4, 4, 4), 12, theme.accentHalf);
        }
        if (failed) {
            paintBox(frame.painter, box, 8, theme.errorSoft, theme.error, 2);
        } else if (index == current) {
            paintBox(frame.painter, box, 8, theme.accentSoft, theme.accent, 2);
        } else {
            paintBox(frame.painter, box, 8, skipped ? theme.well : theme.card, theme.border, 1.5);
        }
        const bool isQuiet =
            index != current && (isOverview() ? graph.work[index].empty() : work.empty() || skipped);
        paintText(frame.painter, {box.left() + 4, box.top() + box.height() * 0.35 - 10, box.width() - 8, 20},
                  node.title, uiFont(13, QFont::DemiBold), isQuiet ? theme.muted : theme.text,
                  Qt::AlignHCenter);

        const int partitions = trace.operators[op].partitions;
        const std::vector<qreal> progress = pipsOf(index, work, partitions);
        paintPips(frame,
                  {box.left() + 12, box.top() + box.height() * 0.65, box.width() - 24, box.height() * 0.16},
                  progress, skipped ? theme.faint : theme.accent);

        if (failed) {
            paintBadge(frame, box, words("failed"), theme.error, Qt::BottomEdge);
        } else if (now.isCached(op)) {
            paintBadge(frame, box, words("cached"), theme.success, Qt::BottomEdge);
        }
        if (node.ops.size() > 1) {
            const auto round = std::ranges::lower_bound(node.ops, op) - node.ops.begin() + 1;
            paintBadge(frame, box,
                       round < rounds ? words("{0} of {1}", round, rounds) : words("×{0}", rounds),
                       theme.muted, Qt::TopEdge);
        }
        frame.mark({.box = box, .tip = tipOf(op), .op = op});
    }

    QString tipOf(int id) const {
        const trace::Operator &op = trace.operators[id];
        QString tip = words(trace.log ? "{0}\n{2}" : "{0}\nline {1}, {2}",
                            trace::shortened(trace.log ? op.detail : trace.source.text(op.span), 100),
                            std::to_string(trace.source.locate(op.span.begin).line),
                            trace::partitionCount(op.partitions));
        if (op.rddId >= 0) {
            tip += words("\nSpark's {0}[{1}]", op.rddClass, std::to_string(op.rddId));
        }
        return tip;
    }

    std::shared_ptr<const PlacedLineage> placed;
    const Lineage &graph;
    const GraphLayout &layout;
    trace::Instant now;
    const trace::Trace &trace;
    int selected;
    bool bracketsFusion;
    int current = -1;
};

} // namespace

DrawingPtr drawLineage(std::shared_ptr<const PlacedLineage> lineage, const trace::Instant &instant,
                       int selected, bool bracketsFusion) {
    return std::make_unique<LineageDrawing>(std::move(lineage), instant, selected, bracketsFusion);
}

} // namespace stagelight
