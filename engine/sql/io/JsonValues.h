#pragma once

#include "engine/sql/io/Formats.h"

#include <nlohmann/json_fwd.hpp>

/// Between JSON and the types and values of columns.
namespace stagelight::sql {

using Json = nlohmann::ordered_json;

struct JsonOptions : RecordOptions {
    explicit JsonOptions(Options &options);

    /// Discarded if it is malformed.
    Json parse(std::string_view text) const;
    /// Structs have their fields in order of name.
    DataType typeOf(const Json &json) const;
    /// What does not fit the type becomes null, and clears `isSound`.
    Value convert(const Json &json, const DataType &type, bool &isSound) const;
    void append(std::string &text, const Value &value, const DataType &type) const;
    void appendObject(std::string &text, std::span<const Value> row, const Schema &schema) const;

    bool allowsSingleQuotes;
    bool allowsComments;
    bool readsAllAsStrings;
    bool omitsNulls;

private:
    Value convertScalar(const Json &json, const DataType &type) const;
};

/// What holds the values of both types.
DataType commonJsonType(const DataType &left, const DataType &right);
/// With strings for what was always null, and without empty structs; Null if nothing is left.
DataType settledJsonType(const DataType &type);

} // namespace stagelight::sql
