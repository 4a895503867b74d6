#include "ui/watch/drawing/Words.h"

namespace stagelight {

QString partitionName(int partition) {
    return words("P{0}", std::to_string(partition));
}

} // namespace stagelight
