#pragma once

#include "engine/trace/Family.h"
#include "engine/trace/Instant.h"
#include "ui/theme/KeyColours.h"

#include <QRectF>

#include <memory>

class QPainter;

namespace stagelight {

/// A part of a drawing that answers to the pointer.
struct Hotspot {
    QRectF box;
    QString tip;
    std::optional<std::string> subject;      ///< A click follows it.
    int op = -1;                             ///< A click selects it.
    bool expands = false;                    ///< A click shows all the records.
    std::optional<trace::RecordId> record;   ///< A click follows it.
    std::optional<Span> code;                ///< A click selects it.
    std::optional<trace::Position> position; ///< A click goes there.
    bool showsRecords = false;               ///< And turns to the records there.

    bool isClickable() const { return subject || op >= 0 || expands || record || code || position; }
};

/// What one paint of a drawing needs besides the instant that it shows.
struct DrawingFrame {
    QPainter &painter;
    const Theme &theme;
    const KeyColours &colours;
    QRectF visible;
    std::optional<std::string> followed;
    /// The records to light. Without it, those about the followed subject are.
    const trace::Family *family = nullptr;
    /// Records that are not yet there at `earlier` are `travelled` of the way from their parents.
    std::optional<trace::Instant> earlier;
    qreal travelled = 1;
    /// Collects what was painted, so that nothing has to be laid out twice. Later ones lie on top.
    std::vector<Hotspot> *hotspots = nullptr;

    void mark(Hotspot hotspot) const;
    KeyColour colourOf(const trace::Record &record) const { return colours.of(record.subject, theme); }
    bool follows(trace::RecordId id, const trace::Record &record) const {
        return family != nullptr ? family->has(id) : followed == record.subject;
    }
};

/// The space that a drawing should suit itself to. It may come out larger, and then scrolls.
struct Room {
    enum class Fit : std::uint8_t {
        Fill,       ///< Uses all the space.
        Content,    ///< Leaves what it does not need: for exports.
        AllRecords, ///< Grows until every kept record has a place.
    };

    QSizeF size;
    Fit fit = Fit::Fill;
};

/// One view of one instant, laid out. The screen and exports paint the same drawings.
class Drawing {
public:
    virtual ~Drawing() = default;

    virtual QSizeF size() const = 0;
    /// Paints no more than the frame's visible part needs.
    virtual void paint(const DrawingFrame &frame) const = 0;
    /// What should be kept in view; null if nothing in particular.
    virtual QRectF focus() const { return {}; }
};

using DrawingPtr = std::unique_ptr<Drawing>;

/// A sentence in the middle of the room, for a view that has nothing else to show.
DrawingPtr drawMessage(const QString &message, const Room &room);

/// A track that is filled from the left to `share`.
void paintBar(const DrawingFrame &frame, const QRectF &box, qreal share, const QColor &colour);

/// A record's chip, with its whole text as the tip. It fades while a family that it is no part of is
/// followed.
void paintRecord(const DrawingFrame &frame, const QRectF &box, trace::RecordId id,
                 const trace::Record &record);

} // namespace stagelight
