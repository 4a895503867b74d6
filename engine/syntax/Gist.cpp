#include "engine/syntax/Gist.h"

#include <algorithm>

namespace stagelight {

std::string gistOf(Diagnostic diagnostic) {
    diagnostic.name.erase(0, diagnostic.name.rfind('.') + 1);
    std::string &message = diagnostic.message;
    const std::size_t classEnd = message.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.", 1);
    if (message.starts_with('[') && classEnd != std::string::npos &&
        message.compare(classEnd, 2, "] ") == 0 && message[1] >= 'A' && message[1] <= 'Z') {
        message.erase(0, classEnd + 2);
        message.resize(std::min(message.size(), message.rfind(" SQLSTATE: ")));
    }
    return diagnostic.headline();
}

} // namespace stagelight
