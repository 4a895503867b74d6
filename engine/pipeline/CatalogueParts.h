#pragma once

#include "engine/pipeline/Catalogue.h"

/// What the catalogues are made from.
namespace stagelight::pipeline {

std::vector<BlockType> sparkTypes(SourceLanguage language);
std::vector<BlockType> frameTypes(SourceLanguage language);
std::vector<BlockType> scaldingTypes();

constexpr std::string_view scalaLines =
    "Seq(\n  \"row row row your boat\",\n  \"gently down the stream\",\n"
    "  \"merrily merrily merrily merrily\",\n  \"life is but a dream\",\n)";

} // namespace stagelight::pipeline
