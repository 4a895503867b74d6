#pragma once

#include "engine/trace/Phrase.h"

#include <QString>

namespace stagelight {

/// The phrase in the user's language.
QString words(const trace::Phrase &phrase);

} // namespace stagelight
