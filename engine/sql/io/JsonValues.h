#pragma once

#include "engine/sql/io/Formats.h"
#include "engine/sql/io/JsonText.h"

/// Between JSON and the types and values of columns.
namespace stagelight::sql {

struct JsonOptions : RecordOptions {
    explicit JsonOptions(Options &options);

    /// Structs have their fields in order of name.
    DataType typeOf(Json json) const;
    /// Whether a type that typeOf() and commonJsonType() have found holds this value as it is.
    bool isOfType(Json json, const DataType &type) const;
    /// What does not fit the type becomes null, and clears `isSound`.
    Value convert(Json json, const DataType &type, bool &isSound) const;
    void append(std::string &text, const Value &value, const DataType &type) const;
    void appendObject(std::string &text, std::span<const Value> row, const Schema &schema) const;

    JsonDialect dialect;
    bool readsAllAsStrings;
    bool omitsNulls;

private:
    Value convertScalar(Json json, const DataType &type) const;
};

/// Raises for a type with a map whose keys are not strings, as JSON's are.
void requireTextKeys(const DataType &type);
/// What holds the values of both types.
DataType commonJsonType(const DataType &left, const DataType &right);
/// With strings for what was always null, and without empty structs; Null if nothing is left.
DataType settledJsonType(const DataType &type);

} // namespace stagelight::sql
