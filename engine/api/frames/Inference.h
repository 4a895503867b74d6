#pragma once

#include "engine/api/frames/Encoder.h"
#include "engine/syntax/SyntaxTree.h"

/// Finds the types of columns from the program's values, and from the types that Scala programs write.
namespace stagelight::frames {

/// PySpark's schema for these records. `names` are for the first fields of plain tuples and lists.
sql::Schema inferPythonSchema(std::span<const Value> records, const std::vector<std::string> &names);

/// What is not known yet, such as the content of None, has the type Null.
Encoder encoderOfValue(const Value &value);
Encoder encoderOfValues(std::span<const Value> values);
/// `own` is the class, if the type is known to name one of the program's.
Encoder encoderOfType(const ast::TypeName &type, const Value &own = {});
/// From the type arguments of a call, if it has one at this place.
std::optional<Encoder> declaredEncoder(const Value &types, std::size_t index = 0);
bool hasUnknownPart(const sql::DataType &type);

} // namespace stagelight::frames
