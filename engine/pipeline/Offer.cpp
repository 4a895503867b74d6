#include "engine/pipeline/Offer.h"

#include "engine/api/Operations.h"

#include <algorithm>
#include <array>

namespace stagelight::pipeline {

std::vector<const BlockType *> offeredTypes() {
    const std::vector<OperationInfo> operations = sparkOperations();
    std::vector<const BlockType *> types;
    for (const BlockType &type : catalogue()) {
        if (std::ranges::any_of(operations, [&](const OperationInfo &info) {
                return info.name == type.operation && info.isOnContext == type.isSource();
            })) {
            types.push_back(&type);
        }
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
    std::string text;
    for (const std::string_view part : {type.purpose, describeOperation(type.operation), type.jobNote.full}) {
        text += text.empty() || part.empty() ? "" : " ";
        text += part;
    }
    return text;
}

} // namespace stagelight::pipeline
