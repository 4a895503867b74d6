#pragma once

#include "engine/library/python/Objects.h"

/// Python's exceptions, and the hints that go with common mistakes.
namespace stagelight::py {

/// Null unless Python defines the name.
const Type *builtinException(std::string_view name);
std::vector<std::string> builtinExceptionNames();
Value exceptionFor(const ProgramError &error);
ProgramError errorFor(const Value &exception);
/// Runs `action`, and says whether it raised this exception or a subclass. Other errors pass.
bool raises(std::string_view name, const std::function<void()> &action);

/// Raises an exception whose message is not simply its argument.
[[noreturn]] void failWith(std::string_view name, const std::vector<Value> &arguments,
                           const std::string &message, std::string hint = {},
                           std::initializer_list<std::pair<std::string_view, Value>> attributes = {});
[[noreturn]] void failOnKey(const Value &key, std::string hint = {});
/// As `sys.exit(code)`.
[[noreturn]] void exitProgram(const Value &code);

/// A type's name as Python's messages give it: with the module for one such as datetime.date.
std::string shownTypeName(const Value &value);
/// A likely reason why a value is of a type that cannot be used: None, a function not called, an iterator.
std::string hintFor(const Value &value);
[[noreturn]] void missingName(std::string_view name, std::vector<std::string> known);
[[noreturn]] void missingAttribute(const Value &object, std::string_view name);

} // namespace stagelight::py
