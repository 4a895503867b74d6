#pragma once

#include "engine/host/Downloads.h"
#include "engine/trace/Wire.h"

namespace stagelight {

/// A run's way out to the network and to its user.
struct Connections {
    UrlTransport transport; ///< Without one, only cached copies and stand-ins can be read.
    /// Waits for the answer to the Download that is Asking. Without it, nobody is asked.
    std::function<trace::Answer()> awaitConsent;
};

} // namespace stagelight
