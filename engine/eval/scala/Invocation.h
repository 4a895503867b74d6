#pragma once

#include "engine/eval/scala/Dispatch.h"
#include "engine/eval/scala/ScalaSemantics.h"

/// What the parts of Scala's evaluator share about calling. The rest is in Dispatch.h.
namespace stagelight {

/// The language of this thread's program.
const ScalaSemantics &runningScala();

/// Whether it is a def, several of one name, or a native.
bool isMethod(const Value &member);
/// The defs that `existing` stands for, and one more of the same name.
Value withOverload(const Value &existing, Value def);
/// Whether the value could be passed for a parameter whose type has this simple name, widened if need be.
bool fitsType(const Value &value, std::string_view typeName);

/// `new type(list)(list)`
Value construct(const Value &type, const Application &application);
/// `object.name = value`
void assignMember(const Value &object, const Value &name, Value value);

/// Whether `catch` and Try may see the error: what would not have compiled is no exception.
bool isScalaException(const ProgramError &error);

} // namespace stagelight
