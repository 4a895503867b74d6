#include "engine/pipeline/Offer.h"

#include <algorithm>
#include <array>

namespace stagelight::pipeline {

std::vector<const BlockType *> offeredTypes() {
    std::vector<const BlockType *> types;
    for (const BlockType &type : catalogue()) {
        types.push_back(&type);
    }
    return types;
}

bool isCommon(const BlockType &type) {
    constexpr auto titles =
        std::to_array<std::string_view>({"Text file", "Typed lines", "Numbers", "map", "flatMap", "filter",
                                         "reduceByKey", "groupByKey", "join", "collect", "take", "count"});
    return type.category == BlockType::Category::Recipe ||
           std::ranges::find(titles, type.title) != titles.end();
}

std::string describeType(const BlockType &type) {
    return std::string(type.purpose) + std::string(type.jobNote.full);
}

} // namespace stagelight::pipeline
