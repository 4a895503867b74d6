#include "engine/pipeline/Offer.h"

#include "engine/api/Operations.h"
#include "engine/pipeline/Charts.h"

#include <algorithm>
#include <array>

namespace stagelight::pipeline {
namespace {

FrameOwner ownerOf(const BlockType &type) {
    switch (type.entrance) {
    case Entrance::Read: return FrameOwner::Reader;
    case Entrance::Write: return FrameOwner::Writer;
    case Entrance::MissingValues: return FrameOwner::MissingValues;
    case Entrance::Groups: return FrameOwner::Groups;
    case Entrance::None: break;
    }
    switch (type.on.front()) {
    case Holder::Session: return FrameOwner::Session;
    case Holder::Frame: return FrameOwner::Frame;
    case Holder::FrameGroups: return FrameOwner::Groups;
    case Holder::FrameKeyed: return FrameOwner::Keyed;
    default: return FrameOwner::Rdd;
    }
}

/// Null if the engine lacks it.
const OperationInfo *operationOf(const BlockType &type) {
    static const std::array tables{sparkOperations(SourceLanguage::Python),
                                   sparkOperations(SourceLanguage::Scala), scaldingOperations()};
    const std::vector<OperationInfo> &operations = tables.at(static_cast<std::size_t>(type.api));
    const auto found = std::ranges::find_if(operations, [&](const OperationInfo &info) {
        return info.name == type.operation && info.isOnContext == type.isSource() &&
               info.isPerKey == (type.on.front() == Holder::Grouped);
    });
    return found == operations.end() ? nullptr : &*found;
}

} // namespace

std::vector<const BlockType *> offeredTypes(Api api) {
    std::vector<const BlockType *> types;
    for (const BlockType &type : catalogue(api)) {
        if (type.canBeAdded() && (type.isAboutFrames() || operationOf(type) != nullptr)) {
            types.push_back(&type);
        }
    }
    std::ranges::stable_sort(
        types, {}, [](const BlockType *type) { return std::pair(isForFrames(*type), type->category); });
    return types;
}

bool isForFrames(const BlockType &type) {
    return type.isAboutFrames() && !type.worksOn(Holder::Rdd);
}

bool isCommon(const BlockType &type) {
    constexpr auto titles =
        std::to_array<std::string_view>({"Text file", "Typed lines", "Numbers", "map", "flatMap", "filter",
                                         "reduceByKey", "groupByKey", "join", "collect", "take", "count"});
    constexpr auto pipeTitles =
        std::to_array<std::string_view>({"Text file", "Typed lines", "Numbers", "map", "flatMap", "filter",
                                         "group", "groupAll", "sortBy", "sum", "take", "join", "dump"});
    constexpr auto frameTitles =
        std::to_array<std::string_view>({"CSV file", "Typed rows", "SQL query", "Choose columns", "Keep rows",
                                         "Add a column", "Count per group", "Totals per group", "Sort rows",
                                         "Join two tables", "Show", "Write CSV", "Print the schema"});
    if (isChart(type)) {
        return true;
    }
    if (type.isAboutFrames()) {
        return std::ranges::count(frameTitles, type.title) > 0;
    }
    return type.category == BlockType::Category::Recipe ||
           (type.api == Api::Scalding ? std::ranges::count(pipeTitles, type.title)
                                      : std::ranges::count(titles, type.title)) > 0;
}

std::string describeType(const BlockType &type) {
    const OperationInfo *operation = operationOf(type);
    // Scala's collect with a function has nothing in common with the action that the table describes.
    const bool isDescribed = operation && (type.operation != "collect" || type.purpose.empty());
    std::string text(type.purpose);
    if (!text.empty() && isDescribed && !type.isAboutFrames()) {
        text.append("\n").append(type.operation) += ':'; // What follows is not about this block alone.
    }
    for (const std::string_view part :
         {type.isAboutFrames()
              ? (type.purpose.empty() ? describeFrameOperation(
                                            ownerOf(type), type.format.empty() ? type.operation : type.format)
                                      : "")
          : isDescribed ? operation->description
                        : std::string_view(),
          type.jobNote.full}) {
        text += text.empty() || part.empty() ? "" : " ";
        text += part;
    }
    return text;
}

} // namespace stagelight::pipeline
