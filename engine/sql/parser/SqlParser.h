#pragma once

#include "engine/sql/plan/Plan.h"

#include <map>

/// From SQL text to unresolved plans and expressions. A mistake raises a ParseException.
namespace stagelight::sql {

struct Statement {
    enum class Kind : std::uint8_t {
        Query,
        CreateView, ///< `name` for `query`
        DropView,
        Explain,
        Describe, ///< The columns of `query`.
        ShowTables,
        Cache,
        Uncache,
        Set, ///< The setting `name`, to `value` if there is one.
    };

    Kind kind = Kind::Query;
    PlanPtr query;
    std::string name;
    std::optional<std::string> value;
    bool isLenient = false; ///< OR REPLACE, or IF EXISTS
    bool isLazy = false;
    bool isExtended = false;
};

/// What `:name` stands for. The keys for `?` are "0", "1"…
using SqlArguments = std::map<std::string, ExprPtr>;

Statement parseStatement(std::string_view text, const SqlArguments &arguments = {});
/// The statements of a script, split at semicolons, without the empty ones.
std::vector<std::string_view> splitStatements(std::string_view script);
/// As in a select list: it may have an alias, or be a star.
ExprPtr parseExpression(std::string_view text);
/// A type such as "array<int>", or a struct from its fields: "name string, age int".
DataType parseDataType(std::string_view text);

} // namespace stagelight::sql
