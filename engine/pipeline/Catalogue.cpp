#include "engine/pipeline/Catalogue.h"

#include "engine/pipeline/CatalogueParts.h"

#include <algorithm>

namespace stagelight::pipeline {

int BlockType::secondInput() const {
    const auto found = std::ranges::find(parameters, Parameter::Kind::Rdd, &Parameter::kind);
    return found == parameters.end() ? -1 : static_cast<int>(found - parameters.begin());
}

bool BlockType::worksOn(Holder holder) const {
    return std::ranges::find(on, holder) != on.end();
}

bool BlockType::needsInput() const {
    return std::ranges::any_of(parameters, &Parameter::namesInput);
}

const std::vector<BlockType> &catalogue(Api api) {
    if (api == Api::Scalding) {
        static const std::vector<BlockType> scalding = scaldingTypes();
        return scalding;
    }
    static const std::vector<BlockType> python = sparkTypes(SourceLanguage::Python);
    static const std::vector<BlockType> scala = sparkTypes(SourceLanguage::Scala);
    return api == Api::PySpark ? python : scala;
}

const BlockType *blockType(std::string_view title, Api api) {
    const auto found = std::ranges::find(catalogue(api), title, &BlockType::title);
    return found == catalogue(api).end() ? nullptr : &*found;
}

const BlockType &textFileType(Api api) {
    return *blockType("Text file", api);
}

bool isOperation(std::string_view method, SourceLanguage language) {
    const auto isIn = [&](Api api) {
        return std::ranges::find(catalogue(api), method, &BlockType::operation) != catalogue(api).end();
    };
    return isIn(sparkApi(language)) || (language == SourceLanguage::Scala && isIn(Api::Scalding));
}

} // namespace stagelight::pipeline
