#pragma once

#include "engine/library/python/Objects.h"

/// `repr` and `str`.
namespace stagelight::py {

std::string repr(const Value &value);
std::string str(const Value &value);
/// `str`, without copying a string.
Value strValue(const Value &value);
/// The reprs with commas between them.
std::string reprList(std::span<const Value> items);
/// `{key: value, ...}`, whatever the dict's flavour.
std::string reprEntries(const Value &dict);
/// "__main__.Point", "datetime.date" or "int".
std::string qualifiedName(const Type &type);

} // namespace stagelight::py
