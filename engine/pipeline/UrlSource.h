#pragma once

#include "engine/pipeline/Draft.h"

/// The URL block. Spark reads no URL, so the driver fetches the text and hands its lines to `parallelize`.
namespace stagelight::pipeline {

constexpr std::string_view urlTitle = "URL";

/// The block's first argument, whose field is the URL inside it.
Parameter urlParameter(SourceLanguage language);
/// The call that takes the URL, if `lines` is such an argument. `opener` is the parameter's wrapper.
const ast::Call *callOpeningUrl(const ast::Expression &lines, std::string_view opener);
/// Imports `urlopen` into a Python program that lacks it.
void ensureUrlOpener(Draft &draft);

} // namespace stagelight::pipeline
