#pragma once

#include <simdjson.h>

#include <optional>
#include <string>

/// JSON as Spark spells it, and what it tolerates besides.
namespace stagelight::sql {

/// Part of a parsed text, good until this thread parses the next.
using Json = simdjson::dom::element;

struct JsonDialect {
    bool allowsSingleQuotes = true;
    bool allowsComments = false;
};

/// Nothing if it is malformed.
std::optional<Json> parseJson(std::string_view text, JsonDialect dialect = {});
/// An object's last member of this name.
std::optional<Json> memberOf(Json json, std::string_view name);
bool isBlankJson(std::string_view text);
void appendJsonString(std::string &text, std::string_view content);

} // namespace stagelight::sql
