#include "engine/pipeline/Offer.h"

namespace stagelight::pipeline {

std::vector<const BlockType *> offeredTypes() {
    std::vector<const BlockType *> types;
    for (const BlockType &type : catalogue()) {
        types.push_back(&type);
    }
    return types;
}

std::string describeType(const BlockType &type) {
    return std::string(type.purpose) + std::string(type.jobNote.full);
}

} // namespace stagelight::pipeline
