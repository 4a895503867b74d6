#include "ui/build/Drag.h"

#include "ui/build/BlockPainter.h"
#include "ui/graph/Arrow.h"
#include "ui/theme/Painting.h"

#include <QPainter>

#include <algorithm>

namespace stagelight {
namespace {

using pipeline::Target;

qreal distanceToPath(const QPainterPath &path, QPointF point) {
    const qreal length = path.length();
    qreal least = std::numeric_limits<qreal>::max();
    for (int along = 0; along < length; along += 12) {
        least = std::min(least, QLineF(path.pointAtPercent(path.percentAtLength(along)), point).length());
    }
    return least;
}

void paintSpot(QPainter &painter, QPointF centre, bool isChosen, const Theme &theme) {
    const qreal radius = isChosen ? 10 : 7.5;
    painter.setPen(QPen(theme.accent, 1.2));
    painter.setBrush(isChosen ? theme.accent : theme.card);
    painter.drawEllipse(centre, radius, radius);
    painter.setPen(QPen(isChosen ? theme.onAccent : theme.accent, 1.6, Qt::SolidLine, Qt::RoundCap));
    for (const QPointF arm : {QPointF(radius / 2.2, 0), QPointF(0, radius / 2.2)}) {
        painter.drawLine(centre - arm, centre + arm);
    }
}

} // namespace

Drag::Drag(const pipeline::Pipeline &pipeline, const pipeline::BlockType &type)
    : kind(Kind::NewBlock), type(&type), blocks(&pipeline) {
    findPlaces();
}

Drag::Drag(const pipeline::Pipeline &pipeline, Kind kind, int block)
    : kind(kind), type(pipeline.blocks.at(block).type), block(block), blocks(&pipeline) {
    findPlaces();
}

void Drag::findPlaces() {
    isOpenEnd.assign(blocks->blocks.size(), true);
    for (int i = 0; i < std::ssize(blocks->blocks); ++i) {
        for (int input = 0; input < std::ssize(blocks->blocks[i].inputs); ++input) {
            places.push_back({Target::Kind::Arrow, i, input});
            isOpenEnd[blocks->blocks[i].inputs[input].block] = false;
        }
    }
    for (int i = 0; i < std::ssize(isOpenEnd); ++i) {
        if (isOpenEnd[i]) {
            places.push_back({Target::Kind::Output, i});
        }
    }
    std::erase_if(places, [&](Target place) { return !accepts(place); });
}

bool Drag::accepts(Target place) const {
    switch (kind) {
    case Kind::NewBlock: return canAdd(*blocks, *type, place);
    case Kind::Move: return canMove(*blocks, block, place);
    case Kind::Wire: break;
    }
    const auto &inputs = blocks->blocks[place.block].inputs;
    return place.kind == Target::Kind::Arrow && place.input < std::ssize(inputs) &&
           inputs[place.input].parameter >= 0 && canWire(*blocks, block, place.block);
}

void Drag::moveTo(QPointF point, const Arrangement &arrangement) {
    pointer = point;
    const int under = arrangement.blockAt(point);
    if (kind == Kind::NewBlock && type->isSource()) {
        const Target onBlock{type->isQuery() ? Target::Kind::Output : Target::Kind::Replace, under};
        target = under >= 0 && accepts(onBlock) ? onBlock : Target{};
    } else {
        target = under >= 0 ? targetOnBlock(under) : nearestPlace(arrangement);
    }
}

std::optional<Target> Drag::targetOnBlock(int under) const {
    const pipeline::Block &other = blocks->blocks[under];
    if (under == block || other.kind == pipeline::Block::Kind::Code) {
        return std::nullopt;
    }
    Target place{Target::Kind::Output, under};
    if (kind == Kind::Wire) {
        place = {Target::Kind::Arrow, under, 1};
    } else if (kind == Kind::Move || !other.yieldsRdd()) {
        place = targetAfter(*blocks, *type, under);
    }
    return accepts(place) ? std::optional(place) : std::nullopt;
}

std::optional<Target> Drag::nearestPlace(const Arrangement &arrangement) const {
    // A new block goes somewhere wherever it is dropped. What is there already changes only on purpose.
    qreal least = kind == Kind::NewBlock ? std::numeric_limits<qreal>::max() : 70;
    std::optional<Target> nearest;
    for (const Target place : places) {
        qreal distance = QLineF(spot(place, arrangement), pointer).length();
        if (place.kind == Target::Kind::Arrow && kind != Kind::Wire) {
            const QPainterPath path = arrangement.arrival(arrangement.arrowInto(place.block, place.input));
            if (path.controlPointRect().adjusted(-30, 0, 30, 0).contains(pointer)) {
                distance = distanceToPath(path, pointer);
            }
        }
        if (distance < least) {
            least = distance;
            nearest = place;
        }
    }
    if (!nearest && kind == Kind::NewBlock) {
        const Target last = targetAfter(*blocks, *type, -1);
        return accepts(last) ? std::optional(last) : std::nullopt;
    }
    return nearest;
}

QPointF Drag::spot(Target place, const Arrangement &arrangement) const {
    if (kind == Kind::Wire) {
        return arrangement.inputPort(place.block, place.input);
    }
    if (place.kind == Target::Kind::Arrow) {
        const QPainterPath path = arrangement.arrival(arrangement.arrowInto(place.block, place.input));
        return path.pointAtPercent(path.percentAtLength(std::max(path.length() / 2, path.length() - 24)));
    }
    const bool continues = place.kind == Target::Kind::Output && isOpenEnd[place.block];
    return arrangement.outputPort(place.block) + QPointF(0, continues ? 18 : 0);
}

QString Drag::caption() const {
    switch (target->kind) {
    case Target::Kind::Canvas: return tr("Start a new chain");
    case Target::Kind::Replace: return tr("Read this instead");
    case Target::Kind::Output: return isOpenEnd[target->block] ? tr("Continue here") : tr("Branch here");
    case Target::Kind::Arrow: break;
    }
    return kind == Kind::Wire ? tr("Second input") : kind == Kind::Move ? tr("Move here") : tr("Insert here");
}

void Drag::paint(QPainter &painter, const Arrangement &arrangement, const Theme &theme) const {
    painter.save();
    if (kind == Kind::Wire) {
        paintArrow(painter,
                   curveBetween(arrangement.outputPort(block), target ? spot(*target, arrangement) : pointer,
                                Qt::Vertical),
                   theme.accent, 2, target ? Qt::SolidLine : Qt::DashLine);
    }
    for (const Target place : places) {
        paintSpot(painter, spot(place, arrangement), false, theme);
    }
    if (target) {
        paintTarget(painter, arrangement, theme);
    }
    if (kind == Kind::Move) {
        paintHeldBlock(painter, {pointer + heldBlockOffset, heldBlockSize}, *type, theme);
    }
    painter.restore();
}

void Drag::paintTarget(QPainter &painter, const Arrangement &arrangement, const Theme &theme) const {
    QPointF anchor = pointer - QPointF(0, 4);
    if (target->kind != Target::Kind::Canvas) {
        anchor = spot(*target, arrangement);
        if (target->kind == Target::Kind::Arrow && kind != Kind::Wire) {
            paintArrow(painter, arrangement.arrival(arrangement.arrowInto(target->block, target->input)),
                       theme.accent, wideArrowWidth);
        } else {
            paintBox(painter, arrangement.blocks[target->block], 9, withAlpha(theme.accent, 0.08),
                     theme.accent, 2);
        }
        paintSpot(painter, anchor, true, theme);
    }
    const QFont font = uiFont(12, QFont::DemiBold);
    QRectF pill(anchor + QPointF(14, -11), QSizeF(textWidth(caption(), font) + 20, 22));
    if (target->kind != Target::Kind::Canvas && kind != Kind::Wire) {
        pill.moveRight(anchor.x() - 14);
    }
    paintBox(painter, pill, 11, theme.accent);
    paintText(painter, pill, caption(), font, theme.onAccent, Qt::AlignHCenter);
}

void paintHeldBlock(QPainter &painter, const QRectF &box, const pipeline::BlockType &type,
                    const Theme &theme) {
    paintStripedBox(painter, box, 7, stripeColour(type, type.shuffles, theme), withAlpha(theme.card, 0.94),
                    theme.accent);
    paintText(painter, box.adjusted(16, 0, -6, 0), toQString(type.title), uiFont(13, QFont::DemiBold),
              theme.text);
}

} // namespace stagelight
