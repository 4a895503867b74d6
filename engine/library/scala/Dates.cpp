#include "engine/library/scala/Library.h"
namespace stagelight::scalalib {
void addDates(Module &) {}
} // namespace stagelight::scalalib
