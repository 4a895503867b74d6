#pragma once

#include "engine/teaching/Pages.h"
#include "engine/trace/Instant.h"
#include "ui/watch/WatchView.h"

#include <QString>

/// The views that a lesson can ask for, as Watch knows them.
namespace stagelight {

/// None for the code.
std::optional<WatchView> watchViewOf(teaching::View view, const trace::Instant &instant);

/// What a page says under its view. Nothing for a question, since the narration tells what is to come.
QString narrationOf(const teaching::Page &page, const trace::Replay &replay);

QString viewTitle(teaching::View view);

/// The view itself, or for View::Following the one that suits the instant.
teaching::View settledView(teaching::View view, const trace::Instant &instant);

} // namespace stagelight
