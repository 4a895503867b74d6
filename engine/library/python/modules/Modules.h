#pragma once

#include "engine/library/python/Objects.h"

/// The standard modules. Each function fills its module, once, when a program first imports it.
namespace stagelight::py {

void defineCollections(Module &module);
void defineOperator(Module &module);

} // namespace stagelight::py
