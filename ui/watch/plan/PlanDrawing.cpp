#include "ui/watch/plan/PlanDrawing.h"

#include "engine/trace/PlanNarration.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/plan/PlanTreePicture.h"

#include <QPainter>
#include <QStringList>

namespace stagelight {
namespace {

QString settingsNote(const trace::Trace &trace, const trace::QueryPlan &query) {
    return words("{0} {1}", trace::describeShufflePartitions(trace, query),
                 trace::describeAdaptiveExecution(trace, query));
}

qreal settingsHeight(const QString &note, qreal width) {
    return paragraphSize(note, uiFont(12), width - 20).height() + 12;
}

void paintSettings(const DrawingFrame &frame, const QRectF &box, const QString &note) {
    paintBox(frame.painter, box, 8, frame.theme.well);
    paintParagraph(frame.painter, box.adjusted(10, 6, -10, 0), note, uiFont(12), frame.theme.muted);
    frame.mark({.box = box, .tip = note});
}

/// Before its query is planned, the first; afterwards, the physical one.
int treeAt(const trace::Instant &instant, int query) {
    const int last = trace::treeCount(instant.trace().queries[query]) - 1;
    return std::clamp(instant.position().moment - instant.replay().planExtent(query).first, 0, last);
}

class PlanDrawing final : public Drawing {
public:
    PlanDrawing(const trace::Instant &instant, int queryId, const Room &room)
        : now(instant), queryId(queryId), query(now.trace().queries[queryId]), tree(treeAt(now, queryId)),
          note(settingsNote(now.trace(), query)), footer(settingsHeight(note, room.size.width()) + 8),
          rail(railWidth(query)),
          picture(now, queryId, tree,
                  {rail + 8, 8, room.size.width() - rail - 8, room.size.height() - footer - 16}),
          extent(picture.bounds().right(), picture.bounds().bottom() + 8 + footer) {
        extent = extent.expandedTo(
            room.fit == Room::Fit::Content
                ? QSizeF(room.size.width(), (trace::treeCount(query) + 3) * rowPitch + footer)
                : room.size);
    }

    QSizeF size() const override { return extent; }

    QRectF focus() const override {
        const QRectF node = picture.focus();
        return node.isNull() ? QRectF(0, 0, 1, 1) : node.adjusted(-rail - 40, -50, 10, footer + 10);
    }

    void paint(const DrawingFrame &frame) const override {
        picture.paint(frame);
        // The list and the settings stay where they are while the tree scrolls.
        const QRectF seen = frame.visible.intersected({{}, extent});
        const QRectF list(seen.left(), seen.top(), rail, seen.height() - footer);
        const QRectF below(seen.left(), list.bottom(), seen.width(), footer);
        for (const QRectF &strip : {list, below}) {
            frame.painter.fillRect(strip.adjusted(-1, 0, 0, 1), frame.theme.card);
            frame.mark({.box = strip});
        }
        paintTrees(frame, list);
        paintSettings(frame, below.adjusted(0, 8, 0, 0), note);
    }

private:
    static constexpr qreal rowPitch = 27;
    static constexpr qreal markWidth = 28;

    static qreal railWidth(const trace::QueryPlan &query) {
        qreal width = 130;
        for (int index = 0; index < trace::treeCount(query); ++index) {
            width =
                std::max(width, textWidth(words(trace::treeName(query, index)), uiFont(13, QFont::DemiBold)));
        }
        return std::min(width, 230.0) + markWidth + 10;
    }

    QString removedNote() const {
        QStringList names;
        for (const int node : tree + 1 < trace::treeCount(query) ? picture.removed() : std::vector<int>()) {
            names << QString::fromStdString(trace::treeOf(query, tree - 1).nodes[node].name);
        }
        names.removeDuplicates();
        return names.isEmpty() ? QString() : words("removed: {0}", names.join(", ").toStdString());
    }

    /// As many as fit, around the one on show.
    void paintTrees(const DrawingFrame &frame, const QRectF &list) const {
        const QString removed = removedNote();
        const qreal noteHeight = removed.isEmpty() ? 0 : 18;
        const int count = trace::treeCount(query);
        const int fitting =
            std::clamp(static_cast<int>((list.height() - noteHeight - 4) / rowPitch), 1, count);
        const int first = std::clamp(tree - fitting / 2, 0, count - fitting);
        qreal y = list.top() + 4;
        for (int index = first; index < first + fitting; ++index) {
            const QRectF row(list.left(), y, list.width(), rowPitch - 2 + (index == tree ? noteHeight : 0));
            const QRectF line(row.topLeft(), QSizeF(row.width(), rowPitch - 2));
            if (index == tree) {
                paintBox(frame.painter, row, 6, frame.theme.accentSoft);
                paintText(
                    frame.painter,
                    {row.left() + markWidth, line.bottom() - 3, row.width() - markWidth - 4, noteHeight},
                    removed, uiFont(11), frame.theme.error);
            }
            const QColor ink = index == tree  ? frame.theme.accent
                               : index < tree ? frame.theme.text
                                              : frame.theme.muted;
            paintText(frame.painter, {line.topLeft(), QSizeF(markWidth - 8, line.height())},
                      words("{0}", index + 1), uiFont(11, QFont::DemiBold),
                      index == tree ? ink : frame.theme.muted, Qt::AlignRight);
            const QString name = words(trace::treeName(query, index));
            paintText(frame.painter, line.adjusted(markWidth, 0, -4, 0), name,
                      uiFont(13, index == tree ? QFont::DemiBold : QFont::Normal), ink);
            frame.mark({.box = row,
                        .tip = (name + '\n' + QString::fromStdString(trace::treeOf(query, index).explanation))
                                   .trimmed(),
                        .position = trace::Position{
                            .moment = std::max(0, now.replay().planExtent(queryId).first) + index}});
            y = row.bottom() + 2;
        }
    }

    trace::Instant now;
    int queryId;
    const trace::QueryPlan &query;
    int tree;
    QString note;
    qreal footer;
    qreal rail;
    PlanTreePicture picture;
    QSizeF extent;
};

class WholePlanDrawing final : public Drawing {
public:
    WholePlanDrawing(const trace::Instant &instant, int queryId, qreal width)
        : trace(instant.trace()), query(trace.queries[queryId]), note(settingsNote(trace, query)) {
        qreal top = titleHeight;
        for (int tree = 0; tree < trace::treeCount(query); ++tree) {
            const PlanTreePicture &picture = pictures.emplace_back(
                instant, queryId, tree, QRectF(captionWidth + 16, top + 14, width - captionWidth - 16, 0));
            const qreal caption = 26 + paragraphSize(sentenceOf(tree), uiFont(12), captionWidth).height();
            top += std::max(picture.bounds().height(), caption) + 28;
            extent.setWidth(std::max({extent.width(), width, picture.bounds().right()}));
        }
        extent.setHeight(top + settingsHeight(note, extent.width()));
    }

    QSizeF size() const override { return extent; }

    void paint(const DrawingFrame &frame) const override {
        paintText(frame.painter, {0, 0, extent.width(), titleHeight - 6},
                  words("The plan of {0}", trace::queryName(trace, query)), uiFont(16, QFont::DemiBold),
                  frame.theme.text);
        for (int tree = 0; tree < std::ssize(pictures); ++tree) {
            const qreal top = pictures[tree].bounds().top();
            frame.painter.fillRect(QRectF(0, top - 14, extent.width(), 1), frame.theme.border);
            paintText(frame.painter, {0, top, captionWidth, 24},
                      words("{0}  {1}", tree + 1, trace::treeName(query, tree)), uiFont(14, QFont::DemiBold),
                      frame.theme.text);
            paintParagraph(frame.painter, {0, top + 26, captionWidth, extent.height()}, sentenceOf(tree),
                           uiFont(12), frame.theme.muted);
            pictures[tree].paint(frame);
        }
        const qreal height = settingsHeight(note, extent.width());
        paintSettings(frame, {0, extent.height() - height, extent.width(), height}, note);
    }

private:
    static constexpr qreal titleHeight = 34;
    static constexpr qreal captionWidth = 280;

    QString sentenceOf(int tree) const { return words(trace::narratePlan(trace, query, tree)); }

    const trace::Trace &trace;
    const trace::QueryPlan &query;
    QString note;
    std::vector<PlanTreePicture> pictures;
    QSizeF extent{0, 0};
};

} // namespace

DrawingPtr drawPlan(const trace::Instant &instant, const Room &room) {
    const int query = trace::queryAt(instant);
    if (query < 0) {
        return drawMessage(words("No query has run.\nDataFrames, Datasets and SQL have plans; RDDs run just "
                                 "as they are written."),
                           room);
    }
    return std::make_unique<PlanDrawing>(instant, query, room);
}

DrawingPtr drawWholePlan(const trace::Instant &instant, qreal width) {
    const int query = trace::queryAt(instant);
    if (query < 0) {
        return drawMessage({}, {.fit = Room::Fit::Content});
    }
    return std::make_unique<WholePlanDrawing>(instant, query, width);
}

} // namespace stagelight
