#pragma once

#include "engine/library/python/Objects.h"

/// The names that every Python program has.
namespace stagelight::py {

/// Unbound if there is none.
Value builtin(std::string_view name);
std::vector<std::string> builtinNames();
Module &builtinsModule();

/// Adds those that go through the items of an iterable.
void addIterationBuiltins(Module &module);
/// With compensation for rounding once the total is a float.
Value sumOf(const Value &iterable, Value total);
/// Half to even, as `round(number, digits)`.
Value roundNumber(const Value &number, const Value &digits);
/// A type whose calls give iterators, as `map` is.
const Type &iteratorMaker(std::string_view qualifiedName, const NativeSpec &constructor);

} // namespace stagelight::py
