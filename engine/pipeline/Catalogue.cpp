#include "engine/pipeline/Catalogue.h"

#include "engine/pipeline/CatalogueParts.h"
#include "engine/pipeline/Charts.h"
#include "engine/pipeline/TableTypes.h"

#include <algorithm>
#include <map>

namespace stagelight::pipeline {
namespace {

std::vector<BlockType> rddAndFrameTypes(SourceLanguage language) {
    std::vector<BlockType> types = withTableTypes(sparkTypes(language), language);
    std::ranges::move(frameTypes(language), std::back_inserter(types));
    return withChartTypes(std::move(types));
}

} // namespace

std::string BlockType::spokenName() const {
    return std::string(entranceName(entrance)) + (entrance == Entrance::None ? "" : ".") +
           std::string(operation);
}

int BlockType::secondInput() const {
    const auto found = std::ranges::find(parameters, Parameter::Kind::Rdd, &Parameter::kind);
    return found == parameters.end() ? -1 : static_cast<int>(found - parameters.begin());
}

bool BlockType::canBeAdded() const {
    return isAboutFrames() ? !call.empty() : std::ranges::none_of(parameters, [](const Parameter &each) {
        return each.initial.empty() && each.unset.empty();
    });
}

bool BlockType::worksOn(Holder holder) const {
    return std::ranges::find(on, holder) != on.end();
}

bool BlockType::needsInput() const {
    return std::ranges::any_of(parameters, &Parameter::namesInput) ||
           call.find("{0}") != std::string_view::npos;
}

const std::vector<BlockType> &catalogue(Api api) {
    if (api == Api::Scalding) {
        static const std::vector<BlockType> scalding = scaldingTypes();
        return scalding;
    }
    static const std::vector<BlockType> python = rddAndFrameTypes(SourceLanguage::Python);
    static const std::vector<BlockType> scala = rddAndFrameTypes(SourceLanguage::Scala);
    return api == Api::PySpark ? python : scala;
}

std::span<const BlockType *const> typesOf(std::string_view operation, Api api) {
    static const auto index = [] {
        std::map<std::pair<std::string_view, Api>, std::vector<const BlockType *>> all;
        for (const Api each : {Api::PySpark, Api::ScalaSpark, Api::Scalding}) {
            for (const BlockType &type : catalogue(each)) {
                all[{type.operation, each}].push_back(&type);
            }
        }
        return all;
    }();
    const auto found = index.find({operation, api});
    return found == index.end() ? std::span<const BlockType *const>() : found->second;
}

const BlockType *blockType(std::string_view title, Api api) {
    const auto found = std::ranges::find_if(
        catalogue(api), [&](const BlockType &type) { return type.title == title && type.canBeAdded(); });
    return found == catalogue(api).end() ? nullptr : &*found;
}

const BlockType &textFileType(Api api) {
    return *blockType("Text file", api);
}

bool isOperation(std::string_view method, SourceLanguage language) {
    const auto isIn = [&](Api api) { return !typesOf(method, api).empty(); };
    return isIn(sparkApi(language)) || (language == SourceLanguage::Scala && isIn(Api::Scalding));
}

} // namespace stagelight::pipeline
