#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <string_view>
#include <vector>

/// What the method tables say of Spark's operations, for the palette and completion.
namespace stagelight {

struct OperationInfo {
    std::string_view name;
    std::string_view parameters; ///< As in NativeSpec.
    std::string_view description;
    bool isOnContext = false; ///< A method of the SparkContext rather than of an RDD.
    bool isPerKey = false;    ///< A method of Scalding's Grouped.
};

std::vector<OperationInfo> sparkOperations(SourceLanguage language = SourceLanguage::Python);
/// Those of the object `TypedPipe` count as being on the context.
std::vector<OperationInfo> scaldingOperations();
/// Where a DataFrame's operations are found.
enum class FrameOwner : std::uint8_t {
    Session,
    Reader,
    Frame,
    Groups,
    Writer,
    Functions,
    Column,
    Window,
    MissingValues,
    Keyed,
    Rdd
};
std::vector<OperationInfo> frameOperations(FrameOwner owner,
                                           SourceLanguage language = SourceLanguage::Python);
std::string_view describeFrameOperation(FrameOwner owner, std::string_view name);

} // namespace stagelight
