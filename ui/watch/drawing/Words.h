#pragma once

#include "ui/theme/Phrases.h"

namespace stagelight {

template <class... Arguments>
QString words(const char *pattern, const Arguments &...arguments) {
    return words(trace::say(pattern, arguments...));
}

/// "P3".
QString partitionName(int partition);

} // namespace stagelight
