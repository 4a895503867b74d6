#pragma once

#include <string_view>
#include <vector>

/// What a program can import from its language's own library, for the reference page.
namespace stagelight {

std::vector<std::string_view> pythonModuleNames();
std::vector<std::string_view> scalaPackageNames();

} // namespace stagelight
