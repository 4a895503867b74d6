#pragma once

#include "engine/trace/Phrase.h"

#include <QString>

namespace stagelight {

/// The phrase in the user's language.
QString words(const trace::Phrase &phrase);

template <class... Arguments>
QString words(const char *pattern, const Arguments &...arguments) {
    return words(trace::say(pattern, arguments...));
}

/// "P3".
QString partitionName(int partition);

} // namespace stagelight
