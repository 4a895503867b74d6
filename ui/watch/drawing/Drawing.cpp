#include "ui/watch/drawing/Drawing.h"

#include "ui/theme/Chip.h"
#include "ui/theme/Painting.h"

#include <QPainter>

namespace stagelight {
namespace {

class MessageDrawing final : public Drawing {
public:
    MessageDrawing(QString message, QSizeF extent) : message(std::move(message)), extent(extent) {}

    QSizeF size() const override { return extent; }

    void paint(const DrawingFrame &frame) const override {
        frame.painter.setFont(uiFont());
        frame.painter.setPen(frame.theme.muted);
        frame.painter.drawText(QRectF({}, extent), Qt::AlignCenter | Qt::TextWordWrap, message);
    }

private:
    QString message;
    QSizeF extent;
};

} // namespace

void DrawingFrame::mark(Hotspot hotspot) const {
    if (hotspots != nullptr) {
        hotspots->push_back(std::move(hotspot));
    }
}

DrawingPtr drawMessage(const QString &message, const Room &room) {
    return std::make_unique<MessageDrawing>(message,
                                            room.fit == Room::Fit::Content ? QSizeF(0, 0) : room.size);
}

void paintBar(const DrawingFrame &frame, const QRectF &box, qreal share, const QColor &colour) {
    const qreal radius = std::min(box.height() / 2, box.width() / 6);
    if (share < 1) {
        paintBox(frame.painter, box, radius, frame.theme.track);
    }
    if (share > 0) {
        const qreal width = std::max(2 * radius, box.width() * std::min(share, 1.0));
        paintBox(frame.painter, {box.topLeft(), QSizeF(width, box.height())}, radius, colour);
    }
}

void paintRecord(const DrawingFrame &frame, const QRectF &box, trace::RecordId id,
                 const trace::Record &record) {
    const bool isLit = frame.follows(id, record);
    const qreal opacity = frame.painter.opacity();
    frame.painter.setOpacity(frame.family != nullptr && frame.family->head() && !isLit ? 0.45 * opacity
                                                                                       : opacity);
    paintChip(frame.painter, box, QString::fromStdString(record.label), frame.colourOf(record),
              isLit ? ChipState::Followed : ChipState::Ordinary);
    frame.painter.setOpacity(opacity);
    frame.mark({.box = box, .tip = QString::fromStdString(record.text), .record = id});
}

} // namespace stagelight
