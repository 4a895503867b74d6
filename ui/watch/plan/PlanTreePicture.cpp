#include "ui/watch/plan/PlanTreePicture.h"

#include "ui/graph/Arrow.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QEasingCurve>
#include <QPainter>
#include <QStringList>

#include <cmath>

namespace stagelight {
namespace {

using ChangeKind = trace::PlanChanges::Kind;

constexpr qreal stageGutter = 58;
constexpr qreal moveGutter = 26;

bool isExchange(const trace::QueryPlan::Node &node) {
    return node.name.ends_with("Exchange");
}

QString columnsOf(const trace::QueryPlan::Node &node) {
    QStringList names;
    for (const std::string &name : node.columns) {
        names << QString::fromStdString(name);
    }
    return names.isEmpty() ? words("gives no columns") : words("gives {0}", names.join(", ").toStdString());
}

} // namespace

PlanTreePicture::PlanTreePicture(const trace::Instant &instant, int queryIndex, int treeIndex,
                                 const QRectF &area)
    : now(instant), queryId(queryIndex), treeId(treeIndex), query(instant.trace().queries[queryId]),
      tree(trace::treeOf(query, treeId)), isPhysical(&tree == &query.physical),
      changes(trace::changesOf(query, treeId)),
      links(isPhysical ? trace::linksOf(instant.trace(), query)
                       : std::vector<trace::PlanLink>(tree.nodes.size())),
      layout(tree, area, isPhysical ? stageGutter : moveGutter),
      before(trace::treeOf(query, std::max(0, treeId - 1)), area, moveGutter) {}

QRectF PlanTreePicture::focus() const {
    QRectF changed;
    for (int node = 0; node < std::ssize(tree.nodes); ++node) {
        if (isAtWork(node)) {
            return layout.boxes[node];
        }
        if (changed.isNull() && changes.nodes[node].kind != ChangeKind::None) {
            changed = layout.boxes[node];
        }
    }
    return changed;
}

bool PlanTreePicture::isAtWork(int node) const {
    const trace::PlanLink &link = links[node];
    if (link.step < 0 || now.step() == nullptr) {
        return false;
    }
    // show and take run the same steps in several jobs.
    const trace::Step &own = now.trace().stages[link.stage].steps[link.step];
    return now.moment().stage == link.stage ? now.moment().step == link.step
                                            : own.op == now.step()->op && own.role == now.step()->role &&
                                                  own.shuffle == now.step()->shuffle;
}

int PlanTreePicture::stageOf(int node) const {
    return isExchange(tree.nodes[node]) ? -1 : links[node].stage;
}

qreal PlanTreePicture::arrival(const DrawingFrame &frame) const {
    const bool slides = frame.earlier && now.moment().query == queryId &&
                        frame.earlier->moment().query == queryId &&
                        frame.earlier->moment().tree == treeId - 1;
    return slides ? QEasingCurve(QEasingCurve::InOutCubic).valueForProgress(frame.travelled) : 1;
}

QRectF PlanTreePicture::boxOf(int node, qreal share) const {
    const QRectF &to = layout.boxes[node];
    const int origin = changes.nodes[node].origin;
    if (origin < 0) {
        return to;
    }
    const QRectF &from = before.boxes[origin];
    return {from.topLeft() + (to.topLeft() - from.topLeft()) * share,
            from.size() + (to.size() - from.size()) * share};
}

void PlanTreePicture::paint(const DrawingFrame &frame) const {
    const qreal share = arrival(frame);
    QPainter &painter = frame.painter;
    painter.setOpacity(share * share);
    paintStages(frame);
    for (int node = 0; node + 1 < std::ssize(tree.nodes); ++node) {
        paintEdge(frame, node, share);
        paintMove(frame, node);
    }
    painter.setOpacity(1 - share);
    for (const int node : share < 1 ? changes.removed : std::vector<int>()) {
        paintBox(painter, before.boxes[node], 7, frame.theme.errorSoft, frame.theme.error, 1, Qt::DashLine);
        paintText(painter, before.boxes[node].adjusted(10, 0, -10, 0),
                  QString::fromStdString(trace::treeOf(query, treeId - 1).nodes[node].name),
                  uiFont(13, QFont::DemiBold), frame.theme.error);
    }
    // What has changed passes over what has not.
    for (const bool hasChanged : {false, true}) {
        for (int node = 0; node < std::ssize(tree.nodes); ++node) {
            const QRectF box = boxOf(node, share);
            if ((changes.nodes[node].kind != ChangeKind::None) == hasChanged &&
                box.intersects(frame.visible)) {
                painter.setOpacity(changes.nodes[node].origin < 0 ? share : 1);
                paintNode(frame, node, box);
            }
        }
    }
    painter.setOpacity(1);
}

void PlanTreePicture::paintStages(const DrawingFrame &frame) const {
    const qreal reach = std::min(5.0, layout.gap / 2 - 1);
    const auto wellOf = [&](int node) { return layout.boxes[node].adjusted(-stageGutter, -reach, 5, reach); };
    for (int node = 0; node < std::ssize(tree.nodes); ++node) {
        const int stage = stageOf(node);
        if (stage < 0) {
            continue;
        }
        const int parent = layout.parents[node];
        const bool continues = parent >= 0 && stageOf(parent) == stage;
        QRectF well = wellOf(node);
        if (continues) {
            well.setTop(wellOf(parent).bottom() - 14);
        }
        paintBox(frame.painter, well, 8, frame.theme.well);
        if (!continues) {
            const QRectF label(well.left() + 6, layout.boxes[node].top(), stageGutter - 7,
                               layout.boxes[node].height());
            paintText(frame.painter, label, words("Stage {0}", now.trace().stages[stage].sparkId),
                      uiFont(11, QFont::DemiBold),
                      stage == now.moment().stage ? frame.theme.accent : frame.theme.muted);
            frame.mark(
                {.box = label,
                 .tip = words("Go to the start of this stage"),
                 .position = trace::Position{.moment = std::max(0, now.replay().stageExtent(stage).first)}});
        }
    }
}

void PlanTreePicture::paintEdge(const DrawingFrame &frame, int node, qreal share) const {
    const QRectF from = boxOf(node, share);
    const QRectF to = boxOf(layout.parents[node], share);
    const qreal overlapLeft = std::max(from.left(), to.left()) + 16;
    const qreal overlapRight = std::min(from.right(), to.right()) - 16;
    const bool isStraight = overlapLeft < overlapRight;
    const qreal start = isStraight ? (overlapLeft + overlapRight) / 2 : from.center().x();
    const qreal end = isStraight ? start : std::clamp(start, to.left() + 16, to.right() - 16);
    QPainterPath path({start, from.top()});
    if (!isStraight) {
        path.lineTo(start, to.center().y());
    }
    path.lineTo(isStraight ? QPointF(end, to.bottom())
                           : QPointF(start < end ? to.left() : to.right(), to.center().y()));
    const bool isWide = isExchange(tree.nodes[node]) || isExchange(tree.nodes[layout.parents[node]]);
    paintArrow(frame.painter, path, isWide ? frame.theme.wide : frame.theme.muted);
}

/// A hook down the left, from beside the node that it has passed.
void PlanTreePicture::paintMove(const DrawingFrame &frame, int node) const {
    if (changes.nodes[node].kind != ChangeKind::Moved) {
        return;
    }
    const QRectF &box = layout.boxes[node];
    const QRectF &passed = layout.boxes[changes.nodes[node].passed];
    const bool goesRight = box.center().x() > passed.center().x() + 1;
    const qreal side =
        goesRight ? std::max(box.right(), passed.right()) + 14 : std::min(box.left(), passed.left()) - 22;
    const qreal top = passed.top() - std::min(layout.gap / 2, 4.0);
    QPainterPath path({goesRight ? passed.right() : passed.left(), top});
    path.cubicTo({side, top}, {side, top}, {side, (top + box.center().y()) / 2});
    path.cubicTo({side, box.center().y()}, {side, box.center().y()},
                 {goesRight ? box.right() : box.left(), box.center().y()});
    paintArrow(frame.painter, path, frame.theme.accent, 2, Qt::DashLine);
}

QString PlanTreePicture::tipOf(int node) const {
    const trace::QueryPlan::Node &shown = tree.nodes[node];
    QStringList lines{QString::fromStdString(shown.name + ' ' + shown.detail).trimmed(), columnsOf(shown)};
    if (const int origin = changes.nodes[node].origin; !isPhysical && origin >= 0) {
        if (const std::string &was = trace::treeOf(query, treeId - 1).nodes[origin].detail;
            was != shown.detail) {
            lines << words("was {0}", was);
        }
    }
    return lines.join('\n');
}

void PlanTreePicture::paintNode(const DrawingFrame &frame, int node, const QRectF &box) const {
    const trace::QueryPlan::Node &shown = tree.nodes[node];
    const Theme &theme = frame.theme;
    const trace::PlanChanges::Change &change = changes.nodes[node];
    const bool isLit = change.kind != ChangeKind::None || isAtWork(node);
    const QColor edge = isExchange(shown) ? theme.wide : theme.border;
    paintBox(frame.painter, box, 7, isLit ? theme.accentSoft : theme.card, isLit ? theme.accent : edge,
             isLit ? 2 : 1);
    frame.mark({.box = box,
                .tip = tipOf(node),
                .code = shown.span.empty() ? std::nullopt : std::optional(shown.span)});

    const bool hasTwoLines = box.height() >= 40;
    QRectF line(box.left() + 10, box.top() + (hasTwoLines ? 3 : 0), box.width() - 16,
                hasTwoLines ? 22 : box.height());
    if (hasTwoLines) {
        const bool wasRewritten = change.kind == ChangeKind::Rewritten;
        paintText(frame.painter, {line.left(), line.bottom() - 2, line.width(), 17},
                  wasRewritten
                      ? words("was {0}", trace::treeOf(query, treeId - 1).nodes[change.origin].detail)
                      : columnsOf(shown),
                  uiFont(11), theme.muted);
    }
    line.setWidth(line.width() - paintBadge(frame, node, line));
    const QString name = QString::fromStdString(shown.name);
    const QFont font = uiFont(13, QFont::DemiBold);
    paintText(frame.painter, line, name, font, isExchange(shown) ? theme.wide : theme.text);
    line.setLeft(line.left() + textWidth(name, font) + 8);
    if (line.width() > 24) {
        paintText(frame.painter, line, QString::fromStdString(shown.detail), codeFont(12), theme.text);
    }
}

qreal PlanTreePicture::paintBadge(const DrawingFrame &frame, int node, const QRectF &line) const {
    const trace::PlanLink &link = links[node];
    QString text;
    switch (changes.nodes[node].kind) {
    case ChangeKind::Added: text = words("new"); break;
    case ChangeKind::Rewritten: text = words("rewritten"); break;
    case ChangeKind::Moved: text = words("moved down"); break;
    case ChangeKind::None:
        if (link.step < 0) {
            return 0;
        }
        text = now.stepPhase(link.stage, link.step) == trace::Phase::Ahead
                   ? words("rows ›")
                   : words(trace::plural(link.records, "{0} row ›", "{0} rows ›"));
    }
    const QFont font = uiFont(11, QFont::DemiBold);
    const qreal width = textWidth(text, font) + 14;
    const QRectF pill(line.right() - width, line.center().y() - 9, width, 18);
    paintBox(frame.painter, pill, 9, isPhysical ? frame.theme.accentSoft : frame.theme.accent);
    paintText(frame.painter, pill, text, font, isPhysical ? frame.theme.accent : frame.theme.onAccent,
              Qt::AlignHCenter);
    if (link.step >= 0) {
        frame.mark({.box = pill,
                    .tip = words("Show the rows of {0}", tree.nodes[node].name),
                    .position = now.replay().positionOf(link.stage, link.step),
                    .showsRecords = true});
    }
    return width + 6;
}

} // namespace stagelight
