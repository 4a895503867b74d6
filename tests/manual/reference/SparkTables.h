#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <string>
#include <vector>

/// Spark's methods as the reference page lists them, read from the types that programs use.
namespace stagelight::reference {

struct MethodRow {
    std::string signature; ///< In Markdown, with what differs between the languages.
    std::string description;
    std::string example;
};

struct MethodGroup {
    std::string title;
    std::vector<MethodRow> rows;
    std::vector<std::string> lacking;
};

struct Chapter {
    std::string title;
    SourceLanguage language = SourceLanguage::Python; ///< Of the examples.
    std::string setting;                              ///< What runs before each example.
    std::vector<MethodGroup> groups;
};

std::vector<Chapter> sparkChapters();

} // namespace stagelight::reference
