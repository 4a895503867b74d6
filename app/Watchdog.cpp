#include "app/Watchdog.h"

#ifdef STAGELIGHT_MIMALLOC
#include <mimalloc.h>
#endif

#include <condition_variable>
#include <cstdio>
#include <mutex>

namespace stagelight {
namespace {

std::size_t peakMegabytes() {
    std::size_t peak = 0;
#ifdef STAGELIGHT_MIMALLOC
    mi_process_info(nullptr, nullptr, nullptr, nullptr, &peak, nullptr, nullptr, nullptr);
#endif
    return peak >> 20;
}

} // namespace

Watchdog::Watchdog(StopSignal &stop, std::size_t memoryLimitInMegabytes)
    : thread([&stop, memoryLimitInMegabytes](const std::stop_token &ending) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any never;
          while (!never.wait_for(lock, ending, std::chrono::milliseconds(20),
                                 [&] { return ending.stop_requested(); })) {
              std::fflush(stdout);
              if (peakMegabytes() > memoryLimitInMegabytes) {
                  stop.raise(Stopped::Reason::OutOfMemory);
              }
          }
      }) {}

} // namespace stagelight
