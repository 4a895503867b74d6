#pragma once

#include "engine/pipeline/BlockEdits.h"
#include "ui/build/Arrangement.h"
#include "ui/theme/Theme.h"

#include <QCoreApplication>

class QPainter;

namespace stagelight {

/// Something held over the canvas: it works out where that would land, and shows it.
class Drag {
    Q_DECLARE_TR_FUNCTIONS(Drag)

public:
    enum class Kind : std::uint8_t {
        NewBlock, ///< Of `type`, from the palette or the desktop.
        Move,     ///< `block` itself.
        Wire,     ///< The output of `block`, to a second input. Its target is that input's arrow.
    };

    Drag(const pipeline::Pipeline &pipeline, const pipeline::BlockType &type);
    Drag(const pipeline::Pipeline &pipeline, Kind kind, int block);

    void moveTo(QPointF point, const Arrangement &arrangement);
    void paint(QPainter &painter, const Arrangement &arrangement, const Theme &theme) const;

    Kind kind;
    const pipeline::BlockType *type = nullptr;
    int block = -1;
    std::optional<pipeline::Target> target;

private:
    void findPlaces();
    bool accepts(pipeline::Target place) const;
    std::optional<pipeline::Target> targetOnBlock(int under) const;
    std::optional<pipeline::Target> nearestPlace(const Arrangement &arrangement) const;
    QPointF spot(pipeline::Target place, const Arrangement &arrangement) const;
    QString caption() const;
    void paintTarget(QPainter &painter, const Arrangement &arrangement, const Theme &theme) const;

    const pipeline::Pipeline *blocks;
    std::vector<pipeline::Target> places; ///< The arrows and open ends that would take it.
    std::vector<bool> isOpenEnd;
    QPointF pointer;
};

/// A block in the hand, as small as its entry in the palette.
void paintHeldBlock(QPainter &painter, const QRectF &box, const pipeline::BlockType &type,
                    const Theme &theme);
constexpr QSizeF heldBlockSize(170, 30);
/// From the pointer to the held block, which hangs beside it so as not to hide the target.
constexpr QPointF heldBlockOffset(10, 16);

} // namespace stagelight
