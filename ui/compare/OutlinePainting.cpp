#include "ui/compare/OutlinePainting.h"

#include "ui/graph/Arrow.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QPainter>

#include <numeric>

namespace stagelight {
namespace {

constexpr qreal roomyNodePitch = 43;
constexpr qreal tightNodePitch = 25;
/// In nodes: a stage's padding, and the gap after it.
constexpr qreal stagePadding = 0.2;
constexpr qreal stageGap = 0.85;

/// How many rows of nodes each stage of a column gets.
using StageRows = std::vector<int>;

qreal pitchesOf(const StageRows &rows) {
    const auto stages = static_cast<qreal>(rows.size());
    return std::accumulate(rows.begin(), rows.end(), 0) + stages * stagePadding +
           std::max(stages - 1, 0.0) * stageGap;
}

StageRows ownRows(const RunOutline &outline) {
    StageRows rows;
    for (const RunOutline::Stage &stage : outline.stages) {
        rows.push_back(static_cast<int>(stage.nodes.size()));
    }
    return rows;
}

/// The most that any column of much the same shape has.
StageRows alignedRows(const CompareSheet &sheet, const RunOutline &outline) {
    const StageRows own = ownRows(outline);
    const auto isNear = [](int ours, int theirs) { return std::abs(ours - theirs) <= 2; };
    StageRows rows = own;
    for (const CompareSheet::Column &other : sheet.columns) {
        if (const StageRows theirs = ownRows(other.outline); std::ranges::equal(own, theirs, isNear)) {
            std::ranges::transform(rows, theirs, rows.begin(), [](int a, int b) { return std::max(a, b); });
        }
    }
    return rows;
}

qreal mostPitches(const CompareSheet &sheet) {
    qreal most = 1;
    for (const CompareSheet::Column &column : sheet.columns) {
        most = std::max(most, pitchesOf(alignedRows(sheet, column.outline)));
    }
    return most;
}

class OutlinePainter {
public:
    OutlinePainter(QPainter &painter, const Theme &theme, const QRectF &area, const CompareSheet &sheet,
                   int column, std::optional<CompareSheet::Stop> stop)
        : painter(painter), theme(theme), area(area), outline(sheet.columns[column].outline), stop(stop),
          pitch(std::clamp(area.height() / mostPitches(sheet), tightNodePitch, roomyNodePitch)),
          rows(alignedRows(sheet, outline)) {
        for (const CompareSheet::Column &each : sheet.columns) {
            for (const RunOutline::Stage &stage : each.outline.stages) {
                mostSent = std::max(mostSent, stage.shuffle ? stage.shuffle->records : 0);
            }
        }
        fold();
        qreal top = area.top() + (first > 0 ? notePitch : 0);
        for (const int count : rows) {
            boxes.emplace_back(area.left(), top, area.width(), (count + stagePadding) * pitch);
            top = boxes.back().bottom() + stageGap * pitch;
        }
    }

    void paint() const {
        for (const QRectF &box : boxes) {
            paintBox(painter, box, 8, theme.well, theme.border, 1, Qt::DashLine);
        }
        for (int shown = 0; shown < std::ssize(rows); ++shown) {
            paintStage(shown);
        }
        const auto note = [&](qreal top, std::int64_t count, const char *one, const char *many) {
            paintText(painter, {area.left(), top, area.width(), notePitch},
                      words(trace::plural(count, one, many)), uiFont(11), theme.muted, Qt::AlignHCenter);
        };
        if (first > 0) {
            note(area.top() - 2, first, "{0} earlier stage", "{0} earlier stages");
        }
        if (const std::int64_t later = std::ssize(outline.stages) - first - std::ssize(rows); later > 0) {
            note(boxes.back().bottom() + stageGap * pitch, later, "{0} more stage", "{0} more stages");
        }
    }

private:
    static constexpr qreal notePitch = 16;

    void fold() {
        const auto overflows = [&](qreal reserved) {
            return pitchesOf(rows) * pitch > area.height() - reserved + 0.5;
        };
        if (overflows(0)) {
            rows = ownRows(outline);
        }
        while (overflows(0) && std::ranges::max(rows) > 1) {
            --*std::ranges::max_element(rows);
        }
        // What is left shows the stages from the start, or those that lead up to the one being stepped
        // through.
        const bool leavesStagesOut = overflows(0);
        while (leavesStagesOut && rows.size() > 1 &&
               overflows((stop ? 2 : 1) * notePitch + stageGap * pitch)) {
            if (stop && stop->stage == first + std::ssize(rows) - 1) {
                rows.erase(rows.begin());
                ++first;
            } else {
                rows.pop_back();
            }
        }
    }

    QRectF nodeBox(int shown, int row) const {
        const qreal height = pitch * (pitch < 30 ? 0.74 : 0.7);
        const qreal width = std::min(area.width() - (area.width() < 170 ? 26 : 36), 230.0);
        return {area.center().x() - width / 2,
                boxes[shown].top() + (stagePadding * pitch + pitch - height) / 2 + row * pitch, width,
                height};
    }

    bool isAhead(int stage, int node) const {
        return stop && std::pair(stage, node) > std::pair(stop->stage, stop->node);
    }

    void paintStage(int shown) const {
        const int index = first + shown;
        const RunOutline::Stage &stage = outline.stages[index];
        const int nodes = static_cast<int>(stage.nodes.size());
        const int count = std::min(rows[shown], nodes);
        // The middle of a stage that does not fit is one node.
        const int folded = count < nodes ? std::max(count - 2, 0) : count;
        for (int row = 0; row < count; ++row) {
            const int from = row <= folded ? row : row + nodes - count;
            const int to = row < folded ? row : row + nodes - count;
            const bool isCurrent =
                stop && stop->stage == index && !stop->isShuffle && from <= stop->node && stop->node <= to;
            const RunOutline::Node &node = stage.nodes[isCurrent ? stop->node : from];
            const QString name = node.isCached ? words("{0} (cached)", node.label.toStdString()) : node.label;
            const QRectF box = nodeBox(shown, row);
            painter.setOpacity(isAhead(index, from) ? 0.45 : 1);
            if (row > 0 && stage.nodes[from].startsBranch) {
                paintText(
                    painter,
                    {box.left(), (nodeBox(shown, row - 1).bottom() + box.top()) / 2 - 8, box.width(), 15},
                    "+", uiFont(pitch < 34 ? 10 : 13, QFont::Bold), theme.muted, Qt::AlignHCenter);
            } else if (row > 0) {
                QPainterPath path({box.center().x(), nodeBox(shown, row - 1).bottom()});
                path.lineTo(box.center().x(), box.top());
                pitch < 30 ? painter.strokePath(path, QPen(theme.muted, 1.3))
                           : paintArrow(painter, path, theme.muted, 1.3);
            }
            paintBox(painter, box, 6, isCurrent ? theme.accentSoft : theme.card,
                     isCurrent       ? theme.accent
                     : node.isCached ? theme.success
                                     : theme.border,
                     isCurrent ? 1.5 : 1);
            paintText(painter, box.adjusted(4, 0, -4, 0),
                      from == to || isCurrent
                          ? name
                          : words("{0} + {1} more", name.toStdString(), std::int64_t{to - from}),
                      uiFont(pitch < 34 ? 12 : 13, isCurrent ? QFont::DemiBold : QFont::Normal),
                      isCurrent ? theme.accent : theme.text, Qt::AlignHCenter);
        }
        painter.setOpacity(1);
        if (stage.stages.size() > 1 && area.width() >= 300) {
            paintText(painter, {area.left(), boxes[shown].top() + 4, area.width() - 8, 16},
                      QString("×%1").arg(stage.stages.size()), uiFont(11), theme.muted, Qt::AlignRight);
        }
        if (stage.shuffle) {
            paintShuffle(shown, nodeBox(shown, count - 1));
        }
    }

    void paintShuffle(int shown, const QRectF &sender) const {
        const int index = first + shown;
        const RunOutline::Stage &stage = outline.stages[index];
        const bool isCurrent = stop && stop->stage == index && stop->isShuffle;
        painter.setOpacity(!stop || isCurrent || stop->stage > index ? 1 : 0.35);
        const QRectF gap(area.left(), boxes[shown].bottom(), area.width(), stageGap * pitch);
        const QString label = words(trace::recordCount(stage.shuffle->records));
        const QFont font = uiFont(12, QFont::DemiBold);
        const qreal width =
            1.5 + 4.5 * static_cast<qreal>(stage.shuffle->records) / static_cast<qreal>(mostSent);
        // A long count moves every column's arrow to the left alike.
        const qreal x = std::clamp(area.right() - textWidth(words(trace::recordCount(mostSent)), font) - 14,
                                   sender.left() + 10, area.center().x());
        QPainterPath path({x, sender.bottom()});
        const int reader = stage.reader - first;
        if (reader > shown + 1 && reader < std::ssize(rows)) {
            // It passes the stages between at their side.
            const QRectF target = nodeBox(reader, 0);
            const qreal side = std::max(area.left() + 2, target.left() - 22);
            path.lineTo(x, gap.center().y());
            path.lineTo(side, gap.center().y());
            path.lineTo(side, target.center().y());
            path.lineTo(target.left(), target.center().y());
        } else {
            path.lineTo(x, reader == shown + 1 && reader < std::ssize(rows) ? nodeBox(reader, 0).top()
                                                                            : gap.bottom() - 2);
        }
        const QRectF note(x + 9, gap.top(), area.right() - x - 7, gap.height());
        if (isCurrent) {
            paintBox(painter, {note.left() - 4, gap.center().y() - 9, textWidth(label, font) + 8, 18}, 5,
                     blend(theme.card, theme.wide, 0.18));
        }
        paintArrow(painter, path, theme.wide, width);
        paintText(painter, note, label, font, theme.wide);
        painter.setOpacity(1);
    }

    QPainter &painter;
    const Theme &theme;
    const QRectF area;
    const RunOutline &outline;
    const std::optional<CompareSheet::Stop> stop;
    const qreal pitch;
    std::int64_t mostSent = 1;
    int first = 0; ///< The stage that `rows` and `boxes` start with.
    StageRows rows;
    std::vector<QRectF> boxes;
};

} // namespace

qreal roomyOutlineHeight(const CompareSheet &sheet) {
    return mostPitches(sheet) * roomyNodePitch;
}

void paintOutline(QPainter &painter, const Theme &theme, const QRectF &area, const CompareSheet &sheet,
                  int column, std::optional<CompareSheet::Stop> stop) {
    if (!sheet.columns[column].outline.stages.empty()) {
        OutlinePainter(painter, theme, area, sheet, column, stop).paint();
    }
}

} // namespace stagelight
