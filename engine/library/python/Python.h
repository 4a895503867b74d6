#pragma once

#include "engine/eval/Language.h"

/// What the rest of the engine sees of Python's library.
namespace stagelight {

const PythonSemantics &python();
/// A built-in Module by its dotted name, or Unbound.
Value pythonModule(std::string_view dottedName);

std::string_view typeName(const Value &value);
const Type &pythonObjectType();
/// A name that Python does not define, such as Py4JJavaError, gives a subclass of Exception.
const Type &pythonExceptionType(std::string_view name);

Value makeDefaultDict(Value factory);
/// The contents, if the value is a bytes object.
std::optional<std::string_view> bytesOf(const Value &value);

struct RangeBounds {
    std::int64_t start = 0;
    std::int64_t step = 1;
    std::int64_t size = 0;
};
/// The bounds, if the value is a range.
std::optional<RangeBounds> rangeOf(const Value &value);

} // namespace stagelight
