#include "tests/fuzz/Targets.h"

#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
    stagelight::fuzz::STAGELIGHT_FUZZ_TARGET({reinterpret_cast<const char *>(data), size});
    return 0;
}
