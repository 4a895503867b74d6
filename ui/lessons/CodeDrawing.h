#pragma once

#include "engine/teaching/Listing.h"
#include "ui/document/Highlighting.h"
#include "ui/watch/drawing/Drawing.h"

namespace stagelight {

constexpr qreal codeRowPitch = 19;

/// A run's program without its lesson comments, coloured once for any number of drawings.
struct ColouredListing {
    struct Line {
        QString text;
        std::vector<QColor> colours; ///< For each character; invalid for the plain colour.
    };

    ColouredListing(const SourceFile &source, SourceLanguage language, const Theme &theme);

    teaching::Listing listing;
    std::vector<Line> lines;
};

/// The code with the call at work lit, and under each line what it has printed so far. `marked` is lit
/// instead, if given. Long lines wrap.
DrawingPtr drawCode(std::shared_ptr<const ColouredListing> code, const trace::Instant &instant,
                    const Room &room, std::optional<Span> marked = {});

} // namespace stagelight
