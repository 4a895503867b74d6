#pragma once

#include <string>

namespace stagelight::reference {

/// What docs/reference.md should say.
std::string referencePage();

} // namespace stagelight::reference
