#pragma once

#include <string>

/// The members of the languages' libraries, as Markdown tables.
namespace stagelight::reference {

std::string pythonLibraryTable();
std::string plottingLibraryTable();
std::string scalaLibraryTable();

} // namespace stagelight::reference
