#include "ui/build/BlockPainter.h"

#include "engine/syntax/Gist.h"
#include "engine/trace/Table.h"
#include "ui/build/TableDrawing.h"
#include "ui/graph/Arrow.h"
#include "ui/theme/Chip.h"
#include "ui/theme/Painting.h"
#include "ui/theme/Wrapping.h"

#include <QCoreApplication>
#include <QPainter>

#include <algorithm>

namespace stagelight {
namespace {

constexpr qreal blockRadius = 9;
constexpr qreal textInset = 22;
constexpr qreal longestArrival = 1000; ///< Arrows that end further below the view are not drawn.

bool crossesShuffle(const BlockFacts &facts) {
    return std::ranges::count(facts.wide, true) > 0;
}

/// A label on the block's lower edge, where no arrow and no other note is.
void paintAdvicePin(QPainter &painter, const QRectF &block, const BlockFacts &facts, const Theme &theme) {
    if (facts.advice.empty()) {
        return;
    }
    const QString label =
        facts.advice.front().title +
        (facts.advice.size() > 1 ? QString(" +%1").arg(facts.advice.size() - 1) : QString());
    const QFont font = uiFont(11, QFont::DemiBold);
    const qreal width = textWidth(label, font) + 16;
    const QRectF pin(block.right() - width - 8, block.bottom() - 7, width, 18);
    paintBox(painter, pin, 9, theme.warningSoft, theme.warning);
    paintText(painter, pin, label, font, theme.warning, Qt::AlignHCenter);
}

} // namespace

QColor stripeColour(const pipeline::BlockType &type, bool shuffles, const Theme &theme) {
    using Category = pipeline::BlockType::Category;
    return type.category == Category::Read     ? theme.source
           : type.category == Category::Shared ? theme.muted
           : type.isAction()                   ? theme.action
           : shuffles                          ? theme.wide
                                               : theme.narrow;
}

void paintStripedBox(QPainter &painter, const QRectF &box, qreal radius, const QColor &stripe,
                     const QColor &fill, const QColor &outline, qreal outlineWidth) {
    paintBox(painter, box, radius, fill, outline, outlineWidth);
    const qreal stripeWidth = radius - 2;
    paintBox(painter, {box.topLeft(), QSizeF(stripeWidth, box.height())}, stripeWidth / 2, stripe);
}

void BlockPainter::paint(QPainter &painter, const QRectF &visible) const {
    paintFrames(painter);
    paintArrows(painter, visible);
    paintFrameTitles(painter);
    const qreal opacity = painter.opacity();
    for (int i = 0; i < std::ssize(pipeline.blocks); ++i) {
        const QRectF &box = arrangement.blocks[i];
        if (box.bottom() + blockHeadHeight < visible.top() ||
            box.top() - blockHeadHeight > visible.bottom()) {
            continue;
        }
        paintShuffleNote(painter, i);
        painter.setOpacity(opacity * (i == lifted ? 0.35 : 1));
        paintBlock(painter, i);
        paintAdvicePin(painter, arrangement.blocks[i], facts.blocks[i], theme);
        if (facts.blocks[i].problem) {
            paintProblem(painter, i);
        } else {
            painter.setOpacity(painter.opacity() * (facts.isStale ? 0.6 : 1));
            pipeline.blocks[i].showsTable() ? paintTable(painter, i) : paintRecords(painter, i);
        }
        painter.setOpacity(opacity);
    }
}

QRectF BlockPainter::previewArea(int block) const {
    const QRectF &box = arrangement.blocks[block];
    const bool showsTable = pipeline.blocks[block].showsTable();
    if (!arrangement.previewLeft && showsTable) {
        return {box.left() + textInset, box.bottom() - innerTableHeight - 3, box.width() - 32,
                innerTableHeight - 6};
    }
    if (!arrangement.previewLeft) {
        return pipeline.blocks[block].hasPreview()
                   ? QRectF(box.left() + textInset, box.bottom() - 54, box.width() - 32, 48)
                   : QRectF();
    }
    const int frame = pipeline.blocks[block].frame;
    const qreal right = width - 12 - (frame < 0 ? 0 : arrangement.frames[frame].inset);
    const QRectF area(QPointF(*arrangement.previewLeft, box.top() + 10), QPointF(right, box.top() + 62));
    return showsTable && !facts.blocks[block].problem ? area.adjusted(0, -13, 0, 25) : area;
}

void BlockPainter::paintFrames(QPainter &painter) const {
    for (const auto &[top, bottom, inset] : arrangement.frames) {
        paintBox(painter, {QPointF(inset, top), QPointF(width - inset, bottom)}, 10,
                 withAlpha(theme.well, 0.45), theme.track);
    }
}

void BlockPainter::paintFrameTitles(QPainter &painter) const {
    const QFont font = codeFont(12, QFont::DemiBold);
    for (std::size_t i = 0; i < pipeline.frames.size(); ++i) {
        const Arrangement::Band &band = arrangement.frames[i];
        const QString title = toQString(pipeline.frames[i].title);
        const QRectF tab(band.inset + 5, band.top + 5,
                         std::min(textWidth(title, font) + 16, width - 2 * band.inset - 10),
                         frameTitleHeight - 5);
        paintBox(painter, tab, 6, theme.well);
        paintText(painter, tab.adjusted(8, 0, -4, 0), title, font, theme.muted);
    }
}

void BlockPainter::paintArrows(QPainter &painter, const QRectF &visible) const {
    for (int block = 0; block < std::ssize(arrangement.lanes); ++block) {
        const std::vector<QLineF> &lanes = arrangement.lanes[block];
        if (lanes.empty() || arrangement.blocks[block].top() > visible.bottom() ||
            lanes.back().y2() < visible.top()) {
            continue;
        }
        const bool isShared = pipeline.blocks[block].type && !pipeline.blocks[block].hasPreview();
        painter.strokePath(arrangement.trunk(block),
                           QPen(isShared ? theme.faint : theme.muted, narrowArrowWidth,
                                isShared ? Qt::DashLine : Qt::SolidLine));
    }
    for (const Arrangement::Arrow &arrow : arrangement.arrows) {
        const qreal end = arrangement.blocks[arrow.to].top();
        if (end < visible.top() || end > visible.bottom() + longestArrival) {
            continue;
        }
        const QPainterPath path = arrangement.arrival(arrow);
        const pipeline::BlockType *reader = pipeline.blocks[arrow.to].type;
        // A view's rows do flow into its query.
        if (arrow.input < 0 && !(reader && reader->worksOn(pipeline::Holder::Session))) {
            paintArrow(painter, path, theme.faint, narrowArrowWidth, Qt::DashLine);
        } else if (arrow.input >= 0 && facts.blocks[arrow.to].wide[arrow.input]) {
            paintArrow(painter, path, theme.wide, wideArrowWidth);
        } else {
            paintArrow(painter, path, theme.muted);
        }
    }
}

void BlockPainter::paintShuffleNote(QPainter &painter, int block) const {
    if (!crossesShuffle(facts.blocks[block])) {
        return;
    }
    const QRectF &box = arrangement.blocks[block];
    const bool comesStraight =
        pipeline.blocks[block].inputs.size() == 1 && arrangement.arrowInto(block, 0).lanes == 0;
    if (arrangement.previewLeft && comesStraight) {
        paintText(painter, {box.center().x() + 16, box.top() - 29, 200, 18},
                  QCoreApplication::translate("BlockPainter", "shuffle: a new stage starts"),
                  uiFont(12, QFont::DemiBold), theme.wide);
        return;
    }
    // Among branches the note is shorter, and sits on the side of the block that the arrows leave free.
    const qreal left = arrangement.arrivesFromLeft[block] ? box.center().x() + 11 : box.left() + 6;
    paintText(painter, {left, box.top() - 17, 104, 16},
              QCoreApplication::translate("BlockPainter", "shuffle: new stage"), uiFont(11, QFont::DemiBold),
              theme.wide);
}

void BlockPainter::paintBlock(QPainter &painter, int index) const {
    const pipeline::Block &block = pipeline.blocks[index];
    const BlockFacts &own = facts.blocks[index];
    const QRectF &box = arrangement.blocks[index];
    const QColor outline = own.problem ? theme.error : index == selected ? theme.accent : theme.border;
    const qreal outlineWidth = index == selected ? 2 : own.problem ? 1.5 : 1;
    const QRectF line(box.left() + textInset, box.top() + 11, box.width() - textInset - 12, 22);

    if (block.kind == pipeline::Block::Kind::Code) {
        paintStripedBox(painter, box, blockRadius, theme.track, theme.well, outline, outlineWidth);
        QRectF next(line.left(), box.top() + 10, line.width(), codeLineHeight);
        for (const QString &code : toQString(block.detail).split('\n')) {
            paintText(painter, next, code, codeFont(12), theme.muted);
            next.translate(0, codeLineHeight);
        }
        return;
    }
    paintStripedBox(painter, box, blockRadius,
                    block.type ? stripeColour(*block.type, crossesShuffle(own), theme) : theme.faint,
                    block.type ? theme.card : theme.well, outline, outlineWidth);

    if (block.inputs.size() > 1 && block.inputs[1].parameter >= 0) {
        // The port that a second input is dragged to.
        const QRectF port(arrangement.inputPort(index, 1) - QPointF(4.5, 1), QSizeF(9, 9));
        paintBox(painter, port, 4.5, theme.card, theme.muted, 1.5);
    }

    const QString title = toQString(block.title);
    const QFont titleFont = block.type ? uiFont(15, QFont::Bold) : codeFont(13, QFont::DemiBold);
    paintText(painter, line, title, titleFont, theme.text);
    if (const qreal taken = textWidth(title, titleFont) + 12;
        taken < line.width() - 30 && block.resultName != block.title) {
        paintText(painter, line.adjusted(taken, 1, 0, 1), toQString(block.resultName), codeFont(11),
                  theme.faint, Qt::AlignRight);
    }
    paintText(painter, line.translated(0, 24), toQString(block.detail), codeFont(12), theme.muted);
    if (block.type && !block.type->jobNote.brief.empty()) {
        const QString note =
            own.partitions == 1
                ? QCoreApplication::translate("BlockPainter", "one partition, so it starts no job")
                : toQString(block.type->jobNote.brief);
        paintText(painter, line.translated(0, 42), note, uiFont(11, QFont::DemiBold), theme.action);
    }
}

void BlockPainter::paintRecords(QPainter &painter, int block) const {
    const BlockFacts &own = facts.blocks[block];
    const QRectF area = previewArea(block);
    if (area.isEmpty()) {
        return;
    }
    // A lone value may use the whole width; long lines share it.
    const qreal limit = own.chips.size() == 1 ? area.width() : std::min(area.width(), 230.0);
    qreal x = area.left();
    for (const BlockFacts::Chip &chip : own.chips) {
        const qreal room = area.right() - x;
        const qreal wanted = chipWidth(chip.label, limit);
        if (wanted > room && (room < 110 || wanted < 150)) {
            break;
        }
        paintChip(painter, {x, area.top(), std::min(wanted, room), chipHeight}, chip.label,
                  facts.colours.of(chip.subject, theme));
        x += wanted + chipGap;
    }
    const qreal top = own.chips.empty() ? area.top() + 14 : area.bottom() - 19;
    paintText(painter, {area.left(), top, area.width(), 18}, own.caption,
              uiFont(arrangement.previewLeft ? 12 : 11), theme.muted);
}

void BlockPainter::paintTable(QPainter &painter, int block) const {
    const BlockFacts &own = facts.blocks[block];
    const QRectF &box = arrangement.blocks[block];
    paintText(painter, {box.left() + textInset, box.top() + 55, box.width() - textInset - 8, 20}, own.caption,
              uiFont(11), own.notices.empty() ? theme.muted : theme.warning);
    if (!own.table) {
        return;
    }
    const QRectF area = previewArea(block);
    const auto &inputs = pipeline.blocks[block].inputs;
    const bool isBeside = arrangement.previewLeft.has_value();
    const TableDrawing drawing(*own.table,
                               {.rows = std::min(own.tableRows, isBeside ? 4 : 3),
                                .widest = area.width(),
                                .rowHeight = 17,
                                .showsTypes = pipeline.blocks[block].type->operation == "printSchema"},
                               inputs.empty() ? nullptr : facts.blocks[inputs.front().block].table);
    drawing.paint(painter,
                  {area.left(), isBeside ? area.center().y() - drawing.size().height() / 2 : area.top()},
                  theme);
}

void BlockPainter::paintProblem(QPainter &painter, int block) const {
    const Problem &problem = *facts.blocks[block].problem;
    QRectF area = previewArea(block);
    if (area.isEmpty()) {
        return;
    }
    QStringList parts{toQString(gistOf(problem.diagnostic)), problemPlace(problem),
                      toQString(problem.diagnostic.hint)};
    parts.removeAll(QString());
    const bool isBeside = arrangement.previewLeft.has_value();
    area = isBeside ? area.adjusted(0, -10, 0, 4) : area.adjusted(-8, -1, 4, 0);
    const int pixels = isBeside ? 12 : 11;
    const qreal lineHeight = isBeside ? 17 : 14;
    const qreal textRoom = area.width() - 14;

    // Beside a block there is room to wrap. The whole text is in the tooltip and under the line of code.
    const QFont headlineFont = uiFont(pixels, QFont::DemiBold);
    QStringList lines =
        wrappedLines(parts.takeFirst().simplified(), headlineFont, textRoom, isBeside ? 2 : 1);
    const qsizetype headlineLines = lines.size();
    for (const QString &part : parts) {
        lines << wrappedLines(part.simplified(), uiFont(pixels), textRoom,
                              isBeside && &part == &parts.constLast() ? 2 : 1);
    }
    const qreal textHeight = lineHeight * static_cast<qreal>(lines.size());
    area.setHeight(std::max(area.height(), textHeight + (isBeside ? 12 : 0)));

    const bool isMistake = problem.diagnostic.kind == Diagnostic::Kind::Mistake;
    paintBox(painter, area, 7, isMistake ? theme.errorSoft : theme.warningSoft);
    QRectF line(area.left() + 8, area.center().y() - textHeight / 2, textRoom, lineHeight);
    for (qsizetype i = 0; i < lines.size(); ++i, line.translate(0, lineHeight)) {
        const bool isHeadline = i < headlineLines;
        paintText(painter, line, lines[i], isHeadline ? headlineFont : uiFont(pixels),
                  !isHeadline ? theme.text
                  : isMistake ? theme.error
                              : theme.warning);
    }
}

} // namespace stagelight
