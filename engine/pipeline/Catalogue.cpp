#include "engine/pipeline/Catalogue.h"

#include <algorithm>

namespace stagelight::pipeline {

int BlockType::secondInput() const {
    const auto found = std::ranges::find(parameters, Parameter::Kind::Rdd, &Parameter::kind);
    return found == parameters.end() ? -1 : static_cast<int>(found - parameters.begin());
}

const BlockType *blockType(std::string_view title) {
    const auto found = std::ranges::find(catalogue(), title, &BlockType::title);
    return found == catalogue().end() ? nullptr : &*found;
}

const BlockType &textFileType() {
    return *blockType("Text file");
}

} // namespace stagelight::pipeline
