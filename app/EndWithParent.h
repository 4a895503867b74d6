#pragma once

#ifdef __linux__
#include <sys/prctl.h>

#include <csignal>
#endif

namespace stagelight {

/// For a helper that may be too busy to see its pipes close. Outside Linux it ends when it next uses one.
inline void endWithParent() {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

} // namespace stagelight
