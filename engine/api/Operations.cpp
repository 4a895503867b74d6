#include "engine/api/Operations.h"

#include "engine/api/SparkMethods.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/scala/Scalding.h"

#include <algorithm>

namespace stagelight {
namespace {

/// In the order of FrameOwner.
constexpr std::array frameTables{
    frames::frameSessionMethods, frames::readerMethods,   frames::frameMethods,  frames::groupedDataMethods,
    frames::writerMethods,       frames::functionMethods, frames::columnMethods, frames::windowMethods,
    frames::missingValueMethods, frames::keyedMethods,    frames::rddConversions};

void addOperations(std::vector<OperationInfo> &operations, const MethodTable &table, SourceLanguage language,
                   bool isOnContext) {
    for (const SparkMethod &method : table) {
        if (const char *parameters = method.parametersIn(language == SourceLanguage::Python)) {
            operations.push_back({method.name, parameters, method.description, isOnContext});
        }
    }
}

} // namespace

std::vector<OperationInfo> sparkOperations(SourceLanguage language) {
    std::vector<OperationInfo> operations;
    addOperations(operations, rddMethods(), language, false);
    addOperations(operations, contextMethods(), language, true);
    return operations;
}

std::vector<OperationInfo> scaldingOperations() {
    std::vector<OperationInfo> operations;
    addOperations(operations, groupedMethods(), SourceLanguage::Scala, false);
    for (OperationInfo &operation : operations) {
        operation.isPerKey = true;
    }
    for (const auto table : {pipeSources, pipeMethods, valuePipeMethods}) {
        addOperations(operations, table(), SourceLanguage::Scala, table == pipeSources);
    }
    return operations;
}

std::vector<OperationInfo> frameOperations(FrameOwner owner, SourceLanguage language) {
    std::vector<OperationInfo> operations;
    addOperations(operations, frameTables.at(static_cast<std::size_t>(owner))(), language,
                  owner == FrameOwner::Session);
    return operations;
}

std::string_view describeFrameOperation(FrameOwner owner, std::string_view name) {
    const MethodTable &table = frameTables.at(static_cast<std::size_t>(owner))();
    const auto found = std::ranges::find(table, name, &SparkMethod::name);
    return found == table.end() ? "" : found->description;
}

} // namespace stagelight
