#pragma once

#include "engine/api/frames/FrameObjects.h"

/// StructType, IntegerType and their like, as programs hold them.
namespace stagelight::frames {

void defineDataTypes(Binding &binding, FrameTypes &types);
/// Adds what pyspark.sql.types or org.apache.spark.sql.types has.
void addDataTypes(const Binding &binding, Module &module);

Value typeValue(const sql::DataType &type);
/// From a type object, or its text in SQL.
sql::DataType toDataType(const Value &value);
sql::Schema toSchema(const Value &value);
bool isDataType(const Value &value);

/// "IntegerType"
std::string_view typeClassName(sql::DataType::Kind kind);
/// As the running language prints it.
std::string typeRepr(const sql::DataType &type);

} // namespace stagelight::frames
